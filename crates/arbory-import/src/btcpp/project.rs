//! What must be known of all the files before any tree is converted.

use std::collections::{BTreeSet, HashMap, HashSet};

use arbory_runtime::Sort;

use super::built_ins::{self, BuiltIn, Since};
use super::callees::{Callee, Resolver};
use super::conditions::SCRIPTS;
use super::documents::Document;
use super::models::{self, Models};
use super::script;
use super::xml::{self, Element};
use crate::draft::Draft;
use crate::expr::{Expr, Key};
use crate::source::Format;

pub(super) struct Project<'a> {
    pub documents: &'a [Document],
    pub models: Models<'a>,
    pub trees: Vec<Definition<'a>>,
    /// Names that scripts read and nothing defines, which the game must have registered.
    pub constants: BTreeSet<&'a str>,
    /// The keys that are given to a port of the type `std::vector`.
    pub vectors: HashSet<Key>,
    /// The trees of the files that are left out, each with its file's name.
    pub left_out: HashMap<String, String>,
    /// By each name that a file uses, the tree that it would call.
    callees: HashMap<(usize, &'a str), Option<Callee>>,
    /// The game's nodes that some use shows not to be conditions.
    not_conditions: HashSet<&'a str>,
    /// Those that some use says are.
    conditions: HashSet<&'a str>,
}

pub(super) struct Definition<'a> {
    pub name: String,
    pub file: usize,
    pub element: &'a Element,
}

