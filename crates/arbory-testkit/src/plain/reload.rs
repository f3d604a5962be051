//! Moving a started tree to its new version.

use std::collections::BTreeMap;
use std::mem::take;

use arbory_runtime::blob::{Argument, NodeData, Property, Target};
use arbory_runtime::kinds::{Kind, Omitted};
use arbory_runtime::{Declaration, Sort, Status, Value};

use super::bindings::{OldCall, binding_of, source_in};
use super::evaluate::number;
use super::log::{AbortCause, Deed};
use super::tree::{Library, Memory, Node, Place, ROOT, Run, Tree};
use super::turn::Turn;

/// A tree's new version, before it has taken the old one's state.
pub(super) struct Successor {
    tree: Tree,
    /// From old nodes to new ones.
    matches: BTreeMap<usize, usize>,
    /// From old nodes to those with their ids, in the same call.
    heirs: BTreeMap<usize, usize>,
}

/// A parameter's value, unless it is computed.
fn literal(data: &NodeData, name: &str) -> Option<Value> {
    let info = data.kind.info()?;
    match (data.argument(name), &info.parameters[info.slot(name)?].omitted) {
        (Some(Argument::Expr(expr)), _) => expr.as_constant().cloned(),
        (_, Omitted::Value(default)) => Some(default.clone()),
        _ => None,
    }
}

impl Tree {
    fn declaration(&self, node: &Node) -> Option<&Declaration> {
        let Target::Game(index) = node.data.target else { return None };
        self.sites[node.site].blob.tree().game_nodes.get(index as usize)
    }

    /// All that two children of matched parents must have in common to match.
    fn identity(&self, parent: usize, position: usize) -> impl PartialEq + use<'_> {
        let parent = &self.nodes[parent];
        let node = &self.nodes[parent.children[position]];
        let role = parent.data.kind.info().and_then(|info| info.children.roles.get(position));
        (node.data.id, role, self.likeness(parent.children[position]))
    }

    /// All that a node and its heir must have in common for the memory of its kind to be kept.
    fn likeness(&self, node: usize) -> impl PartialEq + use<'_> {
        let node = &self.nodes[node];
        let slot = match &node.data.target {
            Target::Slot { name, .. } => Some(name),
            _ => None,
        };
        (node.data.kind, self.declaration(node), node.callee(), slot)
    }

    /// What must not change of a node that claims something that agents share.
    fn claimed(&self, node: usize) -> Option<impl PartialEq + use<'_>> {
        let Node { data, site, .. } = Some(&self.nodes[node]).filter(|it| it.is_shared())?;
        let source = self.sites[*site].blob.tree();
        let token = match data.argument("token") {
            Some(Argument::Expr(token)) => token.ty(&source.keys, &source.game_nodes),
            _ => None,
        };
        Some((data.word("scope"), data.word("since"), data.name_given("shared"), token))
    }

    fn is_test(&self, node: usize) -> bool {
        let node = &self.nodes[node];
        let may_be = match node.script {
            Some(script) => matches!(script.sort, Sort::Condition | Sort::Instant),
            None => node.data.kind.info().is_some_and(|info| info.traits.testable),
        };
        may_be && node.children.iter().all(|&child| self.is_test(child))
    }
}

impl Successor {
    /// `None` if the tree was unregistered.
    pub fn of(old: &Tree, library: &Library) -> Option<Self> {
        let tree = library.contains_key(&old.id).then(|| Tree::new(library, old.id))?;
        let mut successor = Self { tree, matches: BTreeMap::new(), heirs: [(ROOT, ROOT)].into() };
        successor.find_heirs(old, ROOT, ROOT);
        successor.pair(old, ROOT, ROOT);
        Some(successor)
    }

    fn pair(&mut self, old: &Tree, from: usize, to: usize) {
        self.matches.insert(from, to);
        for (position, &child) in old.nodes[from].children.iter().enumerate() {
            let mut candidates = self.tree.nodes[to].children.iter().copied().enumerate();
            let found = candidates
                .find(|&(it, _)| self.tree.identity(to, it) == old.identity(from, position));
            found.into_iter().for_each(|(_, found)| self.pair(old, child, found));
        }
    }

