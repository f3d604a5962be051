//! The one way in which an agent moves from one layout to another: to start, stop or swap a tree, or
//! to follow a reload. It is worked out once for a pair of layouts, and then serves every agent.

mod bindings;
mod keys;
mod losses;

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

use self::keys::KeyMove;
pub(crate) use self::losses::Losses;
use crate::blob::Blob;
use crate::model::TreeId;
use crate::nodes::Host;
use crate::portrait::{Portrait, Sitter};
use crate::program::{Layout, Matching, NodeIndex, Program};
use crate::state::{Block, Bytes, Enums, HEADER_SIZE, Place, SpareQueues};

pub(crate) struct Migration<H: Host> {
    pub to: Arc<Layout<H>>,
    /// By old program; `None` if it stops.
    pub trees: Vec<Option<TreeMove>>,
    /// The agent's keys, and the locals of the trees that have changed.
    keys: Vec<KeyMove>,
    /// The new ids of the trees that were remade.
    remade: BTreeMap<TreeId, TreeId>,
}

pub(crate) struct TreeMove {
    /// Its position in the new layout.
    pub program: usize,
    /// `None` if it is the very same program.
    pub matching: Option<Matching>,
    /// The new program's calls that must read a binding again if they are running, in order, each with
    /// that binding's parameter.
    pub rebound: Vec<(NodeIndex, Place)>,
}

fn successor_in<H: Host>([old, new]: [&Layout<H>; 2], program: &Program<H>) -> Option<usize> {
    let is_remade = |it: &Program<H>| {
        it.blobs[0].name() == program.blobs[0].name() && old.program(it.tree).is_none()
    };
    new.trees()
        .position(|it| it == program.tree)
        .or_else(|| new.programs.iter().position(is_remade))
}

fn remade_trees<H: Host>([old, new]: [&Layout<H>; 2]) -> BTreeMap<TreeId, TreeId> {
    let [old, new] = [old, new].map(|it| it.programs.iter().flat_map(|program| &program.blobs));
    let by_name: BTreeMap<&str, TreeId> = new.clone().map(|it| (it.name(), it.id())).collect();
    let mut remade: BTreeMap<_, _> =
        old.filter_map(|it| Some((it.id(), *by_name.get(it.name())?))).collect();
    new.for_each(|it| _ = remade.remove(&it.id()));
    remade
}

impl<H: Host> Migration<H> {
    pub fn new(old: &Layout<H>, to: Arc<Layout<H>>, enums: &Enums) -> Self {
        let (new, mut keys, mut is_edited) = (&*to, Vec::new(), false);
        let tree_move = |was: &Program<H>| {
            let program = successor_in([old, new], was)?;
            let is = &new.programs[program];
            if is.fingerprint == was.fingerprint {
                return Some(TreeMove { program, matching: None, rebound: Vec::new() });
            }
            is_edited |= was.blobs.iter().map(Blob::hash).ne(is.blobs.iter().map(Blob::hash));
            let matching = Matching::new((old, was), (new, is));
            keys.extend(keys::of_locals([was, is], &matching, enums));
            let rebound = bindings::changed([(old, was), (new, is)], &matching, enums);
            Some(TreeMove { program, matching: Some(matching), rebound })
        };
        let trees = old.programs.iter().map(tree_move).collect();
        keys.extend(keys::of_agent([old, new], is_edited, enums));
        let remade = if is_edited { remade_trees([old, new]) } else { BTreeMap::new() };
        Self { to, trees, keys, remade }
    }

    /// Carries an agent's state into a block that holds the new layout's initial state. The runs that
    /// cannot carry on there must have been aborted.
    pub fn transfer(&self, from: &Sitter<'_, H>, to: &mut Block<'_>, spare: &mut SpareQueues) {
        let (old, new, globals) = (from.layout, &*self.to, from.globals);
        to.bytes[..HEADER_SIZE].copy_from_slice(&from.bytes[..HEADER_SIZE]);
        let is_newborn = from.bytes.now(globals) == 0;
        self.keys.iter().for_each(|key| key.apply(from, to, is_newborn, &self.remade));

        let mut portrait = Portrait::default();
        portrait.take_board(from);
        portrait.paint_board(new, (to, spare), globals);
        let is_changed = self.trees.iter().flatten().any(|it| it.matching.is_some());
        if is_changed {
            portrait.take_trees(from);
        } else {
            copy_tokens(from, new, to);
        }
        for (tree, (was, moved)) in old.programs.iter().zip(&self.trees).enumerate() {
            let Some(TreeMove { program, matching, .. }) = moved else { continue };
            let is = &new.programs[*program];
            match matching {
                Some(matching) => portrait.translate(tree, [was, is], matching),
                // What painting would give, in time that does not depend on the number of nodes.
                None => {
                    to.bytes[is.region.bytes.clone()]
                        .copy_from_slice(&from.bytes[was.region.bytes.clone()]);
                    to.heap[is.region.heap.clone()]
                        .clone_from_slice(&from.heap[was.region.heap.clone()]);
                }
            }
            // An unchanged tree is painted too, for the tokens that it holds.
            if is_changed {
                portrait.paint_tree(tree, (new, is), to, globals);
            }
        }
    }
}

fn copy_tokens<H: Host>(from: &Sitter<'_, H>, new: &Layout<H>, to: &mut Block<'_>) {
    for (name, is) in &new.board.tokens {
        if let Some(index) = from.layout.board.token(name) {
            to.bytes[*is] = from.bytes[from.layout.board.tokens[index].1];
        }
    }
}
