//! What each kind of node needs at tick time. A field named for memory is an offset in the block.

use alloc::{boxed::Box, sync::Arc};

use super::{Cooldown, Flag, GameCall, Operand, Seconds};
use crate::model::{Status, Type};
use crate::nodes::Host;
use crate::state::{Nanos, Place};

/// The explicit tag is quicker to match on than one folded into a field.
#[repr(u8)]
pub(crate) enum Behaviour<H: Host> {
    PrioritySelector,
    PacedSequence,
    GatedParallel {
        until_any: bool,
    },
    ParallelFlexible,

    CooldownGate {
        cooldown: Cooldown,
        since_end: bool,
    },
    Filter(Box<Filter>),
    /// `TimeLimit`, or `Timeout` if it ticks a late child.
    Timed {
        seconds: Seconds,
        ticks_late_child: bool,
    },
    Finally,
    /// The parameters that are bound to expressions.
    SubTree(Box<[(Operand, Place)]>),

    Ordered(Ordered),
    ResumingSequence {
        memory: usize,
        resumes_failure: bool,
        all_optional: Option<Box<AllOptional>>,
    },
    Parallel {
        policy: Policy,
        all_optional: Option<Status>,
        dynamic: Flag,
    },
    StepSequencer {
        memory: usize,
    },
    /// `Switch` and `Slot`.
    Switch {
        case: Operand,
        cases: Cases,
        dynamic: Flag,
    },
    BinarySelector {
        dynamic: Flag,
    },

    /// `Invert`, `AlwaysSuccess`, `AlwaysFail`, `Optional` and `Remapper`.
    Map(StatusMap),
    /// `Repeat`, `UntilSuccess` and `UntilFail`.
    Repeat(Repeat),
    Iterator(Box<Passes>),
    Conditional {
        dynamic: Flag,
        otherwise: Status,
    },
    WaitUntil,
    Interruptor,
    Service(Box<Service>),
    Guard {
        token: Token,
        waits: bool,
    },
    Monitor {
        on: Finishes,
        gives_reaction: bool,
    },

    Wait(Seconds),
    NoOp,
    End,
    CheckBlackboard(Operand),
    CheckDistance(Box<Distance>),
    SetBlackboard(Operand, Place),
    /// A `SetBlackboard` that reads the global or group key that it writes.
    Update(Box<SharedUpdate>),
    SendEvent(Box<Sending>),
    CheckEvent(Box<EventCheck>),

    Condition(GameCall<H>),
    Instant(GameCall<H>),
    Action(GameCall<H>),
    /// One of the game's composites or decorators.
    Custom(GameCall<H>),
}

impl<H: Host> Behaviour<H> {
    /// Whether it asks its children in its own admission, and later ticks on those answers.
    #[inline]
    pub fn asks_children(&self) -> bool {
        matches!(
            self,
            Self::PrioritySelector
                | Self::PacedSequence
                | Self::GatedParallel { .. }
                | Self::ParallelFlexible
                | Self::CooldownGate { .. }
                | Self::Filter(_)
                | Self::Timed { .. }
                | Self::Finally
                | Self::SubTree(_)
        )
    }

    /// The call of one of the game's nodes.
    pub fn game_call(&self) -> Option<&GameCall<H>> {
        match self {
            Self::Condition(call)
            | Self::Instant(call)
            | Self::Action(call)
            | Self::Custom(call) => Some(call),
            _ => None,
        }
    }

    /// Whether several children can be running between ticks.
    #[inline]
    pub fn is_concurrent(&self) -> bool {
        matches!(
            self,
            Self::GatedParallel { .. }
                | Self::ParallelFlexible
                | Self::Parallel { .. }
                | Self::Custom(_)
        )
    }
}

/// Bits of the byte that a concurrent node keeps for each child.
pub(crate) mod child_flags {
    pub const RUNNING: u8 = 1;
    /// It has finished at least once in this run.
    pub const FINISHED: u8 = 2;
    pub const FAILED: u8 = 4;
    /// One of the game's composites has ticked it in this tick.
    pub const TICKED: u8 = 8;
    pub const SUCCEEDED: u8 = 16;
}

/// A choice among success and failure. Optional is never one of them.
#[derive(Clone, Copy)]
pub(crate) enum Finishes {
    Success,
    Failure,
    Either,
    Neither,
}

impl Finishes {
    #[inline]
    pub fn includes(self, status: Status) -> bool {
        matches!(
            (self, status),
            (Self::Success | Self::Either, Status::Success)
                | (Self::Failure | Self::Either, Status::Failure)
        )
    }
}

/// Something for each way to finish.
#[derive(Clone, Copy)]
pub(crate) struct ByFinish<T> {
    pub success: T,
    pub failure: T,
    pub optional: T,
}

