//! Compiling tree files as they are loaded and saved.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use arbory::SourceTexts;
use bevy_app::{App, PreUpdate};
use bevy_asset::io::{AssetSourceId, Reader};
use bevy_asset::{
    AssetApp, AssetEvent, AssetLoader, AssetPath, AssetServer, Assets, Handle, LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_tasks::futures_lite::StreamExt;

use super::paths::is_tree_file;
use super::watch::{self, Files, Watch};
use crate::agents::Agents;
use crate::tree_file::TreeFile;

#[derive(TypePath)]
struct TreeFileLoader;

#[derive(Resource)]
struct Project {
    folders: Vec<PathBuf>,
    watch: Watch,
    /// The folders' files. They are assets only so that `AssetServer::reload` works on them.
    handles: Vec<Handle<TreeFile>>,
    texts: SourceTexts,
    /// The files of the last good load.
    compiled: HashSet<String>,
}

pub(super) fn build(app: &mut App, folders: &[PathBuf]) {
    app.init_asset::<TreeFile>().register_asset_loader(TreeFileLoader);
    app.world_mut().resource_mut::<Agents>().loading = !folders.is_empty();
    let (mut watch, handles, texts, compiled): (Watch, _, _, _) = Default::default();
    if !folders.is_empty() {
        watch.read_soon();
    }
    app.insert_resource(Project { folders: folders.into(), watch, handles, texts, compiled });
    app.add_systems(PreUpdate, compile);
}

impl AssetLoader for TreeFileLoader {
    type Asset = TreeFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<TreeFile> {
        Ok(TreeFile { path: context.path().clone() })
    }

    fn extensions(&self) -> &[&str] {
        &["bt.kdl"]
    }
}

/// The tree files in the folders, and those that the game has loaded itself.
async fn read(
    server: AssetServer,
    folders: Vec<PathBuf>,
    mut paths: Vec<AssetPath<'static>>,
) -> Files {
    paths.extend(search(&server, folders).await.map_err(|error| {
        format!(
            "the folders of trees cannot be searched: {error}; give `ArboryPlugin::sources` a folder \
             by its path from `assets`, such as \"trees\""
        )
    })?);
    let paths: HashSet<_> = paths.into_iter().collect();
    let mut files = BTreeMap::new();
    for path in paths {
        files.extend(watch::read(&server, &path).await?.map(|text| (path.to_string(), text)));
    }
    Ok(files)
}

/// Bevy's `load_folder` will not do: one file that has no loader, such as the editor's export or a
/// README, fails the whole folder.
async fn search(
    server: &AssetServer,
    mut folders: Vec<PathBuf>,
) -> Result<Vec<AssetPath<'static>>, String> {
    let reader = watch::reader(server, &AssetSourceId::Default)?;
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        let mut entries = reader.read_directory(&folder).await.map_err(|it| it.to_string())?;
        while let Some(path) = entries.next().await {
            if reader.is_directory(&path).await.unwrap_or(false) {
                folders.push(path);
            } else if is_tree_file(&path) {
                files.push(path.into());
            }
        }
    }
    Ok(files)
}

fn is_searched(path: &AssetPath, folders: &[PathBuf]) -> bool {
    *path.source() == AssetSourceId::Default
        && is_tree_file(path.path())
        && folders.iter().any(|folder| path.path().starts_with(folder))
}

fn compile(
    mut events: MessageReader<AssetEvent<TreeFile>>,
    (assets, server): (Res<Assets<TreeFile>>, Res<AssetServer>),
    mut project: ResMut<Project>,
    mut agents: ResMut<Agents>,
) {
    let Project { folders, watch, handles, texts, compiled } = &mut *project;
    let has_news = events.read().count() > 0;
    if has_news {
        watch.read_soon();
    }
    let loaded = || {
        let paths = assets.iter().map(|(_, file)| &file.path);
        paths.filter(|path| !is_searched(path, folders)).cloned().collect()
    };
    let changed = watch.poll(&server, || read(server.clone(), folders.clone(), loaded()));
    if let Some(files) = changed {
        match register(files, texts, &mut agents) {
            Ok(names) => *compiled = names,
            Err(error) => agents.report(error),
        }
        if let Ok(files) = files {
            let paths = files.keys().map(|name| AssetPath::from(PathBuf::from(name)));
            let own = paths.filter(|it| is_searched(it, folders));
            *handles = own.map(|path| server.load(path)).collect();
        }
    }
    if has_news || changed.is_some() {
        let names = assets.iter().map(|(id, file)| (id, file.path.to_string()));
        let names = names.filter(|(_, name)| compiled.contains(name));
        agents.first_trees = names.map(|(id, name)| (id, texts.trees_in(&name).next())).collect();
    }
    if changed.is_some() {
        agents.finish_loading();
    }
}

/// Gives the files' names.
fn register(
    files: &Files,
    project: &mut SourceTexts,
    agents: &mut Agents,
) -> Result<HashSet<String>, String> {
    let files = files.as_ref()?;
    let mut texts = Vec::new();
    for (name, bytes) in files {
        let text = str::from_utf8(bytes).map_err(|error| {
            format!("the trees were not loaded: {name} has {error}; save it as UTF-8")
        })?;
        texts.push((&**name, text));
    }
    let reloaded = project.load(&mut agents.registry_mut(), texts).map_err(|error| {
        format!("the trees were not loaded, and any last good ones run on:\n{error}")
    })?;
    if !reloaded.warnings.is_empty() && !reloaded.changed.is_empty() {
        log::warn!(target: "arbory", "\n{}", reloaded.warnings);
    }
    Ok(files.keys().cloned().collect())
}
