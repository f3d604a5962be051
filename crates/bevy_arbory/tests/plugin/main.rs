//! The plugin, in a headless `App`.

mod assets;
mod blackboard;
mod conformance;
mod harness;
mod leaves;
mod lifetimes;
mod ticking;
