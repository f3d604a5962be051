//! The censuses in a recording.

use std::collections::BTreeMap;

use super::state::Outlines;
use crate::protocol::{Alert, CrowdView, TreeHeat, Trouble};

/// Version 1 counted each call apart, so the busiest call is all that is known of a tree with several.
pub fn upgrade(view: &mut CrowdView, outlines: &Outlines) {
    if !view.trees.is_empty() {
        return;
    }
    let mut trees = BTreeMap::<&str, (u32, BTreeMap<u32, u32>, usize)>::new();
    for heat in &view.programs {
        let Some(outline) = outlines.get(&heat.program) else { continue };
        for (index, counted) in outline.indices().zip(&heat.nodes).skip(1) {
            let node = outline.node(index);
            let (agents, nodes, calls) = trees.entry(&node.tree).or_default();
            *agents = heat.agents.max(*agents);
            *calls += usize::from(outline.starts_call(index));
            let most = nodes.entry(node.id).or_default();
            *most = counted.agents.max(*most);
        }
    }
    let trees = trees.into_iter().map(|(tree, (agents, nodes, calls))| {
        let nodes = nodes.into_iter().filter(|&(_, agents)| agents > 0).collect();
        TreeHeat { tree: tree.into(), agents, nodes, at_least: calls > 1 }
    });
    view.trees = trees.collect();
}

/// Adds to a census the alerts of all those before it.
pub fn sum_up(mut view: CrowdView, before: Option<&CrowdView>) -> CrowdView {
    for (old, time) in before.iter().flat_map(|it| it.alerts.iter().map(|old| (old, it.time))) {
        match view.alerts.iter_mut().find(|new| new.trouble.is_like(&old.trouble)) {
            Some(new) => absorb(new, old),
            None => view.alerts.push(Alert { ended: old.ended.or(Some(time)), ..old.clone() }),
        }
    }
    view.sort_alerts();
    view
}

/// Makes an alert the worst of itself and an earlier one about the same thing.
fn absorb(new: &mut Alert, old: &Alert) {
    match (&mut new.trouble, &old.trouble) {
        (Trouble::Flapping { switches, .. }, Trouble::Flapping { switches: most, .. }) => {
            *switches = (*switches).max(*most);
        }
        (Trouble::Stuck { seconds, .. }, Trouble::Stuck { seconds: longest, .. }) => {
            *seconds = seconds.max(*longest);
        }
        _ => {}
    }
    new.since = new.since.min(old.since);
}
