use alloc::{sync::Arc, vec::Vec};

use crate::model::Value;
use crate::nodes::{GROUP_SIZE, Group, Host};
use crate::program::Layout;
use crate::state::{Block, Globals, Lane};

/// The blocks of one page's agents of one layout, side by side.
pub(super) struct Arena<H: Host> {
    pub layout: Arc<Layout<H>>,
    bytes: Vec<u8>,
    heap: Vec<Value>,
    /// By row: the agent's seat in the page.
    pub seats: Vec<u8>,
}

impl<H: Host> Arena<H> {
    pub fn new(layout: Arc<Layout<H>>) -> Self {
        Self { layout, bytes: Vec::new(), heap: Vec::new(), seats: Vec::new() }
    }

    #[inline]
    fn strides(&self) -> (usize, usize) {
        (self.layout.initial_bytes.len(), self.layout.initial_heap.len())
    }

    /// Adds a block in the layout's initial state, and gives its row.
    pub fn push(&mut self, seat: u8) -> usize {
        self.bytes.extend_from_slice(&self.layout.initial_bytes);
        self.heap.extend_from_slice(&self.layout.initial_heap);
        self.seats.push(seat);
        self.seats.len() - 1
    }

    /// Moves the last block into a row, and gives its agent's seat, unless that row was the last.
    pub fn swap_remove(&mut self, row: usize) -> Option<u8> {
        let ((size, slots), last) = (self.strides(), self.seats.len() - 1);
        self.bytes.copy_within(last * size.., row * size);
        self.bytes.truncate(last * size);
        (0..slots).for_each(|slot| self.heap.swap(row * slots + slot, last * slots + slot));
        self.heap.truncate(last * slots);
        self.seats.swap_remove(row);
        self.seats.get(row).copied()
    }

    #[inline]
    pub fn row(&self, row: usize) -> (&Layout<H>, &[u8], &[Value]) {
        let (size, slots) = self.strides();
        (&self.layout, &self.bytes[row * size..][..size], &self.heap[row * slots..][..slots])
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> (&Layout<H>, Block<'_>) {
        let (size, slots) = self.strides();
        let (bytes, heap) =
            (&mut self.bytes[row * size..][..size], &mut self.heap[row * slots..][..slots]);
        (&self.layout, Block { bytes, heap })
    }

    pub fn group<'a, 'c, 'h>(
        &'a mut self,
        globals: &'a Globals,
        lane: &'a mut Lane,
        hosts: &'a mut [Option<&'c mut H::Context<'h>>; GROUP_SIZE],
    ) -> Group<'a, 'c, 'h, H> {
        let Self { layout, bytes, heap, seats } = self;
        Group { layout, globals, lane, bytes, heap, seats, hosts, aim: (0, 0) }
    }
}
