//! What the editor's page asks and is told, in the same words for a live game and a recording.
//!
//! Ids and other 64-bit numbers are strings, times are seconds on the crowd's clock, and values
//! are spelt for people. As JSON, names are in camel case.

/// Gives each type the traits that every message has.
macro_rules! messages {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod agent;
mod breakpoints;
mod crowd;
mod events;
mod scene;
mod tokens;
mod why;

pub use agent::*;
use arbory_messages::Translated;
pub use breakpoints::*;
pub use crowd::*;
pub use events::*;
pub use scene::*;
pub use tokens::*;
pub use why::*;

messages! {
    /// What the page asks. A recording refuses whatever needs the game.
    #[serde(tag = "ask")]
    #[cfg_attr(feature = "typescript", ts(rename = "DebugRequest"))]
    pub enum Request {
        /// Asks for one page of agents, which comes once, as [`Update::Agents`].
        Agents {
            /// Part of the name of an agent, of one of its trees or variants, or of a node or subtree that it runs, in
            /// any case. Empty for all.
            search: String,
            /// Only the agents in this state.
            among: Option<Among>,
            /// 0, or the `next` of the page before.
            from: u32,
        },
        /// Chooses the agent to follow, and leaves any rewind.
        Select {
            /// Its id.
            agent: Option<String>,
        },
        /// Chooses the node that [`AgentView::why`] explains from now on.
        Explain {
            /// The node. It is followed across reloads.
            node: Option<NodeAt>,
        },
        /// Shows the agent as it was. The game runs on.
        Seek {
            /// A [`Moment::number`]; none for the present, or a recording's end.
            moment: Option<u32>,
            /// A position in [`AgentView::steps`], to show the state just after it; none for the
            /// end of the frame.
            step: Option<u32>,
        },
        /// Pauses the game between two frames.
        Pause,
        /// Lets the game run, and shows the present.
        Resume,
        /// Shows the next step of the record. After the last, a paused game runs one frame.
        Step,
        /// Shows the end of the next moment. At the present, the game runs one frame and pauses.
        StepFrame,
        /// Writes a key of the selected agent.
        SetKey {
            /// The key's [`BoardEntry::node`].
            node: NodeAt,
            /// Its name.
            key: String,
            /// The value, as a tree file would spell it.
            text: String,
        },
        /// Raises an event, as the game's `send` does.
        SendEvent {
            /// A [`KnownEvent::name`].
            event: String,
            /// Its value, as a tree file would spell it. Empty for its type's zero, or if it has no type.
            text: String,
            /// Who gets it.
            to: Receivers,
        },
        /// Replaces all the breakpoints. [`Update::Breakpoints`] says which are armed.
        SetBreakpoints {
            /// The new ones.
            breakpoints: Vec<Breakpoint>,
        },
        /// Starts or stops [`Update::Crowd`], which costs the game some time.
        WatchCrowd {
            /// What counts as flapping and as stuck; none to stop.
            limits: Option<Limits>,
        },
        /// Tells the game that a circle of its scene was dragged.
        Drag(Drag),
    }

    /// What the page is told. Each replaces the last of its kind, unless it says otherwise.
    #[serde(tag = "tell")]
    #[cfg_attr(feature = "typescript", ts(rename = "DebugUpdate"))]
    pub enum Update {
        /// The state of the game. It is the first update.
        Status(GameStatus),
        /// One more table of nodes. It comes before any update that names it.
        Program(Program),
        /// A page of agents.
        Agents(AgentPage),
        /// The selected agent, at the present or at the moment sought.
        Agent {
            /// None if no agent is selected, or if it has not been ticked since.
            view: Option<Box<AgentView>>,
        },
        /// More of the selected agent's timeline.
        Timeline(Timeline),
        /// The heat map, the profile and the alerts, as they were at the moment shown.
        Crowd(CrowdView),
        /// The crowd was not being counted at the moment shown.
        NoCrowd,
        /// Which breakpoints are armed.
        Breakpoints {
            /// One for each breakpoint.
            armings: Vec<Arming>,
        },
        /// The events that can be sent.
        Events {
            /// By name.
            events: Vec<KnownEvent>,
        },
        /// The game has raised an event.
        Sent {
            /// Its name.
            event: String,
        },
        /// The crowd's latest errors.
        Errors {
            /// Oldest first.
            errors: Vec<CrowdError>,
        },
        /// The game's own picture.
        Scene(Scene),
        /// The game has taken the trees that it was sent.
        Reloaded {
            /// The names of those that changed.
            trees: Vec<String>,
        },
        /// The game has refused something.
        Refused {
            /// What it was asked to do.
            what: Attempt,
            /// Why not.
            problem: Translated,
        },
    }

    /// Something that went wrong in the crowd, as the game's log has it.
    pub struct CrowdError {
        /// How many came before it.
        pub number: u32,
        /// When the debugger learnt of it.
        pub time: f64,
        /// What went wrong.
        pub message: Translated,
    }

    /// What a game may refuse.
    #[derive(Copy, Eq)]
    pub enum Attempt {
        /// To follow an agent.
        Select,
        /// To write a key.
        SetKey,
        /// To raise an event.
        SendEvent,
        /// To take new trees.
        Reload,
    }

    /// The state of the game, or of a recording.
    pub struct GameStatus {
        /// The game's name.
        pub name: String,
        /// Where the updates come from.
        pub link: Link,
        /// Whether the game is paused.
        pub paused: bool,
        /// Whether it has stopped running frames, or in a pause has stopped answering.
        #[serde(default)]
        pub stalled: bool,
        /// The breakpoint that paused it, if one did.
        pub hit: Option<BreakpointHit>,
        /// How many frames it has run since the debugger was attached.
        pub frame: String,
        /// The crowd's clock.
        pub time: f64,
        /// How many agents it has.
        pub agents: u32,
        /// The agent that is followed. The game and breakpoints also choose one.
        pub selected: Option<AgentRow>,
    }

    /// Where updates come from.
    #[derive(Copy, Eq)]
    #[cfg_attr(feature = "typescript", ts(rename = "DebugLink"))]
    pub enum Link {
        /// A running game.
        Live,
        /// A game that has gone, or that another client has taken. Its timeline can still be read.
        Lost,
        /// A whole recording.
        Recording,
        /// A recording that ends early, as after a crash.
        CutRecording,
    }

    /// A root tree with its subtrees and slots expanded, as agents run it. A reload makes a new one.
    pub struct Program {
        /// Its id.
        pub id: String,
        /// The root tree's id.
        pub tree: String,
        /// The root tree's name.
        pub name: String,
        /// Its nodes by index, each before those beneath it. The first is the `Root`.
        pub nodes: Vec<ProgramNode>,
    }

    /// A node at one call site.
    pub struct ProgramNode {
        /// The id of the tree that it is written in.
        pub tree: String,
        /// Its id in that tree.
        pub id: u32,
        /// The index of the node above it. A subtree's top node is under its `SubTree`. That of a
        /// tree in a slot is under its own `Root`, which is under the `Slot`.
        pub parent: Option<u16>,
        /// The designer's name for it, or else its state's or its kind's. A `Go` has an arrow and its state.
        pub label: String,
        /// Its kind as tree files spell it.
        pub kind: String,
        /// Whether it is of a built-in kind. A game's node may have the name of a kind that came later.
        #[serde(default)]
        pub built_in: bool,
    }

    /// Names a node.
    pub struct NodeAt {
        /// A [`Program::id`].
        pub program: String,
        /// A position in [`Program::nodes`].
        pub index: u16,
    }
}

impl GameStatus {
    pub(crate) fn blank(name: String, link: Link) -> Self {
        let frame = "0".into();
        Self {
            name,
            link,
            paused: false,
            stalled: false,
            hit: None,
            frame,
            time: 0.0,
            agents: 0,
            selected: None,
        }
    }
}
