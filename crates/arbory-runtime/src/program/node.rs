use alloc::boxed::Box;
use core::ops::Range;

use super::{Behaviour, Cooldown, Operand, Order, Poll, child_flags};
use crate::nodes::Host;
use crate::state::{Bytes, Place};

/// A node's position in its program, in the order written with subtrees expanded.
pub(crate) type NodeIndex = u16;
/// The `Root`'s index. Nothing points at the `Root`, so zeroed bytes point at no node.
pub(crate) const NO_NODE: NodeIndex = 0;
/// The node under the `Root`.
pub(crate) const TOP: NodeIndex = 1;

/// A linked node.
pub(crate) struct Node<H: Host> {
    pub behaviour: Behaviour<H>,
    pub admission: Option<Box<Admission>>,
    /// Parameters that are read as a run starts, and where they are kept until it ends.
    pub latches: Box<[(Operand, Place)]>,
    pub children: Box<[NodeIndex]>,
    /// Its run's bytes, which are zero outside a run. Branches that cannot be live together share
    /// them, so only a running node may read them.
    pub state: Range<usize>,
    /// Where it keeps the point to resume at, if it starts a strand.
    pub strand: Option<usize>,
    pub index: NodeIndex,
    pub parent: NodeIndex,
    /// Its position among its parent's children.
    pub ordinal: u16,
    /// Where the next tick resumes if this is the deepest running node of its strand.
    pub point: NodeIndex,
    /// A test finishes in the tick that starts it, and so has no state.
    pub is_test: bool,
    /// Whether a byte cannot say how far after it its last child comes.
    pub is_wide: bool,
}

/// The properties that decide whether a node is open.
pub(crate) struct Admission {
    pub enabled: Option<Operand>,
    pub interval: Option<Cooldown>,
    pub poll: Option<Poll>,
    pub to_start: Option<Operand>,
    /// `while`, or else `when`.
    pub to_continue: Option<Operand>,
}

impl<H: Host> Node<H> {
    /// The running child of a node that is in a run, and that runs one child at a time. The run's
    /// state starts with how far after the node that child comes.
    #[inline]
    pub fn live_child(&self, bytes: &[u8]) -> NodeIndex {
        let distance: NodeIndex = if self.is_wide {
            bytes.load(self.state.start)
        } else {
            bytes[self.state.start].into()
        };
        if distance == 0 { NO_NODE } else { self.index + distance }
    }

    #[inline]
    pub fn set_live_child(&self, bytes: &mut [u8], child: NodeIndex) {
        let distance = child.saturating_sub(self.index);
        if self.is_wide {
            bytes.store(self.state.start, distance)
        } else {
            bytes[self.state.start] = distance as u8
        }
    }

    #[inline]
    pub fn live_size(&self) -> usize {
        1 + usize::from(self.is_wide)
    }

    /// Where such a node keeps the rest of its run's state.
    #[inline]
    pub fn extra_cell(&self) -> usize {
        self.state.start + self.live_size()
    }

    /// Where an `Iterator` keeps, after its count of passes, how many it is to make, and the last one's
    /// result.
    #[inline]
    pub fn iterator_cells(&self) -> (usize, usize) {
        (self.extra_cell() + size_of::<i64>(), self.extra_cell() + 2 * size_of::<i64>())
    }

    /// Where a node that runs several children at once keeps a byte of flags for one of them.
    #[inline]
    pub fn flag_cell(&self, ordinal: usize) -> usize {
        self.state.start + ordinal
    }

    /// Whether a child of this running node runs.
    pub fn runs_child(&self, bytes: &[u8], ordinal: usize) -> bool {
        match self.behaviour.is_concurrent() {
            true => bytes[self.flag_cell(ordinal)] & child_flags::RUNNING != 0,
            false => self.live_child(bytes) == self.children[ordinal],
        }
    }

    /// The offset of the table in which an ordered composite keeps an order other than the written.
    ///
    /// Each entry is stored XORed with the child written at that position, so that zeroed bytes are
    /// the written order.
    #[inline]
    pub fn table(&self, order: &Order) -> Option<usize> {
        match *order {
            Order::Written => None,
            Order::Remembered { memory } => Some(memory),
            _ => Some(self.extra_cell() + size_of::<u16>()),
        }
    }

    #[inline]
    pub fn entry(&self, bytes: &[u8], table: usize, position: usize) -> NodeIndex {
        bytes.load::<NodeIndex>(table + position * size_of::<NodeIndex>()) ^ self.children[position]
    }

    pub fn entries(&self, bytes: &[u8], table: usize) -> impl Iterator<Item = NodeIndex> {
        (0..self.children.len()).map(move |position| self.entry(bytes, table, position))
    }

    #[inline]
    pub fn set_entry(&self, bytes: &mut [u8], table: usize, position: usize, child: NodeIndex) {
        bytes.store(table + position * size_of::<NodeIndex>(), child ^ self.children[position]);
    }
}
