//! Whether a breakpoint can go off, and for which agents.

use std::collections::BTreeMap;
use std::sync::Mutex;

use arbory_messages::{Message, message, plain};
use arbory_runtime::blob::Query;
use arbory_runtime::kinds::Kind;
use arbory_runtime::monitor::TracedTurn;
use arbory_runtime::{AgentId, Crowd, Host, TreeId, Value};

use super::catalogue::Catalogue;
use super::roster::{Names, lasting_part, parse_id};
use crate::protocol::{Arming, Breakpoint, Trigger, Whom};
use crate::wire::lock;

/// A breakpoint, as the game holds it.
pub struct Trap {
    pub breakpoint: Breakpoint,
    condition: Option<Query>,
    /// By serial, which tells an agent from any that a load gives its id.
    agents: BTreeMap<u64, AgentId>,
    /// The revision of the names in which those were looked for.
    names: Option<u64>,
    /// The registry's fingerprint, and what its trees lack.
    lack: Option<(u64, Option<Message>)>,
    obstacle: Option<Message>,
    /// Why its condition could not be evaluated, the last time that it was needed.
    failure: Mutex<Option<Message>>,
    /// The obstacle that was last put into words.
    worded: Mutex<Option<(Message, Arming)>>,
}

impl Trap {
    pub fn new<H: Host>(
        breakpoint: Breakpoint,
        condition: Option<Query>,
        crowd: &Crowd<H>,
    ) -> Self {
        let agent = match &breakpoint.whom {
            Whom::Agent { id, .. } => parse_id(id).and_then(|id| with_serial(id, crowd)),
            Whom::Any | Whom::Named { .. } => None,
        };
        let (names, lack, obstacle, failure, worded) = Default::default();
        let agents = agent.into_iter().collect();
        Self { breakpoint, condition, agents, names, lack, obstacle, failure, worded }
    }

    /// Looks again at the crowd. Gives whether it is now armed for other agents than before.
    pub fn arm<H: Host>(&mut self, crowd: &Crowd<H>, names: &Names, catalogue: &Catalogue) -> bool {
        let before = (self.obstacle.is_none(), self.agents.clone());
        let is_alive = |serial, id| with_serial(id, crowd) == Some((serial, id));
        let have_gone =
            self.agents.extract_if(.., |serial, id| !is_alive(*serial, *id)).count() > 0;
        if let Whom::Named { name } = &self.breakpoint.whom
            && (self.names.replace(names.revision) != self.names || have_gone)
        {
            let bearers = lasting_part(name).into_iter().flat_map(|it| names.bearers(it));
            self.agents = bearers.filter_map(|id| with_serial(id, crowd)).collect();
        }
        let trees = crowd.trees_fingerprint();
        if self.lack.as_ref().is_none_or(|(known, _)| *known != trees) {
            self.lack = Some((trees, lack(&self.breakpoint, crowd)));
        }
        let lack = self.lack.as_ref().and_then(|(_, lack)| lack.clone());
        self.obstacle = lack.or_else(|| self.absence(crowd, catalogue));
        (before.0, &before.1) != (self.obstacle.is_none(), &self.agents)
    }

    /// Why none of its agents can set it off.
    fn absence<H: Host>(&self, crowd: &Crowd<H>, catalogue: &Catalogue) -> Option<Message> {
        let (Whom::Agent { name, .. } | Whom::Named { name }) = &self.breakpoint.whom else {
            return None;
        };
        let mut agents = self.agents.values().filter_map(|&id| crowd.agent(id).ok());
        if agents.any(|agent| catalogue.shape(&agent).has_tree(&self.breakpoint.tree)) {
            return None;
        }
        Some(match (&self.breakpoint.whom, lasting_part(name)) {
            _ if !self.agents.is_empty() => message!("debug-not-its-tree", agent = plain(name)),
            (Whom::Named { .. }, Some(name)) => message!("debug-awaits-agent", agent = plain(name)),
            (Whom::Named { .. }, None) => message!("debug-nameless-agent", agent = plain(name)),
            _ => message!("debug-agent-has-gone", agent = plain(name)),
        })
    }

    pub fn arming(&self) -> Arming {
        let breakpoint = self.breakpoint.id;
        let Some(obstacle) = self.obstacle.clone().or_else(|| lock(&self.failure).clone()) else {
            let agents = (self.breakpoint.whom != Whom::Any).then_some(self.agents.len() as u32);
            return Arming { breakpoint, obstacle: None, agents };
        };
        // This is asked in every frame.
        let mut worded = lock(&self.worded);
        worded.take_if(|(old, _)| *old != obstacle);
        let word = || (obstacle.clone(), Arming::blocked(breakpoint, obstacle));
        worded.get_or_insert_with(word).1.clone()
    }

    pub fn is_for_everyone(&self) -> bool {
        self.obstacle.is_none() && self.breakpoint.whom == Whom::Any
    }

    pub fn is_for(&self, serial: u64) -> bool {
        self.is_for_everyone() || self.agents.contains_key(&serial)
    }

    /// Those that are traced for it. One that lacks its tree may take that up in its next tick.
    pub fn agents(&self) -> impl Iterator<Item = AgentId> {
        self.agents.values().copied()
    }

    /// Whether its condition is true of an agent that has been ticked.
    pub fn holds(&self, turn: &mut TracedTurn<'_, '_>) -> bool {
        let Some(condition) = &self.condition else { return true };
        let value = turn.evaluate(condition);
        *lock(&self.failure) = (value.as_ref().err())
            .map(|error| message!("debug-condition-failed", problem = Message::from(error)));
        matches!(value, Ok(Value::Bool(true)))
    }
}

fn with_serial<H: Host>(id: AgentId, crowd: &Crowd<H>) -> Option<(u64, AgentId)> {
    Some((crowd.agent(id).ok()?.serial(), id))
}

/// What a breakpoint needs, and the game's trees do not have.
fn lack<H: Host>(breakpoint: &Breakpoint, crowd: &Crowd<H>) -> Option<Message> {
    let id = breakpoint.tree.parse().ok().and_then(TreeId::new);
    let Some(tree) = id.and_then(|id| crowd.registry().get(id)).map(|it| it.tree()) else {
        return Some(message!("debug-no-tree"));
    };
    match &breakpoint.trigger {
        Trigger::Change { key } => (tree.keys.iter().all(|it| it.name != *key))
            .then(|| message!("debug-no-key", tree = plain(&tree.name), key = plain(key))),
        Trigger::Enter { node } | Trigger::Finish { node } | Trigger::Abort { node } => {
            let has_it = tree.nodes.iter().any(|it| it.id == *node && it.kind != Kind::Root);
            (!has_it).then(|| message!("debug-no-node", tree = plain(&tree.name)))
        }
    }
}
