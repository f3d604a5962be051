//! Trees as people edit them. Unlike a blob, an asset may be broken.

mod span;
mod test;
mod tree;

use arbory_runtime::Declaration;

pub use span::{FileId, Span, Spanned};
pub use test::{Step, TestAsset};
pub use tree::{KeyAsset, Literal, NodeAsset, Pin, Setting, TreeAsset};

/// Everything in a set of tree files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// The game's nodes. One may be declared several times, if the declarations agree.
    pub declarations: Vec<DeclarationAsset>,
    /// The trees.
    pub trees: Vec<TreeAsset>,
    /// The tests.
    pub tests: Vec<TestAsset>,
    /// Names that may be defined in text that could not be read. The reader has reported that, so
    /// using one as a node or a tree is not reported again, though the user does not compile.
    pub unreadable_names: std::collections::BTreeSet<String>,
}

/// A declaration of one of the game's nodes, and where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct DeclarationAsset {
    /// What is declared.
    pub declaration: Declaration,
    /// The node's name.
    pub span: Span,
    /// Each parameter's name. Empty if the declaration was not read from a file.
    pub parameter_spans: Vec<Span>,
}

impl From<Declaration> for DeclarationAsset {
    fn from(declaration: Declaration) -> Self {
        Self { declaration, span: Span::NONE, parameter_spans: Vec::new() }
    }
}
