//! One agent's part of a save.

use super::trees::{LoadedSet, SavedTrees};
use crate::codec::{Read, Reader, Writer};
use crate::facts::{AgentFacts, Facts, Filler};
use crate::model::{Entity, Nanos, Type};
use crate::population::{AgentId, Arrears, Population, window_and_index};
use crate::storage::{Home, Place, Row, SERIALS, header};
use crate::walk::ROOT;

/// It is filled again for each agent, so that it allocates little.
#[derive(Default)]
pub(super) struct SavedAgent {
    /// Its position among the save's sets of trees.
    set: u32,
    pub serial: u64,
    pub group: u32,
    entity: Entity,
    now: Nanos,
    generator: u64,
    arrears: Arrears,
    facts: AgentFacts,
    /// Whether it is from a save of version 1, which lists every key, written or not.
    lists_every_key: bool,
}

impl SavedAgent {
    pub fn take(&mut self, population: &Population, id: AgentId, set: u32) {
        let ((layout, agent @ Row { columns, row, .. }), (window, index)) =
            (population.agent_at(id.0.index), window_and_index(id.0.index));
        self.arrears = population.windows[window].arrears(index, &population.stage.pacing);
        (self.set, self.entity) = (set, columns.entity(row));
        (self.serial, self.group) = (columns.serial(row), columns.group(row));
        (self.now, self.generator) = (agent.now(), columns.get(header::GENERATOR, row));
        self.facts.take(layout, agent);
    }

    pub fn write(&self, out: &mut Writer) {
        [self.set, self.group].into_iter().for_each(|number| out.number(number));
        [self.serial, self.entity.0, self.now, self.generator]
            .into_iter()
            .for_each(|it| out.long(it));
        self.arrears.write(out);
        [&self.facts.board].into_iter().chain(&self.facts.trees).for_each(|it| it.write(out));
    }

    pub fn read(&mut self, input: &mut Reader<'_>, trees: &SavedTrees<'_>) -> Read<()> {
        (self.set, self.group) = (input.number()?, input.number()?);
        let count = trees
            .count_in(self.set)
            .ok_or_else(|| input.damaged("an agent's trees are not there"))?;
        (self.serial, self.entity) = (input.long()?, Entity(input.long()?));
        input.ensure(self.serial < SERIALS, "an agent's number is out of range")?;
        (self.now, self.generator) = (input.long()?, input.long()?);
        (self.arrears, self.lists_every_key) = (Arrears::read(input)?, trees.version < 2);
        let AgentFacts { board, trees } = &mut self.facts;
        trees.resize_with(count, Facts::default);
        [board].into_iter().chain(trees).try_for_each(|facts| facts.read(input))
    }

    /// Gives it a row, under an id that has been taken.
    pub fn place(
        &mut self,
        population: &mut Population,
        id: AgentId,
        sets: &[LoadedSet],
        mut remap: &mut dyn FnMut(Entity) -> Entity,
    ) {
        let (LoadedSet { layout, conversions, kept }, (window, index)) =
            (&sets[self.set as usize], window_and_index(id.0.index));
        let (window, stage) = (&mut population.windows[window], &mut population.stage);
        stage.layouts.prepare_successor(&stage.trees, &mut stage.globals, layout, kept);
        let (columns, row) = window.admit(index, layout, self.arrears, stage);
        columns.set(header::EPOCH, row, stage.globals.clock.wrapping_sub(self.now));
        columns.set(header::GENERATOR, row, self.generator);
        columns.set_identity(row, self.serial, self.group);
        if !kept.is_empty() {
            columns.extras_mut(row).kept.clone_from(kept);
        }
        self.facts.adapt(layout, conversions, remap);
        let mut filler =
            Filler { to: window.recipient(index, &stage.globals).1, facts: &self.facts.board };
        filler.keys(self.lists_every_key, |call, name| {
            Some(layout.board.key(name).filter(|_| call == ROOT)?.place)
        });
        filler.events(&layout.board);
        for (facts, program) in self.facts.trees.iter().zip(&layout.programs) {
            filler.facts = facts;
            filler.keys(self.lists_every_key, |call, name| {
                let local = program
                    .outline
                    .locals_of(call)
                    .iter()
                    .find(|it| it.name == name && !it.is_alias);
                Some(local.map_or(Place::new(Type::Bool, Home::Nowhere), |it| it.place))
            });
            filler.tree(program);
        }
        stage.fit(&mut population.scratch);
        population.groups.enrol(self.group, id.0.index);
        population.set_entity(id.0.index, self.entity.remapped(&mut remap));
    }
}
