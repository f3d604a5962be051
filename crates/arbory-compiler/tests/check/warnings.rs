use crate::{check, tree};

/// Subtrees that the cases call.
const CALLEES: &str = r#"
tree checks_first { Root { Sequence { Ready; A } } }
tree gated { Root { A when="Ready()" } }
tree acts { Root { A } }
tree quick { Root { Do } }
tree spaced { Root { Ready interval=1 } }
tree ends { Root { End } }
tree holds { Root { Guard token=hands { A } } }
tree calls_holder { Root { SubTree holds } }
tree counts { blackboard { int count scope=param }; Root { SetBlackboard count "count + 1" } }
tree moves { blackboard { vec2 spot scope=param }; Root { Run to=spot reached=spot } }
tree reads { blackboard { int count scope=param }; Root { CheckBlackboard "count > 0" } }
"#;

#[track_caller]
fn warnings(text: &str) -> Vec<String> {
    let checked = check(&format!("{text}\n{CALLEES}"));
    let diagnostics = &checked.has_errors(&[]).loaded.diagnostics;
    diagnostics.iter().map(|warning| checked.summary(warning)).collect()
}

/// Each body gives just the warning beside it, or none.
#[track_caller]
fn expect(cases: &[(&str, &str)]) {
    for (body, wanted) in cases {
        let mut found = warnings(&tree(body));
        found.retain(|warning| !warning.starts_with("unused-key"));
        assert_eq!(found.join(", "), *wanted, "{body}");
    }
}

#[test]
fn a_check_that_starves_its_siblings() {
    expect(&[
        ("PrioritySelector { Sequence { Ready; A }; B }", "starved-siblings at Sequence"),
        ("PrioritySelector { Sequence { A when=a; A }; B }", "starved-siblings at Sequence"),
        ("PrioritySelector { PacedSequence { Ready; A }; B }", "starved-siblings at PacedSequence"),
        (
            "PrioritySelector { Timeout seconds=1 { SubTree checks_first }; B }",
            "starved-siblings at Timeout",
        ),
        ("PrioritySelector { Sequence when=a { Ready; A }; B }", ""),
        ("PrioritySelector { B when=a; Sequence { Ready; A } }", ""),
    ]);
}

#[test]
fn a_child_that_is_never_reached() {
    expect(&[
        ("PrioritySelector { A; B when=a; Do }", "unreachable at B"),
        ("PrioritySelector { PrioritySelector { A when=a; A }; B }", "unreachable at B"),
        ("Sequence { Repeat { A }; B }", "unreachable at B"),
        ("Sequence { End; B }", "unreachable at B"),
        ("Selector { Wait seconds=1; B }", "unreachable at B"),
        ("Selector { SubTree ends; B }", "unreachable at B"),
        ("PrioritySelector { A when=#true; B }", ""),
        ("PrioritySelector { A enabled=a; A interval=1; SubTree gated; Steer { A }; B }", ""),
        ("PrioritySelector { CooldownGate seconds=1 { A }; GatedParallel { A; A when=a }; B }", ""),
        ("Sequence { Repeat times=2 { A }; SubTree ends; End enabled=a; B }", ""),
        ("Selector { Timeout seconds=1 { Repeat { A } }; Optional { A }; NoOp when=a; B }", ""),
    ]);
}

#[test]
fn an_action_that_restarts_the_running_child() {
    expect(&[
        ("Sequence dynamic=#true { A; B }", "restarting-action at A"),
        ("Sequence dynamic=a { A when=a; B }", "restarting-action at A"),
        (
            "Sequence dynamic=#true { Ready; SubTree checks_first; B }",
            "restarting-action at SubTree",
        ),
        ("Selector dynamic=#true { A; B }", "restarting-action at A"),
        (
            "Selector dynamic=#true { Sequence { SubTree acts; Ready }; B }",
            "restarting-action at Sequence",
        ),
        ("Sequence { A; B }", ""),
        ("Sequence dynamic=#true { Ready; Do; A; Do }", ""),
        ("Sequence dynamic=#true overlap=#true { A; B }", ""),
        ("Sequence dynamic=#true { Selector { Ready; A }; B }", ""),
        (
            "Selector dynamic=#true { A when=a; SubTree checks_first; CooldownGate seconds=1 { A }; B }",
            "",
        ),
    ]);
}

