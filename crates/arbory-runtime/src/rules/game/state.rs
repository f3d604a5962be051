//! What the game's actions and composites share.

use crate::code::Site;
use crate::walk::{Agents, Walk};

/// Starts a node's state as zeroes, unless it has a default of its own to write.
#[inline(always)]
pub(super) fn clear_state<M: Agents>(walk: &mut Walk<'_, M>, site: &Site, fresh: M) {
    let (offset, width) = site.state;
    if width > 0 && !fresh.is_empty() && site.shape.initial.is_empty() {
        walk.each(fresh, |walk, row| walk.env.columns.cell_bytes_mut(offset, width, row).fill(0));
    }
}
