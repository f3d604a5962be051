//! All that happens to an agent's nodes, and why. A debugger's explanations are held to this.

use arbory_runtime::blob::{Op, Target, Term};
use arbory_runtime::{Answer, Status, TreeId, Value};

use super::tree::{Nanos, Node, Tree};
use super::turn::Turn;

#[derive(Default)]
pub(super) struct Log {
    pub entries: Vec<Logged>,
    /// Those of the expression that is being evaluated.
    pub reads: Vec<(String, Value)>,
}

/// One line of the log.
#[derive(Clone, Debug)]
pub struct Logged {
    /// The root tree.
    pub tree: TreeId,
    /// The node's position in it, with subtrees expanded.
    pub node: usize,
    /// The crowd's clock, in nanoseconds.
    pub time: Nanos,
    /// What happened.
    pub deed: Deed,
}

/// What tells a node from its siblings, in any version of its tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeName {
    /// Its parent's position.
    pub parent: Option<usize>,
    /// The tree that it is written in, and its id there. The call of a tree in a slot has that tree, and 0.
    pub id: (TreeId, u32),
    /// Its kind, as tree files spell it.
    pub kind: String,
}

/// Something that happened to a node. Times are in nanoseconds.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    /// A real tick of the tree, which has these nodes, began.
    TickBegan(Vec<NodeName>),
    /// That tick ended.
    TickEnded,
    /// The host is about to reset, stop or reload the tree, which has these nodes.
    Halting(Vec<NodeName>),
    /// It is being asked.
    Asked,
    /// A property or parameter came to a value, after these reads.
    Evaluated(String, Value, Vec<(String, Value)>),
    /// Its interval or cooldown has this long to go.
    MustWait(Nanos),
    /// It answered open.
    Open,
    /// It answered closed or disabled.
    Refused(Answer, Refusal),
    /// A run began.
    Started,
    /// Its time is up.
    TimeUp,
    /// Others have its token, or have won it.
    TokenTaken,
    /// It has claimed what agents share.
    Claimed,
    /// What it held has been taken away.
    Evicted,
    /// It protects its body in this tick.
    Protects,
    /// It found no fresh event.
    Missed {
        /// That of the newest one that waits.
        age: Option<Nanos>,
        /// The greatest age that it takes.
        within: Nanos,
    },
    /// A tick gave this.
    Gave(Status),
    /// It will be aborted, after all that runs beneath it.
    Aborting(AbortCause),
    /// It has been aborted.
    Aborted(AbortCause),
}

/// What refused a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// Its `enabled`.
    Enabled,
    /// Its `interval`.
    Interval,
    /// Its `when` or `while`.
    Condition,
    /// Its cooldown.
    Cooldown,
    /// A `Filter`'s limit.
    Limit,
    /// Its claim on what agents share.
    Claim,
    /// The game's `can_run`.
    CanRun,
    /// Its children's answers.
    Children,
}

/// Why a run is aborted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AbortCause {
    /// Its own answer.
    Refused,
    /// This sibling takes over.
    Sibling(usize),
    /// Its parent decided so.
    Decision,
    /// The run of this node above it ends, for a reason of that node's own.
    Above(usize),
    /// This `End` ends its tree.
    End(usize),
    /// A reset, a stop, a reload or a despawn.
    Host,
}

impl AbortCause {
    /// The cause for what runs beneath a node that has this one.
    pub(super) fn beneath(self, node: usize) -> Self {
        match self {
            Self::Refused | Self::Sibling(_) | Self::Decision => Self::Above(node),
            Self::Above(_) | Self::End(_) | Self::Host => self,
        }
    }
}

impl Tree {
    pub fn names(&self) -> Vec<NodeName> {
        let name = |(index, node): (usize, &Node)| {
            let source = self.sites[node.site].blob.tree();
            let kind = match node.data.target {
                Target::Game(game) => &source.game_nodes[game as usize].name,
                _ => node.data.kind.word(),
            };
            let tree = node.callee().filter(|_| node.data.id == 0).unwrap_or(source.id);
            NodeName { parent: self.parent(index), id: (tree, node.data.id), kind: kind.into() }
        };
        self.nodes.iter().enumerate().map(name).collect()
    }
}

impl Turn<'_> {
    pub fn log(&mut self, node: usize, deed: impl FnOnce(&Self) -> Deed) {
        let deed = self.board.log.is_some().then(|| deed(self));
        if let (Some(deed), Some(log)) = (deed, &mut self.board.log) {
            log.entries.push(Logged { tree: self.tree.id, node, time: self.shared.clock, deed });
        }
    }

    pub fn log_value(&mut self, node: usize, name: &str, value: &Value) {
        let Some(log) = &mut self.board.log else { return };
        let reads = std::mem::take(&mut log.reads);
        self.log(node, |_| Deed::Evaluated(name.into(), value.clone(), reads));
    }

    pub fn log_read(&mut self, node: usize, term: &Term, value: &Value) {
        let Some(log) = &mut self.board.log else { return };
        let source = self.tree.sites[self.tree.nodes[node].site].blob.tree();
        let name = match *term {
            Term::Key(key) => &source.keys[key as usize].name,
            Term::Call(condition) => &source.game_nodes[condition as usize].name,
            Term::Op(Op::Now) => "now",
            Term::Op(Op::WorldTime) => "world_time",
            _ => return,
        };
        log.reads.push((name.into(), value.clone()));
    }
}
