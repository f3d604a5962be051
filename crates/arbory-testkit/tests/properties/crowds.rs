//! Crowds on the ordinary trees that most random cases are too wild for.

use std::time::Duration;

use arbory_compiler::builder::{
    Node, build, check_blackboard, check_event, node, set_blackboard, subtree, tree,
};
use arbory_runtime::Blob;
use arbory_testkit::{Case, Driver, Fast, Plain, Step, compare, for_cases, nodes};
use fastrand::Rng;

const AGENTS: usize = 48;

struct Gardener {
    rng: Rng,
    /// Whether guards read only keys and events.
    is_quiet: bool,
    calls_subtree: bool,
}

impl Gardener {
    fn question(&mut self) -> String {
        let questions = [
            "level > 1",
            "level != 2",
            "tide",
            "!tide || level == 0",
            "squad",
            "level == 2",
            "level >= -9223372036854775807 && tally <= 9223372036854775807",
            "level - 2 > -1 || tally < -5",
            "level * 0.4 > tally",
            "level > tally",
            "Fact(3)",
            "now > 1",
        ];
        questions[self.rng.usize(..if self.is_quiet { 10 } else { 12 })].into()
    }

    fn check(&mut self) -> Node {
        match self.rng.u8(..6) {
            0 => check_event("alarm").set("consume", self.rng.bool()),
            1 | 2 if !self.is_quiet => node("Fact").set("which", self.rng.i64(..)),
            _ => check_blackboard(self.question()),
        }
    }

    fn leaf(&mut self) -> Node {
        match self.rng.u8(..12) {
            0 | 1 => self.check(),
            2 => node("Poke").set("plan", self.rng.i64(1..99)),
            3 => set_blackboard(["level", "tally"][self.rng.usize(..2)], "(level + 1) % 4"),
            4 => node("WaitUntil").child(self.check()),
            5 if self.calls_subtree => subtree("errand"),
            5..=8 => node("Wait")
                .set("seconds", ["0", "0.05", "0.3", "level * 0.1", "40"][self.rng.usize(..5)]),
            _ => node("Work").set("plan", self.rng.i64(1..99)),
        }
    }

    fn branch(&mut self, depth: usize) -> Node {
        let kind = if depth == 0 { 0 } else { self.rng.u8(..16) };
        let mut branch = match kind {
            0 | 1 => self.leaf(),
            2 => node(["Invert", "Optional", "AlwaysSuccess", "Repeat"][self.rng.usize(..4)])
                .child(self.branch(depth - 1)),
            3 => node(["TimeLimit", "CooldownGate"][self.rng.usize(..2)])
                .set("seconds", "0.4")
                .child(self.branch(depth - 1)),
            4 => node("Sequence").dynamic().children([self.check(), self.branch(depth - 1)]),
            5..=7 => {
                let parallel = match self.rng.u8(..5) {
                    0 | 1 => {
                        node("GatedParallel").set("until", ["all", "any"][self.rng.usize(..2)])
                    }
                    _ => node("Parallel").set(
                        "policy",
                        ["main", "first_failure", "first_success"][self.rng.usize(..3)],
                    ),
                };
                parallel.children((0..self.rng.u8(1..4)).map(|_| self.branch(depth - 1)))
            }
            8 => {
                let switch = node("Switch").dynamic().set("case", "level");
                switch.children((0..self.rng.u8(2..5)).map(|_| self.branch(depth - 1)))
            }
            9 => {
                let weights =
                    ["level", "2.5 - level", "1", "tally * 0.5", "(level - 1.0) / (level - 1.0)"];
                let utility =
                    node("UtilitySelector").set("dynamic", self.rng.bool()).set("inertia", "0.6");
                utility.children(
                    (0..self.rng.u8(2..5))
                        .map(|_| self.branch(depth - 1).weight(weights[self.rng.usize(..5)])),
                )
            }
            _ => {
                let parent =
                    ["Sequence", "Sequence", "Selector", "PrioritySelector"][self.rng.usize(..4)];
                node(parent).children((0..self.rng.u8(1..5)).map(|_| self.branch(depth - 1)))
            }
        };
        if self.rng.u8(..5) == 0 {
            branch = if self.rng.bool() {
                branch.when(self.question())
            } else {
                branch.enabled(self.question())
            };
        }
        branch
    }
}

