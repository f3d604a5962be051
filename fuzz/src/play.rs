//! Running any trees, with the game's nodes stubbed.

use std::collections::BTreeSet;
use std::time::Duration;

use arbory_compiler::testing::Stubs;
use arbory_runtime::blob::Argument;
use arbory_runtime::{
    Blob, Crowd, Error, Host, NodeRef, Registry, Sighting, Status, TreeId, Value,
};

/// Enough to be ticked side by side.
const AGENTS: usize = 20;
const FRAME_MILLISECONDS: [u64; 6] = [16, 0, 500, 16, 4_000, 16];
const MOST_TREES: usize = 3;
/// Loops may rightly ask for more passes in a tick than a fuzzer has time to give a crowd.
const MOST_PASSES: i64 = 500;

pub struct Game;

impl Host for Game {
    type Context<'a> = ();
}

/// Registered trees, and what their leaves are to give.
pub struct Stage {
    pub registry: Registry<Game>,
    stubs: Stubs,
}

impl Stage {
    pub fn new(blobs: &[Blob]) -> Result<Self, Error> {
        let stubs = Stubs::new(blobs.iter().flat_map(|blob| &blob.tree().game_nodes));
        let mut registry = Registry::new(stubs.nodes());
        registry.register_all(blobs.iter().cloned())?;
        Ok(Self { registry, stubs })
    }

    /// Changes the leaves' results, now and then raises every event, and gives the frame's length.
    pub fn prepare(&self, frame: usize, crowd: &mut Crowd<Game>) -> Duration {
        const RESULTS: [Status; 3] = [Status::Running, Status::Success, Status::Failure];
        for (position, node) in self.registry.nodes().declarations().enumerate() {
            // A node that cannot give this result keeps its last.
            _ = self.stubs.set(&node.name, &[RESULTS[(position + frame / 2) % RESULTS.len()]]);
        }
        if frame % 3 == 1 {
            let nodes = self.registry.trees().flat_map(|blob| &blob.tree().nodes);
            let events = nodes.flat_map(|it| it.waking_events().chain(it.event()));
            for event in BTreeSet::from_iter(events) {
                _ = crowd.broadcast(event);
            }
        }
        Duration::from_millis(FRAME_MILLISECONDS[frame % FRAME_MILLISECONDS.len()])
    }

    /// Ticks the first few trees.
    pub fn play(&self) {
        if self.most_passes() <= MOST_PASSES {
            self.registry.trees().take(MOST_TREES).for_each(|blob| self.play_tree(blob.id()));
        }
    }

    /// How many passes the loops would make in a tick, if each were within the next.
    fn most_passes(&self) -> i64 {
        let nodes = self.registry.trees().flat_map(|blob| &blob.tree().nodes);
        let loops = nodes.filter(|node| node.word("pace") == Some("at_once"));
        loops.fold(1, |passes, node| match node.argument("times") {
            Some(Argument::Expr(it)) if let Some(&Value::Int(times)) = it.as_constant() => {
                passes.saturating_mul(times)
            }
            _ => passes,
        })
    }

    /// A crowd that is ticked as games do must agree with one that is observed, saved and loaded.
    fn play_tree(&self, tree: TreeId) {
        let [mut quick, mut watched] = [(); 2].map(|()| Crowd::new(self.registry.clone()));
        for crowd in [&mut quick, &mut watched] {
            (0..AGENTS).for_each(|_| _ = crowd.spawn(tree).expect("a registered tree links"));
        }
        let ids: Vec<_> = watched.ids().collect();
        for frame in 0..FRAME_MILLISECONDS.len() {
            let dt = self.prepare(frame, &mut quick);
            quick.tick(dt, [(); AGENTS]).unwrap();

            self.prepare(frame, &mut watched);
            watched.begin_frame(dt);
            let mut observer = |_: NodeRef<'_>, _: Sighting| {};
            for &id in &ids {
                watched.tick_agent_observed(id, &mut (), &mut observer).unwrap();
            }
            watched.end_frame();
            if frame == 2 {
                let save = watched.save().unwrap();
                watched = Crowd::new(self.registry.clone());
                watched.load(&save, |entity| entity).expect("a crowd's own save loads");
            }
        }
        assert_eq!(quick.state_hash(), watched.state_hash(), "two ways of ticking differ");
        ids.into_iter().for_each(|id| quick.despawn(id, &mut ()).unwrap());
    }
}
