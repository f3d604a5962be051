//! Traps: trees that are legal, but unlikely to do what was meant.
//!
//! Only sound trees are looked at, since what was made of a broken one has gaps.

mod branches;
mod clocks;
mod flow;
mod guards;
mod keys;
mod lookalikes;
mod outcomes;
mod parameters;
mod quotes;
mod states;
mod timelines;

use super::graph::Graph;
use super::links::Links;
use super::unit::{Traps, Unit};
use crate::asset::EventAsset;
use crate::report::Report;

/// `order` has the positions of the sound trees, callees first.
pub(super) fn check(
    units: &mut [Unit],
    order: &[usize],
    graph: &Graph<'_>,
    events: &[EventAsset],
    report: &mut Report,
) {
    find_traps(units, order, graph, report);
    let traps = order.iter().flat_map(|&tree| &units[tree].traps);
    traps.for_each(|it| report.repeat(&it.warnings));
    let links = Links::new(units.iter().map(|it| &it.links[..]));
    clocks::check(units, &links, report);
    keys::check_unused(units, &links, report);
    lookalikes::check(units, &links, events, report);
}

/// Gives its [`Traps`] to each sound tree that lacks them.
fn find_traps(units: &mut [Unit], order: &[usize], graph: &Graph<'_>, report: &mut Report) {
    let is_needed =
        graph.beneath(order.iter().copied().filter(|&tree| units[tree].traps.is_none()));
    let needed: Vec<usize> = order.iter().copied().filter(|&tree| is_needed[tree]).collect();
    let mut takers = guards::Takers::new(units, &needed, graph);
    let (mut branches, mut parameters) = Default::default();
    let find = |&tree: &usize| {
        let (usages, warnings) = report.apart(|report| {
            flow::check(units, tree, graph, &mut branches, report);
            guards::check(&units[tree], &mut takers, report);
            quotes::check(&units[tree], report);
            keys::usages(units, tree, graph, &mut parameters, report)
        });
        let unmentioned = (0..usages.len()).filter(|&key| !usages[key].mentioned).collect();
        Some(Traps { warnings, usages, unmentioned })
    };
    let found: Vec<_> = needed.iter().map(find).collect();
    needed.into_iter().zip(found).for_each(|(tree, traps)| units[tree].traps = traps);
}
