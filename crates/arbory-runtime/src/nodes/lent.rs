//! The engine's way into the game. With the loops that it calls, it is all of a tick that is compiled for
//! each game.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::binding::Binding;
use super::group::{Contexts, Group};
use super::host::Host;
use super::raw::RawNode;
use crate::code::{Env, Game, NodeHandle, Operand, Site, Stacked};
use crate::model::{Decision, Signal, Status, TreeId, Value};
use crate::storage::{Listed, Results, Word, each_row};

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
                site,
                evaluate: evaluate::<H>,
            },
        ))
    }
}

impl<H: Host> Game for Lent<'_, '_, '_, H> {
    fn check(
        &mut self,
        env: Env<'_>,
        site: &Site,
        agents: Listed<'_>,
        results: Results<'_>,
    ) -> bool {
        self.group(env, site)
            .is_some_and(|(node, mut group)| node.check_many(&mut group, agents, results))
    }

    fn evaluate(
        &mut self,
        env: Env<'_>,
        site: &Site,
        agents: Listed<'_>,
        arguments: Stacked,
    ) -> bool {
        self.group(env, site)
            .map(|(node, mut group)| node.evaluate_many(&mut group, agents, arguments))
            .is_some()
    }

    fn run(&mut self, env: Env<'_>, site: &Site, agents: Listed<'_>, results: Results<'_>) {
        self.contexts.prefetch(agents);
        if let Some((node, mut group)) = self.group(env, site) {
            node.run_many(&mut group, agents, results);
        }
    }

    fn enter(&mut self, env: Env<'_>, site: &Site, agents: Listed<'_>) {
        if let Some((node, mut group)) = self.group(env, site) {
            node.enter_many(&mut group, agents);
        }
    }

    fn execute(&mut self, env: Env<'_>, site: &Site, agents: Listed<'_>, results: Results<'_>) {
        self.contexts.prefetch(agents);
        if let Some((node, mut group)) = self.group(env, site) {
            node.execute_many(&mut group, agents, results);
        }
    }

    fn abort(&mut self, env: Env<'_>, site: &Site, agents: Listed<'_>) {
        if let Some((node, mut group)) = self.group(env, site) {
            node.abort_many(&mut group, agents);
        }
    }

    fn decide(&mut self, env: Env<'_>, site: &Site, row: usize, signal: Signal) -> Decision {
        let decision = self
            .group(env, site)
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
                if let Some(&index) = env.setting.indices.get(row)
                    && let Some(context) = self.contexts.of(env.setting.first, index.into())
                {
                    let [passes, fails] =
                        [passes, fails].map(|word| word >> (row - first) & 1 != 0);
                    H::tree_finished(context, tree, Status::of_bits(passes, fails));
                }
            });
        }
    }

    fn sent(&mut self, env: &Env<'_>, row: usize, event: u64, value: &Option<Value>) {
        if let Some(context) = self.contexts.of(env.setting.first, env.index(row).into()) {
            H::event_sent(context, event, value);
        }
    }

    fn fill_keys(&mut self, mut env: Env<'_>, agents: Listed<'_>, mask: (&[u64], usize)) {
        for binding in self.bindings {
            binding.fill(self.contexts.reborrow(), env.reborrow(), agents, mask);
        }
    }
}
