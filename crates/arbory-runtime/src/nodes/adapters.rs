//! Typed nodes as [`RawNode`]s.

use super::call::{Call, Check};
use super::host::Host;
use super::raw::RawNode;
use super::typed::{Action, Composite, Condition, Instant};
use crate::model::{Decision, Exit, Signal, StateShape, Status};

pub(super) struct AsCondition<T>(pub T);

impl<H: Host, T: Condition<H>> RawNode<H> for AsCondition<T> {
    #[inline(always)]
    fn check(&self, cx: &mut Check<'_, '_, H>) -> bool {
        self.0.check(cx)
    }
}

pub(super) struct AsInstant<T>(pub T);

impl<H: Host, T: Instant<H>> RawNode<H> for AsInstant<T> {
    fn execute(&self, cx: &mut Call<'_, '_, H>) -> Status {
        self.0.run(cx).into()
    }
}

pub(super) struct AsAction<T>(pub T);

impl<H: Host, T: Action<H>> RawNode<H> for AsAction<T> {
    fn state_shape(&self) -> StateShape {
        StateShape::of_state::<T::State>()
    }

    #[inline(always)]
    fn check(&self, cx: &mut Check<'_, '_, H>) -> bool {
        self.0.can_run(cx)
    }

    fn enter(&self, cx: &mut Call<'_, '_, H>) {
        cx.with_state(true, |state, cx| self.0.enter(state, cx));
    }

    #[inline(always)]
    fn execute(&self, cx: &mut Call<'_, '_, H>) -> Status {
        cx.with_state(false, |state, cx| self.0.execute(state, cx))
    }

    fn exit(&self, exit: Exit, cx: &mut Call<'_, '_, H>) {
        cx.with_state(false, |state, cx| self.0.exit(state, exit, cx));
    }
}

pub(super) struct AsComposite<T>(pub T);

impl<H: Host, T: Composite<H>> RawNode<H> for AsComposite<T> {
    fn state_shape(&self) -> StateShape {
        StateShape::of_state::<T::State>()
    }

    fn check(&self, cx: &mut Check<'_, '_, H>) -> bool {
        self.0.can_run(cx)
    }

    fn decide(&self, signal: Signal, cx: &mut Call<'_, '_, H>) -> Decision {
        cx.with_state(signal == Signal::Start, |state, cx| self.0.decide(state, signal, cx))
    }
}
