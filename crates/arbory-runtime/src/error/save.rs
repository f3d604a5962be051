use alloc::string::String;

use super::Error;
use crate::codec::Damage;

/// Why bytes are not a save that can be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes do not start as a save does.
    #[error("this is not an Arbory save; saves come from `Crowd::save` or `Crowd::save_agent`")]
    NotASave,
    /// A later release wrote it.
    #[error(
        "the save has format version {0}, which is newer than this release reads ({ours}); upgrade Arbory",
        ours = Self::VERSION
    )]
    Newer(u32),
    /// It was cut short, changed, or is not well formed.
    #[error("the save is damaged at byte {offset}: {problem}; load another copy")]
    #[non_exhaustive]
    Damaged {
        /// Where reading stopped.
        offset: usize,
        /// What was wrong there.
        problem: &'static str,
    },
    /// It is well formed, but the trees in it break a rule.
    #[error("the save is damaged: its trees cannot run ({0}); load another copy")]
    BadTrees(String),
    /// It was given to `load_agent`.
    #[error("this is the save of a whole crowd; use `load`")]
    OfCrowd,
    /// It was given to `load`.
    #[error("this is the save of one agent; use `load_agent`")]
    OfAgent,
}

impl SaveError {
    /// Of the format that this release writes.
    #[doc(hidden)]
    pub const VERSION: u32 = 2;

    #[doc(hidden)]
    pub fn damaged(offset: usize, problem: &'static str) -> Self {
        Self::Damaged { offset, problem }
    }
}

#[doc(hidden)]
impl From<Damage> for Error {
    fn from(Damage { offset, problem }: Damage) -> Self {
        SaveError::Damaged { offset, problem }.into()
    }
}
