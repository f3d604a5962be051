//! Typed nodes as [`RawNode`]s.

use core::any::TypeId;

use super::call::{Call, Check};
use super::group::Group;
use super::host::Host;
use super::raw::RawNode;
use super::typed::{Action, Composite, Condition, Function, Instant};
use crate::model::{Decision, Exit, Signal, StateShape};
use crate::storage::{Listed, Results};

pub(super) struct AsCondition<T>(pub T);

impl<H: Host, T: Condition<H>> RawNode<H> for AsCondition<T> {
    fn check_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) -> bool {
        self.0.check_each(group, agents, results);
        true
    }
}

pub(super) struct AsFunction<T>(pub T);

impl<H: Host, T: Function<H>> RawNode<H> for AsFunction<T> {
    #[inline(always)]
    fn check(&self, cx: &mut Check<'_, '_, H>) -> bool {
        let result = self.0.evaluate(cx);
        cx.give(result);
        true
    }
}

pub(super) struct AsInstant<T>(pub T);

impl<H: Host, T: Instant<H>> RawNode<H> for AsInstant<T> {
    fn run_many(&self, group: &mut Group<'_, '_, '_, H>, agents: Listed<'_>, results: Results<'_>) {
        self.0.run_each(group, agents, results);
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

    fn check_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) -> bool {
        group.scratch.default_check_of = None;
        group.judge(agents, results, |cx| self.check(cx));
        group.scratch.default_check_of != Some(TypeId::of::<T>())
    }

    fn enter_many(&self, group: &mut Group<'_, '_, '_, H>, agents: Listed<'_>) {
        group.each(agents, |cx, _| self.enter(cx));
    }

    fn enter(&self, cx: &mut Call<'_, '_, H>) {
        cx.with_state(true, |state, cx| self.0.enter(state, cx));
    }

    fn execute_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        agents: Listed<'_>,
        mut results: Results<'_>,
    ) {
        self.0.execute_each(group, agents, results.reborrow());
        group.exit(agents, results, |exit, cx| self.exit(exit, cx));
    }

    #[inline(always)]
    fn exit(&self, exit: Exit, cx: &mut Call<'_, '_, H>) {
        cx.with_last_state(|state, cx| self.0.exit(state, exit, cx));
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
