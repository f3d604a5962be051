use std::fs;

use arbory_compiler::files::{IdFactory, Loaded, Sources};

use crate::{contents, factory, load, sources};

pub fn format(text: &str) -> String {
    let sources = sources(text);
    let mut formatted = sources.format(&factory());
    assert_eq!(formatted.errors, []);
    assert_eq!(sources.check_format().unformatted.len(), formatted.changes.len());
    formatted.changes.pop().map_or(text.into(), |(_, text)| text)
}

const TIDY: &str = "\
format 1

// The guard.
condition Sees { param target entity }

tree guard id=9 {
    blackboard {
        list route of=vec2 {
            - 0 0
        }
    }
    Root id=1 { // Why.
        Sequence id=2 {
            /-Wait   seconds=1
            Invert id=3 { Unknown id=4 to=(expr)\"a\" }

            NoOp id=5 /* aside */ \\ // more
                when=#true
        }
    }
    layout {
        at 3 120 80
    }
}
";

#[test]
fn there_is_one_layout() {
    let untidy = "\n\n// The guard.  \ncondition Sees{\n\n\tparam target entity;\n}\n\n\n\
        tree guard id = 9 { blackboard { list route of=vec2 { - 0 0 } }; Root{ // Why.\n\
        Sequence { /-Wait   seconds=1; Invert {\nUnknown to=( expr ) \"a\"\n}\n\n\n\
        NoOp/* aside */\\ // more\nwhen=#true }}\nlayout { at 3 120 80 }\n\n}";
    assert_eq!(format(untidy), TIDY);
    assert_eq!(format(TIDY), TIDY);
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(format(&windows(untidy)), windows(TIDY));
    assert_eq!(format("/- kdl-version 2\naction A"), "/- kdl-version 2\nformat 1\n\naction A\n");
    assert_eq!(format(""), "format 1\n");
}

#[test]
fn node_ids_are_those_that_compiling_assumes() {
    let text =
        "tree t id=1 { NoOp; Root { Sequence id=1 { Wait seconds=1; SendEvent e id=4; End } } }";
    let blob = |text: &str| load(text).compilation.trees[0].blob.to_bytes();
    assert_eq!(blob(&format(text)), blob(text));
}

#[test]
fn a_tree_takes_the_id_that_only_its_callers_were_given() {
    let output = format("tree a id=1 { Root { SubTree b tree=77 } }\ntree b { Root { NoOp } }");
    assert!(output.contains("tree b id=77 {"), "{output}");
    for others in ["tree c id=77", "tree b", "tree c id=2 { SubTree b tree=78 }"] {
        let output = format(&format!("tree a id=1 {{ SubTree b tree=77 }}\ntree b\n{others}"));
        assert!(!output.contains("tree b id=77\n"), "{output}");
    }
}

#[test]
fn a_call_by_the_id_that_a_name_gives_follows_its_tree() {
    let call = format!("SubTree tree={}", arbory_runtime::TreeId::from_name("b"));
    let output = format(&format!("tree a id=1 {{ {call} }}\ntree b id=5"));
    assert!(output.contains("SubTree b id=1 tree=5\n"), "{output}");
}

#[test]
fn calls_are_completed_only_where_the_callee_is_certain() {
    let trees = "tree \"a b\" id=5\ntree twin id=6\ntree twin id=7\ntree x id=8\ntree y id=8";
    for (call, wanted) in [
        ("\"a b\" p=1", "\"a b\" id=1 tree=5 p=1"),
        ("\"a b\" id=3 tree=0", "\"a b\" id=3 tree=5"),
        ("twin tree=5", "\"a b\" id=1 tree=5"),
        ("tree=6", "twin id=1 tree=6"),
        ("twin", "twin id=1"),
        ("x", "x id=1"),
        ("z tree=8", "z id=1 tree=8"),
        ("\"a b\" tree=99", "\"a b\" id=1 tree=99"),
    ] {
        let output = format(&format!("{trees}\ntree t id=1 {{ SubTree {call} }}"));
        assert!(output.contains(&format!("SubTree {wanted}\n")), "{call}: {output}");
    }
}

#[test]
fn files_get_ids_together_and_a_broken_one_is_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("a.bt.kdl"), "tree a { Root { SubTree b } }").unwrap();
    fs::write(path("b.bt.kdl"), "tree b id=0 { Root { NoOp } }").unwrap();
    fs::write(path("c.bt.kdl"), "tree c   {").unwrap();
    let (sources, before) = (Sources::from_paths([folder.path()]), contents(folder.path()));
    let check = sources.check_format();
    assert_eq!((check.unformatted.len(), check.errors.len()), (2, 1));
    assert_eq!(contents(folder.path()), before);

    sources.format(&factory()).write().unwrap();
    let after = contents(folder.path());
    assert_eq!((after.len(), &after["c.bt.kdl"]), (3, &before["c.bt.kdl"]));
    let loaded = Loaded::from_paths([path("a.bt.kdl"), path("b.bt.kdl")]);
    let callee = loaded.project.trees[1].id.as_ref().unwrap().value;
    assert!(String::from_utf8_lossy(&after["a.bt.kdl"]).contains(&format!("tree={callee}")));

    let unused = IdFactory::new(b"test", Some(path("count")));
    assert_eq!(loaded.sources.format(&unused).changes, []);
    assert!(!path("count").exists());
}

#[test]
fn a_file_that_changed_meanwhile_undoes_the_whole_write() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.bt.kdl", "b.bt.kdl"] {
        fs::write(folder.path().join(name), "action   A").unwrap();
    }
    let sources = Sources::from_paths([folder.path()]);
    fs::write(folder.path().join("b.bt.kdl"), "action Newer").unwrap();
    let before = contents(folder.path());
    let errors = sources.format(&factory()).write().unwrap_err();
    assert!(errors[0].message.to_string().contains("has changed"));
    assert_eq!(contents(folder.path()), before);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("a.bt.kdl"));
    fs::write(&real, "action   A").unwrap();
    symlink("real", &link).unwrap();
    let write = |mode| {
        fs::set_permissions(&real, fs::Permissions::from_mode(mode)).unwrap();
        Sources::from_paths([&link]).format(&factory()).write()
    };
    assert!(write(0o444).unwrap_err()[0].message.to_string().contains("read-only"));
    write(0o640).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), "format 1\n\naction A\n");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_example_in_the_manual_is_valid_and_formatted() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/format.md");
    let manual = fs::read_to_string(manual).unwrap();
    let example = manual.split("```").nth(1).unwrap().trim_start_matches("kdl").trim_start();
    assert_eq!(load(example).diagnostics, []);
    assert_eq!(format(example), example);
}

#[test]
fn filling_in_ids_changes_no_hash() {
    let text = "tree t id=7 { Invert { NoOp }; Root { Sequence { End id=2; SubTree u } } }
                tree u id=8 { Root { NoOp } }";
    let hashes = |text: &str| -> Vec<(u64, u64)> {
        let trees = load(text).compilation.trees;
        trees.iter().map(|tree| (tree.blob.hash(), tree.source_hash)).collect()
    };
    assert_eq!(hashes(text).len(), 2);
    assert_eq!(hashes(&format(text)), hashes(text));
}
