//! Files that the first release wrote, which every later one must open and run.

use std::fs;

use arbory::{Crowd, Export, SourceFolder};

use crate::game::{Log, crowd, frame};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/every-v1");

fn from_tree_file() -> Crowd<Log> {
    let mut crowd = crowd("");
    SourceFolder::new(FOLDER).load(&mut crowd.registry_mut()).unwrap();
    crowd
}

fn from_export() -> Crowd<Log> {
    let mut crowd = crowd("");
    crowd.registry_mut().load(&arbory::read_export(FOLDER).unwrap()).unwrap();
    crowd
}

/// The calls of each frame.
fn frames(crowd: &mut Crowd<Log>, count: usize) -> Vec<String> {
    (0..count).map(|_| frame(crowd)).collect()
}

#[test]
fn the_export_holds_and_does_what_the_tree_file_says() {
    let [mut compiled, mut exported] = [from_tree_file(), from_export()];
    for blob in compiled.registry().trees() {
        let (old, mut new) = (exported.registry().get(blob.id()).unwrap(), blob.tree().clone());
        // A later release may add parameters to a kind.
        for (node, was) in new.nodes.iter_mut().zip(&old.tree().nodes) {
            node.arguments.truncate(was.arguments.len());
        }
        assert_eq!(old.tree(), &new);
    }
    let [calls, wanted] = [&mut exported, &mut compiled].map(|crowd| {
        crowd.spawn("every").unwrap();
        frames(crowd, 12)
    });
    assert!(calls[0].starts_with("enter main, enter alone, enter a2, enter b1"), "{}", calls[0]);
    assert_eq!(calls, wanted);
}

#[test]
fn the_save_goes_on_as_if_the_game_had_never_stopped() {
    let [mut unbroken, mut loaded] = [from_export(), from_export()];
    unbroken.spawn("every").unwrap();
    frames(&mut unbroken, 3);
    loaded.load(&fs::read(format!("{FOLDER}/crowd.save")).unwrap(), |it| it).unwrap();
    assert_eq!(frames(&mut loaded, 12), frames(&mut unbroken, 12));
    assert_eq!(loaded.state_hash(), unbroken.state_hash());
}

#[test]
fn a_newer_version_of_each_says_to_upgrade() {
    let read = |name: &str| fs::read(format!("{FOLDER}/{name}")).unwrap();
    let text = |name: &str| String::from_utf8(read(name)).unwrap();
    let newer = |name: &str| [&read(name)[..4], &[3], &read(name)[5..]].concat();
    let (mut crowd, manifest) = (crowd(""), text("manifest.txt"));
    let tree_file = text("every.bt.kdl").replace("format 1", "format 2");
    let refusal = arbory::load_text(&mut crowd.registry_mut(), &tree_file).unwrap_err().to_string();
    for error in [
        refusal,
        Export::read(&manifest.replace("export 1", "export 2"), |it| Some(read(it)))
            .unwrap_err()
            .to_string(),
        Export::read(&manifest, |it| Some(newer(it))).unwrap_err().to_string(),
        crowd.load(&newer("crowd.save"), |it| it).unwrap_err().to_string(),
    ] {
        assert!(error.contains("upgrade Arbory"), "{error}");
    }
}
