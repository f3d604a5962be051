//! Global keys, and an agent key of all agents at once.

use alloc::boxed::Box;

use super::whole::Crowd;
use crate::blob::Query;
use crate::error::Error;
use crate::model::{FromValue, Name, Scope, Type, Value};
use crate::nodes::{BoundKey, Host, lend};
use crate::population::{AgentId, Key, Population, Table, write_key};
use crate::storage::{Home, Mask, PlainKey, Row, Rows, WINDOW, each_row};

/// Why a run of writes to one table stops.
enum Stop<V> {
    /// The agent at this index is not of it.
    Elsewhere(usize, V),
    /// The value for this row has another type than the key.
    Misfit(usize, Value),
}

/// Writes for as long as the agents are of one table. It is a function of its own so that its state stays in registers.
#[inline(never)]
fn write_run<V: FnOnce() -> Value>(
    (mut key, ty): (PlainKey<'_>, Type),
    row_of: impl Fn(usize) -> Option<usize>,
    (mut index, mut value): (usize, V),
    rest: &mut impl Iterator<Item = (usize, V)>,
) -> Option<Stop<V>> {
    loop {
        let Some(row) = row_of(index) else { return Some(Stop::Elsewhere(index, value)) };
        match value() {
            value if value.ty() == ty => key.set(row, value),
            value => return Some(Stop::Misfit(row, value)),
        }
        key.mark(row);
        (index, value) = rest.next()?;
    }
}

impl<H: Host> Crowd<H> {
    /// A global key's value, as the Rust type that stands for the key's.
    ///
    /// # Errors
    ///
    /// No registered tree declares the key with this scope, or `T` is not its type.
    pub fn global<'k, T: FromValue>(&self, key: impl Into<Name<'k>>) -> Result<T, Error> {
        let key = key.into();
        self.population.stage.typed(key, self.global_value(key)?)
    }

    /// A global key's value, whatever its type.
    ///
    /// # Errors
    ///
    /// No registered tree declares the key with this scope.
    pub fn global_value<'k>(&self, key: impl Into<Name<'k>>) -> Result<Value, Error> {
        let stage = &self.population.stage;
        Ok(stage
            .globals
            .keys
            .value(stage.shared_key(Scope::Global, key.into())?)
            .clone()
            .narrowed())
    }

    /// Writes a global key: at once between frames, and otherwise at the frame's end, after every
    /// agent's write.
    ///
    /// # Errors
    ///
    /// No registered tree declares the key with this scope, or the value does not fit it.
    pub fn set_global<'k>(
        &mut self,
        key: impl Into<Name<'k>>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let (index, value) =
            self.population.stage.shared_write(Scope::Global, key.into(), value.into())?;
        self.population.write_shared(Home::Global(index), 0, value);
        Ok(())
    }

    /// Fills an agent key from each agent's context just before every tick, for each agent whose trees declare
    /// it. That is the quickest way to write a key. Binding a key again replaces its binding.
    ///
    /// ```
    /// # use arbory_runtime::{Crowd, Error, Host};
    /// # struct Guard { hp: f32 }
    /// # impl Host for Guard { type Context<'a> = Guard; }
    /// # fn set_up(crowd: &mut Crowd<Guard>) -> Result<(), Error> {
    /// crowd.bind("hp", |guard| guard.hp)?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// No registered tree declares the key with agent scope, or the value does not fit it.
    pub fn bind<'k, T: FromValue>(
        &mut self,
        key: impl Into<Key<'k, T>>,
        read: impl Fn(&H::Context<'_>) -> T + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let key = Name::from(key.into());
        self.population.stage.check_agent_key(key, T::TYPE)?;
        self.unbind(key);
        self.bindings.push(Box::new(BoundKey { name: key.text.into(), hash: key.hash, read }));
        Ok(())
    }

    /// Stops filling a key, which keeps its value. Gives whether it was bound.
    pub fn unbind<'k>(&mut self, key: impl Into<Name<'k>>) -> bool {
        let hash = key.into().hash;
        self.bindings.extract_if(.., |it| it.name().hash == hash).count() > 0
    }

    /// Writes an agent key of every agent whose trees declare it, a column at a time. `value_of` is given
    /// each one's [`AgentId::index`](crate::AgentId::index), in no particular order.
    ///
    /// # Errors
    ///
    /// No registered tree declares the key with agent scope, or a value does not fit it. Some agents may have been
    /// written by then.
    pub fn write_all<'k, T: FromValue>(
        &mut self,
        key: impl Into<Key<'k, T>>,
        mut value_of: impl FnMut(usize) -> T,
    ) -> Result<(), Error> {
        let (key, Population { stage, windows, .. }, mut is_declared) =
            (Name::from(key.into()), &mut self.population, false);
        for window in windows {
            for Table { layout, rows } in
                window.tables.iter_mut().filter(|table| table.layout.board.key(key.hash).is_some())
            {
                let (live, Rows { columns, indices, .. }) = (rows.live_mask(), rows);
                let mut value_of =
                    |row: usize| value_of(window.first + usize::from(indices[row])).into();
                match layout.board.quick_keys.find(key.hash, T::TYPE) {
                    Some(place) => {
                        let (mut key, live) = (
                            columns.plain_key(T::TYPE, place),
                            &live.0[..indices.len().div_ceil(64)],
                        );
                        each_row(
                            live,
                            0,
                            #[inline(always)]
                            |row| key.set(row, value_of(row)),
                        );
                        key.mark_all((live, 0));
                    }
                    None => live.rows(0).try_for_each(|row| {
                        write_key(stage, layout, (columns, row), key, value_of(row))
                    })?,
                }
                is_declared = true;
            }
        }
        if is_declared { Ok(()) } else { stage.check_agent_key(key, T::TYPE) }
    }

    /// Writes a key of the agents at some indices, which is quick if they come in order. It passes over those that are
    /// not there or lack the key, without asking for their values, and gives the last refusal.
    #[doc(hidden)]
    #[inline]
    pub fn write_each<V: FnOnce() -> Value>(
        &mut self,
        key: Name,
        mut values: impl Iterator<Item = (usize, V)>,
    ) -> Result<(), Error> {
        let (Population { stage, windows, .. }, mut next, mut result) =
            (&mut self.population, None, Ok(()));
        while let Some((index, value)) = next.take().or_else(|| values.next()) {
            let Some(window) =
                windows.get_mut(index / WINDOW).filter(|it| it.is_taken(index % WINDOW))
            else {
                continue;
            };
            let (layout, columns, row_of) = window.table_of(index);
            let refused = match layout.board.quick_keys.entry(key.hash) {
                Some((ty, offset, written)) => {
                    let plain = (columns.plain_key(ty, (offset, written)), ty);
                    match write_run(plain, row_of, (index, value), &mut values) {
                        Some(Stop::Misfit(row, value)) => Some((row, value)),
                        Some(Stop::Elsewhere(index, value)) => {
                            next = Some((index, value));
                            None
                        }
                        None => None,
                    }
                }
                None => row_of(index)
                    .filter(|&row| {
                        layout.board.key(key.hash).is_some()
                            || columns.extras(row).kept(key.hash).is_some()
                    })
                    .map(|row| (row, value())),
            };
            if let Some((row, value)) = refused {
                result = write_key(stage, layout, (columns, row), key, value).and(result);
            }
        }
        result
    }

    /// Reads an agent key of every agent whose trees declare it, a column at a time. `take` is given each one's
    /// [`AgentId::index`](crate::AgentId::index) and value, in no particular order.
    ///
    /// # Errors
    ///
    /// No registered tree declares the key with agent scope, or `T` is not its type.
    pub fn read_all<'k, T: FromValue>(
        &self,
        key: impl Into<Key<'k, T>>,
        mut take: impl FnMut(usize, T),
    ) -> Result<(), Error> {
        let (key, Population { stage, windows, .. }, mut is_declared) =
            (Name::from(key.into()), &self.population, false);
        for (first, Table { layout, rows }) in windows
            .iter()
            .flat_map(|window| window.tables.iter().map(|table| (window.first, table)))
        {
            let Some(held) = layout.board.key(key.hash) else { continue };
            let quick = layout.board.quick_keys.find(key.hash, T::TYPE);
            for row in rows.live_mask().rows(0) {
                let value = match quick {
                    Some((offset, _)) => rows.columns.plain(offset, row),
                    None => stage.typed(
                        key,
                        Row { columns: &rows.columns, row, globals: &stage.globals }
                            .value(held.place),
                    )?,
                };
                take(first + usize::from(rows.indices[row]), value);
            }
            is_declared = true;
        }
        if is_declared { Ok(()) } else { stage.check_agent_key(key, T::TYPE) }
    }

    /// The value of an expression on an agent. The compiler makes a [`Query`] from text.
    #[doc(hidden)]
    pub fn evaluate(
        &mut self,
        id: AgentId,
        query: &Query,
        context: &mut H::Context<'_>,
    ) -> Result<Value, Error> {
        let ((window, index), Population { stage, windows, .. }) =
            (self.population.locate(id)?, &mut self.population);
        lend::<H, _>(context, &[], |game| {
            windows[window]
                .with_turn(stage, (index, false), game, |turn| turn.evaluate(stage, query))
        })
    }
}
