//! Why a node runs, or does not, as facts that the page puts into words.

use super::{NodeAt, Outcome};

messages! {
    /// Why a node runs, or does not.
    pub struct Why {
        /// The node.
        pub node: NodeAt,
        /// An outline, to be read from the top. The first cause is about the node itself.
        pub causes: Vec<Cause>,
    }

    /// One line of an explanation.
    pub struct Cause {
        /// The index of the node that it is about, in the same program.
        pub node: u16,
        /// Its level in the outline, from 0. It explains the last cause before it of a lower level.
        pub depth: u16,
        /// How many seconds before the time shown this was last found; 0 if in that frame.
        pub ago: f64,
        /// Whether it was found before its tree's latest tick, and so may no longer hold.
        pub earlier: bool,
        /// What was found.
        pub fact: Fact,
        /// The node's expressions that bear on it.
        pub evaluations: Vec<Evaluation>,
    }

    /// What was found of a node. Other nodes are named by index.
    #[serde(tag = "is", rename_all_fields = "camelCase")]
    pub enum Fact {
        /// It was admitted, and runs. The causes beneath it say why nothing ahead of it does.
        Running {
            /// For how long.
            seconds: f64,
            /// Whether its start was not seen, so that `seconds` is a lower bound.
            at_least: bool,
        },
        /// The latest tick has asked it, and has neither refused nor ticked it.
        Open,
        /// The tick is under way, and has not come to it.
        NotYet,
        /// It ran, and finished.
        Finished {
            /// Success, failure or optional.
            outcome: Outcome,
        },
        /// Step 1 of admission: its `enabled` was false.
        Disabled,
        /// Step 2: its `interval` had not passed.
        Interval {
            /// The seconds that were left then.
            left: f64,
        },
        /// Step 3: its `when` or `while` was false. The evaluation says which.
        ConditionFalse,
        /// Step 4: it was cooling down.
        Cooldown {
            /// The seconds that were left then.
            left: f64,
        },
        /// Step 4: a `Filter` had reached its `limit`.
        LimitReached,
        /// Step 4: the game's `can_run` said no.
        CannotRun,
        /// Step 4: it answers as its children do, and the causes beneath it closed them.
        ChildClosed,
        /// Step 4: likewise, and its child was disabled.
        ChildDisabled,
        /// Others held its token, or had won it.
        TokenTaken,
        /// It had claimed what agents share, and the claim had yet to be granted.
        Claimed,
        /// Its token had been taken away, because its agent had left its group or was loaded alone.
        Evicted,
        /// Step 4: a `Guard`'s token was the entity `none`.
        NoToken,
        /// An `Uninterruptible` protects its body in this tick.
        Protects,
        /// It could not take over, because the running branch was protected.
        Held {
            /// The `Uninterruptible`.
            by: u16,
        },
        /// It is in the body of a `Suspend`, which the latest tick left standing.
        Suspended {
            /// That `Suspend`.
            by: u16,
        },
        /// Its parent is a `Timeline`, whose run has not come to its `starts`.
        NotDue,
        /// It is a `State`, and its machine has ticked another.
        OtherState {
            /// That one.
            current: u16,
        },
        /// It is a `Go` that was not tried, because another had applied.
        TransitionFirst {
            /// That `Go`.
            by: u16,
        },
        /// It is a `Go` that was not tried, because the state did not give the result that its `after` names.
        AwaitsResult {
            /// The state that was ticked.
            state: u16,
        },
        /// Its time was up.
        TimeUp,
        /// A `CheckEvent` failed, because its event had grown too old without being consumed.
        EventExpired {
            /// The event's name.
            event: String,
            /// How many seconds old the event was.
            age: f64,
            /// The greatest age that the check takes.
            within: f64,
        },
        /// It was aborted so that another branch could run.
        Interrupted {
            /// That branch.
            by: u16,
        },
        /// It was aborted because of what happened to a node above it.
        AbortedWith {
            /// That node; 0 if the tree was reset, stopped or reloaded.
            ancestor: u16,
        },
        /// Its parent decided to abort it: a game's composite, a `Timeline`, or a node that has its result.
        Dismissed {
            /// That parent.
            by: u16,
        },
        /// It was aborted because an `End` ended its tree.
        Ended {
            /// That `End`, which may be the node itself.
            by: u16,
        },
        /// The agent has been despawned.
        Despawned,
        /// It was not reached, because a `Guard` or a shared gate above it waits for its token.
        AncestorWaits {
            /// That node.
            ancestor: u16,
        },
        /// It was not reached, because a node above it does not run.
        AncestorIdle {
            /// That node.
            ancestor: u16,
        },
        /// It was not reached, because a sibling runs, or ended their parent's run.
        SiblingFirst {
            /// That sibling.
            sibling: u16,
        },
        /// Its parent passed over it: for another case, a higher weight or a draw.
        NotChosen {
            /// The child that was picked, if any was.
            chosen: Option<u16>,
        },
        /// No tick of it has been seen.
        NotTicked,
    }

    /// An expression, as a tick evaluated it.
    pub struct Evaluation {
        /// The property or parameter, such as `when`.
        pub parameter: String,
        /// The expression as written; empty if the node works it out, as `CheckDistance` does.
        pub text: String,
        /// What it came to.
        pub value: String,
        /// How many seconds before the time shown.
        pub ago: f64,
        /// The keys and conditions that it read, in order.
        pub reads: Vec<Reading>,
    }

    /// A key or a condition that an expression read.
    pub struct Reading {
        /// Its name.
        pub name: String,
        /// What it gave.
        pub value: String,
    }
}
