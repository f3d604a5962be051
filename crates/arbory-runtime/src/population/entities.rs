//! Replacing the entities that agents hold, for a host whose entities come and go.

use core::ops::Range;

use super::members::Population;
use super::window::Table;
use crate::layout::Layout;
use crate::model::{ItemType, Type, Value};
use crate::shared::GlobalsRecord;
use crate::storage::{Column, Extras, Home, Place, header, queue_in_mut};

pub(crate) type Replace<'a> = &'a mut dyn FnMut(&Value) -> Option<Value>;

impl Population {
    pub fn replace_entities(&mut self, replace: Replace<'_>) {
        for table in self.windows.iter_mut().flat_map(|window| &mut window.tables) {
            table.replace_entities(0..table.rows.indices.len(), replace);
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
        }
    }
}

fn replace_in(value: &mut Value, replace: Replace<'_>) {
    match value {
        Value::Entity(_) | Value::List(ItemType::Entity, _) => {
            replace(value).into_iter().for_each(|new| *value = new)
        }
        _ => queue_in_mut(value)
            .into_iter()
            .flatten()
            .for_each(|(_, value)| replace_in(value, replace)),
    }
}

impl Table {
    pub fn replace_entities(&mut self, rows: Range<usize>, replace: Replace<'_>) {
        let (Layout { board, programs, .. }, columns) = (&*self.layout, &mut self.rows.columns);
        let keys = board.key_holders.held(Extras::NONE).map(|position| board.keys[position].place);
        let locals = programs.iter().flat_map(|it| {
            it.local_holders.held(Extras::NONE).map(|position| it.outline.locals[position].place)
        });
        let reserved = self.layout.claims().filter_map(|claim| claim.name.place());
        for place in keys
            .chain(locals)
            .chain(reserved)
            .chain(board.events.iter().filter_map(|inbox| inbox.value))
        {
            let Place { ty: Type::Entity, home: Home::Column(offset), .. } = place else {
                continue;
            };
            for row in rows.clone() {
                if columns.bit(header::LIVE, row)
                    && let Some(new) = replace(&Value::Entity(columns.get(Column::at(offset), row)))
                {
                    columns.set_column_value(offset, row, new);
                }
            }
        }
        for column in columns.values.chunks_exact_mut(columns.capacity) {
            column[rows.clone()].iter_mut().for_each(|value| replace_in(value, replace));
        }
        for Extras { cells, kept } in columns.extras.iter_mut().take(rows.end).skip(rows.start) {
            let values = cells
                .iter_mut()
                .map(|it| &mut it.value)
                .chain(kept.iter_mut().map(|it| &mut it.value));
            values.for_each(|value| replace_in(value, replace));
        }
    }
}
