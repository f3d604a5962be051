//! Other behaviour-tree libraries. None has a reactive selector that resumes the sequences beneath it, a
//! utility selector or a cooldown. So the body's own code says which branch is due, and the library runs it.

#[cfg(feature = "bevy")]
mod behave;
#[cfg(feature = "bevy")]
mod bevior;
mod bonsai;
mod script;
#[cfg(feature = "bevy")]
mod task;

pub use bonsai::Bonsai;
pub use script::{Scripted, Step};
#[cfg(feature = "bevy")]
pub use {behave::BevyBehave, bevior::BeviorTree};
