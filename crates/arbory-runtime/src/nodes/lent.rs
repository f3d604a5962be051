//! The engine's way into the game. With the loops that it calls, it is all of a tick that is compiled for
//! each game.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::binding::Binding;
use super::group::{Contexts, Group, status_at};
use super::host::Host;
use super::raw::RawNode;
use crate::code::{Env, Game, NodeHandle, Operand, Site, Ticked};
use crate::model::{Decision, Signal, Status, TreeId};
use crate::storage::{Word, each_row};

/// The contexts that the game has lent, and the keys that are bound to them.
pub(crate) struct Lent<'a, 'c, 'h, H: Host> {
    pub contexts: Contexts<'a, 'c, 'h, H>,
    pub bindings: &'a [Box<dyn Binding<H>>],
}

/// Lends one context, for one agent or for all.
#[inline]
pub(crate) fn lend<H: Host, R>(
    context: &mut H::Context<'_>,
    bindings: &[Box<dyn Binding<H>>],
    act: impl FnOnce(&mut dyn Game) -> R,
) -> R {
    act(&mut Lent::<H> { contexts: Contexts::new(&mut [Some(context)]), bindings })
}

pub(super) fn handle_of<H: Host>(node: impl RawNode<H>) -> NodeHandle {
    Arc::new(Box::new(node) as Box<dyn RawNode<H>>)
}

fn evaluate<H: Host>(
    context: &mut H::Context<'_>,
    mut env: Env<'_>,
    operand: &Operand,
    row: usize,
) -> Word {
    lend::<H, _>(context, &[], |game| env.read(game, operand, row))
}

impl<'c, 'h, H: Host> Lent<'_, 'c, 'h, H> {
    /// `None` for a stand-in that has no node behind it.
    #[inline(always)]
    fn group<'a>(
        &'a mut self,
        env: Env<'a>,
        site: &'a Site,
        origin: usize,
    ) -> Option<(&'a dyn RawNode<H>, Group<'a, 'c, 'h, H>)> {
        let (node, Env { columns, scratch, setting }) =
            (site.node.downcast_ref::<Box<dyn RawNode<H>>>()?, env);
        Some((
            &**node,
            Group {
                contexts: self.contexts.reborrow(),
                columns,
                scratch,
                setting,
                indices: setting.indices,
                site,
                origin,
                evaluate: evaluate::<H>,
            },
        ))
    }
}

impl<H: Host> Game for Lent<'_, '_, '_, H> {
    fn check(&mut self, env: Env<'_>, site: &Site, origin: usize, agents: &mut [u64]) {
        if let Some((node, group)) = self.group(env, site, origin) {
            node.check_many(group, agents);
        }
    }

    fn run(&mut self, env: Env<'_>, site: &Site, origin: usize, agents: &mut [u64]) {
        if let Some((node, group)) = self.group(env, site, origin) {
            node.run_many(group, agents);
        }
    }

    fn tick(&mut self, env: Env<'_>, site: &Site, origin: usize, agents: Ticked<'_>) {
        if let Some((node, group)) = self.group(env, site, origin) {
            node.tick_many(group, agents);
        }
    }

    fn abort(&mut self, env: Env<'_>, site: &Site, origin: usize, agents: &[u64]) {
        if let Some((node, group)) = self.group(env, site, origin) {
            node.abort_many(group, agents);
        }
    }

    fn decide(&mut self, env: Env<'_>, site: &Site, row: usize, signal: Signal) -> Decision {
        let decision = self
            .group(env, site, row)
            .and_then(|(node, mut group)| group.call(row, |cx| node.decide(signal, cx)));
        decision.unwrap_or(Decision::Finish(Status::Failure))
    }

    fn finished(
        &mut self,
        env: Env<'_>,
        tree: TreeId,
        origin: usize,
        passes: &[u64],
        fails: &[u64],
    ) {
        for (position, (&passes, &fails)) in passes.iter().zip(fails).enumerate() {
            let first = origin + 64 * position;
            each_row(&[passes | fails], first, |row| {
                if let Some(context) =
                    self.contexts.of((env.setting.first, env.setting.indices), row)
                {
                    H::tree_finished(context, tree, status_at(passes, fails, row - first));
                }
            });
        }
    }

    fn fill_keys(&mut self, mut env: Env<'_>, origin: usize, agents: &[u64]) {
        self.bindings
            .iter()
            .for_each(|it| it.fill(self.contexts.reborrow(), env.reborrow(), origin, agents));
    }
}
