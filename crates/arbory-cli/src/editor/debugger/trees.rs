//! How a game's trees stand to the project's, and which to send it.

use std::collections::{BTreeMap, HashSet};

use arbory::{Blob, TreeId};
use arbory_editor::Snapshot;
use arbory_runtime::blob::Target;

use super::carried::{Carried, Names};
use super::protocol::{GameTree, TreeStanding};

/// The trees of a game or a recording.
pub struct GameTrees {
    blobs: Vec<Blob>,
    names: Names,
    pub carried: Carried,
}

impl GameTrees {
    /// A recording is always shown as it ran. A game is shown on the project's tree if there is
    /// one, since that is the one to edit.
    pub fn new(blobs: Vec<Blob>, project: &Snapshot, is_recording: bool) -> Self {
        let (own, summaries) = (compiled(project), project.trees());
        let name = |blob: &Blob| {
            let id = Some(blob.id().to_string());
            let twin = summaries.iter().find(|tree| tree.id == id);
            (blob.id(), twin.map_or(blob.name(), |tree| &tree.name).to_owned())
        };
        let names: Names = blobs.iter().map(name).collect();
        let is_carried = |blob: &&Blob| match is_recording {
            true => own.get(&blob.id()).is_none_or(|own| own.hash() != blob.hash()),
            false => !summaries.iter().any(|tree| tree.name == names[&blob.id()]),
        };
        let shown = blobs.iter().filter(is_carried).map(|it| names[&it.id()].clone()).collect();
        Self { carried: Carried::new(&blobs, &names, shown), blobs, names }
    }

    pub fn are(&self, blobs: &[Blob]) -> bool {
        self.blobs.iter().map(Blob::hash).eq(blobs.iter().map(Blob::hash))
    }

    pub fn view(&self, project: &Snapshot) -> Vec<GameTree> {
        let own = compiled(project);
        let view = |blob: &Blob| {
            let name = self.names[&blob.id()].clone();
            let standing = match own.get(&blob.id()) {
                _ if self.carried.shows(&name) => TreeStanding::Carried,
                Some(own) if own.hash() == blob.hash() => TreeStanding::Same,
                None if project.loaded().has_errors() => TreeStanding::Broken,
                _ => TreeStanding::Differs,
            };
            let (id, version) = (blob.id().to_string(), format!("{:x}", blob.hash()));
            GameTree { id, name, standing, version }
        };
        self.blobs.iter().map(view).collect()
    }
}

pub fn compiled(project: &Snapshot) -> BTreeMap<TreeId, &Blob> {
    project.loaded().compilation.trees.iter().map(|it| (it.blob.id(), &it.blob)).collect()
}

/// The project's versions of a game's trees, and of those that they can call, where they differ.
///
/// The project's other trees may be meant for another game, which has other nodes.
pub fn to_send(project: &Snapshot, game: &[Blob]) -> Vec<Blob> {
    let own = compiled(project);
    let mut waiting: Vec<TreeId> = game.iter().map(Blob::id).collect();
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    while let Some(id) = waiting.pop() {
        let Some(&blob) = own.get(&id).filter(|_| seen.insert(id)) else { continue };
        for node in &blob.tree().nodes {
            match &node.target {
                Target::Tree { id, .. } => waiting.push(*id),
                Target::Slot { name, .. } => {
                    let fitting = own.values().filter(|it| it.tree().fits.as_ref() == Some(name));
                    waiting.extend(fitting.map(|it| it.id()));
                }
                Target::None | Target::Game(_) => {}
            }
        }
        if game.iter().all(|it| it.hash() != blob.hash()) {
            found.push(blob.clone());
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use arbory_compiler::files::IdFactory;
    use arbory_editor::Workspace;

    use super::*;

    fn project(text: &str) -> Arc<Snapshot> {
        let mut workspace = Workspace::new(IdFactory::new(&[], None), Vec::new());
        workspace.load([("a.bt.kdl".into(), Some(text.as_bytes().to_vec().into()))]);
        workspace.now().clone()
    }

    #[test]
    fn a_game_is_sent_what_changed_and_its_new_callees_and_nothing_else() {
        let before = project("tree a id=1 { Root { NoOp } }; tree b id=2 { Root { NoOp } }");
        let game: Vec<Blob> = compiled(&before).into_values().cloned().collect();
        let after = project(
            "tree a id=1 { Root { SubTree c } }; tree b id=2 { Root { NoOp } }
             tree c id=3 { Root { NoOp } }; tree unused id=4 { Root { NoOp } }",
        );
        let sent = to_send(&after, &game);
        assert_eq!(sent.iter().map(Blob::name).collect::<Vec<_>>(), ["a", "c"]);
    }
}
