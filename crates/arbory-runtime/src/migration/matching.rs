//! Which node is which in two versions of a tree. `docs/semantics.md` has the rules.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use crate::blob::{Blob, Target};
use crate::code::Claim;
use crate::kinds::Kind;
use crate::layout::Program;
use crate::model::Topic;
use crate::registry::keeps_parameters;
use crate::walk::{Memory, NodeIndex, NodeRef, ROOT};

/// What has become of each node of an old program.
pub(crate) struct Matching(Vec<Fate>);

#[derive(Clone, Copy, Default)]
struct Fate {
    /// The new node with its id, in the same call. Memory goes there.
    heir: Option<NodeIndex>,
    /// Whether that is also of its kind, and for a call, has the same callee or slot.
    is_alike: bool,
    /// Whether that is also in the same role under the match of its parent.
    matches: bool,
    carries_on: bool,
}

/// A tree that is remade keeps its name, though not its id.
fn is_same_tree(old: &Blob, new: &Blob, program: &Program) -> bool {
    old.id() == new.id()
        || (old.name() == new.name() && program.blobs.iter().all(|it| it.id() != old.id()))
}

/// By node: the `SubTree` or `Root` that calls the tree that it is written in. For a tree in a slot,
/// the `Root`'s own is the `Slot`.
fn calls_in(program: &Program) -> Vec<NodeIndex> {
    let mut calls = vec![ROOT; program.nodes.len()];
    for node in &program.nodes[1..] {
        let is_call = matches!(
            program.node_ref(node.parent).data().kind,
            Kind::Root | Kind::SubTree | Kind::Slot
        );
        calls[usize::from(node.index)] =
            if is_call { node.parent } else { calls[usize::from(node.parent)] };
    }
    calls
}

/// What tells a node from the others in its call.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Label<'a> {
    Id(u64),
    Name(&'a str),
}

fn labels(node: NodeRef<'_>) -> [Option<Label<'_>>; 2] {
    match node.data().kind {
        Kind::Root => {
            [Some(Label::Id(node.tree().id().get())), Some(Label::Name(node.tree().name()))]
        }
        _ => [Some(Label::Id(node.id().into())), None],
    }
}

impl Matching {
    pub fn new(old: &Program, new: &Program) -> Self {
        let (old_calls, new_calls) = (calls_in(old), calls_in(new));
        let mut by_label = BTreeMap::new();
        for index in new.nodes[1..].iter().map(|node| node.index) {
            let labels = labels(new.node_ref(index)).into_iter().flatten();
            by_label.extend(labels.map(|label| ((new_calls[usize::from(index)], label), index)));
        }

        let mut fates = vec![Fate::default(); old.nodes.len()];
        fates[0] = Fate { heir: Some(ROOT), is_alike: true, matches: true, carries_on: true };
        // Parents come first.
        for node in &old.nodes[1..] {
            let (call, parent) = (
                fates[usize::from(old_calls[usize::from(node.index)])],
                fates[usize::from(node.parent)],
            );
            let Some(call) = call.heir.filter(|_| call.is_alike) else { continue };
            let was = old.node_ref(node.index);
            let Some(&heir) =
                labels(was).into_iter().flatten().find_map(|it| by_label.get(&(call, it)))
            else {
                continue;
            };
            let is = &new.nodes[usize::from(heir)];
            let is_alike = is_alike((old, node.index), (new, heir));
            let has_role = was
                .parent()
                .and_then(|it| it.data().kind.info())
                .is_some_and(|it| !it.children.roles.is_empty());
            let matches = is_alike
                && parent.matches
                && parent.heir == Some(is.parent)
                && (!has_role || node.ordinal == is.ordinal);
            fates[usize::from(node.index)] =
                Fate { heir: Some(heir), is_alike, matches, carries_on: false };
        }

        let mut matching = Self(fates);
        for node in &old.nodes[1..] {
            let Some(heir) = matching.match_of(node.index) else { continue };
            let is = &new.nodes[usize::from(heir)];
            let has_its_terms =
                match node.game.as_ref().zip(is.game.as_ref()).filter(|_| !node.is_test) {
                    Some((a, b)) => {
                        // Its state may know its children by their positions, and the game its run by its id.
                        let children = node.children.iter().map(|&child| matching.match_of(child));
                        children.eq(is.children.iter().copied().map(Some)) && a.run == b.run
                    }
                    None => {
                        node.is_test == is.is_test
                            && old.claim_of(node.index).map(Claim::terms)
                                == new.claim_of(heir).map(Claim::terms)
                            && old.node_ref(node.index).data().literal_token()
                                == new.node_ref(heir).data().literal_token()
                    }
                };
            matching.0[usize::from(node.index)].carries_on =
                has_its_terms && matching.carries_on(node.parent);
        }
        matching
    }

