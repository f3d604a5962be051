//! Writes of a global or group key that read that key, such as `kills + 1`. Each is worked out at
//! the end of the frame, on the key's value so far, so that no agent's is lost.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::blob::Op;
use crate::model::Type;

/// The part of an expression that leads from the key to the result, in postfix order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Update {
    pub steps: Vec<UpdateStep>,
    /// Whether the key is a wide float.
    pub is_wide: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum UpdateStep {
    SoFar,
    /// The next of the values that the writer read.
    Operand,
    Apply {
        op: Op,
        operands: [Type; Op::MOST_OPERANDS],
        result: Type,
        is_wide: bool,
        /// If it makes a list, the name of the key that the old one came from.
        list: Option<Arc<str>>,
    },
}

/// Every update that has been linked, each once. A write names one by its index, so that threads do
/// not fight over a count of references.
#[derive(Default)]
pub(crate) struct Updates {
    updates: Vec<Update>,
    indices: BTreeMap<Update, u32>,
}

impl Updates {
    pub fn declare(&mut self, update: Update) -> u32 {
        *self.indices.entry(update).or_insert_with_key(|update| {
            self.updates.push(update.clone());
            self.updates.len() as u32 - 1
        })
    }

    pub fn get(&self, index: u32) -> &Update {
        &self.updates[index as usize]
    }
}
