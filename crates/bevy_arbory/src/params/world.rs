//! Resources, other entities and commands.

use bevy_ecs::entity::{Entities, EntityAllocator};
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryFilter, ReadOnlyQueryData};
use bevy_ecs::world::CommandQueue;

use super::mind::Mind;
use super::{LeafParam, ReadOnlyLeafParam};
use crate::copies::Copies;
use crate::host::Visit;
use crate::leaves::Needs;
use crate::system_params::Params;

impl<R: Resource> LeafParam for Res<'_, R> {
    type Plan = ();
    type Bound<'w> = Option<Res<'w, R>>;
    type Loan<'a> = &'a Res<'a, R>;
    type Item<'a> = Res<'a, R>;

    fn plan(needs: &mut Needs<'_>) {
        needs.param::<Option<Res<R>>>();
    }

    fn bind<'w>((): &'w (), params: &mut Params<'w>) -> Self::Bound<'w> {
        params.next()?.downcast::<Option<Res<R>>>()?
    }

    #[inline]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        _: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        bound.as_ref()
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<Res<'l, R>> {
        Some(Res::clone(loan))
    }
}

impl<R: Resource> ReadOnlyLeafParam for Res<'_, R> {}

impl<D: ReadOnlyQueryData + 'static, F: QueryFilter + 'static> LeafParam for Query<'_, '_, D, F> {
    type Plan = ();
    type Bound<'w> = Option<Query<'w, 'w, D, F>>;
    type Loan<'a> = Query<'a, 'a, D, F>;
    type Item<'a> = Query<'a, 'a, D, F>;

    fn plan(needs: &mut Needs<'_>) {
        needs.param::<Query<D, F>>();
        needs.query(|world| world.query_filtered::<D, F>().component_access().clone());
    }

    fn bind<'w>((): &'w (), params: &mut Params<'w>) -> Self::Bound<'w> {
        params.next()?.downcast()
    }

    #[inline]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        _: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        *bound
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<Self::Item<'l>> {
        Some(*loan)
    }
}

impl<D: ReadOnlyQueryData + 'static, F: QueryFilter + 'static> ReadOnlyLeafParam
    for Query<'_, '_, D, F>
{
}

/// Every entity's `T` as it was just before this tick, so that leaves can read on others what they
/// write on themselves. Turn the copy on with [`copy_for_leaves`](crate::ArboryApp::copy_for_leaves).
pub struct Others<'a, T: Component>(&'a Copies<T>);

impl<'a, T: Component> Others<'a, T> {
    /// An entity's copy; `None` if there is no entity, or it has despawned or lacks the component.
    pub fn get(&self, entity: impl Into<Option<Entity>>) -> Option<&'a T> {
        let entity = entity.into()?;
        let (owner, copy) = self.0.0.get(entity.index_u32() as usize)?.as_ref()?;
        (*owner == entity).then_some(copy)
    }

    /// Every copy, the agent's own included.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &'a T)> + use<'a, T> {
        self.0.0.iter().flatten().map(|(entity, copy)| (*entity, copy))
    }
}

impl<T: Component> LeafParam for Others<'_, T> {
    type Plan = ();
    type Bound<'w> = Option<Res<'w, Copies<T>>>;
    type Loan<'a> = &'a Copies<T>;
    type Item<'a> = Others<'a, T>;

    fn plan(needs: &mut Needs<'_>) {
        Res::<Copies<T>>::plan(needs);
        needs.copy_of::<T>();
    }

    fn bind<'w>(plan: &'w (), params: &mut Params<'w>) -> Self::Bound<'w> {
        Res::<Copies<T>>::bind(plan, params)
    }

    #[inline]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        _: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        bound.as_deref()
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<Others<'l, T>> {
        Some(Others(loan))
    }
}

impl<T: Component> ReadOnlyLeafParam for Others<'_, T> {}

impl LeafParam for Commands<'_, '_> {
    type Plan = ();
    type Bound<'w> = Option<(&'w EntityAllocator, &'w Entities)>;
    type Loan<'a> = (CommandQueue, (&'a EntityAllocator, &'a Entities));
    type Item<'a> = Commands<'a, 'a>;

    fn plan(needs: &mut Needs<'_>) {
        needs.param::<(&EntityAllocator, &Entities)>();
    }

    fn bind<'w>((): &'w (), params: &mut Params<'w>) -> Self::Bound<'w> {
        params.next()?.downcast()
    }

    #[inline]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        _: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        Some((CommandQueue::default(), (*bound)?))
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<Self::Item<'l>> {
        let (queue, (allocator, entities)) = loan;
        Some(Commands::new_from_entities(queue, allocator, entities))
    }

    #[inline]
    fn give_back((queue, _): &mut Self::Loan<'_>, visit: &mut Visit<'_, '_, '_>) {
        if !queue.is_empty() {
            let context = visit.context();
            context
                .outbox
                .borrow_mut()
                .commands
                .push((context.seat().serial, std::mem::take(queue)));
        }
    }
}

impl<T: Component> std::fmt::Debug for Others<'_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Others").finish_non_exhaustive()
    }
}
