//! What lets a tick go straight to a running leaf.
//!
//! A **strand** is a stretch of a tree in which one path runs at a time. The top node starts one,
//! and so does each branch whose parent must do real work on every tick, such as a parallel. A
//! strand remembers the **point** to resume at. The point's **plan** asks all that could interrupt
//! it, without side effects. If the plan holds, a walk from the top would have arrived there with
//! nothing changed; if not, the tick takes that walk, and nobody can tell that the plan was tried.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use super::{GameCall, NodeIndex, Operand};
use crate::nodes::Host;

pub(crate) struct Point<H: Host> {
    pub plan: Plan,
    pub entry: Entry<H>,
    pub quiet: Option<Quiet>,
}

/// While such a point's plan holds, it goes on holding until a key is written, an event comes or one
/// of these deadlines passes. Until then its ticks do nothing.
pub(crate) struct Quiet {
    pub deadlines: Vec<usize>,
    pub reads_shared: bool,
    /// A bit for each probe whose answer may change at any time. The plan must hold without those.
    pub loud_probes: u32,
    /// Likewise for each whose yes may turn into a no, as its event grows stale.
    pub fading_probes: u32,
}

/// What to do at a point once its plan holds.
pub(crate) enum Entry<H: Host> {
    /// Ask the node, then tick it: its own admission does more than a plan can.
    Visit,
    Tick,
    /// The plan lacks only the action's `can_run`, which is made in one call with `execute`.
    Action(GameCall<H>),
    /// An action that its gated parent has asked already.
    Execute(GameCall<H>),
    /// A parallel whose tick, as long as no child finishes, is only its running children's. A gated
    /// one has a plan for each child that is not running, and for each that is, which holds if the
    /// child is open.
    Fork(Box<[[Option<Plan>; 2]]>),
    /// The offset of a `Wait`'s deadline.
    Wait(usize),
    /// Nothing: the plan also says that a `WaitUntil`'s test would not hold.
    Stay,
}

/// A run of a program's probes. Long plans share their beginnings, so that a program's size stays
/// in step with its tree's.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    /// A plan that must hold first, as an index into the program's `prefixes`.
    pub prefix: Option<usize>,
    pub probes: Range<usize>,
}

pub(crate) struct Probe<H: Host> {
    pub question: Question<H>,
    /// How many probes to advance by on no and on yes. Passing the last means that the plan holds.
    pub advance: [u16; 2],
}

impl<H: Host> Probe<H> {
    /// In place of an advance: the plan does not hold.
    pub const GIVE_UP: u16 = 0;
}

pub(crate) enum Question<H: Host> {
    IsTrue(Operand),
    /// A condition, or a `can_run`.
    Game(GameCall<H>),
    /// Whether this `CheckDistance` or `CheckEvent` would succeed.
    WouldSucceed(NodeIndex),
    /// Whether this node's `interval` holds it back.
    IsResting(NodeIndex),
    /// Whether this `CooldownGate` or `Filter` is blocked.
    IsBlocked(NodeIndex),
    /// Whether this `TimeLimit`, `Timeout` or `Service` is past its deadline.
    IsLate(NodeIndex),
    /// Whether this child is still the one that its `Switch` picks.
    IsCase(NodeIndex),
}

impl<H: Host> Clone for Probe<H> {
    fn clone(&self) -> Self {
        let question = match &self.question {
            Question::IsTrue(operand) => Question::IsTrue(*operand),
            Question::Game(call) => Question::Game(call.clone()),
            Question::WouldSucceed(node) => Question::WouldSucceed(*node),
            Question::IsResting(node) => Question::IsResting(*node),
            Question::IsBlocked(node) => Question::IsBlocked(*node),
            Question::IsLate(node) => Question::IsLate(*node),
            Question::IsCase(node) => Question::IsCase(*node),
        };
        Self { question, advance: self.advance }
    }
}
