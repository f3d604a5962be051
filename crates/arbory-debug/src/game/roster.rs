//! Naming agents, and describing them.

use std::collections::BTreeMap;
use std::fmt::Write;

use arbory_runtime::{AgentId, AgentRef, Crowd, Host, NodeRef, TreeId};

use crate::protocol::AgentRow;

pub fn parse_id(id: &str) -> Option<AgentId> {
    id.parse().ok().map(AgentId::from_bits)
}

/// The variants that an agent was started as.
pub fn variants<'a, H: Host>(agent: &'a AgentRef<'_, H>) -> impl Iterator<Item = TreeId> + 'a {
    agent.trees().filter_map(|tree| agent.variant(tree))
}

/// Their names.
pub fn variant_names<'a, H: Host>(
    crowd: &'a Crowd<H>,
    agent: &'a AgentRef<'_, H>,
) -> impl Iterator<Item = &'a str> {
    variants(agent).filter_map(|it| Some(crowd.registry().get(it)?.name()))
}

/// The part of a name that may hold in the game's next run. An index does not, and nor does the entity, such
/// as `12v0`, with which Bevy's names end.
pub fn lasting_part(name: &str) -> Option<&str> {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    let is_entity =
        |it: &str| it.split_once('v').is_some_and(|(a, b)| is_number(a) && is_number(b));
    let split = name.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    match split.filter(|(_, entity)| is_entity(entity)) {
        Some((own, _)) => Some(own),
        None => {
            (!is_entity(name) && !name.strip_prefix('#').is_some_and(is_number)).then_some(name)
        }
    }
}

#[derive(Default)]
pub struct Names {
    /// By index, so that a despawned agent's name makes way for the next one's.
    given: BTreeMap<usize, (AgentId, String)>,
    /// Counts the changes.
    pub revision: u64,
}

impl Names {
    pub fn set(&mut self, agent: AgentId, name: String) {
        if self.given.get(&agent.index()).is_none_or(|old| (old.0, &old.1) != (agent, &name)) {
            self.given.insert(agent.index(), (agent, name));
            self.revision += 1;
        }
    }

    /// The agents, living or not, whose names have this [`lasting_part`].
    pub fn bearers(&self, part: &str) -> impl Iterator<Item = AgentId> {
        let bears = move |name: &str| name.starts_with(part) && lasting_part(name) == Some(part);
        self.given.values().filter(move |(_, name)| bears(name)).map(|(id, _)| *id)
    }

    pub fn write(&self, agent: AgentId, out: &mut String) {
        match self.given.get(&agent.index()).filter(|(named, _)| *named == agent) {
            Some((_, name)) => out.push_str(name),
            None => _ = write!(out, "#{}", agent.index()),
        }
    }

    pub fn row<H: Host>(&self, crowd: &Crowd<H>, id: AgentId) -> Option<AgentRow> {
        let agent = crowd.agent(id).ok()?;
        let mut row = AgentRow { id: id.to_bits().to_string(), ..AgentRow::default() };
        self.write(id, &mut row.name);
        row.variants = variant_names(crowd, &agent).map(String::from).collect();
        for tree in agent.trees() {
            row.trees.extend(agent.nodes(tree).next().map(|root| root.tree().name().into()));
            let running = agent.running(tree);
            let parents: Vec<_> =
                running.iter().filter_map(|it| it.parent()).map(NodeRef::index).collect();
            let deepest = running.iter().filter(|it| !parents.contains(&it.index()));
            row.doing.extend(deepest.map(|it| it.label().into()));
        }
        Some(row)
    }
}
