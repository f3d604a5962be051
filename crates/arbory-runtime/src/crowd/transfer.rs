//! The one way in which an agent moves from one layout to another.

use crate::nodes::Host;
use crate::program::{Layout, TreeStatus};
use crate::state::{Block, Bytes, Globals, HEADER_SIZE, Stamp};

/// Makes the global events raised so far count as seen: they were not raised on this agent.
pub(super) fn ignore_past_events<H: Host>(layout: &Layout<H>, bytes: &mut [u8], globals: &Globals) {
    for (index, seen) in layout.board.events.iter().filter_map(|event| event.global) {
        bytes.store(seen, globals.event(index).count);
    }
}

/// Carries an agent's state into a block that holds the new layout's initial state. Any tree that
/// has no twin in the new layout must have been aborted.
pub(super) fn transfer<H: Host>(
    (old, from): (&Layout<H>, &Block<'_>),
    (new, mut to): (&Layout<H>, Block<'_>),
    globals: &Globals,
) {
    to.bytes[..HEADER_SIZE].copy_from_slice(&from.bytes[..HEADER_SIZE]);

    let is_newborn = from.bytes.now(globals) == 0;
    for key in &new.board.keys {
        let Some(held) = old.board.key(key.hash).filter(|it| it.key.ty == key.key.ty) else {
            continue;
        };
        let value = held.place.value(from.bytes, from.heap, globals);
        // So that starting two trees one after the other gives what starting them together does.
        let takes_new_default =
            is_newborn && held.key.default.is_none() && value == key.key.ty.zero();
        if !takes_new_default {
            to.write(key.place, value);
        }
    }

    ignore_past_events(new, to.bytes, globals);
    for event in &new.board.events {
        let Some(held) = old.board.event(event.hash) else { continue };
        if let Some((was, is)) = held.own.zip(event.own) {
            to.bytes.store(is, from.bytes.load::<Stamp>(was));
        }
        if let Some(((_, was), (_, is))) = held.global.zip(event.global) {
            to.bytes.store(is, from.bytes.load::<u64>(was));
        }
    }

    for (name, is) in &new.board.tokens {
        if let Some(index) = old.board.token(name) {
            to.bytes[*is] = from.bytes[old.board.tokens[index].1];
        }
    }

    for program in &new.programs {
        let is = &program.region;
        if let Some(was) = old.twin_of(program).map(|twin| &twin.region) {
            to.bytes[is.bytes.clone()].copy_from_slice(&from.bytes[was.bytes.clone()]);
            to.heap[is.heap.clone()].clone_from_slice(&from.heap[was.heap.clone()]);
        } else if let Some(replaced) = old.program(program.tree) {
            let TreeStatus { runs_once, .. } = from.bytes.load(replaced.region.status_cell());
            to.bytes.store(is.status_cell(), TreeStatus { runs_once, ..TreeStatus::default() });
        }
    }
}
