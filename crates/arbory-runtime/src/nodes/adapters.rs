//! Typed nodes and closures as [`RawNode`]s.

use super::{
    Action, Call, Check, Composite, Condition, Decision, Exit, Host, Instant, RawNode, Signal,
    StateShape,
};
use crate::model::Status;

pub(super) struct AsCondition<T>(pub T);

impl<H: Host, T: Condition<H>> RawNode<H> for AsCondition<T> {
    #[inline]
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

    #[inline]
    fn check(&self, cx: &mut Check<'_, '_, H>) -> bool {
        self.0.can_run(cx)
    }

    fn enter(&self, cx: &mut Call<'_, '_, H>) {
        cx.with_state(true, |state, cx| self.0.enter(state, cx));
    }

    #[inline]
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

pub(super) struct CheckFn<F>(pub F);

impl<H: Host, F> RawNode<H> for CheckFn<F>
where
    F: Fn(&H::Context<'_>) -> bool + Send + Sync + 'static,
{
    #[inline]
    fn check(&self, cx: &mut Check<'_, '_, H>) -> bool {
        self.0(cx.host())
    }
}

pub(super) struct ExecuteFn<F>(pub F);

impl<H: Host, F> RawNode<H> for ExecuteFn<F>
where
    F: Fn(&mut H::Context<'_>) -> Status + Send + Sync + 'static,
{
    #[inline]
    fn execute(&self, cx: &mut Call<'_, '_, H>) -> Status {
        self.0(cx.host_mut())
    }
}
