//! The cooldowns that a group or the crowd shares: when each is over, on the crowd's clock.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::codec::{Read, Reader, Sink, Writer};
use crate::model::Nanos;

#[derive(Default)]
pub(crate) struct Cooldowns {
    /// By a label, which tells of a name and a scope.
    indices: BTreeMap<u64, usize>,
    /// By index and then by group. The crowd's own is the default group's.
    deadlines: Vec<Vec<Nanos>>,
}

/// A cooldown that is not over.
pub(crate) struct CooldownRecord {
    label: u64,
    pub group: u32,
    deadline: Nanos,
}

impl Cooldowns {
    /// The index of the one with this label, which is added if it is new.
    pub fn declare(&mut self, label: u64) -> usize {
        *self.indices.entry(label).or_insert_with(|| {
            self.deadlines.push(Vec::new());
            self.deadlines.len() - 1
        })
    }

    #[inline]
    pub fn deadline(&self, index: usize, group: u32) -> Nanos {
        self.deadlines[index].get(group as usize).copied().unwrap_or(0)
    }

    pub fn extend(&mut self, index: usize, group: u32, deadline: Nanos) {
        let (groups, group) = (&mut self.deadlines[index], group as usize);
        groups.resize(groups.len().max(group + 1), 0);
        groups[group] = groups[group].max(deadline);
    }

    pub fn clear_group(&mut self, group: u32) {
        self.deadlines
            .iter_mut()
            .filter_map(|it| it.get_mut(group as usize))
            .for_each(|it| *it = 0);
    }

    pub fn records(&self, clock: Nanos) -> impl Iterator<Item = CooldownRecord> {
        self.indices.iter().flat_map(move |(&label, &index)| {
            let cooling = (0..).zip(&self.deadlines[index]).filter(move |(_, it)| **it > clock);
            cooling.map(move |(group, &deadline)| CooldownRecord { label, group, deadline })
        })
    }

    pub fn restore(&mut self, records: &[CooldownRecord]) {
        self.deadlines.iter_mut().for_each(Vec::clear);
        for &CooldownRecord { label, group, deadline } in records {
            let index = self.declare(label);
            self.extend(index, group, deadline);
        }
    }
}

impl CooldownRecord {
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        out.long(self.label);
        out.number(self.group);
        out.long(self.deadline);
    }

    pub fn read(input: &mut Reader<'_>) -> Read<Self> {
        Ok(Self { label: input.long()?, group: input.number()?, deadline: input.long()? })
    }
}
