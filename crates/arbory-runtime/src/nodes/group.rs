//! Calling one of the game's nodes for many agents.

use core::fmt;

use super::call::{Call, Check, Evaluate};
use super::host::Host;
use crate::code::Quick;
use crate::code::{Env, Scratch, Setting, Site, Stacked};
use crate::model::{Exit, Status};
use crate::storage::Word;
use crate::storage::{Columns, Listed, Results, WINDOW, prefetch};

/// The contexts of some agents with consecutive indices, or one that they share.
pub(crate) struct Contexts<'a, 'c, 'h, H: Host> {
    lent: &'a mut [Option<&'c mut H::Context<'h>>],
    /// A guess at how many bytes further on the next window has the same position's context, or 0.
    pub ahead: usize,
}

impl<'a, 'c, 'h, H: Host> Contexts<'a, 'c, 'h, H> {
    /// Their number is a power of two, and the first is for an index that is a multiple of it.
    #[inline]
    pub fn new(lent: &'a mut [Option<&'c mut H::Context<'h>>]) -> Self {
        Self { lent, ahead: 0 }
    }

    #[inline]
    pub fn reborrow(&mut self) -> Contexts<'_, 'c, 'h, H> {
        Contexts { lent: self.lent, ahead: self.ahead }
    }

    /// Starts to fetch some agents' contexts, if they lie too far apart for the processor to do it.
    #[inline(always)]
    pub fn prefetch(&self, agents: Listed<'_>) {
        if self.lent.len() == WINDOW && agents.indices.len() <= WINDOW / 8 {
            for context in agents
                .indices
                .iter()
                .filter_map(|&index| self.lent[usize::from(index) % WINDOW].as_deref())
            {
                prefetch(context);
            }
        }
    }

    /// Nothing here can panic, so a loop round a node that does nothing is compiled away.
    #[inline(always)]
    pub fn of(&mut self, first: usize, index: usize) -> Option<&mut H::Context<'h>> {
        let context = self.lent.get_mut(index & self.lent.len().wrapping_sub(1))?.as_deref_mut()?;
        H::select(context, first + index);
        Some(context)
    }
}

/// Agents of one table, for which one node is called.
pub struct Group<'a, 'c, 'h, H: Host> {
    pub(super) contexts: Contexts<'a, 'c, 'h, H>,
    pub(super) columns: &'a mut Columns,
    pub(super) scratch: &'a mut Scratch,
    pub(super) setting: &'a Setting<'a>,
    pub(super) site: &'a Site,
    pub(super) evaluate: Evaluate<H>,
}

