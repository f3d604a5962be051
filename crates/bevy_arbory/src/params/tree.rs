//! What a leaf gets from its run and its agent.

use std::ops::{Deref, DerefMut};

use arbory::Record;

use super::LeafParam;
use super::mind::Mind;
use crate::host::Visit;
use crate::leaves::Needs;
use crate::system_params::Params;

/// An action's state for this agent's run. It starts as the default, and all of the action's
/// functions share it.
#[derive(Debug)]
pub struct Memory<S>(pub S);

impl<S> Deref for Memory<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
}

impl<S> DerefMut for Memory<S> {
    fn deref_mut(&mut self) -> &mut S {
        &mut self.0
    }
}

impl<S: Record + Default + 'static> LeafParam for &mut Memory<S> {
    type Plan = ();
    type Bound<'w> = ();
    type Loan<'a> = Memory<S>;
    type Item<'a> = &'a mut Memory<S>;

    fn plan(needs: &mut Needs<'_>) {
        needs.memory::<S>();
    }

    fn bind<'w>((): &'w (), _: &mut Params<'w>) {}

    #[inline]
    fn borrow<'a, 'h: 'a>((): &'a (), visit: &mut Visit<'_, '_, 'h>) -> Option<Memory<S>> {
        Some(Memory(S::read(visit.call()?.state().get(..S::SIZE)?)))
    }

    #[inline]
    fn item<'l>(loan: &'l mut Memory<S>, _: &mut Option<Mind<'l>>) -> Option<Self::Item<'l>> {
        Some(loan)
    }

    #[inline]
    fn give_back(memory: &mut Memory<S>, visit: &mut Visit<'_, '_, '_>) {
        if let Some(cx) = visit.call() {
            memory.write(&mut cx.state()[..S::SIZE]);
        }
    }
}

impl LeafParam for Mind<'_> {
    type Plan = ();
    type Bound<'w> = ();
    type Loan<'a> = ();
    type Item<'a> = Mind<'a>;

    fn plan(_: &mut Needs<'_>) {}

    fn bind<'w>((): &'w (), _: &mut Params<'w>) {}

    #[inline]
    fn borrow<'a, 'h: 'a>((): &'a (), _: &mut Visit<'_, '_, 'h>) -> Option<()> {
        Some(())
    }

    #[inline]
    fn item<'l>((): &'l mut (), mind: &mut Option<Mind<'l>>) -> Option<Mind<'l>> {
        mind.take()
    }
}
