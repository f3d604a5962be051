//! Values as C has them.

use std::ffi::c_char;

use arbory::{Entity, TreeId, Type, Value, Vec2, Vec3};

use crate::enums::Enums;
use crate::loans::Loans;
use crate::pointers::{array, bytes, invalid, one, utf8};
use crate::result::{Failure, Outcome, arbory_result::ARBORY_ERROR_WRONG_TYPE};
use crate::trees::arbory_tree;

/// One of `ARBORY_TYPE_*`, or what `arbory_add_enum` gave.
pub type arbory_type = u32;
/// No value.
pub const ARBORY_TYPE_NONE: arbory_type = 0;
/// In `as.boolean`.
pub const ARBORY_TYPE_BOOL: arbory_type = 1;
/// In `as.integer`. It may be written where a float is wanted.
pub const ARBORY_TYPE_INT: arbory_type = 2;
/// In `as.real`.
pub const ARBORY_TYPE_FLOAT: arbory_type = 3;
/// In `as.vec2`.
pub const ARBORY_TYPE_VEC2: arbory_type = 4;
/// In `as.vec3`.
pub const ARBORY_TYPE_VEC3: arbory_type = 5;
/// In `as.entity`.
pub const ARBORY_TYPE_ENTITY: arbory_type = 6;
/// In `as.string`. Outside a callback, it may also be written to name a member or a tree.
pub const ARBORY_TYPE_STRING: arbory_type = 7;
/// In `as.tree`.
pub const ARBORY_TYPE_TREE: arbory_type = 8;
/// In `as.list`. Add the type of the items, which is not a list.
pub const ARBORY_TYPE_LIST: arbory_type = 256;

/// The game's own number for something in its world, or `ARBORY_NO_ENTITY`.
pub type arbory_entity = u64;

pub(crate) fn entity_number(entity: Entity) -> arbory_entity {
    entity.handle().unwrap_or(u64::MAX)
}

/// Two floats.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct arbory_vec2 {
    pub x: f32,
    pub y: f32,
}

/// Three floats.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct arbory_vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// Text in UTF-8.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct arbory_string {
    /// What Arbory lends has a zero after it. What it is given needs none.
    pub text: *const c_char,
    /// In bytes.
    pub length: usize,
}

/// Values of one type.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct arbory_list {
    pub items: *const arbory_value,
    pub count: usize,
}

/// What a value holds. It is 16 bytes on every platform, and will stay so.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each type's constant names its field")]
pub union arbory_payload {
    pub reserved: [u64; 2],
    pub boolean: bool,
    pub integer: i64,
    pub real: f32,
    pub vec2: arbory_vec2,
    pub vec3: arbory_vec3,
    pub entity: arbory_entity,
    pub string: arbory_string,
    pub tree: arbory_tree,
    pub list: arbory_list,
    /// The position of a member of an enum, from 0.
    pub member: u32,
}

/// A value of any type. The `arbory_*_value` functions at the end of the header make them.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct arbory_value {
    pub r#type: arbory_type,
    /// Unused. It puts `as` in the same place on every platform.
    pub reserved: u32,
    pub r#as: arbory_payload,
}

const _: () = assert!(size_of::<arbory_value>() == 24);

