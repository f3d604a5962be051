//! One agent, and how its trees come and go.

use std::collections::BTreeMap;

use arbory_runtime::{Change, Scope, TreeId, Type, Value};

use super::board::Board;
use super::keys::declared_by;
use super::random::Random;
use super::reload::Successor;
use super::shared::Shared;
use super::tree::{Node, Tree, fitting};
use super::turn::Turn;
use super::widths::{self, Holder, convert};
use crate::game::World;

pub(super) struct Agent {
    pub trees: Vec<Tree>,
    pub board: Board,
    pub world: World,
}

/// The trees that run after a change; `None` if it is refused.
fn after(trees: &[TreeId], change: Change, shared: &Shared) -> Option<Vec<TreeId>> {
    let mut trees = trees.to_vec();
    let position = |tree| trees.iter().position(|&it| it == shared.base_of(tree));
    let (old, new) = match change {
        Change::Start(tree) => (None, Some(tree)),
        Change::Stop(tree) => (Some(position(tree)?), None),
        Change::Reset(tree) => (Some(position(tree)?), Some(tree)),
        Change::Swap { from, to } => (Some(position(from)?), Some(to)),
        // The rules know no other change. A runtime that makes one will be seen to differ.
        _ => return None,
    };
    trees.splice(
        old.map_or(trees.len()..trees.len(), |old| old..old + 1),
        new.map(|it| shared.base_of(it)),
    );
    shared.can_run(&trees).then_some(trees)
}

impl Agent {
    pub fn new(shared: &Shared, serial: u64, trees: &[TreeId], world: World) -> Self {
        let random = Random::for_agent(shared.seed, serial);
        let board = Board { serial, random, ..Board::default() };
        let mut agent = Self { trees: Vec::new(), board, world };
        agent.arrange(shared, &Vec::from_iter(trees.iter().map(|&it| shared.base_of(it))), false);
        trees.iter().for_each(|&tree| agent.start_as(shared, tree));
        agent
    }

    fn start_as(&mut self, shared: &Shared, tree: TreeId) {
        let started = self.trees.iter_mut().filter(|it| it.id == shared.base_of(tree));
        started.for_each(|it| it.start_as(Some(tree)));
        self.fill_constants(shared);
    }

