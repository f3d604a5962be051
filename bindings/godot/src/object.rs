//! Calling and reading Godot's objects by name. The `godot` crate's own ways allocate, and panic on a refusal.

use std::rc::Rc;

use godot::prelude::*;
use godot::sys::{self, interface_fn};

/// An object that scripts may free at any moment.
#[derive(Clone)]
pub struct Handle {
    variant: Variant,
    id: InstanceId,
    /// It is never followed.
    address: usize,
}

impl Handle {
    pub fn of(node: &Gd<Node>) -> Self {
        Self { variant: node.to_variant(), id: node.instance_id(), address: node.obj_sys().addr() }
    }

    /// Starts to fetch the part of the object that leads to its script.
    pub fn prefetch(&self) {
        prefetch(std::ptr::without_provenance::<u8>(self.address), 256);
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.id).ok()
    }

    /// `None` if the object is gone, or has no such method.
    pub fn call<const N: usize>(
        &self,
        method: &StringName,
        arguments: [&Variant; N],
    ) -> Option<Variant> {
        if !self.id.lookup_validity() {
            return None;
        }
        let (arguments, mut error) = (arguments.map(Variant::var_sys), sys::default_call_error());
        // SAFETY: the object lives, and so does all that is pointed to. Godot always writes the result, and changes the
        // object rather than the variant.
        let result = unsafe {
            Variant::new_with_var_uninit(|result| {
                let (object, count) = (self.variant.var_sys().cast_mut(), N as i64);
                interface_fn!(variant_call)(
                    object,
                    method.string_sys(),
                    arguments.as_ptr(),
                    count,
                    result,
                    &raw mut error,
                )
            })
        };
        (error.error == sys::GDEXTENSION_CALL_OK).then_some(result)
    }

    pub fn get(&self, property: &StringName) -> Option<Variant> {
        get(&self.variant, property)
    }

    /// Gives whether the property took the value.
    pub fn set(&self, property: &StringName, value: &Variant) -> bool {
        let mut is_valid = 0;
        // SAFETY: as for `call`, but here Godot itself checks that the object lives.
        unsafe {
            let object = self.variant.var_sys().cast_mut();
            interface_fn!(variant_set_named)(
                object,
                property.string_sys(),
                value.var_sys(),
                &raw mut is_valid,
            );
        }
        is_valid != 0
    }
}

/// Starts to bring some bytes into the cache. In a large crowd, most of a tick would go to waiting for them.
fn prefetch<T>(first: *const T, bytes: usize) {
    (0..bytes)
        .step_by(64)
        .for_each(|it| branches::prefetch_read_data::<T, 1>(first.wrapping_byte_add(it)));
}

/// With its counts of references, which lie before it.
pub fn prefetch_shared<T>(shared: &Rc<T>) {
    prefetch(Rc::as_ptr(shared).wrapping_byte_sub(16), size_of::<T>() + 64);
}

/// A property of an object, or a member of a value such as a vector.
pub fn get(owner: &Variant, property: &StringName) -> Option<Variant> {
    let mut is_valid = 0;
    // SAFETY: all that is pointed to lives. Godot always writes the result, and checks that an object lives.
    let value = unsafe {
        Variant::new_with_var_uninit(|result| {
            interface_fn!(variant_get_named)(
                owner.var_sys(),
                property.string_sys(),
                result,
                &raw mut is_valid,
            )
        })
    };
    (is_valid != 0).then_some(value)
}
