//! All that a move may lose, and how to tell whether an agent has any of it.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::bindings::binder;
use super::keys::local_pairs;
use super::matching::Matching;
use super::transfer::Migration;
use crate::blob::{KeyData, Property};
use crate::error::{Loss, LossKind};
use crate::layout::{Layout, Program};
use crate::model::{Name, Status, Topic, Type, Value};
use crate::shared::Enums;
use crate::storage::{Cell, Place, Row};
use crate::walk::{Memory, Node, NodeIndex, NodeRef};

#[derive(Default)]
pub(crate) struct Losses(BTreeMap<Loss, Vec<Sign>>);

/// What shows, in an agent's old row, that it has something to lose.
enum Sign {
    Always,
    Stamped(Cell<u64>),
    Reordered(Box<[Cell<u16>]>),
    /// A written key, which for an enum, or a list of one, has the member at this position.
    Written(Place, Option<u16>),
    /// The position of a remembered child.
    Position(Cell<u16>, u16),
    /// A program's position, and a node.
    Runs(usize, NodeIndex),
}

impl Sign {
    fn shows(&self, old: &Layout, agent @ Row { columns, row, .. }: Row<'_>) -> bool {
        match *self {
            Self::Always => true,
            Self::Stamped(cell) => columns.cell(cell, row) != 0,
            Self::Reordered(ref cells) => cells.iter().any(|&cell| columns.cell(cell, row) != 0),
            Self::Written(place, member) => {
                let holds = |member| {
                    agent.value(place).singles().iter().any(|it| position_of(it) == Some(member))
                };
                agent.is_written(place) && member.is_none_or(holds)
            }
            Self::Position(cell, position) => columns.cell(cell, row) == position,
            Self::Runs(program, node) => old.programs[program].runs(agent, node),
        }
    }
}

fn position_of(value: &Value) -> Option<u16> {
    if let Value::Enum(_, position) = *value { Some(position) } else { None }
}

/// What an agent loses of the keys that it has kept from earlier trees.
pub(crate) fn losses_of_kept<'a>(
    migration: &'a Migration,
    agent: Row<'a>,
) -> impl Iterator<Item = Loss> {
    let arrivals = migration
        .keys
        .arrivals(&migration.to, &agent.columns.extras(agent.row).kept)
        .filter(|(_, was)| was.is_written);
    arrivals.filter_map(move |(is, was)| {
        Some(Loss::of_key(
            "",
            &was.key.name,
            agent.globals.enums.why_lost(&was.value, Some(is.key.ty))?,
        ))
    })
}

