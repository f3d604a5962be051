//! What must hold of the runtime for any project.
//!
//! `ARBORY_CASES=100` runs a hundred times as many cases, and `ARBORY_SEED` moves the first seed.

mod agreement;
mod coverage;
mod crowds;
mod damage;
mod lifecycle;
mod meddling;
mod rollback;
mod saves;
mod tokens;
