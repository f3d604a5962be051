//! The tree files, embedded so that the game needs none on disk.

use arbory::{Registry, SourceError, load_text};

use crate::{Arena, nodes};

/// One file of the hero's project.
#[derive(Clone, Copy, Debug)]
pub struct TreeFile {
    /// Its name, with the extension.
    pub name: &'static str,
    /// Its contents.
    pub text: &'static str,
}

macro_rules! tree_files {
    ($($name:literal),+) => {
        &[$(TreeFile { name: $name, text: include_str!(concat!("../trees/", $name)) }),+]
    };
}

/// The hero's trees with their tests, and the declarations of his nodes. Written to a folder, they
/// are a whole project for the tools.
pub const TREE_FILES: &[TreeFile] =
    tree_files!["decision.bt.kdl", "execution.bt.kdl", "flat.bt.kdl", "nodes.bt.kdl"];

/// The hero's nodes and all of his trees.
///
/// It compiles them from source, which suits a sample. A game that ships would load an export.
pub fn registry() -> Result<Registry<Arena>, SourceError> {
    let mut registry = Registry::new(nodes());
    for file in TREE_FILES {
        load_text(&mut registry, file.text)?;
    }
    Ok(registry)
}
