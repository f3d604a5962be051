//! What names stand for across a project, and so what each of a node's values is.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use arbory_runtime::blob::Property;
use arbory_runtime::kinds::{Form, Kind, ParameterInfo};
use arbory_runtime::{TreeId, Type};

use super::outline::{Tree, is_kind, text_of, tree_id};
use super::snapshot::Files;
use super::spelling::{parameter_type, type_name};
use super::{Result, refuse};
use arbory_compiler::asset::{DeclarationAsset, EnumAsset, EventAsset, Literal, Project, Setting};
use arbory_compiler::expression::{is_name, key_places};
use arbory_compiler::report::quote;
use arbory_compiler::text::syntax::Node;
use arbory_compiler::vocabulary::TREE;

/// Where several things have one name or id, the first counts.
pub(crate) struct Catalogue<'a> {
    pub trees: Vec<Tree<'a>>,
    pub declarations: Defined<'a, DeclarationAsset>,
    pub slots: Defined<'a, DeclarationAsset>,
    pub enums: Defined<'a, EnumAsset>,
    pub events: Defined<'a, EventAsset>,
    by_name: HashMap<&'a str, Tree<'a>>,
    by_id: HashMap<TreeId, Tree<'a>>,
}

/// The project's declarations of one sort.
pub(crate) struct Defined<'a, T> {
    pub all: Vec<&'a T>,
    by_name: HashMap<&'a str, &'a T>,
}

impl<'a, T> Defined<'a, T> {
    fn new(files: &'a Files, of: fn(&Project) -> &[T], name: fn(&T) -> &str) -> Self {
        let mut by_name = HashMap::new();
        let all = files.values().flat_map(|source| of(&source.assets().0));
        let firsts = all.filter(|&it| std::ptr::eq(*by_name.entry(name(it)).or_insert(it), it));
        Self { all: firsts.collect(), by_name }
    }

