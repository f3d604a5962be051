//! One started tree: an object for each node, with subtrees expanded.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use arbory_runtime::blob::{Argument, Expr, KeyData, NodeData, Target};
use arbory_runtime::kinds::Kind;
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
    /// The locals that have been written.
    pub written: BTreeSet<usize>,
    pub status: Option<Status>,
    pub skipped: bool,
    pub runs_once: bool,
    /// The variant that it was started as.
    pub variant: Option<TreeId>,
    /// While it is made: the constants of the variants that are being called, outermost first.
    pub fixed: Vec<(String, Value)>,
}

/// The tree itself, or one call of a subtree.
pub(super) struct Site {
    pub blob: Blob,
    pub keys: Vec<(Place, Type)>,
    /// The locals that are not a caller's.
    pub own_locals: Range<usize>,
}

#[derive(Clone)]
pub(super) enum Place {
    Agent(String),
    Global(KeyData),
    Group(KeyData),
    Local(usize),
    /// A constant beneath the call of a variant.
    Fixed(Value),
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
    /// Whether it has an `all_optional`, and every child so far has given optional.
    pub all_optional: bool,
    pub finished: BTreeSet<usize>,
    /// For a `GatedParallel`, those that did not fail.
    pub succeeded: BTreeSet<usize>,
    pub failed: BTreeSet<usize>,
    /// A `Parallel`'s thresholds.
    pub successes: Option<i64>,
    pub failures: Option<i64>,
    pub passes: i64,
    /// How many passes it is after.
    pub wanted: i64,
    /// An `Iterator`'s list as its run began.
    pub list: Option<Value>,
    /// A result that is kept for later.
    pub kept: Option<Status>,
    pub token: Arc<str>,
    pub holds_token: bool,
    /// The name of the shared token that it has been given, and whether that has been taken away.
    pub held: Option<String>,
    pub is_evicted: bool,
    pub state: Vec<u8>,
    /// A `StateMachine`'s state.
    pub current: Option<usize>,
    /// A `Timeline`'s `seconds`, once that has been read.
    pub length: Option<Nanos>,
    /// Whether a `Suspend`'s second child has finished since the body last went on.
    pub is_idle: bool,
    /// Whether an `Uninterruptible` protects its body in this tick, and has put something off.
    pub protects: bool,
    pub has_put_off: bool,
    /// A result that waits for an `Uninterruptible` beneath it.
    pub verdict: Option<Status>,
}

/// What outlives a run.
#[derive(Default)]
pub(super) struct Memory {
    pub admitted: Option<Nanos>,
    pub cooling_since: Option<Nanos>,
    pub finishes: i64,
    /// A random `interval` and a random cooldown, each with the moment that it was drawn for.
    pub drawn: [(Option<Nanos>, Nanos); 2],
    /// The time between the last two polls of its `interval`.
    pub gap: Nanos,
    /// When a `Service` last polled, and the time between that poll and the one before.
    pub served: (Option<Nanos>, Nanos),
    pub order: Vec<usize>,
    /// The child at which the next run starts, if not simply the first.
    pub child: Option<usize>,
    /// How often a `WaitEvent`'s event had been raised when it began to listen: the agent's own, and globally.
    pub heard: Option<[u64; 2]>,
    /// When its last run succeeded.
    pub succeeded: Option<Nanos>,
    pub claim: Option<Claim>,
    /// The name and the count that it read when it was last asked.
    pub wanted: (String, i64),
}

/// A claim on what agents share, until its run uses it.
#[derive(Clone)]
pub(super) struct Claim {
    pub name: String,
    pub count: i64,
    pub since: Nanos,
    pub standing: Standing,
    /// Whether this tick has made it again.
    pub is_renewed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Waits,
    Granted,
    Lost,
}

/// The trees that fit a slot.
pub(super) fn fitting<'a>(library: &'a Library, slot: &'a str) -> impl Iterator<Item = TreeId> {
    library.values().filter(move |it| it.tree().fits.as_deref() == Some(slot)).map(Blob::id)
}

impl Node {
    /// The tree that a `SubTree` calls.
    pub fn callee(&self) -> Option<TreeId> {
        let Target::Tree { id, .. } = self.data.target else { return None };
        Some(id)
    }
}

impl Tree {
    pub fn new(library: &Library, id: TreeId) -> Self {
        let (nodes, sites, locals, written, status, skipped, runs_once, variant, fixed) =
            Default::default();
        let mut tree =
            Self { id, nodes, sites, locals, written, status, skipped, runs_once, variant, fixed };
        let site = tree.add_site(&library[&id], &BTreeMap::new());
        tree.add_node(library, site, &mut 0);
        tree
    }

    /// Only a tree with constants has a variant.
    pub fn start_as(&mut self, variant: Option<TreeId>) {
        let mut keys = self.sites.iter().flat_map(|site| &site.blob.tree().keys);
        self.variant =
            variant.filter(|&it| it != self.id && keys.any(|key| key.scope == Scope::Const));
    }

