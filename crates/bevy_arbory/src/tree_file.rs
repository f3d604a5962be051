//! A tree file as an asset.

use bevy_asset::{Asset, AssetPath};
use bevy_reflect::TypePath;

/// A `.bt.kdl` file. All that are loaded are compiled together, as one project.
#[derive(Asset, TypePath, Debug)]
pub struct TreeFile {
    /// The text is read with the rest of the project's, so that all are of one moment.
    pub(crate) path: AssetPath<'static>,
}

/// The first tree, if any, of each file that has compiled.
pub(crate) type FirstTrees =
    std::collections::HashMap<bevy_asset::AssetId<TreeFile>, Option<arbory::TreeId>>;
