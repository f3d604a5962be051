//! What a node's state is made of.

use alloc::vec;
use alloc::vec::Vec;

use super::record::{Fields, Record};

/// The bytes that a node keeps for each run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StateShape {
    /// How many.
    pub size: usize,
    /// The offset of each entity among them.
    pub entities: Vec<usize>,
    /// Empty for a node that has only bytes.
    pub(crate) fields: Fields,
    /// The bytes that a run starts with. Empty for zeroes.
    pub(crate) initial: Vec<u8>,
    /// Whether the node only stands in for one that a save's trees can no longer run.
    pub(crate) is_stand_in: bool,
}

impl PartialEq for StateShape {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.entities) == (other.size, &other.entities)
    }
}

impl Eq for StateShape {}

impl StateShape {
    /// So many bytes, with an [`Entity`](crate::Entity) at each of these offsets.
    pub fn new(size: usize, entities: impl IntoIterator<Item = usize>) -> Self {
        Self { size, entities: entities.into_iter().collect(), ..Self::default() }
    }

    /// The shape of a record.
    pub fn of<T: Record>() -> Self {
        let mut shape = Self::new(T::SIZE, []);
        T::mark_entities(0, &mut |at| shape.entities.push(at));
        T::list_fields("", 0, &mut shape.fields);
        shape
    }

    /// The shape of a record that starts as its default.
    #[doc(hidden)]
    pub fn of_state<T: Record + Default>() -> Self {
        let mut initial = vec![0; T::SIZE];
        T::default().write(&mut initial);
        Self { initial, ..Self::of::<T>() }
    }
}
