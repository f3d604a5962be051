//! Where values come from: operands, instructions, and the calls of the game's nodes.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;

use crate::blob::Op;
use crate::model::{ItemType, Nanos, StateShape, TreeId, Type, Value, nanos_from_seconds};
use crate::storage::{Bit, Home, Mark, Place, Row, Word, width_of};

/// What a layout's operands refer to by index.
#[derive(Default)]
pub(crate) struct Code {
    pub instructions: Vec<Instruction>,
    /// String and list literals.
    pub constants: Vec<Value>,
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
        /// Whether it can be run for many agents at once.
        fits_lanes: bool,
    },
    /// An argument of a condition or a function that an expression calls, by its position among those on the stack.
    Stacked(usize),
}

impl Operand {
    pub fn draws(&self) -> bool {
        matches!(self, Self::Code { draws: true, .. })
    }

    /// The value of a constant or a key.
    #[inline]
    pub fn plain_word(&self, agent: Row<'_>) -> Word {
        if let Self::Key(place) = *self {
            agent.word(place)
        } else {
            self.as_constant().unwrap_or_default()
        }
    }

    pub fn as_constant(&self) -> Option<Word> {
        if let Self::Constant(word) = *self { Some(word) } else { None }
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
        seconds
            .as_constant()
            .map_or(Self::Read(seconds), |it| Self::Fixed(nanos_from_seconds(it.float())))
    }
}

impl Seconds {
    pub fn draws(&self) -> bool {
        matches!(self, Self::Read(operand) if operand.draws())
    }
}

/// A bool parameter that holds for a whole run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flag {
    Fixed(bool),
    /// An expression's value, stored as the run starts.
    Latched(Bit),
}

/// A step of a stack machine that keeps its top value in a register.
pub(crate) enum Instruction {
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
    RandomInt,
    Pick,
    /// A function of numbers or vectors, and the type of its first operand.
    Function(Op, Type),
    Contains(ItemType),
    /// Starts an expression that makes lists or strings, by dropping those of the last one.
    DropMade,
    /// Makes a list from another, which came from the key of this name.
    Edit(Op, ItemType, Arc<str>),
    /// With how many arguments it takes from the stack.
    Condition(Box<Site>, usize),
    /// The same for one of the game's functions.
    Call(Box<Site>, usize),
    /// `&&` and `||`: jumps, keeping the top value, if it is this; otherwise drops it.
    ShortCircuit(bool, usize),
    /// Drops the top value, and jumps if it was false.
    Unless(usize),
    Jump(usize),
    Return,
}

/// One of the game's nodes, without the type of its host. So nothing that holds one is compiled again
/// for each game.
pub(crate) type NodeHandle = Arc<dyn Any + Send + Sync>;

/// One use of one of the game's nodes.
pub(crate) struct Site {
    pub node: NodeHandle,
    /// By slot.
    pub arguments: Box<[SiteArgument]>,
    pub quick: Box<[Quick]>,
    pub shape: Arc<StateShape>,
    /// The offset and the width of its state's column.
    pub state: (usize, usize),
    pub children: usize,
    /// The type of a function's result.
    pub gives: Type,
    /// Its position among its blob's game nodes.
    pub game: usize,
    /// The root tree; `None` for an expression outside any.
    pub tree: Option<TreeId>,
    /// The node's half of a [`RunId`](crate::RunId).
    pub run: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum SiteArgument {
    Input(Operand, Type),
    Output(Place),
}

/// The commonest arguments, in a form that is quick enough to be inlined into the game's nodes.
#[derive(Clone, Copy)]
pub(crate) struct Quick {
    /// At most one of these four is not 0. It is the [`tag`](Self::tag) of the type, so that one comparison checks both.
    pub constant: u8,
    pub input: u8,
    pub stacked: u8,
    pub output: u8,
    /// An input's width, if it has a column and is no entity; otherwise 0.
    pub width: u8,
    pub ty: Type,
    pub word: Word,
    /// Of a key's column, or for a bool of its bit; or a position among the arguments on the stack.
    pub offset: usize,
    /// An output's mark.
    pub written: Bit,
}

impl Quick {
    pub const fn tag(ty: Type) -> u8 {
        match ty {
            Type::Bool => 1,
            Type::Int => 2,
            Type::Float => 3,
            Type::Vec2 => 4,
            Type::Vec3 => 5,
            Type::Entity => 6,
            Type::Tree => 7,
            Type::Enum(_) => 8,
            Type::String | Type::List(_) => 9,
        }
    }
}

impl From<SiteArgument> for Quick {
    fn from(argument: SiteArgument) -> Self {
        let (SiteArgument::Input(_, ty) | SiteArgument::Output(Place { ty, .. })) = argument;
        let (tag, word) = (Self::tag(ty), Word::default());
        let slow = Self {
            constant: 0,
            input: 0,
            stacked: 0,
            output: 0,
            width: 0,
            ty,
            word,
            offset: 0,
            written: Bit(0),
        };
        match argument {
            SiteArgument::Input(Operand::Constant(word), _)
                if word.to_inline_value(ty).is_some() =>
            {
                Self { constant: tag, word, ..slow }
            }
            SiteArgument::Input(
                Operand::Key(Place { home: Home::Column(offset) | Home::Bit(Bit(offset)), .. }),
                _,
            ) => Self {
                input: tag,
                offset,
                width: width_of(ty).filter(|_| ty != Type::Entity).unwrap_or(0) as u8,
                ..slow
            },
            SiteArgument::Input(Operand::Stacked(offset), _)
                if word.to_inline_value(ty).is_some() =>
            {
                Self { stacked: tag, offset, ..slow }
            }
            SiteArgument::Output(Place {
                home: Home::Column(offset) | Home::Bit(Bit(offset)),
                mark: Mark::Bit(written),
                ..
            }) => Self { output: tag, offset, written, ..slow },
            _ => slow,
        }
    }
}
