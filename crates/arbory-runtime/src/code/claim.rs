//! One node's claim on a token or a cooldown that agents share.

use crate::model::{Name, Nanos, Type, Value};
use crate::shared::{Token, TokenSort};
use crate::storage::{Bit, Cell, Column, Columns, Home, Place};

#[derive(Clone, Copy)]
pub(crate) struct Claim {
    /// The node's index.
    pub node: u16,
    pub is_global: bool,
    pub name: ClaimedName,
    /// The most holders that it allows: this, unless the cell has the number.
    pub count: (u64, Option<Cell<u64>>),
    /// Whether it stands when it is not granted.
    pub waits: bool,
    /// Whether it is a holder for its whole run. A gate that cools from its start is not.
    pub is_exclusive: bool,
    /// It has been made, and neither lost nor used.
    pub stands: Bit,
    pub granted: Bit,
    /// With `holds`, this says that the token has been taken away from a run.
    pub lost: Bit,
    /// Its run has used a grant.
    pub holds: Bit,
    /// It has been made again in this tick.
    pub renewed: Bit,
    /// When it was first made, on the agent's clock.
    pub since: Cell<u64>,
}

#[derive(Clone, Copy)]
pub(crate) enum ClaimedName {
    Fixed(TokenSort, u64),
    /// A string or an entity.
    Computed(Place),
}

impl ClaimedName {
    /// A bit that stands for its sort of token. Tokens of different sorts are never the same.
    pub fn sort_bit(self) -> u8 {
        1 << match self {
            Self::Fixed(sort, _) => sort,
            Self::Computed(Place { ty: Type::Entity, .. }) => TokenSort::Entity,
            Self::Computed(_) => TokenSort::Named,
        } as u8
    }

    pub fn place(self) -> Option<Place> {
        if let Self::Computed(place) = self { Some(place) } else { None }
    }
}

impl Claim {
    #[inline]
    pub fn token(&self, columns: &Columns, row: usize) -> Token {
        let (sort, name) = match self.name {
            ClaimedName::Fixed(sort, name) => (sort, name),
            ClaimedName::Computed(Place { home: Home::Column(offset), .. }) => {
                (TokenSort::Entity, columns.get(Column::at(offset), row))
            }
            ClaimedName::Computed(place) => match columns.whole(place.home, row) {
                Some(Value::String(name)) => (TokenSort::Named, Name::new(name).hash),
                Some(Value::Entity(entity)) => (TokenSort::Entity, entity.0),
                _ => unreachable!("a token's name is a string or an entity"),
            },
        };
        Token::new((!self.is_global).then(|| columns.group(row)), sort, name)
    }

    #[inline]
    pub fn count(&self, columns: &Columns, row: usize) -> u64 {
        self.count.1.map_or(self.count.0, |cell| columns.cell(cell, row))
    }

    pub fn waited(&self, columns: &Columns, row: usize, clock: Nanos) -> Nanos {
        columns.now(row, clock).saturating_sub(columns.cell(self.since, row))
    }

    pub fn withdraw(&self, columns: &mut Columns, row: usize) {
        [self.stands, self.granted].into_iter().for_each(|bit| columns.set_bit(bit, row, false));
    }

    /// The bits that last from tick to tick, each with its flag in a save.
    pub fn flags(&self) -> [(Bit, u64); 4] {
        [(self.stands, 1), (self.granted, 2), (self.lost, 4), (self.holds, 8)]
    }

    /// What a reload must leave alone, for the claim to be kept.
    pub fn terms(&self) -> (bool, bool, Result<u64, Type>) {
        let name = match self.name {
            ClaimedName::Fixed(_, name) => Ok(name),
            ClaimedName::Computed(place) => Err(place.ty),
        };
        (self.is_global, self.is_exclusive, name)
    }
}
