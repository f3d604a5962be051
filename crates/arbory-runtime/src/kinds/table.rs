//! The rows, in the order of their kinds' numbers. Blobs store parameters by position, so a
//! kind's parameters are only ever added at the end.

use super::row::{Children, Family, Form, Kind, KindInfo, Omitted, ParameterInfo, Traits};
use crate::model::Status::{self, Failure, Optional, Running, Success};
use crate::model::{Type, Value};

type Text = &'static str;

/// A macro, since a `const fn` could not keep the borrowed list of parameters alive.
macro_rules! row {
    ($kind:ident, $family:ident, $children:expr, [$($is:ident)*], $results:expr, $parameters:expr, $help:literal) => {
        KindInfo {
            kind: Kind::$kind,
            family: Family::$family,
            children: $children,
            traits: Traits { $($is: true,)* results: $results, ..Traits::NONE },
            parameters: $parameters,
            help: $help,
        }
    };
}

const ANY: &[Status] = Status::ALL;
const NOT_OPTIONAL: &[Status] = &[Success, Failure, Running];
const YES_OR_NO: &[Status] = &[Success, Failure];

const fn parameter(name: Text, form: Form, omitted: Omitted, help: Text) -> ParameterInfo {
    ParameterInfo { name, positional: false, form, omitted, help }
}

const fn argument(name: Text, form: Form, help: Text) -> ParameterInfo {
    ParameterInfo { name, positional: true, form, omitted: Omitted::Required, help }
}

const fn required(name: Text, ty: Type, help: Text) -> ParameterInfo {
    parameter(name, Form::Value(ty), Omitted::Required, help)
}

const fn unset(name: Text, form: Form, help: Text) -> ParameterInfo {
    parameter(name, form, Omitted::Unset, help)
}

const fn flag(name: Text, default: bool, help: Text) -> ParameterInfo {
    parameter(name, Form::Value(Type::Bool), Omitted::Value(Value::Bool(default)), help)
}

const fn int(name: Text, help: Text) -> ParameterInfo {
    parameter(name, Form::Value(Type::Int), Omitted::Value(Value::Int(0)), help)
}

const fn float(name: Text, help: Text) -> ParameterInfo {
    parameter(name, FLOAT, Omitted::Value(Value::Float(0.0)), help)
}

const fn word(name: Text, words: &'static [Text], default: Text, help: Text) -> ParameterInfo {
    parameter(name, Form::Word(words), Omitted::Word(default), help)
}

const FLOAT: Form = Form::Value(Type::Float);
const WRITTEN_KEY: Form = Form::Key { written: true };
const RESULTS: &[Text] = &["success", "failure", "optional"];
const FINISHES: &[Text] = &["success", "failure", "any"];
const SCOPES: &[Text] = &["agent", "global"];
const AUDIENCES: &[Text] = &["agent", "global", "group"];
const TEST_AND_BODY: Children = Children::roles(&["test", "body"], Some(0));

const DYNAMIC: ParameterInfo = flag(
    "dynamic",
    false,
    "Start again at the front on every tick, so that a child ahead can take over.",
);
const OVERLAP: ParameterInfo = flag(
    "overlap",
    false,
    "When a child takes over, let its action enter before the old one exits.",
);
const INTO: ParameterInfo =
    unset("into", WRITTEN_KEY, "A key that gets the value that the event carries.");
const LIMIT: ParameterInfo = required("seconds", Type::Float, "How long a run may last.");
const ATTEMPTS: ParameterInfo =
    int("times", "The most passes, after which it fails; 0 or less is no limit.");
const ALL_OPTIONAL: ParameterInfo = unset(
    "all_optional",
    Form::Word(RESULTS),
    "What to give, in place of the usual result, if every child gives optional.",
);
const UNTIL: ParameterInfo =
    unset("until", Form::Word(&["success", "failure"]), "A result that ends it early.");
const PACE: ParameterInfo = word(
    "pace",
    &["each_tick", "at_once"],
    "each_tick",
    "Start the next pass in the next tick, or at once. At once needs a literal `times`, and its child counts that many times toward the limit on nodes.",
);

