//! A state that no transition leads to.

use std::collections::{HashMap, HashSet};

use arbory_messages::{message, quote};
use arbory_runtime::kinds::Kind;

use crate::compile::unit::Unit;
use crate::report::Report;

pub(super) fn check(unit: &Unit, machine: usize, report: &mut Report) {
    let tree = &unit.data;
    let name = |node: usize| tree.nodes[node].name_given("state").unwrap_or_default();
    let under = |parent, kind| {
        tree.children_of(parent).into_iter().filter(move |&it| tree.nodes[it].kind == kind)
    };
    let states: Vec<usize> = under(machine, Kind::State).collect();
    let by_name: HashMap<&str, usize> = states.iter().map(|&it| (name(it), it)).collect();
    let targets = |owner| under(owner, Kind::Go).filter_map(|go| by_name.get(name(go)).copied());

    let mut waiting: Vec<usize> =
        states.first().copied().into_iter().chain(targets(machine)).collect();
    let mut reached = HashSet::new();
    while let Some(state) = waiting.pop() {
        if reached.insert(state) {
            waiting.extend(targets(state));
        }
    }
    for &state in states.iter().filter(|it| !reached.contains(it)) {
        let message = message!("warn-unreached-state", name = quote(name(state)));
        let help =
            message!("warn-unreached-state-help", go = quote(&format!("Go {}", name(state))));
        let span = unit.blame(state, report).subject_span();
        report.warning("unreached-state", span, message, help);
    }
}
