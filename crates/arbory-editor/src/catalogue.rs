//! What each of a node's values is. The compiler says what names stand for, and this finds the text.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use arbory_compiler::asset::{DeclarationAsset, EnumAsset, EventAsset, Literal, Setting};
use arbory_compiler::expression::{is_name, key_places};
use arbory_compiler::text::syntax::Node;
use arbory_compiler::vocabulary::{TREE, Vocabulary};
use arbory_runtime::blob::Property;
use arbory_runtime::kinds::{Form, Kind, KindInfo, ParameterInfo};
use arbory_runtime::{Declaration, Scope, Type};

use crate::files::Files;
use crate::outline::{Key, Tree, is_kind};
use crate::refused::Result;
use crate::source::{Source, text_of, tree_id};

pub(crate) const TIMES: [&str; 2] = ["starts", "ends"];

/// Where several things have one name or id, the first counts.
pub(crate) struct Catalogue<'a> {
    pub files: &'a Files,
    pub names: arbory_compiler::compile::Catalogue<'a>,
}

/// A place where a value names something, such as a key.
pub(crate) struct Mention<'a> {
    pub setting: &'a Setting,
    /// The setting's string, and the bytes of it that are the name.
    pub text: &'a str,
    pub bytes: Range<usize>,
}

impl<'a> Mention<'a> {
    /// All of a setting, if it is a string.
    pub fn whole(setting: &'a Setting) -> Option<Self> {
        let (Literal::Text(text) | Literal::Expr(text)) = &setting.value else { return None };
        Some(Self { setting, text, bytes: 0..text.len() })
    }

    pub fn name(&self) -> &'a str {
        &self.text[self.bytes.clone()]
    }
}

