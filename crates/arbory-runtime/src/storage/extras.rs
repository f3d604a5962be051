//! What only some agents have, and so is kept by agent and not by column.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::queues::SpareQueues;
use crate::blob::KeyData;
use crate::model::Value;

#[derive(Default)]
pub(crate) struct Extras {
    /// In the order of their ids.
    pub cells: Vec<SparseCell>,
    /// In the order of their hashes.
    pub kept: Vec<KeptKey>,
}

#[derive(Clone)]
pub(crate) struct SparseCell {
    pub id: u32,
    pub is_written: bool,
    pub value: Value,
}

/// An agent key that only the agent's earlier trees declared.
#[derive(Clone)]
pub(crate) struct KeptKey {
    pub hash: u64,
    pub key: Arc<KeyData>,
    pub is_written: bool,
    pub value: Value,
}

impl KeptKey {
    pub fn is_wide(&self) -> bool {
        matches!(self.value, Value::WideFloat(_))
    }
}

impl Extras {
    pub const NONE: &Self = &Self { cells: Vec::new(), kept: Vec::new() };

    pub fn cell(&self, id: u32) -> Option<&SparseCell> {
        self.cells.get(self.cells.binary_search_by_key(&id, |it| it.id).ok()?)
    }

    pub fn cell_mut(&mut self, id: u32, initial: &Value) -> &mut SparseCell {
        let position =
            self.cells.binary_search_by_key(&id, |it| it.id).unwrap_or_else(|position| {
                self.cells
                    .insert(position, SparseCell { id, is_written: false, value: initial.clone() });
                position
            });
        &mut self.cells[position]
    }

    pub fn kept(&self, hash: u64) -> Option<&KeptKey> {
        self.kept.get(self.kept.binary_search_by_key(&hash, |it| it.hash).ok()?)
    }

    pub fn kept_mut(&mut self, hash: u64) -> Option<&mut KeptKey> {
        let position = self.kept.binary_search_by_key(&hash, |it| it.hash).ok()?;
        self.kept.get_mut(position)
    }

    pub fn keep(&mut self, key: KeptKey) {
        match self.kept.binary_search_by_key(&key.hash, |it| it.hash) {
            Ok(position) => self.kept[position] = key,
            Err(position) => self.kept.insert(position, key),
        }
    }

    pub fn clear(&mut self, spare: &mut SpareQueues) {
        self.cells.iter_mut().for_each(|cell| spare.release(&mut cell.value));
        self.cells.clear();
        self.kept.clear();
    }

    pub fn size(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.kept[..])
    }
}
