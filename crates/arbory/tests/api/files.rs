use std::fs;

use arbory::{Blob, SourceError, SourceFolder, TreeId};
use arbory_runtime::blob::{Manifest, ManifestEntry};

use crate::game::{blobs, crowd, frame, id};

#[test]
fn loading_a_folder_again_reloads_what_changed() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, job: &str| {
        let text = format!("tree {name} {{ Root {{ Work job={job} }} }}");
        fs::write(folder.path().join(format!("{name}.bt.kdl")), text).unwrap();
    };
    write("a", "one");
    write("b", "two");
    let (mut crowd, mut sources) = (crowd(""), SourceFolder::new(folder.path()));
    assert_eq!(sources.load(&mut crowd.registry_mut()).unwrap().changed.len(), 2);
    crowd.spawn_with(["a", "b"]).unwrap();
    assert_eq!(frame(&mut crowd), "enter one, enter two");
    assert_eq!(sources.load(&mut crowd.registry_mut()), Ok(Default::default()));

    write("a", "one oops=1");
    let Err(SourceError::Broken(report)) = sources.load(&mut crowd.registry_mut()) else {
        panic!()
    };
    assert!(report.contains("a.bt.kdl:1:") && report.contains("oops"), "{report}");
    assert_eq!(frame(&mut crowd), "");

    write("a", "three");
    fs::remove_file(folder.path().join("b.bt.kdl")).unwrap();
    let reloaded = sources.load(&mut crowd.registry_mut()).unwrap();
    assert_eq!((reloaded.changed, reloaded.removed), (vec![id("a")], vec![id("b")]));
    assert_eq!(frame(&mut crowd), "exit two");

    // The action that carried on reads its new input.
    crowd.registry_mut().unregister("a").unwrap();
    assert_eq!(frame(&mut crowd), "exit three");
}

#[test]
fn written_declarations_load_with_the_trees_that_use_them() {
    let (folder, mut crowd) = (tempfile::tempdir().unwrap(), crowd(""));
    let path = folder.path().join("nodes.bt.kdl");
    arbory::write_declarations(crowd.registry().nodes(), &path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(r#"action Work doc="Runs for ever.""#), "{text}");
    arbory::load_text(&mut crowd.registry_mut(), &(text + "tree t { Root { Work job=x } }"))
        .unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_export_is_checked_against_its_manifest() {
    let version = |job| blobs(&format!("tree t id=7 {{ Root {{ Work job={job} }} }}")).remove(0);
    let (folder, blob): (_, Blob) = (tempfile::tempdir().unwrap(), version("x"));
    let entry =
        ManifestEntry { id: blob.id(), name: "t".into(), source_hash: 0, blob_hash: blob.hash() };
    let problem = || arbory::read_export(&folder).unwrap_err().to_string();
    assert!(problem().contains("manifest.txt"));
    fs::write(folder.path().join("manifest.txt"), Manifest { entries: vec![entry] }.to_string())
        .unwrap();
    assert!(problem().contains("lacks 7.blob, the blob of tree `t`"));

    let (path, bytes) = (folder.path().join("7.blob"), blob.to_bytes());
    let newer = [&bytes[..4], &[3], &bytes[5..]].concat();
    for (written, expected) in
        [(&bytes[..30], "cut short"), (&newer, "upgrade"), (&version("y").to_bytes(), "stale")]
    {
        fs::write(&path, written).unwrap();
        assert!(problem().contains(expected), "{}", problem());
    }

    fs::write(&path, bytes).unwrap();
    let mut crowd = crowd("");
    crowd.registry_mut().load(&arbory::read_export(&folder).unwrap()).unwrap();
    crowd.spawn(TreeId::new(7).unwrap()).unwrap();
    assert_eq!(frame(&mut crowd), "enter x");
}

/// The fixture also shows that exports of format version 1 still load.
#[test]
fn an_export_can_be_embedded() {
    let mut crowd = crowd("");
    crowd
        .registry_mut()
        .load(&arbory::include_export!("tests/fixtures/export-v1").unwrap())
        .unwrap();
    crowd.spawn("shift").unwrap();
    assert_eq!(frame(&mut crowd), "enter mine");
}
