//! The programs that an agent runs, and what goes where in its block.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::{
    Board, Code, Cooldown, NO_NODE, Node, NodeIndex, NodeRef, Origin, Plan, Point, Probe, Scripts,
};
use crate::blob::Blob;
use crate::codec::{Sink, Writer};
use crate::model::{Record, Status, TreeId, Type, Value};
use crate::nodes::Host;
use crate::state::{Bytes, Place, Scratch};

/// An ordered set of trees, linked together. All agents that run that set share one layout.
///
/// A block is the header, then the board, then each program's region.
pub(crate) struct Layout<H: Host> {
    pub programs: Vec<Program<H>>,
    pub board: Board,
    pub code: Code<H>,
    pub inherited: Inherited,
    /// The labels of its trees' shared keys and events that it takes as wide, in order.
    pub wide_shared: Vec<u64>,
    /// A new agent's block, but for the header and the global events seen.
    pub initial_bytes: Vec<u8>,
    pub initial_heap: Vec<Value>,
    pub scratch: Scratch,
    /// Tells a crowd's layouts apart.
    pub number: u64,
    /// Equal for layouts that mean the same by the same bytes, in any crowd.
    pub fingerprint: u64,
    pub sleep: Option<Sleep>,
}

/// What an agent has from its earlier trees.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Inherited {
    /// The agent keys that none of its present trees declares.
    pub keys: Vec<(String, Type)>,
    /// The hashes of the agent keys that only earlier trees made wide, in order. A stamp keeps its
    /// bits for a tree that only reads it.
    pub wide_keys: Vec<u64>,
}

impl Inherited {
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        out.list(&self.keys, |out, (name, ty)| {
            out.text(name);
            out.ty(*ty);
        });
        out.longs(&self.wide_keys);
    }
}

/// Says that a layout's agents may come to a rest in which their ticks can be left out.
#[derive(Clone, Copy)]
pub(crate) struct Sleep {
    /// Whether a change to what agents share must wake them.
    pub reads_shared: bool,
}

impl<H: Host> Layout<H> {
    pub fn program(&self, tree: TreeId) -> Option<&Program<H>> {
        self.programs.iter().find(|program| program.tree == tree)
    }

    pub fn trees(&self) -> impl Iterator<Item = TreeId> {
        self.programs.iter().map(|program| program.tree)
    }
}

/// One root tree with its subtrees expanded.
pub(crate) struct Program<H: Host> {
    pub nodes: Vec<Node<H>>,
    /// By node. Only those that some node names as its `point` are ever used.
    pub points: Vec<Point<H>>,
    pub probes: Vec<Probe<H>>,
    pub prefixes: Vec<Plan>,
    pub scripts: Scripts<H>,
    pub rate: Option<Rate>,
    pub region: Region,
    pub tree: TreeId,
    /// Every blob that it was linked from, its own first.
    pub blobs: Vec<Blob>,
    pub outline: Vec<Origin>,
    pub locals: Vec<Local>,
    pub fingerprint: u64,
}

/// The `Root`'s interval.
pub(crate) struct Rate {
    pub interval: Cooldown,
    pub wake: Option<Wake>,
}

/// What tells a tree that one of its waking events has come.
pub(crate) struct Wake {
    /// Is set when one is raised as the agent's own.
    pub flag: usize,
    /// The global events, and where the tree keeps their total count at its last real tick.
    pub events: Vec<usize>,
    pub seen: usize,
}

/// A local key or a parameter, at one call.
pub(crate) struct Local {
    /// The node that calls its tree, or the `Root`.
    pub call: NodeIndex,
    pub name: u64,
    /// Its position among its tree's keys.
    pub position: usize,
    pub place: Place,
    /// Whether it is bound to one of the caller's keys, whose place this then is.
    pub is_alias: bool,
}

/// A program's part of a block: its status, the top strand's point, its locals and memory, and its
/// nodes' runs. The same blobs give the same arrangement in any layout, so it moves as a whole.
#[derive(Clone, Default)]
pub(crate) struct Region {
    pub bytes: Range<usize>,
    pub heap: Range<usize>,
}

impl Region {
    /// The bytes that every region starts with.
    pub const HEADER_SIZE: usize = TreeStatus::SIZE + NodeIndex::SIZE;

    #[inline]
    pub fn status_cell(&self) -> usize {
        self.bytes.start
    }

    #[inline]
    pub fn point_cell(&self) -> usize {
        self.bytes.start + TreeStatus::SIZE
    }
}

impl<H: Host> Program<H> {
    pub fn node_ref(&self, index: NodeIndex) -> NodeRef<'_> {
        NodeRef { outline: &self.outline, index }
    }

    pub fn is_running(&self, bytes: &[u8]) -> bool {
        bytes.load::<NodeIndex>(self.region.point_cell()) != NO_NODE
    }

    /// Whether a node is running. Only a running node's bytes mean anything, so this goes from the top.
    pub fn runs(&self, bytes: &[u8], index: NodeIndex) -> bool {
        let node = &self.nodes[usize::from(index)];
        match node.parent {
            NO_NODE => self.is_running(bytes),
            parent => {
                self.runs(bytes, parent)
                    && self.nodes[usize::from(parent)].runs_child(bytes, node.ordinal.into())
            }
        }
    }

    /// The locals and parameters of one call. Calls are linked in the order of their nodes.
    pub fn locals_of(&self, call: NodeIndex) -> &[Local] {
        let [start, end] = [call.into(), usize::from(call) + 1]
            .map(|it| self.locals.partition_point(|local| usize::from(local.call) < it));
        &self.locals[start..end]
    }

    /// The tree that a `SubTree` or a `Root` calls.
    pub fn callee(&self, call: NodeIndex) -> &Blob {
        &self.outline[usize::from(call) + 1].blob
    }
}

/// What an agent knows of one of its trees as a whole.
#[derive(Clone, Copy, Default)]
pub(crate) struct TreeStatus {
    /// `None` before the first tick.
    pub last: Option<Status>,
    /// Whether the last tick did nothing.
    pub skipped: bool,
    /// Whether it stays finished, rather than starting over.
    pub runs_once: bool,
}

impl TreeStatus {
    const SKIPPED: u8 = 0x40;
    pub const RUNS_ONCE: u8 = 0x80;
}

impl Record for TreeStatus {
    const SIZE: usize = 1;

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        Self {
            last: Status::from_number(bytes[0] & !(Self::SKIPPED | Self::RUNS_ONCE)),
            skipped: bytes[0] & Self::SKIPPED != 0,
            runs_once: bytes[0] & Self::RUNS_ONCE != 0,
        }
    }

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        bytes[0] = self.last.map_or(0, |status| status as u8)
            | if self.skipped { Self::SKIPPED } else { 0 }
            | if self.runs_once { Self::RUNS_ONCE } else { 0 };
    }
}