    /// The node that takes over the memory of its `interval`.
    pub fn heir_of(&self, old: NodeIndex) -> Option<NodeIndex> {
        self.0[usize::from(old)].heir
    }

    /// The node that takes over the memory of its kind, and the keys of its call.
    pub fn like_heir_of(&self, old: NodeIndex) -> Option<NodeIndex> {
        self.heir_of(old).filter(|_| self.0[usize::from(old)].is_alike)
    }

    pub fn match_of(&self, old: NodeIndex) -> Option<NodeIndex> {
        self.heir_of(old).filter(|_| self.0[usize::from(old)].matches)
    }

    pub fn carries_on(&self, old: NodeIndex) -> bool {
        self.0[usize::from(old)].carries_on
    }

    /// The node that takes over a fact of an old one.
    pub fn new_subject(
        &self,
        programs @ [old, _]: [&Program; 2],
        node: NodeIndex,
        topic: Topic,
    ) -> Option<NodeIndex> {
        let is_remembered =
            || old.memory_of(old.node(node).parent).any(|it| !matches!(it, Memory::Number(..)));
        match topic {
            Topic::RESTED_AT | Topic::INTERVAL => self.heir_of(node),
            Topic::COOLED_AT
            | Topic::DRAWN
            | Topic::FINISHES
            | Topic::POLLED
            | Topic::HEARD
            | Topic::HEARD_AT => self.like_heir_of(node),
            Topic::CLAIM => self.match_of(node).filter(|_| self.carries_on(node)),
            Topic::CURRENT | Topic::RANK if is_remembered() => self.child_for(programs, node),
            _ => self.match_of(node),
        }
    }

    /// The child that has an old child's place in its parent's memory: the one that is, or holds, its
    /// heir, or else the first heir of anything beneath it.
    pub fn child_for(&self, [old, new]: [&Program; 2], child: NodeIndex) -> Option<NodeIndex> {
        let parent = self.like_heir_of(old.nodes[usize::from(child)].parent)?;
        let beneath =
            old.nodes[usize::from(child) + 1..].iter().take_while(|it| it.parent >= child);
        let heirs =
            [child].into_iter().chain(beneath.map(|it| it.index)).filter_map(|it| self.heir_of(it));
        heirs.into_iter().find_map(|heir| {
            let mut above = core::iter::successors(Some(new.node_ref(heir)), |it| it.parent());
            above.find(|it| it.parent().is_some_and(|it| it.index == parent)).map(|it| it.index)
        })
    }
}

fn is_alike((old, was): (&Program, NodeIndex), (new, is): (&Program, NodeIndex)) -> bool {
    let (a, b) = (old.node_ref(was), new.node_ref(is));
    match (&a.data().target, &b.data().target) {
        _ if a.data().kind != b.data().kind => false,
        (Target::Slot { name: a, .. }, Target::Slot { name: b, .. }) => a == b,
        (&Target::Game(a_game), &Target::Game(b_game)) => {
            let [x, y] = [(old, was), (new, is)].map(|(program, index)| {
                program.node(index).game.as_ref().expect("the node is the game's")
            });
            let (a, b) = (
                &a.tree().tree().game_nodes[a_game as usize],
                &b.tree().tree().game_nodes[b_game as usize],
            );
            // Tools have stubs in place of the game's nodes, and so go by the signatures.
            let is_named = a.name == b.name || b.was.contains(&a.name);
            let can_run = !x.shape.is_stand_in && !y.shape.is_stand_in;
            can_run
                && (Arc::ptr_eq(&x.node, &y.node)
                    || (is_named && keeps_parameters(a, b) && x.shape == y.shape))
        }
        _ if matches!(a.data().kind, Kind::SubTree | Kind::Root) => {
            is_same_tree(old.outline.callee(was), new.outline.callee(is), new)
        }
        _ => true,
    }
}
