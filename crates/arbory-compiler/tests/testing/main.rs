//! Tree tests: their checks, and running them.
#![cfg(feature = "kdl")]

mod checks;
mod coverage;
mod jobs;
mod running;
#[path = "../support/mod.rs"]
mod support;

use arbory_compiler::files::{Loaded, Sources};

const NODES: &str = "action A; action B; instant Do; condition Is; composite All; decorator Over\n";

/// Compiles `text`, with [`NODES`] declared.
fn load(text: &str) -> Loaded {
    Loaded::new(Sources::from_texts([("nodes.bt.kdl", NODES), ("main.bt.kdl", text)]))
}
