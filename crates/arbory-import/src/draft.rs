//! What each format is read into: our kinds of node under their names, without types or ids.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use arbory_messages::Message;
use arbory_runtime::{Sort, Type};

use crate::expr::{Expr, Key};
use crate::report::brief;
use crate::source::Source;
use crate::{Problem, Remark, RemarkKind};

#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub sources: Vec<Source>,
    /// The names of the files that had problems. They stay among the sources, but are not read.
    pub left_out: HashSet<String>,
    /// Calls know them by their positions here.
    pub trees: Vec<Tree>,
    /// One node may have several, which are merged.
    pub models: Vec<Model>,
    /// The [`Key::Root`]s that seem to be the game's constants, each with a number of its own.
    pub constants: BTreeMap<String, i64>,
    /// The names of the files that were read for the trees' sake, and are not sources.
    pub consulted: Vec<String>,
    pub report: Vec<Remark>,
}

/// Where something was written, and how.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// A position among the sources.
    pub file: usize,
    pub line: u32,
    /// Its own text, without that of its children.
    pub text: Arc<str>,
}

#[derive(Debug)]
pub(crate) struct Tree {
    pub name: String,
    pub origin: Origin,
    pub note: String,
    /// The child of its `Root`.
    pub top: Node,

    /// Nodes that are attached to nothing.
    pub drafts: Vec<Node>,
    /// Whether its file says that the game starts it.
    pub is_main: bool,
    /// What each [`Key::Helper`] stands for.
    pub helpers: Vec<Helper>,
    /// The keys whose types a model of the tree states.
    pub typed_keys: Vec<(Key, Type)>,
    /// The keys that it has whether or not it uses them, and that [`Sharing::Undeclared`] leaves it.
    pub declared: Vec<Declared>,
}

/// A [`Key::Own`] that a tree declares.
#[derive(Debug)]
pub(crate) struct Declared {
    pub name: String,
    /// Inferred if it is not stated.
    pub ty: Option<Type>,
    /// A literal.
    pub default: Option<Expr>,
}

/// A local key that the original did not need.
#[derive(Debug)]
pub(crate) struct Helper {
    pub name: String,
    pub note: &'static str,
    pub default: Option<Expr>,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub kind: Kind,
    pub origin: Origin,
    pub name: Option<String>,
    pub note: String,
    /// By the names of its parameters, ports or callee's keys.
    pub arguments: Vec<(String, Expr)>,
    pub enabled: Option<Expr>,
    /// Its odds under a `ProbabilitySelector`.
    pub weight: Option<Expr>,
    pub children: Vec<Node>,

    /// How it differs from the original. Each goes into its note and the report.
    pub marks: Vec<(RemarkKind, Message)>,
}

#[derive(Debug)]
pub(crate) enum Kind {
    BuiltIn(&'static str),
    /// `SetBlackboard`. Its one argument is the value.
    Set(Key),
    /// One of the game's nodes, with its sort if this use states it or relies on it.
    Game(String, Option<Sort>),
    /// One of the Godot add-on's [leaves](crate::leaves).
    Leaf(&'static str),
    /// A `SubTree`, with the position of its tree.
    Call(usize, Sharing),
    /// A stand-in that holds the original's text.
    Unconverted,
}

/// Which of a callee's keys are its caller's too, apart from those that the call binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sharing {
    None,
    /// Those whose names do not start with `_`.
    Public,
    /// Those that the callee does not declare.
    Undeclared,
    All,
}

/// What a file says about one of the game's nodes.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub name: String,
    pub sort: Sort,
    pub doc: String,
    pub ports: Vec<Port>,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) struct Port {
    pub name: String,
    pub direction: Direction,
    /// Inferred if it is not stated.
    pub ty: Option<Type>,
    /// A literal.
    pub default: Option<Expr>,
    pub doc: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    In,
    Out,
    Both,
}

impl Draft {
    /// Adds to the report. For a node, use [`Node::mark`].
    pub fn remark(&mut self, kind: RemarkKind, origin: &Origin, message: Message) {
        self.report.push(remark(&self.sources, kind, origin, message));
    }

    pub fn is_left_out(&self, source: &Source) -> bool {
        self.left_out.contains(&source.name)
    }

    pub fn place(&self, problem: Problem, origin: &Origin) -> Problem {
        problem.at(&self.sources[origin.file].name, origin.line)
    }
}

pub(crate) fn remark(
    sources: &[Source],
    kind: RemarkKind,
    origin: &Origin,
    message: Message,
) -> Remark {
    let original = if kind <= RemarkKind::Changed { brief(&origin.text) } else { String::new() };
    Remark { file: sources[origin.file].name.clone(), line: origin.line, kind, message, original }
}

