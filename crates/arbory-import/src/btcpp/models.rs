//! `<TreeNodesModel>`: what the files say about the game's nodes, and about subtrees' ports.

use std::collections::{HashMap, HashSet};

use arbory_messages::message;
use arbory_runtime::{Sort, Type};

use super::built_ins;
use super::documents::{Document, origin};
use super::xml::{Element, words};
use crate::draft::{Direction, Draft, Model, Port, append};
use crate::expr::{Expr, Key};

/// What Groot writes above the models of every file.
const GROOT_HEADING: &str = "Description of Node Models (used by Groot)";

/// By node or tree, and by file: the defaults that a use must spell out, each after its port.
type Implied<'a> = HashMap<&'a str, Vec<(usize, Vec<(&'a str, &'a str)>)>>;

#[derive(Default)]
pub(super) struct Models<'a> {
    nodes: Implied<'a>,
    subtrees: Implied<'a>,
    /// By tree, its first model.
    of_trees: HashMap<&'a str, &'a Element>,
    /// The ports of nodes that some model says are ints.
    ints: HashSet<(&'a str, &'a str)>,
    /// Those that some model says are `std::vector`s.
    vectors: HashSet<(&'a str, &'a str)>,
    /// Whether all the models of each node say that it is a condition.
    conditions: HashMap<&'a str, bool>,
    /// By node and port, the first default and the direction. `Out` wins if the models differ.
    ports: HashMap<(&'a str, &'a str), (Option<&'a str>, Direction)>,
}

/// The sort that an element's name states.
pub(super) fn sort(element: &Element) -> Option<Sort> {
    match element.name.as_str() {
        "Action" => Some(Sort::Action),
        "Condition" => Some(Sort::Condition),
        "Decorator" => Some(Sort::Decorator),
        "Control" => Some(Sort::Composite),
        _ => None,
    }
}

pub(super) fn is_list_of_models(element: &Element) -> bool {
    ["TreeNodesModel", "TreeNodeModel"].contains(&element.name.as_str())
}

impl<'a> Models<'a> {
    /// Also adds the models of the game's nodes to the draft.
    pub fn read(documents: &'a [Document], draft: &mut Draft) -> Self {
        let mut models = Self::default();
        for (file, document) in documents.iter().enumerate() {
            for list in document.root.children.iter().filter(|it| is_list_of_models(it)) {
                let comments = list.comments.iter().filter(|it| *it != GROOT_HEADING);
                draft.sources[file].comments.extend(comments.cloned());
                for element in &list.children {
                    models.add(file, document.is_version_4, element, draft);
                }
            }
        }
        models
    }

    fn add(&mut self, file: usize, is_version_4: bool, element: &'a Element, draft: &mut Draft) {
        let name = element.get("ID").unwrap_or_default();
        let is_built_in = built_ins::named(name).is_some_and(|it| {
            it.is_in(is_version_4) && it.could_have(ports(element).map(|(name, ..)| name))
        });
        let Some(sort) = sort(element).filter(|_| !name.is_empty() && !is_built_in) else {
            let is_of_tree = element.name.starts_with("SubTree");
            let text = if is_of_tree { tree_doc(element) } else { element.note() };
            draft.sources[file].comments.extend(words(&text));
            if is_of_tree {
                self.of_trees.entry(name).or_insert(element);
                let defaults =
                    ports(element).filter_map(|(name, _, port)| Some((name, default(port)?)));
                self.subtrees.entry(name).or_default().push((file, defaults.collect()));
            } else if !is_built_in {
                let message = message!("import-unread-model");
                draft.remark(crate::RemarkKind::Unconverted, &origin(file, element), message);
            }
            return;
        };
        *self.conditions.entry(name).or_insert(true) &= sort == Sort::Condition;
        let mut model = Model {
            name: name.into(),
            sort,
            doc: doc(element),
            ports: Vec::new(),
            origin: origin(file, element),
        };
        let mut implied = Vec::new();
        for (port, direction, element) in ports(element) {
            let default = default(element).filter(|it| direction != Direction::Out || is_key(it));
            let first = self.ports.entry((name, port)).or_insert((default, direction));
            if first.1 == Direction::In || direction == Direction::Out {
                first.1 = direction;
            }
            implied
                .extend(default.filter(|it| is_key(it) || first.0 != default).map(|it| (port, it)));
            let written = element.get("type").unwrap_or_default();
            let (ty, mut doc) = (type_of(written), element.note());
            self.ints.extend((ty == Some(Type::Int)).then_some((name, port)));
            let is_vector = written.trim().trim_start_matches("std::").starts_with("vector<");
            self.vectors.extend(is_vector.then_some((name, port)));
            if ty.is_none() && !written.is_empty() {
                append(&mut doc, &format!("In C++: {written}"));
            }
            let default = default.filter(|it| !is_key(it)).map(|it| Expr::Loose(it.into()));
            model.ports.push(Port { name: port.into(), direction, ty, default, doc });
        }
        self.nodes.entry(name).or_default().push((file, implied));
        draft.models.push(model);
    }

