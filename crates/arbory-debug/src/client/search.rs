//! Searching the agents that have a past, when there is no game to ask.

use super::archive::{Archive, Followed};
use crate::protocol::{AgentPage, AgentRow, Alert, Among, CrowdView};

/// Each agent is taken as it was last seen, and its troubles from the census that is shown.
pub fn in_the_past(
    archive: &Archive,
    crowd: Option<&CrowdView>,
    (search, among, from): (String, Option<Among>, u32),
) -> AgentPage {
    let wanted = search.trim().to_lowercase();
    let alerts = |Followed { row, .. }: &Followed| {
        let all = crowd.iter().flat_map(|it| &it.alerts).filter(|it| it.ended.is_none());
        all.filter(|it| it.agents.iter().any(|it| it.id == row.id)).collect::<Vec<&Alert>>()
    };
    let is_in_state = |agent: &&Followed| match &among {
        None => true,
        Some(Among::Idle) => agent.history.present.trees.iter().all(|it| it.running().is_empty()),
        Some(Among::Troubled { kind }) => alerts(agent).iter().any(|it| it.trouble.kind() == *kind),
        Some(Among::Alert { trouble }) => {
            alerts(agent).iter().any(|it| it.trouble.is_like(trouble))
        }
    };
    let is_match = |agent: &&Followed| {
        names(archive, agent).iter().any(|name| name.to_lowercase().contains(&wanted))
    };
    let row = |agent: &Followed| AgentRow {
        trouble: alerts(agent).first().map(|it| it.trouble.kind()),
        ..agent.row.clone()
    };
    let found = archive.agents.iter().skip(from as usize).filter(is_in_state).filter(is_match);
    let agents = found.map(row).collect();
    AgentPage { search, among, from, agents, next: None }
}

/// Those of an agent, of its trees, and of the nodes and subtrees that it runs.
fn names<'a>(archive: &'a Archive, agent: &'a Followed) -> Vec<&'a str> {
    let mut names: Vec<&str> =
        agent.row.trees.iter().chain([&agent.row.name]).map(|it| &**it).collect();
    for tree in &agent.history.present.trees {
        for node in tree.running().into_iter().map(|it| tree.outline.node(it)) {
            let source = archive.setting.trees.values().find(|it| it.id().to_string() == node.tree);
            names.extend([&*node.label, &*node.kind].into_iter().chain(source.map(|it| it.name())));
        }
    }
    names
}