#[rustfmt::skip]
pub(super) const KINDS: &[KindInfo] = &[
    row!(Root, Root, Children::ONE, [], ANY,
        &[unset("wake", Form::Name, "Events, with spaces between, that make the next tick real however soon it comes."),
          flag("spread", false, "With an `interval`: give each agent its own moment in it, so that they do not all think in one frame.")],
        "The top of a tree, which gives its child's result. Its `interval` is the tree's tick rate."),

    row!(PrioritySelector, Gated, Children::MANY, [], ANY, &[],
        "Runs the first child that is open, aborting any other, and gives its result without going on to the next. Closed if no child is open."),
    row!(PacedSequence, Gated, Children::MANY, [], NOT_OPTIONAL, &[],
        "Runs its children in order, one a tick, until one fails. Closed if its current child is."),
    row!(GatedParallel, Gated, Children::MANY, [runs_together], NOT_OPTIONAL,
        &[word("until", &["all", "any"], "all", "End when all children have finished, or with the first success or failure.")],
        "Runs its children together, and fails if any failed. Closed if any child is, finished or not."),
    row!(ParallelFlexible, Gated, Children::MANY, [runs_together], &[Success, Running], &[],
        "Runs whichever children are open, and succeeds once none gives running. Closed if no child is open."),

    row!(CooldownGate, Wrapper, Children::ONE, [remembers], ANY,
        &[required("seconds", Type::Float, "How long it stays closed."),
          word("since", &["start", "end"], "start", "Count from when the last run began, or from when it finished or was aborted."),
          unset("shared", Form::Name, "A name under which several gates share a cooldown."),
          word("scope", AUDIENCES, "agent", "Whose cooldown it is. In a group or the whole crowd, one agent passes for each cooldown.")],
        "Closed for a while after each run."),
    row!(Filter, Wrapper, Children::ONE, [remembers], ANY,
        &[float("cooldown", "Seconds for which a finish blocks it."),
          int("limit", "Finishes after which it is blocked for good; 0 or less is no limit."),
          word("count", FINISHES, "any", "Which finishes count. An abort never does."),
          word("blocked", &["closed", "optional"], "closed", "Whether blocked means closed, or disabled.")],
        "Blocked for a while after its child finishes, and for good after a number of finishes."),
    row!(TimeLimit, Wrapper, Children::ONE, [], ANY, &[LIMIT],
        "Fails when its time is up, without ticking its child again."),
    row!(Timeout, Wrapper, Children::ONE, [], ANY, &[LIMIT],
        "Ticks its child, then fails if the child is still running and the time is up."),
    row!(Finally, Wrapper, Children::roles(&["body", "cleanup"], Some(1)), [], ANY, &[],
        "Gives the body's result, and ticks the cleanup once whenever the run ends, finished or aborted."),
    row!(SubTree, Wrapper, Children::NONE, [remembers testable], ANY, &[],
        "Runs another tree, with state of its own for this call. Its argument names the tree, `tree=` gives that tree's id, and any other property binds one of that tree's `param` keys."),

    row!(Sequence, Ordered, Children::MANY, [testable], ANY, &[DYNAMIC, OVERLAP, ALL_OPTIONAL],
        "Runs its children in order until one fails. Succeeds if none does."),
    row!(Selector, Ordered, Children::MANY, [testable], ANY, &[DYNAMIC, OVERLAP, ALL_OPTIONAL],
        "Runs its children in order until one succeeds. Fails if none does."),
    row!(RandomSequence, Ordered, Children::MANY, [chooses], NOT_OPTIONAL, &[],
        "A `Sequence` whose order is shuffled once a run."),
    row!(RandomSelector, Ordered, Children::MANY, [chooses], NOT_OPTIONAL, &[],
        "A `Selector` whose order is shuffled once a run."),
    row!(FlipSelector, Ordered, Children::MANY, [chooses remembers], NOT_OPTIONAL, &[],
        "A `Selector` that remembers its order, and moves a child that succeeds to the end."),
    row!(UtilitySelector, Ordered, Children::MANY, [chooses weighs], NOT_OPTIONAL,
        &[DYNAMIC, OVERLAP, float("inertia", "Added to the running child's weight when it is dynamic.")],
        "A `Selector` that tries its children by `weight`, highest first."),
    row!(ProbabilitySelector, Ordered, Children::MANY, [chooses weighs], NOT_OPTIONAL,
        &[float("fail_chance", "The probability that it fails without trying any child.")],
        "A `Selector` whose order is drawn once a run, by `weight`. Weights not above 0 are left out."),

    row!(Parallel, Composite, Children::MANY, [runs_together], ANY,
        &[word("policy", &["first_failure", "first_success", "first_finish", "main"], "first_failure", "Which result decides. If none does, the first three give success, failure and optional. With main, the first child decides and the rest run in the background."),
          flag("dynamic", false, "Run finished children again."),
          unset("successes", Form::Value(Type::Int), "In place of a policy: succeed once this many children have, and fail once too few are left."),
          unset("failures", Form::Value(Type::Int), "In place of a policy: fail once this many children have. Without `successes`, succeed if all finish first."),
          word("decide", &["each_tick", "at_once", "at_end"], "each_tick", "When to look at `successes` and `failures`: after all the children's turns, after each child's, or once all have finished."),
          ALL_OPTIONAL],
        "Ticks every unfinished child, and gives the first deciding result."),
    row!(StepSequencer, Composite, Children::MANY, [chooses remembers], ANY, &[],
        "Runs one child and gives its result. Each time that one finishes, it remembers to use the next."),
    row!(Switch, Composite, Children::MANY, [chooses], ANY,
        &[parameter("case", Form::Expression, Omitted::Required, "An int or an enum. It picks the child whose `is` lists it or, if no child has `is`, the child at that place, from 0."),
          word("out_of_range", &["fail", "wrap"], "fail", "What a case without a child does."),
          flag("dynamic", false, "Read `case` on every tick, and abort the old child when it changes.")],
        "Runs the child that a number or an enum picks."),
    row!(BinarySelector, Composite, Children::roles(&["test", "then", "else"], Some(0)), [chooses], ANY,
        &[flag("dynamic", false, "Test on every tick, and abort the old side when the answer changes.")],
        "Runs one of two children, as a test decides."),

    row!(Invert, Decorator, Children::ONE, [testable], ANY, &[], "Swaps success and failure."),
    row!(AlwaysSuccess, Decorator, Children::ONE, [testable], &[Success, Running], &[], "Turns any finish into success."),
    row!(AlwaysFail, Decorator, Children::ONE, [testable], &[Failure, Running], &[], "Turns any finish into failure."),
    row!(Optional, Decorator, Children::ONE, [testable], &[Optional, Running], &[], "Turns any finish into optional, which its parent ignores."),
    row!(Remapper, Decorator, Children::ONE, [testable], ANY,
        &[word("success", RESULTS, "success", "What to give in place of success."),
          word("failure", RESULTS, "failure", "What to give in place of failure.")],
        "Gives other results in place of its child's."),
    row!(Repeat, Decorator, Children::ONE, [], ANY,
        &[int("times", "How many passes; 0 or less is for ever."), UNTIL, PACE],
        "Runs its child again and again, and gives the last pass's result."),
    row!(UntilSuccess, Decorator, Children::ONE, [may_wait], NOT_OPTIONAL, &[ATTEMPTS, PACE], "Runs its child until it succeeds, then succeeds."),
    row!(UntilFail, Decorator, Children::ONE, [may_wait], NOT_OPTIONAL, &[ATTEMPTS, PACE], "Runs its child until it fails, then succeeds."),
    row!(Iterator, Decorator, Children::ONE, [], ANY,
        &[unset("count", Form::Value(Type::Int), "How many passes. It fails for 0 or less."),
          unset("index", WRITTEN_KEY, "An int key that gets each pass's number, from 0."),
          unset("list", Form::Key { written: false }, "A list to walk, in place of `count`. Items that leave it during the run are passed over."),
          unset("item", WRITTEN_KEY, "A key that gets each pass's item of the list."),
          UNTIL],
        "Runs its child once for each number or item, one pass a tick at most, and gives the last pass's result."),
    row!(Conditional, Decorator, TEST_AND_BODY, [], ANY,
        &[flag("dynamic", false, "Test on every tick, not only as the run starts."),
          word("otherwise", RESULTS, "failure", "What to give when the test does not hold.")],
        "Runs the body if the test holds."),
    row!(WaitUntil, Decorator, Children { min: 1, ..TEST_AND_BODY }, [may_wait], ANY, &[],
        "Gives running until the test holds once, then the body's result, or success without a body."),
    row!(Interruptor, Decorator, TEST_AND_BODY, [], ANY, &[],
        "Runs the body, but fails on any tick on which the test holds."),
    row!(Guard, Decorator, Children::ONE, [may_wait], ANY,
        &[required("token", Type::String, "The token's name. With a `scope`, an expression may also give an entity, which reserves that thing."),
          word("busy", &["fail", "wait"], "fail", "What to do while others hold the token."),
          word("scope", AUDIENCES, "agent", "Who shares the token: the agent's trees, all agents, or the agent's group."),
          unset("count", Form::Value(Type::Int), "With a `scope`: how many may hold it at once. Without this, one may.")],
        "Holds a token while its child runs."),
    row!(Monitor, Decorator, Children::roles(&["watched", "reaction"], None), [], ANY,
        &[word("on", FINISHES, "failure", "The result that sets the reaction off."),
          word("result", &["watched", "reaction"], "watched", "Whose result to give after the reaction.")],
        "Runs a reaction to its end when the watched child gives a certain result."),

    row!(Wait, Leaf, Children::NONE, [], &[Success, Running],
        &[required("seconds", Type::Float, "How long.")],
        "Gives running for a while, then success."),
    row!(NoOp, Leaf, Children::NONE, [testable], &[Success], &[], "Succeeds."),
    row!(End, Leaf, Children::NONE, [], &[], &[],
        "Ends the tree or subtree that it is written in with success, aborting all that runs there."),
    row!(CheckBlackboard, Leaf, Children::NONE, [testable], YES_OR_NO,
        &[argument("expression", Form::Value(Type::Bool), "What must be true.")],
        "Succeeds if an expression is true."),
    row!(CheckDistance, Leaf, Children::NONE, [testable], YES_OR_NO,
        &[unset("from", Form::Expression, "A vec2 or vec3."),
          unset("to", Form::Expression, "A vector of the same type."),
          unset("distance", FLOAT, "A distance, in place of `from` and `to`."),
          unset("less_than", FLOAT, "The distance must be below this."),
          unset("greater_than", FLOAT, "The distance must be above this.")],
        "Succeeds if a distance lies strictly within bounds."),
    row!(SetBlackboard, Leaf, Children::NONE, [testable], &[Success],
        &[argument("key", WRITTEN_KEY, "The key to write."),
          argument("value", Form::Expression, "Always an expression, so text is written `\"'flee'\"`.")],
        "Writes a key, and succeeds."),
    row!(SendEvent, Leaf, Children::NONE, [testable], &[Success],
        &[argument("event", Form::Event, "The event's name."),
          word("scope", AUDIENCES, "agent", "Raise it on this agent at once, or at the end of the frame on every agent, or on each of its group."),
          unset("to", Form::Value(Type::Entity), "In place of a scope: raise it on this entity's agent at the end of the frame."),
          unset("value", Form::Expression, "What it carries, if the event is declared with a type.")],
        "Raises an event, and succeeds."),
    row!(CheckEvent, Leaf, Children::NONE, [testable], YES_OR_NO,
        &[argument("event", Form::Event, "The event's name."),
          unset("within", FLOAT, "The event must be no more than this many seconds old. Without it, the event's `lasts` counts, which is 1 by default."),
          unset("scope", Form::Word(SCOPES), "Look only at the agent's own events, or only at global ones, not at both in that order."),
          flag("consume", true, "Clear the event that was found."),
          INTO],
        "Succeeds if a fresh event is waiting, and takes the oldest."),

    row!(Slot, Composite, Children::NONE, [chooses remembers], ANY,
        &[required("run", Type::Tree, "The tree to run. It fails for none."),
          flag("dynamic", false, "Read `run` on every tick, and abort the old tree when it changes.")],
        "Runs a tree that is chosen at run time from those that fit a slot. Its argument names the slot, and any other property binds one of the slot's parameters."),
    row!(Service, Decorator, Children::roles(&["service", "body"], Some(0)), [], ANY,
        &[required("every", Type::Float, "Seconds between the service's ticks.")],
        "Runs the body, and before it ticks the service at the start and then at an interval, to keep keys fresh."),
    row!(ResumingSequence, Ordered, Children::MANY, [remembers], ANY,
        &[word("after_failure", &["restart", "resume"], "restart", "Whether the run after a failure starts at the first child, or at the one that failed."), ALL_OPTIONAL],
        "A `Sequence` that starts again at the child at which it was interrupted."),
    row!(PickBest, Leaf, Children::NONE, [testable], YES_OR_NO,
        &[parameter("list", Form::Expression, Omitted::Required, "The list to choose from."),
          parameter("item", WRITTEN_KEY, Omitted::Required, "A key that gets each item in turn, for `where` and `score` to read."),
          unset("where", Form::Value(Type::Bool), "False passes the item over."),
          required("score", Type::Float, "How good the item is. The first of the highest wins."),
          parameter("into", WRITTEN_KEY, Omitted::Required, "A key that gets the best item.")],
        "Picks the best item of a list in one tick. Fails if there is none."),
    row!(WaitEvent, Leaf, Children::NONE, [may_wait], &[Success, Running],
        &[argument("event", Form::Event, "The event's name."), INTO],
        "Gives running until an event is raised after its run began, then takes it and succeeds."),
    row!(Uninterruptible, Wrapper, Children::ONE, [], ANY,
        &[unset("unless", Form::Value(Type::Bool), "While this is true, it protects nothing.")],
        "While its child runs, nothing above it aborts that. What was put off happens afterwards."),
    row!(Suspend, Decorator, Children { min: 1, ..Children::roles(&["body", "meanwhile"], None) }, [chooses runs_together], ANY,
        &[required("during", Type::Bool, "While this is true, the body stands still.")],
        "Holds the body and its timers where they are for a while, and runs the second child meanwhile."),
    row!(Timeline, Composite, Children::MANY, [chooses runs_together], NOT_OPTIONAL,
        &[unset("seconds", FLOAT, "When it succeeds. Without this, it succeeds once all its children have finished.")],
        "Starts each child at its `starts`, and aborts it at its `ends`. Fails if a child does."),
    row!(StateMachine, Composite, Children::MANY, [chooses], ANY, &[],
        "Runs one `State` at a time, from the first. A `Go` directly under it applies in every state."),
    row!(State, Composite, Children::ANY, [], ANY,
        &[argument("state", Form::Name, "The state's name.")],
        "A state of a `StateMachine`. It holds one body, and the `Go`s that leave it."),
    row!(Go, Leaf, Children::NONE, [testable], YES_OR_NO,
        &[argument("state", Form::Name, "The state to go to."),
          unset("on", Form::Event, "An event that must be waiting. Going takes it."), INTO,
          unset("after", Form::Word(FINISHES), "Be tried when the body gives this result, and not before each tick of it.")],
        "Goes to another state when its `when` and its event allow."),
];

