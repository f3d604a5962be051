mod loss;
mod save;
mod suggest;

use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::blob::{Blob, BlobError, KeyData, ManifestError, TreeData};
use crate::model::{Name, Scope, TreeKind, Type};
pub use loss::{Loss, LossKind};
pub use save::SaveError;
pub use suggest::{closest, slips};

/// Why the registry or a crowd refused a call. A call that fails changes nothing.
///
/// `Debug` prints the same sentence as `Display`, so that `unwrap` and `?` in `main` read well.
#[derive(Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' fields are plain from their names")]
pub enum Error {
    /// Bytes are not a usable blob.
    #[error(transparent)]
    Blob(#[from] BlobError),
    /// An export's manifest cannot be used.
    #[error(transparent)]
    Manifest(#[from] ManifestError),
    /// Bytes are not a usable save.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// One of an export's blobs cannot be used.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    BlobInExport { file: String, cause: BlobError },
    /// An export lacks a blob that its manifest lists.
    #[error("the export lacks {file}, the blob of tree `{tree}`; export again with `arbory build`")]
    #[non_exhaustive]
    MissingBlob { file: String, tree: String },
    /// A blob is not the one that the manifest lists.
    #[error(
        "the export is stale: {file} is not the blob that the manifest lists for tree `{tree}`; \
         export again with `arbory build`"
    )]
    #[non_exhaustive]
    StaleBlob { file: String, tree: String },

    /// A tree uses a node that the game has not registered.
    #[error(
        "tree `{tree}` uses the {signature}, which the game has not registered; add it to `Nodes`"
    )]
    #[non_exhaustive]
    MissingNode { tree: String, node: String, signature: String },
    /// A node's signature has changed since the tree was built.
    #[error(
        "tree `{tree}` was built for `{built_for}`, but the game registers `{registered}`; write \
         the game's declarations again, and rebuild the tree"
    )]
    #[non_exhaustive]
    ChangedSignature { tree: String, node: String, built_for: String, registered: String },
    /// The game registers two nodes of one name.
    #[error("tree `{tree}` uses `{node}`, which the game registers twice; remove or rename one")]
    #[non_exhaustive]
    AmbiguousNode { tree: String, node: String },
    /// A node is not offered to the tree's kind.
    #[error(
        "tree `{tree}` is of kind {kind}, for which the game does not offer `{node}`; change the tree's kind or the node's `kinds`"
    )]
    #[non_exhaustive]
    WrongTreeKind { tree: String, kind: TreeKind, node: String },
    /// Another registered tree has the same id.
    #[error(
        "tree `{tree}` has the id of the registered tree `{registered}`; use `replace` to swap it in"
    )]
    #[non_exhaustive]
    IdTaken { tree: String, registered: String },
    /// Another registered tree has the same name.
    #[error("two trees are named `{tree}`; rename or unregister one")]
    #[non_exhaustive]
    NameTaken { tree: String },
    /// A call of a subtree cannot be linked.
    #[error("tree `{tree}`, node {node}: {problem}")]
    #[non_exhaustive]
    BadCall { tree: String, node: u32, problem: String },
    /// Two trees disagree on a key's type or default.
    #[error(
        "trees `{first}` and `{second}` declare the key `{key}` with two types or two defaults; \
         make them agree, or rename one key"
    )]
    #[non_exhaustive]
    KeyClash { key: String, first: String, second: String },
    /// Two trees disagree on an event's type.
    #[error(
        "trees `{first}` and `{second}` give the event `{event}` two types; build them together"
    )]
    #[non_exhaustive]
    EventClash { event: String, first: String, second: String },
    /// A slot does not give a parameter that its tree needs.
    #[error(
        "tree `{tree}` does not fit the slot `{slot}`: `{caller}` gives nothing of the right type \
         for its `param` key `{parameter}`; add that to the slot, and build the trees together"
    )]
    #[non_exhaustive]
    WrongSlotParameter { tree: String, slot: String, parameter: String, caller: String },
    /// A tree does not fit the slot that it was chosen for.
    #[error(
        "tree `{tree}` cannot run in the slot `{slot}`; register it, with `fits={slot}`, or choose \
         another"
    )]
    #[non_exhaustive]
    Misfit { tree: String, slot: String },
    /// No such tree is registered.
    #[error("no tree `{tree}` is registered; register it, or check the spelling")]
    #[non_exhaustive]
    UnknownTree { tree: String },

    /// The id names no live agent.
    #[error("the agent has been despawned, or was never in this crowd")]
    UnknownAgent,
    /// The id names no live group.
    #[error("the group has been despawned, or was never in this crowd")]
    UnknownGroup,
    /// The default group cannot be despawned.
    #[error("the default group cannot be despawned")]
    DefaultGroup,
    /// There is no room for another group.
    #[error("the crowd has as many groups as it can; despawn those that are done with")]
    TooManyGroups,
    /// An enum has no member of that name.
    #[error("`{member}` is not a member of `{of}`; the members are {members}")]
    #[non_exhaustive]
    UnknownMember { member: String, of: String, members: String },
    /// A value does not have its event's type.
    #[error("the event `{event}` carries type {ty}, not {given}")]
    #[non_exhaustive]
    WrongEventValue { event: String, ty: Type, given: Type },
    /// This cannot be done during a frame.
    #[error("a frame is under way; call `end_frame` first")]
    InFrame,
    /// A snapshot was not taken of this crowd.
    #[error("the snapshot is empty, or is of another crowd; use a save to move between crowds")]
    ForeignSnapshot,
    /// The agent already runs the tree.
    #[error("the agent already runs tree `{tree}`; reset it to start it over")]
    #[non_exhaustive]
    AlreadyStarted { tree: String },
    /// The agent does not run the tree.
    #[error("the agent does not run tree `{tree}`; start it first")]
    #[non_exhaustive]
    NotStarted { tree: String },
    /// No tree declares the key with that scope.
    #[error("no tree here declares a key `{key}` with {scope} scope; check its spelling and scope")]
    #[non_exhaustive]
    UnknownKey { key: String, scope: Scope },
    /// A value does not have its key's type.
    #[error("the key `{key}` has type {ty}, not {given}")]
    #[non_exhaustive]
    WrongType { key: String, ty: Type, given: Type },
    /// A debugger's or a test's expression cannot be evaluated.
    #[error("the expression cannot be evaluated: {problem}")]
    #[non_exhaustive]
    #[doc(hidden)]
    BadQuery { problem: String },
    /// A node's request was refused, since a reload left its agent on old trees.
    #[error(
        "a node asked to change its agent's trees, but a reload has left that agent on old ones; \
         make the reloaded trees agree on their keys"
    )]
    OnOldTrees,
    /// This can only be done during a frame.
    #[error("no frame is under way; call `begin_frame` before ticking an agent")]
    NoFrame,
    /// There is not a context for each agent's index.
    #[error(
        "the crowd needs a context for each `AgentId::index`, {needed} in all, but got {given}"
    )]
    #[non_exhaustive]
    TooFewContexts { needed: usize, given: usize },

    /// A load or a reload could not keep something. Only [`take_errors`](crate::Crowd::take_errors)
    /// gives this and the next six.
    #[error("after a load or a reload, {0}")]
    Lost(Loss),
    /// The game sent an event that no registered tree names.
    #[error(
        "the game sent the event `{event}`, which no tree names; {}",
        suggest::help(.suggestion, "check its spelling, or stop sending it")
    )]
    #[non_exhaustive]
    UnknownEvent { event: String, suggestion: Option<String> },
    /// The game binds a key that no tree declares.
    #[error(
        "the game binds the key `{key}`, which no tree declares; {}",
        suggest::help(.suggestion, "bind it by the name that the trees use")
    )]
    #[non_exhaustive]
    UnboundKey { key: String, suggestion: Option<String> },
    /// An engine's plugin found something else wrong, such as a tree file that does not compile.
    #[error("{0}")]
    Plugin(String),
    /// An event was sent to an entity, in a crowd in which no agent has one.
    #[error(
        "the event `{event}` was sent to an entity, but no agent has one; did you mean to call \
         `set_entity` on each agent?"
    )]
    #[non_exhaustive]
    NoEntities { event: String },
    /// An event came while its queue was full, and so pushed out one that was still fresh.
    #[error(
        "more than {limit} events `{event}` waited on one agent, so the oldest were dropped; check \
         it more often, or declare it with `keep=latest`",
        limit = crate::limits::QUEUED_EVENTS
    )]
    #[non_exhaustive]
    EventOverflow { event: String },
    /// A `push` found its list at the limit, and so left it as it was.
    #[error(
        "the list `{key}` has reached the limit of {limit} items, so `push` added nothing; remove \
         items that are done with, or check `len` first",
        limit = crate::limits::LIST_ITEMS
    )]
    #[non_exhaustive]
    ListFull { key: String },
    /// More than one thing is wrong.
    #[error("{}", Lines(.0))]
    Several(Vec<Error>),
}

