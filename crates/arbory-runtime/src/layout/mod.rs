//! The trees that an agent runs, linked: subtrees expanded, and every name turned into a column.

mod expand;
mod link;
mod program;
mod query;

pub(crate) use link::{check_link, link_layout};
pub(crate) use program::{Layout, Program};
pub(crate) use query::evaluate_query;
