//! Agents' components, laid out with a row for each agent and a column for each type.
//!
//! The types are erased, and threads get disjoint rows without `unsafe`. A crowd's tick waits mostly
//! on memory, so a cell is a bare reference, and Bevy hears of writes afterwards.

use std::any::Any;
use std::cell::RefCell;

use bevy_ecs::change_detection::Tick;

/// One agent's component of one type.
#[derive(Default)]
pub(crate) enum Cell<'w> {
    #[default]
    Absent,
    Shared(&'w (dyn Any + Send + Sync)),
    Exclusive(&'w mut (dyn Any + Send + Sync)),
}

impl Cell<'_> {
    #[inline]
    pub fn get(&self) -> Option<&dyn Any> {
        match self {
            Self::Absent => None,
            Self::Shared(value) => Some(*value),
            Self::Exclusive(value) => Some(&**value),
        }
    }

    #[inline]
    pub fn get_mut(&mut self) -> Option<&mut dyn Any> {
        match self {
            Self::Exclusive(value) => Some(&mut **value),
            _ => None,
        }
    }
}

/// Whether a leaf has taken a cell to write. With a `bool`, the compiler would make a branch of
/// [`tick`](Self::tick), which would often be mispredicted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Written(u8);

impl Written {
    pub const NO: Self = Self(0);
    pub const YES: Self = Self(1);

    /// When the component last changed.
    #[inline]
    pub fn tick(self, before: Tick, now: Tick) -> Tick {
        let step = now.get().wrapping_sub(before.get()).wrapping_mul(self.0.into());
        Tick::new(before.get().wrapping_add(step))
    }
}

/// Sets a cell. Growing the table on the way saves a pass to blank it.
#[inline]
pub(crate) fn put<'w>(cells: &mut Cells<'w>, at: usize, cell: Cell<'w>) {
    while cells.len() < at {
        cells.push(RefCell::default());
    }
    match cells.get_mut(at) {
        Some(place) => *place = RefCell::new(cell),
        None => cells.push(RefCell::new(cell)),
    }
}

pub(crate) type Cells<'w> = bumpalo::collections::Vec<'w, RefCell<Cell<'w>>>;
