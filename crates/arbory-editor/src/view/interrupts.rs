//! Which running branches a node's condition can abort. A `SubTree` stands for those in its callee.

use std::collections::HashMap;

use arbory_compiler::asset::Literal;
use arbory_compiler::text::syntax::Node;
use arbory_runtime::kinds::{Family, Kind};
use arbory_runtime::{Sort, limits};

use crate::catalogue::Catalogue;
use crate::outline::{Entry, Outline, Tree};

/// What can change about a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Result,
    /// The answer that it gives when asked.
    Answer,
}

pub(super) struct Interrupts<'a, 'c> {
    catalogue: &'c Catalogue<'a>,
    /// What each callee's guards can change about it as a whole.
    callees: HashMap<&'a str, Option<Change>>,
    depth: usize,
}

impl<'a, 'c> Interrupts<'a, 'c> {
    pub fn new(catalogue: &'c Catalogue<'a>) -> Self {
        Self { catalogue, callees: HashMap::new(), depth: 0 }
    }

    /// The tops of the branches that a node can abort.
    pub fn of(&mut self, guard: &Entry<'_>, outline: &Outline<'_>) -> Vec<u32> {
        let node = guard.node;
        let Some(change) = self.change(node) else { return Vec::new() };
        let keeps_running = if node.property("while").is_some() { "while" } else { "when" };
        let stops_itself =
            !self.is_check(node) && (varies(node, keeps_running) || varies(node, "enabled"));
        let mut tops: Vec<u32> = stops_itself.then_some(guard.key).into_iter().collect();
        // A transition aborts its own state, or whichever runs if it is the machine's.
        if let Some(owner) = outline.parent(guard).filter(|_| self.catalogue.is(node, Kind::Go)) {
            let states = outline.children(Some(owner)).into_iter().chain([owner]);
            let is_left = |it: &&Entry<'_>| {
                self.catalogue.is(it.node, Kind::State)
                    && (it.key == owner.key || it.node.subject() != node.subject())
            };
            return states
                .filter(|_| node.property("after").is_none())
                .filter(is_left)
                .map(|it| it.key)
                .collect();
        }
        climb(self.catalogue, guard, change, outline, &mut tops);
        tops
    }

    fn change(&mut self, node: &Node) -> Option<Change> {
        if ["when", "while", "enabled"].into_iter().any(|name| varies(node, name))
            || matches!(kind_of(self.catalogue, node), Some(Kind::CooldownGate | Kind::Filter))
        {
            Some(Change::Answer)
        } else if self.is_check(node) {
            Some(Change::Result)
        } else {
            self.change_within(self.catalogue.callee(node)?)
        }
    }

    fn change_within(&mut self, callee: Tree<'a>) -> Option<Change> {
        if let Some(&known) = self.callees.get(callee.name) {
            return known;
        } else if self.depth == limits::DEPTH {
            return None;
        }
        // Trees that call each other are an error, but must still be shown.
        self.callees.insert(callee.name, None);
        self.depth += 1;
        let outline = Outline::new(callee);
        let at_root = |it: &Entry<'_>| {
            climb(self.catalogue, it, self.change(it.node)?, &outline, &mut Vec::new())
        };
        let change = outline.entries.iter().filter_map(at_root).max();
        self.depth -= 1;
        self.callees.insert(callee.name, change);
        change
    }

    fn is_check(&self, node: &Node) -> bool {
        match kind_of(self.catalogue, node) {
            Some(kind) => {
                matches!(
                    kind,
                    Kind::CheckBlackboard
                        | Kind::CheckDistance
                        | Kind::CheckEvent
                        | Kind::PickBest
                        | Kind::Go
                )
            }
            None => {
                let declaration = self.catalogue.declaration(&node.name.value);
                declaration.is_some_and(|it| it.sort == Sort::Condition)
            }
        }
    }
}

/// Follows a change upwards, and adds the branches that it aborts. Gives what reaches `Root`.
fn climb(
    catalogue: &Catalogue<'_>,
    guard: &Entry<'_>,
    change: Change,
    outline: &Outline<'_>,
    tops: &mut Vec<u32>,
) -> Option<Change> {
    let mut is_asked = change == Change::Answer;
    for (child, parent) in outline.upwards(guard).zip(outline.upwards(guard).skip(1)) {
        let info = kind_of(catalogue, parent.node)?.info()?;
        let siblings = parent.children.iter().map(|&it| outline.entries[it].key);
        let others = siblings.clone().filter(|&key| key != child.key);
        let later = siblings.clone().skip_while(|&key| key != child.key).skip(1);
        let is_first = siblings.clone().next() == Some(child.key);
        let dynamic = parent.node.property("dynamic");
        let dynamic = dynamic.is_some_and(|it| it.value != Literal::Bool(false));
        match info.kind {
            _ if info.family == Family::Gated && !is_asked => return None,
            Kind::PrioritySelector => tops.extend(later),
            Kind::GatedParallel => tops.extend(others),
            Kind::Sequence | Kind::Selector if dynamic => tops.extend(later),
            Kind::UtilitySelector if dynamic => tops.extend(others),
            Kind::Conditional | Kind::BinarySelector if dynamic && is_first => tops.extend(others),
            Kind::Interruptor if is_first => tops.extend(others),
            _ if info.traits.testable || info.family == Family::Gated || is_first => {}
            _ => return None,
        }
        is_asked &= matches!(info.family, Family::Gated | Family::Wrapper | Family::Root);
    }
    let is_connected = outline.upwards(guard).last().map(|top| top.key) == outline.root();
    is_connected.then_some(if is_asked { Change::Answer } else { Change::Result })
}

fn varies(node: &Node, property: &str) -> bool {
    node.property(property).is_some_and(|it| !matches!(it.value, Literal::Bool(_)))
}

fn kind_of(catalogue: &Catalogue<'_>, node: &Node) -> Option<Kind> {
    catalogue.built_in(&node.name.value).map(|info| info.kind)
}
