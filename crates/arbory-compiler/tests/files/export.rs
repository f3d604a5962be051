use std::fs;
use std::path::Path;

use arbory_compiler::files::Export;
use arbory_runtime::Blob;

use crate::{contents, load};

const A: &str = "tree a id=20 { Root { Wait seconds=1 } }\n";
const B: &str = "tree b id=10 { Root { NoOp } }\n";

fn export(texts: &[&str]) -> Export {
    Export::new(&load(&texts.concat())).unwrap()
}

fn stale(texts: &[&str], folder: &Path) -> Vec<String> {
    export(texts).check(folder).unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn the_same_trees_give_the_same_bytes() {
    let (one, two) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    export(&[A, B]).write(one.path()).unwrap();
    export(&[B, "// note\n", &A.replace("Wait", "Wait note=why")]).write(two.path()).unwrap();
    let files = contents(one.path());
    assert_eq!(files, contents(two.path()));
    assert!(files.keys().eq(["10.blob", "20.blob", "manifest.txt"]));
    assert_eq!(Blob::from_bytes(&files["20.blob"]).unwrap().name(), "a");
    assert_eq!(export(&[A, B]).write(one.path()).unwrap().written, 0);
}

#[test]
fn only_blobs_of_an_earlier_export_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    export(&[A, B]).write(folder.path()).unwrap();
    for name in ["30.blob", "notes.txt"] {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    assert_eq!(export(&[A]).write(folder.path()).unwrap().removed, 1);
    assert!(contents(folder.path()).keys().eq(["20.blob", "30.blob", "manifest.txt", "notes.txt"]));
}

#[test]
fn a_failed_export_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("manifest.txt"), "my shopping").unwrap();
    assert_eq!(export(&[B]).write(folder.path()).unwrap_err()[0].code, "not-an-export");
    assert_eq!(contents(folder.path())["manifest.txt"], b"my shopping");

    fs::remove_file(folder.path().join("manifest.txt")).unwrap();
    export(&[B]).write(folder.path()).unwrap();
    fs::create_dir(folder.path().join("20.blob")).unwrap();
    let before = contents(folder.path());
    export(&[A, &B.replace("NoOp", "End")]).write(folder.path()).unwrap_err();
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn errors_and_trees_without_ids_are_refused() {
    let errors = Export::new(&load("tree c { Root { NoOp } }")).unwrap_err();
    assert!(
        errors[0].message.to_string().contains("`c`")
            && errors[0].help.to_string().contains("arbory fmt")
    );
    assert!(Export::new(&load(&[A, "tree c id=3 { Root { Nonesuch } }"].concat())).is_err());
}

#[test]
fn a_check_names_each_stale_tree_and_a_build_mends_them() {
    let folder = tempfile::tempdir().unwrap();
    let out = &folder.path().join("out");
    let missing = "tree `a` is missing from the export";
    assert_eq!(stale(&[A], out), ["there is no manifest.txt", missing]);
    assert!(!out.exists());

    export(&[B]).write(out).unwrap();
    assert_eq!(stale(&[B], out), [""; 0]);
    assert_eq!(stale(&[A], out), [missing, "tree `b` has been removed from the sources"]);
    assert_eq!(
        stale(&[&B.replace("NoOp", "End")], out),
        ["tree `b` has changed since it was exported"]
    );
    fs::write(out.join("10.blob"), "ARBT").unwrap();
    assert_eq!(stale(&[B], out), ["tree `b` has a damaged blob"]);
    fs::write(out.join("manifest.txt"), [0xff; 9]).unwrap();
    assert!(stale(&[B], out)[0].contains("manifest is damaged"));

    export(&[B]).write(out).unwrap();
    assert_eq!(stale(&[B], out), [""; 0]);
}
