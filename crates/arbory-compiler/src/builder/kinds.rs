//! A function for each built-in kind, taking what it requires. [`Node::set`] gives the rest.

use arbory_runtime::TreeId;
use arbory_runtime::kinds::Kind;

use super::{Node, node};
use crate::asset::Literal;

/// The kinds that the macro below does not make.
const WRITTEN_BY_HAND: &[Kind] = &[
    Kind::Root,
    Kind::Game,
    Kind::SubTree,
    Kind::Slot,
    Kind::CheckBlackboard,
    Kind::SetBlackboard,
    Kind::SendEvent,
    Kind::CheckEvent,
    Kind::WaitEvent,
    Kind::State,
    Kind::Go,
];

/// Each line reads `function: Kind(parameters) { children }`, with `..` for any number of children.
macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident: $kind:ident $parameters:tt $children:tt)+) => {
        $(constructors!(@one $(#[$doc])* $name $kind $parameters $children);)+

        const _: () = assert!(
            [$(Kind::$kind),+].len() + WRITTEN_BY_HAND.len() == Kind::ALL.len(),
            "every kind needs a constructor"
        );
    };
    (@one $(#[$doc:meta])* $name:ident $kind:ident ($($parameter:ident),*) { .. }) => {
        $(#[$doc])*
        pub fn $name(
            $($parameter: impl Into<Literal>,)*
            children: impl IntoIterator<Item = Node>,
        ) -> Node {
            node(Kind::$kind.word())$(.set(stringify!($parameter), $parameter))*.children(children)
        }
    };
    (@one $(#[$doc:meta])* $name:ident $kind:ident ($($parameter:ident),*) { $($child:ident),* }) => {
        $(#[$doc])*
        pub fn $name($($parameter: impl Into<Literal>,)* $($child: Node),*) -> Node {
            node(Kind::$kind.word())$(.set(stringify!($parameter), $parameter))*$(.child($child))*
        }
    };
}

constructors! {
    /// Runs the first child that is open.
    priority_selector: PrioritySelector() { .. }
    /// Runs its children in order, one a tick.
    paced_sequence: PacedSequence() { .. }
    /// Runs its children together while none is closed. It may be given `until`.
    gated_parallel: GatedParallel() { .. }
    /// Runs whichever children are open.
    parallel_flexible: ParallelFlexible() { .. }

    /// Closed for a while after each run. It may be given `since`, `shared` and `scope`.
    cooldown_gate: CooldownGate(seconds) { child }
    /// Blocked after its child finishes, by `cooldown`, `limit`, `count` and `blocked`.
    filter: Filter() { child }
    /// Fails when its time is up, without ticking its child again.
    time_limit: TimeLimit(seconds) { child }
    /// Ticks its child, then fails if the time is up and the child is still running.
    timeout: Timeout(seconds) { child }
    /// Ticks the cleanup once whenever the body finishes or is aborted.
    finally: Finally() { body, cleanup }

    /// Runs its children in order until one fails.
    sequence: Sequence() { .. }
    /// A sequence that starts again where it was interrupted. It may be given `after_failure`.
    resuming_sequence: ResumingSequence() { .. }
    /// Runs its children in order until one succeeds.
    selector: Selector() { .. }
    /// A sequence that is shuffled once a run.
    random_sequence: RandomSequence() { .. }
    /// A selector that is shuffled once a run.
    random_selector: RandomSelector() { .. }
    /// A selector that moves a child that succeeds to the end.
    flip_selector: FlipSelector() { .. }
    /// A selector that tries the highest [weight](Node::weight) first. It may be given `inertia`.
    utility_selector: UtilitySelector() { .. }
    /// A selector whose order is drawn by [weight](Node::weight). It may be given `fail_chance`.
    probability_selector: ProbabilitySelector() { .. }

    /// Ticks every unfinished child. It may be given `policy`, or `successes`, `failures` and `decide`.
    parallel: Parallel() { .. }
    /// Runs one child, and the next one next time.
    step_sequencer: StepSequencer() { .. }
    /// Runs the child whose [`is`](Node::is) lists `case`, or else child number `case`, from 0.
    switch: Switch(case) { .. }
    /// Runs one of two children, as a test decides.
    binary_selector: BinarySelector() { test, then, otherwise }

    /// Swaps success and failure.
    invert: Invert() { child }
    /// Turns any finish into success.
    always_success: AlwaysSuccess() { child }
    /// Turns any finish into failure.
    always_fail: AlwaysFail() { child }
    /// Turns any finish into optional.
    optional: Optional() { child }
    /// Gives the results that `success` and `failure` name in place of its child's.
    remapper: Remapper() { child }
    /// Runs its child for ever, or as often as `times` says. It may be given `until` and `pace`.
    repeat: Repeat() { child }
    /// Runs its child until it succeeds. It may be given `times` and `pace`.
    until_success: UntilSuccess() { child }
    /// Runs its child until it fails. It may be given `times` and `pace`.
    until_fail: UntilFail() { child }
    /// Runs its child `count` times, or for each `item` of a `list`.
    iterator: Iterator() { child }
    /// Runs the body if the test holds. It may be given `otherwise`.
    conditional: Conditional() { test, body }
    /// Gives running until the test holds. [`Node::child`] adds a body.
    wait_until: WaitUntil() { test }
    /// Runs the body, but fails on any tick on which the test holds.
    interruptor: Interruptor() { test, body }
    /// Runs the body, and before it ticks the service at the start and then at an interval.
    service: Service(every) { service, body }
    /// Holds a token while its child runs. It may be given `busy`, `scope` and `count`.
    guard: Guard(token) { child }
    /// Runs the reaction when the watched child fails. It may be given `on` and `result`.
    monitor: Monitor() { watched, reaction }

    /// While its child runs, nothing above it aborts that. It may be given `unless`.
    uninterruptible: Uninterruptible() { child }
    /// Holds the body where it is while `during` is true. [`Node::child`] adds what runs meanwhile.
    suspend: Suspend(during) { body }
    /// Runs each child from its [`starts`](Node::starts) to its [`ends`](Node::ends). It may be given `seconds`.
    timeline: Timeline() { .. }
    /// Runs one [`state`] at a time. A [`go`] among its children applies in every state.
    state_machine: StateMachine() { .. }
    /// Writes the item of a list that has the highest score to `into`. It may be given `where`.
    pick_best: PickBest(list, item, score, into) {}
    /// Gives running for a while, then success.
    wait: Wait(seconds) {}
    /// Succeeds.
    no_op: NoOp() {}
    /// Ends its tree with success.
    end: End() {}
    /// Compares `distance`, or that between `from` and `to`, with `less_than` and `greater_than`.
    check_distance: CheckDistance() {}
}

/// Calls the tree with this name. [`Node::set`] binds its `param` keys.
pub fn subtree(name: impl Into<String>) -> Node {
    node(Kind::SubTree.word()).argument(name.into())
}

/// Calls the tree with this id.
pub fn subtree_by_id(id: TreeId) -> Node {
    node(Kind::SubTree.word()).set("tree", id.get())
}

/// Runs the tree that `run` gives, which must fit the slot. [`Node::set`] binds its parameters.
pub fn slot(name: impl Into<String>, run: impl Into<Literal>) -> Node {
    node(Kind::Slot.word()).argument(name.into()).set("run", run)
}

/// Succeeds if the expression is true.
pub fn check_blackboard(expression: impl Into<Literal>) -> Node {
    node(Kind::CheckBlackboard.word()).argument(expression)
}

/// Writes a key. A string is always an expression here, so text is written `"'flee'"`.
pub fn set_blackboard(key: impl Into<String>, value: impl Into<Literal>) -> Node {
    node(Kind::SetBlackboard.word()).argument(key.into()).argument(value)
}

/// Raises an event. It may be given `value`, and `scope` or `to`.
pub fn send_event(event: impl Into<String>) -> Node {
    node(Kind::SendEvent.word()).argument(event.into())
}

/// Succeeds if an event is raised. It may be given `within`, `scope`, `consume` and `into`.
pub fn check_event(event: impl Into<String>) -> Node {
    node(Kind::CheckEvent.word()).argument(event.into())
}

/// Gives running until an event is raised. It may be given `into`.
pub fn wait_event(event: impl Into<String>) -> Node {
    node(Kind::WaitEvent.word()).argument(event.into())
}

/// A state of a [`state_machine`]: one body, and each [`go`] that leaves it.
pub fn state(name: impl Into<String>, children: impl IntoIterator<Item = Node>) -> Node {
    node(Kind::State.word()).argument(name.into()).children(children)
}

/// A transition to a state. It may be given [`when`](Node::when), `on`, `into` and `after`.
pub fn go(state: impl Into<String>) -> Node {
    node(Kind::Go.word()).argument(state.into())
}
