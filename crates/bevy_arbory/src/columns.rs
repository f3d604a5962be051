//! The components that leaves take from their own agent.
//!
//! Each type is one ordinary query, so Bevy checks the access. Before a tick its items are laid out
//! by agent, with their types erased, which lets every thread have its own agents' without `unsafe`.

use std::any::{Any, TypeId, type_name};
use std::cell::{Ref, RefCell, RefMut};
use std::ops::Range;

use bevy_ecs::component::Mutable;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{FilteredAccess, IterQueryData, QueryData};
use bevy_ecs::system::{DynParamBuilder, DynSystemParam, ParamBuilder};

use crate::Agent;

/// One agent's component of one type. It fills a cache line, so reading any of it fetches it all.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct Cell<'w>(RefCell<Held<'w>>);

/// Brings some rows into the cache. Leaves visit agents out of order, and would wait for each
/// cell; reading them in order beforehand lets the processor fetch many at once.
#[inline(never)]
pub(crate) fn warm(cells: &[Cell<'_>], rows: Range<usize>, width: usize) {
    let cells = cells.iter().take(rows.end * width).skip(rows.start * width);
    std::hint::black_box(cells.filter(|cell| cell.0.try_borrow().is_ok()).count());
}

#[derive(Default)]
pub(crate) enum Held<'w> {
    #[default]
    Absent,
    Shared(&'w (dyn Any + Send + Sync)),
    Exclusive(Mut<'w, dyn Any + Send + Sync>),
}

/// Whose components to lay out.
#[derive(Clone, Copy)]
pub(crate) enum Rows {
    /// Every agent's, in this many rows, by its index.
    All(usize),
    /// One agent's, in row 0.
    Only(Entity),
}

/// A run of cells, with the lifetime inside them hidden.
pub(crate) trait Cells {
    fn read(&self, at: usize) -> Option<Ref<'_, dyn Any>>;

    /// This marks the component as changed.
    fn write(&self, at: usize) -> Option<RefMut<'_, dyn Any>>;
}

impl Cells for &[Cell<'_>] {
    fn read(&self, at: usize) -> Option<Ref<'_, dyn Any>> {
        let held = self.get(at)?.0.try_borrow().ok()?;
        let value = Ref::filter_map(held, |held| match held {
            Held::Absent => None,
            Held::Shared(value) => Some(*value as &dyn Any),
            Held::Exclusive(value) => Some(&**value as &dyn Any),
        });
        value.ok()
    }

    fn write(&self, at: usize) -> Option<RefMut<'_, dyn Any>> {
        let held = self.get(at)?.0.try_borrow_mut().ok()?;
        let value = RefMut::filter_map(held, |held| match held {
            Held::Exclusive(value) => Some(&mut **value as &mut dyn Any),
            _ => None,
        });
        value.ok()
    }
}

type Own<'w, 's, D> = Query<'w, 's, (&'static Agent, D), Allow<Disabled>>;

/// One type of component.
pub(crate) struct Column {
    pub ty: TypeId,
    pub name: &'static str,
    pub written: bool,
    pub param: fn() -> DynParamBuilder<'static>,
    pub access: fn(&mut World) -> FilteredAccess,
    /// Fills in the cell at an offset in each row of a given width.
    pub gather: for<'w> fn(DynSystemParam<'w, 'w>, Rows, &mut [Cell<'w>], (usize, usize)),
}

impl Column {
    pub fn shared<T: Component>() -> Self {
        Self::of::<T, &'static T>(false, |param, rows, cells, place| {
            lay_out::<&T>(param.downcast(), rows, cells, place, |value| Held::Shared(value));
        })
    }

    pub fn exclusive<T: Component<Mutability = Mutable>>() -> Self {
        Self::of::<T, &'static mut T>(true, |param, rows, cells, place| {
            lay_out::<&mut T>(param.downcast(), rows, cells, place, |value| {
                Held::Exclusive(value.map_unchanged(|value| value as &mut (dyn Any + Send + Sync)))
            });
        })
    }

    fn of<T: 'static, D: QueryData + 'static>(
        written: bool,
        gather: for<'w> fn(DynSystemParam<'w, 'w>, Rows, &mut [Cell<'w>], (usize, usize)),
    ) -> Self {
        Self {
            ty: TypeId::of::<T>(),
            name: type_name::<T>(),
            written,
            param: || DynParamBuilder::new::<Own<D>>(ParamBuilder),
            access: |world| {
                world.query_filtered::<(&Agent, D), Allow<Disabled>>().component_access().clone()
            },
            gather,
        }
    }
}

fn lay_out<'w, D: IterQueryData + 'static>(
    query: Option<Own<'w, 'w, D>>,
    rows: Rows,
    cells: &mut [Cell<'w>],
    (offset, width): (usize, usize),
    hold: impl Fn(D::Item<'w, 'w>) -> Held<'w>,
) {
    let Some(query) = query else { return };
    match rows {
        Rows::Only(entity) => {
            *cells[offset].0.get_mut() =
                query.get_inner(entity).map_or(Held::Absent, |(_, item)| hold(item));
        }
        Rows::All(_) => query.into_iter().for_each(|(agent, item)| {
            if let Some(cell) = agent.id.and_then(|id| cells.get_mut(id.index() * width + offset)) {
                *cell.0.get_mut() = hold(item);
            }
        }),
    }
}
