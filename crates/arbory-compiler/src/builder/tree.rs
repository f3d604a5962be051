use arbory_runtime::blob::KeyData;
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Scope, TreeId, TreeKind, Type, Value};

use super::{Node, node};
use crate::asset::{KeyAsset, Literal, Span, TreeAsset};

/// A tree under construction.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tree {
    asset: TreeAsset,
    root: Node,
}

/// An empty tree, whose id is a hash of its name unless it is given another.
pub fn tree(name: impl Into<String>) -> Tree {
    let name = name.into();
    let asset = TreeAsset {
        id: Some(TreeId::from_name(&name).into()),
        name: name.into(),
        kind: TreeKind::default(),
        keys: Vec::new(),
        nodes: Vec::new(),
        layout: Vec::new(),
        unreadable_keys: Vec::new(),
        broken: false,
    };
    Tree { asset, root: node(Kind::Root.word()) }
}

impl Tree {
    /// Puts this node under its `Root`, which takes exactly one.
    pub fn root(mut self, child: Node) -> Self {
        self.root = self.root.child(child);
        self
    }

    /// Lets it tick at most once in this many seconds.
    pub fn interval(mut self, seconds: impl Into<Literal>) -> Self {
        self.root = self.root.interval(seconds);
        self
    }

    /// Fixes its id, so that it can be renamed.
    pub fn id(mut self, id: TreeId) -> Self {
        self.asset.id = Some(id.into());
        self
    }

    /// Says what it is for. The default is [`TreeKind::Ai`].
    pub fn kind(mut self, kind: TreeKind) -> Self {
        self.asset.kind = kind;
        self
    }

    /// Adds a key that the agent's trees share. It has the type of its default.
    pub fn key(self, name: impl Into<String>, default: impl Into<Value>) -> Self {
        self.with_default(name.into(), Scope::Agent, default.into())
    }

    /// Adds a key that only one call of this tree sees.
    pub fn local(self, name: impl Into<String>, default: impl Into<Value>) -> Self {
        self.with_default(name.into(), Scope::Local, default.into())
    }

    /// Adds a key that callers may bind.
    pub fn param(self, name: impl Into<String>, default: impl Into<Value>) -> Self {
        self.with_default(name.into(), Scope::Param, default.into())
    }

    /// Adds a key that all agents share.
    pub fn global(self, name: impl Into<String>, default: impl Into<Value>) -> Self {
        self.with_default(name.into(), Scope::Global, default.into())
    }

    /// Adds a key without stating a default, so that another tree which shares it may.
    pub fn declare(self, name: impl Into<String>, ty: Type, scope: Scope) -> Self {
        self.with_key(KeyData { name: name.into(), ty, scope, default: None })
    }

    fn with_default(self, name: String, scope: Scope, default: Value) -> Self {
        self.with_key(KeyData { name, ty: default.ty(), scope, default: Some(default) })
    }

    fn with_key(mut self, key: KeyData) -> Self {
        self.asset.keys.push(KeyAsset { key, span: Span::NONE });
        self
    }
}

impl From<Tree> for TreeAsset {
    fn from(tree: Tree) -> Self {
        Self { nodes: vec![tree.root.into()], ..tree.asset }
    }
}
