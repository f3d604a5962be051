//! Trees as assets: folders of sources in development, and an export when shipped.

mod export;
#[cfg(feature = "sources")]
mod sources;
#[cfg(not(any(target_family = "wasm", target_os = "android")))]
mod staleness;
mod watch;

use std::path::{Path, PathBuf};

use bevy_app::App;
use bevy_asset::{AssetPlugin, AssetServer};

use crate::Agents;

#[cfg(feature = "sources")]
pub use sources::TreeFile;

/// The first tree, if any, of each file that has compiled.
#[cfg(feature = "sources")]
pub(crate) type FirstTrees =
    std::collections::HashMap<bevy_asset::AssetId<TreeFile>, Option<arbory::TreeId>>;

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

pub(crate) fn build(app: &mut App, folders: &Folders) {
    let Folders { sources, export, .. } = folders;
    if !app.world().contains_resource::<AssetServer>() {
        if !sources.is_empty() || export.is_some() {
            app.world_mut().resource_mut::<Agents>().complain(
                "no trees can be loaded: add `ArboryPlugin` after `DefaultPlugins` or `AssetPlugin`"
            );
        }
        return;
    }
    #[cfg(not(any(target_family = "wasm", target_os = "android")))]
    if cfg!(debug_assertions) {
        staleness::warn_if_stale(app, folders);
    }
    #[cfg(feature = "sources")]
    if !sources.is_empty() || export.is_none() {
        return sources::build(app, sources);
    }
    match export {
        Some(export) => export::build(app, export),
        None if sources.is_empty() => {}
        None => app.world_mut().resource_mut::<Agents>().complain(
            "no trees can be loaded: turn on the `sources` feature of `bevy_arbory`, or give \
             `ArboryPlugin` an export",
        ),
    }
}

#[cfg(any(feature = "sources", not(any(target_family = "wasm", target_os = "android"))))]
fn is_tree_file(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".bt.kdl")
}
