use alloc::{vec, vec::Vec};

use crate::model::Value;
use crate::state::{Block, HEADER_SIZE, Home, Place};

/// Hands out room in a block, while it builds the block that a new agent starts with.
pub(super) struct Space {
    pub bytes: Vec<u8>,
    pub heap: Vec<Value>,
}

impl Space {
    pub fn new() -> Self {
        Self { bytes: vec![0; HEADER_SIZE], heap: Vec::new() }
    }

    /// The offset of this many new bytes, which start as zeroes.
    pub fn reserve(&mut self, size: usize) -> usize {
        let at = self.bytes.len();
        self.bytes.resize(at + size, 0);
        at
    }

    /// A new place that starts with this value.
    pub fn place(&mut self, initial: Value) -> Place {
        let ty = initial.ty();
        let home = Place::size_of(ty).map(|size| Home::Bytes(self.reserve(size)));
        let home = home.unwrap_or_else(|| {
            self.heap.push(ty.zero());
            Home::Heap(self.heap.len() - 1)
        });
        let place = Place { ty, home };
        Block { bytes: &mut self.bytes, heap: &mut self.heap }.write(place, initial);
        place
    }
}
