//! Costs that should follow what an agent uses, and not what the game has.

use std::time::Instant;

use arbory::{Change, Crowd, Nodes, Registry, TreeId};

use crate::figures::{grouped, time};
use crate::measure::{FRAME, live_bytes};

const AGENTS: usize = 10_000;

fn crowd_of(text: &str) -> Crowd<()> {
    let mut registry = Registry::new(Nodes::new());
    arbory::load_text(&mut registry, text).expect("it compiles");
    Crowd::new(registry)
}

fn tick(crowd: &mut Crowd<()>) {
    crowd.tick_shared(FRAME, &mut ());
}

/// The nanoseconds for each of so many items.
fn timed(items: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64 / items as f64
}

fn bytes_each(total: f64) -> String {
    format!("{} bytes", grouped((total / AGENTS as f64) as u64))
}

/// Each has keys and memory of its own.
fn trees(name: &str, properties: &str, count: usize, seconds: f32) -> String {
    let tree = |n| {
        format!(
            r#"tree {name}{n} id={} {properties} {{
                blackboard {{ int done{n}; float effort{n} 1.0; int step scope=local }}
                Root {{ CooldownGate seconds=0.01 {{ Sequence {{
                    SetBlackboard done{n} "done{n} + 1"; SetBlackboard step 1; Wait seconds="{seconds:?} * effort{n}"
                }} }} }}
            }}
            "#,
            n + 1
        )
    };
    (0..count).map(tree).collect()
}

fn id(number: usize) -> TreeId {
    TreeId::new(number as u64 + 1).expect("it is positive")
}

/// Workers who have each run 3 of 1,000 jobs.
fn jobs() -> [(&'static str, String); 4] {
    const WORKER: &str = "slot job\ntree worker { blackboard { tree job }; Root { Slot job run=job dynamic=#true } }\n";
    let mut crowd = crowd_of(&(trees("job", "fits=job", 1_000, 5.0) + WORKER));
    let mut ids = vec![crowd.spawn("worker").expect("it is registered")];
    let (mut rng, before) = (fastrand::Rng::with_seed(1), live_bytes());
    ids.extend((1..AGENTS).map(|_| crowd.spawn("worker").expect("it is registered")));
    for _ in 0..3 {
        crowd.write_all("job", |_| Some(id(rng.usize(..1_000)))).expect("it fits");
        tick(&mut crowd);
    }
    let (memory, ticking) =
        (live_bytes() - before, timed(AGENTS * 10, || (0..10).for_each(|_| tick(&mut crowd))));
    let save = crowd.save().expect("no frame is under way").len();
    let edited = crowd_of(&(trees("job", "fits=job", 1_000, 6.0) + WORKER)).registry().clone();
    let reload = timed(1, || {
        *crowd.registry_mut() = edited;
        tick(&mut crowd);
    });
    [
        ("A worker who has run 3 of 1,000 jobs, in memory", bytes_each(memory)),
        ("In a save of 10,000, with its share of the trees", bytes_each(save as f64)),
        ("Its tick", time(ticking)),
        ("Reloading every job under those 10,000", time(reload)),
    ]
}

/// Agents who have each swapped 20 times among 30 skills.
fn skills() -> [(&'static str, String); 2] {
    const SWAPS: usize = 20;
    let mut crowd = crowd_of(
        &(trees("skill", "", 30, 5.0)
            + "tree body { blackboard { float hp 1.0 }; Root { Wait seconds=hp } }"),
    );
    let (mut rng, before) = (fastrand::Rng::with_seed(1), live_bytes());
    let mut agents: Vec<_> = (0..AGENTS)
        .map(|_| (crowd.spawn_with(["body", "skill0"]).expect("they are registered"), 0))
        .collect();
    let mut swapping = 0.0;
    for _ in 0..SWAPS {
        tick(&mut crowd);
        swapping += timed(AGENTS * SWAPS, || {
            for (agent, skill) in &mut agents {
                let from = std::mem::replace(skill, (*skill + rng.usize(1..30)) % 30);
                crowd
                    .change(*agent, Change::Swap { from: id(from), to: id(*skill) }, &mut ())
                    .expect("it runs that skill");
            }
        });
    }
    [
        ("An agent that has swapped 20 times among 30 skills", bytes_each(live_bytes() - before)),
        ("A swap", time(swapping)),
    ]
}

/// A global write and a broadcast, among so many other trees with shared keys and events of their own.
fn delivery(trees: usize) -> String {
    const TIMES: usize = 100_000;
    let tree = |n| {
        format!(
            "tree t{n} {{ blackboard {{ int g{n} scope=global }}; Root {{ Sequence {{ CheckEvent e{n}; SetBlackboard g{n} 1 }} }} }}\n"
        )
    };
    let mut crowd = crowd_of(&(0..trees).map(tree).collect::<String>());
    crowd.spawn("t0").expect("it is registered");
    let deliver = |_| {
        crowd.set_global("g0", 2).and_then(|()| crowd.broadcast("e0")).expect("the tree has both")
    };
    time(timed(TIMES, || (0..TIMES).for_each(deliver)))
}

pub fn measure() -> Vec<(&'static str, String)> {
    let deliveries = [
        ("A global write and a broadcast, with 1 tree", delivery(1)),
        ("With 1,000 trees that nobody runs", delivery(1_000)),
    ];
    jobs().into_iter().chain(skills()).chain(deliveries).collect()
}
