//! The rules that span trees. The compiler and the registry both check them here.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, vec, vec::Vec};

use super::{Claims, KeyData, NodeData, Target, TreeData};
use crate::limits;
use crate::model::{Scope, Sort, TreeId, Type};

/// A broken rule, and where.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CallFault {
    /// The tree at fault.
    pub tree: TreeId,
    /// The node at fault, as a position in [`TreeData::nodes`].
    pub node: usize,
    /// The rule that it breaks.
    pub problem: CallProblem,
}

/// A rule that can only be checked with a tree's subtrees at hand.
#[derive(Clone, Debug, PartialEq)]
pub enum CallProblem {
    /// The `SubTree` calls a tree that is not there.
    MissingTree(TreeId),
    /// The `SubTree` or `Slot` closes a cycle: each of these trees calls the next, and the last the first.
    Cycle(Vec<TreeId>),
    /// The `SubTree` binds a name that is not a `param` key of the callee.
    UnknownParameter(String),
    /// The `SubTree` binds a parameter to a value of another type.
    WrongBinding {
        /// The parameter.
        parameter: String,
        /// Its type.
        wanted: Type,
        /// The type of what it is bound to.
        given: Type,
    },
    /// A tree says that it fits the `Slot`'s slot, but has a `param` key that the node does not bind
    /// to a value of its type.
    Misfit {
        /// The tree.
        tree: TreeId,
        /// The key.
        parameter: String,
    },
    /// The node stands where a *test* must, but could give running or end the tree.
    NotATest,
    /// The tree and its subtrees declare an agent key with two types or two stated defaults.
    KeyClash {
        /// The key's name.
        key: String,
        /// The two trees that disagree.
        trees: [TreeId; 2],
    },
    /// With subtrees expanded, the tree is past [`limits::NODES`].
    TooManyNodes,
    /// With subtrees expanded, the tree is past [`limits::DEPTH`] beneath this node.
    TooDeep,
    /// With subtrees expanded, the tree is past [`limits::TERMS`].
    TooManyTerms,
}

/// Checks `roots` and all that they call, which `find` looks up. `fitting` lists the trees that
/// fit a slot.
///
/// Each cause is reported once: a tree is not blamed for the faults of one that it calls. The
/// trees need not be valid in other ways, so a compiler can pass what it made of broken ones.
pub fn check_calls<'a>(
    roots: impl IntoIterator<Item = TreeId>,
    find: impl Fn(TreeId) -> Option<&'a TreeData>,
    fitting: impl Fn(&str) -> Vec<TreeId>,
) -> Vec<CallFault> {
    let mut checker =
        Checker { find, fitting: &fitting, summaries: BTreeMap::new(), faults: Vec::new() };
    let trees = checker.callees_first(roots);
    let contested = contested_keys(&trees);
    for tree in trees {
        let summary = checker.summarise(tree, &contested);
        checker.summaries.insert(tree.id, summary);
    }
    checker.faults
}

impl TreeData {
    /// The position of each `SubTree` node, and the tree that it calls.
    pub fn calls(&self) -> impl Iterator<Item = (usize, TreeId)> {
        self.nodes.iter().enumerate().filter_map(|(index, node)| match node.target {
            Target::Tree { id, .. } => Some((index, id)),
            _ => None,
        })
    }

    /// The position of each `Slot` node, and its slot.
    pub fn slots(&self) -> impl Iterator<Item = (usize, &str)> {
        self.nodes.iter().enumerate().filter_map(|(index, node)| match &node.target {
            Target::Slot { name, .. } => Some((index, &**name)),
            _ => None,
        })
    }

    /// Its [`calls`](Self::calls), then the first `Slot` node of each slot with each tree that
    /// `fitting` lists for that slot.
    pub fn callees(
        &self,
        fitting: impl Fn(&str) -> Vec<TreeId>,
    ) -> impl Iterator<Item = (usize, TreeId)> {
        let mut met = BTreeSet::new();
        let slots = self.slots().filter(move |(_, slot)| met.insert(*slot));
        self.calls().chain(
            slots.flat_map(move |(node, slot)| {
                fitting(slot).into_iter().map(move |tree| (node, tree))
            }),
        )
    }

    /// Its keys of one scope.
    pub fn keys_in(&self, scope: Scope) -> impl Iterator<Item = &KeyData> {
        self.keys.iter().filter(move |key| key.scope == scope)
    }
}

/// The size of a branch with its subtrees expanded, and with a copy for each pass that a loop may
/// make in one tick. So it bounds the work of a tick.
#[derive(Clone, Copy)]
struct Extent {
    nodes: usize,
    depth: usize,
    terms: usize,
    is_test: bool,
}

impl Extent {
    /// Stands for a callee that is at fault itself, and so must cause no fault in its caller.
    const BLAMELESS: Self = Self { nodes: 0, depth: 0, terms: 0, is_test: true };
}

