//! What a node keeps. A kind declares each piece as it takes room for it, and saves, reloads and the
//! state's hash go by those declarations.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use crate::code::{Claim, Condition, Cooldown, NodeHandle, Operand, Poll};
use crate::model::{StateShape, Topic, Type};
use crate::storage::{Bit, Cell, Column};

/// A node's position in its program, in the order written with subtrees expanded.
pub(crate) type NodeIndex = u16;
pub(crate) const ROOT: NodeIndex = 0;
/// The node under the `Root`.
pub(crate) const TOP: NodeIndex = 1;

/// In a column of children's positions: none.
pub(crate) const NO_CHILD: u16 = u16::MAX;
/// In a column of ranks: the child is not to be tried.
pub(crate) const LEFT_OUT: i32 = i32::MIN;

/// What lasts from one run to the next.
pub(crate) enum Memory {
    /// With a number that tells several of one topic apart.
    Number(Topic, u64, Cell<u64>),
    /// The position of the child that it has come to.
    Position(Cell<u16>),
    /// By child: its place in the order, XORed with its position so that zeroes are the written order.
    Order(Box<[Cell<u16>]>),
    Claim(Claim),
    /// How many times an event has been raised since a `WaitEvent` began to listen.
    Heard {
        event: u64,
        /// One more than the count of the agent's own, or 0 if it has never listened.
        own: Cell<u64>,
        /// The global event's index, and its count then.
        global: (usize, Cell<u64>),
    },
}

impl Memory {
    /// For each of its cells: its id, if it is sparse.
    pub fn sparse_ids(&self) -> Vec<Option<u32>> {
        match self {
            Self::Number(_, _, cell) => vec![cell.sparse_id()],
            Self::Position(cell) => vec![cell.sparse_id()],
            // Its bits are never sparse.
            Self::Claim(_) => vec![None],
            Self::Heard { own, global, .. } => vec![own.sparse_id(), global.1.sparse_id()],
            Self::Order(cells) => cells.iter().map(Cell::sparse_id).collect(),
        }
    }
}

/// What lasts for a run. It holds anything outside one, so a kind sets it as a run starts.
pub(crate) enum RunState {
    Number(Topic, Column<u64>),
    Flag(Bit),
    /// Whether a `Guard` holds its token, and where the agent's other guards see that.
    Token(Bit, Cell<u8>),
    Parameter(Latched),
    /// The offset and the width of the state of one of the game's nodes.
    Bytes(usize, usize),
    /// The position of the child that it has come to.
    Position(Column<u16>),
    /// The same, where the first is a child like any other. It is [`NO_CHILD`] once that has gone.
    Current(Column<u16>),
    /// The position of the child that runs, or [`NO_CHILD`].
    RunningChild(Column<u16>),
    /// By child: the highest is tried first, and of equal ones the first written. It says whether
    /// a child that a reload adds is tried too.
    Ranks(Box<[Column<i32>]>, bool),
    /// By child.
    Finishes(Box<[FinishBits]>),
}

/// A parameter that holds for a whole run.
pub(crate) struct Latched {
    pub number: ParameterNumber,
    /// A constant, or the place where it was stored as the run started.
    pub operand: Operand,
    pub ty: Type,
    /// What a run that began without it takes. Without this it takes zero.
    pub unread: Option<Operand>,
}

/// What stands in for a parameter's name. Saves store these.
#[derive(Clone, Copy)]
pub(crate) enum ParameterNumber {
    Dynamic = 1,
    Overlap = 2,
    /// A kind's own.
    Own = 3,
    Failures = 4,
    AllOptional = 5,
}

/// How one child of a node that runs several at once has finished in this run.
#[derive(Clone, Copy)]
pub(crate) struct FinishBits {
    pub finished: Bit,
    pub failed: Bit,
    pub succeeded: Bit,
}

/// The properties that decide whether a node is open.
pub(crate) struct Admission {
    pub enabled: Option<Condition>,
    pub interval: Option<Cooldown>,
    pub poll: Option<Poll>,
    /// For each claim at or beneath a node with an interval, the bit that says that it stands.
    pub claims: Box<[Bit]>,
    pub when: Option<Condition>,
    /// `while`.
    pub keep: Option<Condition>,
}

/// What tells one use of one of the game's nodes from another.
pub(crate) struct GameUse {
    pub node: NodeHandle,
    pub shape: Arc<StateShape>,
    /// The node's half of a [`RunId`](crate::RunId).
    pub run: u64,
}

/// What a node has if it is an `Uninterruptible`, or is above one.
pub(crate) struct Shelter {
    pub shield: Option<Shield>,
    /// For a node that runs several children: the result that it has reached and has yet to give.
    pub verdict: Option<Column<u64>>,
}

/// An `Uninterruptible`'s.
pub(crate) struct Shield {
    pub unless: Option<Condition>,
    /// The body's result, if it has yet to give that.
    pub result: Column<u64>,
    /// These two hold for one tick.
    pub protects: Bit,
    pub has_put_off: Bit,
}
