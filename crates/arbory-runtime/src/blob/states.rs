//! The rules for where states and their transitions stand. The compiler and the loader both check
//! them here.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::TreeData;
use crate::kinds::Kind;

/// A rule that a node breaks. Nodes are known by their positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateFault {
    /// A `State` is not under a `StateMachine`, or a `Go` is under neither.
    Misplaced,
    /// A child of a `StateMachine` is neither a `State` nor a `Go`.
    NotAState,
    /// A `StateMachine` has no `State`.
    NoStates,
    /// A `State` has a body already, which is this node.
    SecondBody(usize),
    /// This earlier `State` has the same name.
    SameName(usize),
    /// A `Go` names no state of this `StateMachine`.
    NoSuchState(usize),
}

/// Each node at fault. The nodes' numbers of children must be right.
pub fn check_states(tree: &TreeData) -> Vec<(usize, StateFault)> {
    let (mut faults, mut placed) = (Vec::new(), Vec::new());
    let (kind, name) =
        (|it: usize| tree.nodes[it].kind, |it: usize| tree.nodes[it].name_given("state"));
    for machine in (0..tree.nodes.len()).filter(|&it| kind(it) == Kind::StateMachine) {
        let (mut states, mut transitions) = (BTreeMap::new(), Vec::new());
        for child in tree.children_of(machine) {
            match kind(child) {
                Kind::Go => transitions.push(child),
                Kind::State => {
                    let first = *states.entry(name(child)).or_insert(child);
                    faults.extend((first != child).then_some((child, StateFault::SameName(first))));
                    let (own, bodies): (Vec<_>, Vec<_>) =
                        tree.children_of(child).into_iter().partition(|&it| kind(it) == Kind::Go);
                    faults.extend(bodies.get(1).map(|&it| (it, StateFault::SecondBody(bodies[0]))));
                    transitions.extend(own);
                    placed.push(child);
                }
                _ => faults.push((child, StateFault::NotAState)),
            }
        }
        faults.extend(states.is_empty().then_some((machine, StateFault::NoStates)));
        let astray = transitions.iter().filter(|&&it| !states.contains_key(&name(it)));
        faults.extend(astray.map(|&it| (it, StateFault::NoSuchState(machine))));
        placed.extend(transitions);
    }
    placed.sort_unstable();
    let parts = (0..tree.nodes.len()).filter(|&it| matches!(kind(it), Kind::State | Kind::Go));
    let misplaced = parts.filter(|it| placed.binary_search(it).is_err());
    faults.extend(misplaced.map(|it| (it, StateFault::Misplaced)));
    faults
}
