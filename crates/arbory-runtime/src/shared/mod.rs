//! What a crowd's agents share. It does not change while they are ticked.

mod broadcasts;
mod cooldowns;
mod enums;
mod globals;
mod keys;
mod tokens;
mod updates;

pub(crate) use broadcasts::{BroadcastRecord, Broadcasts};
pub(crate) use cooldowns::CooldownRecord;
pub(crate) use enums::Enums;
pub(crate) use globals::{Globals, GlobalsRecord};
pub(crate) use keys::KeyRecord;
pub(crate) use tokens::{Token, TokenSort, Tokens};
pub(crate) use updates::{Update, UpdateStep};
