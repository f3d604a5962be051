use std::fmt;

use arbory::TreeId;

/// Names a tree. Calls that take one accept a `&str`, a [`TreeId`] or a handle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Tree {
    /// The tree with this name.
    Name(String),
    /// The tree with this id.
    Id(TreeId),
    /// The first tree in this file.
    #[cfg(feature = "sources")]
    File(bevy_asset::Handle<crate::TreeFile>),
}

impl From<&str> for Tree {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<String> for Tree {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<TreeId> for Tree {
    fn from(id: TreeId) -> Self {
        Self::Id(id)
    }
}

#[cfg(feature = "sources")]
impl From<bevy_asset::Handle<crate::TreeFile>> for Tree {
    fn from(file: bevy_asset::Handle<crate::TreeFile>) -> Self {
        Self::File(file)
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Id(id) => id.fmt(f),
            #[cfg(feature = "sources")]
            Self::File(file) => match file.path() {
                Some(path) => path.fmt(f),
                None => file.id().fmt(f),
            },
        }
    }
}