    /// Gives each constant that the host has not written its variant's value, or else its default.
    pub fn fill_constants(&mut self, shared: &Shared) {
        let Self { trees, board, .. } = self;
        trees
            .iter_mut()
            .for_each(|tree| _ = tree.variant.take_if(|it| !shared.library.contains_key(it)));
        let variants =
            trees.iter().rev().filter_map(|it| it.variant).flat_map(|it| shared.lineage(it));
        let changes: Vec<_> = variants.flat_map(|it| it.tree().changes()).collect();
        for key in board
            .declared
            .values()
            .filter(|it| it.scope == Scope::Const && !board.written.contains(&it.name))
        {
            let changed = changes.iter().find(|it| it.0.name == key.name);
            let value = changed.and_then(|(_, value)| shared.enums.carry(value, key.ty));
            board.keys.insert(key.name.clone(), value.unwrap_or_else(|| key.initial()));
        }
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

    /// The host's write. `None` if it is refused.
    pub fn set(&mut self, shared: &Shared, key: &str, value: &Value) -> Option<()> {
        let held = self.board.keys.get_mut(key)?;
        let slots: Vec<_> = self.trees.iter().flat_map(|tree| tree.slots_run_by(key)).collect();
        if let (Value::Tree(Some(tree)), false) = (value, slots.is_empty()) {
            slots.iter().flat_map(|slot| fitting(&shared.library, slot)).find(|it| it == tree)?;
        }
        *held = value.clone().coerce(held.ty())?;
        self.board.written.insert(key.into());
        Some(())
    }

    pub fn join(&mut self, group: usize) {
        if std::mem::replace(&mut self.board.group, group) != group {
            let nodes = self.trees.iter_mut().flat_map(|tree| &mut tree.nodes);
            nodes
                .filter(|it| it.is_shared() && it.data.word("scope") == Some("group"))
                .for_each(Node::evict);
        }
    }

    pub fn despawn(&mut self, shared: &mut Shared) {
        (0..self.trees.len()).for_each(|index| self.turn(shared, index).abort_tree());
        self.trees.clear();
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
        let (mut stages, mut changes) = (vec![self.ids()], Vec::new());
        while !self.board.requests.is_empty() {
            let change = self.board.requests.remove(0);
            let Some(trees) = after(&stages[stages.len() - 1], change, shared) else { continue };
            stages.push(trees);
            changes.push(change);
            if let Change::Stop(tree) | Change::Reset(tree) | Change::Swap { from: tree, .. } =
                change
                && let Some(index) = self.trees.iter().position(|it| it.id == shared.base_of(tree))
            {
                self.start_over(shared, index);
            }
        }
        for (trees, change) in stages[1..].iter().zip(changes) {
            self.arrange(shared, trees, false);
            if let Change::Start(tree) | Change::Swap { to: tree, .. } = change {
                self.start_as(shared, tree);
            }
        }
    }

    fn start_over(&mut self, shared: &mut Shared, index: usize) {
        self.turn(shared, index).abort_tree();
        let Tree { id, runs_once, variant, .. } = self.trees[index];
        if shared.library.contains_key(&id) {
            self.trees[index] = Tree { runs_once, variant, ..Tree::new(&shared.library, id) };
        }
    }

    /// Every abort comes first, on the old trees.
    fn reload(&mut self, shared: &mut Shared) {
        if self.trees.iter().all(|tree| tree.is_current(&shared.library)) {
            if self.board.wide_shared != shared.wide {
                self.find_widths(shared);
                self.board.retype_events(shared);
            }
            return;
        }
        let is_edited = self
            .trees
            .iter()
            .any(|it| shared.library.contains_key(&it.id) && !it.is_current(&shared.library));
        let old_keys = self.board.declared.clone();
        let mut successors = Vec::new();
        for index in 0..self.trees.len() {
            let successor = Successor::of(&self.trees[index], &shared.library);
            let mut turn = self.turn(shared, index);
            match &successor {
                Some(successor) => successor.abort_the_rest(&mut turn),
                None => turn.abort_tree(),
            }
            successors.push(successor);
        }
        let successors = successors.into_iter().enumerate();
        let trees =
            successors.filter_map(|(index, it)| Some(it?.take_over(&mut self.turn(shared, index))));
        let (trees, old_trees): (Vec<_>, Vec<_>) = trees.unzip();
        self.trees = trees;
        self.arrange(shared, &self.ids(), is_edited);
        for (index, old) in old_trees.iter().enumerate() {
            let mut turn = self.turn(shared, index);
            turn.take_missing_lists();
            turn.bind_again(old, &old_keys);
        }
    }

    /// Runs just these trees from now on. Any other has been aborted.
    fn arrange(&mut self, shared: &Shared, ids: &[TreeId], is_edited: bool) {
        let mut old: BTreeMap<_, _> = self.trees.drain(..).map(|tree| (tree.id, tree)).collect();
        let tree = |id: &TreeId| old.remove(id).unwrap_or_else(|| Tree::new(&shared.library, *id));
        self.trees = ids.iter().map(tree).collect();

        let sources = self.trees.iter().flat_map(|tree| &tree.sites).map(|site| site.blob.tree());
        let mut declared = declared_by(sources.clone(), Scope::Agent);
        declared.extend(declared_by(sources, Scope::Const));
        self.board.declare(shared, declared, is_edited);
        self.fill_constants(shared);
        self.find_widths(shared);
        self.board.listen_for(shared, &self.trees);
    }

    /// An agent key that has been wide stays so.
    fn find_widths(&mut self, shared: &Shared) {
        let Self { board, trees, .. } = self;
        let is_float =
            |name: &String| board.keys.get(name).is_some_and(|it| it.ty() == Type::Float);
        let inherited = board
            .wide
            .iter()
            .filter(|it| matches!(it, Holder::Key(Scope::Agent, name) if is_float(name)));
        board.wide = widths::of_agent(trees, inherited.chain(&shared.wide).cloned().collect());
        board.wide_shared = shared.wide.clone();
        for Tree { id, locals, .. } in trees {
            for (index, value) in locals.iter_mut().enumerate() {
                *value = convert(
                    value.clone(),
                    value.ty(),
                    board.wide.contains(&Holder::Local(*id, index)),
                );
            }
        }
    }
}