const _: () = {
    assert!(KINDS.len() == Kind::ALL.len() - 1, "every kind but `Game` needs a row");
    let mut number = 0;
    while number < KINDS.len() {
        assert!(KINDS[number].kind as usize == number, "a kind's row is at its number");
        number += 1;
    }
};

impl Kind {
    /// The rows of the table, in the order that the node reference lists them.
    pub fn table() -> &'static [KindInfo] {
        KINDS
    }

    /// This kind's row; `None` for [`Kind::Game`].
    pub fn info(self) -> Option<&'static KindInfo> {
        KINDS.get(self as usize)
    }

    /// The row of the built-in kind with this name.
    pub fn named(name: &str) -> Option<&'static KindInfo> {
        Self::from_word(name)?.info()
    }

    /// What tools may rely on of this kind, or of any of the game's nodes.
    pub fn traits(self) -> Traits {
        self.info().map_or(
            Traits { chooses: true, may_wait: true, results: ANY, ..Traits::NONE },
            |info| info.traits,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_fit_their_parameters() {
        for parameter in Kind::table().iter().flat_map(|info| info.parameters) {
            assert!(!crate::model::RESERVED_PARAMETERS.contains(&parameter.name));
            match (&parameter.omitted, parameter.form) {
                (Omitted::Value(value), form) => assert_eq!(form, Form::Value(value.ty())),
                (Omitted::Word(word), Form::Word(words)) => assert!(words.contains(word)),
                (omitted, _) => assert!(matches!(omitted, Omitted::Required | Omitted::Unset)),
            }
        }
    }
}
