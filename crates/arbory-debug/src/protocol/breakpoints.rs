//! Where a game is to pause.

use arbory_messages::Translated;

messages! {
    /// Pauses the game at the end of the frame in which something happens.
    pub struct Breakpoint {
        /// The page's own number for it.
        pub id: u32,
        /// The id of the tree that has the node or declares the key. It holds at every call of it.
        pub tree: String,
        /// What it waits for.
        pub trigger: Trigger,
        /// The agents that it is for.
        pub whom: Whom,
        /// An expression on that tree's agent, group and global keys, which must be true at the
        /// end of the agent's tick.
        pub condition: Option<String>,
    }

    /// The agents that a breakpoint is for.
    #[serde(tag = "for")]
    pub enum Whom {
        /// Any, which slows a large crowd.
        Any,
        /// One agent of this run of the game.
        Agent {
            /// Its id.
            id: String,
            /// Its name, by which it is looked for in the next run.
            name: String,
        },
        /// Those to which the game gives this name, whenever they are spawned.
        Named {
            /// The name.
            name: String,
        },
    }

    /// Whether a breakpoint can pause the game.
    pub struct Arming {
        /// A [`Breakpoint::id`].
        pub breakpoint: u32,
        /// Why it cannot; none if it is armed.
        pub obstacle: Option<Translated>,
        /// For how many agents it is armed; none for any.
        pub agents: Option<u32>,
    }

    /// What a breakpoint waits for.
    #[serde(tag = "on")]
    pub enum Trigger {
        /// A node's run begins.
        Enter {
            /// The node's id in its tree.
            node: u32,
        },
        /// A node's run finishes.
        Finish {
            /// The node's id in its tree.
            node: u32,
        },
        /// A node's run is aborted.
        Abort {
            /// The node's id in its tree.
            node: u32,
        },
        /// A key's value changes.
        Change {
            /// Its name.
            key: String,
        },
    }

    /// A breakpoint that has paused the game. Its agent is selected, and shown at that step.
    pub struct BreakpointHit {
        /// A [`Breakpoint::id`].
        pub breakpoint: u32,
        /// The agent's id.
        pub agent: String,
        /// The position in [`AgentView::steps`](super::AgentView::steps) of what set it off.
        pub step: u32,
    }
}

impl Breakpoint {
    /// Makes it fit for the game's next run, in which its agent's id may be another agent's.
    pub fn outlive_run(&mut self) {
        if let Whom::Agent { name, .. } = &self.whom {
            self.whom = Whom::Named { name: name.clone() };
        }
    }
}

impl Arming {
    pub(crate) fn blocked(breakpoint: u32, obstacle: impl Into<Translated>) -> Self {
        Self { breakpoint, obstacle: Some(obstacle.into()), agents: None }
    }
}
