//! The programs that an agent runs, and what goes where in its block.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::{Board, Code, Node, NodeIndex, NodeRef, Origin, Plan, Point, Probe, Seconds};
use crate::blob::Blob;
use crate::model::{Status, TreeId, Type, Value};
use crate::nodes::Host;
use crate::state::{Record, Scratch};

/// An ordered set of trees, linked together. All agents that run that set share one layout.
///
/// A block is the header, then the board, then each program's region.
pub(crate) struct Layout<H: Host> {
    pub programs: Vec<Program<H>>,
    pub board: Board,
    pub code: Code<H>,
    /// The agent keys that none of these trees declares, but that the agent has from earlier ones.
    pub kept_keys: Vec<(String, Type)>,
    /// A new agent's block, but for the header and the global events seen.
    pub initial_bytes: Vec<u8>,
    pub initial_heap: Vec<Value>,
    pub scratch: Scratch,
    /// Tells a crowd's layouts apart.
    pub number: u64,
}

impl<H: Host> Layout<H> {
    pub fn program(&self, tree: TreeId) -> Option<&Program<H>> {
        self.programs.iter().find(|program| program.tree == tree)
    }

    pub fn trees(&self) -> impl Iterator<Item = TreeId> {
        self.programs.iter().map(|program| program.tree)
    }

    /// This layout's copy of a program, if it was linked from the very same blobs.
    pub fn twin_of(&self, other: &Program<H>) -> Option<&Program<H>> {
        let hashes = other.blobs.iter().map(Blob::hash);
        self.program(other.tree).filter(|own| own.blobs.iter().map(Blob::hash).eq(hashes))
    }
}

/// One root tree with its subtrees expanded.
pub(crate) struct Program<H: Host> {
    pub nodes: Vec<Node<H>>,
    /// By node. Only those that some node names as its `point` are ever used.
    pub points: Vec<Point<H>>,
    pub probes: Vec<Probe<H>>,
    pub prefixes: Vec<Plan>,
    /// The `Root`'s interval, and where its stamp is remembered.
    pub rate: Option<(Seconds, usize)>,
    pub region: Region,
    pub tree: TreeId,
    /// Every blob that it was linked from, its own first.
    pub blobs: Vec<Blob>,
    pub outline: Vec<Origin>,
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
    const RUNS_ONCE: u8 = 0x80;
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