    /// Pairs the nodes of the trees that two nodes call, or the calls of two `Slot`s.
    fn find_heirs(&mut self, old: &Tree, from: usize, to: usize) {
        let members = |tree: &Tree, call: usize| match tree.nodes[call].data.kind {
            Kind::Slot => tree.nodes[call].children.clone(),
            _ => {
                let is_written = |&it: &usize| {
                    tree.nodes[it].site == tree.callee_site(call) && tree.nodes[it].data.id != 0
                };
                tree.branch(call).into_iter().skip(1).filter(is_written).collect()
            }
        };
        // A `Slot`'s calls have no ids.
        let label = |node: &Node| (node.data.id, node.callee().filter(|_| node.data.id == 0));
        let candidates = members(&self.tree, to);
        for node in members(old, from) {
            let Some(&heir) = candidates
                .iter()
                .find(|&&it| label(&self.tree.nodes[it]) == label(&old.nodes[node]))
            else {
                continue;
            };
            self.heirs.insert(node, heir);
            if matches!(old.nodes[node].data.kind, Kind::SubTree | Kind::Slot)
                && old.likeness(node) == self.tree.likeness(heir)
            {
                self.find_heirs(old, node, heir);
            }
        }
    }

    /// The child of `parent` that is or holds the heir of an old child, or of anything beneath it.
    fn child_for(&self, old: &Tree, child: usize, parent: usize) -> Option<usize> {
        let holder = |heir: &usize| {
            self.tree.nodes[parent].children.iter().find(|&&it| self.tree.branch(it).contains(heir))
        };
        old.branch(child).iter().filter_map(|it| self.heirs.get(it)).find_map(holder).copied()
    }

