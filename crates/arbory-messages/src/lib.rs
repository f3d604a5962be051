//! Errors, warnings and refusals as data, and their wording in each language.
//!
//! **This crate is internal to Arbory,** and any of it may change in any release.
//!
//! ```
//! use arbory_messages::{Language, any_of, message};
//!
//! let help = message!("with-remedy", problem = "a", remedy = any_of(["b", "c", "d"]));
//! assert_eq!(help.to_string(), "a; `b`, `c` or `d`");
//! assert_eq!(help.text(Language::Chinese), "a；`b`、`c` 或 `d`");
//! ```

mod catalogue;
mod message;
mod phrases;
mod reasons;
mod runtime;

pub use catalogue::Language;
pub use message::{Argument, Message, Translated};
pub use phrases::{all_of, any_of, plain, quote};
