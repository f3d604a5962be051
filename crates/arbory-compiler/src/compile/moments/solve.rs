//! Finds the variables that hold moments of `now`.

use arbory_runtime::blob::Term;

use super::count::Count;
use super::flow::{Flow, Source, Write};
use crate::compile::unit::Unit;

/// A write is worked out again whenever a variable that it reads changes. One that reads more than
/// this many is taken for unknown, so that none costs the square of its length.
const MOST_READS: usize = 32;

/// What is known of each variable of a [`Flow`].
pub(super) struct Moments<'f> {
    flow: &'f Flow<'f>,
    units: &'f [Unit],
    /// The writes that read each variable.
    readers: Vec<Vec<usize>>,
    /// The writes that take part in solving.
    followed: Vec<usize>,
    is_moment: Vec<bool>,
    may_be_offset: Vec<bool>,
    /// For each moment, the write that first showed it to be one.
    origins: Vec<Option<usize>>,
}

impl<'f> Moments<'f> {
    pub fn new(flow: &'f Flow<'f>, units: &'f [Unit]) -> Self {
        let count = flow.variables.len();
        let mut moments = Self {
            flow,
            units,
            readers: vec![Vec::new(); count],
            followed: Vec::new(),
            is_moment: vec![false; count],
            may_be_offset: vec![false; count],
            origins: vec![None; count],
        };
        let mut is_known: Vec<bool> =
            flow.variables.iter().map(|it| !it.has_unknown_writer).collect();
        let mut is_written = vec![false; count];
        for (position, write) in flow.writes.iter().enumerate() {
            let (reads, target) = (moments.reads(write), write.target.variable);
            is_written[target] = true;
            if reads.len() > MOST_READS {
                (is_known[target], moments.may_be_offset[target]) = (false, true);
            } else {
                reads.into_iter().for_each(|variable| moments.readers[variable].push(position));
                moments.followed.push(position);
            }
        }
        moments.settle(|it, _, target, count| {
            count.may_be_offset() && !std::mem::replace(&mut it.may_be_offset[target], true)
        });

        // All of a variable's writes must be moments. That is assumed until one is shown not to be,
        // so that a stamp may be worked out from itself, as in `next + 1`.
        moments.is_moment = is_known.into_iter().zip(is_written).map(|(a, b)| a && b).collect();
        moments.settle(|it, _, target, count| {
            !count.is_moment() && std::mem::replace(&mut it.is_moment[target], false)
        });
        // And `now` must reach it, which it does not reach a counter that only adds to itself.
        let candidates = std::mem::replace(&mut moments.is_moment, vec![false; count]);
        moments.settle(|it, write, target, count| {
            let is_new = candidates[target] && count.is_moment() && !it.is_moment[target];
            if is_new {
                (it.is_moment[target], it.origins[target]) = (true, Some(write));
            }
            is_new
        });
        moments
    }

    /// Gives `update` each write with its target and its count, until it changes no more targets.
    fn settle(&mut self, mut update: impl FnMut(&mut Self, usize, usize, Count) -> bool) {
        let mut waiting: Vec<usize> = self.followed.iter().rev().copied().collect();
        while let Some(position) = waiting.pop() {
            let write = &self.flow.writes[position];
            let (target, count) = (write.target.variable, self.count_of(write));
            if update(self, position, target, count) {
                waiting.extend(&self.readers[target]);
            }
        }
    }

    pub fn count_of(&self, write: &Write<'_>) -> Count {
        let held = |variable: usize| match (self.is_moment[variable], self.may_be_offset[variable])
        {
            (true, _) => Count::MOMENT,
            (false, true) => Count::OFFSET,
            (false, false) => Count::UNKNOWN,
        };
        match write.source {
            Source::Event(variable) => held(variable),
            Source::Expr(expr, call) => {
                Count::of(expr, &self.units[write.place.tree].data, |key| {
                    self.flow.calls[call][key as usize]
                        .map_or(Count::UNKNOWN, |it| held(it.variable))
                })
            }
        }
    }

    /// A write that put a moment in a variable which this one reads.
    pub fn origin_of(&self, write: &Write<'_>) -> Option<&'f Write<'f>> {
        let origin = self.reads(write).into_iter().find_map(|variable| self.origins[variable]);
        origin.map(|position| &self.flow.writes[position])
    }

    /// The variables that a write reads, without repeats.
    fn reads(&self, write: &Write<'_>) -> Vec<usize> {
        let (expr, call) = match write.source {
            Source::Event(variable) => return vec![variable],
            Source::Expr(expr, call) => (expr, call),
        };
        let variable = |term: &Term| match *term {
            Term::Key(key) => Some(self.flow.calls[call][key as usize]?.variable),
            _ => None,
        };
        let mut variables: Vec<usize> = expr.terms.iter().filter_map(variable).collect();
        variables.sort_unstable();
        variables.dedup();
        variables
    }
}
