//! Every workload against its target, as the table in `docs/performance.md`.

use std::path::Path;

use crate::figures::{grouped, time};
use crate::measure::{Row, Workload};
use crate::{chart, guard, hero, raider, scaling, shapes, stealth, usage, waiting};

const ROUNDS: u32 = 3;

enum Target {
    AtMost(f64),
    None,
}

fn line(what: &str, figures: &str, result: f64, target: Target) {
    let (target, is_met) = match target {
        Target::AtMost(bound) => (format!("at most {bound}"), result <= bound),
        Target::None => (String::new(), true),
    };
    let decimals = usize::from(result < 30.0) + usize::from(result < 3.0);
    println!(
        "| {what} | {figures} | {result:.decimals$} | {target}{} |",
        if is_met { "" } else { ": **missed**" }
    );
}

struct Results(Vec<Row>);

impl Results {
    /// A peer takes minutes on a large crowd, so there it gets one round.
    fn with(
        workload: &Workload,
        agents: u32,
        rounds: u32,
        has_peers: bool,
    ) -> Result<Self, String> {
        let rows = workload.compare(agents, |it| match it.name {
            "bevy_behave" | "bevior_tree" | "bonsai" if !has_peers => 0,
            "arbory-bound" | "arbory-singly" if agents >= 100_000 => 0,
            _ if agents >= 100_000 && it.is_peer => 1,
            _ => rounds,
        });
        workload.check(agents, &rows).map(|()| Self(rows))
    }

    /// A small crowd is quick and noisy, so it gets more rounds.
    fn of(workload: &Workload, agents: u32) -> Result<Self, String> {
        Self::with(workload, agents, if agents < 10_000 { 5 * ROUNDS } else { ROUNDS }, false)
    }

    fn row(&self, name: &str) -> Option<&Row> {
        self.0.iter().find(|row| row.contestant == name)
    }

    /// Leaves the line out if a contestant is not in this build.
    fn ratio(&self, what: &str, names: [&str; 2], target: Target) {
        ratio(what, names.map(|name| self.row(name)), target);
    }
}

fn ratio(what: &str, rows: [Option<&Row>; 2], target: Target) {
    if let [Some(above), Some(below)] = rows.map(|row| row.map(|row| row.ns_per_tick)) {
        line(what, &format!("{} ÷ {}", time(above), time(below)), above / below, target);
    }
}

pub fn print(chart: Option<&Path>) -> Result<(), String> {
    use Target::AtMost;
    const TWINS: [&str; 2] = ["arbory", "hand-written"];
    println!(
        "| A tick's cost over the hand-written twin's | Measured | Result | Target |\n|---|---|--:|---|"
    );
    for (agents, target) in [(2_000, 1.5), (100_000, 1.5), (10, 6.0)] {
        let results = Results::of(&raider::DESIGNER, agents)?;
        results.ratio(
            &format!("A designer's tree, {} agents", grouped(agents.into())),
            TWINS,
            AtMost(target),
        );
        if agents == 2_000 {
            results.ratio(
                "The same, with filling four bound keys",
                ["arbory-bound", "hand-written"],
                Target::None,
            );
            results.ratio(
                "The same, one agent at a time",
                ["arbory-singly", "hand-written"],
                AtMost(6.0),
            );
        }
    }
    Results::of(&raider::MIXED, 100_000)?.ratio(
        "100,000 agents of 20 such trees, in mixed order",
        TWINS,
        AtMost(2.0),
    );
    for agents in [2_000, 100_000] {
        Results::of(&raider::LARGE, agents)?.ratio(
            &format!("A tree of 202 nodes, {} agents", grouped(agents.into())),
            TWINS,
            AtMost(4.0),
        );
    }
    let guards = Results::of(&guard::WORKLOAD, 100_000)?;
    guards.ratio("100,000 guards", ["arbory", "state-machine"], AtMost(1.1));
    if let Some(row) = guards.row("arbory") {
        line("Bytes a guard", "", row.bytes_per_agent, AtMost(64.0));
        line("Allocations a tick", "", row.allocs_per_tick, AtMost(0.0));
    }
    Results::of(&hero::WORKLOAD, hero::WORKLOAD.agents)?.ratio(
        "The hero, with filling his four keys",
        ["arbory-and-keys", "hand-written"],
        AtMost(2.0),
    );
    for agents in [2_000, 100_000] {
        Results::of(&stealth::WORKLOAD, agents)?.ratio(
            &format!("The stealth guard, {} agents", grouped(agents.into())),
            TWINS,
            AtMost(4.0),
        );
    }
    Results::of(&waiting::WORKLOAD, 100_000)?.ratio("95% waiting", TWINS, AtMost(1.0));
    Results::of(&shapes::WORKLOAD, 1_000)?.ratio(
        "A leaf 200 deep ÷ a lone leaf",
        ["deep", "one-leaf"],
        Target::None,
    );
    let many = Results::with(&guard::THREADS, guard::THREADS.agents, 3, false)?;
    many.ratio(
        "1,000,000 guards: Arbory on one thread ÷ on two",
        ["arbory", "arbory-2"],
        Target::None,
    );
    many.ratio(
        "The state machine on one thread ÷ on two",
        ["state-machine", "state-machine-2"],
        Target::None,
    );
    let peers = [
        Results::with(&raider::PEERS, 1_000, ROUNDS, true)?,
        Results::with(&raider::PEERS, 100_000, ROUNDS, true)?,
    ];
    for (results, agents) in peers.iter().zip(["1,000", "100,000"]) {
        results.ratio(
            &format!("The designer's tree in Bevy with bound keys, {agents} agents"),
            ["arbory-bevy", "bevy-system"],
            AtMost(2.5),
        );
    }

    println!(
        "\n| The designer's tree | 1,000 agents | 100,000 agents | Bytes an agent |\n|---|--:|--:|--:|"
    );
    for (few, many) in peers[0].0.iter().zip(&peers[1].0) {
        println!(
            "| {} | {} | {} | {} |",
            few.contestant,
            time(few.ns_per_tick),
            time(many.ns_per_tick),
            grouped(many.bytes_per_agent.round() as u64)
        );
    }
    println!("\n| What | Cost |\n|---|--:|");
    usage::measure().iter().for_each(|(what, cost)| println!("| {what} | {cost} |"));
    for it in scaling::measure() {
        println!("| {} | {} |", it.what, it.costs());
    }
    chart.map_or(Ok(()), |path| {
        std::fs::write(path, chart::draw(&peers[1].0))
            .map_err(|error| format!("{}: {error}", path.display()))
    })
}
