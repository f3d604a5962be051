//! `was` on keys, members and the game's nodes.

use arbory_compiler::files::{IdFactory, Loaded, Sources};
use arbory_compiler::testing::Suite;
use arbory_runtime::{Declaration, EnumDefinition, Sort};

use crate::check;

fn with_keys(keys: &str, body: &str) -> String {
    format!("tree main {{ blackboard {{ {keys} }}; Root {{ {body} }} }}\n")
}

/// The members of `Command`, each renamed one with its earlier names.
#[track_caller]
fn command(declarations: &str) -> String {
    let checked = check(&format!("{declarations}\n{}", with_keys("Command order", "A")));
    let text = checked.main().blob.tree().enums[0].to_string();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn earlier_names_reach_the_blob() {
    let keys = r#"float health 100 was="hp life"; list path of=int was=route { - 1 }; int n"#;
    let nodes = r#"action Strike was=Hit; condition Sees was="Spots Notices""#;
    let checked = check(&(with_keys(keys, r#"Strike when="Sees()""#) + nodes));
    let tree = checked.main().blob.tree();
    let keys: Vec<_> = tree.keys.iter().map(|it| it.was.join(" ")).collect();
    assert_eq!(keys, ["hp life", "route", ""]);
    let nodes: Vec<_> = tree.game_nodes.iter().map(|it| it.was.join(" ")).collect();
    assert_eq!(nodes, ["Spots Notices", "Hit"]);
}

#[test]
fn a_member_may_say_was_in_three_ways() {
    let wanted = r#"enum Command { idle labour was="work toil" flee was=run }"#;
    for written in [
        r#"enum Command { idle; labour was="work toil"; flee was=run }"#,
        r#"enum Command idle labour was="work toil" flee was=run doc="Orders.""#,
        "enum Command idle labour was=work was=toil flee was=run",
        r#"enum Command idle labour flee { flee was=run; labour was="work toil" }"#,
        r#"enum Command idle { labour was="work toil"; flee was=run }"#,
    ] {
        assert_eq!(command(written), wanted, "{written}");
    }
    assert_eq!(command("enum Command { idle; flee }"), "enum Command idle flee");
}

#[test]
fn copies_that_differ_only_in_was_are_merged() {
    let copies = "enum Command a b; enum Command a b was=y; enum Command a was=x b was=\"y z\"";
    assert_eq!(command(copies), r#"enum Command { a was=x b was="y z" }"#);
    let copies = "action Go; action Go was=Walk; action Go was=\"Walk Step\"";
    let checked = check(&(with_keys("", "Go") + copies));
    assert_eq!(checked.main().blob.tree().game_nodes[0].was, ["Walk", "Step"]);
}

#[test]
fn only_a_tree_that_uses_a_was_changes() {
    let compiled = |key: &str, node: &str, members: &str| {
        let others = "action Other was=Another; enum Unused a was=b";
        let tree = with_keys(&format!("Command order {key}"), "Go");
        let checked = check(&format!("{tree}action Go {node}; enum Command {members}; {others}"));
        (checked.main().blob.hash(), checked.main().source_hash)
    };
    let plain = compiled("", "", "a b");
    let bare = check(&(with_keys("Command order", "Go") + "action Go; enum Command { a; b }"));
    assert_eq!(plain, (bare.main().blob.hash(), bare.main().source_hash));
    let all = [
        plain,
        compiled("was=x", "", "a b"),
        compiled("was=y", "", "a b"),
        compiled("", "was=x", "a b"),
        compiled("", "", "a was=x b"),
        compiled("", "", "a b was=x"),
    ];
    for (position, a) in all.iter().enumerate() {
        assert!(all[..position].iter().all(|b| a.0 != b.0 && a.1 != b.1), "{position}");
    }
}

#[test]
fn what_is_ambiguous_or_malformed_is_refused() {
    let keys = |keys| with_keys(keys, "A");
    for (text, summary, words) in [
        (keys("int one was=x; int two was=\"y x\""), "ambiguous-was at two", "`one` and `two`"),
        (keys("int one was=one"), "ambiguous-was at one", "its own name"),
        (keys("int one was=max-hp"), "bad-name at one", "`max-hp`"),
        (keys("int one was=\"\""), "bad-value at \"\"", "needs an earlier name"),
        (keys("int one was=3"), "bad-value at 3", "must be text"),
        (keys("int one was=\"a, b\""), "bad-list at \"a, b\"", "spaces"),
        (keys("int one was=a was=b"), "repeated-property at was", "twice"),
        ("action Go was=Go".into(), "ambiguous-was at Go", "its own name"),
        ("action Go was=X; instant Stop was=X".into(), "ambiguous-was at Stop", "`Go` and `Stop`"),
        ("slot job was=task".into(), "unknown-property at was", "`doc`"),
        ("enum E a was=a".into(), "ambiguous-was at a", "its own name"),
        ("enum E a was=x b was=x".into(), "ambiguous-was at b", "`a` and `b`"),
        ("enum E a was=x b; enum E a b was=x".into(), "ambiguous-was at b", "`a` and `b`"),
        ("enum E was=Old a".into(), "bad-value at was", "follows no member"),
        ("enum E a wsa=x".into(), "unknown-property at wsa", "`was`"),
        ("enum E { a b }".into(), "extra-value at b", "idle; labour"),
        ("enum E { a; a was=x }".into(), "duplicate-member at a", "twice"),
        ("enum E a was=x; enum E a b".into(), "conflicting-declaration at E", "members"),
    ] {
        check(&text).has_error(summary, words);
    }
}

#[test]
fn a_use_of_an_old_name_is_told_the_new_one() {
    const DECLARED: &str = "
        action Strike was=Hit; condition Sees was=Spots; enum Command idle labour was=work
        tree callee { blackboard { int amount scope=param was=n }; Root { A } }";
    let keys = "float health was=hp; Command order was=task; vec2 spot was=pos";
    for (body, summary, new) in [
        (r#"A when="hp > 0""#, "unknown-key at hp", "health"),
        (r#"A when="pos.x > 0""#, "unknown-key at pos", "spot"),
        ("SetBlackboard hp 0", "unknown-key at hp", "health"),
        ("SetBlackboard order task", "unknown-key at task", "order"),
        ("SubTree callee n=1", "unknown-parameter at n", "amount"),
        ("Hit", "unknown-node at Hit", "Strike"),
        (r#"A when="Spots()""#, "unknown-function at Spots", "Sees"),
        (r#"A when="order == work""#, "unknown-member at work", "labour"),
        (r#"A when="order == Command.work""#, "unknown-member at work", "labour"),
        ("Switch case=order { A is=work; B }", "unknown-member at work", "labour"),
    ] {
        let help = format!("renamed: write `{new}`");
        check(&(with_keys(keys, body) + DECLARED)).has_error(summary, &help);
    }
    check(&(with_keys("Command order work", "A") + DECLARED))
        .has_error("unknown-member at work", "write `labour`");

    let steps =
        r#"test t { start main; set hp 1; expect "hp > 0"; stub Hit failure; set order work }"#;
    let checked = check(&format!("{}{DECLARED}\n{steps}", with_keys(keys, "Strike")));
    let suite = Suite::new(&checked.loaded.project, &checked.loaded.compilation);
    let helps: Vec<_> = suite.diagnostics().iter().map(|it| it.help.to_string()).collect();
    let wanted = ["health", "health", "Strike", "labour"];
    assert_eq!(helps, wanted.map(|new| format!("it has been renamed: write `{new}`")));
}

#[test]
fn what_a_game_writes_is_formatted_and_reads_back() {
    let long = "m".repeat(90);
    let enums = [
        EnumDefinition::new("One", ["a"]).with_renamed("a", "b").with_renamed("a", "true"),
        EnumDefinition::new("Long", [&long]).with_renamed(&long, "b"),
        EnumDefinition::new("Two", ["true", "tree"]).with_renamed("tree", "c"),
    ];
    let node = Declaration::new(Sort::Action, "Go").was("Walk").was("Step");
    let text = format!("format 1\n\n{}\n{}\n{}\n{node}\n", enums[0], enums[1], enums[2]);
    let sources = Sources::from_texts([("nodes.bt.kdl", text.as_str())]);
    assert!(sources.format(&IdFactory::new(&[], None)).changes.is_empty(), "{text}");
    let project = Loaded::new(sources).project;
    assert!(project.enums.iter().map(|it| &it.definition).eq(&enums));
    assert_eq!(project.declarations[0].declaration, node);
}
