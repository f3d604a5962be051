//! The one untyped interface that the engine calls.

use super::call::{Call, Check};
use super::group::Group;
use super::host::Host;
use crate::code::Stacked;
use crate::model::{Decision, Exit, Signal, StateShape, Status};
use crate::storage::{Listed, Results};

/// One of the game's nodes without Rust types: its signature is data, its parameters come by slot
/// and its state is bytes. Bindings and test stubs use this; games use the typed traits over it.
///
/// Each sort of node gets only its own calls.
pub trait RawNode<H: Host>: Send + Sync + 'static {
    /// The state of a run of an action, composite or decorator. It starts as zeroes.
    fn state_shape(&self) -> StateShape {
        StateShape::default()
    }

    /// A condition's answer; for an action, composite or decorator, whether it can run. A function calls
    /// [`Check::give`] and answers true, or else its result is its type's zero.
    fn check(&self, _cx: &mut Check<'_, '_, H>) -> bool {
        true
    }

    /// Starts an action's run.
    fn enter(&self, _cx: &mut Call<'_, '_, H>) {}

    /// One tick of an action, or an instant's call. An instant fails unless this gives success.
    fn execute(&self, _cx: &mut Call<'_, '_, H>) -> Status {
        Status::Success
    }

    /// Ends an action's run.
    fn exit(&self, _exit: Exit, _cx: &mut Call<'_, '_, H>) {}

    /// One step of a composite or decorator.
    fn decide(&self, _signal: Signal, _cx: &mut Call<'_, '_, H>) -> Decision {
        Decision::Finish(Status::Success)
    }

    /// The engine calls only these loops, as its `Game` describes them. Each is compiled with the node, so the node is
    /// inlined into it. This one gives whether the node has a check.
    #[doc(hidden)]
    fn check_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) -> bool {
        group.judge(agents, results, |cx| self.check(cx));
        true
    }

    #[doc(hidden)]
    fn evaluate_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        agents: Listed<'_>,
        arguments: Stacked,
    ) {
        group.evaluate(agents, arguments, |cx| self.check(cx));
    }

    #[doc(hidden)]
    fn enter_many(&self, group: &mut Group<'_, '_, '_, H>, agents: Listed<'_>) {
        group.each(agents, |cx, _| {
            cx.state().fill(0);
            self.enter(cx);
        });
    }

    #[doc(hidden)]
    fn execute_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        agents: Listed<'_>,
        mut results: Results<'_>,
    ) {
        group.record(agents, results.reborrow(), |cx| self.execute(cx));
        group.exit(agents, results, |exit, cx| self.exit(exit, cx));
    }

    #[doc(hidden)]
    fn run_many(&self, group: &mut Group<'_, '_, '_, H>, agents: Listed<'_>, results: Results<'_>) {
        group.judge(agents, results, |cx| self.execute(cx) == Status::Success);
    }

    #[doc(hidden)]
    fn abort_many(&self, group: &mut Group<'_, '_, '_, H>, agents: Listed<'_>) {
        group.each(agents, |cx, _| self.exit(Exit::Aborted, cx));
    }
}
