//! Compiled trees: their data, their bytes, and the one loader that checks them.
//!
//! Games need only [`Blob`]. The rest is for tools that write or show blobs.

mod calls;
mod claims;
mod combinations;
mod decode;
mod encode;
mod manifest;
mod op;
mod states;
mod tree;
mod typing;
mod validate;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub use calls::{CallFault, CallProblem, check_calls};
pub(crate) use claims::Claims;
pub use combinations::Misuse;
pub use manifest::{Manifest, ManifestEntry, ManifestError, VERSION as MANIFEST_VERSION};
pub use op::{Op, Overload};
pub use states::{StateFault, check_states};
pub use tree::{
    Argument, EventData, EventRule, Expr, KeyData, NodeData, Property, Query, Target, Term,
    TreeData,
};
pub(crate) use typing::Typing;
pub(crate) use validate::check_query;

use crate::codec::{Damage, Envelope, Opened, Unopened};
use crate::model::{Scope, Sort, TreeId, Value};

/// The latest version of the blob format.
pub const VERSION: u32 = 2;

const MAGIC: [u8; 4] = *b"ARBT";

/// A tree is written in the earliest version that can hold it. So an upgrade makes no export stale,
/// and the blobs in an old save are still the game's own.
fn version_for(tree: &TreeData) -> u32 {
    let mut terms = tree.nodes.iter().flat_map(NodeData::expressions).flat_map(|it| &it.terms);
    let is_original = |node: &NodeData| {
        node.kind.is_original()
            && node.arguments.iter().skip(node.kind.original_parameters()).all(Option::is_none)
            && !node.properties.iter().any(|(property, _)| property.is_time())
    };
    let fits_first = tree.nodes.iter().all(is_original)
        && tree.event_rules.is_empty()
        && tree.variant.is_none()
        && tree.keys.iter().all(|it| it.was.is_empty() && it.scope != Scope::Const)
        && tree.enums.iter().all(|it| it.renamed.is_empty())
        && !tree.values().any(|it| matches!(it, Value::List(item, _) if item.is_named()))
        && tree.game_nodes.iter().all(|it| it.was.is_empty() && it.sort != Sort::Function)
        && !terms.any(|term| matches!(term, Term::Op(op) if *op > Op::OwnEntity));
    if fits_first { 1 } else { VERSION }
}

fn seal(tree: &TreeData) -> Vec<u8> {
    let version = version_for(tree);
    Envelope { magic: MAGIC, version }.seal(&encode::tree(tree, version))
}

/// A compiled tree that has passed every check that can be made of one tree alone.
///
/// It is immutable, and cheap to clone.
#[derive(Clone, Debug)]
pub struct Blob(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    tree: TreeData,
    hash: u64,
}

/// Why bytes are not a usable blob.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlobError {
    /// The bytes do not start as a blob does.
    #[error("this is not an Arbory blob; blobs are the `.blob` files that `arbory build` writes")]
    NotABlob,
    /// A later release wrote it.
    #[error(
        "the blob has format version {0}, which is newer than this release reads ({VERSION}); \
         upgrade Arbory, or export it again with this release"
    )]
    Newer(u32),
    /// It was cut short, changed, or is not well formed.
    #[error("the blob is damaged at byte {offset}: {problem}; export it again with `arbory build`")]
    #[non_exhaustive]
    Damaged {
        /// Where reading stopped.
        offset: usize,
        /// What was wrong there.
        problem: &'static str,
    },
    /// It is well formed, but describes a tree that breaks a rule.
    #[error("the blob of tree `{tree}` is invalid: {problem}; export it again with `arbory build`")]
    #[non_exhaustive]
    Invalid {
        /// The tree's name.
        tree: String,
        /// The rule that is broken, and where.
        problem: String,
    },
}

impl Blob {
    /// Reads a blob and checks it completely.
    ///
    /// # Errors
    /// The bytes are not a whole and valid blob, or a later release wrote them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BlobError> {
        let damaged = |Damage { offset, problem }| BlobError::Damaged { offset, problem };
        let envelope = Envelope { magic: MAGIC, version: VERSION };
        let Opened { version, body, hash } =
            envelope.open(bytes).map_err(|unopened| match unopened {
                Unopened::OtherFormat => BlobError::NotABlob,
                Unopened::Newer(version) => BlobError::Newer(version),
                Unopened::Damaged(damage) => damaged(damage),
            })?;
        let tree = decode::tree(body, version).map_err(damaged)?;
        if version != version_for(&tree) {
            return Err(damaged(Damage { offset: MAGIC.len(), problem: "its version is wrong" }));
        }
        match validate::check_tree(&tree) {
            Ok(()) => Ok(Self(Arc::new(Loaded { tree, hash }))),
            Err(problem) => Err(BlobError::Invalid { tree: tree.name, problem }),
        }
    }

    /// Writes a tree and loads it again, so that what a tool runs is what a game would.
    #[doc(hidden)]
    pub fn from_tree(tree: &TreeData) -> Result<Self, BlobError> {
        Self::from_bytes(&seal(tree))
    }

    /// The blob's bytes. Equal trees give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(self.tree())
    }

    /// The tree's id.
    pub fn id(&self) -> TreeId {
        self.0.tree.id
    }

    /// The tree's name.
    pub fn name(&self) -> &str {
        &self.0.tree.name
    }

    /// The checksum of its bytes, as a manifest lists it.
    pub fn hash(&self) -> u64 {
        self.0.hash
    }

    /// The version of the format that its bytes have.
    #[doc(hidden)]
    pub fn version(&self) -> u32 {
        version_for(self.tree())
    }

    /// What it holds.
    #[doc(hidden)]
    pub fn tree(&self) -> &TreeData {
        &self.0.tree
    }
}

/// For the debugger's link, whose two ends agree on a version.
#[doc(hidden)]
impl Query {
    pub fn to_bytes(&self) -> Vec<u8> {
        encode::query(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        decode::query(bytes).ok().filter(|query| check_query(query).is_ok())
    }
}
