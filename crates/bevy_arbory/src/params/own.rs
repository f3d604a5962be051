//! The agent's own components.

use std::any::Any;
use std::cell::{Ref, RefMut};

use arbory_runtime::prefetch_ahead;
use bevy_ecs::component::{Component, Mutable};

use super::mind::Mind;
use super::{LeafParam, ReadOnlyLeafParam};
use crate::columns::Column;
use crate::host::Visit;
use crate::leaves::Needs;
use crate::system_params::Params;

impl<T: Component> LeafParam for &T {
    type Plan = usize;
    type Bound<'w> = usize;
    type Loan<'a> = Ref<'a, dyn Any>;
    type Item<'a> = &'a T;

    fn plan(needs: &mut Needs<'_>) -> usize {
        needs.column(Column::shared::<T>())
    }

    fn bind<'w>(column: &'w usize, _: &mut Params<'w>) -> usize {
        *column
    }

    #[inline]
    fn borrow<'a, 'h: 'a>(
        column: &'a usize,
        visit: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        visit.context().read(*column)
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<&'l T> {
        loan.downcast_ref().inspect(|&it| prefetch_ahead::<T>(it, 1))
    }
}

impl<T: Component> ReadOnlyLeafParam for &T {}

impl<T: Component<Mutability = Mutable>> LeafParam for &mut T {
    type Plan = usize;
    type Bound<'w> = usize;
    type Loan<'a> = RefMut<'a, dyn Any>;
    type Item<'a> = &'a mut T;

    fn plan(needs: &mut Needs<'_>) -> usize {
        needs.column(Column::exclusive::<T>())
    }

    fn bind<'w>(column: &'w usize, _: &mut Params<'w>) -> usize {
        *column
    }

    #[inline]
    fn borrow<'a, 'h: 'a>(
        column: &'a usize,
        visit: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        visit.context().write(*column)
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<&'l mut T> {
        loan.downcast_mut().inspect(|it| prefetch_ahead::<T>(&raw const **it, 1))
    }
}
