//! A compiler that reuses its work must give what a new one gives.
#![cfg(feature = "kdl")]

use arbory_compiler::asset::{FileId, Project};
use arbory_compiler::testing::{Suite, TestChecker};
use arbory_compiler::text::read_file;
use arbory_compiler::tree_index::TreeIndex;
use arbory_compiler::{Compilation, Compiler, compile};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The versions of each file. The first ones make a project without errors.
const FILES: &[&[&str]] = &[
    &[
        "enum Mood calm angry",
        "enum Mood calm angry was=cross",
        "enum Mood angry",
        "",
        "enum Mood {",
    ],
    &[
        "action Act { param mood Mood calm; param next tree leaf }; condition Near",
        "action Act was=Do { param mood Mood angry; param next tree 2 }; condition Near",
        "instant Act; action Near",
        "action Wait; action Act",
        "",
    ],
    &["event alarm float", "event alarm float lasts=9", "event alarm int", "event alarms", ""],
    &["slot job { param pay int 1 }", "slot job { param pay int 2 }", "slot job", ""],
    &[
        "tree leaf id=2 { blackboard { float rest scope=param }; Root { Wait seconds=rest } }",
        "tree leaf id=2 { blackboard { float rest scope=param }; Root { SetBlackboard rest now } }",
        "tree leaf id=2 { blackboard { float rest scope=param }; Root { Guard token=a { Act } } }",
        "tree leaf id=2 { blackboard { Mood rest scope=param }; Root { NoOp } }",
        "tree leaf id=2 { blackboard { float rest scope=param; int hp }; Root { SubTree top } }",
        "tree leaf id=9 { blackboard { float rest scope=param }; Root { Nothing } }",
        "tree twig id=2 { blackboard { float rest scope=param }; Root { NoOp } }",
        "",
    ],
    &[
        "tree mid id=3 { blackboard { float at scope=global }; Root { SubTree tree=2 rest=at } }",
        "tree mid id=3 { Root { Guard token=a { PrioritySelector { SubTree leaf; Act } } } }",
        "tree mid id=3 { Root { Conditional { SubTree leaf; NoOp } } }",
        "tree mid id=3 { blackboard { Mood m; tree t leaf }; Root { Act when=\"m == angry\" } }",
    ],
    &[
        "tree top id=4 { blackboard { float hp; tree next chop }
           Root { Sequence { SubTree mid when=\"hp > 0 && Near()\"; Slot job run=next } } }",
        "tree top id=4 { Root { Guard token=a { Slot job run=chop } } }",
        "tree top id=4 { blackboard { float hp }; Root { SubTree mid m=calm t=chop } }",
    ],
    &[
        "tree chop id=5 fits=job { Root { Act } }",
        "tree chop id=5 fits=job { blackboard { int hp; int pay scope=param }; Root { NoOp } }",
        "tree chop id=5 { Root { NoOp } }",
        "",
    ],
    &[
        "",
        "tree dig id=6 fits=job { Root { Guard token=a { Act } } }",
        "tree leaf id=3 { Root { Act } }",
    ],
    &[
        "tree hear { blackboard { float at scope=global }; Root { CheckEvent alarm into=at } }",
        "tree hear { blackboard { int at scope=global }; Root { CheckEvent alarm } }",
        "tree hear { blackboard { float at scope=global }; Root { NoOp when=\"now > at\" } }",
    ],
    &[
        "tree shout { Root { SendEvent alarm value=1.0 } }",
        "tree shout { Root { SendEvent alarm value=now } }",
        "tree shout { blackboard { float at scope=global }; Root { SetBlackboard at world_time } }",
        "tree shout { blackboard { float hp }; Root { SendEvent alarms } }",
    ],
    &[
        "test a { start top; set hp 1.5; set next chop; tick trace=\"run Act\"; expect \"Near()\" }",
        "test a { start hear; send alarm 0.5; called Act mood=calm }; test b { start top; start leaf }",
    ],
];

fn blobs(compilation: &Compilation) -> Vec<(usize, u64, u64)> {
    compilation.trees.iter().map(|it| (it.asset, it.blob.hash(), it.source_hash)).collect()
}

fn read(file: usize, version: usize) -> Project {
    let mut project = Project::default();
    read_file(FILES[file][version], FileId(file as u32), &mut project);
    project
}

fn joined(files: &[Project]) -> Project {
    let mut project = Project::default();
    files.iter().for_each(|file| project.absorb(file));
    project
}

fn first_versions() -> Vec<Project> {
    (0..FILES.len()).map(|file| read(file, 0)).collect()
}

#[test]
fn an_edit_reaches_its_tree_and_the_callers_and_no_others() {
    let (mut files, mut compiler) = (first_versions(), Compiler::default());
    let index = TreeIndex::new(&joined(&files));
    assert_eq!(compiler.compile(&joined(&files), &index).0.trees.len(), 6);
    files[4] = read(4, 2);
    let changes = compiler.compile(&joined(&files), &index).1;
    let names = ["leaf", "mid", "top", "chop", "hear", "shout"];
    assert_eq!(names.map(|it| changes.0.has(it)), [true, true, true, false, false, false]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reuse_changes_no_blob_and_no_diagnostic(steps in vec((0..FILES.len(), 0..840_usize, 0..3), 1..12)) {
        let (mut files, mut compiler, mut tests) = (first_versions(), Compiler::default(), TestChecker::default());
        let mut index = TreeIndex::new(&Project::default());
        let mut check = |files: &[Project]| {
            let project = joined(files);
            index = index.for_version(&project);
            let ((reused, changes), fresh) = (compiler.compile(&project, &index), compile(&project));
            assert_eq!(reused.diagnostics, fresh.diagnostics);
            assert_eq!(blobs(&reused), blobs(&fresh));
            assert_eq!(tests.check(&project, &index, &reused, &changes), Suite::new(&project, &fresh).diagnostics());
        };
        check(&files);
        for (file, version, lasts) in steps {
            files[file] = read(file, version % FILES[file].len());
            check(&files);
            // Most edits are taken back, or nearly every tree would soon be at fault.
            if lasts > 0 {
                files[file] = read(file, 0);
                check(&files);
            }
        }
    }
}