struct Summary<'a> {
    extent: Extent,
    /// Of the contested agent keys only.
    claims: Claims<'a>,
    parameters: BTreeMap<&'a str, Type>,
}

struct Checker<'a, 'f, F> {
    find: F,
    fitting: &'f dyn Fn(&str) -> Vec<TreeId>,
    summaries: BTreeMap<TreeId, Summary<'a>>,
    faults: Vec<CallFault>,
}

/// The agent keys that some two trees disagree on. Only those need following through calls.
fn contested_keys<'a>(trees: &[&'a TreeData]) -> BTreeSet<&'a str> {
    let mut claims = Claims::default();
    let keys = trees.iter().flat_map(|&tree| tree.agent_keys().map(move |key| (key, tree)));
    keys.filter(|(key, tree)| claims.stake(key, tree).is_some())
        .map(|(key, _)| &*key.name)
        .collect()
}

fn terms_in(node: &NodeData) -> usize {
    node.arguments.len() + node.expressions().map(|expr| expr.terms.len()).sum::<usize>()
}

impl<'a, F: Fn(TreeId) -> Option<&'a TreeData>> Checker<'a, '_, F> {
    fn report(&mut self, tree: &TreeData, node: usize, problem: CallProblem) {
        self.faults.push(CallFault { tree: tree.id, node, problem });
    }

