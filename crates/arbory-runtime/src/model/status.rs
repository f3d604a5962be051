use super::word_enum;

word_enum! {
    /// What a ticked node gives.
    pub enum Status {
        /// Finished, and did what it set out to.
        Success = 1 as "success",
        /// Finished, and did not.
        Failure = 2 as "failure",
        /// Not finished: tick it again.
        Running = 3 as "running",
        /// Finished, and its parent is to ignore it.
        Optional = 4 as "optional",
    }
}

impl Status {
    /// The engine keeps many results as two masks: of success or optional, and of failure or optional.
    #[inline]
    pub(crate) fn of_bits(passes: bool, fails: bool) -> Self {
        match (passes, fails) {
            (true, false) => Self::Success,
            (false, true) => Self::Failure,
            (true, true) => Self::Optional,
            (false, false) => Self::Running,
        }
    }
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}
