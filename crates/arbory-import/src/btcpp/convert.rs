//! Converts the elements of one tree.

use std::collections::HashSet;

use arbory_messages::{Message, message};
use arbory_runtime::Sort;

use super::branch::{Branch, Traits};
use super::built_ins::BuiltIn;
use super::callees::Callee;
use super::conditions::{self, SCRIPTS};
use super::controls::version_2;
use super::documents::origin;
use super::project::{Meaning, Project, braced_after_dollar, ports};
use super::xml::Element;
use crate::RemarkKind;
use crate::calls::recursion;
use crate::draft::{Direction, Draft, Helper, Node, Origin, Sharing, Tree, append, helper};
use crate::expr::{Expr, Key};
use crate::report::{list_if_any, quote};

/// What the library and Groot add to a file that they write, which says nothing of behaviour.
const BOOKKEEPING: [&str; 3] = ["_uid", "_fullpath", "_collapsed"];

pub(super) struct Converter<'a> {
    pub project: &'a Project<'a>,
    pub draft: &'a mut Draft,
    pub file: usize,
    /// The position in the draft of the project's first tree.
    pub first_tree: usize,
    /// Those of each tree that has been converted.
    pub converted: &'a [Option<Traits>],
    pub helpers: Vec<Helper>,
    /// How many more defaults may be copied from models to their uses.
    pub defaults_left: &'a mut usize,
}

/// A node that is being converted.
pub(super) struct Use<'a, 'c> {
    pub converter: &'c mut Converter<'a>,
    pub element: &'a Element,
    /// The name of its type.
    pub name: &'a str,
    pub origin: Origin,
    pub children: Vec<Branch>,
    /// The attributes starting with `_` that have been given their meaning.
    understood: &'static [&'static str],
}

impl<'a> Converter<'a> {
    pub fn tree(mut self, name: &str, element: &'a Element) -> (Tree, Traits) {
        let origin = origin(self.file, element);
        let mut note = element.note();
        for (name, value) in &element.attributes {
            match name.as_str() {
                "_description" => append(&mut note, value),
                _ if name == "ID" || BOOKKEEPING.contains(&name.as_str()) => {}
                _ => append(&mut note, &format!("{name}: {value}")),
            }
        }
        let mut tops = &element.children[..];
        // Early versions of Groot wrote the root that they drew.
        if let [root] = tops
            && root.name == "Root"
        {
            append(&mut note, &root.note());
            tops = &root.children;
        }
        let mut tops: Vec<Branch> = tops.iter().map(|top| self.node(top)).collect();
        let Branch { node, traits } = match tops.len() {
            1 => tops.remove(0),
            count => {
                let why = message!("import-tops", count = count.to_string());
                Branch::new(Node::unconverted(why, &origin), tops)
            }
        };
        let (helpers, typed_keys) = (self.helpers, self.project.models.typed_keys(name));
        (Tree { note, helpers, typed_keys, ..Tree::new(name, origin, node) }, traits)
    }

    fn node(&mut self, element: &'a Element) -> Branch {
        let meaning = self.project.meaning(self.file, element);
        let (Meaning::BuiltIn(name, _) | Meaning::Call(name, _) | Meaning::Game(name, ..)) =
            meaning;
        let is_call = matches!(meaning, Meaning::Call(..));
        let children = element.children.iter().filter(|it| !(is_call && it.name == "remap"));
        let children = children.map(|child| self.node(child)).collect();
        let origin = origin(self.file, element);
        let mut it = Use { converter: self, element, name, origin, children, understood: &[] };
        let has_old_key = ports(element).any(|(_, text)| braced_after_dollar(text).is_some());
        it.differs_if(has_old_key && !it.is_version_4(), version_2());
        let converted = match meaning {
            _ if name.is_empty() => Err(message!("import-no-id")),
            Meaning::BuiltIn(_, built_in) => it.built_in(&built_in),
            Meaning::Call(_, Some(callee)) => it.call(callee),
            Meaning::Call(_, None) => Err(match it.converter.project.left_out.get(name) {
                Some(file) => {
                    message!("import-tree-left-out", name = quote(name), file = quote(file))
                }
                None => message!("import-no-tree", name = quote(name)),
            }),
            Meaning::Game(_, _, Some(callee)) if it.converter.converted[callee.tree].is_some() => {
                it.infer(message!("import-taken-for-call", name = quote(name)));
                it.call(callee)
            }
            Meaning::Game(_, sort, _) => Ok(it.game(sort)),
        };
        let mut branch = match converted {
            Ok(branch) => it.mark_strangers(branch),
            Err(why) => it.over_children(Node::unconverted(why, &it.origin)),
        };
        branch.node.name = it.element.get("name").filter(|it| !it.is_empty()).map(String::from);
        append(&mut branch.node.note, &element.note());
        append(&mut branch.node.note, element.get("_description").unwrap_or_default());
        conditions::apply(&mut it, branch)
    }
}

