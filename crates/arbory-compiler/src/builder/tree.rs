use std::collections::HashMap;

use arbory_messages::{message, quote};
use arbory_runtime::blob::KeyData;
use arbory_runtime::kinds::Kind;
use arbory_runtime::{
    Declaration, FromValue, Parameter, Scope, Sort, TreeId, TreeKind, Type, Value,
};

use super::{Node, node};
use crate::asset::{
    ConstantAsset, EventAsset, KeyAsset, Literal, NodeAsset, Project, Span, Stated, TreeAsset,
};
use crate::diagnostic::Diagnostic;

/// A tree under construction.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tree {
    asset: TreeAsset,
    root: Node,
    /// The enums, events and slots that it declares for its whole project.
    pub(super) declared: Project,
    /// Where each event is in `declared`.
    event_positions: HashMap<String, usize>,
    /// Its misuses that its asset has no place for.
    pub(super) errors: Vec<Diagnostic>,
}

/// An empty tree, whose id is a hash of its name unless it is given another.
pub fn tree(name: impl Into<String>) -> Tree {
    let name = name.into();
    let id = Some(TreeId::from_name(&name).into());
    let asset = TreeAsset::new(name.into(), id);
    Tree {
        asset,
        root: node(Kind::Root.word()),
        declared: Project::default(),
        event_positions: HashMap::new(),
        errors: Vec::new(),
    }
}

/// A variant of the tree or variant called `of`, with other values for some constants. A member or a tree
/// may be given by its name. Of a [`Tree`]'s methods, only [`id`](Tree::id) is for a variant.
pub fn variant<'a>(
    name: impl Into<String>,
    of: impl Into<String>,
    constants: impl IntoIterator<Item = (&'a str, Value)>,
) -> Tree {
    let Tree { asset, .. } = &tree(name);
    let stated = |(name, value): (&str, _)| ConstantAsset {
        name: name.to_owned().into(),
        value: Stated::Given(value),
    };
    let of = Literal::Text(of.into()).into();
    let asset = TreeAsset {
        variant: Some(constants.into_iter().map(stated).collect()),
        ..TreeAsset::variant_of(asset.name.clone(), asset.id.clone(), of)
    };
    Tree { asset, ..tree("") }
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

    /// Makes a tick real, however early, after one of these events, which have spaces between.
    pub fn wake(mut self, events: impl Into<String>) -> Self {
        self.root = self.root.set("wake", events.into());
        self
    }

    /// Gives each agent its own moment in the [`interval`](Self::interval), so that agents do not all
    /// think in one frame.
    pub fn spread(mut self) -> Self {
        self.root = self.root.set("spread", true);
        self
    }

    /// Says that it fits a slot.
    pub fn fits(mut self, slot: impl Into<String>) -> Self {
        self.asset.fits = Some(slot.into().into());
        self
    }

    /// Declares an enum for all the trees that are built with it. Those of the game's nodes need
    /// no declaration.
    pub fn with_enum<T: FromValue>(mut self) -> Self {
        self.declared.enums.extend(T::definition().map(Into::into));
        self
    }

    /// Declares what an event carries, for all the trees that are built with it.
    pub fn with_event<T: FromValue>(mut self, name: impl Into<String>) -> Self {
        let event = self.event(name.into());
        if *event.ty.get_or_insert(T::TYPE) != T::TYPE {
            let conflicting = EventAsset { ty: Some(T::TYPE), ..event.clone() };
            self.declared.events.push(conflicting);
        }
        self.with_enum::<T>()
    }

    /// Declares for how many seconds an event stays fresh, as `lasts=` does. [`f32::INFINITY`] is for
    /// ever. Trees that are built together and declare one event must say the same of it.
    pub fn event_lasts(mut self, name: impl Into<String>, seconds: f32) -> Self {
        self.event(name.into()).rule.lasts = seconds;
        self
    }

    /// Declares that only the newest of an event is kept, as `keep=latest` does.
    pub fn event_keeps_latest(mut self, name: impl Into<String>) -> Self {
        self.event(name.into()).rule.keeps_latest = true;
        self
    }

    /// This tree's declaration of an event, which is made if there is none.
    fn event(&mut self, name: String) -> &mut EventAsset {
        let events = &mut self.declared.events;
        let position = *self.event_positions.entry(name).or_insert_with_key(|name| {
            events.push(EventAsset::new(name.clone()));
            events.len() - 1
        });
        &mut events[position]
    }

    /// Declares a slot for all the trees that are built with it.
    pub fn with_slot(
        mut self,
        name: impl Into<String>,
        parameters: impl IntoIterator<Item = Parameter>,
    ) -> Self {
        let slot =
            parameters.into_iter().fold(Declaration::new(Sort::Action, name), Declaration::with);
        self.declared.slots.push(slot.into());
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

    /// Adds a key that no node can write, and that a [variant](super::variant) can change.
    pub fn constant(self, name: impl Into<String>, default: impl Into<Value>) -> Self {
        self.with_default(name.into(), Scope::Const, default.into())
    }

    /// Adds a key that only one call of this tree sees.
    pub fn local(self, name: impl Into<String>, default: impl Into<Value>) -> Self {
        self.with_default(name.into(), Scope::Local, default.into())
    }

    /// Adds a key that callers may bind.
    pub fn param(self, name: impl Into<String>, default: impl Into<Value>) -> Self {
        self.with_default(name.into(), Scope::Param, default.into())
    }

    /// Adds a key that the agents of a group share.
    pub fn group(self, name: impl Into<String>, default: impl Into<Value>) -> Self {
        self.with_default(name.into(), Scope::Group, default.into())
    }

    /// Adds a key that all agents share.
    pub fn global(self, name: impl Into<String>, default: impl Into<Value>) -> Self {
        self.with_default(name.into(), Scope::Global, default.into())
    }

    /// Adds a key without stating a default, so that another tree which shares it may.
    pub fn declare(self, name: impl Into<String>, ty: Type, scope: Scope) -> Self {
        self.with_key(KeyData::new(name, ty, scope, None))
    }

    /// Gives an earlier name to a key that has been added, as `was=` does, so that old saves keep its
    /// value. For several names, call this for the latest first.
    pub fn key_was(mut self, key: &str, old: impl Into<String>) -> Self {
        match self.asset.keys.iter_mut().rfind(|it| it.key.name == key) {
            Some(asset) => asset.key.was.push(old.into()),
            None => {
                let message = message!("read-no-key-for-was", key = quote(key));
                let help = message!("read-no-key-for-was-help");
                let mut error = Diagnostic::error("unknown-key", Span::NONE, message, help);
                error.tree = Some(self.asset.name.value.clone());
                self.errors.push(error);
            }
        }
        self
    }

    fn with_default(self, name: String, scope: Scope, default: Value) -> Self {
        self.with_key(KeyData::new(name, default.ty(), scope, Some(default)))
    }

    fn with_key(mut self, key: KeyData) -> Self {
        self.asset.keys.push(KeyAsset { key, span: Span::NONE, named: None });
        self
    }
}

#[doc(hidden)]
impl From<Tree> for TreeAsset {
    fn from(tree: Tree) -> Self {
        // A variant has its `Root` already, so one that was given a branch is found to have two.
        let (mut asset, root) = (tree.asset, NodeAsset::from(tree.root));
        let is_given = !root.children.is_empty() || !root.properties.is_empty();
        asset.nodes.extend((asset.variant.is_none() || is_given).then_some(root));
        asset
    }
}
