//! The traits that a game implements.

use core::any::TypeId;

use super::call::{Call, Check};
use super::group::Group;
use super::host::Host;
use crate::model::{Decision, Declaration, Exit, FromValue, Record, Signal, Status};
use crate::storage::{Listed, Results};

/// A struct whose fields are a node's parameters. Only the derive may implement it.
///
/// The struct is made once, when it is registered, and is shared by every agent. Its fields hold
/// no values: [`Check::get`] and [`Call::set`] turn them into those of the current tree and agent.
pub trait GameNode: Send + Sync + 'static {
    /// The name that trees call it by.
    const NAME: &'static str;

    /// How many parameters it has.
    #[doc(hidden)]
    const SLOTS: usize;

    /// Adds the node's parameters, help and kinds to its declaration.
    #[doc(hidden)]
    fn declare(declaration: &mut Declaration) -> Self;
}

/// A check without side effects. Trees use it as a node, or call it in an expression.
pub trait Condition<H: Host>: GameNode {
    /// Whether it holds. The runtime may skip or repeat this call.
    fn check(&self, cx: &mut Check<'_, '_, H>) -> bool;

    /// See [`Action::execute_each`].
    #[doc(hidden)]
    #[inline(never)]
    fn check_each(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) {
        group.judge(agents, results, |cx| self.check(cx));
    }
}

/// A value that expressions ask for, without side effects: `Health(target) < 20`.
pub trait Function<H: Host>: GameNode {
    /// The type of its result.
    type Output: FromValue;

    /// Works out the result. The runtime may skip or repeat this call.
    fn evaluate(&self, cx: &mut Check<'_, '_, H>) -> Self::Output;
}

/// One call, which may change the world.
pub trait Instant<H: Host>: GameNode {
    /// Does the work, and says whether it succeeded.
    fn run(&self, cx: &mut Call<'_, '_, H>) -> bool;

    /// See [`Action::execute_each`].
    #[doc(hidden)]
    #[inline(never)]
    fn run_each(&self, group: &mut Group<'_, '_, '_, H>, agents: Listed<'_>, results: Results<'_>) {
        group.judge(agents, results, |cx| self.run(cx));
    }
}

/// Work that can last several ticks. Every `enter` gets exactly one `exit`.
pub trait Action<H: Host>: GameNode {
    /// What each agent keeps for a run. It starts as the default.
    type State: Record + Default;

    /// Whether the action is open. This is asked before every tick, and a running action that
    /// answers no is aborted. The runtime may skip or repeat this call.
    fn can_run(&self, cx: &mut Check<'_, '_, H>) -> bool {
        // Lets the engine stop asking. The type tells it from another node's, which an override may call.
        cx.env.scratch.default_check_of = Some(TypeId::of::<Self>());
        true
    }

    /// Starts a run. `execute` follows in the same tick.
    fn enter(&self, _state: &mut Self::State, _cx: &mut Call<'_, '_, H>) {}

    /// Does one tick's work, and gives success, failure or running.
    fn execute(&self, state: &mut Self::State, cx: &mut Call<'_, '_, H>) -> Status;

    /// Ends a run.
    fn exit(&self, _state: &mut Self::State, _exit: Exit, _cx: &mut Call<'_, '_, H>) {}

    /// The only caller of `execute`. As a method of the node's own type it is compiled beside that, and so the compiler
    /// inlines `execute` into the loop, whatever its size.
    #[doc(hidden)]
    #[inline(never)]
    fn execute_each(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) {
        group.record(
            agents,
            results,
            #[inline(always)]
            |cx| {
                cx.with_state(
                    false,
                    #[inline(always)]
                    |state, cx| self.execute(state, cx),
                )
            },
        );
    }
}

/// A composite or decorator of the game's own. It never calls its children: it is told what
/// happened, and answers what to do next, until it gives running or finishes.
pub trait Composite<H: Host>: GameNode {
    /// What each agent keeps for a run. It starts as the default.
    type State: Record + Default;

    /// Whether the node is open, as [`Action::can_run`].
    fn can_run(&self, _cx: &mut Check<'_, '_, H>) -> bool {
        true
    }

    /// Answers one signal. [`Check::children`] says how many children there are.
    fn decide(&self, state: &mut Self::State, signal: Signal, cx: &mut Call<'_, '_, H>)
    -> Decision;
}
