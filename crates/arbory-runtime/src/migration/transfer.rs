//! Carrying an agent's state from one layout to another.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::bindings::changed_bindings;
use super::keys::{KeyMoves, moves_of_locals};
use super::matching::Matching;
use crate::blob::Blob;
use crate::facts::{Facts, Filler, take_events, take_tree};
use crate::layout::{Layout, Program};
use crate::messages::Recipient;
use crate::model::TreeId;
use crate::shared::Enums;
use crate::storage::{Cell, KeptKey, Place, Row, header};
use crate::walk::NodeIndex;

pub(crate) struct Migration {
    pub to: Arc<Layout>,
    /// By old program; `None` if it stops.
    pub trees: Vec<Option<TreeMove>>,
    pub keys: KeyMoves,
    /// The tree or variant that it starts.
    pub started: Option<TreeId>,
    /// The variants that old trees have become.
    pub variants: Vec<TreeId>,
    /// Each literal token that both layouts have: where it was, and where it is.
    tokens: Vec<[Cell<u8>; 2]>,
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

impl Migration {
    /// `successor_of` gives the new tree that takes an old one's place.
    pub fn new(
        old: &Layout,
        to: Arc<Layout>,
        successor_of: impl Fn(&Program) -> Option<TreeId>,
        enums: &Enums,
    ) -> Self {
        let (new, mut locals, mut is_edited) = (&*to, Vec::new(), false);
        let tree_move = |was: &Program| {
            let successor = successor_of(was)?;
            let program = new.trees().position(|it| it == successor)?;
            let is = &new.programs[program];
            if is.outline.fingerprint == was.outline.fingerprint {
                return Some(TreeMove { program, matching: None, rebound: Vec::new() });
            }
            is_edited |= was.blobs.iter().map(Blob::hash).ne(is.blobs.iter().map(Blob::hash));
            let matching = Matching::new(was, is);
            locals.extend(moves_of_locals([was, is], &matching, enums));
            let rebound = changed_bindings([(old, was), (new, is)], &matching, enums);
            Some(TreeMove { program, matching: Some(matching), rebound })
        };
        let trees = old.programs.iter().map(tree_move).collect();
        let tokens = new
            .board
            .tokens
            .iter()
            .filter_map(|(name, is)| Some([old.board.token(name)?, *is]))
            .collect();
        let keys = KeyMoves::new([old, new], locals, is_edited, enums);
        Self { keys, started: None, variants: Vec::new(), to, trees, tokens }
    }

    /// Carries an agent's state into a row that holds the new layout's initial state. The runs that cannot
    /// carry on there must have been aborted. `kept` are the agent's keys from earlier trees.
    pub fn transfer(
        &self,
        (old, from): (&Layout, Row<'_>),
        kept: Vec<KeptKey>,
        mut to: Recipient<'_>,
        facts: &mut Facts,
    ) {
        header::ALL
            .into_iter()
            .for_each(|column| to.columns.set(column, to.row, from.columns.get(column, from.row)));
        to.columns.set_entity(to.row, from.columns.entity(from.row));
        self.keys.apply([old, &self.to], from, kept, to.reborrow());
        self.tokens.iter().for_each(|&[was, is]| {
            to.columns.set_cell(is, to.row, from.columns.cell(was, from.row))
        });
        facts.refill(|notes| take_events(old, from, notes));
        Filler { to: to.reborrow(), facts }.events(&self.to.board);
        for (was, moved) in old.programs.iter().zip(&self.trees) {
            let Some(TreeMove { program, matching, .. }) = moved else { continue };
            let is = &self.to.programs[*program];
            match matching {
                Some(matching) => {
                    facts.refill(|notes| take_tree(was, from, notes));
                    facts.translate(|node, topic| matching.new_subject([was, is], node, topic));
                    Filler { to: to.reborrow(), facts }.tree(is);
                }
                None => to.columns.copy_region(
                    to.row,
                    &is.region,
                    (from.columns, from.row, &was.region),
                ),
            }
        }
    }
}
