//! Refuses a moment of `now` in a group or global key, where it would mean another time to each agent.
//!
//! This is no rule of the loader, because older blobs that break it must still run. It refuses only
//! what is surely a moment, and passes whatever it cannot tell.

mod count;
mod flow;
mod solve;

use std::collections::HashSet;

use arbory_messages::{message, quote};
use arbory_runtime::blob::{Argument, KeyData, NodeData};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{ItemType, Type};

use self::flow::{Flow, Place, Write};
use self::solve::Moments;
use super::graph::Graph;
use super::unit::Unit;
use crate::asset::Span;
use crate::diagnostic::Diagnostic;
use crate::report::Report;

/// `order` has the positions of the sound trees, callees first. Says whether any is at fault.
pub(super) fn check(
    units: &mut [Unit],
    order: &[usize],
    graph: &Graph<'_>,
    report: &mut Report,
) -> bool {
    // Only an agent that may write a shared float, or send one to such an agent, can matter.
    let matters =
        |&tree: &usize| *units[tree].shares_floats.get_or_init(|| may_share_floats(&units[tree]));
    let callers = graph.above(order.iter().copied().filter(matters));
    let takes_part = graph.beneath(order.iter().copied().filter(|&tree| callers[tree]));
    let order: Vec<usize> = order.iter().copied().filter(|&tree| takes_part[tree]).collect();
    let faulty = report_faults(units, &order, graph, report);
    faulty.iter().for_each(|&tree| units[tree].sound = false);
    !faulty.is_empty()
}

/// `push` can put a moment in a list.
fn holds_floats(key: &KeyData) -> bool {
    key.ty.item() == ItemType::Float
}

fn may_share_floats(unit: &Unit) -> bool {
    let is_shared = |key: &KeyData| key.scope.spans_agents() && holds_floats(key);
    let is_shared_at = |key: u32| is_shared(&unit.data.keys[key as usize]);
    let writes = |node: &NodeData| {
        node.arguments.iter().any(|it| matches!(it, Some(Argument::Key(key)) if is_shared_at(*key)))
    };
    let binds =
        |node: &NodeData| node.bindings().iter().filter_map(|it| it.1.as_key()).any(is_shared_at);
    unit.data.events.iter().any(|event| event.ty == Type::Float)
        || unit.data.keys.iter().any(is_shared)
            && unit
                .data
                .nodes
                .iter()
                .any(|node| node.kind == Kind::SetBlackboard && writes(node) || binds(node))
}

/// Gives the trees at fault.
fn report_faults(
    units: &[Unit],
    order: &[usize],
    graph: &Graph<'_>,
    report: &mut Report,
) -> Vec<usize> {
    let flow = Flow::new(units, order, graph);
    let moments = Moments::new(&flow, units);
    let mut reported = HashSet::new();
    for write in &flow.writes {
        let Some(key) = flow.variables[write.target.variable].shared else { continue };
        // The fault is where the shared key is named: a subtree may stamp its other callers' keys.
        let place = write.target.binding.unwrap_or(write.place);
        if moments.count_of(write).is_moment() && reported.insert(place) {
            units[place.tree].blame(place.node, report);
            report.add(error(key, place, write, moments.origin_of(write), units));
        }
    }
    reported.into_iter().map(|place| place.tree).collect()
}

fn error(
    key: &KeyData,
    place: Place<'_>,
    write: &Write<'_>,
    origin: Option<&Write<'_>>,
    units: &[Unit],
) -> Diagnostic {
    let message = message!("check-shared-now", scope = key.scope.word(), key = quote(&key.name));
    let help = message!("check-shared-now-help");
    let mut error = Diagnostic::error("now-in-shared-key", span_of(place, units), message, help);
    if place != write.place {
        error = error.also(span_of(write.place, units), message!("check-subtree-writes"));
    }
    match origin {
        Some(origin) => error.also(span_of(origin.place, units), message!("check-moment-from")),
        None => error,
    }
}

fn span_of(Place { tree, node, parameter }: Place<'_>, units: &[Unit]) -> Span {
    let entry = units[tree].entry(node);
    match (units[tree].data.nodes[node].kind, entry.asset.arguments.get(1)) {
        (Kind::SetBlackboard, Some(value)) => value.span,
        _ => entry.span_of(parameter),
    }
}
