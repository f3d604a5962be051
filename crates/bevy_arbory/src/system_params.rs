//! The system parameters that leaves need, as one. It is a chain of pairs, since Bevy would allocate a list
//! on every run.

use bevy_ecs::system::{DynParamBuilder, DynSystemParam, ParamBuilder};

type Pair<'w> = (DynSystemParam<'w, 'w>, DynSystemParam<'w, 'w>);

pub(crate) fn chain(
    params: impl DoubleEndedIterator<Item = DynParamBuilder<'static>>,
) -> DynParamBuilder<'static> {
    params.rfold(DynParamBuilder::new::<()>(ParamBuilder), |rest, first| {
        DynParamBuilder::new::<Pair<'static>>((first, rest))
    })
}

/// Those that are still to be claimed, in the order in which they were asked for.
pub struct Params<'w>(pub(crate) Option<DynSystemParam<'w, 'w>>);

impl<'w> Iterator for Params<'w> {
    type Item = DynSystemParam<'w, 'w>;

    fn next(&mut self) -> Option<Self::Item> {
        let (first, rest) = self.0.take()?.downcast::<Pair<'w>>()?;
        self.0 = Some(rest);
        Some(first)
    }
}
