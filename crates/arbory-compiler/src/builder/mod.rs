//! Makes trees in Rust, without the KDL parser.
//!
//! ```
//! # mod arbory { pub use {arbory_compiler::builder, arbory_runtime::*}; }
//! use arbory::builder::*;
//! use arbory::{Declaration, Parameter, Sort, Type};
//!
//! let flee = Declaration::new(Sort::Action, "Flee").with(Parameter::input("speed", Type::Float));
//!
//! let idle = tree("idle").param("rest", 1.0).root(wait("rest"));
//! let guard = tree("guard").key("hp", 100.0).root(priority_selector([
//!     node("Flee").when("hp < 20").set("speed", 3.0),
//!     subtree("idle").set("rest", 1.5),
//! ]));
//!
//! let blobs = build([guard, idle], [flee])?;
//! assert_eq!(blobs[0].name(), "guard");
//! # Ok::<(), BuildError>(())
//! ```
//!
//! Values mean what they do in a tree file: a string is an expression, unless the parameter takes
//! a string, a word or a name. [`expr`] gives an expression to a string parameter.

mod error;
mod kinds;
mod node;
mod tree;
mod values;

use arbory_runtime::{Blob, Declaration};
pub use error::BuildError;
pub use kinds::*;
pub use node::{Node, node};
pub use tree::{Tree, tree, variant};
pub use values::expr;

pub use crate::asset::Literal;
use crate::asset::Project;
use crate::{Diagnostic, compile};

/// Checks and compiles trees that use these nodes of the game's, and gives their blobs in order.
///
/// Every tree that they call must be among them. Warnings are not reported.
///
/// # Errors
/// A tree breaks a rule. The error lists each fault, with its place and its remedy.
pub fn build(
    trees: impl IntoIterator<Item = Tree>,
    declarations: impl IntoIterator<Item = Declaration>,
) -> Result<Vec<Blob>, BuildError> {
    let mut errors = Vec::new();
    let trees = trees.into_iter().inspect(|tree| errors.extend_from_slice(&tree.errors));
    let project = project(trees, declarations);
    let compilation = compile(&project);
    errors.extend(compilation.diagnostics.into_iter().filter(Diagnostic::is_error));
    if errors.is_empty() {
        Ok(compilation.trees.into_iter().map(|tree| tree.blob).collect())
    } else {
        Err(BuildError::new(&project, errors))
    }
}

/// The project that holds these trees and declarations.
#[doc(hidden)]
pub fn project(
    trees: impl IntoIterator<Item = Tree>,
    declarations: impl IntoIterator<Item = Declaration>,
) -> Project {
    let declarations = declarations.into_iter().map(Into::into).collect();
    let mut project = Project { declarations, ..Project::default() };
    for mut tree in trees {
        project.absorb(&std::mem::take(&mut tree.declared));
        project.trees.push(std::sync::Arc::new(tree.into()));
    }
    project
}