#[test]
fn an_interval_that_is_asked_again() {
    expect(&[
        ("Sequence dynamic=#true { Ready interval=0.5; A }", "interval-asked-again at 0.5"),
        ("Sequence dynamic=#true { SubTree spaced; A }", "interval-asked-again at SubTree"),
        ("GatedParallel { A; Do interval=0.5 }", "interval-asked-again at 0.5"),
        (
            "GatedParallel { A; Timeout seconds=1 { B interval=1 } }",
            "interval-asked-again at Timeout",
        ),
        ("Sequence { Ready interval=1; A }", ""),
        ("Sequence dynamic=#true { Ready; A interval=1 }", ""),
        ("Sequence dynamic=#true { AlwaysSuccess { Do interval=1 }; A }", ""),
        ("Selector dynamic=#true { A interval=1; B }", ""),
        ("GatedParallel { A; Repeat { Do interval=1 } }", ""),
        ("GatedParallel until=any { A; B interval=1 }", ""),
    ]);
}

#[test]
fn a_child_that_ends_a_parallel_at_once() {
    expect(&[
        (
            "GatedParallel until=any { SetBlackboard n 1; A }",
            "instant-in-parallel at SetBlackboard",
        ),
        (
            "GatedParallel until=any { A; Invert { SubTree quick } }",
            "instant-in-parallel at Invert",
        ),
        ("GatedParallel { Do; A }", ""),
        ("GatedParallel until=any { Repeat { Do }; Optional { Do }; SubTree acts }", ""),
    ]);
}

