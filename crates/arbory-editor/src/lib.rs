//! What an editor needs: edits that change a file's text by span, and views of the result.
//!
//! An edit touches only the bytes that it must, and loses no comment. Nothing here uses the disk.
//!
//! ```
//! use arbory_editor::{Edit, Workspace};
//! use arbory_compiler::files::IdFactory;
//!
//! let mut workspace = Workspace::new(IdFactory::new(b"example", None), Vec::new());
//! let text = "tree idle { Root { Wait seconds=1 /* a breather */ } }";
//! workspace.load([("idle.bt.kdl".into(), Some(text.as_bytes().into()))]);
//!
//! let (tree, property, text) = ("idle".into(), "seconds".into(), Some("2.5".into()));
//! workspace.apply(&[Edit::Set { tree, node: 2, property, text, expr: false }])?;
//! assert_eq!(
//!     &**workspace.now().contents("idle.bt.kdl").unwrap(),
//!     b"tree idle { Root { Wait seconds=2.5 /* a breather */ } }",
//! );
//! # Ok::<(), arbory_editor::Refused>(())
//! ```

mod catalogue;
mod change;
mod edit;
mod files;
mod outline;
mod patch;
mod references;
mod refused;
mod shipped;
mod snapshot;
mod source;
mod spelling;
mod stated;
mod suite;
mod trial;
mod typed;
mod versions;
mod view;
mod workspace;

pub use edit::{Edit, NewMember, NewParameter, Run, RunStep, Slot};
pub use shipped::Shipped;
pub use snapshot::Snapshot;
pub use source::Contents;
pub use typed::{read_condition, read_key_value};
pub use versions::Versions;
pub use view::types::*;
pub use workspace::{Applied, Workspace};

pub use refused::Refused;
use refused::{Result, refuse};

#[cfg(test)]
mod tests;
