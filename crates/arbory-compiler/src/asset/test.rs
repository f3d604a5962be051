use std::time::Duration;

use arbory_runtime::Status;

use super::{Setting, Spanned};

/// A test of trees without the game: steps that run in order on one fresh agent.
#[derive(Clone, Debug, PartialEq)]
pub struct TestAsset {
    /// Its name.
    pub name: Spanned<String>,
    /// The length of each frame.
    pub dt: Duration,
    /// The seed of the agent's generator.
    pub seed: u64,
    /// Its steps.
    pub steps: Vec<Spanned<Step>>,
    /// Whether the reader reported an error in it, so that it cannot be run.
    pub broken: bool,
}

/// One step of a test.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Starts the tree with this name.
    Start(Spanned<String>),
    /// Says what one of the game's nodes gives.
    Stub {
        /// The node's name.
        node: Spanned<String>,
        /// Its results, by call within a run; the last repeats.
        results: Vec<Spanned<Status>>,
    },
    /// Writes a key. The value is spelt as a default is, so it is read once the type is known.
    Set {
        /// The key's name.
        key: Spanned<String>,
        /// The values after the name.
        values: Vec<Setting>,
        /// The values of each `-` line, if there is a block.
        items: Option<Vec<Spanned<Vec<Setting>>>>,
    },
    /// Raises the event with this name on the agent.
    Send(Spanned<String>),
    /// Runs frames.
    Tick {
        /// How many.
        count: u64,
        /// What the last started tree must give in the last of them.
        status: Option<Spanned<Status>>,
        /// The calls that the last of them must make.
        trace: Option<Spanned<String>>,
    },
    /// Checks that an expression is true.
    Expect(Setting),
    /// Stops every tree, in the order started.
    Stop {
        /// The calls that this must make.
        trace: Option<Spanned<String>>,
    },
}