#[test]
fn a_when_that_draws_on_every_tick() {
    expect(&[
        (r#"A when="chance(0.5)""#, r#"random-when at "chance(0.5)""#),
        (r#"SubTree acts when="random(0, 1) < n""#, r#"random-when at "random(0, 1) < n""#),
        (r#"A when="chance(0.5)" while=#true"#, ""),
        (r#"Do when="chance(0.5)""#, r#"random-when at "chance(0.5)""#),
        (r#"Do when="chance(0.5)" while=#true"#, ""),
    ]);
}

#[test]
fn a_guard_inside_one_with_the_same_token() {
    expect(&[
        ("Guard token=hands { Invert { Guard token=hands { A } } }", "nested-guard at hands"),
        ("Guard token=(expr)mood { Guard token=(expr)mood { A } }", "nested-guard at (expr)mood"),
        (
            "Guard token=hands { Guard token=legs { SubTree calls_holder } }",
            "nested-guard at SubTree",
        ),
        ("Guard token=legs { SubTree holds }", ""),
        (
            "Sequence { Guard token=hands { SubTree acts }; Guard token=hands { B }; SubTree holds }",
            "",
        ),
    ]);
}

#[test]
fn properties_that_do_not_do_what_they_seem_to() {
    expect(&[
        ("Selector { A weight=2; B }", "unused-weight at 2"),
        ("UtilitySelector { Invert { A weight=2 } }", "unused-weight at 2"),
        ("UtilitySelector { ProbabilitySelector weight=n { A weight=2 } }", ""),
        ("Run", "missing-input at Run"),
        ("Run to=here", ""),
    ]);
    let renamed = "tree t id=5 { Root { A } }; tree u { Root { SubTree old tree=5 } }";
    assert_eq!(warnings(renamed), ["stale-name at old"]);
}

#[test]
fn keys_that_are_misused() {
    for (key, body, wanted) in [
        ("int k scope=global", r#"SetBlackboard k "k + 1""#, ""),
        ("int k scope=global", "SubTree counts count=k", ""),
        ("vec2 k scope=group", "SubTree moves spot=k", "global-update at SubTree"),
        ("vec2 k scope=global", "Run to=k reached=k", "global-update at Run"),
        ("int k scope=global", r#"SetBlackboard k 1 when="k == 0""#, ""),
        ("int k scope=global", r#"SubTree counts count="k + 1""#, ""),
        ("int k", r#"SetBlackboard k "k + 1""#, ""),
        ("int k scope=local", "Wait seconds=k", "unwritten-local at k"),
        ("int k scope=local", "SubTree reads count=k", "unwritten-local at k"),
        ("int k scope=local", "SubTree counts count=k", ""),
        ("int k scope=local", "Iterator count=2 index=k { Wait seconds=k }", ""),
        ("vec2 k scope=local", "Run to=k reached=k", ""),
        ("int k scope=param", "Wait seconds=k", ""),
        ("int k", "A", "unused-key at k"),
        ("int count scope=param", "A", "unused-key at count"),
        ("list k of=int", "Iterator list=k { A }", ""),
    ] {
        let text = format!("tree t {{ blackboard {{ {key} }}; Root {{ {body} }} }}");
        assert_eq!(warnings(&text).join(", "), wanted, "{text}");
    }
    let stated_for_another = "tree t { blackboard { int k 3 }; Root { SubTree u } }
                              tree u { blackboard { int k }; Root { Wait seconds=k } }";
    assert_eq!(warnings(stated_for_another), [""; 0]);
}

#[test]
fn events_with_similar_names() {
    expect(&[
        ("Sequence { SendEvent alarm; CheckEvent alram }", "similar-name at alram"),
        ("Sequence { SendEvent hit; CheckEvent hit; SendEvent Hit }", "similar-name at Hit"),
        ("Sequence { SendEvent enemy_seen; CheckEvent enemySeen }", "similar-name at enemySeen"),
        ("Sequence { SendEvent ping; CheckEvent ping; SendEvent pong; CheckEvent pong }", ""),
        ("Sequence { CheckEvent alarm; CheckEvent alarn }", "similar-name at alarn"),
        ("Sequence { SendEvent alram; SendEvent alarm }", "similar-name at alarm"),
        ("Sequence { CheckEvent alram; SendEvent alarm }", "similar-name at alram"),
        ("Sequence { SendEvent wave1; CheckEvent wave2; SendEvent door_a; CheckEvent door_b }", ""),
    ]);
}

#[test]
fn agent_keys_with_similar_names() {
    let reader = |tree: &str, keys: &[&str]| {
        let declared: String = keys.iter().map(|key| format!("float {key}; ")).collect();
        let sum = keys.join(" + ");
        format!(
            "tree {tree} {{ blackboard {{ {declared} }}; Root {{ Wait seconds=\"{sum}\" }} }}\n"
        )
    };
    for (trees, wanted) in [
        ([&["health"][..], &["helth"], &["speed"]], "similar-name at helth"),
        ([&["Health"], &["health"], &["health"]], "similar-name at Health"),
        ([&["health", "wealth"], &["health"], &["speed"]], ""),
        ([&["hp"], &["mp"], &["hp"]], ""),
        ([&["target_x"], &["target_y"], &["target2"]], ""),
    ] {
        let text: String =
            ["t", "u", "v"].into_iter().zip(trees).map(|(name, keys)| reader(name, keys)).collect();
        assert_eq!(warnings(&text).join(", "), wanted, "{text}");
    }
    let retyped = reader("t", &["health"]) + &reader("u", &["helth"]).replace("float", "int");
    assert_eq!(warnings(&retyped), ["similar-name at helth"]);
}

#[test]
fn the_usual_shapes_of_tree_are_clean() {
    expect(&[
        (
            "Selector dynamic=#true {
                Sequence dynamic=#true { Ready; Sequence { Do; A } }
                Sequence dynamic=#true { Near range=5; Sequence { A; Do; Wait seconds=0.1 } }
                Sequence { Do; B; Wait seconds=1 }
            }",
            "",
        ),
        (
            r#"PrioritySelector {
                GatedParallel until=any when="health < 20" { A; Run to=here }
                SubTree acts when="!Ready()"
            }"#,
            "",
        ),
    ]);
}