impl<'h, H: Host> Group<'_, '_, 'h, H> {
    /// The first context that was lent. It is for a host whose agents share one.
    #[inline]
    pub fn shared(&self) -> Option<&H::Context<'h>> {
        self.contexts.lent.first()?.as_deref()
    }

    /// Calls for the agent in one row.
    #[inline(always)]
    pub fn call<R>(
        &mut self,
        row: usize,
        act: impl FnOnce(&mut Call<'_, 'h, H>) -> R,
    ) -> Option<R> {
        let host = self.contexts.of(self.setting.first, self.setting.indices[row].into())?;
        let env = Env { columns: self.columns, scratch: self.scratch, setting: self.setting };
        Some(act(&mut Call(Check { host, env, site: self.site, row, evaluate: self.evaluate })))
    }

    /// Calls for each agent, and gives `act` its row too.
    #[inline(always)]
    pub fn each(&mut self, agents: Listed<'_>, act: impl FnMut(&mut Call<'_, 'h, H>, usize)) {
        let Self { contexts, columns, scratch, setting, site, evaluate } = self;
        call_each(contexts.lent, columns, scratch, setting, site, (*evaluate, agents), act);
    }

    /// Records success for each agent for which `holds` says yes, and failure for the others.
    #[inline(always)]
    pub fn judge(
        &mut self,
        agents: Listed<'_>,
        mut results: Results<'_>,
        mut holds: impl FnMut(&mut Call<'_, 'h, H>) -> bool,
    ) {
        self.each(
            agents,
            #[inline(always)]
            move |cx, row| results.judge(row, holds(cx)),
        );
    }

    /// Calls a function for each agent, with its arguments in that agent's lane, and puts its result there.
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        agents: Listed<'_>,
        mut arguments: Stacked,
        mut gives: impl FnMut(&mut Call<'_, 'h, H>) -> bool,
    ) {
        self.each(
            agents,
            #[inline(always)]
            move |cx, _| {
                (cx.env.scratch.arguments, cx.env.scratch.given) = (arguments, Word::default());
                if !gives(cx) {
                    cx.env.scratch.given = Word::default();
                }
                let Scratch { stack, given, .. } = &mut *cx.env.scratch;
                if let Some(result) = stack.get_mut(arguments.first) {
                    *result = *given;
                }
                arguments.first += 1;
            },
        );
    }

    /// The same for a function that needs only a context and `N` arguments, and gives no string or list. It does
    /// nothing, and gives false, unless those arguments lie in lanes just as it takes them.
    #[inline(always)]
    pub(super) fn evaluate_plainly<const N: usize>(
        &mut self,
        agents: Listed<'_>,
        arguments: Stacked,
        evaluate: impl Fn(&H::Context<'h>, &[Word]) -> Word,
    ) -> bool {
        let is_in_place = |(slot, it): (usize, &Quick)| it.stacked != 0 && it.offset == slot;
        if !self.site.quick.iter().enumerate().all(is_in_place) {
            return false;
        }

        let Scratch { stack, given, .. } = self.scratch;
        let mut call = |index: u16, words: [Word; N]| {
            let context = self.contexts.of(self.setting.first, index.into());
            context.map_or_else(Word::default, |it| evaluate(it, &words))
        };
        if let (&[index], 1) = (agents.indices, arguments.step) {
            *given = call(index, core::array::from_fn(|slot| stack[arguments.first + slot]));
            return true;
        }
        let (results, later) = stack[arguments.first..].split_at_mut(arguments.step);
        for (lane, (result, &index)) in results.iter_mut().zip(agents.indices).enumerate() {
            let word = |slot: usize| {
                slot.checked_sub(1).map_or(*result, |it| later[it * arguments.step + lane])
            };
            *result = call(index, core::array::from_fn(word));
        }
        true
    }

    /// Records what `give` gives for each agent.
    #[inline(always)]
    pub fn record(
        &mut self,
        agents: Listed<'_>,
        mut results: Results<'_>,
        mut give: impl FnMut(&mut Call<'_, 'h, H>) -> Status,
    ) {
        let ahead = self.contexts.ahead;
        self.each(
            agents,
            #[inline(always)]
            move |cx, row| {
                // Each call fetches one of the next window's contexts, so the wait for them overlaps this work.
                prefetch(core::ptr::from_ref(cx.host()).wrapping_byte_add(ahead));
                results.set(row, give(cx));
            },
        );
    }

    /// Calls for each agent for which an action has finished.
    #[inline(always)]
    pub fn exit(
        &mut self,
        agents: Listed<'_>,
        results: Results<'_>,
        mut exit: impl FnMut(Exit, &mut Call<'_, 'h, H>),
    ) {
        self.each(
            agents,
            #[inline(always)]
            move |cx, row| match results.get(row) {
                Status::Running => {}
                status => exit(Exit::Finished(status), cx),
            },
        );
    }
}

/// The references are separate arguments, which tells the compiler that a write to a context changes none of them.
#[inline]
fn call_each<'h, H: Host>(
    lent: &mut [Option<&mut H::Context<'h>>],
    columns: &mut Columns,
    scratch: &mut Scratch,
    setting: &Setting<'_>,
    site: &Site,
    (evaluate, agents): (Evaluate<H>, Listed<'_>),
    mut act: impl FnMut(&mut Call<'_, 'h, H>, usize),
) {
    if lent.is_empty() {
        return;
    }
    for (row, index) in agents.iter() {
        let mut contexts = Contexts::<H>::new(lent);
        let Some(host) = contexts.of(setting.first, index) else { return };
        let env = Env { columns, scratch, setting };
        act(&mut Call(Check { host, env, site, row, evaluate }), row);
    }
}

impl<H: Host> fmt::Debug for Group<'_, '_, '_, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Group").finish_non_exhaustive()
    }
}
