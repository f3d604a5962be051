//! Calls and times for each node, from a few agents' ticks in each frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use arbory_runtime::{AgentRef, Host, NodeRef, Sighting, Status, TreeId};

use crate::outline::Outline;
use crate::protocol::ProgramHeat;
use crate::wire::lock;

const SAMPLES_A_FRAME: usize = 4;
/// A prime, so that the samples go through every index, and are not neighbours.
const STRIDE: usize = 1_000_003;
/// A program's totals are halved when it has this many samples, so that old ones fade.
const MOST_SAMPLES: u32 = 4096;

#[derive(Default)]
pub struct Profile {
    /// The indices of the agents to time in this frame.
    sample: Vec<usize>,
    /// By program.
    totals: Mutex<BTreeMap<u64, Totals>>,
}

#[derive(Default)]
struct Totals {
    samples: u32,
    /// By node: its calls, and its own seconds.
    nodes: BTreeMap<usize, (f32, f32)>,
    /// The nodes that have been seen to finish.
    finishers: BTreeSet<usize>,
}

/// Puts the time since the last sighting down to the node of the next.
pub struct Stopwatch {
    since: Instant,
    laps: Vec<(TreeId, usize, Sighting, Duration)>,
}

impl Stopwatch {
    pub fn stop(&mut self, node: NodeRef<'_>, sighting: Sighting) {
        let time = self.since.elapsed();
        self.laps.push((node.root().id(), node.index(), sighting, time));
    }

    pub fn restart(&mut self) {
        self.since = Instant::now();
    }
}

impl Profile {
    pub fn sample(&self) -> impl Iterator<Item = usize> {
        self.sample.iter().copied()
    }

    pub fn draw_sample(&mut self, slots: usize) {
        let last = self.sample.last().copied().unwrap_or(0);
        let steps = 1..=SAMPLES_A_FRAME.min(slots);
        self.sample = steps.map(|step| (last + step * STRIDE) % slots).collect();
    }

    pub fn stopwatch(&self, index: usize) -> Option<Stopwatch> {
        self.sample.contains(&index).then(|| Stopwatch { laps: Vec::new(), since: Instant::now() })
    }

    pub fn add<H: Host>(&self, stopwatch: Stopwatch, agent: &AgentRef<'_, H>) {
        let mut all = lock(&self.totals);
        for (tree, program) in agent.programs() {
            let totals = all.entry(program).or_default();
            if totals.samples == MOST_SAMPLES {
                totals.samples /= 2;
                totals.nodes.values_mut().for_each(|it| *it = (it.0 / 2.0, it.1 / 2.0));
            }
            totals.samples += 1;
            for &(_, node, sighting, time) in stopwatch.laps.iter().filter(|lap| lap.0 == tree) {
                let (calls, seconds) = totals.nodes.entry(node).or_default();
                *calls += f32::from(matches!(sighting, Sighting::Gave(_) | Sighting::Refused(..)));
                *seconds += time.as_secs_f32();
                if matches!(sighting, Sighting::Gave(status) if status != Status::Running) {
                    totals.finishers.insert(node);
                }
            }
        }
    }

    /// Whether a node has finished in a tick that was sampled.
    pub fn has_finished(&self, program: u64, node: u16) -> bool {
        lock(&self.totals).get(&program).is_some_and(|it| it.finishers.contains(&node.into()))
    }

    pub fn keep_only(&self, is_run: impl Fn(&u64) -> bool) {
        lock(&self.totals).retain(|program, _| is_run(program));
    }

    pub fn fill_in(&self, program: u64, outline: &Outline, heat: &mut ProgramHeat) {
        let all = lock(&self.totals);
        let Some(totals) = all.get(&program) else { return };
        heat.samples = totals.samples;
        for (&node, &(calls, seconds)) in &totals.nodes {
            heat.nodes[node].calls = calls / totals.samples as f32;
            for node in outline.upwards(node as u16) {
                heat.nodes[usize::from(node)].micros += seconds * 1e6 / totals.samples as f32;
            }
        }
    }
}
