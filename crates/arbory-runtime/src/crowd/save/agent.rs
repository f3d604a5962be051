//! One agent's part of a save.

use super::trees::{LoadedLayout, SavedTrees, TreeTable};
use crate::codec::{Read, Reader, Writer};
use crate::crowd::pacing::Arrears;
use crate::crowd::page::Page;
use crate::crowd::stage::Stage;
use crate::crowd::{AgentId, Crowd};
use crate::error::Error;
use crate::model::Entity;
use crate::nodes::Host;
use crate::portrait::{Portrait, Sheet, Sitter};
use crate::state::{Bytes, Nanos, Random, SERIALS, SpareQueues};

/// It is filled again for each agent, so that it allocates little.
#[derive(Default)]
pub(super) struct SavedAgent {
    /// Its position among the save's layouts.
    layout: u32,
    pub serial: u64,
    pub group: u32,
    entity: Entity,
    now: Nanos,
    generator: u64,
    arrears: Arrears,
    portrait: Portrait,
}

impl SavedAgent {
    pub fn take<H: Host>(
        &mut self,
        page: &Page<H>,
        seat: u8,
        table: &TreeTable<'_, H>,
        stage: &Stage<H>,
    ) {
        let ((layout, bytes, heap), globals) = (page.agent(seat), &stage.globals);
        self.arrears = page.arrears(seat, &stage.pacing);
        (self.layout, self.entity) = (table.position(layout), page.entity(seat));
        (self.serial, self.group) = (bytes.serial(), bytes.group());
        (self.now, self.generator) = (bytes.now(globals), bytes.generator().0);
        self.portrait.take(&Sitter { layout, bytes, heap, globals });
    }

    pub fn write(&self, out: &mut Writer) {
        [self.layout, self.group].into_iter().for_each(|number| out.number(number));
        [self.serial, self.entity.0, self.now, self.generator]
            .into_iter()
            .for_each(|it| out.long(it));
        self.arrears.write(out);
        [&self.portrait.board].into_iter().chain(&self.portrait.trees).for_each(|it| it.write(out));
    }

    pub fn read(&mut self, input: &mut Reader<'_>, trees: &SavedTrees<'_>) -> Read<()> {
        (self.layout, self.group) = (input.number()?, input.number()?);
        let count = trees
            .count_in(self.layout)
            .ok_or_else(|| input.damaged("an agent's trees are not there"))?;
        (self.serial, self.entity) = (input.long()?, Entity(input.long()?));
        input.ensure(self.serial < SERIALS, "an agent's number is out of range")?;
        (self.now, self.generator) = (input.long()?, input.long()?);
        self.arrears = Arrears::read(input)?;
        self.portrait.lists_every_key = trees.version < 2;
        let Portrait { board, trees, .. } = &mut self.portrait;
        trees.resize_with(count, Sheet::default);
        [board].into_iter().chain(trees).try_for_each(|sheet| sheet.read(input))
    }

    /// Seats it under an id that has been taken.
    pub fn place<H: Host>(
        &mut self,
        crowd: &mut Crowd<H>,
        id: AgentId,
        layouts: &[LoadedLayout<H>],
        remap: &mut impl FnMut(Entity) -> Entity,
    ) -> Result<(), Error> {
        let ((page, seat), LoadedLayout { layout, conversions }) =
            (crowd.locate(id)?, &layouts[self.layout as usize]);
        let (page, globals) = (&mut crowd.pages[page], &crowd.stage.globals);
        page.occupy(seat, layout);
        page.set_arrears(seat, self.arrears, &crowd.stage.pacing);
        let block = &mut page.agent_mut(seat).1;
        block.bytes.write_header(
            globals.clock.wrapping_sub(self.now),
            Random(self.generator),
            self.serial,
        );
        // A group's list is needed to paint an `Iterator` of the first release.
        block.bytes.set_group(self.group);
        self.portrait.adapt(layout, conversions, remap);
        self.portrait.paint_board(layout, (block, &mut SpareQueues::default()), globals);
        for (tree, program) in layout.programs.iter().enumerate() {
            self.portrait.paint_tree(tree, (layout, program), block, globals);
        }
        crowd.stage.fit(&mut page.lane);
        crowd.stage.fit(&mut crowd.outbox);
        crowd.groups.enrol(self.group, id.0.index);
        crowd.set_entity(id, self.entity.remapped(remap))
    }
}
