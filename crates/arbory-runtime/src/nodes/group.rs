//! Calling one of the game's nodes for many agents.

use core::fmt;

use super::call::{Call, Check, Evaluate};
use super::host::Host;
use crate::code::{Env, Scratch, Setting, Site, Ticked};
use crate::model::{Exit, Status};
use crate::storage::{Columns, bits_of, each_row, keep_rows};

/// The contexts of some agents with consecutive indices, or one that they share.
pub(crate) struct Contexts<'a, 'c, 'h, H: Host> {
    lent: &'a mut [Option<&'c mut H::Context<'h>>],
}

impl<'a, 'c, 'h, H: Host> Contexts<'a, 'c, 'h, H> {
    /// Their number is a power of two, and the first is for an index that is a multiple of it.
    #[inline]
    pub fn new(lent: &'a mut [Option<&'c mut H::Context<'h>>]) -> Self {
        Self { lent }
    }

    #[inline]
    pub fn reborrow(&mut self) -> Contexts<'_, 'c, 'h, H> {
        Contexts { lent: self.lent }
    }

    /// Nothing here can panic, so a loop round a node that does nothing is compiled away.
    #[inline(always)]
    pub fn of(
        &mut self,
        (first, indices): (usize, &[u16]),
        row: usize,
    ) -> Option<&mut H::Context<'h>> {
        let index = usize::from(*indices.get(row)?);
        let context = self.lent.get_mut(index & self.lent.len().checked_sub(1)?)?.as_deref_mut()?;
        H::select(context, first + index);
        Some(context)
    }
}

/// Agents of one table, for which one node is called. They are given as the words of a mask.
pub struct Group<'a, 'c, 'h, H: Host> {
    pub(super) contexts: Contexts<'a, 'c, 'h, H>,
    pub(super) columns: &'a mut Columns,
    pub(super) scratch: &'a mut Scratch,
    pub(super) setting: &'a Setting<'a>,
    /// The setting's, copied so that the loops can keep them in registers.
    pub(super) indices: &'a [u16],
    pub(super) site: &'a Site,
    pub(super) origin: usize,
    pub(super) evaluate: Evaluate<H>,
}

impl<'h, H: Host> Group<'_, '_, 'h, H> {
    /// The first context that was lent. It is for a host whose agents share one.
    #[inline]
    pub fn shared(&self) -> Option<&H::Context<'h>> {
        self.contexts.lent.first()?.as_deref()
    }

    /// The row that a mask's first bit stands for.
    pub fn origin(&self) -> usize {
        self.origin
    }

    /// The rows that a mask's words stand for.
    pub fn rows<W: Iterator<Item = u64> + Clone>(
        &self,
        words: W,
    ) -> impl Iterator<Item = usize> + Clone + use<H, W> {
        (self.origin..)
            .step_by(64)
            .zip(words)
            .flat_map(|(first, word)| bits_of(word).map(move |bit| first + bit))
    }

    /// Calls for the agent in one row.
    #[inline(always)]
    pub fn call<R>(
        &mut self,
        row: usize,
        act: impl FnOnce(&mut Call<'_, 'h, H>) -> R,
    ) -> Option<R> {
        let host = self.contexts.of((self.setting.first, self.indices), row)?;
        let env = Env { columns: self.columns, scratch: self.scratch, setting: self.setting };
        Some(act(&mut Call(Check { host, env, site: self.site, row, evaluate: self.evaluate })))
    }

    /// Calls for each agent.
    #[inline(always)]
    pub fn each(&mut self, agents: &[u64], mut act: impl FnMut(&mut Call<'_, 'h, H>)) {
        each_row(
            agents,
            self.origin,
            #[inline(always)]
            |row| _ = self.call(row, &mut act),
        );
    }

    /// Keeps the agents for which `keep` says yes.
    #[inline(always)]
    pub fn keep(&mut self, agents: &mut [u64], mut keep: impl FnMut(&mut Call<'_, 'h, H>) -> bool) {
        keep_rows(
            agents,
            self.origin,
            #[inline(always)]
            |row| self.call(row, &mut keep).unwrap_or(true),
        );
    }

    /// Records what an action gives for each agent.
    #[inline(always)]
    pub fn execute(
        &mut self,
        ticked: &mut Ticked<'_>,
        mut execute: impl FnMut(&mut Call<'_, 'h, H>) -> Status,
    ) {
        let results = ticked.passes.iter_mut().zip(&mut *ticked.fails);
        for (position, (&word, results)) in ticked.agents.iter().zip(results).enumerate() {
            let (mut left, mut passes, mut fails) = (word, 0, 0);
            while left != 0 {
                let bit = left.trailing_zeros();
                let status = self.call(self.origin + 64 * position + bit as usize, &mut execute);
                passes |=
                    u64::from(matches!(status, Some(Status::Success | Status::Optional))) << bit;
                fails |=
                    u64::from(matches!(status, Some(Status::Failure | Status::Optional))) << bit;
                left &= left - 1;
            }
            (*results.0, *results.1) = (passes, fails);
        }
    }

    /// Calls for each agent for which an action has finished.
    #[inline(always)]
    pub fn exit(&mut self, ticked: &Ticked<'_>, mut exit: impl FnMut(Exit, &mut Call<'_, 'h, H>)) {
        for (position, (&passes, &fails)) in ticked.passes.iter().zip(&*ticked.fails).enumerate() {
            let first = self.origin + 64 * position;
            each_row(
                &[passes | fails],
                first,
                #[inline(always)]
                |row| {
                    let status = status_at(passes, fails, row - first);
                    self.call(row, |cx| exit(Exit::Finished(status), cx));
                },
            );
        }
    }
}

/// The result that one bit of a word of passes and a word of fails stands for.
#[inline]
pub(super) fn status_at(passes: u64, fails: u64, bit: usize) -> Status {
    Status::of_bits(passes >> bit & 1 != 0, fails >> bit & 1 != 0)
}

impl<H: Host> fmt::Debug for Group<'_, '_, '_, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Group").finish_non_exhaustive()
    }
}
