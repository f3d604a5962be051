use arbory_compiler::builder::{self, *};
use arbory_runtime::blob::{Argument, Expr, Target};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{ItemType, Scope, TreeId, TreeKind, Type, Value, Vec2};

use crate::{check, tree};

const SOURCE: &str = r#"
tree main id=7 {
    blackboard { int n 1 }
    Root { Sequence {
        A when="Ready()" while="Near(1)"
        SubTree idle rest=1.5 count=n
    } }
}
tree idle id=8 {
    blackboard { float rest scope=param; int count scope=param }
    Root { Wait seconds=rest }
}"#;

fn hashes(edits: &[(&str, &str)]) -> (u64, u64) {
    let text = edits.iter().fold(SOURCE.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    });
    let checked = check(&text);
    (checked.main().blob.hash(), checked.main().source_hash)
}

#[test]
fn what_does_not_run_changes_no_hash() {
    for edits in [
        &[("A when", r#"/* why */ A note="Why." when"#)][..],
        &[("    } }\n", "    } }\nlayout { at 1 5 5 }\n")],
        &[("    } }\n", "    } }\nNonsense { B }\n")],
        &[("Root { Sequence", "Nonsense { B }\nRoot { Sequence")],
        &[(r#"when="Ready()" while="Near(1)""#, r#"while="Near(1)" when="Ready()""#)],
        &[("rest=1.5 count=n", r#"count="n" rest=1.50"#)],
        &[("tree main", "action A doc=Hello\naction Z\ntree first { Root { Z } }\ntree main")],
        &[("Near(1)", " Near (\\n1 ) "), ("count=n", r#"count="n ""#)],
        &[("idle", "nap")],
        &[("SubTree idle", "SubTree old_name tree=8")],
        &[("Wait seconds=rest", "B")],
        &[
            ("Root { Sequence", "Root id=1 { Sequence id=2"),
            ("A when", "A id=3 when"),
            ("SubTree idle", "SubTree idle id=4 tree=8"),
        ],
    ] {
        assert_eq!(hashes(edits), hashes(&[]), "{edits:?}");
    }
}

#[test]
fn what_runs_changes_both_hashes() {
    let before = hashes(&[]);
    for edit in [
        ("1.5", "2.5"),
        ("n 1", "n 2"),
        ("A when", "B when"),
        ("id=8", "id=9"),
        ("Near(1)", "Near(2)"),
    ] {
        let after = hashes(&[edit]);
        assert!(after.0 != before.0 && after.1 != before.1, "{edit:?}");
    }
}

#[test]
fn spaces_count_in_a_string() {
    let with = |token| {
        hashes(&[("SubTree idle", &format!("Guard token=\"{token}\" {{ B }}; SubTree idle"))])
    };
    let (tight, loose) = (with("a+b"), with("a + b"));
    assert!(tight.0 != loose.0 && tight.1 != loose.1);
}

#[test]
fn nodes_without_ids_get_the_smallest_unused() {
    let checked = check(&tree("Sequence id=1 { A; B id=3; A }"));
    let ids: Vec<u32> = checked.main().blob.tree().nodes.iter().map(|node| node.id).collect();
    assert_eq!(ids, [2, 1, 4, 3, 5]);
}

#[test]
fn inputs_that_are_left_out_get_their_defaults() {
    let checked = check(&tree("Run"));
    let constant = |value: Value| Some(Argument::Expr(Expr::constant(value)));
    let wanted = [constant(Vec2::ZERO.into()), constant(2.0.into()), None];
    assert_eq!(checked.main().blob.tree().nodes[1].arguments, wanted);
}

#[test]
fn text_is_a_literal_only_where_a_string_is_wanted() {
    let callee = "tree say { blackboard { string x scope=param; string y scope=param; int z scope=param }; Root { A } }";
    let checked = check(&format!("{}\n{callee}", tree("SubTree say x=mood y=(expr)mood z=n")));
    let Target::Tree { id, bindings } = &checked.main().blob.tree().nodes[1].target else {
        panic!("the node calls no tree");
    };
    assert_eq!(*id, TreeId::from_name("say"));
    assert_eq!(bindings[0].1.as_constant(), Some(&"mood".into()));
    assert_eq!((bindings[1].1.as_key(), bindings[2].1.as_key()), (Some(6), Some(1)));
}

#[test]
fn the_builder_gives_the_same_blobs_as_text_for_every_kind() {
    let text = r#"
    tree main id=7 kind=skill {
        blackboard {
            float hp 100.0; string hand "left" scope=local; bool alarm #false scope=global; vec2 here
            float reach 2.0 scope=const; list spots of=vec2
        }
        Root interval=0.5 spread=#true { Sequence dynamic=#true name="Top" {
            PrioritySelector id=90 { PacedSequence { GatedParallel until=any { ParallelFlexible { A } } } }
            CooldownGate seconds=1 { Filter limit=2 { TimeLimit seconds=hp { Timeout seconds=0.1 { A } } } }
            Finally when="hp < 20" while=#true enabled=alarm interval=2 { A; NoOp }
            Selector { RandomSequence { RandomSelector { FlipSelector { A } } } }
            UtilitySelector { ProbabilitySelector weight=3 { Parallel { StepSequencer { A } } } }
            Switch case=1 { BinarySelector { Ready; A; End } }
            Invert { AlwaysSuccess { AlwaysFail { Optional { Remapper { Repeat times=3 { A } } } } } }
            UntilSuccess { UntilFail { Iterator count=2 { Conditional { CheckBlackboard alarm; A } } } }
            WaitUntil { CheckEvent hit; Interruptor { CheckDistance distance=hp less_than=5; A } }
            Guard token=(expr)hand { Monitor { SendEvent hit; SetBlackboard hand "'right'" } }
            Run to="vec2(1.0, -2.5)" reached=here
            SubTree idle rest=1.5
            SubTree tree=7000
            Service every=1 { Do; ResumingSequence { Slot job run=other } }
            Timeline { Uninterruptible starts=1 ends=reach { Suspend during=alarm { WaitEvent hit; A } } }
            StateMachine { State one { PickBest list=spots item=here score=hp into=here; Go one on=hit } }
            Guard token=turn scope=group count=2 { A }
        } }
    }
    tree idle { blackboard { float rest 1.0 scope=param }; Root { Wait seconds=rest } }
    slot job
    tree other id=7000 fits=job { Root { B } }
    variant long of=main { reach 5.0 }"#;
    let (a, id) = (|| node("A"), |number| TreeId::new(number).unwrap());
    let near = check_distance().set("distance", "hp").set("less_than", 5);
    let top = sequence([
        priority_selector([paced_sequence([
            gated_parallel([parallel_flexible([a()])]).set("until", "any")
        ])])
        .id(90),
        cooldown_gate(1, filter(time_limit("hp", timeout(0.1, a()))).set("limit", 2)),
        finally(a(), no_op()).when("hp < 20").while_(true).enabled("alarm").interval(2),
        selector([random_sequence([random_selector([flip_selector([a()])])])]),
        utility_selector([probability_selector([parallel([step_sequencer([a()])])]).weight(3)]),
        switch(1, [binary_selector(node("Ready"), a(), end())]),
        invert(always_success(always_fail(optional(remapper(repeat(a()).set("times", 3)))))),
        until_success(until_fail(
            iterator(conditional(check_blackboard("alarm"), a())).set("count", 2),
        )),
        wait_until(check_event("hit")).child(interruptor(near, a())),
        guard(expr("hand"), monitor(send_event("hit"), set_blackboard("hand", "'right'"))),
        node("Run").set("to", Vec2::new(1.0, -2.5)).set("reached", "here").note("Not in the text."),
        subtree("idle").set("rest", 1.5),
        subtree_by_id(id(7000)),
        service(1, node("Do"), resuming_sequence([slot("job", "other")])),
        timeline([uninterruptible(suspend("alarm", wait_event("hit")).child(a()))
            .starts(1)
            .ends("reach")]),
        state_machine([state(
            "one",
            [pick_best("spots", "here", "hp", "here"), go("one").set("on", "hit")],
        )]),
        guard("turn", a()).set("scope", "group").set("count", 2),
    ]);
    let main = builder::tree("main").id(id(7)).kind(TreeKind::Skill).interval(0.5).spread();
    let main = main.key("hp", 100.0).local("hand", "left").global("alarm", false);
    let main = main.declare("here", Type::Vec2, Scope::Agent).constant("reach", 2.0);
    let trees = [
        main.declare("spots", Type::List(ItemType::Vec2), Scope::Agent)
            .root(top.dynamic().name("Top")),
        builder::tree("idle").param("rest", 1.0).root(wait("rest")),
        builder::tree("other").id(id(7000)).fits("job").with_slot("job", []).root(node("B")),
        builder::variant("long", "main", [("reach", 5.0.into())]),
    ];

    let checked = check(text);
    let loaded = &checked.has_errors(&[]).loaded;
    let game = loaded.project.declarations.iter().map(|asset| asset.declaration.clone());
    let built = build(trees, game).unwrap();
    let read = loaded.compilation.trees.iter().map(|tree| tree.blob.to_bytes());
    assert!(built.iter().map(|blob| blob.to_bytes()).eq(read));
    for kind in Kind::ALL {
        let mut nodes = built.iter().flat_map(|blob| &blob.tree().nodes);
        assert!(nodes.any(|node| node.kind == *kind), "{kind} is not covered");
    }
}
