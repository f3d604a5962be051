//! Room for the events that wait behind one another. An agent has some only while several wait, and
//! gives it back to its window after that, so a warm tick allocates none.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::limits::QUEUED_EVENTS;
use crate::model::Value;

/// Events, oldest first, each with its stamp.
pub(crate) type Queue = VecDeque<(u64, Value)>;

/// What an agent's slot holds in place of an empty queue.
pub(crate) const NO_QUEUE: Value = Value::Bool(false);

const SIZES: [usize; 3] = [4, 16, QUEUED_EVENTS];

/// Of each size. A window can be given queues that it did not make, and must not hoard them.
const MOST_SPARE: usize = 32_768;

/// Empty queues, by size.
#[derive(Default)]
pub(crate) struct SpareQueues([Vec<Arc<Queue>>; SIZES.len()]);

pub(crate) fn queue_in(slot: &Value) -> Option<&Queue> {
    if let Value::Queue(queue) = slot { Some(queue) } else { None }
}

pub(crate) fn queue_in_mut(slot: &mut Value) -> Option<&mut Queue> {
    if let Value::Queue(queue) = slot { Some(Arc::make_mut(queue)) } else { None }
}

fn size_for(count: usize) -> usize {
    SIZES.partition_point(|&size| size < count).min(SIZES.len() - 1)
}

impl SpareQueues {
    /// Adds an event to the queue in a slot.
    pub fn push(&mut self, slot: &mut Value, event: (u64, Value)) {
        let count = queue_in(slot).map_or(0, Queue::len);
        if queue_in(slot).is_none_or(|queue| queue.capacity() == count) {
            let size = size_for(count + 1);
            let mut larger =
                self.0[size].pop().unwrap_or_else(|| Arc::new(Queue::with_capacity(SIZES[size])));
            queue_in_mut(slot).into_iter().for_each(|old| Arc::make_mut(&mut larger).append(old));
            self.drop_oldest(slot, usize::MAX);
            *slot = Value::Queue(larger);
        }
        queue_in_mut(slot)
            .into_iter()
            .zip([event])
            .for_each(|(queue, event)| queue.push_back(event));
    }

    /// Drops up to this many events from the queue in a slot, if there is one.
    pub fn drop_oldest(&mut self, slot: &mut Value, count: usize) {
        let Some(queue) = queue_in_mut(slot) else { return };
        queue.drain(..count.min(queue.len()));
        if queue.is_empty()
            && let Value::Queue(empty) = core::mem::replace(slot, NO_QUEUE)
        {
            let spare = &mut self.0[size_for(empty.capacity())];
            spare.extend((spare.len() < MOST_SPARE).then_some(empty));
        }
    }

    /// Empties a slot whose agent has gone.
    pub fn release(&mut self, slot: &mut Value) {
        self.drop_oldest(slot, usize::MAX);
        *slot = NO_QUEUE;
    }

    pub fn collect(&mut self, slots: &mut [Value]) {
        slots.iter_mut().for_each(|slot| self.release(slot));
    }
}