/// What an element of a tree stands for.
pub(super) enum Meaning<'a> {
    BuiltIn(&'a str, BuiltIn),
    /// A `<SubTree>` or a `<SubTreePlus>`.
    Call(&'a str, Option<Callee>),
    /// A node of the game's or, if it has a tree's name and no model, perhaps a call.
    Game(&'a str, Option<Sort>, Option<Callee>),
}

/// The name in `{name}`.
pub(super) fn braced(text: &str) -> Option<&str> {
    text.trim().strip_prefix('{')?.strip_suffix('}').filter(|name| !name.is_empty())
}

/// The name in version 2's `${name}`.
pub(super) fn braced_after_dollar(text: &str) -> Option<&str> {
    braced(text.strip_prefix('$')?)
}

/// An element's attributes, but for those that any node can have.
pub(super) fn ports(element: &Element) -> impl Iterator<Item = (&str, &str)> {
    let all = element.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    all.filter(|(name, _)| !name.starts_with('_') && !["ID", "name"].contains(name))
}

fn is_call(element: &Element) -> bool {
    ["SubTree", "SubTreePlus", "Subtree"].contains(&element.name.as_str())
}

/// The name of a node's type, or of the tree that it calls.
fn type_name(element: &Element) -> &str {
    let has_id = is_call(element) || models::sort(element).is_some();
    if has_id { element.get("ID").unwrap_or_default() } else { &element.name }
}

impl<'a> Project<'a> {
    pub fn new(documents: &'a [Document], draft: &mut Draft) -> Self {
        let mut trees = Vec::new();
        for (file, document) in documents.iter().enumerate() {
            for element in document.root.children_named("BehaviorTree") {
                let name = element.get("ID").filter(|it| !it.is_empty());
                let name = name.unwrap_or(draft.sources[file].stem()).into();
                trees.push(Definition { name, file, element });
            }
        }
        let mut left_out = HashMap::new();
        for source in &draft.sources {
            if source.format == Format::Btcpp && draft.is_left_out(source) {
                let names = xml::tree_names(&source.text).into_iter();
                left_out.extend(names.map(|name| (name, source.name.clone())));
            }
        }
        let mut resolver = Resolver::new(documents, &trees, &draft.sources);
        let mut callees = HashMap::new();
        for tree in &trees {
            for name in tree.element.all().skip(1).map(type_name) {
                callees.entry((tree.file, name)).or_insert_with(|| resolver.find(tree.file, name));
            }
        }
        let (constants, vectors, not_conditions, conditions) = Default::default();
        let models = Models::read(documents, draft);
        let mut project = Self {
            documents,
            models,
            trees,
            constants,
            vectors,
            left_out,
            callees,
            not_conditions,
            conditions,
        };
        project.survey();
        project.vectors = project.keys_of_vectors();
        project
    }

    /// Each node's element, with its file.
    fn elements(&self) -> impl Iterator<Item = (usize, &'a Element)> {
        self.trees.iter().flat_map(|tree| tree.element.all().skip(1).map(|it| (tree.file, it)))
    }

    fn survey(&mut self) {
        let (mut read, mut defined) = (BTreeSet::new(), HashSet::new());
        let (mut conditions, mut not_conditions) = (HashSet::new(), HashSet::new());
        for (file, element) in self.elements() {
            let meaning = self.meaning(file, element);
            if let Meaning::Game(name, sort, _) = meaning {
                if !element.children.is_empty() || sort.is_some_and(|it| it != Sort::Condition) {
                    not_conditions.insert(name);
                } else if sort.is_some() {
                    conditions.insert(name);
                }
            }
            let is_built_in = matches!(meaning, Meaning::BuiltIn(..));
            for (name, value) in &element.attributes {
                let name = name.as_str();
                if SCRIPTS.contains(&name) || is_built_in && ["code", "if"].contains(&name) {
                    for (name, is_assigned) in script::names(value) {
                        read.insert(name);
                        defined.extend(is_assigned.then_some(name));
                    }
                }
                defined.extend(braced(value).map(|key| if key == "=" { name } else { key }));
                defined.extend((name == "output_key").then_some(value.as_str()));
                defined.extend(is_call(element).then_some(name));
            }
        }
        read.retain(|name| name.starts_with(char::is_uppercase) && !defined.contains(name));
        (self.constants, self.conditions, self.not_conditions) = (read, conditions, not_conditions);
        let cases = self.cases_of_enums();
        self.constants.extend(cases.into_iter().filter(|name| !defined.contains(name)));
    }

    /// The library looks each case of a switch up among the registered enums. A case is taken for one,
    /// rather than for text, if the variable is seen to hold a number.
    fn cases_of_enums(&self) -> Vec<&'a str> {
        let (mut numbers, mut switches) = (HashSet::new(), Vec::new());
        for (file, element) in self.elements() {
            let name = type_name(element);
            if matches!(self.meaning(file, element), Meaning::BuiltIn(..))
                && name.starts_with("Switch")
            {
                switches.push(element);
            }
            for (port, text) in &element.attributes {
                numbers.extend(
                    braced(text).filter(|_| self.models.is_int(name, port)).map(|it| self.key(it)),
                );
                if SCRIPTS.contains(&port.as_str()) || port == "code" {
                    let statements = script::parse(text, &|name| self.key(name)).into_iter();
                    numbers.extend(
                        statements.filter(|it| self.is_whole(&it.value)).filter_map(|it| it.target),
                    );
                }
            }
        }
        let is_name = |text: &&str| {
            text.starts_with(char::is_uppercase) && script::names(text) == [(*text, false)]
        };
        let mut found = Vec::new();
        for switch in switches {
            let cases = ports(switch).filter(|it| it.0.starts_with("case_")).map(|it| it.1);
            let cases: Vec<&str> = cases.filter(is_name).collect();
            let variable = switch.get("variable").and_then(braced).map(|it| self.key(it));
            if variable.is_some_and(|it| numbers.contains(&it))
                || cases.iter().any(|it| self.constants.contains(it))
            {
                found.extend(cases);
            }
        }
        found
    }

    fn keys_of_vectors(&self) -> HashSet<Key> {
        let mut keys = HashSet::new();
        for (file, element) in self.elements() {
            let given = ports(element).filter(|it| self.models.is_vector(type_name(element), it.0));
            keys.extend(
                given.filter_map(|(port, text)| self.value(file, port, text).key().cloned()),
            );
        }
        keys
    }

    fn is_whole(&self, value: &Expr) -> bool {
        match value {
            Expr::Key(Key::Root(name)) => self.constants.contains(name.as_str()),
            _ => matches!(value, Expr::Int(_)),
        }
    }

    pub fn meaning(&self, file: usize, element: &'a Element) -> Meaning<'a> {
        let name = type_name(element);
        let callee = self.callees.get(&(file, name)).copied().flatten();
        if is_call(element) {
            return Meaning::Call(name, callee);
        }
        let is_version_4 = self.documents[file].is_version_4;
        let built_in = built_ins::named(name).filter(|it| {
            let is_shaped = it.children.contains(&0) == element.children.is_empty();
            let is_bare = ports(element).next().is_none() && it.children.contains(&0);
            it.since == Since::Always
                || it.could_have(ports(element).map(|it| it.0))
                    && (is_shaped || it.is_in(is_version_4) && !self.models.has(name))
                    && (it.is_in(is_version_4) || !self.models.has(name) && !is_bare)
        });
        if let Some(built_in) = built_in {
            return Meaning::BuiltIn(name, built_in);
        }
        let sort = models::sort(element);
        let may_call = sort.is_none()
            && element.children.is_empty()
            && !self.models.has(name)
            && !(is_version_4 && ports(element).next().is_some());
        Meaning::Game(name, sort, callee.filter(|it| may_call && it.is_included))
    }

    /// Whether one of the game's nodes is sure to be declared a condition or an instant.
    pub fn is_test(&self, node: &str) -> bool {
        !self.not_conditions.contains(node)
            && self.models.is_condition(node).unwrap_or(self.conditions.contains(node))
    }

    pub fn key(&self, name: &str) -> Key {
        match name.strip_prefix('@') {
            Some(name) => Key::Root(name.into()),
            None if self.constants.contains(name) => Key::Root(name.into()),
            None => Key::Own(name.into()),
        }
    }

    /// What an attribute's text means for a port: a key in braces, or else a literal.
    pub fn value(&self, file: usize, port: &str, text: &str) -> Expr {
        let is_old = !self.documents[file].is_version_4;
        match braced(text).or_else(|| braced_after_dollar(text).filter(|_| is_old)) {
            Some("=") => Expr::Key(self.key(port)),
            None if text == "=" => Expr::Key(self.key(port)),
            Some(name) => Expr::Key(self.key(name)),
            None => Expr::Loose(text.into()),
        }
    }

    /// As [`Self::value`], for a port that takes a key with or without its braces.
    pub fn named_key(&self, file: usize, port: &str, text: &str) -> Expr {
        match self.value(file, port, text) {
            Expr::Loose(name) if !name.is_empty() => Expr::Key(self.key(&name)),
            value => value,
        }
    }
}
