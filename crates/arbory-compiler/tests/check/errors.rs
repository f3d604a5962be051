use crate::{check, tree};

#[test]
fn each_fault_in_a_node_is_one_error() {
    for (body, summary, words) in [
        ("Sequnce { A }", "unknown-node at Sequnce", "did you mean `Sequence`?"),
        ("Redy", "unknown-node at Redy", "did you mean `Ready`?"),
        ("Teleport far=#true", "unknown-node at Teleport", "`action Teleport`"),
        ("Cast", "wrong-tree-kind at Cast", "`skill`"),
        ("Root { A }", "nested-root at Root", "`SubTree`"),
        ("A; B", "child-count at Root", "exactly 1 child"),
        ("Sequence", "child-count at Sequence", "at least 1 child"),
        ("A { B }", "child-count at A", "no children"),
        ("Steer { A; B }", "child-count at Steer", "exactly 1 child"),
        ("Conditional { A }", "child-count at Conditional", "`test` and `body`"),
        ("Conditional { Sequence { Ready; A }; B }", "not-a-test at Sequence", "running"),
        ("Conditional { Redy; B }", "unknown-node at Redy", "`Ready`"),
        ("Finally { A; End }", "not-a-test at End", "end the tree"),
        ("Wait", "missing-parameter at Wait", "`Wait seconds=…`"),
        ("SetBlackboard n", "missing-parameter at SetBlackboard", "KEY VALUE"),
        ("Wait secnds=1", "unknown-property at secnds", "did you mean `seconds`?"),
        ("A whn=a", "unknown-property at whn", "did you mean `when`?"),
        ("Wait 1.5", "unexpected-argument at 1.5", "`seconds`"),
        ("CheckBlackboard n > 0", "unexpected-argument at >", "double quotes"),
        ("A when=a when=a", "duplicate-property at when", "twice"),
        ("Wait seconds=#true", "wrong-type at #true", "needs type float"),
        ("Repeat times=1.5 { A }", "wrong-type at 1.5", "whole number"),
        ("Guard token=3 { A }", "wrong-type at 3", "string"),
        ("A when=target", "wrong-type at target", "!= none"),
        ("Wait seconds=1e39", "number-out-of-range at 1e39", "float"),
        (
            "SetBlackboard n 9223372036854775808",
            "number-out-of-range at 9223372036854775808",
            "int",
        ),
        ("GatedParallel until=anny { A }", "unknown-word at anny", "did you mean `any`?"),
        ("GatedParallel until=1 { A }", "unknown-word at 1", "`all` or `any`"),
        ("SetBlackboard helth 1", "unknown-key at helth", "did you mean `health`?"),
        ("SetBlackboard n 1.5", "bad-parameters at 1.5", "type int"),
        ("SendEvent 4", "expected-name at 4", "an event"),
        ("Iterator { A }", "bad-parameters at Iterator", "`count=`"),
        ("Iterator list=rout item=here { A }", "unknown-key at rout", "`route`"),
        ("Run to=here reached=there", "wrong-type at there", "writes type vec2"),
        ("SubTree", "missing-parameter at SubTree", "NAME"),
        ("SubTree mian", "unknown-tree at mian", "did you mean `main`?"),
        ("SubTree main tree=77", "unknown-tree at 77", "remove `tree=`"),
        ("SubTree tree=main", "bad-tree-id at main", "number"),
        ("SubTree main", "cycle at SubTree", "main -> main"),
        ("Invert id=3 { A id=3 }", "duplicate-node-id at 3", "`arbory fmt`"),
    ] {
        let checked = check(&tree(body));
        checked.has_error(summary, words);
        assert!(checked.compiled().is_empty(), "{body}");
    }
}

