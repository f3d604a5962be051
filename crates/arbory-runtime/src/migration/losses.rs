//! All that a move may lose, and how to tell whether an agent has any of it.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::Migration;
use super::bindings::binder;
use super::keys::local_pairs;
use crate::blob::{KeyData, Property};
use crate::error::{Loss, LossKind};
use crate::model::{Scope, Type, Value};
use crate::nodes::Host;
use crate::portrait::{remembered_order, remembered_position};
use crate::program::{Behaviour, Layout, Matching, Node, NodeIndex, NodeRef, Program};
use crate::state::{Bytes, Enums, Home, Name, Place};

#[derive(Default)]
pub(crate) struct Losses(BTreeMap<Loss, Vec<Sign>>);

/// What shows, in an agent's old block, that it has something to lose.
enum Sign {
    Always,
    NotZero(Range<usize>),
    /// A written key, which for an enum has the member at this position.
    Written(Place, Option<u16>),
    /// The position of a remembered child.
    Position(usize, u16),
    /// A program's position, and a node.
    Runs(usize, NodeIndex),
}

impl Losses {
    pub fn of<H: Host>(old: &Layout<H>, migration: &Migration<H>, enums: &Enums) -> Self {
        let (mut losses, new) = (Self::default(), &*migration.to);
        losses.add_agent_keys([old, new], enums);
        for (position, (was, moved)) in old.programs.iter().zip(&migration.trees).enumerate() {
            let Some(moved) = moved else {
                let (tree, reason) = (
                    String::from(was.blobs[0].name()),
                    "no tree has its id or its name any more".into(),
                );
                losses.add(
                    Loss { name: tree.clone(), tree, kind: LossKind::Tree, node: None, reason },
                    Sign::Always,
                );
                continue;
            };
            let Some(matching) = &moved.matching else { continue };
            let programs = [was, &new.programs[moved.program]];
            losses.add_locals(programs, matching, enums);
            for node in &was.nodes[1..] {
                losses.add_memory((new, programs), matching, node);
                losses.add_run((old, position), matching, node);
            }
        }
        losses
    }

    pub fn all(&self) -> impl Iterator<Item = &Loss> {
        self.0.keys()
    }