    /// Whether every blob that it was made from is still the registered one, and the same trees fit
    /// its slots.
    pub fn is_current(&self, library: &Library) -> bool {
        let is_current = |blob: &Blob| library.get(&blob.id()).map(Blob::hash) == Some(blob.hash());
        let has_its_choices = |node: &Node| match &node.data.target {
            Target::Slot { name, .. } => fitting(library, name)
                .eq(node.children.iter().flat_map(|&it| self.nodes[it].callee())),
            _ => true,
        };
        self.sites.iter().all(|site| is_current(&site.blob))
            && self.nodes.iter().all(has_its_choices)
    }

    /// Whether a node, or one beneath it, is a `Go` with an event, or a `CheckEvent` without a `within`.
    pub fn needs_polls(&self, node: usize) -> bool {
        let Node { data, children, .. } = &self.nodes[node];
        let checks = data.taken_event().is_some() && data.kind != Kind::WaitEvent;
        (checks && data.argument("within").is_none())
            || children.iter().any(|&it| self.needs_polls(it))
    }

    /// A node, and all that is beneath it.
    pub fn branch(&self, node: usize) -> Vec<usize> {
        let beneath = self.nodes[node].children.iter().flat_map(|&it| self.branch(it));
        [node].into_iter().chain(beneath).collect()
    }

    /// The same, of those that run.
    pub fn running_branch(&self, node: usize) -> Vec<usize> {
        let Node { running, children, .. } = &self.nodes[node];
        let beneath = children.iter().flat_map(|&it| self.running_branch(it));
        if *running { [node].into_iter().chain(beneath).collect() } else { Vec::new() }
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        (0..node).rfind(|&it| self.nodes[it].children.contains(&node))
    }

    /// The slot of each `Slot` whose `run` is just this agent key.
    pub fn slots_run_by(&self, key: &str) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter_map(move |node| {
            let (Target::Slot { name, .. }, Argument::Expr(run)) =
                (&node.data.target, node.data.argument("run")?)
            else {
                return None;
            };
            let run = &self.sites[node.site].blob.tree().keys[run.as_key()? as usize];
            (run.scope.is_agents() && run.name == key).then_some(&**name)
        })
    }

    fn add_site(&mut self, blob: &Blob, aliases: &BTreeMap<String, Place>) -> usize {
        let first_local = self.locals.len();
        self.fixed
            .extend(blob.tree().changes().map(|(key, value)| (key.name.clone(), value.clone())));
        let keys = blob.tree().keys.iter().map(|key| {
            let place = match (key.scope, aliases.get(&key.name)) {
                (Scope::Const, _)
                    if let Some((_, value)) = self.fixed.iter().find(|it| it.0 == key.name) =>
                {
                    Place::Fixed(value.clone())
                }
                (Scope::Agent | Scope::Const, _) => Place::Agent(key.name.clone()),
                (Scope::Global, _) => Place::Global(key.clone()),
                (Scope::Group, _) => Place::Group(key.clone()),
                (_, Some(alias)) => alias.clone(),
                (_, None) => {
                    self.locals.push(key.initial());
                    Place::Local(self.locals.len() - 1)
                }
            };
            (place, key.ty)
        });
        let keys = keys.collect();
        self.sites.push(Site {
            blob: blob.clone(),
            keys,
            own_locals: first_local..self.locals.len(),
        });
        self.sites.len() - 1
    }

    /// Adds the branch at `position` in a site's blob, and moves `position` past it.
    fn add_node(&mut self, library: &Library, site: usize, position: &mut usize) -> usize {
        let data = self.sites[site].blob.tree().nodes[*position].clone();
        *position += 1;
        self.add(library, site, Rc::new(data), position)
    }

    fn add(
        &mut self,
        library: &Library,
        site: usize,
        data: Rc<NodeData>,
        position: &mut usize,
    ) -> usize {
        let source = self.sites[site].blob.tree();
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
                let (outer, callee) = (self.fixed.len(), self.bind(index, &library[id], bindings));
                let top = self.add_node(library, callee, &mut 1);
                self.fixed.truncate(outer);
                vec![top]
            }
            Target::Slot { name, bindings } => {
                let call = |id| NodeData {
                    target: Target::Tree { id, bindings: bindings.clone() },
                    ..NodeData::new(Kind::SubTree, 0)
                };
                fitting(library, name)
                    .map(|id| self.add(library, site, Rc::new(call(id)), position))
                    .collect()
            }
            _ => (0..data.children).map(|_| self.add_node(library, site, position)).collect(),
        };
        self.nodes[index].memory.order = children.clone();
        self.nodes[index].children = children;
        index
    }

    /// Makes the site that a `SubTree` calls.
    fn bind(&mut self, node: usize, callee: &Blob, bindings: &[(String, Expr)]) -> usize {
        let Site { keys: callers_keys, blob: caller, .. } = &self.sites[self.nodes[node].site];
        let mut aliases = BTreeMap::new();
        for (index, key) in (0..).zip(&callee.tree().keys) {
            let Some((name, expr)) =
                bindings.iter().find(|(name, _)| *name == key.name && key.scope == Scope::Param)
            else {
                continue;
            };
            match expr.as_alias(&caller.tree().keys).map(|key| &callers_keys[key as usize]) {
                Some((place, ty)) if *ty == key.ty => {
                    aliases.insert(name.clone(), place.clone());
                }
                _ => self.nodes[node].bindings.push((index, expr.clone())),
            }
        }
        self.add_site(callee, &aliases)
    }
}
