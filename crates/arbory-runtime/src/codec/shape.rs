//! How saves record a node's state, and how saved state is fitted to a later version of it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::reader::{Read, Reader};
use super::writer::Writer;
use crate::model::{Field, Fields, StateShape};

impl StateShape {
    /// Saves store this, so it never changes.
    pub(crate) fn fingerprint(&self) -> u64 {
        Writer::hash(|out| {
            [&self.size].into_iter().chain(&self.entities).for_each(|&it| out.long(it as u64));
        })
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.long(self.fingerprint());
        out.byte(self.is_stand_in.into());
        out.list(&self.fields, |out, field| {
            out.text(&field.name);
            out.text(&field.kind);
            out.number(field.at as u32);
            out.number(field.size as u32);
            out.texts(&field.variants);
        });
    }
}

/// What a save says of a [`StateShape`].
pub(crate) struct SavedShape {
    fingerprint: u64,
    is_stand_in: bool,
    fields: Fields,
}

impl SavedShape {
    pub fn read(input: &mut Reader<'_>, version: u32) -> Read<Self> {
        let fingerprint = input.long()?;
        if version < 2 {
            return Ok(Self { fingerprint, is_stand_in: false, fields: Vec::new() });
        }
        let is_stand_in = input.flag()?;
        let fields = input.list(|input| {
            let (name, kind) = (input.text()?, input.text()?);
            let (at, size) = (input.number()? as usize, input.number()? as usize);
            Ok(Field { name, kind, at, size, variants: input.texts()? })
        })?;
        Ok(Self { fingerprint, is_stand_in, fields })
    }

    /// How to turn state of this shape into state of another.
    pub fn conversion_to(&self, new: &StateShape) -> Conversion {
        let has_fields = !self.fields.is_empty() && !new.fields.is_empty();
        if self.fingerprint == new.fingerprint() && (!has_fields || self.fields == new.fields) {
            return Conversion { is_whole: !self.is_stand_in, fields: None };
        }
        let mut old: BTreeMap<&str, &Field> =
            self.fields.iter().map(|it| (&*it.name, it)).collect();
        let (mut moves, mut has_added, mut has_changed) = (Vec::new(), false, false);
        for field in &new.fields {
            match old.remove(&*field.name) {
                None => has_added = true,
                Some(was) if (&was.kind, was.size) != (&field.kind, field.size) => {
                    has_changed = true
                }
                Some(was) => {
                    let position =
                        |name| field.variants.iter().position(|it| it == name).map(|it| it as u8);
                    let variants: Vec<_> = was.variants.iter().map(position).collect();
                    has_changed |= variants.contains(&None);
                    moves.push(FieldMove {
                        from: was.at,
                        to: field.at,
                        size: field.size,
                        variants,
                    });
                }
            }
        }
        // A field that goes as another comes was probably renamed, and its value is still needed.
        let is_renamed = has_added && !old.is_empty();
        let was_empty = self.fingerprint == StateShape::default().fingerprint();
        let is_known =
            (was_empty || !self.fields.is_empty()) && (new.size == 0 || !new.fields.is_empty());
        let mut initial = new.initial.clone();
        initial.resize(new.size, 0);
        Conversion {
            is_whole: is_known && !(has_changed || is_renamed || self.is_stand_in),
            fields: Some((initial, moves)),
        }
    }
}

pub(crate) struct Conversion {
    /// Whether nothing that the node needs is lost, so that its run can carry on.
    pub is_whole: bool,
    /// The bytes to start from, and the fields to put over them. `None` if the bytes stay as they are.
    fields: Option<(Vec<u8>, Vec<FieldMove>)>,
}

struct FieldMove {
    from: usize,
    to: usize,
    size: usize,
    /// For an enum: the new number of each old variant.
    variants: Vec<Option<u8>>,
}

impl Conversion {
    pub fn apply(&self, state: &mut Vec<u8>) {
        let Some((initial, moves)) = &self.fields else { return };
        let old = core::mem::replace(state, initial.clone());
        for FieldMove { from, to, size, variants } in moves {
            let Some(bytes) = old.get(*from..).and_then(|rest| rest.get(..*size)) else { continue };
            match bytes {
                &[variant] if !variants.is_empty() => {
                    state[*to] =
                        variants.get(usize::from(variant)).copied().flatten().unwrap_or(state[*to]);
                }
                _ => state[*to..][..*size].copy_from_slice(bytes),
            }
        }
    }
}
