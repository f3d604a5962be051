//! One agent: its trees, and all that they share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use arbory_runtime::kinds::Kind;
use arbory_runtime::{Change, Scope, TreeId, Value};

use super::Shared;
use super::leaves::{Channel, channels};
use super::random::Random;
use super::tree::{Nanos, Tree};
use super::turn::Turn;
use crate::game::World;

pub(super) struct Agent {
    pub trees: Vec<Tree>,
    pub board: Board,
    pub world: World,
}

pub(super) struct Board {
    pub serial: u64,
    pub clock: Nanos,
    pub random: Random,
    pub keys: BTreeMap<String, Value>,
    /// The keys for which one of its trees states a default.
    stated: BTreeSet<String>,
    /// The events that its trees check, and when each was raised if it has not been cleared.
    pub events: BTreeMap<Channel, Option<Nanos>>,
    pub tokens: BTreeSet<Arc<str>>,
    pub requests: Vec<Change>,
}

impl Board {
    pub fn raise(&mut self, channel: Channel) {
        self.events.entry(channel).and_modify(|raised| *raised = Some(self.clock));
    }
}

/// The trees that run after a change; `None` if it is refused.
fn after(trees: &[TreeId], change: Change, shared: &Shared) -> Option<Vec<TreeId>> {
    let mut trees = trees.to_vec();
    let position = |tree| trees.iter().position(|&it| it == tree);
    let (old, new) = match change {
        Change::Start(tree) => (None, Some(tree)),
        Change::Stop(tree) => (Some(position(tree)?), None),
        Change::Reset(tree) => (Some(position(tree)?), Some(tree)),
        Change::Swap { from, to } => (Some(position(from)?), Some(to)),
        _ => unimplemented!("{change:?} is new"),
    };
    trees.splice(old.map_or(trees.len()..trees.len(), |old| old..old + 1), new);
    shared.can_run(&trees).then_some(trees)
}

impl Agent {
    pub fn new(shared: &Shared, serial: u64, trees: &[TreeId], world: World) -> Self {
        let (clock, keys, stated, events, tokens, requests) = Default::default();
        let random = Random::for_agent(shared.seed, serial);
        let board = Board { serial, clock, random, keys, stated, events, tokens, requests };
        let mut agent = Self { trees: Vec::new(), board, world };
        agent.arrange(shared, trees);
        agent
    }

    fn ids(&self) -> Vec<TreeId> {
        self.trees.iter().map(|tree| tree.id).collect()
    }

    fn turn<'a>(&'a mut self, shared: &'a mut Shared, index: usize) -> Turn<'a> {
        let Self { trees, board, world } = self;
        let (tree, dt) = (&mut trees[index], shared.dt);
        Turn { tree, board, shared, world, dt, threatened: Vec::new() }
    }

    pub fn tick(&mut self, shared: &mut Shared) {
        self.reload(shared);
        (0..self.trees.len()).for_each(|index| self.turn(shared, index).tick_tree());
        self.make_changes(shared);
    }

    pub fn abort(&mut self, shared: &mut Shared) {
        (0..self.trees.len()).for_each(|index| self.turn(shared, index).abort_tree());
    }

    /// Makes the host's change, then those that the exits ask for. False if it is refused.
    pub fn change(&mut self, shared: &mut Shared, change: Change) -> bool {
        self.reload(shared);
        let is_possible = after(&self.ids(), change, shared).is_some();
        self.board.requests.insert(0, change);
        self.make_changes(shared);
        is_possible
    }

    /// Every abort comes first, and then trees come and go.
    fn make_changes(&mut self, shared: &mut Shared) {
        let mut stages = vec![self.ids()];
        while !self.board.requests.is_empty() {
            let change = self.board.requests.remove(0);
            let Some(trees) = after(&stages[stages.len() - 1], change, shared) else { continue };
            stages.push(trees);
            if let Change::Stop(tree) | Change::Reset(tree) | Change::Swap { from: tree, .. } =
                change
                && let Some(index) = self.trees.iter().position(|it| it.id == tree)
            {
                self.start_over(shared, index);
            }
        }
        stages[1..].iter().for_each(|trees| self.arrange(shared, trees));
    }

    fn start_over(&mut self, shared: &mut Shared, index: usize) {
        self.turn(shared, index).abort_tree();
        let Tree { id, runs_once, .. } = self.trees[index];
        if shared.library.contains_key(&id) {
            self.trees[index] = Tree { runs_once, ..Tree::new(&shared.library, id) };
        }
    }

    fn reload(&mut self, shared: &mut Shared) {
        let mut stale: Vec<usize> = (0..self.trees.len()).collect();
        stale.retain(|&index| !self.trees[index].is_current(&shared.library));
        if !stale.is_empty() {
            stale.into_iter().for_each(|index| self.start_over(shared, index));
            let mut kept = self.ids();
            kept.retain(|id| shared.library.contains_key(id));
            self.arrange(shared, &kept);
        }
    }

    /// Runs just these trees from now on. Any other has been aborted.
    fn arrange(&mut self, shared: &Shared, ids: &[TreeId]) {
        let mut old: BTreeMap<_, _> = self.trees.drain(..).map(|tree| (tree.id, tree)).collect();
        let tree = |id: &TreeId| old.remove(id).unwrap_or_else(|| Tree::new(&shared.library, *id));
        self.trees = ids.iter().map(tree).collect();

        let board = &mut self.board;
        let sources = self.trees.iter().flat_map(|tree| &tree.sites).map(|site| site.blob.tree());
        let held: BTreeSet<String> = board.keys.keys().cloned().collect();
        let was_stated = std::mem::take(&mut board.stated);
        for key in sources.clone().flat_map(|source| source.keys_in(Scope::Agent)) {
            let value = board.keys.entry(key.name.clone()).or_insert_with(|| key.initial());
            let is_untouched =
                !held.contains(&key.name) || (board.clock == 0 && *value == key.ty.zero());
            if key.default.is_some()
                && board.stated.insert(key.name.clone())
                && is_untouched
                && !was_stated.contains(&key.name)
            {
                *value = key.initial();
            }
        }
        let checks = sources.flat_map(|it| &it.nodes).filter(|node| node.kind == Kind::CheckEvent);
        let raised = |channel: Channel| {
            let time = board.events.get(&channel).copied().flatten();
            (channel, time)
        };
        board.events = checks.flat_map(channels).map(raised).collect();
    }
}
