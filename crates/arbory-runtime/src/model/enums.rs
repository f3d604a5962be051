use alloc::{string::String, vec::Vec};

use super::{EnumId, Type, Value};

/// A type whose values are names. `Display` writes it as it stands in a tree file.
///
/// Two enums are one type only if their names, their members and their order agree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EnumDefinition {
    /// The name of the type.
    pub name: String,
    /// The names of its values. The first is its zero.
    pub members: Vec<String>,
    /// Each member that has been renamed, with an earlier name. These are no part of the type.
    pub renamed: Vec<(String, String)>,
}

impl EnumDefinition {
    /// An enum with these members, in this order.
    pub fn new(name: impl Into<String>, members: impl IntoIterator<Item: Into<String>>) -> Self {
        let members = members.into_iter().map(Into::into).collect();
        Self { name: name.into(), members, renamed: Vec::new() }
    }

    /// Says that a member had another name, so that old saves keep their values.
    #[must_use]
    pub fn with_renamed(mut self, member: impl Into<String>, was: impl Into<String>) -> Self {
        self.renamed.push((member.into(), was.into()));
        self
    }

    /// Its id. This hashes every member, so keep the result.
    pub fn id(&self) -> EnumId {
        let words = core::iter::once(&self.name).chain(&self.members);
        EnumId::from_spelling(&words.flat_map(|word| [word, "\0"]).collect::<String>())
    }

    /// The type of its values.
    pub fn ty(&self) -> Type {
        Type::Enum(self.id())
    }

    /// The position of the member with this name, as [`Value::Enum`] holds it.
    pub fn position(&self, member: &str) -> Option<u16> {
        self.members.iter().position(|it| it == member)?.try_into().ok()
    }

    /// The member with this name.
    pub fn value(&self, member: &str) -> Option<Value> {
        Some(Value::Enum(self.id(), self.position(member)?))
    }

    /// The name of the member at a position.
    pub fn member(&self, position: u16) -> Option<&str> {
        self.members.get(usize::from(position)).map(String::as_str)
    }
}
