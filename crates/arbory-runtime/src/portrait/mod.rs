//! An agent's state as facts about names and nodes, free of offsets.
//!
//! A portrait is taken from a block of one layout and painted into a block of another. That is how
//! an agent starts a tree, follows a reload, and is saved and loaded. Since saves hold portraits,
//! the linker may arrange blocks as it likes from one release to the next.

mod cells;
mod paint;
mod sheet;
mod take;

use alloc::{collections::BTreeMap, string::String, vec::Vec};

pub(crate) use cells::{remembered_order, remembered_position};
pub(crate) use sheet::Sheet;
use sheet::{Datum, Topic};
pub(crate) use take::Sitter;

use crate::model::Entity;
use crate::nodes::{Conversion, Host};
use crate::program::{Layout, Matching, Program};
use crate::state::Bytes;

/// All of an agent but its header and its entity.
#[derive(Default)]
pub(crate) struct Portrait {
    /// What its trees share.
    pub board: Sheet,
    /// One for each tree of the layout that it was taken from.
    pub trees: Vec<Sheet>,
    /// Whether it is from a save of version 1, which lists every key, written or not.
    pub lists_every_key: bool,
}

impl Portrait {
    /// Fits a saved portrait to the game as it is now. `layout` is the one that it was taken from.
    /// `conversions` are for the states of the game's nodes, by name, and `remap` is for each entity.
    pub fn adapt<H: Host>(
        &mut self,
        layout: &Layout<H>,
        conversions: &BTreeMap<String, Conversion>,
        remap: &mut impl FnMut(Entity) -> Entity,
    ) {
        let programs = layout.programs.iter().map(Some).chain([None]);
        for (sheet, program) in self.trees.iter_mut().chain([&mut self.board]).zip(programs) {
            for (node, datum) in sheet.data_mut() {
                match (datum, program) {
                    (Datum::Value(value), _) => value.remap_entities(remap),
                    (Datum::Queue(events), _) => {
                        events.iter_mut().for_each(|(_, value)| value.remap_entities(remap))
                    }
                    (Datum::Bytes(state), Some(program)) => {
                        let call = program
                            .nodes
                            .get(usize::from(node))
                            .and_then(|it| it.behaviour.game_call());
                        let Some(shape) =
                            call.and_then(|call| layout.code.sites[call.site].shape.as_ref())
                        else {
                            continue;
                        };
                        conversions
                            .get(program.node_ref(node).kind_name())
                            .into_iter()
                            .for_each(|it| it.apply(state));
                        remap_state(&shape.entities, state, remap);
                    }
                    _ => {}
                }
            }
        }
    }

    /// Moves the facts of one of its trees to the nodes of another version of that tree.
    pub fn translate<H: Host>(
        &mut self,
        tree: usize,
        programs @ [old, _]: [&Program<H>; 2],
        matching: &Matching,
    ) {
        self.trees[tree].translate(|node, topic| {
            let parent = &old.nodes[usize::from(old.nodes[usize::from(node)].parent)];
            match topic {
                Topic::RESTED_AT | Topic::INTERVAL => matching.heir_of(node),
                Topic::COOLED_AT | Topic::DRAWN | Topic::FINISHES | Topic::POLLED => {
                    matching.like_heir_of(node)
                }
                Topic::CURRENT | Topic::RANK
                    if remembered_position(parent).or(remembered_order(parent)).is_some() =>
                {
                    matching.child_for(programs, node)
                }
                _ => matching.match_of(node),
            }
        });
    }
}

fn remap_state(entities: &[usize], state: &mut [u8], remap: &mut impl FnMut(Entity) -> Entity) {
    for &at in entities {
        if let Some(cell) = state.get_mut(at..).and_then(|rest| rest.get_mut(..size_of::<Entity>()))
        {
            cell.store(0, cell.load::<Entity>(0).remapped(remap));
        }
    }
}