    pub fn has(&self, node: &str) -> bool {
        self.nodes.contains_key(node)
    }

    /// `None` if it has no model.
    pub fn is_condition(&self, node: &str) -> Option<bool> {
        self.conditions.get(node).copied()
    }

    /// `None` if no model has the port.
    pub fn direction(&self, node: &str, port: &str) -> Option<Direction> {
        self.ports.get(&(node, port)).map(|it| it.1)
    }

    pub fn is_vector(&self, node: &str, port: &str) -> bool {
        self.vectors.contains(&(node, port))
    }

    pub fn is_int(&self, node: &str, port: &str) -> bool {
        self.ints.contains(&(node, port))
    }

    /// The types that a tree's model states for its keys.
    pub fn typed_keys(&self, tree: &str) -> Vec<(Key, Type)> {
        let all = self.of_trees.get(tree).into_iter().flat_map(|model| ports(model));
        all.filter_map(|(name, _, port)| Some((Key::Own(name.into()), type_of(port.get("type")?)?)))
            .collect()
    }

    /// The defaults that a node's declaration cannot give its uses in this file.
    pub fn node_defaults(&self, node: &str, file: usize) -> &[(&'a str, &'a str)] {
        nearest(&self.nodes, node, file)
    }

    pub fn subtree_defaults(&self, tree: &str, file: usize) -> &[(&'a str, &'a str)] {
        nearest(&self.subtrees, tree, file)
    }
}

/// Those of the file's own model, or else of the first.
fn nearest<'m, 'a>(implied: &'m Implied<'a>, name: &str, file: usize) -> &'m [(&'a str, &'a str)] {
    implied
        .get(name)
        .map_or(&[], |models| &models[models.binary_search_by_key(&file, |it| it.0).unwrap_or(0)].1)
}

fn is_key(text: &str) -> bool {
    super::project::braced(text).is_some()
}

fn default(port: &Element) -> Option<&str> {
    port.get("default").filter(|it| !it.is_empty())
}

fn port(element: &Element) -> Option<(&str, Direction, &Element)> {
    let direction = match element.name.as_str() {
        "input_port" => Direction::In,
        "output_port" => Direction::Out,
        "inout_port" | "bidirectional_port" => Direction::Both,
        _ => return None,
    };
    Some((element.get("name")?, direction, element))
}

fn ports(model: &Element) -> impl Iterator<Item = (&str, Direction, &Element)> {
    model.children.iter().filter_map(port)
}

/// A model's comments, and whatever else it has beside its ports.
fn doc(model: &Element) -> String {
    let mut doc = model.note();
    let others = model.children.iter().filter(|it| port(it).is_none()).flat_map(Element::all);
    for element in [model].into_iter().chain(others) {
        for (name, value) in &element.attributes {
            if !["ID", "editable"].contains(&name.as_str()) {
                append(&mut doc, &format!("{name}: {value}"));
            }
        }
        if !std::ptr::eq(element, model) {
            append(&mut doc, &element.note());
        }
    }
    doc
}

/// All that a tree's model says beside the names and types of its ports.
fn tree_doc(model: &Element) -> String {
    let mut text = doc(model);
    for (name, _, port) in ports(model) {
        let default = default(port).map(|it| format!(", by default {it}")).unwrap_or_default();
        let note = Some(port.note()).filter(|it| !it.is_empty()).map(|it| format!(": {it}"));
        if !default.is_empty() || note.is_some() {
            append(&mut text, &format!("{name}{default}{}", note.unwrap_or_default()));
        }
    }
    let tree = model.get("ID").unwrap_or_default();
    if text.is_empty() { text } else { format!("Of the tree {tree}:\n{text}") }
}

/// Our type for one of C++, if we have one.
fn type_of(written: &str) -> Option<Type> {
    let name = written.replace("std::", "").replace("__cxx11::", "").replace("BT::", "");
    let name = name.trim().trim_start_matches("shared_ptr<");
    let list =
        ["vector<", "deque<", "list<", "SharedQueue<"].iter().find_map(|it| name.strip_prefix(it));
    match list {
        Some(inner) => Some(Type::List(scalar(inner.split([',', '>']).next()?)?.item())),
        None => scalar(name),
    }
}

fn scalar(name: &str) -> Option<Type> {
    let name = name.trim();
    let word = name.trim_end_matches("_t").trim_end_matches(|c: char| c.is_ascii_digit());
    let is_whole = |word| ["int", "uint", "unsigned", "long", "short", "size"].contains(&word);
    match word {
        "bool" => Some(Type::Bool),
        "float" | "double" | "long double" => Some(Type::Float),
        "string" | "string_view" => Some(Type::String),
        "unsigned char" | "signed char" | "chrono::milliseconds" => Some(Type::Int),
        _ if name.starts_with("basic_string<") => Some(Type::String),
        _ => word.split(' ').all(is_whole).then_some(Type::Int),
    }
}
