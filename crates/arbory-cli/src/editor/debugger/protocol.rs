//! What the page and the relay say to each other, around the game's own protocol.

use arbory_debug::protocol::{Breakpoint, Request, Update};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "command", rename_all = "camelCase")]
pub enum DebugCommand {
    Attach {
        /// A `GameRow`'s id.
        game: String,
    },
    /// Shows another of the sources. The game stays attached.
    Show {
        link: String,
    },
    /// Leaves the game, or closes the recording or the earlier run that is shown.
    Detach,
    /// Sends the game the saved trees that differ from its own.
    Reload,
    Ask {
        request: Request,
    },
}

/// One event on the page's stream.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DebugNews {
    /// Absent if it is as before.
    pub relay: Option<RelayView>,
    pub updates: Vec<Update>,
}

#[derive(Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RelayView {
    pub games: Vec<GameRow>,
    /// Names the source that is shown. When it changes, older updates are void.
    pub link: Option<String>,
    /// All that could be shown, with the game first.
    pub sources: Vec<Source>,
    pub trees: Vec<GameTree>,
    pub breakpoints: Vec<Breakpoint>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameRow {
    pub id: String,
    pub name: String,
    pub process: u32,
}

/// A run of the game, or a recording.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DebugSource"))]
pub struct Source {
    pub link: String,
    /// The game's; empty for a recording.
    pub name: String,
    pub kind: SourceKind,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DebugSourceKind"))]
#[serde(tag = "is", rename_all = "camelCase")]
pub enum SourceKind {
    Game {
        live: bool,
    },
    EarlierRun {
        /// Its clock when it was last heard of.
        ended: f64,
    },
    Recording,
}

/// A tree of the game or the recording.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameTree {
    pub id: String,
    /// The name under which the editor opens it.
    pub name: String,
    pub standing: TreeStanding,
    /// The checksum of its blob.
    pub version: String,
}

/// How the tree that the editor shows stands to the game's.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TreeStanding {
    Same,
    Differs,
    /// The project's has errors, so it cannot be sent.
    Broken,
    /// The game's own is shown, and cannot be edited.
    Carried,
}
