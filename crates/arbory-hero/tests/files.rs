//! The tree files agree with the game.

use std::{env, fs, path::PathBuf};

use arbory::{Registry, SourceFolder};
use arbory_hero::{TREE_FILES, nodes};

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("trees")
}

#[test]
fn the_declarations_are_those_that_the_nodes_write() {
    let path = folder().join("nodes.bt.kdl");
    if env::var_os("UPDATE_DOCS").is_some() {
        arbory::write_declarations(&nodes(), &path).unwrap();
    }
    let written = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert_eq!(
        written,
        nodes().to_string(),
        "run this test with UPDATE_DOCS=1 to rewrite the file"
    );
}

#[test]
fn the_project_has_no_warnings() {
    let loaded = SourceFolder::new(folder()).load(&mut Registry::new(nodes())).unwrap();
    assert_eq!(loaded.changed.len(), 3);
    assert_eq!(loaded.warnings, "");
}

#[test]
fn every_file_is_embedded() {
    let entries = fs::read_dir(folder()).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".bt.kdl"));
    names.sort();
    assert_eq!(names, TREE_FILES.iter().map(|file| file.name).collect::<Vec<_>>());
}
