//! Linked trees: subtrees expanded, and every name turned into an offset. All of it is immutable.

mod behaviour;
mod board;
mod code;
mod events;
mod keys;
mod layout;
mod matching;
mod node;
mod outline;
mod quick_keys;
mod resume;
mod script;
mod shortcuts;

pub(crate) use behaviour::*;
pub(crate) use board::{Board, BoardKey};
pub(crate) use code::{
    Code, Cooldown, Flag, GameCall, Instruction, NO_SITE, Operand, Seconds, Site, SiteArgument,
};
pub(crate) use events::{BoardEvent, Overflow, Waiting};
pub(crate) use layout::{Inherited, Layout, Local, Program, Rate, Region, Sleep, TreeStatus, Wake};
pub(crate) use matching::Matching;
pub(crate) use node::{Admission, NO_NODE, Node, NodeIndex, TOP};
pub use outline::NodeRef;
pub(crate) use outline::Origin;
pub(crate) use resume::{Entry, Plan, Point, Probe, Question, Quiet};
pub(crate) use script::{Ending, Move, MoveIndex, Patch, Scripts};
pub(crate) use shortcuts::{Shortcut, Shortcuts};
