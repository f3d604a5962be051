//! Where an agent keeps its events, and what polls the checks of them.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};

use super::context::{Linker, Poller};
use crate::blob::{Expr, NodeData, TreeData};
use crate::code::Poll;

use crate::messages::Inbox;
use crate::model::{Name, Nanos, Type, Value, nanos_from_seconds};
use crate::storage::{Cell, NO_QUEUE};

pub(crate) fn event_of(node: &NodeData) -> u64 {
    Name::new(node.event().unwrap_or_default()).hash
}

pub(crate) fn waking_events(root: &NodeData) -> impl Iterator<Item = u64> {
    root.waking_events().map(|name| Name::new(name).hash)
}

/// The longest that a span can be.
pub(crate) fn longest(seconds: &Expr) -> Nanos {
    match seconds.as_constant().and_then(|it| it.clone().coerce(Type::Float)) {
        Some(Value::Float(seconds)) => nanos_from_seconds(seconds),
        _ => Nanos::MAX,
    }
}

impl<'a> Linker<'a> {
    /// Each tree comes with whether its state is sparse, and those whose state is not come first.
    pub(super) fn lay_out_events(
        &mut self,
        trees: impl Iterator<Item = (&'a TreeData, bool)> + Clone,
    ) {
        let typed = trees.clone().flat_map(|(tree, _)| &tree.events);
        self.event_types = typed.map(|it| (Name::new(&it.name).hash, it.ty)).collect();
        let latest =
            trees.clone().flat_map(|(tree, _)| &tree.event_rules).filter(|it| it.keeps_latest);
        let latest: BTreeSet<u64> = latest.map(|it| Name::new(&it.name).hash).collect();
        let mut events = BTreeMap::new();
        let new = |&hash: &u64| Inbox { hash, ..Inbox::default() };
        for (node, is_sparse) in
            trees.flat_map(|(tree, is_sparse)| tree.nodes.iter().map(move |node| (node, is_sparse)))
        {
            waking_events(node).for_each(|hash| _ = events.entry(hash).or_insert_with_key(new));
            if node.taken_event().is_none() {
                continue;
            }
            self.room.is_sparse = is_sparse;
            let (hash, scope) = (event_of(node), node.word("scope"));
            let (event, ty) =
                (events.entry(hash).or_insert_with_key(new), self.event_types.get(&hash));
            let queues = ty.is_some() && !latest.contains(&hash);
            if scope != Some("global") && event.own.is_none() {
                event.own = Some(self.room.cell());
                event.is_recent = (!is_sparse).then(|| self.room.bit(true));
                event.older = queues.then(|| self.room.queue(NO_QUEUE));
            }
            if let (true, Some(_), Some(ty)) = (scope != Some("global"), node.argument("into"), ty)
            {
                let is_wide = self.widths.of_event(hash);
                event.value.get_or_insert_with(|| self.room.place(ty.zero(), is_wide));
            }
            if scope != Some("agent") && event.global.is_none() {
                event.global = Some((self.globals.events.declare(hash), self.room.cell()));
                event.restarted = queues.then(|| self.room.cell());
            }
        }
        self.board.events = events.into_values().collect();
    }

    /// Says that what is linked until [`end_poll`](Self::end_poll) is polled this often.
    pub fn begin_poll(&mut self, seconds: &Expr) {
        self.pollers.push(Poller { gap: None, span: longest(seconds) });
    }

    /// `None` if no check needs it.
    pub fn end_poll(&mut self) -> Option<Poll> {
        Some(Poll { gap: self.pollers.pop()?.gap?, outer: self.gaps() })
    }

    pub fn gaps(&mut self) -> Box<[Cell<u64>]> {
        self.pollers.iter_mut().map(|it| *it.gap.get_or_insert_with(|| self.room.cell())).collect()
    }

    /// The longest that the node being linked can go without a tick, if every poll is on time.
    pub fn longest_poll(&self) -> Nanos {
        self.pollers.iter().fold(self.tick_rate, |sum, it| sum.saturating_add(it.span))
    }
}