/// Adds a paragraph to a note or a doc.
pub(crate) fn append(note: &mut String, text: &str) {
    if !note.is_empty() && !text.is_empty() {
        note.push('\n');
    }
    note.push_str(text);
}

/// Adds a helper key to a tree's.
pub(crate) fn helper(
    helpers: &mut Vec<Helper>,
    name: &str,
    note: &'static str,
    default: Option<Expr>,
) -> Key {
    helpers.push(Helper { name: name.into(), note, default });
    Key::Helper(helpers.len() - 1)
}

impl Tree {
    pub fn new(name: impl Into<String>, origin: Origin, top: Node) -> Self {
        let (note, drafts, is_main, helpers, typed_keys, declared) = Default::default();
        Self {
            name: name.into(),
            origin,
            note,
            top,
            drafts,
            is_main,
            helpers,
            typed_keys,
            declared,
        }
    }

    /// All its nodes, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        let mut pending: Vec<&Node> = self.drafts.iter().rev().chain([&self.top]).collect();
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// Visits the nodes in the order of [`Self::nodes`].
    pub fn edit(&mut self, mut change: impl FnMut(&mut Node, &mut Vec<Helper>)) {
        let mut pending: Vec<_> = self.drafts.iter_mut().rev().chain([&mut self.top]).collect();
        while let Some(node) = pending.pop() {
            change(node, &mut self.helpers);
            pending.extend(node.children.iter_mut().rev());
        }
    }

    pub fn callees(&self) -> impl Iterator<Item = usize> {
        self.nodes().filter_map(Node::callee)
    }
}

impl Node {
    pub fn new(kind: Kind, origin: &Origin) -> Self {
        let (name, note, arguments, enabled, weight, children, marks) = Default::default();
        let origin = origin.clone();
        Self { kind, origin, name, note, arguments, enabled, weight, children, marks }
    }

    pub fn built_in(kind: &'static str, origin: &Origin) -> Self {
        Self::new(Kind::BuiltIn(kind), origin)
    }

    pub fn game(name: &str, sort: Option<Sort>, origin: &Origin) -> Self {
        Self::new(Kind::Game(name.into(), sort), origin)
    }

    pub fn leaf(name: &'static str, origin: &Origin) -> Self {
        Self::new(Kind::Leaf(name), origin)
    }

    pub fn call(tree: usize, sharing: Sharing, origin: &Origin) -> Self {
        Self::new(Kind::Call(tree, sharing), origin)
    }

    pub fn set(key: Key, value: Expr, origin: &Origin) -> Self {
        Self::new(Kind::Set(key), origin).with("value", value)
    }

    /// A `CheckBlackboard`.
    pub fn check(test: Expr, origin: &Origin) -> Self {
        Self::built_in("CheckBlackboard", origin).with("", test)
    }

    /// A leaf that fails.
    pub fn fail(origin: &Origin) -> Self {
        Self::check(Expr::Bool(false), origin)
    }

    /// A stand-in, which may be given children. Without any it is a *test*.
    pub fn unconverted(why: Message, origin: &Origin) -> Self {
        let mut node = Self::new(Kind::Unconverted, origin);
        node.give_up(why);
        node
    }

    /// Gives it an argument. One without a name is written by position.
    pub fn with(mut self, name: &str, value: Expr) -> Self {
        self.arguments.push((name.into(), value));
        self
    }

    /// Gives it an argument that is one of some words.
    pub fn word(self, name: &str, word: &'static str) -> Self {
        self.with(name, Expr::Word(word))
    }

    pub fn over(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Says how it behaves differently from the original.
    pub fn mark(mut self, difference: Message) -> Self {
        self.marks.push((RemarkKind::Changed, difference));
        self
    }

    /// Turns it into a stand-in, with the same children.
    pub fn give_up(&mut self, why: Message) {
        self.kind = Kind::Unconverted;
        self.arguments.clear();
        self.marks.push((RemarkKind::Unconverted, why));
    }

    pub fn callee(&self) -> Option<usize> {
        if let Kind::Call(tree, _) = self.kind { Some(tree) } else { None }
    }

    /// The keys of an `Iterator`'s list and item, if it leaves their types to be inferred.
    pub fn walk(&self) -> Option<[&Key; 2]> {
        match (&self.kind, self.argument("list")?, self.argument("item")?) {
            (Kind::BuiltIn(_), Expr::Key(list), Expr::Key(item)) => Some([list, item]),
            _ => None,
        }
    }

    pub fn argument(&self, name: &str) -> Option<&Expr> {
        self.arguments.iter().find(|it| it.0 == name).map(|it| &it.1)
    }
}