impl arbory_value {
    pub(crate) const NONE: Self =
        Self { r#type: ARBORY_TYPE_NONE, reserved: 0, r#as: arbory_payload { reserved: [0; 2] } };

    /// A value whose type has this number. `loans` is asked only for a string or a list.
    #[inline(always)]
    pub(crate) fn of<'a>(
        value: &Value,
        number: arbory_type,
        loans: impl FnOnce() -> &'a mut Loans,
    ) -> Self {
        let mut payload = Self::NONE.r#as;
        match *value {
            Value::Bool(it) => payload.boolean = it,
            Value::Int(it) => payload.integer = it,
            Value::Float(it) => payload.real = it,
            Value::Vec2(Vec2 { x, y }) => payload.vec2 = arbory_vec2 { x, y },
            Value::Vec3(Vec3 { x, y, z }) => payload.vec3 = arbory_vec3 { x, y, z },
            Value::Entity(it) => payload.entity = entity_number(it),
            Value::Tree(it) => payload.tree = arbory_tree { id: it.map_or(0, TreeId::get) },
            Value::Enum(_, position) => payload.member = position.into(),
            Value::String(ref text) => return Self::of_text(text, loans()),
            _ => return Self::of_items(value.items(), number, loans()),
        }
        Self { r#type: number, r#as: payload, ..Self::NONE }
    }

    pub(crate) fn of_text(text: &str, loans: &mut Loans) -> Self {
        let mut value = Self { r#type: ARBORY_TYPE_STRING, ..Self::NONE };
        value.r#as.string = arbory_string { text: loans.text(text), length: text.len() };
        value
    }

    #[inline(never)]
    fn of_items(items: &[Value], number: arbory_type, loans: &mut Loans) -> Self {
        let (items, count) = loans.list(|loans, list| {
            list.extend(items.iter().map(|it| Self::of(it, number ^ ARBORY_TYPE_LIST, || loans)));
        });
        let mut value = Self { r#type: number, ..Self::NONE };
        value.r#as.list = arbory_list { items, count };
        value
    }

    /// Copies what the game gave.
    #[inline(always)]
    pub(crate) unsafe fn read(&self, enums: &Enums) -> Outcome<Value> {
        let payload = &self.r#as;
        // SAFETY: the game promises that the type says which field is filled. A bool is read as a
        // byte, since other languages have other ways to be true.
        Ok(unsafe {
            match self.r#type {
                ARBORY_TYPE_BOOL => Value::Bool(*(&raw const payload.boolean).cast::<u8>() != 0),
                ARBORY_TYPE_INT => Value::Int(payload.integer),
                ARBORY_TYPE_FLOAT => Value::Float(payload.real),
                ARBORY_TYPE_VEC2 => Vec2::new(payload.vec2.x, payload.vec2.y).into(),
                ARBORY_TYPE_VEC3 => {
                    Vec3::new(payload.vec3.x, payload.vec3.y, payload.vec3.z).into()
                }
                ARBORY_TYPE_ENTITY => Entity::new(payload.entity).into(),
                _ => return self.read_slowly(enums),
            }
        })
    }

    /// As `read`, for where null or `ARBORY_TYPE_NONE` means no value.
    pub(crate) unsafe fn read_optional(
        value: *const Self,
        enums: &Enums,
    ) -> Outcome<Option<Value>> {
        // SAFETY: the game promises that a pointer is valid unless it is null.
        unsafe {
            let value = if value.is_null() { Self::NONE } else { one(value, "value")? };
            (value.r#type != ARBORY_TYPE_NONE).then(|| value.read(enums)).transpose()
        }
    }

    #[inline(never)]
    unsafe fn read_slowly(&self, enums: &Enums) -> Outcome<Value> {
        let payload = &self.r#as;
        // SAFETY: as in `read`.
        unsafe {
            match enums.resolve(self.r#type)? {
                Type::String => {
                    let text = bytes(payload.string.text.cast(), payload.string.length, "text")?;
                    Ok(utf8(text, "text")?.into())
                }
                Type::List(of) => {
                    let read = |item: Self| match item.r#type == self.r#type ^ ARBORY_TYPE_LIST {
                        true => item.read(enums),
                        false => Err(Failure::new(
                            ARBORY_ERROR_WRONG_TYPE,
                            format!(
                                "a {} cannot hold {}",
                                enums.spell(self.r#type),
                                enums.spell(item.r#type)
                            ),
                        )),
                    };
                    let items = array(payload.list.items, payload.list.count, "items")?;
                    Ok(Value::List(of, items.map(read).collect::<Outcome<_>>()?))
                }
                Type::Enum(id) => match payload.member {
                    it if (it as usize) < enums.find(self.r#type)?.1 => {
                        Ok(Value::Enum(id, it as u16))
                    }
                    it => {
                        Err(invalid(format!("`{}` has no member {it}", enums.spell(self.r#type))))
                    }
                },
                _ if payload.tree.id == 0 => Ok(Value::Tree(None)),
                _ => Ok(payload.tree.id()?.into()),
            }
        }
    }
}
