//! Finds which items of a long list an agent may hold state for, in time that follows what it uses.

use alloc::vec::Vec;

use super::extras::Extras;

#[derive(Default)]
pub(crate) struct Holders {
    /// The positions of the items that every agent has room for.
    dense: Vec<u32>,
    /// The ids of sparse cells, in order, each with its item's position.
    sparse: Vec<(u32, u32)>,
}

impl Holders {
    /// Takes each item's position, with the id of a sparse cell that it is kept in, if it is.
    pub fn new(items: impl Iterator<Item = (usize, Option<u32>)>) -> Self {
        let mut holders = Self::default();
        for (position, id) in items {
            match id {
                Some(id) => holders.sparse.push((id, position as u32)),
                None => holders.dense.push(position as u32),
            }
        }
        holders.dense.dedup();
        holders.sparse.sort_unstable();
        holders
    }

    /// Each position comes once, provided that one item's cells have neighbouring ids.
    pub fn held<'a>(&'a self, extras: &'a Extras) -> impl Iterator<Item = usize> + use<'a> {
        let cells = if self.sparse.is_empty() { &[] } else { &extras.cells[..] };
        let sparse = cells.iter().flat_map(|cell| {
            let first = self.sparse.partition_point(|it| it.0 < cell.id);
            self.sparse[first..].iter().take_while(|it| it.0 == cell.id).map(|it| &it.1)
        });
        let mut last = None;
        self.dense
            .iter()
            .chain(sparse)
            .map(|&it| it as usize)
            .filter(move |&it| last.replace(it) != Some(it))
    }
}
