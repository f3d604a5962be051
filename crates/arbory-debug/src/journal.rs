//! What a game writes down, for its client and for a recording alike.

use std::time::Duration;

use arbory_messages::Translated;
use serde::{Deserialize, Serialize};

use crate::outline::Outline;
use crate::protocol::{
    AgentPage, Arming, Attempt, BoardEntry, CrowdError, CrowdView, GameStatus, KeyWriter, Outcome,
    Scene,
};
use crate::wire::TreeChanges;

/// How many of the crowd's latest errors the game keeps for a new reader, and a reader shows.
pub const MOST_ERRORS: usize = 100;

/// A time on the crowd's clock.
pub type Nanos = u64;

pub fn nanos(time: Duration) -> Nanos {
    time.as_nanos().try_into().unwrap_or(Nanos::MAX)
}

pub fn seconds(time: Nanos) -> f64 {
    time as f64 / 1e9
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Entry {
    Status(GameStatus),
    Trees(TreeChanges),
    Program(Outline),
    /// A frame in which something about the followed agent changed.
    Moment(Tick),
    /// One tree's latest tick of those that changed nothing since the last moment.
    Echo(Tick),
    Crowd(CrowdView),
    /// The census has stopped, as far as the client is concerned.
    NoCrowd,
    Scene(Scene),
    /// It is told again whenever a reader joins.
    Error(CrowdError),
    Agents(AgentPage),
    Reloaded(Vec<String>),
    Sent(String),
    /// With the number of the list of breakpoints that it is about.
    Armings(u32, Vec<Arming>),
    Refused(Attempt, Translated),
    /// A recording's last entry.
    End,
}

#[derive(Serialize, Deserialize)]
pub struct Tick {
    pub agent: u64,
    pub frame: u64,
    pub time: Nanos,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Start>,
    pub notes: Vec<Note>,
}

/// An agent's whole state, when it does not follow from the notes so far.
#[derive(Serialize, Deserialize)]
pub struct Start {
    /// Whether the agent has been followed without a gap, as across a reload or a reset.
    pub unbroken: bool,
    /// Whether this is the agent's end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub despawned: bool,
    /// Each program's id, and its running nodes.
    pub trees: Vec<(String, Vec<u16>)>,
    pub board: Vec<BoardEntry>,
    /// The names of the variants that it was started as.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<String>,
}

/// One thing that a tick did. Values are spelt only once a note is to be kept.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Note<V = String> {
    /// The tree's position among the agent's, the node's index, and what happened.
    Node(usize, u16, Event<V>),
    /// The key's position on the board, its new value, and who wrote it.
    Key(usize, V, KeyWriter),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Event<V = String> {
    /// The parameter, its value, and what was read for it.
    Evaluated(String, V, Vec<(String, V)>),
    /// It answered open. This is left out if a sighting of it comes next.
    Opened,
    /// An `Uninterruptible` protects its body in this tick.
    Protects,
    Hindered(Hindrance),
    Expired(Expiry),
    Seen(Sight),
}

/// The event that a `CheckEvent` is about to find too old.
#[derive(Clone, Serialize, Deserialize)]
pub struct Expiry {
    pub event: String,
    pub age: Nanos,
    pub within: Nanos,
}

/// What lies behind a node's next [`Sight`].
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Hindrance {
    CoolingFor(Nanos),
    Late,
    TokenTaken,
    Claimed,
    Evicted,
    DisplacedBy(u16),
    Dismissed,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Sight {
    Entered,
    Running,
    Success,
    Failure,
    Optional,
    Aborted,
    /// Refused at step 1 of admission.
    NotEnabled,
    /// At step 2.
    TooSoon,
    /// At step 3.
    ConditionFalse,
    /// At step 4.
    Closed,
    /// At step 4.
    Disabled,
}

impl Sight {
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Entered | Self::Running => Outcome::Running,
            Self::Success => Outcome::Success,
            Self::Failure => Outcome::Failure,
            Self::Optional => Outcome::Optional,
            Self::Aborted => Outcome::Aborted,
            Self::NotEnabled | Self::Disabled => Outcome::Disabled,
            Self::TooSoon | Self::ConditionFalse | Self::Closed => Outcome::Closed,
        }
    }

    pub fn is_finish(self) -> bool {
        matches!(self, Self::Success | Self::Failure | Self::Optional)
    }

    pub fn is_refusal(self) -> bool {
        matches!(self.outcome(), Outcome::Closed | Outcome::Disabled)
    }
}

impl<V> Note<V> {
    /// Whether stepping stops at it. That a parent still runs goes without saying.
    pub fn is_step(&self, programs: &[impl AsRef<Outline>]) -> bool {
        match *self {
            Self::Node(tree, node, Event::Seen(Sight::Running)) => {
                programs[tree].as_ref().is_leaf(node)
            }
            Self::Node(_, _, Event::Seen(_)) | Self::Key(..) => true,
            Self::Node(..) => false,
        }
    }

    pub fn spelt(self, spell: impl Fn(&V) -> String) -> Note {
        match self {
            Self::Key(slot, value, by) => Note::Key(slot, spell(&value), by),
            Self::Node(tree, node, event) => {
                let event = match event {
                    Event::Evaluated(parameter, value, reads) => {
                        let reads = reads.into_iter().map(|(name, value)| (name, spell(&value)));
                        Event::Evaluated(parameter, spell(&value), reads.collect())
                    }
                    Event::Opened => Event::Opened,
                    Event::Protects => Event::Protects,
                    Event::Hindered(hindrance) => Event::Hindered(hindrance),
                    Event::Expired(expiry) => Event::Expired(expiry),
                    Event::Seen(sight) => Event::Seen(sight),
                };
                Note::Node(tree, node, event)
            }
        }
    }
}
