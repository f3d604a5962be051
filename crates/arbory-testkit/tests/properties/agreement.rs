//! However agents are ticked, they do what the rules say.

use std::num::NonZeroU16;
use std::time::Duration;

use arbory_compiler::builder::{build, node, tree};
use arbory_testkit::{
    Case, Driver, Engine, Fast, Plain, Step, View, compare, for_all_cases, for_cases, nodes,
};

fn compare_drivers(case: &Case, left: Driver, right: Driver) -> Result<(), String> {
    compare(case, Fast::new(case, left), Fast::new(case, right))
}

#[test]
fn the_runtime_agrees_with_the_plain_interpreter() {
    for_all_cases(1500, |case| compare(case, Plain::new(case), Fast::new(case, Driver::Crowd)));
}

#[test]
fn reloads_agree_with_the_plain_interpreter() {
    for_cases(Case::much_edited, 250, |case| {
        compare(case, Plain::new(case), Fast::new(case, Driver::Crowd))
    });
}

#[test]
fn an_observer_changes_nothing() {
    for_all_cases(300, |case| compare_drivers(case, Driver::Observed, Driver::Crowd));
}

#[test]
fn crowds_of_every_size_agree_with_the_plain_interpreter() {
    // One word of a mask, four words, a whole window, and more than one window.
    for (agents, cases, steps) in
        [(3, 150, usize::MAX), (20, 80, usize::MAX), (150, 40, 60), (700, 12, 40), (2_300, 4, 30)]
    {
        for_all_cases(cases, |case| {
            let case =
                Case { steps: case.steps.iter().take(steps).cloned().collect(), ..case.clone() }
                    .crowded(agents);
            compare(&case, Plain::new(&case), Fast::new(&case, Driver::Crowd))
        });
    }
}

#[test]
fn ticking_agents_one_by_one_changes_nothing() {
    for_all_cases(200, |case| {
        // It takes more agents to have some at many points of a large tree.
        let is_large = case.trees.iter().any(|blob| blob.tree().nodes.len() > 64);
        let case = case.crowded(if is_large { 80 } else { 20 });
        compare_drivers(&case, Driver::OneByOne, Driver::Crowd)
    });
}

#[test]
fn splitting_a_crowd_and_ticking_the_parts_backwards_changes_nothing() {
    for_all_cases(4, |case| {
        let steps = case.steps.iter().take(30).cloned().collect();
        let case = Case { steps, ..case.clone() }.crowded(4_200);
        compare_drivers(&case, Driver::Batches, Driver::Crowd)?;
        compare_drivers(&case, Driver::Batches, Driver::OneByOne)
    });
}

/// Gives agents slow tick rates, so that few of each table are due.
struct Paced(Fast);

impl Engine for Paced {
    fn step(&mut self, step: &Step) -> bool {
        let is_done = self.0.step(step);
        if let (Step::Spawn(_), true, Some(&id)) = (step, is_done, self.0.game.agents.last()) {
            // Some stay dense, between others that are sparse.
            let every = if id.index() / 256 == 1 { 1 } else { 3 + id.index() as u16 % 2 };
            self.0.crowd.set_tick_every(id, NonZeroU16::new(every).unwrap()).unwrap();
        }
        is_done
    }

    fn view(&mut self) -> View {
        self.0.view()
    }

    fn hash(&self) -> Option<u64> {
        self.0.hash()
    }
}

#[test]
fn agents_with_tick_rates_do_in_a_crowd_what_they_do_alone() {
    for_all_cases(12, |case| {
        let steps = case.steps.iter().take(40).cloned().collect();
        let case = Case { steps, ..case.clone() }.crowded(700);
        let paced = |driver| Paced(Fast::new(&case, driver));
        compare(&case, paced(Driver::OneByOne), paced(Driver::Crowd))
    });
}

/// Random crowds seldom spread this widely.
#[test]
fn agents_at_every_leaf_of_a_large_tree_each_resume_their_own() {
    const LEAVES: usize = 200;
    let leaves = (1..=LEAVES as i64).map(|plan| node("Work").set("plan", plan));
    let top = node("Switch").set("case", "leaf").children(leaves);
    let trees = build([tree("large").key("leaf", 0).root(top)], nodes().declarations().cloned());
    let trees = trees.unwrap();
    let mut steps = vec![Step::Spawn(vec![trees[0].id()]); LEAVES];
    steps.extend((0..LEAVES).map(|it| Step::Set(it, "leaf".into(), (it as i64).into())));
    steps.extend(vec![Step::Frame(Duration::from_millis(20)); 5]);
    let case = Case { seed: u64::MAX, trees, nodes_ask_for_changes: false, steps };
    assert_eq!(compare(&case, Plain::new(&case), Fast::new(&case, Driver::Crowd)), Ok(()));
}
