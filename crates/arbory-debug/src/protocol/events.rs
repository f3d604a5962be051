//! Events that the debugger sends.

messages! {
    /// An event that one of the game's trees waits for.
    pub struct KnownEvent {
        /// Its name.
        pub name: String,
        /// The type of its value, if a tree reads that.
        #[serde(rename = "type")]
        pub ty: Option<String>,
    }

    /// Who gets an event.
    #[derive(Copy, Eq)]
    pub enum Receivers {
        /// The selected agent.
        Agent,
        /// Each agent of its group.
        Group,
        /// Every agent.
        Everyone,
    }
}
