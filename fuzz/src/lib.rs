//! A module for each target. Its `seed` writes the first inputs, and its `check` panics at a finding.

pub mod behavior3;
pub mod blob;
pub mod btcpp;
pub mod expression;
pub mod limboai;
pub mod recording;
pub mod save;
pub mod tree_file;

mod import;
mod play;
mod seeds;
