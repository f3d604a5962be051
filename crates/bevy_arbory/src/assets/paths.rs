//! Where assets are, and which are trees.

use std::path::{Path, PathBuf};

use bevy_app::App;
use bevy_asset::AssetPlugin;

#[derive(Clone, Debug, Default)]
pub(crate) struct Folders {
    pub sources: Vec<PathBuf>,
    pub export: Option<PathBuf>,
    pub declarations: Option<PathBuf>,
}

/// Where an asset's file is, if the platform keeps assets in files.
pub(crate) fn on_disk(app: &App, asset: &Path) -> PathBuf {
    let plugins = app.get_added_plugins::<AssetPlugin>();
    let path = Path::new(plugins.first().map_or("assets", |it| &it.file_path)).join(asset);
    #[cfg(not(any(target_family = "wasm", target_os = "android")))]
    let path = bevy_asset::io::file::FileAssetReader::get_base_path().join(path);
    path
}

#[cfg(any(feature = "sources", not(any(target_family = "wasm", target_os = "android"))))]
pub(super) fn is_tree_file(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".bt.kdl")
}
