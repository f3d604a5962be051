use alloc::sync::Arc;
use core::marker::PhantomData;

use super::{EnumDefinition, FromValue, ItemType, Type, Value};

/// A typed, immutable list, as keys and parameters hold. Cloning or reading one never allocates.
///
/// Make one with [`collect`](Iterator::collect). A list of lists does not compile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct List<T> {
    items: Arc<[Value]>,
    item: PhantomData<T>,
}

impl<T: FromValue> List<T> {
    const ITEM: ItemType = match T::TYPE {
        Type::List(_) => panic!("a list cannot hold lists"),
        ty => ty.item(),
    };

    /// How many items it has.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The item at `index`.
    pub fn get(&self, index: usize) -> Option<T> {
        T::from_value(self.items.get(index)?.clone())
    }

    /// The items, in order.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.items.iter().cloned().filter_map(T::from_value)
    }
}

impl<T: FromValue> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { items: items.into_iter().map(Into::into).collect(), item: PhantomData }
    }
}

impl<T: FromValue, const N: usize> From<[T; N]> for List<T> {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: FromValue> From<List<T>> for Value {
    fn from(list: List<T>) -> Self {
        Self::List(List::<T>::ITEM, list.items)
    }
}

impl<T: FromValue> FromValue for List<T> {
    const TYPE: Type = Type::List(Self::ITEM);

    fn definition() -> Option<EnumDefinition> {
        T::definition()
    }

    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::List(item, items) if Type::List(item) == Self::TYPE => {
                Some(Self { items, item: PhantomData })
            }
            _ => None,
        }
    }
}