fn planted(tops: impl IntoIterator<Item = (&'static str, Node, bool)>) -> Vec<Blob> {
    let trees = tops.into_iter().map(|(name, top, is_slow)| {
        let it = tree(name)
            .key("level", 0)
            .key("tally", 0)
            .global("tide", false)
            .group("squad", true)
            .root(top);
        if is_slow { it.interval(0.25).wake("alarm") } else { it }
    });
    build(trees, nodes().declarations().cloned()).unwrap()
}

fn play(seed: u64, trees: Vec<Blob>, started: &[&str], agents: usize) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let ids =
        started.iter().flat_map(|&name| trees.iter().find(|it| it.name() == name)).map(Blob::id);
    let mut steps = vec![Step::Spawn(ids.collect()); agents];
    steps.push(Step::SpawnGroup);
    for agent in 0..agents {
        steps.extend([
            Step::Facts(agent, rng.u64(..)),
            Step::Set(agent, "level".into(), rng.i64(0..4).into()),
        ]);
    }
    for frame in 0..40 {
        let agent = rng.usize(..agents);
        steps.push(match rng.u8(..16) {
            0 => Step::SetGlobal("tide".into(), rng.bool().into()),
            1 => Step::SetGroup(rng.usize(..2), "squad".into(), rng.bool().into()),
            2 => Step::Broadcast("alarm", None),
            3 => Step::SendToGroup(1, "alarm", None),
            4 | 5 => Step::Join(agent, 1),
            6 | 7 => Step::Send(agent, "alarm", None),
            8 => Step::Despawn(agent),
            _ => Step::Set(agent, "level".into(), rng.i64(0..4).into()),
        });
        // The long ones cross the eras that alarms count in, and the time beyond which clocks are compared slowly.
        let milliseconds = match rng.u8(..100) {
            ..20 if frame == 30 => rng.u64(60..400) * 365 * 86_400_000,
            1..=3 => 20_000,
            4..=6 => 120_000,
            _ => [0, 17, 50, 50][rng.usize(..4)],
        };
        steps.push(Step::Frame(Duration::from_millis(milliseconds)));
    }
    Case { seed, trees, nodes_ask_for_changes: false, steps }
}

fn plain_case(seed: u64, agents: usize) -> Case {
    let mut gardener = Gardener {
        rng: Rng::with_seed(seed),
        is_quiet: !seed.is_multiple_of(3),
        calls_subtree: false,
    };
    let errand = gardener.branch(2);
    gardener.calls_subtree = true;
    let trees =
        planted([("errand", errand, seed.is_multiple_of(2)), ("main", gardener.branch(3), false)]);
    play(
        seed,
        trees,
        [&["main"][..], &["main"], &["errand"], &["errand", "main"]][gardener.rng.usize(..4)],
        agents,
    )
}

fn check(case: &Case) -> Result<(), String> {
    compare(case, Plain::new(case), Fast::new(case, Driver::Crowd))?;
    compare(case, Fast::new(case, Driver::OneByOne), Fast::new(case, Driver::Crowd))
}

#[test]
fn ordinary_trees_agree_with_the_plain_interpreter() {
    for_cases(|seed| plain_case(seed, AGENTS), 120, check);
}

#[test]
fn so_do_large_crowds_of_them() {
    for_cases(
        |seed| plain_case(seed, 600),
        12,
        |case| compare(case, Plain::new(case), Fast::new(case, Driver::Crowd)),
    );
}

/// Agents in several windows, of which some are left with few.
#[test]
fn so_does_a_crowd_that_has_been_thinned_out() {
    let thinned = |seed| {
        let (mut case, rng) = (plain_case(seed, 2_300), &mut Rng::with_seed(seed));
        let first_frame = case.steps.iter().position(|it| matches!(it, Step::Frame(_))).unwrap();
        let gone = (0..2_048).filter(|&it| rng.usize(..2_048) < it).map(Step::Despawn);
        case.steps.splice(first_frame..first_frame, gone);
        case
    };
    for_cases(thinned, 2, |case| compare(case, Plain::new(case), Fast::new(case, Driver::Crowd)));
}

/// Deep trees are walked with narrower masks, for the sake of the stack.
#[test]
fn long_and_deep_trees_agree_with_the_plain_interpreter() {
    let work = |plan: i64| node("Work").set("plan", plan);
    let skipped = (0..300).map(|it| check_blackboard(format!("level < {}", it + 4)));
    let long = node("Sequence").child(work(8)).children(skipped).child(work(15));
    let deep = |levels| (0..levels).fold(work(8), |inner, _| node("Sequence").child(inner));
    for top in
        [long, deep(22), deep(94), deep(255), node("Sequence").children([deep(100), deep(100)])]
    {
        let mut case = play(1, planted([("main", top, false)]), &["main"], 300);
        case.steps.truncate(3 * 300 + 24);
        assert_eq!(check(&case), Ok(()));
    }
}