    fn matches_of<'a, C: FromIterator<usize>>(
        &self,
        old: impl IntoIterator<Item = &'a usize>,
    ) -> C {
        old.into_iter().filter_map(|node| self.matches.get(node).copied()).collect()
    }

    /// Given that its parent does.
    fn carries_on(&self, old: &Tree, node: usize) -> bool {
        let Some(&found) = self.matches.get(&node) else { return false };
        let terms = [old.claimed(node), self.tree.claimed(found)];
        let (old, new) = (&old.nodes[node], &self.tree.nodes[found]);
        let name = |data| literal(data, "token").filter(|it| matches!(it, Value::String(_)));
        let has_same_children = old.children.len() == new.children.len()
            && self.matches_of::<Vec<_>>(&old.children) == new.children;
        !self.tree.is_test(found)
            && name(&old.data) == name(&new.data)
            && terms[0] == terms[1]
            && (old.script.is_none() || has_same_children)
    }

    /// Aborts each running node that does not carry on.
    pub fn abort_the_rest(&self, turn: &mut Turn<'_>) {
        turn.log(ROOT, |turn| Deed::Halting(turn.tree.names()));
        self.abort_beneath(turn, ROOT);
    }

    fn abort_beneath(&self, turn: &mut Turn<'_>, node: usize) {
        for child in turn.children(node) {
            match self.carries_on(turn.tree, child) {
                true => self.abort_beneath(turn, child),
                false => turn.abort(child, AbortCause::Host),
            }
        }
    }

    /// The new tree, with all that it keeps of the old one, and the calls that carry on.
    pub fn take_over(mut self, turn: &mut Turn<'_>) -> (Tree, Vec<OldCall>) {
        for (from, to) in self.heirs.clone() {
            let is_alike = turn.tree.likeness(from) == self.tree.likeness(to);
            self.tree.nodes[to].memory = self.memory(turn.tree, (from, to), is_alike);
            if is_alike && (from == ROOT || turn.tree.nodes[from].callee().is_some()) {
                self.keep_keys(turn, from, to);
            }
        }
        self.keep_claims(turn.tree, ROOT);
        let mut calls = Vec::new();
        for (from, to) in self.matches.clone() {
            if !turn.node(from).running {
                continue;
            }
            if turn.node(from).callee().is_some() {
                let callee = turn.tree.sites[turn.tree.callee_site(from)].blob.clone();
                let bindings = turn.node(from).data.bindings().into();
                calls.push(OldCall { node: to, caller: turn.source(from), callee, bindings });
            }
            let running_child = turn.running_child(from);
            let old = turn.node(from);
            // A child that is put before the first is not skipped.
            let paced = (old.data.kind == Kind::PacedSequence && old.run.cursor > 0)
                .then(|| old.children[old.run.cursor]);
            let current = running_child.or(paced).and_then(|it| self.matches.get(&it).copied());
            self.tree.nodes[to].run = self.run(old, to, current);
            self.tree.nodes[to].running = true;
            self.keep_list(turn, to);
        }
        self.tree.start_as(turn.tree.variant);
        let Tree { status, skipped, runs_once, .. } = *turn.tree;
        let runs = turn.running_child(ROOT).is_some();
        let status = status.filter(|&it| runs || it != Status::Running);
        let has_rate = self.tree.nodes[ROOT].data.property(Property::Interval).is_some();
        (Tree { status, skipped: skipped && (has_rate || !runs), runs_once, ..self.tree }, calls)
    }

    /// Keeps the claims of the nodes beneath one that would carry on, running or not.
    fn keep_claims(&mut self, old: &Tree, node: usize) {
        for &child in &old.nodes[node].children {
            if self.carries_on(old, child) {
                let mut claim = old.nodes[child].memory.claim.clone();
                let (was, is) =
                    (&old.nodes[child].data, &mut self.tree.nodes[self.matches[&child]]);
                let count = |data: &NodeData| match data.argument("count") {
                    None => Some(Value::Int(1)),
                    _ => literal(data, "count"),
                };
                match (count(was), count(&is.data), &mut claim) {
                    (_, Some(Value::Int(count)), Some(claim)) => claim.count = count,
                    (Some(_), _, Some(claim)) => claim.count = 0,
                    _ => {}
                }
                is.memory.claim = claim;
                self.keep_claims(old, child);
            }
        }
    }

    /// Keeps the locals and parameters of the trees that these nodes call.
    fn keep_keys(&mut self, turn: &Turn<'_>, from: usize, to: usize) {
        let (old, new) = (
            &turn.tree.sites[turn.tree.callee_site(from)],
            &self.tree.sites[self.tree.callee_site(to)],
        );
        let (old_bindings, new_bindings) =
            (turn.tree.nodes[from].data.bindings(), self.tree.nodes[to].data.bindings());
        for (key, (place, _)) in new.blob.tree().keys.iter().zip(&new.keys) {
            if let Place::Local(index) = *place
                && new.own_locals.contains(&index)
                && let Some((position, was)) = source_in(&old.blob, key)
                && let Place::Local(source) = old.keys[position].0
                && old.own_locals.contains(&source)
                && (binding_of(old_bindings, was).is_none()
                    || binding_of(new_bindings, key).is_some())
                && (turn.tree.written.contains(&source)
                    || !turn.shared.enums.has_new_default(was, key))
                && let Some(value) = turn.shared.enums.carry(&turn.tree.locals[source], key.ty)
            {
                self.tree.locals[index] = value;
                self.tree.written.extend(turn.tree.written.contains(&source).then_some(index));
            }
        }
    }

    /// An `Iterator` keeps its list if that still has the right type.
    fn keep_list(&mut self, turn: &Turn<'_>, to: usize) {
        let node = &mut self.tree.nodes[to];
        let ty = match node.data.argument("list") {
            Some(&Argument::Key(key)) => Some(self.tree.sites[node.site].keys[key as usize].1),
            _ => None,
        };
        node.run.list =
            node.run.list.take().zip(ty).and_then(|(list, ty)| turn.shared.enums.carry(&list, ty));
    }

    /// An order of some of a node's children, with the others last.
    fn completed(&self, kept: Vec<usize>, to: usize) -> Vec<usize> {
        let new = self.tree.nodes[to].children.iter().filter(|child| !kept.contains(child));
        kept.iter().chain(new).copied().collect()
    }

    fn memory(&self, tree: &Tree, (from, to): (usize, usize), is_alike: bool) -> Memory {
        let (old, new) = (&tree.nodes[from], &self.tree.nodes[to].data);
        let is_own_moment = new.name_given("shared").is_none();
        let cooldown = match new.argument("seconds").or(new.argument("cooldown")) {
            Some(Argument::Expr(expr)) => Some(expr),
            _ => None,
        };
        let spans = [new.property(Property::Interval), cooldown];
        let drawn = |which: usize| {
            if spans[which].is_some_and(|it| it.draws()) {
                old.memory.drawn[which]
            } else {
                (None, 0)
            }
        };
        let serves = new.kind == Kind::Service && self.tree.needs_polls(to + 1);
        let of_interval = Memory {
            admitted: old.memory.admitted.filter(|_| spans[0].is_some()),
            drawn: [drawn(0), (None, 0)],
            gap: if spans[0].is_some() && self.tree.needs_polls(to) { old.memory.gap } else { 0 },
            order: self.tree.nodes[to].children.clone(),
            ..Memory::default()
        };
        if !is_alike {
            return of_interval;
        }
        let mut order = Vec::new();
        for &child in old.memory.order.iter().filter(|_| old.memory.order != old.children) {
            order.extend(self.child_for(tree, child, to).filter(|it| !order.contains(it)));
        }
        // A child that is put before the first is not skipped.
        let child = old.memory.child.filter(|&it| it != old.children[0] || tree.nodes[it].running);
        Memory {
            drawn: [drawn(0), drawn(1)],
            served: if serves { old.memory.served } else { (None, 0) },
            cooling_since: old.memory.cooling_since.filter(|_| is_own_moment),
            finishes: old.memory.finishes,
            heard: old.memory.heard.filter(|_| old.data.event() == new.event()),
            succeeded: old.memory.succeeded,
            order: self.completed(order, to),
            child: child.and_then(|it| self.child_for(tree, it, to)),
            ..of_interval
        }
    }

    fn run(&self, old: &mut Node, to: usize, current: Option<usize>) -> Run {
        let (run, new) = (take(&mut old.run), &self.tree.nodes[to]);
        let order = match new.data.kind {
            Kind::ProbabilitySelector => self.matches_of(&run.order),
            Kind::RandomSequence | Kind::RandomSelector | Kind::UtilitySelector => {
                self.completed(self.matches_of(&run.order), to)
            }
            Kind::FlipSelector => new.memory.order.clone(),
            _ => new.children.clone(),
        };
        let is_shield = |it: usize| self.tree.nodes[it].data.kind == Kind::Uninterruptible;
        let flag = |name, kept| literal(&new.data, name).map_or(kept, |it| it == true.into());
        let wanted = match literal(&new.data, "times") {
            Some(Value::Int(wanted)) => wanted,
            _ => run.wanted,
        };
        let threshold = |name, read: Option<i64>, unread| match literal(&new.data, name) {
            Some(Value::Int(threshold)) => Some(threshold),
            _ => new.data.argument(name).map(|_| read.unwrap_or(unread)),
        };
        Run {
            dynamic: flag("dynamic", run.dynamic),
            overlap: flag("overlap", run.overlap),
            inertia: literal(&new.data, "inertia").map_or(run.inertia, |it| number(&it)),
            cursor: order.iter().position(|&child| Some(child) == current).unwrap_or(0),
            order,
            all_optional: run.all_optional && new.data.argument("all_optional").is_some(),
            finished: self.matches_of(&run.finished),
            succeeded: self.matches_of(&run.succeeded),
            failed: self.matches_of(&run.failed),
            successes: threshold("successes", run.successes, new.children.len() as i64),
            failures: threshold("failures", run.failures, i64::MAX),
            passes: if wanted > 0 { run.passes } else { 0 },
            wanted,
            current: run.current.and_then(|it| self.matches.get(&it).copied()),
            verdict: run.verdict.filter(|_| self.tree.branch(to).into_iter().any(is_shield)),
            ..run
        }
    }
}