impl<'a> Use<'a, '_> {
    pub fn node(&self, kind: &'static str) -> Node {
        Node::built_in(kind, &self.origin)
    }

    pub fn over_children(&mut self, node: Node) -> Branch {
        Branch::new(node, self.children.drain(..))
    }

    /// Takes the first child that is left.
    pub fn child(&mut self) -> Branch {
        self.children.remove(0)
    }

    pub fn is_version_4(&self) -> bool {
        self.converter.project.documents[self.converter.file].is_version_4
    }

    /// A port's text, unless it is missing or blank.
    pub fn text(&self, port: &str) -> Option<&'a str> {
        self.element.get(port).filter(|text| !text.trim().is_empty())
    }

    pub fn value(&self, port: &str, text: &str) -> Expr {
        self.converter.project.value(self.converter.file, port, text)
    }

    pub fn port(&self, port: &str) -> Option<Expr> {
        Some(self.value(port, self.text(port)?))
    }

    pub fn required(&self, port: &str) -> Result<Expr, Message> {
        self.port(port).ok_or_else(|| self.lacks(port))
    }

    pub fn lacks(&self, port: &str) -> Message {
        message!("import-lacks-port", node = quote(self.name), port = port)
    }

    /// The key that a port names, with or without braces.
    pub fn key(&self, port: &str) -> Result<Key, Message> {
        let Converter { project, file, .. } = *self.converter;
        let value = self.text(port).map(|text| project.named_key(file, port, text));
        value.and_then(|it| it.key().cloned()).ok_or_else(|| self.lacks(port))
    }

    /// Our word for the status that a port gives.
    pub fn status(&self, port: &str, default: &'static str) -> Result<&'static str, Message> {
        match self.text(port).map(str::trim) {
            None => Ok(default),
            Some("SUCCESS") => Ok("success"),
            Some("FAILURE") => Ok("failure"),
            Some("SKIPPED") => Ok("optional"),
            Some("RUNNING") => Ok("running"),
            Some(other) => Err(message!("import-plain-status", text = quote(other), port = port)),
        }
    }

    pub fn helper(&mut self, name: &str, note: &'static str, default: Option<Expr>) -> Key {
        helper(&mut self.converter.helpers, name, note, default)
    }

    /// Reports how this node differs. Unlike a mark, this leaves its note alone: it is for what
    /// holds of every such node, and seldom needs work.
    pub fn differs(&mut self, difference: Message) {
        self.converter.draft.remark(RemarkKind::Changed, &self.origin, difference);
    }

    pub fn differs_if(&mut self, differs: bool, difference: Message) {
        if differs {
            self.differs(difference);
        }
    }

    pub fn infer(&mut self, message: Message) {
        self.converter.draft.remark(RemarkKind::Inferred, &self.origin, message);
    }

    fn built_in(&mut self, built_in: &BuiltIn) -> Result<Branch, Message> {
        let (name, count) = (quote(self.name), self.children.len());
        if !built_in.children.contains(&count) {
            return Err(message!("import-child-count", name = name, count = count));
        }
        if !built_in.is_in(self.is_version_4()) {
            self.infer(message!("import-other-version", name = &name));
        }
        let strangers = list_if_any(
            ports(self.element).map(|it| it.0).filter(|it| !built_in.ports.contains(it)),
        );
        let difference =
            strangers.map(|ports| message!("import-no-port", name = name, ports = ports));
        Ok(difference.into_iter().fold((built_in.convert)(self)?, Branch::mark))
    }

    /// Marks it if it has attributes starting with `_` that mean nothing here.
    fn mark_strangers(&self, branch: Branch) -> Branch {
        let known = [&SCRIPTS[..], &BOOKKEEPING, &["_description"], self.understood];
        let names = self.element.attributes.iter().map(|it| it.0.as_str());
        let strangers = list_if_any(
            names.filter(|it| it.starts_with('_') && !known.iter().any(|all| all.contains(it))),
        );
        strangers
            .map(|names| message!("import-no-effect", names = names))
            .into_iter()
            .fold(branch, Branch::mark)
    }

    /// Its ports, and these defaults for the ones that it leaves out.
    fn ports_with(&mut self, defaults: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
        let mut all: Vec<_> = ports(self.element).collect();
        let left = &mut *self.converter.defaults_left;
        *left = left.saturating_sub(defaults.len());
        if *left > 0 && !defaults.is_empty() {
            let mut given: HashSet<&str> = all.iter().map(|it| it.0).collect();
            all.extend(defaults.iter().filter(|it| given.insert(it.0)));
        }
        all
    }

    fn game(&mut self, sort: Option<Sort>) -> Branch {
        let Converter { project, file, .. } = *self.converter;
        let is_test = project.is_test(self.name);
        let sort = sort.or(is_test.then_some(Sort::Condition));
        let mut node = Node::game(self.name, sort, &self.origin);
        for (port, text) in self.ports_with(project.models.node_defaults(self.name, file)) {
            let value = self.value(port, text);
            let is_bare = value.key().is_none() && !value.is_blank();
            node = match project.models.direction(self.name, port) {
                Some(Direction::Out) if is_bare && self.is_version_4() => {
                    node.mark(unwritten(port, text))
                }
                Some(Direction::Out) => node.with(port, project.named_key(file, port, text)),
                Some(Direction::Both) if is_bare && !self.is_version_4() => node
                    .with(port, value)
                    .mark(message!("import-only-read", port = quote(port), key = quote(text))),
                _ => node.with(port, value),
            };
        }
        let mut branch = self.over_children(node);
        branch.traits.is_test = is_test;
        branch
    }

    fn call(&mut self, callee: Callee) -> Result<Branch, Message> {
        let Converter { project, file, first_tree, converted, .. } = *self.converter;
        let traits = converted[callee.tree].ok_or_else(recursion)?;
        if !self.children.is_empty() {
            return Err(message!("import-call-children"));
        }
        // Each of the three forms has its own word for sharing keys.
        let (flags, shared): (&[&str], _) = match self.element.name.as_str() {
            "SubTreePlus" => (&["__autoremap"], Sharing::All),
            _ if self.is_version_4() => (&["_autoremap"], Sharing::Public),
            _ => (&["__shared_blackboard"], Sharing::All),
        };
        self.understood = flags;
        let flag =
            self.text(flags[0]).map(|it| Expr::Loose(it.into()).value(arbory_runtime::Type::Bool));
        let shares = match flag {
            Some(None) => return Err(message!("import-not-a-flag", port = flags[0])),
            Some(Some(value)) => value == true.into(),
            None => false,
        };
        let takes_literals = self.is_version_4() || self.element.name == "SubTreePlus";
        let has_defaults = self.is_version_4() && !shares;
        let defaults =
            if has_defaults { project.models.subtree_defaults(self.name, file) } else { &[] };
        let mut bindings = self.ports_with(defaults);
        let remaps = self.element.children_named("remap");
        bindings.extend(remaps.filter_map(|it| it.get("internal").zip(it.get("external"))));
        let sharing = if shares { shared } else { Sharing::None };
        let (mut node, mut seen) =
            (Node::call(first_tree + callee.tree, sharing, &self.origin), HashSet::new());
        for (port, text) in bindings.into_iter().filter(|it| seen.insert(it.0)) {
            if takes_literals {
                node = node.with(port, self.value(port, text));
            } else if shares && !text.is_empty() && text != port {
                node = node.mark(message!("import-not-remapped", port = quote(port)));
            } else if !shares && !text.is_empty() {
                node = node.with(port, project.named_key(file, port, text));
            }
        }
        // The tree that was meant may be in a file that could not be read.
        if callee.is_ambiguous || !callee.is_included && project.left_out.contains_key(self.name) {
            let file = quote(&self.converter.draft.sources[project.trees[callee.tree].file].name);
            node =
                node.mark(message!("import-several-trees", name = quote(self.name), file = file));
        }
        Ok(Branch { node, traits })
    }
}

/// What is said of an output in version 4 that is given a name without braces.
pub(super) fn unwritten(port: &str, text: &str) -> Message {
    message!("import-unwritten", port = quote(port), braced = quote(&format!("{{{text}}}")))
}
