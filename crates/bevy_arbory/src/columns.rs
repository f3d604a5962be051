//! The types of component that leaves take from their own agent.
//!
//! Each is one ordinary query, so Bevy checks the access.

use std::any::{TypeId, type_name};

use bevy_ecs::change_detection::{ContiguousMut, MaybeLocation};
use bevy_ecs::component::Mutable;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{FilteredAccess, IterQueryData, QueryData};
use bevy_ecs::system::{DynParamBuilder, DynSystemParam, ParamBuilder};
use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;

use crate::agent::Agent;
use crate::table::{Cell, Cells, Written, put};

/// Whose components to lay out.
#[derive(Clone, Copy)]
pub(crate) enum Whose {
    /// Every agent's, in this many rows, by its index.
    All(usize),
    /// One agent's, in row 0.
    Only(Entity),
}

/// Where a column's cells are in the table, which is stored row after row.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub whose: Whose,
    pub offset: usize,
    pub width: usize,
}

/// As `Allow<Disabled>`, which Bevy does not accept for iterating whole tables.
type EvenDisabled = Or<(With<Disabled>, Without<Disabled>)>;
type Own<'w, 's, D> = Query<'w, 's, (&'static Agent, D), EvenDisabled>;
type Fetch =
    for<'w> fn(DynSystemParam<'w, 'w>, Place, &'w Bump) -> Option<&'w mut (dyn Fetched + 'w)>;

/// One type of component.
pub(crate) struct Column {
    pub ty: TypeId,
    pub name: &'static str,
    pub written: bool,
    pub param: fn() -> DynParamBuilder<'static>,
    pub access: fn(&mut World) -> FilteredAccess,
    pub fetch: Fetch,
}

/// A column's components, in one run of a system.
pub(crate) trait Fetched {
    fn lay_out<'a>(&'a mut self, cells: &mut Cells<'a>);

    /// Marks as changed those whose cells were taken to write.
    fn mark(&mut self, _written: &[Written]) {}
}

impl Column {
    pub fn shared<T: Component>() -> Self {
        Self::of::<T, &'static T>(false, |param, place, bump| {
            Some(bump.alloc(Shared::<T>(param.downcast()?, place)))
        })
    }

    pub fn exclusive<T: Component<Mutability = Mutable>>() -> Self {
        Self::of::<T, &'static mut T>(true, |param, place, bump| {
            Some(bump.alloc(Exclusive::<T>::new(param.downcast()?, place, bump)))
        })
    }

    fn of<T: 'static, D: QueryData + 'static>(written: bool, fetch: Fetch) -> Self {
        Self {
            ty: TypeId::of::<T>(),
            name: type_name::<T>(),
            written,
            param: || DynParamBuilder::new::<Own<D>>(ParamBuilder),
            access: |world| {
                world.query_filtered::<(&Agent, D), EvenDisabled>().component_access().clone()
            },
            fetch,
        }
    }
}

impl Place {
    /// The position of an agent's cell when all are laid out.
    #[inline]
    fn of(self, agent: &Agent) -> Option<usize> {
        let Whose::All(rows) = self.whose else { return None };
        (agent.index() < rows).then(|| agent.index() * self.width + self.offset)
    }

    /// Visits the components that belong in the column, each with the position of its cell.
    #[inline]
    fn for_each<'w, D: IterQueryData + 'static>(
        self,
        query: Own<'w, 'w, D>,
        mut visit: impl FnMut(usize, D::Item<'w, 'w>),
    ) {
        match self.whose {
            Whose::Only(entity) => _ = query.get_inner(entity).map(|it| visit(self.offset, it.1)),
            Whose::All(_) => {
                query
                    .into_iter()
                    .for_each(|(agent, item)| _ = self.of(agent).map(|at| visit(at, item)));
            }
        }
    }
}

struct Shared<'w, T: Component>(Own<'w, 'w, &'static T>, Place);

impl<T: Component> Fetched for Shared<'_, T> {
    fn lay_out<'a>(&'a mut self, cells: &mut Cells<'a>) {
        self.1.for_each(self.0, |at, value| put(cells, at, Cell::Shared(value)));
    }
}

enum Exclusive<'w, T> {
    /// Whole tables, which need no bookkeeping for each agent.
    Tables(&'w mut [(&'w [Agent], ContiguousMut<'w, T>)], Place),
    /// Each with the position of its cell.
    Singles(&'w mut [(usize, Mut<'w, T>)]),
}

impl<'w, T: Component<Mutability = Mutable>> Exclusive<'w, T> {
    fn new(query: Own<'w, 'w, &'static mut T>, place: Place, bump: &'w Bump) -> Self {
        // Only a `Mut` can have Bevy note the table and the line of code that a change came from.
        let notes_more = T::HAS_SUMMARY_TICK || MaybeLocation::new(()).into_option().is_some();
        if matches!(place.whose, Whose::All(_)) && !notes_more && query.contiguous_iter().is_ok() {
            return Self::Tables(
                BumpVec::from_iter_in(query.contiguous_iter_inner().into_iter().flatten(), bump)
                    .into_bump_slice_mut(),
                place,
            );
        }
        let mut singles = BumpVec::new_in(bump);
        place.for_each(query, |at, value| singles.push((at, value)));
        Self::Singles(singles.into_bump_slice_mut())
    }
}

impl<T: Component> Fetched for Exclusive<'_, T> {
    fn lay_out<'a>(&'a mut self, cells: &mut Cells<'a>) {
        match *self {
            Self::Tables(ref mut tables, place) => {
                for (agents, values) in tables.iter_mut() {
                    for (agent, value) in agents.iter().zip(values.bypass_change_detection()) {
                        if let Some(at) = place.of(agent) {
                            put(cells, at, Cell::Exclusive(value));
                        }
                    }
                }
            }
            Self::Singles(ref mut singles) => {
                for (at, value) in singles.iter_mut() {
                    put(cells, *at, Cell::Exclusive(value.bypass_change_detection()));
                }
            }
        }
    }

    fn mark(&mut self, written: &[Written]) {
        match *self {
            Self::Tables(ref mut tables, place) => {
                for (agents, values) in tables.iter_mut() {
                    let now = values.this_run_tick();
                    for (agent, changed) in agents.iter().zip(values.changed_ticks_slice_mut()) {
                        if let Some(at) = place.of(agent) {
                            *changed = written[at].tick(*changed, now);
                        }
                    }
                }
            }
            Self::Singles(ref mut singles) => {
                singles
                    .iter_mut()
                    .filter(|(at, _)| written[*at] == Written::YES)
                    .for_each(|it| it.1.set_changed());
            }
        }
    }
}
