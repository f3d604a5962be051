//! A random host.

use std::time::Duration;

use arbory_runtime::blob::KeyData;
use arbory_runtime::{Blob, Change, Scope, TreeId, Type};
use fastrand::Rng;

use super::values::value;
use super::{Taste, percent, pick};
use crate::game::EVENTS;
use crate::play::Step;

/// A change among these trees, which may well be refused.
pub(crate) fn change(rng: &mut Rng, trees: &[TreeId]) -> Change {
    let (from, to) = (pick(rng, trees), pick(rng, trees));
    let start = Change::Start(to);
    pick(rng, &[start, start, Change::Stop(from), Change::Reset(from), Change::Swap { from, to }])
}

struct Host<'a> {
    rng: &'a mut Rng,
    taste: &'a Taste,
    versions: Vec<&'a Blob>,
    trees: Vec<TreeId>,
    keys: Vec<&'a KeyData>,
    agents: usize,
    /// The percentages of steps that change agents' trees, and that change the registry.
    changing: u8,
    reloading: u8,
    steps: Vec<Step>,
}

pub(super) fn random(rng: &mut Rng, taste: &Taste, trees: &[Blob], rewrites: &[Blob]) -> Vec<Step> {
    let keys = trees.iter().flat_map(|blob| &blob.tree().keys);
    let (busyness, by_hand) = (pick(rng, &[1, 3, 6]), pick(rng, &[0, 0, 30]));
    let mut host = Host {
        changing: pick(rng, &[0, 4, 20]),
        reloading: if rewrites.is_empty() { 0 } else { 15 },
        rng,
        taste,
        versions: trees.iter().chain(rewrites).collect(),
        trees: trees.iter().map(Blob::id).collect(),
        keys: keys.filter(|key| matches!(key.scope, Scope::Agent | Scope::Global)).collect(),
        agents: 0,
        steps: Vec::new(),
    };
    (0..host.rng.u8(1..=2)).for_each(|_| host.spawn());
    for _ in 0..30 {
        host.meddle(busyness);
        let dt = pick(host.rng, &[0, 16_666_667, 100_000_000, 250_000_000, 250_000_000]);
        if !percent(host.rng, by_hand) {
            host.steps.push(Step::Frame(Duration::from_nanos(dt)));
            continue;
        }
        host.steps.push(Step::BeginFrame(Duration::from_nanos(dt)));
        for _ in 0..host.rng.u8(..4) {
            host.steps.push(Step::Tick(host.rng.usize(..host.agents)));
            host.meddle(busyness);
        }
        host.steps.push(Step::EndFrame);
    }
    host.steps.extend((0..host.agents).flat_map(|it| [Step::Draw(it), Step::Despawn(it)]));
    host.steps
}

impl Host<'_> {
    fn spawn(&mut self) {
        // The last tree is the only one that may call all the others.
        let last = self.trees.len() - 1;
        let mut trees = self.trees.clone();
        trees.retain(|&tree| percent(self.rng, if tree == self.trees[last] { 90 } else { 30 }));
        self.rng.shuffle(&mut trees);
        self.steps.push(Step::Spawn(trees));
        self.agents += 1;
    }

    fn meddle(&mut self, most: u8) {
        for _ in 0..self.rng.u8(..=most) {
            let (agent, tree) = (self.rng.usize(..self.agents), pick(self.rng, &self.trees));
            let step = if percent(self.rng, self.changing) {
                match self.rng.u8(..12) {
                    0 => return self.spawn(),
                    1 if agent > 0 => Step::Despawn(agent),
                    2 => Step::RunOnce(agent, tree, percent(self.rng, 70)),
                    _ => Step::Change(agent, change(self.rng, &self.trees)),
                }
            } else if percent(self.rng, self.reloading) {
                match self.rng.u8(..6) {
                    0 => Step::Unregister(tree),
                    _ => Step::Replace(pick(self.rng, &self.versions).clone()),
                }
            } else {
                self.write(agent)
            };
            self.steps.push(step);
        }
    }

    fn write(&mut self, agent: usize) -> Step {
        let roll = if percent(self.rng, self.taste.eventful) {
            self.rng.u8(..2)
        } else {
            self.rng.u8(..16)
        };
        let key = match (roll, self.rng.choice(&self.keys)) {
            (0, _) => return Step::Send(agent, pick(self.rng, &EVENTS)),
            (1, _) => return Step::Broadcast(pick(self.rng, &EVENTS)),
            (2..=5, _) | (_, None) => {
                return Step::Facts(agent, (self.rng.u16(..) & self.rng.u16(..)).into());
            }
            (_, Some(key)) => key,
        };
        // Wide selectors choose by an int.
        let is_wide = self.taste.wide > 0 && self.rng.bool();
        let ints = self.keys.iter().filter(|key| is_wide && key.ty == Type::Int);
        let (key, value) = match self.rng.choice(ints.collect::<Vec<_>>()) {
            Some(key) => (key, self.rng.i64(0..60).into()),
            None => (key, value(self.rng, self.taste, key.ty)),
        };
        match key.scope {
            Scope::Global => Step::SetGlobal(key.name.clone(), value),
            _ => Step::Set(agent, key.name.clone(), value),
        }
    }
}
