//! An agent's state as facts about names and nodes, free of offsets.
//!
//! A portrait is taken from a block of one layout and painted into a block of another. That is how
//! an agent starts a tree, follows a reload, and is saved and loaded. Since saves hold portraits,
//! the linker may arrange blocks as it likes from one release to the next.

mod cells;
mod paint;
mod sheet;
mod take;

use alloc::vec::Vec;

pub(crate) use sheet::Sheet;
use sheet::{Datum, Topic};
pub(crate) use take::Sitter;

use crate::model::Entity;
use crate::nodes::Host;
use crate::program::{Behaviour, Layout, Program};
use crate::state::Bytes;

/// All of an agent but its header and its entity.
#[derive(Default)]
pub(crate) struct Portrait {
    /// What its trees share.
    pub board: Sheet,
    /// One for each tree of the layout that it was taken from.
    pub trees: Vec<Sheet>,
}

impl Portrait {
    /// Passes each entity in it through `remap`. `layout` is the one that it was taken from.
    pub fn remap<H: Host>(&mut self, layout: &Layout<H>, remap: &mut impl FnMut(Entity) -> Entity) {
        let programs = layout.programs.iter().map(Some).chain([None]);
        for (sheet, program) in self.trees.iter_mut().chain([&mut self.board]).zip(programs) {
            for (node, datum) in sheet.data_mut() {
                match (datum, program) {
                    (Datum::Value(value), _) => value.remap_entities(remap),
                    (Datum::Queue(events), _) => {
                        events.iter_mut().for_each(|(_, value)| value.remap_entities(remap))
                    }
                    (Datum::Bytes(state), Some(program)) => {
                        remap_state(program, node, state, remap)
                    }
                    _ => {}
                }
            }
        }
    }
}

fn remap_state<H: Host>(
    program: &Program<H>,
    node: u16,
    state: &mut [u8],
    remap: &mut impl FnMut(Entity) -> Entity,
) {
    let behaviour = program.nodes.get(usize::from(node)).map(|node| &node.behaviour);
    let Some(Behaviour::Action(call) | Behaviour::Custom(call)) = behaviour else { return };
    for at in call.node.state_shape().entities {
        if let Some(cell) = state.get_mut(at..).and_then(|rest| rest.get_mut(..size_of::<Entity>()))
        {
            cell.store(0, cell.load::<Entity>(0).remapped(remap));
        }
    }
}
