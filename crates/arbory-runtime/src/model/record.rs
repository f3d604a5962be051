use alloc::{format, string::String, vec::Vec};
use core::time::Duration;

use glam::{Vec2, Vec3};

use super::{Entity, TreeId};

/// Plain data of a fixed size, which an agent can keep as bytes: the state of one of the game's
/// nodes. Derive it for a struct of records, or an enum without fields.
///
/// Equal values must give equal bytes on every platform, since agents are compared and copied
/// as bytes.
pub trait Record: Sized {
    /// How many bytes it takes.
    const SIZE: usize;

    /// Reads it from exactly [`Self::SIZE`] bytes, whatever they hold.
    fn read(bytes: &[u8]) -> Self;

    /// Writes all of exactly [`Self::SIZE`] bytes.
    fn write(&self, bytes: &mut [u8]);

    /// Gives `mark` the offset of each [`Entity`] in it, for a record that starts at `start`, so that
    /// handles can be found without knowing the type.
    fn mark_entities(start: usize, mark: &mut dyn FnMut(usize)) {
        let _ = (start, mark);
    }

    /// Lists its plain parts, so that a save can find them again after the type has changed. One that is
    /// written by hand is one part, known by its size and its entities.
    #[doc(hidden)]
    fn list_fields(name: &str, start: usize, fields: &mut Vec<Field>) {
        let mut entities = Vec::new();
        Self::mark_entities(0, &mut |at| entities.push(at));
        fields.push(Field::new(name, &format!("bytes {entities:?}"), start, Self::SIZE));
    }
}

/// A part of a [`Record`] that has no parts of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its path from the top, such as `.aim.target`.
    pub name: String,
    /// Its type. Saves store these words.
    pub kind: String,
    /// Its offset.
    pub at: usize,
    /// How many bytes it takes.
    pub size: usize,
    /// An enum's, in order.
    pub variants: Vec<String>,
}

impl Field {
    /// A field that is no enum.
    pub fn new(name: &str, kind: &str, at: usize, size: usize) -> Self {
        Self { name: name.into(), kind: kind.into(), at, size, variants: Vec::new() }
    }

    /// For the derive, whose code cannot name `Vec`.
    pub fn add_enum(fields: &mut Fields, name: &str, at: usize, variants: &[&str]) {
        let variants = variants.iter().map(|&it| it.into()).collect();
        fields.push(Self { variants, ..Self::new(name, "enum", at, 1) });
    }

    /// Likewise, for a part of a struct.
    pub fn add_part<T: Record>(fields: &mut Fields, name: &str, part: &str, at: usize) {
        T::list_fields(&format!("{name}.{part}"), at, fields);
    }
}

/// A record's fields, in the order of their offsets.
pub type Fields = Vec<Field>;

/// The one field of a type that is known by this word.
macro_rules! one_field {
    ($kind:expr) => {
        fn list_fields(name: &str, start: usize, fields: &mut Fields) {
            fields.extend((Self::SIZE > 0).then(|| Field::new(name, $kind, start, Self::SIZE)));
        }
    };
}

macro_rules! integer_records {
    ($($integer:ty),+) => {$(
        impl Record for $integer {
            const SIZE: usize = size_of::<Self>();

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().unwrap_or_default())
            }

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            one_field!(stringify!($integer));
        }
    )+};
}

integer_records!(u8, u16, u32, u64, i8, i16, i32, i64);

/// Stores a type as another record, given the way there and the way back.
macro_rules! records_through {
    ($($ty:ty as $stored:ty: $there:expr, $back:expr;)+) => {$(
        impl Record for $ty {
            const SIZE: usize = <$stored>::SIZE;

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                $back(<$stored>::read(bytes))
            }

            #[inline(always)]
            fn write(&self, bytes: &mut [u8]) {
                <$stored>::write(&$there(*self), bytes);
            }

            one_field!(stringify!($ty));
        }
    )+};
}

// Processors disagree on a NaN's bits, so only one NaN is ever stored.
records_through! {
    () as [u8; 0]: |()| [], |_| ();
    bool as u8: u8::from, |byte| byte != 0;
    f32 as u32: |it: f32| if it.is_nan() { 0x7fc0_0000 } else { it.to_bits() }, f32::from_bits;
    f64 as u64: |it: f64| if it.is_nan() { 0x7ff8 << 48 } else { it.to_bits() }, f64::from_bits;
    Vec2 as [f32; 2]: <[f32; 2]>::from, Vec2::from;
    Vec3 as [f32; 3]: <[f32; 3]>::from, Vec3::from;
    Duration as u64: |it: Duration| it.as_nanos().try_into().unwrap_or(u64::MAX), Duration::from_nanos;
    TreeId as u64: TreeId::get, |id| TreeId::new(id).unwrap_or(TreeId::MIN);
}

impl Record for Entity {
    const SIZE: usize = u64::SIZE;

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        Self(u64::read(bytes))
    }

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        self.0.write(bytes);
    }

    fn mark_entities(start: usize, mark: &mut dyn FnMut(usize)) {
        mark(start);
    }

    one_field!("Entity");
}

impl<T: Record, const N: usize> Record for [T; N] {
    const SIZE: usize = T::SIZE * N;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        core::array::from_fn(|index| T::read(&bytes[index * T::SIZE..][..T::SIZE]))
    }

    #[inline(always)]
    fn write(&self, bytes: &mut [u8]) {
        for (index, item) in self.iter().enumerate() {
            item.write(&mut bytes[index * T::SIZE..][..T::SIZE]);
        }
    }

    fn mark_entities(start: usize, mark: &mut dyn FnMut(usize)) {
        (0..N).for_each(|index| T::mark_entities(start + index * T::SIZE, mark));
    }

    fn list_fields(name: &str, start: usize, fields: &mut Fields) {
        (0..N).for_each(|index| {
            T::list_fields(&format!("{name}[{index}]"), start + index * T::SIZE, fields)
        });
    }
}

impl<T: Record> Record for Option<T> {
    const SIZE: usize = 1 + T::SIZE;

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        (bytes[0] != 0).then(|| T::read(&bytes[1..]))
    }

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        bytes[0] = self.is_some().into();
        match self {
            Some(inner) => inner.write(&mut bytes[1..]),
            None => bytes[1..].fill(0),
        }
    }

    fn mark_entities(start: usize, mark: &mut dyn FnMut(usize)) {
        T::mark_entities(start + 1, mark);
    }

    fn list_fields(name: &str, start: usize, fields: &mut Fields) {
        fields.push(Field::new(name, "Option", start, 1));
        T::list_fields(&format!("{name}?"), start + 1, fields);
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    fn bytes_of<T: Record>(record: &T) -> Vec<u8> {
        let mut bytes = alloc::vec![0xaa; T::SIZE];
        record.write(&mut bytes);
        bytes
    }

    #[test]
    fn equal_values_are_equal_bytes() {
        assert_eq!(bytes_of(&-f32::NAN), bytes_of(&f32::from_bits(0x7fc0_0001)));
        assert_eq!(bytes_of(&None::<u16>), [0, 0, 0]);
        assert_eq!(bytes_of(&Some(0x0102_u16)), [1, 2, 1]);
    }

    #[test]
    fn nested_entities_are_marked_and_read_back() {
        let record = [Some(Entity::new(0)), None];
        assert_eq!(<[Option<Entity>; 2]>::read(&bytes_of(&record)), record);
        let mut offsets = Vec::new();
        <[Option<Entity>; 2]>::mark_entities(4, &mut |at| offsets.push(at));
        assert_eq!(offsets, [5, 14]);
    }
}
