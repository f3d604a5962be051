//! What is known while one layout is linked.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::widths::Widths;
use crate::blob::KeyData;
use crate::code::{Board, Claim, Code, Needs};
use crate::model::{Declaration, Nanos, TreeId, Type};
use crate::registry::{Resolved, Trees};
use crate::shared::Globals;
use crate::storage::{Allocator, Cell, Place};
use crate::walk::{Local, Memory, NodeIndex};

/// Agents have columns for the jobs of a slot that has no more than this many. For a larger one, an agent
/// takes room only for what it has used.
pub(crate) const DENSE_JOBS: usize = 8;

pub(crate) struct Linker<'a> {
    pub trees: &'a Trees,
    pub globals: &'a mut Globals,
    pub board: Board,
    pub code: Code,
    pub room: Allocator,
    pub needs: Needs,
    pub widths: Widths,
    pub event_types: BTreeMap<u64, Type>,
    /// How many trees have been bound to places.
    pub calls: u64,
    /// What polls the node being linked: its `Root`'s longest interval, and the nodes between.
    pub tick_rate: Nanos,
    pub pollers: Vec<Poller>,
    /// The constants that the variants above the node being linked fix, outermost first.
    pub fixed: Vec<(u64, Place)>,
    /// Those of the program being linked.
    pub locals: Vec<Local>,
    pub memory: Vec<(NodeIndex, Memory)>,
    /// A node's come after those beneath it.
    pub claims: Vec<Claim>,
}

/// An `interval` or a `Service` above the node that is being linked.
pub(crate) struct Poller {
    /// Where it keeps its [gap](crate::code::Poll::gap), once a check needs that.
    pub gap: Option<Cell<u64>>,
    pub span: Nanos,
}

/// What the keys and game nodes of one tree mean at one call site.
pub(crate) struct Bound<'a> {
    pub keys: &'a [KeyData],
    pub places: Vec<Place>,
    /// Whether each is a wide float.
    pub wide: Vec<bool>,
    pub game_nodes: &'a [Declaration],
    pub resolved: &'a [Resolved],
    pub root: Option<TreeId>,
}

impl<'a> Linker<'a> {
    pub fn new(trees: &'a Trees, globals: &'a mut Globals) -> Self {
        Self {
            trees,
            globals,
            board: Board::default(),
            code: Code::default(),
            room: Allocator::default(),
            needs: Needs::default(),
            widths: Widths::default(),
            event_types: BTreeMap::new(),
            calls: 0,
            tick_rate: 0,
            pollers: Vec::new(),
            fixed: Vec::new(),
            locals: Vec::new(),
            memory: Vec::new(),
            claims: Vec::new(),
        }
    }
}
