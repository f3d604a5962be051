use alloc::vec::Vec;

use crate::codec::{Read, Reader, Sink, Writer};

/// Names an agent of a crowd. Once that agent is despawned, it names no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub(crate) Handle);

/// Names a group of a crowd. Once that group is despawned, it names no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(pub(crate) Handle);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Handle {
    pub index: u32,
    generation: u32,
}

impl AgentId {
    /// Where its context stands in what [`Crowd::tick`](crate::Crowd::tick) is given.
    ///
    /// Indices count up from 0 as agents are made, and a despawned agent's is used again.
    pub fn index(self) -> usize {
        self.0.index as usize
    }
}

impl GroupId {
    /// The group of the agents that have joined no other. Every crowd has it.
    pub const DEFAULT: Self = Self(Handle { index: 0, generation: 1 });
}

macro_rules! as_bits {
    ($($id:ident),+) => {$(
        impl $id {
            /// The id as a number, for the game's own saves. Loading a crowd keeps its ids.
            pub fn to_bits(self) -> u64 {
                u64::from(self.0.generation) << 32 | u64::from(self.0.index)
            }

            /// The id that gave this number. An id does not know its crowd, so keep crowds' ids apart.
            pub fn from_bits(bits: u64) -> Self {
                Self(Handle { index: bits as u32, generation: (bits >> 32) as u32 })
            }
        }
    )+};
}

as_bits!(AgentId, GroupId);

/// Hands out ids.
#[derive(Default)]
pub(crate) struct Ids {
    /// By index: odd while it is in use.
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

    pub fn iter(&self) -> impl Iterator<Item = Handle> + Clone {
        (0..self.slots() as u32).filter_map(|index| self.at(index))
    }

    /// The id that has an index now.
    #[inline]
    pub fn at(&self, index: u32) -> Option<Handle> {
        let generation = *self.generations.get(index as usize)?;
        (generation % 2 == 1).then_some(Handle { index, generation })
    }

    #[inline]
    pub fn has(&self, id: Handle) -> bool {
        self.at(id.index) == Some(id)
    }

    pub fn take(&mut self) -> Handle {
        let index = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            (self.generations.len() - 1) as u32
        });
        Handle { index, generation: self.advance(index) }
    }

    pub fn give_back(&mut self, id: Handle) {
        self.advance(id.index);
        self.free.push(id.index);
    }

    fn advance(&mut self, index: u32) -> u32 {
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
        *generation
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.generations.clone_from(&other.generations);
        self.free.clone_from(&other.free);
    }

    pub fn write(&self, out: &mut Writer<impl Sink>) {
        for numbers in [&self.generations, &self.free] {
            out.list(numbers, |out, &number| out.number(number));
        }
    }

    pub fn read(input: &mut Reader<'_>) -> Read<Self> {
        let ids =
            Self { generations: input.list(Reader::number)?, free: input.list(Reader::number)? };
        let mut free = ids.free.clone();
        free.sort_unstable();
        let unused = (0..ids.slots() as u32).filter(|&index| ids.at(index).is_none());
        input.ensure(unused.eq(free), "the list of free ids is wrong").map(|()| ids)
    }
}

/// Whom the host sends an event to. An [`AgentId`] or a [`GroupId`] converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Audience {
    /// One agent.
    Agent(AgentId),
    /// Each agent of a group.
    Group(GroupId),
    /// Every agent.
    Everyone,
}

impl From<AgentId> for Audience {
    fn from(agent: AgentId) -> Self {
        Self::Agent(agent)
    }
}

impl From<GroupId> for Audience {
    fn from(group: GroupId) -> Self {
        Self::Group(group)
    }
}
