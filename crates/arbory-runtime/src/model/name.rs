use alloc::string::String;
use core::fmt;

/// The name of a key or an event, with the hash that it is found by.
///
/// Any `&str` converts to one. In a hot loop, make it a constant so that nothing is hashed:
/// `const HP: Name = Name::new("hp");`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) hash: u64,
}

impl<'a> Name<'a> {
    /// Hashes a name.
    #[inline]
    pub const fn new(text: &'a str) -> Self {
        Self { text, hash: xxhash_rust::const_xxh3::xxh3_64(text.as_bytes()) }
    }
}

impl<'a> From<&'a str> for Name<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self::new(text)
    }
}

impl<'a> From<&'a String> for Name<'a> {
    #[inline]
    fn from(text: &'a String) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
