//! All the facts of one agent.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::list::{Datum, Facts};
use super::take::{take_events, take_keys, take_locals, take_tree};
use crate::codec::{Conversion, Sink, Writer};
use crate::layout::Layout;
use crate::model::{Entity, Record};
use crate::storage::{Row, header};

/// All of an agent but its header.
#[derive(Default)]
pub(crate) struct AgentFacts {
    /// What its trees share.
    pub board: Facts,
    /// One for each tree of its layout.
    pub trees: Vec<Facts>,
}

impl AgentFacts {
    pub fn take(&mut self, layout: &Layout, agent: Row<'_>) {
        self.board.refill(|notes| {
            take_keys(layout, agent, notes);
            take_events(layout, agent, notes);
        });
        self.trees.resize_with(layout.programs.len(), Facts::default);
        for (facts, program) in self.trees.iter_mut().zip(&layout.programs) {
            facts.refill(|notes| {
                take_locals(program, agent, notes);
                take_tree(program, agent, notes);
            });
        }
    }

    /// Fits saved facts to the game as it is now. `layout` is the one that they were taken from.
    /// `conversions` are for the states of the game's nodes, by name, and `remap` is for each entity.
    pub fn adapt(
        &mut self,
        layout: &Layout,
        conversions: &BTreeMap<String, Conversion>,
        mut remap: &mut dyn FnMut(Entity) -> Entity,
    ) {
        let programs = layout.programs.iter().map(Some).chain([None]);
        for (facts, program) in self.trees.iter_mut().chain([&mut self.board]).zip(programs) {
            for (node, datum) in facts.data_mut() {
                match (datum, program) {
                    (Datum::Value(value), _) => value.remap_entities(&mut remap),
                    (Datum::Queue(events), _) => {
                        events.iter_mut().for_each(|(_, value)| value.remap_entities(&mut remap))
                    }
                    (Datum::Bytes(state), Some(program))
                        if let Some(game) = program
                            .nodes
                            .get(usize::from(node))
                            .and_then(|it| it.game.as_ref()) =>
                    {
                        conversions
                            .get(program.node_ref(node).kind_name())
                            .into_iter()
                            .for_each(|it| it.apply(state));
                        for &at in &game.shape.entities {
                            if let Some(cell) =
                                state.get_mut(at..).and_then(|rest| rest.get_mut(..Entity::SIZE))
                            {
                                Entity::read(cell).remapped(&mut remap).write(cell);
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}

/// Hashes an agent's header, and what [`AgentFacts::take`] would take, without allocating.
pub(crate) fn hash_agent(layout: &Layout, agent: Row<'_>, out: &mut Writer<impl Sink>) {
    let [epoch, generator, serial] = header::ALL.map(|column| agent.columns.get(column, agent.row));
    let numbers = [epoch, generator, serial, agent.columns.entity(agent.row).0, layout.fingerprint];
    out.bytes(numbers.map(u64::to_le_bytes).as_flattened());
    for kept in &agent.columns.extras(agent.row).kept {
        out.long(kept.hash);
        out.ty(kept.key.ty);
    }
    take_keys(layout, agent, out);
    take_events(layout, agent, out);
    for program in &layout.programs {
        out.long(program.tree().get());
        take_locals(program, agent, out);
        take_tree(program, agent, out);
    }
}
