//! Who holds each token that agents share, and who waits.

use super::Branch;

messages! {
    /// The shared tokens that were held or claimed at one time.
    #[derive(Default)]
    pub struct Tokens {
        /// How many there were.
        pub count: u32,
        /// The first 50: the selected agent's, and then those for which the most agents wait.
        pub listed: Vec<SharedToken>,
    }

    /// A `Guard`'s token or a `CooldownGate`'s turn, in one group or in the whole crowd.
    pub struct SharedToken {
        /// Its name or its entity. A gate without a `shared` name has that node's label.
        pub name: String,
        /// Whether it is a gate's.
        pub gate: bool,
        /// The number of the group that shares it; none if all agents do.
        pub group: Option<u32>,
        /// Those that hold it, or have been granted it.
        pub holders: Claimants,
        /// Those that wait, in the order in which they would get it.
        pub waiters: Claimants,
    }

    /// Some of the claims on a token. Two nodes of one agent make two claims.
    #[derive(Default)]
    pub struct Claimants {
        /// How many there are.
        pub count: u32,
        /// The first 10, and any of the selected agent's.
        pub listed: Vec<Claimant>,
    }

    /// One node of one agent.
    pub struct Claimant {
        /// The agent's id.
        pub agent: String,
        /// The agent's name.
        pub name: String,
        /// The `Guard` or the gate.
        pub at: Branch,
        /// The seconds for which it has waited, if it waits.
        pub waited: Option<f64>,
    }
}
