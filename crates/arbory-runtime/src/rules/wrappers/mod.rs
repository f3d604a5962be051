//! The nodes that take on their child's admission. So they tick it without asking it again.

pub(super) mod cooldown_gate;
pub(super) mod filter;
pub(super) mod finally;
pub(super) mod shared_gate;
pub(super) mod sub_tree;
pub(super) mod time_limit;
pub(super) mod timeout;
pub(super) mod uninterruptible;