    /// Walks with its own stack, since a chain of calls may be far longer than any legal one.
    fn callees_first(&mut self, roots: impl IntoIterator<Item = TreeId>) -> Vec<&'a TreeData> {
        let mut order = Vec::new();
        // For each tree that has been met, its place on the path while it is still there.
        let mut met: BTreeMap<TreeId, Option<usize>> = BTreeMap::new();
        let mut closing_calls = BTreeSet::new();
        for root in roots {
            let Some(root) = (self.find)(root).filter(|_| !met.contains_key(&root)) else {
                continue;
            };
            met.insert(root.id, Some(0));
            let mut path = vec![(root, root.callees(self.fitting))];
            while let Some((tree, calls)) = path.last_mut() {
                let tree = *tree;
                let Some((node, id)) = calls.next() else {
                    met.insert(tree.id, None);
                    order.push(tree);
                    path.pop();
                    continue;
                };
                match (met.get(&id), (self.find)(id)) {
                    (_, None) => self.report(tree, node, CallProblem::MissingTree(id)),
                    (Some(&Some(start)), _) if closing_calls.insert((tree.id, id)) => {
                        let cycle = path[start..].iter().map(|(tree, _)| tree.id).collect();
                        self.report(tree, node, CallProblem::Cycle(cycle));
                    }
                    (Some(_), _) => {}
                    (None, Some(callee)) => {
                        met.insert(id, Some(path.len()));
                        path.push((callee, callee.callees(self.fitting)));
                    }
                }
            }
        }
        order
    }

    fn summarise(&mut self, tree: &'a TreeData, contested: &BTreeSet<&str>) -> Summary<'a> {
        let parameters = tree.keys_in(Scope::Param);
        self.check_bindings(tree);
        let extent = self.measure(tree);
        // A tree past the limits may have more pairs of a `Slot` and a tree than can be looked at.
        if extent.nodes > 0 {
            self.check_fits(tree);
        }
        Summary {
            extent,
            claims: self.gather_claims(tree, contested),
            parameters: parameters.map(|key| (&*key.name, key.ty)).collect(),
        }
    }

    fn check_bindings(&mut self, tree: &TreeData) {
        for (index, node) in tree.nodes.iter().enumerate() {
            let Target::Tree { id, bindings } = &node.target else { continue };
            for (name, expr) in bindings {
                let Some(callee) = self.summaries.get(id) else { break };
                let parameter = name.clone();
                let problem =
                    match (callee.parameters.get(&**name), expr.ty(&tree.keys, &tree.game_nodes)) {
                        (None, _) => CallProblem::UnknownParameter(parameter),
                        (Some(&wanted), Some(given)) if !wanted.accepts(given) => {
                            CallProblem::WrongBinding { parameter, wanted, given }
                        }
                        _ => continue,
                    };
                self.report(tree, index, problem);
            }
        }
    }

    fn check_fits(&mut self, tree: &TreeData) {
        for (index, slot) in tree.slots() {
            let bindings = tree.nodes[index].bindings().iter();
            let given: BTreeMap<&str, _> = bindings
                .map(|(name, expr)| (&**name, expr.ty(&tree.keys, &tree.game_nodes)))
                .collect();
            let is_unmet = |(name, wanted): &(&&str, &Type)| {
                given.get(*name).is_none_or(|ty| ty.is_some_and(|ty| !wanted.accepts(ty)))
            };
            for callee in (self.fitting)(slot) {
                let unmet =
                    self.summaries.get(&callee).and_then(|it| it.parameters.iter().find(is_unmet));
                if let Some(parameter) = unmet.map(|(name, _)| String::from(*name)) {
                    self.report(tree, index, CallProblem::Misfit { tree: callee, parameter });
                }
            }
        }
    }

    /// The extent of the trees that fit a slot, with their `Root`s; how many they are; and whether
    /// one is past a limit.
    fn measure_slot(&self, slot: &str) -> (Extent, usize, bool) {
        let (mut all, mut any_oversized) = (Extent { is_test: false, ..Extent::BLAMELESS }, false);
        let trees = (self.fitting)(slot);
        for Summary { extent, .. } in trees.iter().filter_map(|tree| self.summaries.get(tree)) {
            any_oversized |= extent.nodes == 0;
            all.nodes = all.nodes.saturating_add(extent.nodes + 1);
            all.terms = all.terms.saturating_add(extent.terms);
            all.depth = all.depth.max(extent.depth + 1);
        }
        (all, trees.len(), any_oversized)
    }

    /// The extent of the node under the tree's `Root`.
    fn measure(&mut self, tree: &TreeData) -> Extent {
        // Backwards, so that a node finds its children on top of the stack, first child last.
        let mut branches: Vec<(usize, Extent)> = Vec::new();
        let mut too_deep = None;
        let mut calls_oversized = false;
        let mut slots = BTreeMap::new();
        for (index, node) in tree.nodes.iter().enumerate().skip(1).rev() {
            let info = node.kind.info();
            let mut children =
                branches.split_off(branches.len().saturating_sub(node.children.into()));
            children.reverse();
            let test = info.and_then(|info| children.get(info.children.test?));
            if let Some(&(child, Extent { is_test: false, .. })) = test {
                self.report(tree, child, CallProblem::NotATest);
            }
            let mut is_test = info.is_some_and(|info| info.traits.testable);
            match node.target {
                Target::Slot { ref name, .. } => {
                    let (mut all, count, oversized) =
                        *slots.entry(name).or_insert_with(|| self.measure_slot(name));
                    // The bindings are linked once for each tree.
                    all.terms = all.terms.saturating_add(terms_in(node).saturating_mul(count));
                    calls_oversized |= oversized;
                    children.push((index, all));
                }
                Target::Tree { id, .. } => {
                    let callee = self.summaries.get(&id);
                    calls_oversized |= callee.is_some_and(|it| it.extent.nodes == 0);
                    children.push((index, callee.map_or(Extent::BLAMELESS, |it| it.extent)));
                }
                Target::Game(game) => {
                    let sort = tree.game_nodes.get(game as usize).map(|node| node.sort);
                    is_test = matches!(sort, Some(Sort::Condition | Sort::Instant));
                }
                Target::None => {}
            }
            let mut extent = Extent { nodes: 1, depth: 1, terms: terms_in(node), is_test };
            // A loop with no limit is a fault of its own, which no blob has.
            let passes = info.and_then(|it| it.passes_in_a_tick(&node.arguments)).unwrap_or(1);
            for (_, child) in children {
                extent.nodes = extent.nodes.saturating_add(child.nodes.saturating_mul(passes));
                extent.terms = extent.terms.saturating_add(child.terms.saturating_mul(passes));
                extent.depth = extent.depth.max(child.depth + 1);
                extent.is_test &= child.is_test;
            }
            too_deep = too_deep.or((extent.depth > limits::DEPTH).then_some(index));
            branches.push((index, extent));
        }
        let Some((_, mut extent)) = branches.pop() else { return Extent::BLAMELESS };
        extent.terms = extent.terms.saturating_add(tree.keys.len());
        let oversized = Extent { is_test: extent.is_test, ..Extent::BLAMELESS };
        let (node, problem) = match too_deep {
            // Its callers are past the limit only through it, however many levels up they are.
            _ if calls_oversized => return oversized,
            Some(node) => (node, CallProblem::TooDeep),
            None if extent.nodes >= limits::NODES => (0, CallProblem::TooManyNodes),
            None if extent.terms > limits::TERMS => (0, CallProblem::TooManyTerms),
            None => return extent,
        };
        self.report(tree, node, problem);
        oversized
    }

    fn gather_claims(&mut self, tree: &'a TreeData, contested: &BTreeSet<&str>) -> Claims<'a> {
        let own = tree.agent_keys().filter(|key| contested.contains(&*key.name));
        let mut claims = Claims::default();
        own.for_each(|key| _ = claims.stake(key, tree));
        let mut merged = BTreeSet::new();
        for (node, id) in tree.callees(self.fitting).filter(|(_, id)| merged.insert(*id)) {
            for &(key, theirs) in
                self.summaries.get(&id).into_iter().flat_map(|it| it.claims.iter())
            {
                let Some(holder) = claims.stake(key, theirs) else { continue };
                let problem =
                    CallProblem::KeyClash { key: key.name.clone(), trees: [holder.id, theirs.id] };
                self.faults.push(CallFault { tree: tree.id, node, problem });
            }
        }
        claims
    }
}
