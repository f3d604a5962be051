//! What is done once in a while, at a usual size and at ten times that.

use std::time::Instant;

use arbory::{Blob, Crowd, Error, Nodes, Registry, Snapshot};

use crate::guard::Arbory;
use crate::measure::{FRAME, Game, median};

pub struct Scaling {
    pub what: &'static str,
    size: u32,
    /// For one item, at the two sizes.
    pub nanos: [f64; 2],
}

impl Scaling {
    pub fn costs(&self) -> String {
        let [usual, large] = self.nanos.map(crate::figures::time);
        let [few, many] = [self.size, 10 * self.size].map(|it| crate::figures::grouped(it.into()));
        format!("{usual} at {few}; {large} at {many}")
    }
}

/// `prepare` makes the work for a size, which is then timed several times.
fn scale<W: FnMut()>(what: &'static str, size: u32, prepare: impl Fn(u32) -> W) -> Scaling {
    let nanos = [size, 10 * size].map(|size| {
        let mut work = prepare(size);
        let time = |_| {
            let start = Instant::now();
            work();
            start.elapsed().as_nanos() as f64 / f64::from(size)
        };
        median((0..5).map(time).collect(), |&it| it).expect("there are five")
    });
    Scaling { what, size, nanos }
}

fn guards(agents: u32) -> Arbory {
    let mut guards = Arbory::default();
    guards.populate(agents);
    guards.sense(0);
    guards.tick();
    guards
}

/// Trees of a dozen nodes, which share keys and a subtree.
fn project(trees: u32) -> String {
    let tree = |n| {
        format!(
            r#"tree t{n} {{
                blackboard {{ float hp 100.0; bool war scope=global }}
                Root {{ PrioritySelector {{
                    Sequence when="hp < {n} || war" {{ SendEvent help; Wait seconds=1; SetBlackboard hp "hp + 1" }}
                    CooldownGate seconds=2 {{ Sequence {{ Wait seconds="hp / 10"; NoOp }} }}
                    SubTree rest
                }} }}
            }}
            "#
        )
    };
    (1..trees).map(tree).chain(["tree rest { Root { Wait seconds=3 } }".into()]).collect()
}

fn compiled(text: &str) -> Registry<()> {
    let mut registry = Registry::new(Nodes::new());
    arbory::load_text(&mut registry, text).expect("it compiles");
    registry
}

/// In each, one agent holds the token, three wait, and it changes hands every few frames.
fn squads(count: u32) -> Result<Crowd<()>, Error> {
    let tree =
        "tree turns { Root { Guard token=turn scope=group busy=wait { Wait seconds=0.05 } } }";
    let mut crowd = Crowd::new(compiled(tree));
    for _ in 0..count {
        let squad = crowd.spawn_group()?;
        (0..4).try_for_each(|_| crowd.spawn("turns").and_then(|id| crowd.join(id, squad)))?;
    }
    Ok(crowd)
}

pub fn measure() -> Vec<Scaling> {
    const AGENTS: u32 = 100_000;
    const TREES: u32 = 1_000;
    vec![
        scale("Spawning an agent, and dropping it", AGENTS, |agents| {
            move || {
                let mut crowd = Arbory::<false>::default().crowd;
                (0..agents).for_each(|_| _ = crowd.spawn("guard").expect("it is registered"));
            }
        }),
        scale("A snapshot and a restore, for an agent", AGENTS, |agents| {
            let (mut crowd, mut snapshot) = (guards(agents).crowd, Snapshot::default());
            move || {
                crowd
                    .snapshot(&mut snapshot)
                    .and_then(|()| crowd.restore(&snapshot))
                    .expect("no frame is under way")
            }
        }),
        scale("The state's hash, for an agent", AGENTS, |agents| {
            let crowd = guards(agents).crowd;
            move || _ = std::hint::black_box(crowd.state_hash())
        }),
        scale("A save and a load, for an agent", AGENTS, |agents| {
            let mut crowd = guards(agents).crowd;
            move || crowd.save().and_then(|save| crowd.load(&save, |it| it)).expect("it loads")
        }),
        scale("60 frames of a squad of four who take turns", 1_000, |count| {
            let mut crowd = squads(count).expect("the tree is registered");
            let mut contexts = vec![(); crowd.contexts_needed()];
            move || (0..60).try_for_each(|_| crowd.tick(FRAME, &mut contexts)).expect("they tick")
        }),
        scale("Loading a tree of 12 nodes", TREES, |trees| {
            let export: Vec<_> = compiled(&project(trees)).trees().map(Blob::to_bytes).collect();
            move || {
                let blobs = export.iter().map(|bytes| Blob::from_bytes(bytes).expect("it loads"));
                Registry::new(Nodes::<()>::new()).register_all(blobs).expect("they fit together");
            }
        }),
        scale("Compiling such a tree", TREES, |trees| {
            let text = project(trees);
            move || drop(compiled(&text))
        }),
    ]
}
