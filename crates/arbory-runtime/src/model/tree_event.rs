use alloc::string::String;

use super::Name;
use crate::model::Value;

/// An event for trees. Calls that take one accept a name, `"noise"`, or a name and a value,
/// `("spotted", entity)`.
#[derive(Clone, Debug, PartialEq)]
pub struct TreeEvent<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) value: Option<Value>,
}

impl<'a> TreeEvent<'a> {
    /// An event that may or may not have a value.
    pub fn new(name: impl Into<Name<'a>>, value: Option<Value>) -> Self {
        Self { name: name.into(), value }
    }

    /// Its name and its value.
    pub fn into_parts(self) -> (Name<'a>, Option<Value>) {
        (self.name, self.value)
    }
}

impl<'a> From<Name<'a>> for TreeEvent<'a> {
    #[inline]
    fn from(name: Name<'a>) -> Self {
        Self { name, value: None }
    }
}

impl<'a> From<&'a str> for TreeEvent<'a> {
    #[inline]
    fn from(name: &'a str) -> Self {
        Name::new(name).into()
    }
}

impl<'a> From<&'a String> for TreeEvent<'a> {
    fn from(name: &'a String) -> Self {
        Name::new(name).into()
    }
}

impl<'a, N: Into<Name<'a>>, V: Into<Value>> From<(N, V)> for TreeEvent<'a> {
    fn from((name, value): (N, V)) -> Self {
        Self { name: name.into(), value: Some(value.into()) }
    }
}
