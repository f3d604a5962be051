use alloc::{vec, vec::Vec};

use crate::model::{Type, Value};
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

    /// A new slot beside the bytes.
    pub fn slot(&mut self, initial: Value) -> usize {
        self.heap.push(initial);
        self.heap.len() - 1
    }

    /// A new place for a key, which remembers whether it has been written.
    pub fn key(&mut self, default: Value, is_wide: bool) -> Place {
        let written = self.reserve(size_of::<bool>()) as u32;
        Place { written, ..self.place(default, is_wide) }
    }

    /// A new place that starts with this value. Only a float can be wide.
    pub fn place(&mut self, initial: Value, is_wide: bool) -> Place {
        let ty = initial.ty();
        let home = match Place::size_of(ty) {
            _ if is_wide && ty == Type::Float => Home::Wide(self.reserve(size_of::<f64>())),
            Some(size) => Home::Bytes(self.reserve(size)),
            None => Home::Heap(self.slot(ty.zero())),
        };
        let place = Place::new(ty, home);
        Block { bytes: &mut self.bytes, heap: &mut self.heap }.write(place, initial);
        place
    }
}
