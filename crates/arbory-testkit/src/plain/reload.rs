//! Moving a started tree to its new version.

use std::collections::BTreeMap;
use std::mem::take;

use arbory_runtime::blob::{Argument, NodeData, Property, Target};
use arbory_runtime::kinds::{Kind, Omitted};
use arbory_runtime::{Declaration, Sort, Status, Value};

use super::evaluate::number;
use super::tree::{Library, Memory, Node, Place, ROOT, Run, Tree};
use super::turn::Turn;

/// A tree's new version, before it has taken the old one's state.
pub(super) struct Successor {
    tree: Tree,
    /// From old nodes to new ones.
    matches: BTreeMap<usize, usize>,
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
        let slot = match &node.data.target {
            Target::Slot { name, .. } => Some(name),
            _ => None,
        };
        let tree = self.sites[node.site].blob.id();
        (tree, node.data.id, node.data.kind, self.declaration(node), role, node.callee(), slot)
    }

    fn is_test(&self, node: usize) -> bool {
        let node = &self.nodes[node];
        let may_be = match node.script {
            Some(script) => matches!(script.sort, Sort::Condition | Sort::Instant),
            None => node.data.kind.info().is_some_and(|info| info.testable),
        };
        may_be && node.children.iter().all(|&child| self.is_test(child))
    }
}

impl Successor {
    /// `None` if the tree was unregistered.
    pub fn of(old: &Tree, library: &Library) -> Option<Self> {
        let tree = library.contains_key(&old.id).then(|| Tree::new(library, old.id))?;
        let mut successor = Self { tree, matches: BTreeMap::new() };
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

    fn matches_of<'a, C: FromIterator<usize>>(
        &self,
        old: impl IntoIterator<Item = &'a usize>,
    ) -> C {
        old.into_iter().filter_map(|node| self.matches.get(node).copied()).collect()
    }

    /// Given that its parent does.
    fn carries_on(&self, old: &Tree, node: usize) -> bool {
        let Some(&found) = self.matches.get(&node) else { return false };
        let (old, new) = (&old.nodes[node], &self.tree.nodes[found]);
        let has_same_children = old.children.len() == new.children.len()
            && self.matches_of::<Vec<_>>(&old.children) == new.children;
        !self.tree.is_test(found)
            && literal(&old.data, "token") == literal(&new.data, "token")
            && (old.script.is_none() || has_same_children)
    }

    /// Aborts each running node that does not carry on.
    pub fn abort_the_rest(&self, turn: &mut Turn<'_>) {
        self.abort_beneath(turn, ROOT);
    }

    fn abort_beneath(&self, turn: &mut Turn<'_>, node: usize) {
        for child in turn.children(node) {
            match self.carries_on(turn.tree, child) {
                true => self.abort_beneath(turn, child),
                false => turn.abort(child),
            }
        }
    }

    /// The new tree, with all that it keeps of the old one.
    pub fn take_over(mut self, turn: &mut Turn<'_>) -> Tree {
        self.keep_keys(turn, ROOT, ROOT);
        for (from, to) in self.matches.clone() {
            let running_child = turn.running_child(from);
            let old = turn.node(from);
            // A child that is put before the first is not skipped.
            let place =
                |child: Option<usize>| running_child.or(child.filter(|&it| it != old.children[0]));
            let paced =
                (old.data.kind == Kind::PacedSequence).then(|| old.children[old.run.cursor]);
            let [current, remembered] =
                [place(paced), old.memory.child.and(place(old.memory.child))]
                    .map(|it| self.matches.get(&it?).copied());
            self.tree.nodes[to].memory = Memory { child: remembered, ..self.memory(old, to) };
            if old.running {
                self.tree.nodes[to].run = self.run(old, to, current);
                self.tree.nodes[to].running = true;
            }
            if old.callee().is_some() {
                self.keep_keys(turn, turn.child(from, 0), self.tree.nodes[to].children[0]);
            }
            self.keep_list(turn, to);
        }
        let Tree { status, skipped, runs_once, .. } = *turn.tree;
        let runs = turn.running_child(ROOT).is_some();
        let status = status.filter(|&it| runs || it != Status::Running);
        let has_rate = self.tree.nodes[ROOT].data.property(Property::Interval).is_some();
        Tree { status, skipped: skipped && (has_rate || !runs), runs_once, ..self.tree }
    }

    /// Keeps the locals and parameters of the call that these nodes are written in.
    fn keep_keys(&mut self, turn: &Turn<'_>, from: usize, to: usize) {
        let old = &turn.tree.sites[turn.tree.nodes[from].site];
        let new = &self.tree.sites[self.tree.nodes[to].site];
        for (key, (place, _)) in new.blob.tree().keys.iter().zip(&new.keys) {
            let mut old_keys = old.blob.tree().keys.iter().zip(&old.keys);
            if let Place::Local(index) = *place
                && new.own_locals.contains(&index)
                && let Some((_, (place, _))) = old_keys.find(|(it, _)| it.name == key.name)
                && let Some(value) = turn.shared.enums.carry(&turn.value_at(place), key.ty)
            {
                self.tree.locals[index] = value;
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

    /// An order among the matched children, with the new ones last.
    fn completed(&self, order: &[usize], to: usize) -> Vec<usize> {
        let kept: Vec<usize> = self.matches_of(order);
        let new = self.tree.nodes[to].children.iter().filter(|child| !kept.contains(child));
        kept.iter().chain(new).copied().collect()
    }

    fn memory(&self, old: &Node, to: usize) -> Memory {
        let new = &self.tree.nodes[to].data;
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
        Memory {
            drawn: [drawn(0), drawn(1)],
            gap: if spans[0].is_some() && self.tree.needs_polls(to) { old.memory.gap } else { 0 },
            served: if serves { old.memory.served } else { (None, 0) },
            admitted: old.memory.admitted.filter(|_| new.property(Property::Interval).is_some()),
            cooling_since: old.memory.cooling_since.filter(|_| is_own_moment),
            finishes: old.memory.finishes,
            order: self.completed(
                if old.memory.order == old.children { &[] } else { &old.memory.order },
                to,
            ),
            child: None,
        }
    }

    fn run(&self, old: &mut Node, to: usize, current: Option<usize>) -> Run {
        let (run, new) = (take(&mut old.run), &self.tree.nodes[to]);
        let order = match new.data.kind {
            Kind::ProbabilitySelector => self.matches_of(&run.order),
            Kind::RandomSequence | Kind::RandomSelector | Kind::UtilitySelector => {
                self.completed(&run.order, to)
            }
            Kind::FlipSelector => new.memory.order.clone(),
            _ => new.children.clone(),
        };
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
            ..run
        }
    }
}
