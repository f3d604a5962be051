//! Arbory's runtime: blobs, the registry and the interpreter. Games use it through `arbory`.
#![no_std]

extern crate alloc;

pub mod blob;
pub mod kinds;
pub mod limits;
mod model;

pub use blob::Blob;
pub use glam::{Vec2, Vec3};
pub use model::{
    Declaration, Entity, FromValue, ItemType, List, Parameter, RESERVED_PARAMETERS, Scope, Sort,
    Status, TreeId, TreeKind, Type, Value,
};
