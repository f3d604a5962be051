//! Enums, events and slots, and the nodes that use them.

use arbory_runtime::blob::{Property, Term};
use arbory_runtime::{TreeId, Value};

use crate::{Checked, check, tree};

const DECLARED: &str = "
enum Order idle work flee
enum Axis x y none
event alarm vec2
slot job { param place vec2; param order Order work }
tree chop id=7 fits=job { blackboard { vec2 place scope=param }; Root { Run to=place } }
tree loaf { Root { A } }
condition Told { param order Order }
";

/// A tree with this under its `Root`.
fn with(body: &str) -> Checked {
    let keys = "Order order; Axis axis; tree task; vec2 here; int n; bool a; entity who";
    check(&format!("tree main {{ blackboard {{ {keys} }}; Root {{ {body} }} }}{DECLARED}"))
}

/// The warnings other than `unused-key`.
fn warnings(checked: &Checked) -> Vec<String> {
    let all = checked.has_errors(&[]).loaded.diagnostics.iter();
    all.filter(|it| it.code != "unused-key").map(|it| checked.summary(it)).collect()
}

#[test]
fn names_stand_alone_wherever_their_type_is_known() {
    for test in [
        "order == flee && idle != order && Order.work == work",
        "order == (a ? idle : n > 0 ? work : flee)",
        "Told(flee) && Told(a ? order : idle)",
        "axis == none && axis != Axis.x && here.x > 0",
        "task == none && tree.chop != task && task == loaf",
        "who == self && who != none && none == none",
    ] {
        with(&format!("A when=\"{test}\"")).main();
    }
}

#[test]
fn a_key_hides_a_member_or_a_tree_of_its_name() {
    let text = "tree main { blackboard { Order flee }; Root { Told order=flee } }";
    let checked = check(&format!("{text}{DECLARED}"));
    let node = &checked.main().blob.tree().nodes[1];
    assert_eq!(node.expressions().next().unwrap().terms, [Term::Key(0)]);
}

