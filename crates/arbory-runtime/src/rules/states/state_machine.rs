//! `StateMachine`: runs one state at a time, and takes the transitions between them.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use crate::kinds::Kind;
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::storage::{Cell, Column};
use crate::walk::{Agents, Node, Outcome, Rule, RunState, Walk};

pub(crate) struct StateMachine {
    /// The position of the current state, and of the first.
    current: Column<u16>,
    first: u16,
    own: Transitions,
    /// By child; `None` for a `Go`.
    states: Box<[Option<Transitions>]>,
}

/// The `Go`s under one node.
struct Transitions {
    before: Box<[Transition]>,
    after: Box<[Transition]>,
}

struct Transition {
    /// The position of its `Go`, and of the state that it leads to.
    go: usize,
    target: u16,
    /// The one result that it follows, if it does not follow any.
    result: Option<Status>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> StateMachine {
    let (tree, children) = (it.tree, it.tree.children_of(it.position));
    let is_state = |node: usize| tree.nodes[node].kind == Kind::State;
    let states = (0..).zip(&children).filter(|(_, node)| is_state(**node));
    let named = states.map(|(position, &node)| (tree.nodes[node].name_given("state"), position));
    let positions: BTreeMap<_, u16> = named.collect();
    let transitions = |owner: usize| {
        let [before, after] = [false, true].map(|follows| {
            let nodes = tree.children_of(owner).into_iter().map(|it| &tree.nodes[it]).enumerate();
            let own = nodes
                .filter(|(_, it)| it.kind == Kind::Go && it.word("after").is_some() == follows);
            own.map(|(go, node)| Transition {
                go,
                target: positions[&node.name_given("state")],
                result: node.word("after").and_then(Status::from_word),
            })
            .collect()
        });
        Transitions { before, after }
    };
    let current = it.linker.room.run_column();
    it.keep(RunState::Current(current));
    StateMachine {
        current,
        first: *positions.values().min().expect("the loader found a state"),
        own: transitions(it.position),
        states: children.iter().map(|&it| is_state(it).then(|| transitions(it))).collect(),
    }
}

impl StateMachine {
    fn go_to<M: Agents>(&self, walk: &mut Walk<'_, M>, state: u16, agents: M) {
        walk.each(agents, |walk, row| walk.env.columns.set(self.current, row, state));
    }

    /// The machine's own transitions and then a state's, each with the node that it is under.
    fn owners<'s, 'n>(
        &'s self,
        machine: &'n Node,
        state: &'n Node,
    ) -> impl Iterator<Item = (&'n Node, &'s Transitions)> {
        let its = self.states[usize::from(state.ordinal)].as_ref();
        [(machine, &self.own)].into_iter().chain(its.map(|it| (state, it)))
    }

    /// Takes the first transition that applies before a state's tick.
    fn leave<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, state: &Node, mut left: M) {
        if self.owners(node, state).any(|(_, it)| !it.before.is_empty()) {
            left -= walk.spared(state, walk.running(state, left));
        }
        for (owner, transitions) in self.owners(node, state) {
            for &Transition { go, target, .. } in &transitions.before {
                let go = walk.child(owner, go);
                let taken = walk.holds(go, left);
                if owner.index == state.index || target != state.ordinal {
                    walk.displace(node, taken, go);
                    self.go_to(walk, target, taken);
                }
                left -= taken;
            }
        }
    }

    /// Ticks a state, and gives the results that no transition follows.
    fn run<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        state: &Node,
        agents: M,
    ) -> Outcome<M> {
        let mut given = walk.visit(state, agents);
        for (owner, transitions) in self.owners(node, state) {
            for &Transition { go, target, result } in &transitions.after {
                let due = match result {
                    Some(Status::Success) => given.successes(),
                    Some(_) => given.failures(),
                    None => given.finished(),
                };
                let taken = walk.holds(walk.child(owner, go), due);
                self.go_to(walk, target, taken);
                given = given.without(taken);
            }
        }
        given
    }
}

impl Rule for StateMachine {
    const WINDS_UP: bool = false;

    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        self.go_to(walk, self.first, fresh);
        walk.split(Cell::Column(self.current), agents, |walk, mut position, group| {
            // A reload may have taken the state away.
            if !matches!(self.states.get(usize::from(position)), Some(Some(_))) {
                position = self.first;
                self.go_to(walk, position, group);
            }
            self.leave(walk, node, walk.child(node, position.into()), group);
        });
        let mut outcome = Outcome::RUNNING;
        walk.split(Cell::Column(self.current), agents, |walk, position, group| {
            outcome = outcome.and(self.run(walk, node, walk.child(node, position.into()), group));
        });
        outcome
    }
}
