//! The numbers that readers and writers agree on.

/// The bytes before a body.
pub(super) const HEADER_SIZE: usize = 24;

/// Set in a type's byte when it is a list of the type in the other bits.
pub(super) const LIST_BIT: u8 = 0x80;
/// The built-in types come before this, in the order of `ItemType::ALL`.
pub(super) const ENUM: u8 = 8;
pub(super) const WIDE_FLOAT: u8 = 9;
