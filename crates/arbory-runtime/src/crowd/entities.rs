//! For a host whose entities come and go between frames, as Bevy's do.

use alloc::vec::Vec;
use core::ops::Range;

use super::page::Page;
use super::{AgentId, Batch, Crowd, GroupId};
use crate::error::Error;
use crate::model::{Entity, ItemType, Type, Value};
use crate::nodes::Host;
use crate::state::{Bytes, Delivery, GlobalsRecord, Home, Place, TreeEvent, queue_in_mut};

impl<H: Host> Crowd<H> {
    /// Shows `replace` each entity and each list of entities in any key or waiting event, and stores
    /// what it gives. Call it between frames. It allocates only if something is replaced.
    #[doc(hidden)]
    pub fn replace_entities(&mut self, mut replace: impl FnMut(&Value) -> Option<Value>) {
        for page in &mut self.pages {
            for arena in 0..page.arenas.len() {
                page.replace_entities(arena, 0..page.arenas[arena].rows.seats.len(), &mut replace);
            }
        }
        let globals = &mut self.stage.globals;
        let keys = globals.keys.records().map(|key| key.value);
        let events = globals.events.records().filter_map(|event| event.value);
        if keys.chain(events).any(|value| replace(&value).is_some()) {
            let mut record = GlobalsRecord::default();
            globals.record(&mut record);
            let keys = record.keys.iter_mut().map(|key| &mut key.value);
            for value in keys.chain(record.events.iter_mut().flat_map(|event| &mut event.value)) {
                replace(value).into_iter().for_each(|new| *value = new);
            }
            globals.restore(&record);
            self.stage.shared_changes += 1;
        }
    }

    /// As [`replace_entities`](Self::replace_entities), for what one agent holds itself.
    #[doc(hidden)]
    pub fn replace_entities_of(
        &mut self,
        id: AgentId,
        mut replace: impl FnMut(&Value) -> Option<Value>,
    ) {
        if let Ok((page, seat)) = self.locate(id) {
            let (arena, row) = self.pages[page].locate(seat);
            self.pages[page].replace_entities(arena, row..row + 1, &mut replace);
        }
    }

    /// Checks an event that must wait for an entity's agent, as [`send`](Self::send) would, and
    /// gives whether any tree has named it.
    #[doc(hidden)]
    pub fn check_event(&self, TreeEvent { name, value }: &TreeEvent) -> Result<bool, Error> {
        let events = &self.stage.globals.events;
        if let Some((value, ty)) = value.clone().zip(events.type_of(name.hash)) {
            let wrong = |given| Error::WrongEventValue { event: name.text.into(), ty, given };
            self.stage.convert(value, ty, wrong)?;
        }
        Ok(events.is_named(name.hash))
    }

    /// The agents that are in a group now, for an event that must wait for some of them.
    #[doc(hidden)]
    pub fn members(&self, group: GroupId) -> Result<Vec<AgentId>, Error> {
        if group == GroupId::DEFAULT {
            return Ok(self.ids().filter(|&id| self.group_of(id) == Ok(group)).collect());
        }
        let members = self.groups.members(self.groups.index(group)?);
        Ok(members.iter().filter_map(|&index| self.id_at(index as usize)).collect())
    }

    /// The name of an event that a registered tree names, given its hash.
    #[doc(hidden)]
    pub fn event_name(&self, hash: u64) -> Option<&str> {
        let events = &self.stage.globals.events;
        events.is_named(hash).then(|| events.name_of(hash))
    }
}

impl<H: Host> Batch<'_, H> {
    /// Lends the batch to `tick`, and then shows `look` each event that was sent to an entity: its
    /// sender's serial number, the entity, the hash of its name, and its value.
    #[doc(hidden)]
    pub fn tick_and_look(
        self,
        tick: impl FnOnce(Batch<'_, H>),
        mut look: impl FnMut(u64, Entity, u64, &Option<Value>),
    ) {
        tick(Batch { stage: self.stage, pages: self.pages });
        for letter in self.pages.iter().flat_map(|page| page.lane.letters.iter()) {
            if let Delivery::ToEntity { entity, event } = letter.delivery {
                look(letter.sender(), entity, event, &letter.value);
            }
        }
    }
}

impl<H: Host> Page<H> {
    #[inline]
    fn replace_entities(
        &mut self,
        arena: usize,
        rows: Range<usize>,
        replace: &mut impl FnMut(&Value) -> Option<Value>,
    ) {
        let arena = &mut self.arenas[arena];
        let (layout, blocks) = (&*arena.layout, &mut arena.rows);
        let (size, slots) = (layout.initial_bytes.len(), layout.initial_heap.len());
        let keys = layout.board.keys.iter().map(|key| key.place);
        let events = layout.board.events.iter().filter_map(|event| event.value);
        let locals = layout.programs.iter().flat_map(|program| &program.locals);
        let locals = locals.filter(|local| !local.is_alias).map(|local| local.place);
        for place in keys.chain(events).chain(locals) {
            let Place { ty: Type::Entity, home: Home::Bytes(at), .. } = place else { continue };
            for row in rows.clone() {
                let cell = row * size + at;
                if let Some(Value::Entity(new)) = replace(&Value::Entity(blocks.bytes.load(cell))) {
                    blocks.bytes.store(cell, new);
                    self.alarms.wake(blocks.seats[row]);
                }
            }
        }
        for event in &layout.board.events {
            let (Some(slot), Some(Type::Entity | Type::List(ItemType::Entity))) =
                (event.older, event.value.map(|it| it.ty))
            else {
                continue;
            };
            for row in rows.clone() {
                for (_, value) in
                    queue_in_mut(&mut blocks.heap[row * slots + slot]).into_iter().flatten()
                {
                    replace(value).into_iter().for_each(|new| *value = new);
                }
            }
        }
        let is_list =
            |&slot: &usize| layout.initial_heap[slot].ty() == Type::List(ItemType::Entity);
        for slot in (0..slots).filter(is_list) {
            for row in rows.clone() {
                if let Some(new) = replace(&blocks.heap[row * slots + slot]) {
                    blocks.heap[row * slots + slot] = new;
                    self.alarms.wake(blocks.seats[row]);
                }
            }
        }
    }
}
