use core::fmt;
use core::marker::PhantomData;

use crate::model::{FromValue, Name};

/// An agent key's name with its type, so that the compiler checks what is read and written. Make it a
/// constant, and nothing is hashed while the game runs.
///
/// ```
/// # use arbory_runtime::Key;
/// const HP: Key<f32> = Key::new("hp");
/// ```
pub struct Key<'a, T> {
    name: Name<'a>,
    ty: PhantomData<fn(T) -> T>,
}

impl<'a, T: FromValue> Key<'a, T> {
    /// A key of this name. Whether trees declare it with this type is checked where it is used.
    pub const fn new(name: &'a str) -> Self {
        Self { name: Name::new(name), ty: PhantomData }
    }
}

impl<'a, T> From<Key<'a, T>> for Name<'a> {
    #[inline]
    fn from(key: Key<'a, T>) -> Self {
        key.name
    }
}

impl<'a, T: FromValue> From<&'a str> for Key<'a, T> {
    fn from(name: &'a str) -> Self {
        Self::new(name)
    }
}

impl<'a, T: FromValue> From<Name<'a>> for Key<'a, T> {
    fn from(name: Name<'a>) -> Self {
        Self { name, ty: PhantomData }
    }
}

// Written by hand, since a derive would ask the same of `T`.
impl<T> Clone for Key<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<'_, T> {}

impl<T> fmt::Debug for Key<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(&self.name.text).finish()
    }
}