impl Losses {
    pub fn of(old: &Layout, migration: &Migration, enums: &Enums) -> Self {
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
                losses.add_memory([old, new], programs, matching, node);
                losses.add_run((old, position), matching, node);
            }
        }
        losses
    }

    pub fn all(&self) -> impl Iterator<Item = &Loss> {
        self.0.keys()
    }

    /// Those of the `wanted` ones that any of these agents of the old layout suffers.
    pub fn suffered_by<'a>(
        &self,
        old: &Layout,
        agents: impl Iterator<Item = Row<'a>> + Clone,
        is_wanted: impl Fn(&Loss) -> bool,
    ) -> Vec<&Loss> {
        let is_suffered = |signs: &[Sign]| {
            agents.clone().any(|agent| signs.iter().any(|sign| sign.shows(old, agent)))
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
            let member = value.singles().first().and_then(position_of);
            self.add(Loss::of_key(tree, &key.name, reason), Sign::Written(place, member));
        }
    }

    fn add_agent_keys(&mut self, [old, new]: [&Layout; 2], enums: &Enums) {
        let declared = new.board.keys.iter();
        let types: BTreeMap<u64, Type> = declared
            .filter_map(|is| Some((old.board.source_of(&is.key)?.hash, is.key.ty)))
            .collect();
        let mut homes = BTreeMap::new();
        for blob in old.blobs() {
            blob.tree()
                .agent_keys()
                .for_each(|key| _ = homes.entry(&*key.name).or_insert(blob.name()));
        }
        for was in &old.board.keys {
            let tree = homes.get(&*was.key.name).copied().unwrap_or_default();
            self.add_key(tree, (&was.key, was.place), types.get(&was.hash).copied(), enums);
        }
    }

    fn add_locals(&mut self, [old, new]: [&Program; 2], matching: &Matching, enums: &Enums) {
        let pairs = local_pairs([old, new], matching).into_iter();
        let types: BTreeMap<_, _> =
            pairs.map(|[was, is]| ((was.call, was.name), is.place.ty)).collect();
        // A bound parameter has nothing but what its caller gives it.
        for was in old.outline.locals.iter().filter(|it| !it.is_alias && !old.is_bound(it)) {
            let (tree, key) = (old.outline.callee(was.call).name(), old.outline.key_of(was));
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

    fn add_memory(
        &mut self,
        layouts: [&Layout; 2],
        [old, new]: [&Program; 2],
        matching: &Matching,
        node: &Node,
    ) {
        let (was, heir) = (
            old.node_ref(node.index),
            matching.like_heir_of(node.index).map(|it| new.node_ref(it)),
        );
        let mut lose =
            |reason: &str, sign| self.add(Loss::of_node(LossKind::Memory, was, reason), sign);

        let gone = match matching.heir_of(node.index) {
            Some(_) => "the node with its id is of another kind now",
            None => GONE,
        };
        let changed = |what| if heir.is_some() { what } else { gone };
        let shared = was.data().name_given("shared").map(|name| Name::new(name).hash);
        if let Some([Some(&stamp), None]) =
            shared.map(|name| layouts.map(|it| it.board.cooldowns.get(&name)))
        {
            lose(changed("its `shared` name has changed"), Sign::Stamped(stamp));
        }
        for memory in old.memory_of(node.index) {
            match *memory {
                Memory::Number(Topic::RESTED_AT, _, stamp) => match matching
                    .heir_of(node.index)
                    .map(|it| new.node_ref(it).data().property(Property::Interval))
                {
                    None => lose(GONE, Sign::Stamped(stamp)),
                    Some(None) => lose("it has no `interval` any more", Sign::Stamped(stamp)),
                    Some(Some(_)) => {}
                },
                Memory::Number(Topic::COOLED_AT, _, stamp)
                    if heir.is_none_or(|it| it.data().name_given("shared").is_some()) =>
                {
                    lose(changed("its `shared` name has changed"), Sign::Stamped(stamp));
                }
                Memory::Order(ref cells) if heir.is_none() => {
                    lose(gone, Sign::Reordered(cells.clone()))
                }
                Memory::Position(cell) => {
                    for (position, _) in (0..)
                        .zip(&node.children)
                        .skip(1)
                        .filter(|(_, child)| matching.child_for([old, new], **child).is_none())
                    {
                        lose(
                            changed("the child that it had come to is gone"),
                            Sign::Position(cell, position),
                        );
                    }
                }
                Memory::Number(..) | Memory::Order(_) | Memory::Heard { .. } | Memory::Claim(_) => {
                }
            }
        }
    }

    /// Lists the top of each branch that is aborted, and each of the game's nodes in it.
    fn add_run(&mut self, (layout, position): (&Layout, usize), matching: &Matching, node: &Node) {
        let (is_top, was) =
            (matching.carries_on(node.parent), layout.programs[position].node_ref(node.index));
        let can_run = !node.is_test && was.data().kind.traits().results.contains(&Status::Running);
        if !can_run || matching.carries_on(node.index) || !(is_top || node.game.is_some()) {
            return;
        }
        let reason = match node.index {
            _ if node.game.as_ref().is_some_and(|it| it.shape.is_stand_in) => {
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
