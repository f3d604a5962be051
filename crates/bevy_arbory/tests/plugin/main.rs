//! The plugin, in a headless `App`.

mod assets;
mod blackboard;
mod components;
mod conformance;
mod debugger;
mod despawns;
mod early_events;
mod functions;
mod harness;
mod leaves;
mod lifetimes;
mod long_runs;
mod reports;
mod saves;
mod scenes;
mod squads;
mod ticking;
