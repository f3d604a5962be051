//! Loading an export again, and loading several.

use arbory::Export;
use arbory::prelude::*;
use arbory_runtime::blob::{Manifest, ManifestEntry};

use crate::game::{Log, blobs, crowd, frame};

/// An export of trees that each work at their own name.
fn export(trees: &[(&str, u64)]) -> Export {
    let text: Vec<_> = trees
        .iter()
        .map(|(name, id)| format!("tree {name} id={id} {{ Root {{ Work job={name}{id} }} }}"))
        .collect();
    let blobs = blobs(&text.join("\n"));
    let entries = blobs
        .iter()
        .map(|it| ManifestEntry {
            id: it.id(),
            name: it.name().into(),
            source_hash: 0,
            blob_hash: it.hash(),
        })
        .collect();
    let file = |name: &str| {
        blobs.iter().find(|it| format!("{}.blob", it.id()) == name).map(|it| it.to_bytes())
    };
    Export::read(&Manifest { entries }.to_string(), file).unwrap()
}

fn names(crowd: &Crowd<Log>) -> Vec<&str> {
    crowd.registry().trees().map(|it| it.name()).collect()
}

#[test]
fn a_remade_tree_replaces_its_namesake_and_other_exports_only_add() {
    let mut crowd = crowd("");
    crowd.registry_mut().load(&export(&[("guard", 1), ("cook", 2)])).unwrap();
    crowd.spawn("guard").unwrap();
    frame(&mut crowd);
    crowd.registry_mut().load(&export(&[("dragon", 3)])).unwrap();
    crowd.registry_mut().load(&export(&[("guard", 4)])).unwrap();
    assert_eq!(names(&crowd), ["cook", "dragon", "guard"]);
    assert_eq!(frame(&mut crowd), "exit guard1, enter guard4");
}

#[test]
fn reloading_removes_only_the_trees_that_left_that_export() {
    let mut crowd = crowd("tree typed id=9 { Root { NoOp } }");
    crowd
        .registry_mut()
        .load(&export(&[("guard", 1), ("cook", 2), ("idle", 3), ("smith", 4)]))
        .unwrap();
    crowd.registry_mut().load(&export(&[("idle", 3), ("dragon", 5), ("imp", 6)])).unwrap();
    crowd.registry_mut().reload(&export(&[("guard", 7), ("smith", 4)])).unwrap();
    assert_eq!(names(&crowd), ["idle", "smith", "dragon", "imp", "guard", "typed"]);
    crowd.registry_mut().reload(&export(&[("dragon", 5)])).unwrap();
    assert_eq!(names(&crowd), ["smith", "dragon", "guard", "typed"]);
}