impl Error {
    pub(crate) fn key_clash(key: &KeyData, first: &TreeData, second: &TreeData) -> Self {
        let [key, first, second] = [&key.name, &first.name, &second.name].map(String::clone);
        Self::KeyClash { key, first, second }
    }

    pub(crate) fn id_taken(new: &Blob, held: &Blob) -> Self {
        Self::IdTaken { tree: new.name().into(), registered: held.name().into() }
    }

    #[cold]
    pub(crate) fn wrong_type(key: Name, ty: Type, given: Type) -> Self {
        Self::WrongType { key: key.text.into(), ty, given }
    }

    #[cold]
    pub(crate) fn unknown_key(key: Name, scope: Scope) -> Self {
        Self::UnknownKey { key: key.text.into(), scope }
    }

    /// The error for a key that the game binds, and that is none of the `known` ones.
    #[doc(hidden)]
    pub fn unbound_key<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> Self {
        Self::UnboundKey { key: key.into(), suggestion: closest(key, known).map(String::from) }
    }

    /// Gathers what a check found into one result.
    pub(crate) fn gather(mut errors: Vec<Self>) -> Result<(), Self> {
        match errors.len() {
            0 => Ok(()),
            1 => Err(errors.swap_remove(0)),
            _ => Err(Self::Several(errors)),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

struct Lines<'a>(&'a [Error]);

impl fmt::Display for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 100;
        write!(f, "{} errors:", self.0.len())?;
        self.0.iter().take(SHOWN).try_for_each(|error| write!(f, "\n- {error}"))?;
        match self.0.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            rest => write!(f, "\n- and {rest} more"),
        }
    }
}