impl<T: Copy> ByFinish<T> {
    #[inline]
    pub fn get(&self, status: Status) -> T {
        match status {
            Status::Success => self.success,
            Status::Failure => self.failure,
            _ => self.optional,
        }
    }
}

pub(crate) type StatusMap = ByFinish<Status>;

/// What ends a `Parallel`.
pub(crate) enum Policy {
    First { decides: Finishes, undecided: Status },
    Main,
    Counts(Box<Thresholds>),
}

pub(crate) struct Thresholds {
    pub successes: Option<Operand>,
    pub failures: Option<Operand>,
    pub decide: Decide,
}

/// When a `Parallel` looks at its thresholds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Decide {
    EachTick,
    AtOnce,
    AtEnd,
}

pub(crate) struct Repeat {
    /// 0 or less is no limit.
    pub times: Operand,
    pub until: Finishes,
    /// Whether it succeeds just if `until` ends it, in place of giving the last pass's result.
    pub seeks: bool,
    /// Only with a constant `times` above 0.
    pub at_once: bool,
}

pub(crate) enum Cases {
    Numbered { wraps: bool },
    Listed(Box<CaseList>),
}

/// Children are known by their positions.
pub(crate) struct CaseList {
    /// In order, each once.
    pub cases: Box<[(i64, usize)]>,
    pub otherwise: Option<usize>,
    /// For a `Slot`, whose cases are the ids of trees.
    pub slot: Option<Arc<str>>,
}

pub(crate) struct Filter {
    pub cooldown: Cooldown,
    pub limit: Operand,
    pub counts: Finishes,
    pub disables: bool,
    pub count: usize,
}

/// Any of the ordered composites.
pub(crate) struct Ordered {
    /// The result that stops it, beside running.
    pub stops_on: Status,
    /// Its result if nothing stops it.
    pub exhausted: Status,
    pub order: Order,
    pub dynamic: Flag,
    pub overlap: Flag,
    /// Holds a child ahead that reached an `End`, until it and the running child are aborted.
    pub rival: Option<usize>,
    pub all_optional: Option<Box<AllOptional>>,
}

/// What a composite that takes its children in turn gives if they all give optional.
pub(crate) struct AllOptional {
    pub result: Status,
    /// A latch, which says whether they all have so far.
    pub so_far: usize,
}

pub(crate) enum Order {
    Written,
    Shuffled,
    Remembered { memory: usize },
    Ranked { weights: Box<[Operand]>, inertia: Box<Operand> },
    Drawn { weights: Box<[Operand]>, fail_chance: Box<Operand> },
}

pub(crate) struct Passes {
    pub count: Operand,
    /// In place of a count: the list's key, and where the run keeps the list as it began.
    pub list: Option<(Place, Place)>,
    pub index: Place,
    pub item: Place,
    pub until: Finishes,
}

#[derive(Clone, Copy)]
pub(crate) enum Token {
    /// The offset of the agent's byte for this token, and its position in the board's list.
    Fixed { held: usize, index: usize },
    /// An expression's value, latched in a heap slot, and a byte of this guard's own.
    Computed { held: usize, name: usize },
}

pub(crate) struct Distance {
    /// A point, or without `to` the distance itself.
    pub from: Operand,
    pub to: Option<Operand>,
    pub less_than: Option<Operand>,
    pub greater_than: Option<Operand>,
}

pub(crate) struct Sending {
    pub to: Recipient,
    pub value: Option<(Operand, Type)>,
}

/// With the event's hash, where nothing quicker is known.
pub(crate) enum Recipient {
    /// The event's position in the board's list; `None` if no tree on the agent heeds it.
    Own(Option<usize>),
    Everyone(usize),
    Group(u64),
    Entity(Operand, u64),
}

pub(crate) struct EventCheck {
    /// The event's position in the board's list.
    pub event: usize,
    pub takes_own: bool,
    pub takes_global: bool,
    pub fresh: Fresh,
    pub consume: Operand,
    pub into: Option<Place>,
}

/// How old an event a check takes.
pub(crate) enum Fresh {
    Within(Seconds),
    /// As long as it lasts, or as any of the [gaps](Poll::gap) at these offsets.
    Lasts(Nanos, Box<[usize]>),
}

/// An `interval` or a `Service` with a check beneath it, whose events must last from one poll to the
/// next.
pub(crate) struct Poll {
    /// Where it keeps the time between its last two polls.
    pub gap: usize,
    /// The gaps of those above it, which can make a poll late.
    pub outer: Box<[usize]>,
}

pub(crate) struct Service {
    pub every: Seconds,
    /// With where it keeps the stamp of its last poll.
    pub poll: Option<(Poll, usize)>,
}

pub(crate) struct SharedUpdate {
    pub place: Place,
    /// Its index among the crowd's.
    pub update: u32,
    pub operands: Box<[(Operand, Type)]>,
}
