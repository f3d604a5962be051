use alloc::vec::Vec;

use super::PAGE_SEATS;
use crate::error::Error;

/// Names an agent of a crowd. Once that agent is despawned, it names no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId {
    index: u32,
    generation: u32,
}

impl AgentId {
    /// Where its context stands in what [`Crowd::tick`](super::Crowd::tick) is given.
    ///
    /// Indices count up from 0 as agents are made, and a despawned agent's is used again.
    pub fn index(self) -> usize {
        self.index as usize
    }

    pub(super) fn page_and_seat(self) -> (usize, u8) {
        (self.index() / PAGE_SEATS, (self.index() % PAGE_SEATS) as u8)
    }
}

/// Hands out ids.
#[derive(Default)]
pub(super) struct Ids {
    /// By index: odd while an agent has it.
    generations: Vec<u32>,
    free: Vec<u32>,
}

impl Ids {
    pub fn slots(&self) -> usize {
        self.generations.len()
    }

    pub fn len(&self) -> usize {
        self.generations.len() - self.free.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = AgentId> {
        let ids =
            (0..).zip(&self.generations).map(|(index, &generation)| AgentId { index, generation });
        ids.filter(|id| id.generation % 2 == 1)
    }

    pub fn take(&mut self) -> AgentId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            (self.generations.len() - 1) as u32
        });
        AgentId { index, generation: self.advance(index) }
    }

    pub fn give_back(&mut self, id: AgentId) {
        self.advance(id.index);
        self.free.push(id.index);
    }

    fn advance(&mut self, index: u32) -> u32 {
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
        *generation
    }

    #[inline]
    pub fn locate(&self, id: AgentId) -> Result<(usize, u8), Error> {
        match self.generations.get(id.index()) == Some(&id.generation) {
            true => Ok(id.page_and_seat()),
            false => Err(Error::UnknownAgent),
        }
    }
}
