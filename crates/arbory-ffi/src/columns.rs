//! Reading and writing one key of many agents.

use std::ffi::c_void;
use std::ptr;

use arbory::Type;

use crate::agent::arbory_agent;
use crate::crowd::arbory_crowd;
use crate::handles::with_world;
use crate::keys::{arbory_key, fetched, stored};
use crate::pointers::{array, invalid, null};
use crate::result::{Outcome, arbory_result};
use crate::value::{arbory_string, arbory_value, arbory_vec2, arbory_vec3};

/// The size of the field of a payload that holds a type, if items of it fit the stride.
fn item_size(ty: Type, values: *const c_void, stride: usize, count: usize) -> Outcome<usize> {
    let size = match ty {
        Type::Bool => size_of::<bool>(),
        Type::Float | Type::Enum(_) => size_of::<u32>(),
        Type::Vec2 => size_of::<arbory_vec2>(),
        Type::Vec3 => size_of::<arbory_vec3>(),
        Type::String | Type::List(_) => size_of::<arbory_string>(),
        _ => size_of::<u64>(),
    };
    match count {
        1.. if values.is_null() => Err(null("values")),
        _ if stride < size => Err(invalid(format!(
            "a value of type {ty} has {size} bytes, so the stride cannot be {stride}"
        ))),
        _ => Ok(size),
    }
}

/// Reads a key of each of some agents. The values are put `stride` bytes apart, so they can be an array or a
/// field of an array of structs. Each has the C type of the key's field of `arbory_payload`, such as `float` or
/// `int64_t`. Strings and lists are lent. It stops at the first agent that is gone or lacks the key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_get_many(
    crowd: arbory_crowd,
    agents: *const arbory_agent,
    count: usize,
    key: arbory_key,
    values: *mut c_void,
    stride: usize,
) -> arbory_result {
    // SAFETY: the header's rule for pointers.
    with_world(crowd, |world| unsafe {
        let (name, ty, number) = world.keys.get(key)?;
        let (size, loans) = (item_size(ty, values, stride, count)?, world.loans.recall());
        for (position, agent) in array(agents, count, "agents")?.enumerate() {
            let held = world.crowd.agent(agent.id()?)?.value(name)?;
            let held = fetched(&world.crowd, &world.shared, (name, ty, number), held)?;
            let payload = arbory_value::of(&held, number, || loans).r#as;
            ptr::copy_nonoverlapping(
                (&raw const payload).cast(),
                values.cast::<u8>().add(position * stride),
                size,
            );
        }
        Ok(())
    })
}

/// Writes a key of each of some agents, from values that are laid out as for `arbory_get_many`. It stops at the
/// first agent that is gone or lacks the key, or value that is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_set_many(
    crowd: arbory_crowd,
    agents: *const arbory_agent,
    count: usize,
    key: arbory_key,
    values: *const c_void,
    stride: usize,
) -> arbory_result {
    // SAFETY: the header's rule for pointers.
    with_world(crowd, |world| unsafe {
        let (name, ty, number) = world.keys.get(key)?;
        let size = item_size(ty, values, stride, count)?;
        let mut given = arbory_value { r#type: number, ..arbory_value::NONE };
        for (position, agent) in array(agents, count, "agents")?.enumerate() {
            ptr::copy_nonoverlapping(
                values.cast::<u8>().add(position * stride),
                (&raw mut given.r#as).cast(),
                size,
            );
            let result =
                world.crowd.agent_mut(agent.id()?)?.set(name, given.read(&world.shared.enums)?);
            stored(&world.crowd, &world.shared, (name, number), result)?;
        }
        Ok(())
    })
}
