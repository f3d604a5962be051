//! Linked expressions and calls of the game's nodes.

use alloc::{sync::Arc, vec::Vec};

use super::Shortcuts;
use crate::blob::Op;
use crate::model::{TreeId, Type, Value};
use crate::nodes::{Host, RawNode, StateShape};
use crate::state::{Nanos, Place, Word};

/// What a layout's expressions and game nodes refer to by index.
pub(crate) struct Code<H: Host> {
    pub instructions: Vec<Instruction<H>>,
    /// String and list literals.
    pub constants: Vec<Value>,
    pub sites: Vec<Site>,
}

impl<H: Host> Default for Code<H> {
    fn default() -> Self {
        Self { instructions: Vec::new(), constants: Vec::new(), sites: Vec::new() }
    }
}

/// Where a value comes from. Its type is the one that its reader wants.
#[derive(Clone, Copy)]
pub(crate) enum Operand {
    Constant(Word),
    Key(Place),
    Code {
        start: usize,
        /// Whether it may draw a random number, and so must be neither skipped nor repeated.
        draws: bool,
    },
    /// An argument of a condition that an expression calls: this far from the top of the stack.
    Stacked(usize),
}

impl Operand {
    pub fn draws(&self) -> bool {
        matches!(self, Self::Code { draws: true, .. })
    }
}

/// A duration, converted ahead of time where it is a literal.
#[derive(Clone, Copy)]
pub(crate) enum Seconds {
    Fixed(Nanos),
    /// A float of either width.
    Read(Operand),
}

impl From<Operand> for Seconds {
    fn from(seconds: Operand) -> Self {
        match seconds {
            Operand::Constant(word) => Self::Fixed(crate::state::nanos_from_seconds(word.float())),
            _ => Self::Read(seconds),
        }
    }
}

impl Seconds {
    pub fn draws(&self) -> bool {
        matches!(self, Self::Read(operand) if operand.draws())
    }
}

/// A span that counts from a stamp, and so is read each time that its node is asked.
#[derive(Clone, Copy)]
pub(crate) struct Cooldown {
    pub seconds: Seconds,
    pub stamp: usize,
    /// A random span is drawn only once for each stamp. This is where that stamp is kept, and then
    /// the span.
    pub drawn: Option<usize>,
}

/// A bool parameter that holds for a whole run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flag {
    Fixed(bool),
    /// An expression's value, stored at this offset as the run starts.
    Latched(usize),
}

/// A step of a stack machine that keeps its top value in a register.
pub(crate) enum Instruction<H: Host> {
    Constant(Word),
    Key(Place),
    /// The next three give wide floats.
    WideKey(Place),
    Now,
    WorldTime,
    ToFloat,
    IntToWide,
    Widen,
    Narrow,
    /// An operator that only computes, on wide floats.
    Wide(Op),
    WideRandom,
    /// An operator that only computes, and the type that it works on.
    Unary(Op, Type),
    Binary(Op, Type),
    Ternary(Op, Type),
    /// A number times a vector of this type.
    Scale(Type),
    /// `==` or `!=` on strings or lists.
    Same(bool),
    Index,
    Len,
    Random,
    Chance,
    Condition(GameCall<H>, usize),
    /// `&&` and `||`: jumps, keeping the top value, if it is this; otherwise drops it.
    ShortCircuit(bool, usize),
    /// Drops the top value, and jumps if it was false.
    Unless(usize),
    Jump(usize),
    Return,
}

/// One use of one of the game's nodes: what a tick needs in order to call it.
pub(crate) struct GameCall<H: Host> {
    pub node: Arc<dyn RawNode<H>>,
    pub site: usize,
    /// The offset of its state.
    pub state: usize,
}

impl<H: Host> Clone for GameCall<H> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone(), ..*self }
    }
}

/// The rest of what is known of that use, which the node may ask for while it is called.
pub(crate) struct Site {
    /// By slot.
    pub arguments: Vec<SiteArgument>,
    pub shortcuts: Shortcuts,
    pub state_size: usize,
    pub shape: Option<Arc<StateShape>>,
    pub children: usize,
    /// Its position among its blob's game nodes.
    pub game: usize,
    /// The root tree; `None` for an expression outside any.
    pub tree: Option<TreeId>,
    /// The node's half of a [`RunId`](crate::RunId).
    pub node: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum SiteArgument {
    Input(Operand, Type),
    Output(Place),
}

/// What is aimed at before any node is called.
pub(crate) static NO_SITE: Site = Site {
    arguments: Vec::new(),
    shortcuts: Shortcuts::NONE,
    state_size: 0,
    shape: None,
    children: 0,
    game: 0,
    tree: None,
    node: 0,
};

impl Site {
    pub fn draws(&self) -> bool {
        self.arguments.iter().any(|it| matches!(it, SiteArgument::Input(input, _) if input.draws()))
    }
}
