//! One started tree: an object for each node, with subtrees expanded.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use arbory_runtime::blob::{Expr, NodeData, Target};
use arbory_runtime::{Answer, Blob, Scope, Status, TreeId, Type, Value};

use crate::game::Script;

pub(super) type Library = BTreeMap<TreeId, Blob>;
pub(super) type Nanos = u64;

pub(super) const ROOT: usize = 0;

pub(super) struct Tree {
    pub id: TreeId,
    /// Each node is followed by those beneath it.
    pub nodes: Vec<Node>,
    pub sites: Vec<Site>,
    pub locals: Vec<Value>,
    pub status: Option<Status>,
    pub skipped: bool,
    pub runs_once: bool,
}

/// The tree itself, or one call of a subtree.
pub(super) struct Site {
    pub blob: Blob,
    pub keys: Vec<(Place, Type)>,
}

#[derive(Clone)]
pub(super) enum Place {
    Agent(String),
    Global(String),
    Local(usize),
}

pub(super) struct Node {
    pub data: Rc<NodeData>,
    pub site: usize,
    pub children: Vec<usize>,
    pub script: Option<Script>,
    /// For a `SubTree`: the callee's keys that are bound to values, with the caller's expressions.
    pub bindings: Vec<(u32, Expr)>,
    /// What it said when it was last asked.
    pub answer: Answer,
    pub running: bool,
    pub run: Run,
    pub memory: Memory,
}

/// What any kind of node may need during a run. It starts afresh with each.
#[derive(Default)]
pub(super) struct Run {
    pub began: Nanos,
    pub span: Nanos,
    pub dynamic: bool,
    pub overlap: bool,
    pub inertia: f32,
    /// Children, in the order in which they are tried.
    pub order: Vec<usize>,
    /// The position of the current child.
    pub cursor: usize,
    pub finished: BTreeSet<usize>,
    pub passes: i64,
    pub wanted_passes: i64,
    /// A result that is kept for later.
    pub kept: Option<Status>,
    pub token: Arc<str>,
    pub holds_token: bool,
    pub state: Vec<u8>,
}

/// What outlives a run.
#[derive(Default)]
pub(super) struct Memory {
    pub admitted: Option<Nanos>,
    pub cooling_since: Option<Nanos>,
    pub finishes: i64,
    pub order: Vec<usize>,
}

impl Tree {
    pub fn new(library: &Library, id: TreeId) -> Self {
        let (nodes, sites, locals, status, skipped, runs_once) = Default::default();
        let mut tree = Self { id, nodes, sites, locals, status, skipped, runs_once };
        let site = tree.add_site(&library[&id], &BTreeMap::new());
        tree.add_node(library, site, &mut 0);
        tree
    }

    /// Whether every blob that it was made from is still the registered one.
    pub fn is_current(&self, library: &Library) -> bool {
        let is_current = |blob: &Blob| library.get(&blob.id()).map(Blob::hash) == Some(blob.hash());
        self.sites.iter().all(|site| is_current(&site.blob))
    }

    fn add_site(&mut self, blob: &Blob, aliases: &BTreeMap<String, Place>) -> usize {
        let keys = blob.tree().keys.iter().map(|key| {
            let place = match (key.scope, aliases.get(&key.name)) {
                (Scope::Agent, _) => Place::Agent(key.name.clone()),
                (Scope::Global, _) => Place::Global(key.name.clone()),
                (_, Some(alias)) => alias.clone(),
                (_, None) => {
                    self.locals.push(key.initial());
                    Place::Local(self.locals.len() - 1)
                }
            };
            (place, key.ty)
        });
        self.sites.push(Site { blob: blob.clone(), keys: keys.collect() });
        self.sites.len() - 1
    }

    /// Adds the branch at `position` in a site's blob, and moves `position` past it.
    fn add_node(&mut self, library: &Library, site: usize, position: &mut usize) -> usize {
        let source = self.sites[site].blob.tree();
        let data = Rc::new(source.nodes[*position].clone());
        *position += 1;
        let script = match data.target {
            Target::Game(index) => Some(Script::of(&source.game_nodes[index as usize])),
            _ => None,
        };
        let (children, bindings, running, run, memory) = Default::default();
        let (index, answer) = (self.nodes.len(), Answer::Closed);
        self.nodes.push(Node {
            data: data.clone(),
            site,
            children,
            script,
            bindings,
            answer,
            running,
            run,
            memory,
        });
        let children: Vec<usize> = match &data.target {
            Target::Tree { id, bindings } => {
                let callee = self.bind(index, &library[id], bindings);
                vec![self.add_node(library, callee, &mut 1)]
            }
            _ => (0..data.children).map(|_| self.add_node(library, site, position)).collect(),
        };
        self.nodes[index].memory.order = children.clone();
        self.nodes[index].children = children;
        index
    }

    /// Makes the site that a `SubTree` calls.
    fn bind(&mut self, node: usize, callee: &Blob, bindings: &[(String, Expr)]) -> usize {
        let callers_keys = &self.sites[self.nodes[node].site].keys;
        let mut aliases = BTreeMap::new();
        for (index, key) in (0..).zip(&callee.tree().keys) {
            let Some((name, expr)) = bindings.iter().find(|(name, _)| *name == key.name) else {
                continue;
            };
            match expr.as_key().map(|key| &callers_keys[key as usize]) {
                Some((place, ty)) if *ty == key.ty => {
                    aliases.insert(name.clone(), place.clone());
                }
                _ => self.nodes[node].bindings.push((index, expr.clone())),
            }
        }
        self.add_site(callee, &aliases)
    }
}
