//! From a mask to the list that the game is given, and from its results back to masks.

use crate::storage::{LANES, Listed, Mask, Results, pack};

/// Results are read one by one for fewer than one row in so many.
const FEW_IN: usize = 16;

pub(crate) struct Lists<M: Mask> {
    rows: M::Room,
    indices: M::Room,
    results: M::Results,
    /// How many are in the lists.
    count: usize,
}

impl<M: Mask> Lists<M> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { rows: M::ROOM, indices: M::ROOM, results: M::RESULTS, count: 0 }
    }

    #[inline(always)]
    pub fn rows(&mut self, agents: &M, origin: usize) -> &[u16] {
        agents.list(origin, &mut self.rows)
    }

    /// `by_row` has the index of each row of the table.
    #[inline(always)]
    pub fn of(&mut self, agents: &M, origin: usize, by_row: &[u16]) -> (Listed<'_>, Results<'_>) {
        let rows = agents.list(origin, &mut self.rows);
        self.count = rows.len();
        // Where no index is missing, each is its own row.
        let indices = if !M::IS_SINGLE
            && by_row.last().is_some_and(|&it| usize::from(it) + 1 == by_row.len())
        {
            rows
        } else {
            let indices = &mut self.indices.as_mut()[..rows.len()];
            indices
                .iter_mut()
                .zip(rows)
                .for_each(|(index, &row)| *index = by_row[usize::from(row)]);
            indices
        };
        (Listed { rows, indices }, Results(self.results.as_mut()))
    }

    /// Those of the agents of the last list whose results have each of some bits.
    #[inline(always)]
    pub fn given<const N: usize>(&mut self, agents: &M, origin: usize, bits: [u8; N]) -> [M; N] {
        let Self { rows, results, count, .. } = self;
        let (results, mut masks) = (&*results.as_mut(), [M::NONE; N]);
        if !M::IS_SINGLE && *count > results.len() / FEW_IN {
            for (position, &word) in agents.words().as_ref().iter().enumerate() {
                let first = (origin + LANES * position) % results.len();
                let results = &results.as_chunks::<LANES>().0[first / LANES];
                for (mask, bit) in masks.iter_mut().zip(bits) {
                    mask.set_word(position, word & pack::<LANES>(|lane| results[lane] & bit != 0));
                }
            }
            return masks;
        }
        for &row in &rows.as_mut()[..if M::IS_SINGLE { 1 } else { *count }] {
            let (offset, result) =
                (usize::from(row) - origin, results[usize::from(row) % results.len()]);
            if result != 0 {
                masks
                    .iter_mut()
                    .zip(bits)
                    .for_each(|(mask, bit)| mask.insert_if(offset, result & bit != 0));
            }
        }
        masks
    }
}