#[test]
fn each_mistake_in_a_node_is_one_error() {
    let cases = [
        (r#"A when="order == fele""#, "unknown-member at fele", "did you mean `flee`"),
        (r#"A when="order == Order.fele""#, "unknown-member at fele", "`Order` has no member"),
        (r#"A when="order == Ordre.flee""#, "unknown-enum at Ordre", "did you mean `Order`"),
        (r#"A when="ordr == flee""#, "unknown-key at ordr", "did you mean `order`"),
        (r#"A when="Tolt(flee)""#, "unknown-function at Tolt", "did you mean `Told`"),
        (r#"A when="order == 'flee'""#, "wrong-type at ==", "cannot take Order and string"),
        (r#"A when="order == axis""#, "wrong-type at ==", "Order and Axis"),
        (r#"A when="n == flee""#, "unknown-key at flee", "`Order.flee`"),
        (r#"A when="task == tree.chip""#, "unknown-tree at chip", "did you mean `chop`"),
        ("Told order=n", "wrong-type at n", "needs type Order"),
        (
            "SetBlackboard order axis",
            "bad-parameters at axis",
            "type Order, but the value has type Axis",
        ),
        ("Switch case=here { A }", "bad-parameters at here", "an int or an enum"),
        ("Switch case=order { A is=\"idle fele\"; B }", "unknown-member at fele", "`flee`"),
        ("Switch case=order { A is=idle; B is=\"work idle\" }", "duplicate-case at idle", "twice"),
        ("Switch case=order { A is=idle; B; Do }", "duplicate-default at Do", "only one"),
        ("Switch case=order { A; B }", "missing-case at Switch", "`Order`"),
        ("Switch case=ordr { A is=idle }", "unknown-key at ordr", "`order`"),
        ("Switch case=n { A is=idle }", "bad-case at idle", "not an int"),
        ("Switch case=n { A is=#true }", "bad-case at #true", "whole numbers"),
        ("Switch case=n out_of_range=wrap { A is=1 }", "bad-parameters at wrap", "no meaning"),
        ("Selector { A is=idle }", "misplaced-is at is", "child of a `Switch`"),
        ("Swich case=order { A is=idle }", "unknown-node at Swich", "`Switch`"),
        ("Slot jbo run=task", "unknown-slot at jbo", "did you mean `job`"),
        ("Slot run=task", "missing-parameter at Slot", "Slot NAME"),
        ("Slot job", "missing-parameter at Slot", "Slot NAME run="),
        ("Slot job rnu=task", "unknown-parameter at rnu", "did you mean `run`"),
        ("Slot job run=task plcae=here", "unknown-parameter at plcae", "`place`"),
        ("Slot job run=task place=n", "wrong-type at n", "vec2"),
        ("Slot job run=loaf", "misfit at loaf", "does not fit slot `job`"),
        ("Slot job run=chip", "unknown-tree at chip", "`chop`"),
        (
            r#"Sequence { SetBlackboard task "a ? chop : loaf"; Slot job run=task }"#,
            r#"misfit at "a ? chop : loaf""#,
            "tree `loaf`",
        ),
        ("Service every=1 { Slot job run=task; A }", "not-a-test at Slot", "test"),
        ("SendEvent alram value=here", "undeclared-event at here", "did you mean `alarm`"),
        ("SendEvent alarm value=order", "wrong-type at order", "has type Order"),
        ("SendEvent alarm to=who scope=group", "bad-parameters at group", "both"),
        ("CheckEvent alarm into=order", "wrong-type at order", "has type Order"),
        ("CheckEvent alarm scope=group", "unknown-word at group", "the agent's own"),
        ("Parallel policy=main successes=1 { A }", "bad-parameters at main", "both"),
        ("Parallel policy=main failures=1 { A }", "bad-parameters at main", "`failures`"),
        ("Parallel decide=at_end { A }", "bad-parameters at at_end", "anything to count"),
        ("Repeat pace=at_once { A }", "bad-parameters at at_once", "literal `times`"),
        ("UntilFail times=0 pace=at_once { A }", "bad-parameters at 0", "1 or more"),
        (r#"Repeat times="1 + 1" pace=at_once { A }"#, r#"bad-parameters at "1 + 1""#, "literal"),
    ];
    for (body, summary, words) in cases {
        with(body).has_error(summary, words);
    }
}

#[test]
fn each_mistake_in_a_declaration_is_one_error() {
    let keys = |keys: &str| format!("tree t {{ blackboard {{ {keys} }}; Root {{ A }} }}");
    let fitting = |key: &str| keys(key).replace("tree t", "tree t fits=job");
    let cases = [
        ("enum vec2 a b".into(), "bad-name at vec2", "built-in type"),
        (
            r#"tree t { Root interval=1 wake=" " { A } }"#.into(),
            r#"expected-name at " ""#,
            "an event",
        ),
        ("enum tree a b".into(), "bad-name at tree", "built-in type"),
        (format!("enum E; {}", keys("E e a")), "missing-value at E", "no members"),
        ("enum E a b a".into(), "duplicate-member at a", "twice"),
        ("enum E a-b".into(), "bad-name at a-b", "letters"),
        (
            format!("enum E {}", (0..1025).map(|it| format!("m{it} ")).collect::<String>()),
            "limit at E",
            "1,024",
        ),
        ("enum E a b; enum E a b; enum E b a".into(), "conflicting-declaration at E", "members"),
        ("event e int; event e int; event e Order".into(), "conflicting-declaration at e", "types"),
        ("event e Ordre".into(), "unknown-word at Ordre", "did you mean `Order`"),
        (
            "slot s; slot s; slot s { param a int }".into(),
            "conflicting-declaration at s",
            "parameters",
        ),
        ("slot s { param run int }".into(), "reserved-name at run", "`dynamic`"),
        ("action Z { param o Order fele }".into(), "unknown-member at fele", "`flee`"),
        (keys("Order o 1"), "bad-value at 1", "type Order takes one of its members"),
        (keys("tree task chip"), "unknown-tree at chip", "`chop`"),
        (keys("list l of=Thing"), "unknown-word at Thing", "`vec2`"),
        (keys("entity self"), "reserved-name at self", "expressions"),
        (fitting("Axis order scope=param"), "misfit at order", "type Axis here, but type Order"),
        (fitting("vec2 plase scope=param"), "misfit at plase", "did you mean `place`"),
        ("tree t fits=jbo { Root { A } }".into(), "unknown-slot at jbo", "`job`"),
        ("tree t fits=job { Root { Slot job run=none } }".into(), "cycle at Slot", "t -> t"),
        (
            "tree t { blackboard { tree k loaf }; Root { Slot job run=k } }".into(),
            "misfit at loaf",
            "`fits=job`",
        ),
        (
            format!(
                "{}; tree u {{ blackboard {{ tree k scope=group }}; Root {{ Slot job run=k }} }}",
                keys("tree k loaf scope=group")
            ),
            "misfit at loaf",
            "`job`",
        ),
        (
            format!(
                "{}; {}",
                keys("Order o work scope=group"),
                keys("Order o flee scope=group").replace("tree t", "tree u")
            ),
            "key-clash at o",
            "the group key `o` has the default work in tree `t`, but the default flee",
        ),
    ];
    for (text, summary, words) in cases {
        check(&format!("{text}{DECLARED}")).has_error(summary, words);
    }
}

#[test]
fn a_blob_holds_what_its_names_stand_for() {
    let checked =
        with(r#"Switch case=order { Slot job run=chop is="flee idle"; SendEvent alarm }"#);
    let tree = checked.main().blob.tree();
    assert_eq!(tree.enums.iter().map(|it| &it.name).collect::<Vec<_>>(), ["Axis", "Order"]);
    assert_eq!(tree.events[0].name, "alarm");
    let slot = &tree.nodes[2];
    assert_eq!(slot.property(Property::Is).unwrap().as_constant().unwrap().to_string(), "[2, 0]");
    let bound: Vec<_> =
        slot.bindings().iter().map(|(name, expr)| format!("{name}={}", expr.text)).collect();
    assert_eq!(bound, ["place=vec2(0, 0)", "order=work"]);
    assert!(slot.expressions().any(|it| it.as_constant() == Some(&Value::Tree(TreeId::new(7)))));
}

#[test]
fn the_source_hash_follows_members_trees_and_fits() {
    let text = format!(
        "tree main {{ blackboard {{ Order o }}; Root {{ A when=\"tree.chop != none\" }} }}{DECLARED}"
    );
    let hash = |text: &str| check(text).main().source_hash;
    for (old, new) in
        [("id=7", "id=8"), ("work flee", "work flee hide"), ("tree main", "tree main fits=job")]
    {
        assert_ne!(hash(&text), hash(&text.replace(old, new)), "{new}");
    }
    assert_eq!(hash(&text), hash(&text.replace("x y none", "x y")));
}

#[test]
fn a_tree_that_fits_and_is_at_fault_stops_those_that_could_run_it() {
    let text = "tree main { Root { Slot job run=none } }; tree bad fits=job { Root { Zzz } }";
    let checked = check(&format!("{text}{DECLARED}"));
    assert_eq!(checked.has_errors(&["unknown-node at Zzz"]).compiled(), ["chop", "loaf"]);
}

#[test]
fn many_trees_cannot_each_copy_a_huge_enum() {
    let members: String = (0..1024).map(|it| format!("m{it} ")).collect();
    let trees: String = (0..1100)
        .map(|it| format!("tree t{it} {{ blackboard {{ E e }}; Root {{ A }} }}\n"))
        .collect();
    check(&format!("enum E {members}\n{trees}")).has_error("limit at t1057", "members of `E`");
}

#[test]
fn the_new_traps_are_warned_of_and_sound_uses_are_not() {
    let cases = [
        ("Switch case=order { A is=idle }", "unhandled-member at Switch"),
        ("Switch case=order { A is=idle; B is=\"work flee\" }", ""),
        ("CheckEvent alram", "similar-name at alram"),
        ("Sequence { SendEvent alarms; CheckEvent alarms; SendEvent alarm }", ""),
        ("ResumingSequence { Repeat { A }; B }", "unreachable at B"),
        ("ResumingSequence { A; B }", ""),
        ("Sequence { Parallel policy=main { Repeat { A }; Do }; B }", "unreachable at B"),
        ("Sequence { Parallel policy=main { A; Repeat { Do } }; B }", ""),
        ("Sequence { Parallel successes=1 { Repeat { Do }; A }; B }", ""),
        ("Sequence { Repeat until=success { A }; B }", ""),
        ("Sequence { Repeat until=failure { A }; B }", "unreachable at B"),
        ("Selector { UntilSuccess { A }; B }", "unreachable at B"),
        ("Selector { UntilSuccess times=2 { A }; B }", ""),
        ("Sequence { Service every=1 { AlwaysFail { Do }; A }; Slot job run=task; B }", ""),
        ("PrioritySelector { Service every=1 { Do; Ready }; B }", "starved-siblings at Service"),
    ];
    for (body, wanted) in cases {
        assert_eq!(warnings(&with(body)).join(", "), wanted, "{body}");
    }
    let cases = [
        ("tree t { Root wake=hit { A } }", "unused-wake at hit"),
        ("tree t { Root interval=1 wake=alram { A } }", "similar-name at alram"),
        (
            "tree t { blackboard { vec2 p scope=group }; Root { Run to=p reached=p } }",
            "global-update at Run",
        ),
        (r#"tree t { blackboard { int n scope=group }; Root { SetBlackboard n "n + 1" } }"#, ""),
        (
            "tree t { blackboard { vec2 p scope=local }; Root { Slot job run=chop place=p } }",
            "unwritten-local at p",
        ),
        (
            "tree t { blackboard { vec2 p scope=local }; Root { Sequence { CheckEvent alarm into=p; Slot job run=chop place=p } } }",
            "",
        ),
        (
            "tree t { Root { Guard token=h { Slot job run=u } } }; tree u fits=job { Root { Guard token=h { A } } }",
            "nested-guard at Slot",
        ),
    ];
    for (text, wanted) in cases {
        assert_eq!(warnings(&check(&format!("{text}{DECLARED}"))).join(", "), wanted, "{text}");
    }
}

#[test]
fn easy_guesses_get_the_right_spelling() {
    for (body, error, words) in [
        (r#"A when="order == Order::Flee""#, "expression-syntax at ::", "after a dot"),
        (
            r#"Switch case=order { A is="idle, work"; B }"#,
            r#"bad-list at "idle, work""#,
            r#"`is="idle work"`"#,
        ),
        (r#"Switch case=order { A is="idle|work" }"#, r#"bad-list at "idle|work""#, "not `|`"),
        ("SendEvent alarm here", "unexpected-argument at here", "`value`, written as"),
        ("CheckEvent alarm value=here", "unknown-property at value", "`into`"),
        ("SendEvent alarm to=group", "unknown-key at group", "`scope=group`"),
        ("Slot chop", "unknown-slot at chop", "that is a tree"),
        ("Slot job tree=task", "unknown-parameter at tree", "`run`, `place` or `order`"),
        ("Service every=1 { A; Do }", "not-a-test at A", "the service first"),
    ] {
        with(body).has_error(error, words);
    }
    check(r#"tree t { Root interval=1 wake="hit, seen" { A } }"#)
        .has_error(r#"bad-list at "hit, seen""#, r#"`wake="hit seen"`"#);
    check("tree main { blackboard { entity group }; Root { SendEvent hi to=group } }").main();
}

#[test]
fn slips_that_would_run_without_a_sign_are_warned_of() {
    let gates = |names: &[&str]| {
        let gate = |name| format!("CooldownGate seconds=1 shared={name} {{ A }}; ");
        format!("Selector {{ {} }}", names.iter().map(gate).collect::<String>())
    };
    for (body, wanted) in [
        ("Parallel successes=3 { A; B }".into(), "successes-out-of-range at 3"),
        ("Parallel successes=0 { A; B }".into(), "successes-out-of-range at 0"),
        ("Parallel successes=2 failures=2 { A; B }".into(), ""),
        ("Parallel failures=3 { A; B }".into(), "failures-out-of-range at 3"),
        ("Parallel failures=0 { A; B }".into(), "failures-out-of-range at 0"),
        ("Parallel successes=n { A; B }".into(), ""),
        (gates(&["magik", "magic", "magic"]), "similar-name at magik"),
        (gates(&["magic", "magik"]), "similar-name at magik"),
        (gates(&["magic", "melee", "spell1", "spell2"]), ""),
    ] {
        assert_eq!(warnings(&with(&body)).join(", "), wanted, "{body}");
    }
    let forgetful = "tree t fits=job { blackboard { vec2 place }; Root { Run to=place } }";
    assert_eq!(warnings(&check(&format!("{forgetful}{DECLARED}"))), ["unbound-key at place"]);
}

#[test]
fn a_mistake_in_a_list_of_members_or_trees_is_one_error() {
    for (key, step, error, help) in [
        ("list plan of=Mod", "NoOp", "unknown-word at Mod", "`Mood`"),
        ("list plan of=list", "NoOp", "unknown-word at list", "the game"),
        ("list plan of=Mood { - calm; - angyr }", "NoOp", "unknown-member at angyr", "`angry`"),
        ("list plan of=tree { - mian }", "NoOp", "unknown-tree at mian", "`main`"),
        ("list plan calm of=Mood", "NoOp", "bad-value at calm", "- NAME"),
        ("list plan of=Mood { - calm angry }", "NoOp", "bad-value at - calm angry", "- NAME"),
        (
            "list plan of=Mood",
            "SetBlackboard plan \"push(plan, clam)\"",
            "unknown-member at clam",
            "`calm`",
        ),
        (
            "list plan of=Mood",
            "SetBlackboard plan \"push(plan, 1)\"",
            "wrong-type at push",
            "the list holds",
        ),
    ] {
        check(&format!(
            "enum Mood calm angry; tree main {{ blackboard {{ {key} }}; Root {{ {step} }} }}"
        ))
        .has_error(error, help);
    }
}

#[test]
fn a_mistake_with_a_function_is_one_error() {
    let health = "function Health float { param of entity }";
    for (declared, body, error, help) in [
        (
            "function Health",
            "NoOp when=\"Health() > 1\"",
            "missing-value at function Health",
            "function Health float",
        ),
        ("function Health flaot", "NoOp when=\"Health() > 1\"", "unknown-word at flaot", "`float`"),
        (
            "function Health float { output rest int }",
            "NoOp",
            "condition-output at rest",
            "its result",
        ),
        ("function min float", "NoOp", "bad-name at min", "another name"),
        (health, "Health of=target", "function-as-node at Health", "`Health(…)`"),
        (health, "NoOp when=\"Health(target)\"", "wrong-type at \"Health(target)\"", "compare it"),
        (health, "NoOp when=\"Health(n) > 1\"", "wrong-type at n", "entity"),
        (health, "NoOp when=\"Helth(target) > 1\"", "unknown-function at Helth", "`Health`"),
        (health, "NoOp when=\"Health > 1\"", "unknown-key at Health", "`Health()`"),
    ] {
        check(&format!("{declared}\n{}", tree(body))).has_error(error, help);
    }
    let repeated = check(&format!("function Age int\nfunction Age float\n{}", tree("NoOp")));
    assert!(repeated.errors().next().unwrap().message.to_string().contains("types"));
}

#[test]
fn a_games_function_comes_before_a_later_built_in_one() {
    let checked =
        check(&format!("function sign string\n{}", tree("SetBlackboard mood \"sign()\"")));
    let blob = &checked.main().blob;
    assert_eq!(blob.tree().game_nodes[0].to_string(), "function sign string");
    assert_eq!(blob.version(), 2);
}