    /// Those of the `wanted` ones that any of these agents of the old layout suffers.
    pub fn suffered_by<'a, H: Host>(
        &'a self,
        old: &'a Layout<H>,
        blocks: impl Iterator<Item = &'a [u8]> + Clone + 'a,
        is_wanted: impl Fn(&Loss) -> bool,
    ) -> Vec<&'a Loss> {
        let shows = |sign: &Sign, bytes: &[u8]| match *sign {
            Sign::Always => true,
            Sign::NotZero(ref range) => bytes[range.clone()].iter().any(|&it| it != 0),
            Sign::Written(place @ Place { home: Home::Bytes(at), .. }, Some(member)) => {
                place.is_written(bytes) && bytes.load::<u16>(at) == member
            }
            Sign::Written(place, _) => place.is_written(bytes),
            Sign::Position(at, position) => bytes.load::<u16>(at) == position,
            Sign::Runs(program, node) => old.programs[program].runs(bytes, node),
        };
        let is_suffered = |signs: &[Sign]| {
            blocks.clone().any(|bytes| signs.iter().any(|sign| shows(sign, bytes)))
        };
        self.0
            .iter()
            .filter(|(loss, signs)| is_wanted(loss) && is_suffered(signs))
            .map(|(loss, _)| loss)
            .collect()
    }

    fn add(&mut self, loss: Loss, sign: Sign) {
        self.0.entry(loss).or_default().push(sign);
    }

    fn add_key(
        &mut self,
        tree: &str,
        (key, place): (&KeyData, Place),
        new: Option<Type>,
        enums: &Enums,
    ) {
        for value in enums.samples(key.ty) {
            let Some(reason) = enums.why_lost(&value, new) else { continue };
            let member = match value {
                Value::Enum(_, position) => Some(position),
                _ => None,
            };
            self.add(Loss::of_key(tree, &key.name, reason), Sign::Written(place, member));
        }
    }

    fn add_agent_keys<H: Host>(&mut self, [old, new]: [&Layout<H>; 2], enums: &Enums) {
        let declared = new.board.keys.iter().filter(|it| it.is_declared);
        let types: BTreeMap<u64, Type> = declared
            .filter_map(|is| Some((old.board.source_of(&is.key)?.hash, is.key.ty)))
            .collect();
        let mut homes = BTreeMap::new();
        for blob in old.programs.iter().flat_map(|it| &it.blobs) {
            blob.tree()
                .keys_in(Scope::Agent)
                .for_each(|key| _ = homes.entry(&*key.name).or_insert(blob.name()));
        }
        // One that no tree declared before either has been reported already.
        for was in old.board.keys.iter().filter(|it| it.is_declared || types.contains_key(&it.hash))
        {
            let tree = homes.get(&*was.key.name).copied().unwrap_or_default();
            self.add_key(tree, (&was.key, was.place), types.get(&was.hash).copied(), enums);
        }
    }

    fn add_locals<H: Host>(
        &mut self,
        [old, new]: [&Program<H>; 2],
        matching: &Matching,
        enums: &Enums,
    ) {
        let pairs = local_pairs([old, new], matching).into_iter();
        let types: BTreeMap<_, _> =
            pairs.map(|[was, is]| ((was.call, was.name), is.place.ty)).collect();
        // A bound parameter has nothing but what its caller gives it.
        for was in old.locals.iter().filter(|it| !old.is_bound(it)) {
            let (tree, key) = (old.callee(was.call).name(), old.key_of(was));
            match matching.like_heir_of(was.call) {
                Some(_) => self.add_key(
                    tree,
                    (key, was.place),
                    types.get(&(was.call, was.name)).copied(),
                    enums,
                ),
                None => {
                    let reason = format!(
                        "the call of its tree by {} is gone",
                        describe_call(old.node_ref(was.call))
                    );
                    self.add(Loss::of_key(tree, &key.name, reason), Sign::Written(was.place, None));
                }
            }
        }
    }

    fn add_memory<H: Host>(
        &mut self,
        (layout, [old, new]): (&Layout<H>, [&Program<H>; 2]),
        matching: &Matching,
        node: &Node<H>,
    ) {
        let (was, heir) = (
            old.node_ref(node.index),
            matching.like_heir_of(node.index).map(|it| new.node_ref(it)),
        );
        let mut lose =
            |reason: &str, sign| self.add(Loss::of_node(LossKind::Memory, was, reason), sign);
        let cell = |at: usize| Sign::NotZero(at..at + size_of::<u64>());
        let gone = match matching.heir_of(node.index) {
            Some(_) => "the node with its id is of another kind now",
            None => GONE,
        };
        if let Some(interval) = node.admission.as_ref().and_then(|it| it.interval) {
            match matching
                .heir_of(node.index)
                .map(|it| new.node_ref(it).data().property(Property::Interval))
            {
                None => lose(GONE, cell(interval.stamp)),
                Some(None) => lose("it has no `interval` any more", cell(interval.stamp)),
                Some(Some(_)) => {}
            }
        }
        match (&node.behaviour, heir) {
            (Behaviour::CooldownGate { cooldown, .. }, _) => {
                let is_kept = match was.data().name_given("shared") {
                    Some(name) => layout.board.cooldowns.contains_key(&Name::new(name).hash),
                    None => heir.is_some_and(|it| it.data().name_given("shared").is_none()),
                };
                if !is_kept {
                    lose(
                        if heir.is_some() { "its `shared` name has changed" } else { gone },
                        cell(cooldown.stamp),
                    );
                }
            }
            (Behaviour::Filter(filter), None) => lose(gone, cell(filter.cooldown.stamp)),
            _ => {}
        }
        if let (Some(at), None) = (remembered_order(node), heir) {
            lose(gone, Sign::NotZero(at..at + node.children.len() * size_of::<NodeIndex>()));
        }
        let Some(at) = remembered_position(node) else { return };
        for (position, &child) in (0..).zip(&node.children).skip(1) {
            if matching.child_for([old, new], child).is_none() {
                lose(
                    if heir.is_some() { "the child that it had come to is gone" } else { gone },
                    Sign::Position(at, position),
                );
            }
        }
    }

    /// Lists the top of each branch that is aborted, and each of the game's nodes in it.
    fn add_run<H: Host>(
        &mut self,
        (layout, position): (&Layout<H>, usize),
        matching: &Matching,
        node: &Node<H>,
    ) {
        let (is_top, call) = (matching.carries_on(node.parent), node.behaviour.game_call());
        if node.is_test
            || matching.carries_on(node.index)
            || matches!(node.behaviour, Behaviour::End)
            || !(is_top || call.is_some())
        {
            return;
        }
        let shape = call.and_then(|call| layout.code.sites[call.site].shape.as_ref());
        let reason = match node.index {
            _ if shape.is_some_and(|it| it.is_stand_in) => {
                "the game has removed this node, or changed its parameters or its state"
            }
            index if matching.heir_of(index).is_none() => GONE,
            index if matching.like_heir_of(index).is_none() => {
                "the node with its id has another kind, name or parameters now"
            }
            _ if !is_top => "a node above it is aborted",
            index if matching.match_of(index).is_none() => "it has been moved or wrapped",
            _ => "its token, its children or its tree's id has changed",
        };
        let was = layout.programs[position].node_ref(node.index);
        self.add(Loss::of_node(LossKind::Run, was, reason), Sign::Runs(position, node.index));
    }
}

const GONE: &str = "no node in its call has its id any more";

fn describe_call(call: NodeRef<'_>) -> String {
    let caller = binder(call);
    format!("node {} of `{}`", caller.id(), caller.tree().name())
}

impl Loss {
    fn of_node(kind: LossKind, node: NodeRef<'_>, reason: &str) -> Self {
        Self {
            tree: node.tree().name().into(),
            kind,
            name: node.label().into(),
            node: Some(node.id()),
            reason: reason.into(),
        }
    }
}
