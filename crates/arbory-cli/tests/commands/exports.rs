//! `build` and `inspect`.

use std::fs;

use crate::Project;

#[test]
fn an_export_is_stale_when_the_logic_changes_and_not_for_comments() {
    let project = Project::exported();
    let manifest = project.read("out/manifest.txt");
    project.edit("main.bt.kdl", "night", "day");
    project.run("build . --out out --check", 0).says(&["up to date"]);

    project.edit("main.bt.kdl", "rest 1.0", "rest 2.0");
    let printed = project.run("build . --out out --check", 1).complains(&["stale", "`idle`"]);
    assert!(!printed.err.contains("guard"));
    assert_eq!(project.read("out/manifest.txt"), manifest);

    project.run("build . --out out", 0).says(&["1 blob written"]);
    project.run("build . --out out --check", 0);
}

#[test]
fn a_build_that_fails_or_only_checks_writes_nothing() {
    let project = Project::exported();
    project.run("build . --out fresh --check", 1).complains(&["stale", "`guard`", "`idle`"]);
    let manifest = project.read("out/manifest.txt");
    project.edit("main.bt.kdl", "rest 1.0", "rest 2.0");
    project.write("broken.bt.kdl", "tree t id=3 { Root { Nope } }");
    project.run("build . --out out", 1);
    project.run("build . --out fresh", 1);
    assert_eq!(project.read("out/manifest.txt"), manifest);
    assert!(!project.path("fresh").exists());
}

#[test]
fn inspect_shows_a_blob() {
    let printed = Project::exported().run("inspect out/11.blob", 0);
    let printed = printed.says(&["Tree guard\n  id: 11\n  kind: ai\n  blob: format version 1, "]);
    let body = r#"
  keys: 2
    post: vec2 = vec2(4, 0) (agent)
    hp: float = 100.0 (agent)
  game nodes: 2
    condition CanSee()
    action Walk(to: vec2, speed: float)
  nodes: 4
    Root  #1
      PrioritySelector  #2
        Walk to=post speed=2.0 name="Flee" when="hp < 20 && CanSee()"  #3
        SubTree tree=22 rest=1.5  #4
"#;
    assert!(printed.out.ends_with(body), "{}", printed.out);
}

#[test]
fn inspect_shows_a_variants_parent_and_values() {
    let project = Project::exported();
    let tree =
        "tree post id=7 { blackboard { float rest 1.0 scope=const }; Root { Wait seconds=rest } }";
    project.write("post.bt.kdl", format!("{tree}\nvariant lazy id=8 of=post {{ rest 9 }}"));
    project.run("build . --out out", 0);
    project
        .run("inspect out --tree lazy", 0)
        .says(&["variant of: post", "rest: float = 9.0 (const)"]);
}

#[test]
fn inspect_shows_an_export_by_its_folder_or_its_manifest() {
    let project = Project::exported();
    let printed = project.run("inspect out", 0).says(&[
        "2 trees",
        "SubTree idle tree=22",
        "Wait seconds=rest",
    ]);
    assert_eq!(project.run("inspect out/manifest.txt", 0).out, printed.out);
    assert!(!project.run("inspect out --tree idle", 0).says(&["Tree idle"]).out.contains("guard"));
    project.run("inspect out --tree idel", 1).complains(&["did you mean `idle`?"]);
}

#[test]
fn inspect_says_what_it_takes() {
    let project = Project::exported();
    project.write("notes.txt", "hello");
    for path in [".", "main.bt.kdl", "notes.txt"] {
        project.run(&format!("inspect {path}"), 1).complains(&["arbory build"]);
    }
    project.run("inspect nowhere", 1).complains(&["cannot read `nowhere`"]);
}

#[test]
fn a_damaged_or_newer_blob_is_named_and_a_build_mends_it() {
    type Harm = fn(&mut Vec<u8>);
    let harms: [(Harm, &str); 5] = [
        (|bytes| bytes.clear(), "not an Arbory blob"),
        (|bytes| bytes.truncate(40), "cut short"),
        (|bytes| bytes.push(0), "extra bytes"),
        (|bytes| bytes[30] ^= 1, "checksum"),
        (|bytes| bytes[4] = 9, "newer than this release"),
    ];
    let project = Project::exported();
    for (harm, complaint) in harms {
        let mut bytes = fs::read(project.path("out/22.blob")).unwrap();
        harm(&mut bytes);
        project.write("out/22.blob", bytes);
        for line in ["inspect out/22.blob", "inspect out", "run out --tree guard"] {
            assert_eq!(project.run(line, 1).complains(&["22.blob", complaint]).out, "");
        }
        project.run("build . --out out --check", 1).complains(&["stale", "`idle`"]);
        project.run("build . --out out", 0);
    }
}

#[test]
fn an_export_that_does_not_hold_together_is_refused() {
    type Harm = fn(&Project);
    let harms: [(Harm, &str); 5] = [
        (|it| fs::remove_file(it.path("out/22.blob")).unwrap(), "lacks 22.blob"),
        (|it| fs::remove_file(it.path("out/manifest.txt")).unwrap(), "manifest.txt"),
        (|it| it.write("out/22.blob", fs::read(it.path("out/11.blob")).unwrap()), "stale"),
        (|it| it.edit("out/manifest.txt", "22\t", "<<<<<<< 22\t"), "damaged at line 3"),
        (|it| it.edit("out/manifest.txt", "export 1", "export 2"), "newer"),
    ];
    for (harm, complaint) in harms {
        let project = Project::exported();
        harm(&project);
        for line in ["inspect out", "run out --tree guard"] {
            project.run(line, 1).complains(&[complaint]);
        }
    }
}

#[test]
fn a_build_asks_for_formatting_while_new_nodes_have_no_ids() {
    let project = Project::of("tree t id=3 { Root id=1 { Invert { NoOp id=2 } } }");
    project.run("build . --out out", 0).complains(&["arbory fmt", "1 new node"]);
    project.run("fmt .", 0);
    assert_eq!(project.run("build . --out out", 0).err, "");
}

#[test]
fn a_project_states_its_export_folder_once() {
    let project = Project::new();
    project.write("trees/a.bt.kdl", "tree a id=1 { Root { NoOp } }");
    project.run("build trees", 0);
    project.run("build trees --out trees/export --check", 0);
    project.write("trees/arbory.kdl", "\u{feff}// For the game.\r\nexport \"../game/ai\"\r\n");
    project.run("build trees", 0);
    project.run("build trees --out game/ai --check", 0);
    project.run("build trees/a.bt.kdl", 2).complains(&["`--out`"]);
    for (text, reason) in [
        ("export \"game\\trees\"", "write `/`"),
        ("\nexport a b", "line 2"),
        ("export {", "does not parse"),
    ] {
        project.write("trees/arbory.kdl", text);
        project.run("build trees", 1).complains(&["`arbory.kdl`", reason]);
    }
}
