//! Loading what `arbory build` wrote.

use std::collections::BTreeMap;
use std::path::Path;

use arbory::{Export, TreeId};
use bevy_app::{App, PreUpdate};
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetLoader, AssetPath, AssetServer, Handle, LoadContext,
    io::Reader,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

use super::watch::{self, Files, Watch};
use crate::Agents;

/// It is an asset only so that `AssetServer::reload` works on it.
#[derive(Asset, TypePath)]
struct Manifest;

/// It claims no extension, and is found by its asset's type.
#[derive(TypePath)]
struct ManifestLoader;

#[derive(Resource)]
struct LoadedExport {
    manifest: AssetPath<'static>,
    _handle: Handle<Manifest>,
    watch: Watch,
    trees: Vec<TreeId>,
}

pub(super) fn build(app: &mut App, folder: &Path) {
    app.init_asset::<Manifest>().register_asset_loader(ManifestLoader);
    let manifest = AssetPath::from(folder.join(Export::MANIFEST));
    let _handle = app.world().resource::<AssetServer>().load(&manifest);
    let mut watch = Watch::default();
    watch.read_soon();
    app.insert_resource(LoadedExport { manifest, _handle, watch, trees: Vec::new() })
        .add_systems(PreUpdate, register);
    app.world_mut().resource_mut::<Agents>().loading = true;
}

impl AssetLoader for ManifestLoader {
    type Asset = Manifest;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<Manifest> {
        Ok(Manifest)
    }
}

/// The manifest and the blobs that it lists. [`open`] says what is wrong with them.
async fn read(server: AssetServer, manifest: AssetPath<'static>) -> Files {
    let missing =
        || format!("{manifest} is missing; make it in the editor, or with `arbory build`");
    let text = watch::read(&server, &manifest).await?.ok_or_else(missing)?;
    let mut files = BTreeMap::new();
    for name in Export::files(&String::from_utf8_lossy(&text)).unwrap_or_default() {
        let path = manifest.resolve_embed_str(&name).map_err(|error| error.to_string())?;
        files.extend(watch::read(&server, &path).await?.map(|blob| (name, blob)));
    }
    files.insert(Export::MANIFEST.into(), text);
    Ok(files)
}

fn open(files: &Files) -> Result<Export, String> {
    let files = files.as_ref()?;
    let manifest = String::from_utf8_lossy(&files[Export::MANIFEST]);
    Export::read(&manifest, |name| files.get(name)).map_err(|error| error.to_string())
}

fn register(
    mut events: MessageReader<AssetEvent<Manifest>>,
    server: Res<AssetServer>,
    mut loaded: ResMut<LoadedExport>,
    mut agents: ResMut<Agents>,
) {
    let LoadedExport { manifest, watch, trees, .. } = &mut *loaded;
    if events.read().filter(|event| matches!(event, AssetEvent::Modified { .. })).count() > 0 {
        watch.read_soon();
    }
    let Some(files) = watch.poll(&server, || read(server.clone(), manifest.clone())) else {
        return;
    };
    let registered = open(files).and_then(|export| {
        let blobs = export.blobs().iter();
        let updated = agents.registry_mut().update(blobs.clone().cloned(), trees.iter().copied());
        updated.map(|()| blobs.map(arbory::Blob::id).collect()).map_err(|error| error.to_string())
    });
    match registered {
        Ok(registered) => *trees = registered,
        Err(error) => agents.report(format!("the export was not loaded: {error}")),
    }
    agents.finish_loading();
}
