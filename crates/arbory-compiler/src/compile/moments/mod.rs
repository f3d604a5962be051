//! Refuses a moment of `now` in a group or global key, where it would mean another time to each agent.
//!
//! This is no rule of the loader, because older blobs that break it must still run. It refuses only
//! what is surely a moment, and passes whatever it cannot tell.

mod count;
mod flow;
mod solve;

use std::collections::HashSet;

use arbory_runtime::Type;
use arbory_runtime::blob::{KeyData, NodeData, Op, Target, Term};
use arbory_runtime::kinds::Kind;

use self::flow::{Flow, Place, Write};
use self::solve::Moments;
use super::{Unit, position_of};
use crate::asset::Span;
use crate::diagnostic::Diagnostic;
use crate::report::{Report, quote};

/// `order` has the positions of the sound trees, callees first. Those at fault leave it, with their
/// callers.
pub(super) fn check(units: &mut [Unit<'_>], order: &mut Vec<usize>, report: &mut Report) {
    let faulty =
        if may_have_faults(units) { report_faults(units, order, report) } else { Vec::new() };
    if faulty.is_empty() {
        return;
    }
    faulty.into_iter().for_each(|tree| units[tree].sound = false);
    let mut faulty_slots = HashSet::new();
    order.retain(|&tree| {
        let calls_faulty = units[tree].data.nodes.iter().any(|node| match &node.target {
            Target::Tree { id, .. } => !units[position_of(*id)].sound,
            Target::Slot { name, .. } => faulty_slots.contains(name),
            Target::None | Target::Game(_) => false,
        });
        let unit = &mut units[tree];
        unit.sound &= !calls_faulty;
        faulty_slots.extend(unit.data.fits.clone().filter(|_| !unit.sound));
        unit.sound
    });
}

fn may_have_faults(units: &[Unit<'_>]) -> bool {
    let mut keys = units.iter().flat_map(|unit| &unit.data.keys);
    let mut expressions =
        units.iter().flat_map(|it| &it.data.nodes).flat_map(NodeData::expressions);
    keys.any(|key| key.scope.spans_agents() && key.ty == Type::Float)
        && expressions.any(|expr| expr.terms.contains(&Term::Op(Op::Now)))
}

/// Gives the trees at fault.
fn report_faults(units: &[Unit<'_>], order: &[usize], report: &mut Report) -> Vec<usize> {
    let flow = Flow::new(units, order);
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
    units: &[Unit<'_>],
) -> Diagnostic {
    let message = format!(
        "the {} key {} is given a moment of `now`, which is each agent's own clock; a \
         shared moment needs `world_time`",
        key.scope,
        quote(&key.name)
    );
    let help = "use `world_time`, the crowd's clock, in place of `now`, both where this moment is \
                taken and where the key is read";
    let mut error = Diagnostic::error("now-in-shared-key", span_of(place, units), message, help);
    if place != write.place {
        error = error.also(span_of(write.place, units), "the subtree writes it here");
    }
    match origin {
        Some(origin) => error.also(span_of(origin.place, units), "the moment comes from here"),
        None => error,
    }
}

fn span_of(Place { tree, node, parameter }: Place<'_>, units: &[Unit<'_>]) -> Span {
    let entry = &units[tree].nodes[node];
    match (units[tree].data.nodes[node].kind, entry.asset.arguments.get(1)) {
        (Kind::SetBlackboard, Some(value)) => value.span,
        _ => entry.span_of(parameter),
    }
}