#[test]
fn each_fault_in_a_definition_is_one_error() {
    let keys =
        |keys: &str, body: &str| format!("tree t {{ blackboard {{ {keys} }}; Root {{ {body} }} }}");
    for (text, summary, words) in [
        ("action Wait; tree t { Root { Wait } }".into(), "bad-name at Wait", "built-in"),
        ("action layout".into(), "bad-name at layout", "part of a tree"),
        ("condition min".into(), "bad-name at min", "expressions"),
        (
            "action X { param when bool }; tree t { Root { X z=1 } }".into(),
            "reserved-name at when",
            "rename",
        ),
        ("action X { param p int; output p int }".into(), "duplicate-parameter at p", "twice"),
        ("condition X { output p int }".into(), "condition-output at p", "`instant`"),
        ("action X; instant X".into(), "conflicting-declaration at X", "sort"),
        (
            "action X; action X { param p int }; tree t { Root { X p=1 } }".into(),
            "conflicting-declaration at X",
            "parameters",
        ),
        (
            "action X { param p int 1 }; action X { param p int 2 }".into(),
            "conflicting-declaration at X",
            "defaults",
        ),
        ("action X; action X kinds=ai".into(), "conflicting-declaration at X", "`kinds`"),
        (r#"tree "" { Root { A } }"#.into(), r#"bad-name at """#, "empty"),
        (r#"tree "a\tb" { Root { A } }"#.into(), r#"bad-name at "a\tb""#, r"`a\tb`"),
        (
            "tree t { Root { A } }; tree t { Root { B } }; tree u { Root { SubTree t x=1 } }"
                .into(),
            "duplicate-tree at t",
            "`t`",
        ),
        (
            "tree t id=5 { Root { A } }; tree u id=5 { Root { B } }".into(),
            "duplicate-tree-id at 5",
            "`t` and `u`",
        ),
        ("tree t { Sequence { A } }".into(), "missing-root at t", "`Root"),
        ("tree t { Root { A }; Root { B } }".into(), "duplicate-root at Root", "exactly one"),
        ("tree t { Root when=#true { A } }".into(), "unknown-property at when", "under `Root`"),
        (keys("int k; bool k", "A when=k"), "duplicate-key at k", "twice"),
        (keys("int max-hp", r#"A when="max-hp > 0""#), "bad-name at max-hp", "spell"),
        (keys(r#"bool "is hurt""#, r#"A when="is hurt""#), r#"bad-name at "is hurt""#, "spell"),
        (keys("float now", "A"), "reserved-name at now", "expressions"),
        (keys("float weight scope=param", "A"), "reserved-name at weight", "bind"),
    ] {
        let (text, checked): (&String, _) = (&text, check(&text));
        checked.has_error(summary, words);
        assert!(checked.compiled().is_empty(), "{text}");
    }
}

#[test]
fn declarations_that_agree_may_be_repeated() {
    check(r#"action A doc="Again." kinds="other skill ai"; tree main { Root { A } }"#).main();
}

#[test]
fn bindings_are_checked_against_the_callee() {
    let callee =
        "tree rest { blackboard { float time scope=param; int own scope=local }; Root { A } }";
    for (body, summary, words) in [
        ("SubTree rest tiem=1", "unknown-parameter at tiem", "did you mean `time`?"),
        ("SubTree rest own=1", "unknown-parameter at own", "`scope=param`"),
        ("SubTree rest time=here", "wrong-type at here", "needs type float"),
        ("Conditional { SubTree rest; B }", "not-a-test at SubTree", "a test"),
        ("rest", "unknown-node at rest", "`SubTree rest`"),
    ] {
        check(&format!("{}\n{callee}", tree(body))).has_error(summary, words);
    }
}

#[test]
fn shared_keys_must_agree() {
    let trees = |first: &str, second: &str, rest: &str| {
        check(&format!(
            "tree t {{ blackboard {{ {first} }}; Root {{ A }} }}
             tree u {{ blackboard {{ {second} }}; Root {{ A }} }}
             {rest}"
        ))
    };
    let both = "tree v { Root { Sequence { SubTree t; SubTree u } } }
                tree w { Root { Sequence { SubTree u; SubTree t } } }";
    trees("int k scope=global", "bool k scope=global", "")
        .has_error("key-clash at k", "type bool in tree `u`");
    trees("int k 1", "int k 2", "").has_errors(&[]);
    trees("int k 1", "int k", both).has_errors(&[]);
    let clashing = trees("int k 1", "int k 2", both);
    clashing.has_error("key-clash at k", "the default 1 in tree `t`");
    assert_eq!(clashing.compiled(), ["t", "u"]);
}

#[test]
fn callers_of_a_broken_tree_add_nothing_and_give_no_blob() {
    let checked = check(
        "tree top { Root { Conditional { SubTree middle; A } } }
         tree middle { Root { SubTree bottom } }
         tree bottom { Root { Nonsense id=9 } }
         tree apart { Root { A } }",
    );
    let error = checked.has_errors(&["unknown-node at Nonsense"]).errors().next().unwrap();
    assert_eq!((error.tree.as_deref(), error.node), (Some("bottom"), Some(9)));
    assert_eq!(checked.compiled(), ["apart"]);
}

#[test]
fn all_errors_are_found_even_in_broken_trees() {
    check(
        "tree t { Root { Sequence { Nonsense { SubTree u }; Wait seconds=ghost; Invert } } }
         tree u { Root { SubTree t } }",
    )
    .has_errors(&[
        "unknown-node at Nonsense",
        "unknown-key at ghost",
        "child-count at Invert",
        "cycle at SubTree",
    ]);
}

#[test]
fn what_could_not_be_read_is_not_reported_again() {
    for text in [
        r#"action X { param p flaot }; tree t { Root { X p=1 when="X(1)" } }"#,
        "tree t { blackboard { flaot k }; Root { Wait seconds=k } }",
        "tree t { blackboard { flaot k scope=param }; Root { A } }; tree u { Root { SubTree t k=1 } }",
        "tree t id=x { Root { A } }; tree u { Root { SubTree t tree=5 } }",
        "tree t { Root { Wait seconds=1/2 } }",
        "tree t { Root { Sequence dynamic=true { A } } }",
    ] {
        let checked = check(text);
        assert_eq!(checked.loaded.diagnostics.len(), 1, "{}", checked.loaded.report());
        assert!(checked.compiled().is_empty(), "{text}");
    }
}

#[test]
fn drafts_and_pins_are_only_warned_of() {
    let checked = check(
        "tree main {
            Root id=1 { A id=2 }
            Nonsense id=3 when=ghost { Root id=2 }
            layout { at 3 0 0; at 44 0 0 }
        }",
    );
    let found: Vec<_> = checked.loaded.diagnostics.iter().map(|it| checked.summary(it)).collect();
    assert_eq!(found, ["draft at Nonsense", "duplicate-node-id at 2", "stale-pin at 44"]);
    assert_eq!(checked.main().blob.tree().nodes.len(), 2);
}