impl<'a> Catalogue<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self {
            files,
            names: arbory_compiler::compile::Catalogue::lenient(
                files.project(),
                files.trees().clone(),
            ),
        }
    }

    pub fn vocabulary(&self) -> &Vocabulary<'a> {
        &self.names.vocabulary
    }

    pub fn tree(&self, name: &str) -> Result<Tree<'a>> {
        Tree::named(self.files, name)
    }

    pub fn declaration(&self, kind: &str) -> Option<&Declaration> {
        self.names.definitions.nodes.get(kind).found().filter(|_| !Kind::reserves(kind))
    }

    /// A kind's row of the table, unless the game has a node of that name.
    pub fn built_in(&self, kind: &str) -> Option<&'static KindInfo> {
        Kind::named(kind).filter(|_| self.declaration(kind).is_none())
    }

    pub fn is(&self, node: &Node, kind: Kind) -> bool {
        is_kind(node, kind) && self.built_in(kind.word()).is_some()
    }

    /// Whether a node's `starts` or `ends` says when a `Timeline` runs it, if it is under one. A game's
    /// node keeps a parameter of that name.
    pub fn is_time(&self, node: &Node, name: &str) -> bool {
        TIMES.contains(&name) && self.parameter(&node.name.value, name).is_none()
    }

    /// A plain tree itself, or the one that a variant comes down to.
    pub fn base(&self, tree: Tree<'a>) -> Option<Tree<'a>> {
        if !tree.is_variant() {
            return Some(tree);
        }
        Tree::at(self.files, self.names.base(self.names.trees.names.first(tree.name).found()?)?)
    }

    /// The variants that come down to a plain tree.
    pub fn variants_of(&self, base: Tree<'a>) -> impl Iterator<Item = Tree<'a>> {
        self.variants().filter(move |&it| self.base(it).is_some_and(|it| it.is(base)))
    }

    pub fn variants(&self) -> impl Iterator<Item = Tree<'a>> {
        let trees = self.names.project.trees.iter().enumerate();
        trees
            .filter(|(_, it)| it.variant.is_some())
            .filter_map(|(position, _)| Tree::at(self.files, position))
    }

    /// Each declaration of a constant that a variant of a tree may change, with the tree that it is in.
    pub fn constants(&self, tree: Tree<'a>) -> impl Iterator<Item = (Tree<'a>, Key<'a>)> + use<'a> {
        let keys = self
            .closure([tree])
            .into_iter()
            .flat_map(|tree| tree.keys().map(move |key| (tree, key)));
        keys.filter(|(_, key)| key.scope() == Scope::Const)
    }

    /// A game node's declaration as it was written.
    pub fn written_node(&self, kind: &str) -> Option<&'a DeclarationAsset> {
        self.declaration(kind)?;
        self.names.project.declarations.iter().find(|it| it.declaration.name == kind)
    }

    pub fn written_slot(&self, name: &str) -> Option<&'a DeclarationAsset> {
        self.names.project.slots.iter().find(|it| it.declaration.name == name)
    }

    pub fn written_enum(&self, name: &str) -> Option<&'a EnumAsset> {
        self.names.project.enums.iter().find(|it| it.definition.name == name)
    }

    pub fn written_event(&self, name: &str) -> Option<&'a EventAsset> {
        self.names.project.events.iter().find(|it| it.rule.name == name)
    }

    pub fn fitting(&self, slot: &str) -> impl Iterator<Item = Tree<'a>> {
        let trees = self.names.project.trees.iter().enumerate();
        let fitting = trees.filter(move |&(position, _)| {
            self.names.fits(position).is_some_and(|it| it.value == slot)
        });
        fitting.filter_map(|(position, _)| Tree::at(self.files, position))
    }

    /// The name of an enum, or `tree`.
    pub fn name_of(&self, ty: Type) -> Option<&'a str> {
        if ty == Type::Tree { Some(TREE) } else { Some(&self.vocabulary().enum_of(ty)?.name) }
    }

    /// The type that an event carries.
    pub fn carried(&self, event: &str) -> Option<Type> {
        self.names.definitions.events.get(event).found()?.1
    }

    /// The type of one of a tree's keys.
    pub fn type_of(&self, key: Key<'_>) -> Option<Type> {
        let item = || self.vocabulary().type_named(text_of(key.line.property("of"))?);
        self.vocabulary().type_named(key.word()).or_else(|| Some(Type::List(item()?.item())))
    }

    /// The tree that a node calls.
    pub fn callee(&self, node: &Node) -> Option<Tree<'a>> {
        is_kind(node, Kind::SubTree).then_some(())?;
        match tree_id(node.property("tree")) {
            Some(id) => Tree::at(self.files, self.names.trees.ids.get(&id)?.0),
            None => self.tree(node.subject()?).ok(),
        }
    }

    /// Each call of a tree, with the tree that it is in.
    pub fn calls_of(&self, callee: Tree<'a>) -> impl Iterator<Item = (Tree<'a>, &'a Node)> {
        let may_call = move |it: &&Arc<Source>| {
            it.may_name(callee.name) || callee.id().is_some_and(|id| it.called_ids().contains(&id))
        };
        let trees = self.files.sources().filter(may_call).flat_map(|it| Tree::all_in(it));
        let all = trees.flat_map(|tree| tree.nodes().map(move |node| (tree, node)));
        all.filter(move |(_, node)| self.callee(node).is_some_and(|it| it.is(callee)))
    }

    /// Some trees, and then every tree that they call or that fits their slots, however indirectly.
    pub fn closure(&self, tops: impl IntoIterator<Item = Tree<'a>>) -> Vec<Tree<'a>> {
        let (mut seen, mut slots, mut next) = (HashSet::new(), HashSet::new(), 0);
        let mut found: Vec<_> = tops.into_iter().filter(|top| seen.insert(top.name)).collect();
        while let Some(&tree) = found.get(next) {
            let parent = tree.parent().and_then(|it| self.tree(it).ok());
            let callees = tree.nodes().filter_map(|node| self.callee(node)).chain(parent);
            let new_slots = tree.nodes().filter_map(slot_of).filter(|&slot| slots.insert(slot));
            let callees = callees.chain(new_slots.flat_map(|slot| self.fitting(slot)));
            found.extend(callees.filter(|callee| seen.insert(callee.name)));
            next += 1;
        }
        found
    }

    /// The names of the trees that some agent may run together with one of these, through calls or slots.
    pub fn neighbours(&self, trees: &[Tree<'a>]) -> HashSet<&'a str> {
        let mut callers: HashMap<_, Vec<Tree<'a>>> = HashMap::new();
        for tree in self.files.sources().flat_map(|it| Tree::all_in(it)) {
            let called = tree.nodes().filter_map(|node| Some((TREE, self.callee(node)?.name)));
            let slots = tree.nodes().filter_map(|node| Some(("slot", slot_of(node)?)));
            called
                .chain(slots)
                .chain(tree.parent().map(|it| (TREE, it)))
                .for_each(|it| callers.entry(it).or_default().push(tree));
        }
        let (mut above, mut next) = (trees.to_vec(), 0);
        while let Some(&tree) = above.get(next) {
            let names =
                [(TREE, tree.name)].into_iter().chain(tree.fits().map(|slot| ("slot", slot)));
            above.extend(names.filter_map(|it| callers.remove(&it)).flatten());
            next += 1;
        }
        self.closure(above).into_iter().map(|it| it.name).collect()
    }

    /// The key that a test's `start` of a tree gives a value by this name. A constant may be a subtree's alone.
    pub fn given_key(&self, tree: Tree<'a>, name: &str) -> Option<Key<'a>> {
        let own = self.base(tree)?.keys().find(|key| key.name == name);
        own.or_else(|| self.constants(tree).map(|it| it.1).find(|key| key.name == name))
    }

    /// What a kind's own parameter takes, if it has one of this name.
    pub fn parameter(&self, kind: &str, name: &str) -> Option<Form> {
        if let Some(info) = self.built_in(kind) {
            return Some(info.parameters[info.slot(name)?].form);
        }
        let it = self.declaration(kind)?.parameters.iter().find(|it| it.name == name)?;
        Some(if it.output { Form::Key { written: true } } else { Form::Value(it.ty) })
    }

    /// What a node's property takes. One that nothing declares is most likely an expression.
    pub fn form(&self, node: &Node, name: &str) -> Form {
        let fixed = match name {
            "name" | "note" => Some(Type::String),
            // Its words are members, not keys.
            "is" => return Form::Name,
            // A parameter or a binding may have the name of a time.
            _ => Property::from_word(name).filter(|it| !it.is_time()).map(Property::ty),
        };
        let unclaimed =
            if TIMES.contains(&name) { Form::Value(Type::Float) } else { Form::Expression };
        let value = fixed.or_else(|| self.bound(node, name)).map(Form::Value);
        value.or_else(|| self.parameter(&node.name.value, name)).unwrap_or(unclaimed)
    }

    /// A property's type, if that depends on a tree, a slot or an event.
    pub fn bound(&self, node: &Node, name: &str) -> Option<Type> {
        match (slot_of(node), name) {
            (Some(slot), _) => self.names.definitions.slot_parameters.get(&(slot, name)).copied(),
            (None, "value") if is_kind(node, Kind::SendEvent) => self.carried(node.subject()?),
            (None, _) => {
                self.type_of(self.base(self.callee(node)?)?.keys().find(|key| key.name == name)?)
            }
        }
    }

    /// The type that a property wants, if that is known.
    pub fn wanted(&self, tree: Tree<'a>, node: &Node, name: &str) -> Option<Type> {
        match (self.form(node, name), name) {
            (Form::Value(ty), _) => Some(ty),
            (_, "value") if is_kind(node, Kind::SetBlackboard) => {
                self.type_of(tree.keys().find(|key| Some(key.name) == node.subject())?)
            }
            (_, "into") if self.is(node, Kind::Go) => self.carried(text_of(node.property("on"))?),
            (_, "into") if self.is(node, Kind::CheckEvent) || self.is(node, Kind::WaitEvent) => {
                self.carried(node.subject()?)
            }
            _ => Some(
                self.declaration(&node.name.value)?
                    .parameters
                    .iter()
                    .find(|it| it.name == name)?
                    .ty,
            ),
        }
    }

    /// Where a node's own values name keys.
    pub fn mentions<'n>(&self, node: &'n Node) -> Vec<Mention<'n>> {
        let each = |(name, setting)| mentions_in(setting, self.form(node, name));
        named_values(node).flat_map(each).collect()
    }
}

/// The slot that a `Slot` names.
pub(crate) fn slot_of(node: &Node) -> Option<&str> {
    text_of(node.arguments.first()).filter(|_| is_kind(node, Kind::Slot))
}

/// The parameters that a kind takes without their names, in order.
pub(crate) fn positional(kind: &str) -> impl Iterator<Item = &'static ParameterInfo> + use<> {
    Kind::named(kind).into_iter().flat_map(|info| info.parameters).filter(|it| it.positional)
}

