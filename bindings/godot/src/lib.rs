//! The library of the add-on for Godot. Games use the GDScript classes in `addons/arbory`, and those use this.
//!
//! A script can call any of it while the crowd is running that script. So every method takes `&self`, and
//! [`World`](world::World) puts off what must wait for the crowd.

mod bindings;
mod entities;
mod leaf;
mod member;
mod native_crowd;
mod native_mind;
mod object;
mod output;
mod runs;
mod seats;
mod signature;
mod stage;
#[cfg(feature = "tools")]
mod tools;
mod values;
mod world;

use godot::prelude::*;

/// Keeps what a tick reads on few pages. In the heap that Godot uses, it would lie scattered among the nodes.
#[global_allocator]
static HEAP: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

struct Arbory;

// SAFETY: the add-on's classes are used on Godot's main thread alone.
#[gdextension]
unsafe impl ExtensionLibrary for Arbory {}
