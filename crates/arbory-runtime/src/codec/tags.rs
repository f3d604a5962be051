//! The bytes that stand for the types that lists cannot hold.

/// Set in a type's byte when it is a list of the type in the other bits.
pub(super) const LIST_BIT: u8 = 0x80;
pub(super) const TREE: u8 = 7;
pub(super) const ENUM: u8 = 8;
pub(super) const WIDE_FLOAT: u8 = 9;
