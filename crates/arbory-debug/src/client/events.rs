//! The events that a game's trees wait for.

use std::collections::BTreeSet;

use arbory_messages::{Message, message, plain};
use arbory_runtime::blob::{EventData, KeyData, NodeData, Query};
use arbory_runtime::{Blob, Scope};

use super::compile::{Compile, literal};
use super::history::Trees;
use crate::protocol::KnownEvent;
use crate::wire::Packed;

fn awaited_by(node: &NodeData) -> impl Iterator<Item = &str> {
    node.taken_event().into_iter().chain(node.waking_events())
}

fn names(trees: &Trees) -> BTreeSet<&str> {
    trees.values().flat_map(|it| &it.tree().nodes).flat_map(awaited_by).collect()
}

/// A tree that gives an event a type.
fn typed<'a>(trees: &'a Trees, name: &str) -> Option<(&'a Blob, &'a EventData)> {
    trees.values().find_map(|it| Some((it, it.tree().events.iter().find(|it| it.name == name)?)))
}

pub fn known(trees: &Trees) -> Vec<KnownEvent> {
    let spell = |(tree, event): (&Blob, &EventData)| {
        let definition = tree.tree().enums.iter().find(|it| it.ty() == event.ty);
        definition.map_or_else(|| event.ty.to_string(), |it| it.name.clone())
    };
    let describe = |name: &str| KnownEvent { name: name.into(), ty: typed(trees, name).map(spell) };
    names(trees).into_iter().map(describe).collect()
}

pub fn value(
    trees: &Trees,
    (name, text): (&str, &str),
    compiler: &dyn Compile,
) -> Result<Option<Packed<Query>>, Message> {
    match typed(trees, name) {
        _ if !names(trees).contains(name) => Err(message!("debug-no-event", event = plain(name))),
        _ if text.trim().is_empty() => Ok(None),
        None => Err(message!("debug-event-takes-no-value", event = plain(name))),
        Some((tree, event)) => {
            let holder = KeyData::new(name, event.ty, Scope::Agent, None);
            compiler.value(text, &holder, tree).map(|value| Some(literal(value)))
        }
    }
}
