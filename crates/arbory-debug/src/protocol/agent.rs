//! One agent: its nodes, its blackboard and its past.

use super::{NodeAt, Trouble, TroubleKind, Why};

messages! {
    /// An agent in a list.
    #[derive(Default)]
    pub struct AgentRow {
        /// Its id.
        pub id: String,
        /// The game's name for it, or else `#` and its index.
        pub name: String,
        /// The names of its trees.
        pub trees: Vec<String>,
        /// The names of the variants that it was started as.
        #[serde(default)]
        pub variants: Vec<String>,
        /// The labels of its deepest running nodes.
        pub doing: Vec<String>,
        /// What the last census found wrong with it.
        #[serde(default)]
        pub trouble: Option<TroubleKind>,
        /// Whether it has gone.
        #[serde(default)]
        pub despawned: bool,
    }

    /// The agents in one state.
    #[serde(tag = "state")]
    #[cfg_attr(feature = "typescript", ts(rename = "AgentState"))]
    pub enum Among {
        /// Those in which no node runs.
        Idle,
        /// Those that the last census found flapping, or stuck.
        Troubled {
            /// Which of the two.
            kind: TroubleKind,
        },
        /// All those of one alert.
        Alert {
            /// Its trouble. Only the nodes count.
            trouble: Trouble,
        },
    }

    /// Up to 100 agents, in the order of their indices.
    pub struct AgentPage {
        /// As asked.
        pub search: String,
        /// As asked.
        pub among: Option<Among>,
        /// As asked.
        pub from: u32,
        /// The agents that match.
        pub agents: Vec<AgentRow>,
        /// Where the next page starts, if there may be one.
        pub next: Option<u32>,
    }

    /// The selected agent at one moment.
    pub struct AgentView {
        /// Its id.
        pub agent: String,
        /// The [`Moment::number`] shown.
        pub moment: u32,
        /// Whether a moment was sought, so that the view does not follow the game.
        pub rewound: bool,
        /// The time shown. The present goes no further than the agent was watched.
        pub time: f64,
        /// Its root trees, in the order in which they are ticked.
        pub trees: Vec<TreeState>,
        /// The names of the variants that it had been started as.
        pub variants: Vec<String>,
        /// Its keys of every scope.
        pub board: Vec<BoardEntry>,
        /// The record of this moment's frame, in order.
        pub steps: Vec<TraceStep>,
        /// The position in `steps` up to which the state is shown; none for all of them.
        pub step: Option<u32>,
        /// About the node chosen by [`Request::Explain`](super::Request::Explain), if the agent has it.
        pub why: Option<Why>,
    }

    /// One of an agent's root trees.
    pub struct TreeState {
        /// A [`Program::id`](super::Program::id).
        pub program: String,
        /// The nodes that run, or to which something has happened, by rising index.
        pub nodes: Vec<NodeState>,
    }

    /// What last happened to a node.
    pub struct NodeState {
        /// Its index in the program.
        pub index: u16,
        /// Whether it runs, or else its last result.
        pub outcome: Outcome,
        /// For how long it has been running, or else how long ago that result last came.
        pub seconds: f64,
        /// Whether it was running before the debugger looked, so that `seconds` is a lower bound.
        pub at_least: bool,
    }

    /// What came of asking or ticking a node.
    #[derive(Copy, Eq)]
    #[cfg_attr(feature = "typescript", ts(rename = "NodeOutcome"))]
    pub enum Outcome {
        /// It runs.
        Running,
        /// It succeeded.
        Success,
        /// It failed.
        Failure,
        /// It finished as optional.
        Optional,
        /// Its run was aborted.
        Aborted,
        /// It answered closed.
        Closed,
        /// It answered disabled.
        Disabled,
    }

    /// A key and its value.
    pub struct BoardEntry {
        /// Its name.
        pub name: String,
        /// `agent`, `local`, `param`, `group` or `global`.
        pub scope: String,
        /// Its type.
        #[serde(rename = "type")]
        pub ty: String,
        /// The top node of the call that has it; for a shared key, of the first that declares it.
        pub node: NodeAt,
        /// Its value.
        pub value: String,
        /// Its last change, if one was seen.
        pub change: Option<KeyChange>,
    }

    /// A change of a key.
    pub struct KeyChange {
        /// The value before.
        pub from: String,
        /// When it happened.
        pub time: f64,
        /// Who wrote it.
        pub by: KeyWriter,
    }

    /// Who wrote a key.
    #[serde(tag = "who")]
    pub enum KeyWriter {
        /// One of the agent's nodes.
        Node(NodeAt),
        /// The game's own code, or a reset or reload that it made.
        Game,
        /// The game or another agent: the key is global or a group's.
        Outside,
        /// The debugger.
        Debugger,
    }

    /// One thing that happened in a frame.
    #[serde(tag = "step")]
    pub enum TraceStep {
        /// A node's run began.
        Entered {
            /// The node.
            node: NodeAt,
        },
        /// A node finished, was aborted or was refused, or a leaf went on running.
        Gave {
            /// The node.
            node: NodeAt,
            /// Which of those.
            outcome: Outcome,
        },
        /// A key changed.
        Changed {
            /// Its name.
            key: String,
            /// The new value.
            value: String,
            /// Who wrote it.
            by: KeyWriter,
        },
    }

    /// An addition to the selected agent's timeline.
    pub struct Timeline {
        /// The agent's id.
        pub agent: String,
        /// Whether to drop all the moments that came before this update.
        pub fresh: bool,
        /// The number of the oldest moment that is still kept. Drop those before it.
        pub first: u32,
        /// The time up to which the agent was watched, or at which it was despawned.
        pub until: f64,
        /// New moments, oldest first.
        pub moments: Vec<Moment>,
    }

    /// A frame in which something about the agent changed.
    pub struct Moment {
        /// Counts the agent's moments.
        pub number: u32,
        /// The frame.
        pub frame: String,
        /// Its time.
        pub time: f64,
        /// If the agent was not watched all the way from the moment before, the time at which that stopped.
        pub gap_since: Option<f64>,
        /// Whether the agent was despawned in it.
        pub despawned: bool,
        /// The labels of the deepest nodes that ran after it.
        pub doing: Vec<String>,
        /// The designer's names for the nodes that ran after it, from the top.
        pub branches: Vec<String>,
        /// Whether other nodes ran after it than before.
        pub switched: bool,
        /// Whether a run was aborted in it.
        pub aborted: bool,
        /// The names of the keys that changed.
        pub keys: Vec<String>,
    }
}
