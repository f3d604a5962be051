//! Words the faults that span trees.

use std::collections::{HashMap, HashSet};

use arbory_messages::{Message, message, plain, quote};
use arbory_runtime::blob::{CallFault, CallProblem, check_calls};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{TreeId, limits};

use super::graph::Graph;
use super::shared_keys::clash;
use super::unit::Unit;
use crate::asset::KeyAsset;
use crate::report::Report;
use crate::vocabulary::Vocabulary;

/// Checks the calls of the outdated trees. The others had no faults, and have none now.
pub(super) fn check(
    units: &mut [Unit],
    graph: &Graph<'_>,
    vocabulary: &Vocabulary<'_>,
    report: &mut Report,
) {
    let roots = units.iter().filter(|unit| unit.is_outdated).map(|unit| unit.data.id);
    let find = |id| Some(&units[graph.position(id)].data);
    let faults = check_calls(roots, find, |slot| graph.ids(slot));
    let (clashes, keys) = Default::default();
    let mut wording = Wording { units, graph, vocabulary, report, clashes, keys };
    let cycles = faults.iter().flat_map(|fault| match &fault.problem {
        CallProblem::Cycle(trees) => trees.as_slice(),
        _ => &[],
    });
    let in_cycle: HashSet<&TreeId> = cycles.collect();
    // A long cycle is too deep as well, but that is the same cause.
    let follows =
        |it: &CallFault| it.problem == CallProblem::TooDeep && in_cycle.contains(&it.tree);
    faults.iter().filter(|fault| !follows(fault)).for_each(|fault| wording.report(fault));
    for fault in &faults {
        let unit = &mut units[graph.position(fault.tree)];
        (unit.sound, unit.has_call_fault) = (false, true);
    }
}

struct Wording<'w> {
    units: &'w [Unit],
    graph: &'w Graph<'w>,
    vocabulary: &'w Vocabulary<'w>,
    report: &'w mut Report,
    /// Two trees that disagree on a key are one cause, however many others call both.
    clashes: HashSet<(String, [TreeId; 2])>,
    /// The keys by name of each tree that takes part in a clash.
    keys: HashMap<TreeId, HashMap<&'w str, &'w KeyAsset>>,
}

impl Wording<'_> {
    fn report(&mut self, fault: &CallFault) {
        let unit = &self.units[self.graph.position(fault.tree)];
        let node = match fault.problem {
            CallProblem::TooDeep => unit.nodes.iter().position(|it| it.depth > limits::DEPTH),
            _ => None,
        };
        let entry = unit.blame(node.unwrap_or(fault.node), self.report);
        let tree = quote(&unit.data.name);
        let split = match self.loops_at_once(fault) {
            true => {
                message!("check-split-loop")
            }
            false => message!("check-split-tree"),
        };
        let (code, message, help) = match &fault.problem {
            CallProblem::KeyClash { key, trees } => return self.key_clash(key, *trees, fault),
            // The tree's `fits`, or the binding, has an error of its own.
            CallProblem::Misfit { .. } => return,
            CallProblem::Cycle(trees) => {
                let message = message!("check-cycle", cycle = self.cycle(trees));
                ("cycle", message, message!("check-cycle-help"))
            }
            CallProblem::NotATest
                if entry.parent.is_some_and(|it| unit.data.nodes[it].kind == Kind::Service) =>
            {
                let kind = quote(&entry.asset.kind.value);
                let message = message!("check-not-a-service", kind = kind);
                let help = match entry.asset.kind.value == Kind::SubTree.word() {
                    true => message!("check-not-a-test-help"),
                    false => message!("check-not-a-service-help"),
                };
                ("not-a-test", message, help)
            }
            CallProblem::NotATest => {
                let kind = quote(&entry.asset.kind.value);
                let message = message!("check-not-a-test", kind = kind);
                let help = message!("check-not-a-test-help");
                ("not-a-test", message, help)
            }
            CallProblem::TooDeep => {
                let message = message!("check-too-deep", tree = tree, limit = limits::DEPTH);
                ("limit", message, message!("check-too-deep-help"))
            }
            CallProblem::TooManyNodes => {
                ("limit", message!("check-many-nodes", tree = tree, limit = limits::NODES), split)
            }
            CallProblem::TooManyTerms => {
                ("limit", message!("check-many-terms", tree = tree, limit = limits::TERMS), split)
            }
            CallProblem::MissingTree(_)
            | CallProblem::UnknownParameter(_)
            | CallProblem::WrongBinding { .. } => {
                unreachable!("a call keeps only the callee and the bindings that were found sound")
            }
        };
        self.report.error(code, entry.asset.kind.span, message, help);
    }

    /// Whether a tree that is too large, or one that it calls, has a loop that counts many times.
    fn loops_at_once(&self, fault: &CallFault) -> bool {
        if !matches!(fault.problem, CallProblem::TooManyNodes | CallProblem::TooManyTerms) {
            return false;
        }
        let (mut pending, mut met) = (vec![fault.tree], HashSet::new());
        while let Some(tree) = pending.pop() {
            let data = &self.units[self.graph.position(tree)].data;
            if data.nodes.iter().any(|node| node.word("pace") == Some("at_once")) {
                return true;
            }
            let callees = data.callees(|slot| self.graph.ids(slot)).map(|(_, callee)| callee);
            pending.extend(callees.filter(|&callee| met.insert(callee)));
        }
        false
    }

    fn cycle(&self, trees: &[TreeId]) -> Message {
        const MOST: usize = 32;
        let name = |&id: &TreeId| plain(&self.units[self.graph.position(id)].data.name);
        let names = trees.iter().take(MOST).map(name).collect::<Vec<_>>().join(" -> ");
        let first = trees.first().map(name).unwrap_or_default();
        match trees.len().saturating_sub(MOST) {
            0 => Message::verbatim(format!("{names} -> {first}")),
            more => {
                message!("check-long-cycle", names = names, more = more.to_string(), first = first)
            }
        }
    }

    fn key_clash(&mut self, key: &str, mut trees: [TreeId; 2], fault: &CallFault) {
        trees.sort();
        if !self.clashes.insert((key.into(), trees)) {
            return;
        }
        // The error points to the second declaration, so that is the caller's if it has one.
        trees.sort_by_key(|&tree| tree == fault.tree);
        let [first, second] = trees.map(|tree| {
            let unit = &self.units[self.graph.position(tree)];
            let by_name = || unit.keys.iter().map(|it| (it.key.name.as_str(), it)).collect();
            (self.keys.entry(tree).or_insert_with(by_name)[key], &*unit.asset)
        });
        let call = self.units[self.graph.position(fault.tree)].entry(fault.node).asset.kind.span;
        self.report
            .add(clash(first, second, self.vocabulary).also(call, message!("check-call-joins")));
    }
}
