//! What a run shows at its end.

use std::collections::{BTreeSet, HashSet};

use arbory_runtime::{Sort, Status, TreeId};

use super::Trial;
use super::script::{agent_name, calls};
use crate::refused::Result;
use crate::view::types::{RunExpiry, RunGameNode, RunKey, RunNode, RunView};

pub(super) fn view(mut trial: Trial<'_>, version_name: String) -> Result<RunView> {
    let errors = trial
        .crowd
        .take_errors()
        .into_iter()
        .map(|it| arbory_messages::Message::from(&it).into())
        .collect();
    let (shown, version) = (&trial.agents[trial.aim], trial.version);
    let (agent, top) = (trial.crowd.agent(shown.id)?, version.top());
    let keys = version.keys.iter().map(|(&name, key)| {
        let (r#type, text) = version.show(&trial.value(shown.id, key)?);
        Ok(RunKey { name: name.into(), r#type, scope: key.scope.word(), text })
    });

    let mut marks = shown.marks.clone();
    // A subtree's nodes stand for all of its calls, and one that still runs matters most.
    let running = agent.running(top.id()).into_iter();
    marks.extend(running.map(|it| ((it.tree().id(), it.data().id), Status::Running.word())));
    // A variant runs the `Root` of its base.
    let root = agent.trees().next().and_then(|base| agent.nodes(base).next());
    if let Some((status, root)) = shown.status.zip(root) {
        marks.insert((root.tree().id(), root.id()), status.word());
    }
    let node = |((tree, node), status): ((TreeId, u32), _)| {
        Some(RunNode { tree: trial.crowd.registry().get(tree)?.name().into(), node, status })
    };

    let (trees, mut seen) = (version.held.iter().map(|blob| blob.tree()), HashSet::new());
    let game_nodes =
        trees.clone().flat_map(|tree| &tree.game_nodes).filter(|node| seen.insert(&node.name));
    let events =
        trees.flat_map(|tree| &tree.nodes).flat_map(|it| it.waking_events().chain(it.event()));
    Ok(RunView {
        version: version_name,
        reloaded: trial.reloaded,
        agents: (0..trial.agents.len()).map(agent_name).collect(),
        agent: trial.aim,
        has_save: trial.save.is_some(),
        ticks: trial.ticks,
        seconds: agent.now().as_secs_f64(),
        status: shown.status.map(Status::word),
        trace: calls(&shown.trace),
        keys: keys.collect::<Result<_>>()?,
        nodes: marks.into_iter().filter_map(node).collect(),
        game_nodes: game_nodes
            .map(|it| RunGameNode {
                name: it.name.clone(),
                sort: it.sort.word(),
                gives: (it.sort == Sort::Function).then(|| version.show(&it.gives.zero()).0),
            })
            .collect(),
        events: events.collect::<BTreeSet<_>>().into_iter().map(String::from).collect(),
        errors,
        expired: agent
            .expired_events()
            .map(|(event, age)| RunExpiry { event: event.into(), age: age.as_secs_f64() })
            .collect(),
    })
}