/// A node's properties, after the arguments that its kind has names for.
pub(crate) fn named_values(node: &Node) -> impl Iterator<Item = (&str, &Setting)> {
    let arguments = positional(&node.name.value).map(|it| it.name).zip(&node.arguments);
    arguments.chain(node.properties.iter().map(|(name, value)| (name.value.as_str(), value)))
}

pub(crate) fn is_expression(setting: &Setting, form: Form) -> bool {
    match (&setting.value, form) {
        (Literal::Expr(_), _) | (Literal::Text(_), Form::Expression) => true,
        (Literal::Text(_), Form::Value(ty)) => ty != Type::String,
        _ => false,
    }
}

pub(crate) fn mentions_in(setting: &Setting, form: Form) -> Vec<Mention<'_>> {
    let (Literal::Text(text) | Literal::Expr(text)) = &setting.value else { return Vec::new() };
    let mention = |bytes| Mention { setting, text, bytes };
    match form {
        Form::Key { .. } => vec![mention(0..text.len())],
        _ if !is_expression(setting, form) => Vec::new(),
        // A key with a name such as `max-hp` is an error, which renaming it should mend.
        _ => {
            let whole = (!is_name(text)).then_some(0..text.len());
            key_places(text).into_iter().chain(whole).map(mention).collect()
        }
    }
}
