//! Groups: who is in each, and their keys. An agent's header says which group it is in.

use alloc::vec::Vec;

use super::ids::{GroupId, Ids};
use crate::error::Error;

pub(crate) struct Groups {
    pub ids: Ids,
    /// By group: its agents' indices. The default group's are not listed, so that they cost nothing.
    members: Vec<Vec<u32>>,
    /// By agent: its position in its group's list, if it is in one.
    positions: Vec<u32>,
}

impl Default for Groups {
    fn default() -> Self {
        let mut ids = Ids::default();
        ids.take();
        Self { ids, members: Vec::new(), positions: Vec::new() }
    }
}

impl Groups {
    pub fn members(&self, group: u32) -> &[u32] {
        self.members.get(group as usize).map_or(&[], Vec::as_slice)
    }

    /// Each group with each of its listed members.
    pub fn roll(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(&self.members).flat_map(|(group, all)| all.iter().map(move |&it| (group, it)))
    }

    pub fn enrol(&mut self, group: u32, agent: u32) {
        if group != GroupId::DEFAULT.0.index {
            self.members.resize_with(self.members.len().max(group as usize + 1), Vec::new);
            self.positions.resize(self.positions.len().max(agent as usize + 1), 0);
            self.positions[agent as usize] = self.members[group as usize].len() as u32;
            self.members[group as usize].push(agent);
        }
    }

    pub fn strike(&mut self, group: u32, agent: u32) {
        if group != GroupId::DEFAULT.0.index {
            let (members, position) =
                (&mut self.members[group as usize], self.positions[agent as usize]);
            members.swap_remove(position as usize);
            if let Some(&moved) = members.get(position as usize) {
                self.positions[moved as usize] = position;
            }
        }
    }

    pub fn strike_all(&mut self) {
        self.members.iter_mut().for_each(Vec::clear);
    }

    pub fn index(&self, group: GroupId) -> Result<u32, Error> {
        self.ids.has(group.0).then_some(group.0.index).ok_or(Error::UnknownGroup)
    }
}
