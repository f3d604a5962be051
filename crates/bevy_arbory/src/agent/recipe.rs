//! What an agent starts with.

use arbory::Value;

use super::tree::Tree;

#[derive(Clone, Debug, Default)]
pub(crate) struct Recipe {
    pub trees: Vec<Tree>,
    pub keys: Vec<(String, Value)>,
    pub runs_once: bool,
}

impl Recipe {
    /// Whether they differ at most in their keys.
    pub fn runs_as(&self, other: &Self) -> bool {
        (&self.trees, self.runs_once) == (&other.trees, other.runs_once)
    }
}
