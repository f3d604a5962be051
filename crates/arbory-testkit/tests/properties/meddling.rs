//! Showing that something which a host does between frames changes nothing that follows.

use std::collections::BTreeSet;

use arbory_runtime::blob::{Argument, TreeData};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Blob, Crowd};
use arbory_testkit::{Case, Driver, Engine, Fast, Step, View, World, compare};
use fastrand::Rng;

struct Meddled<'a, F> {
    fast: Fast,
    to_come: &'a [Step],
    rng: Rng,
    compares_hashes: bool,
    take_step: F,
}

impl<F: FnMut(&mut Fast, &[Step], &mut Rng) -> bool> Engine for Meddled<'_, F> {
    fn step(&mut self, step: &Step) -> bool {
        let is_done = match self.fast.game.in_frame {
            true => self.fast.step(step),
            false => (self.take_step)(&mut self.fast, self.to_come, &mut self.rng),
        };
        self.to_come = &self.to_come[1..];
        is_done
    }

    fn view(&mut self) -> View {
        let mut view = self.fast.view();
        // It covers the agent's serial number and the crowd's clock, which a load may change.
        view.agents.iter_mut().for_each(|agent| agent.hash = None);
        view
    }

    fn hash(&self) -> Option<u64> {
        self.compares_hashes.then(|| self.fast.crowd.state_hash())
    }
}

/// Plays a case twice. The second time, outside frames, `take_step` takes the first of the steps
/// that are to come, and may do what it likes around that.
pub fn changes_nothing(
    case: &Case,
    compares_hashes: bool,
    take_step: impl FnMut(&mut Fast, &[Step], &mut Rng) -> bool,
) -> Result<(), String> {
    let (fast, rng) = (Fast::new(case, Driver::Crowd), Rng::with_seed(case.seed));
    let meddled = Meddled { fast, to_come: &case.steps, rng, compares_hashes, take_step };
    compare(case, Fast::new(case, Driver::Crowd), meddled)
}

/// The shared keys and the events that a crowd has learnt of from its present trees.
fn names(crowd: &Crowd<World>) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for tree in crowd.registry().trees().map(Blob::tree) {
        names.extend(
            tree.keys.iter().filter(|it| it.scope.spans_agents()).map(|it| it.name.clone()),
        );
        names.extend(tree.events.iter().map(|it| format!("the value of {}", it.name)));
        let events = tree.nodes.iter().flat_map(|it| it.waking_events().chain(it.event()));
        names.extend(events.map(String::from));
    }
    names
}

/// A crowd without agents, and with another seed, that has the trees which the case has by the time
/// that so many steps are left. It has never had others, unless the host needs names from those.
pub fn new_crowd(case: &Case, steps_left: usize) -> Crowd<World> {
    let mut edited = Fast::new(
        &Case { seed: !case.seed, steps: Vec::new(), trees: case.trees.clone(), ..*case },
        Driver::Crowd,
    );
    let mut known = names(&edited.crowd);
    for step in case.steps[..case.steps.len() - steps_left].iter().filter(|it| it.is_edit()) {
        edited.step(step);
        known.extend(names(&edited.crowd));
    }
    match known == names(&edited.crowd) {
        true => Crowd::with_seed(edited.crowd.registry().clone(), !case.seed),
        false => edited.crowd,
    }
}

/// Makes the nodes look only at the agent's own events. Only a `CheckEvent` can be told to.
pub fn without_global_checks(tree: &mut TreeData) {
    let scope = Kind::CheckEvent.info().and_then(|info| info.slot("scope")).unwrap();
    for node in &mut tree.nodes {
        match node.kind {
            Kind::Go => node.arguments[1..3].fill(None),
            Kind::WaitEvent => {
                let into = node.arguments.pop().unwrap();
                node.kind = Kind::CheckEvent;
                node.arguments.extend([None, None, None, into]);
            }
            _ => {}
        }
    }
    for node in tree.nodes.iter_mut().filter(|node| node.kind == Kind::CheckEvent) {
        node.arguments[scope] = Some(Argument::Word(0));
    }
}