    pub fn get(&self, name: &str) -> Option<&'a T> {
        self.by_name.get(name).copied()
    }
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
        let trees: Vec<_> = files.values().flat_map(|source| Tree::all_in(source)).collect();
        let id = |tree: Tree<'_>| tree.id().unwrap_or_else(|| TreeId::from_name(tree.name));
        let by_name = trees.iter().rev().map(|&tree| (tree.name, tree)).collect();
        let by_id = trees.iter().rev().map(|&tree| (id(tree), tree)).collect();
        Self {
            declarations: Defined::new(files, |it| &it.declarations, |it| &it.declaration.name),
            slots: Defined::new(files, |it| &it.slots, |it| &it.declaration.name),
            enums: Defined::new(files, |it| &it.enums, |it| &it.definition.name),
            events: Defined::new(files, |it| &it.events, |it| &it.rule.name),
            trees,
            by_name,
            by_id,
        }
    }

    pub fn tree(&self, name: &str) -> Result<Tree<'a>> {
        self.by_name.get(name).map_or_else(|| no_tree(name), |&tree| Ok(tree))
    }

    pub fn declaration(&self, kind: &str) -> Option<&'a DeclarationAsset> {
        self.declarations.get(kind).filter(|_| Kind::named(kind).is_none())
    }

    pub fn fitting(&self, slot: &str) -> impl Iterator<Item = Tree<'a>> {
        self.trees.iter().copied().filter(move |tree| tree.fits() == Some(slot))
    }

    /// Whether a name is a member of an enum or, for `tree`, a tree's.
    pub fn has_value(&self, ty: &str, name: &str) -> bool {
        match self.enums.get(ty) {
            _ if ty == TREE => self.by_name.contains_key(name),
            of => of.is_some_and(|it| it.definition.position(name).is_some()),
        }
    }

    /// The name of the type that an event carries.
    pub fn carried(&self, event: &str) -> Option<&'a str> {
        self.events.get(event).and_then(|it| Some(type_name(it.ty?, it.named.as_ref())))
    }

    /// The tree that a node calls.
    pub fn callee(&self, node: &Node) -> Option<Tree<'a>> {
        match tree_id(node.property("tree")) {
            _ if !is_kind(node, Kind::SubTree) => None,
            Some(id) => self.by_id.get(&id).copied(),
            None => self.by_name.get(node.subject()?).copied(),
        }
    }

    /// Each call of a tree, with the tree that it is in.
    pub fn calls_of(&self, callee: Tree<'a>) -> impl Iterator<Item = (Tree<'a>, &'a Node)> {
        let all = self.trees.iter().flat_map(|&tree| tree.nodes().map(move |node| (tree, node)));
        all.filter(move |(_, node)| self.callee(node).is_some_and(|it| it.is(callee)))
    }

    /// A tree, and then every tree that it calls or that fits its slots, however indirectly.
    pub fn closure(&self, top: Tree<'a>) -> Vec<Tree<'a>> {
        let (mut found, mut seen, mut next) = (vec![top], HashSet::from([top.name]), 0);
        while let Some(&tree) = found.get(next) {
            let callees = tree.nodes().filter_map(|node| self.callee(node));
            let slots: HashSet<&str> = tree.nodes().filter_map(slot_of).collect();
            let fits = |it: &Tree<'_>| it.fits().is_some_and(|slot| slots.contains(slot));
            let callees = callees.chain(self.trees.iter().copied().filter(fits));
            found.extend(callees.filter(|callee| seen.insert(callee.name)));
            next += 1;
        }
        found
    }

    /// What a kind's own parameter takes, if it has one of this name.
    pub fn parameter(&self, kind: &str, name: &str) -> Option<Form> {
        if let Some(info) = Kind::named(kind) {
            return Some(info.parameters[info.slot(name)?].form);
        }
        let it =
            self.declaration(kind)?.declaration.parameters.iter().find(|it| it.name == name)?;
        Some(if it.output { Form::Key { written: true } } else { Form::Value(it.ty) })
    }

    /// What a node's property takes. One that nothing declares is most likely an expression.
    pub fn form(&self, node: &Node, name: &str) -> Form {
        let fixed = match name {
            "name" | "note" => Some(Type::String),
            // Its words are members, not keys.
            "is" => return Form::Name,
            _ => Property::from_word(name).map(Property::ty),
        };
        let is_text = || self.bound(node, name) == Some("string");
        let value = fixed.or_else(|| is_text().then_some(Type::String)).map(Form::Value);
        value.or_else(|| self.parameter(&node.name.value, name)).unwrap_or(Form::Expression)
    }

    /// The name of a property's type, if that depends on a tree, a slot or an event.
    fn bound(&self, node: &Node, name: &str) -> Option<&'a str> {
        match slot_of(node) {
            Some(slot) => input_type(self.slots.get(slot)?, name),
            None if is_kind(node, Kind::SendEvent) && name == "value" => {
                self.carried(node.subject()?)
            }
            None => self.callee(node)?.keys().find(|key| key.name == name).map(|it| it.word()),
        }
    }

    /// The name of the type that a property wants, wherever that could be an enum or `tree`.
    pub fn wanted(&self, tree: Tree<'a>, node: &Node, name: &str) -> Option<&'a str> {
        match name {
            "run" if is_kind(node, Kind::Slot) => Some(TREE),
            "value" if is_kind(node, Kind::SetBlackboard) => tree.key_word(node.subject()?),
            _ => self
                .bound(node, name)
                .or_else(|| input_type(self.declaration(&node.name.value)?, name)),
        }
    }

    /// Where a node's own values name keys.
    pub fn mentions<'n>(&self, node: &'n Node) -> Vec<Mention<'n>> {
        let each = |(name, setting)| mentions_in(setting, self.form(node, name));
        named_values(node).flat_map(each).collect()
    }
}

/// The name of the type of one of a declaration's parameters.
pub(crate) fn input_type<'a>(asset: &'a DeclarationAsset, name: &str) -> Option<&'a str> {
    parameter_type(asset, asset.declaration.parameters.iter().position(|it| it.name == name)?)
}

/// The slot that a `Slot` names.
pub(crate) fn slot_of(node: &Node) -> Option<&str> {
    text_of(node.arguments.first()).filter(|_| is_kind(node, Kind::Slot))
}

pub(crate) fn no_tree<T>(name: &str) -> Result<T> {
    refuse(format!("there is no tree {} in a file that parses", quote(name)))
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
