//! Plans, subtrees and scopes.

use arbory_import::RemarkKind::{Changed, Unconverted};

use super::*;

fn subtree(plan: &str) -> Resource {
    resource("BTSubtree", r#"subtree = ExtResource("ai/sub.tres")"#).planning(plan)
}

#[track_caller]
fn both(main: String, sub: String) -> Done {
    import_all(&[("Main.tres", &main), ("sub.tres", &sub)])
}

#[test]
fn a_plan_gives_keys_their_types_and_defaults() {
    let plan = var("rate", 3, "2")
        + &var("posts", 35, "PackedVector2Array(0, 1, 2, 3)")
        + &var("foe", 24, "null")
        + &var("tint", 20, "Color(1, 0, 0, 1)");
    main(&plan, act("a"))
        .holds(&["float rate 2.0", "entity foe"])
        .marks(Unconverted, "`Color(1, 0, 0, 1)`")
        .passes(r#"expect "posts[1] == vec2(2, 3)""#);
}

#[test]
fn a_bound_variable_follows_its_property_both_ways() {
    let plan = var("hp", 3, "0.0") + r#"binding/hp = NodePath(".:health")"#;
    main(&plan, set("hp", 2, saved("1.0"))).passes(
        r#"stub GetFloat gives="property == 'health' ? 9 : 0"; tick; called SetFloat property=health value=8
        stub GetFloat gives=3; tick; called SetFloat value=2"#,
    );
}

#[test]
fn a_path_is_prefetched_unless_the_plan_says_not() {
    let plan = var("gun", 22, "NodePath(\"Arm/Gun\")");
    let fire = resource("BTCallMethod", r#"method = &"fire""#)
        .with("node", resource("BBNode", r#"value_source = 1 | variable = &"gun""#));
    main(&plan, fire.clone()).passes(r#"stub NodeAt gives="path == 'Arm/Gun' ? self : none"; tick status=success; expect "gun == self""#);
    main(&(plan + "prefetch_nodepath_vars = false"), fire)
        .passes(r#"tick; called CallMethod node="Arm/Gun""#);
}

#[test]
fn a_subtree_maps_overrides_inherits_and_keeps_its_own() {
    let plan = var("total", 2, "0") + &var("step", 2, "1") + &var("own", 2, "0");
    let steps = [
        set("total", 1, variable("step")),
        set("total", 1, variable("bonus")),
        set("own", 0, saved("5")),
        set("scratch", 0, saved("5")),
    ];
    let mapping = "mapping/total = &\"score\"\n";
    let calls = sequence([subtree(mapping), subtree(&(var("step", 2, "10") + mapping))]);
    let outer = var("score", 2, "0")
        + &var("bonus", 2, "100")
        + &var("own", 2, "1")
        + &var("scratch", 2, "2")
        + &var("step", 2, "7");
    both(tres(&outer, calls), tres(&plan, sequence(steps)))
        .unmarked()
        .passes(r#"tick; expect "score == 211 && own == 1 && scratch == 2""#);
}

#[test]
fn a_write_that_reaches_the_caller_is_reported() {
    both(tres(&var("n", 2, "1"), subtree("")), tres("", set("n", 1, saved("1"))))
        .marks(Changed, "the caller sees the write");
}

#[test]
fn a_subtrees_variables_reach_a_method_through_agent_keys() {
    both(
        tres("", subtree(&var("power", 3, "4.0"))),
        tres(&var("power", 3, "1.0"), call("hit", [variable("power")])),
    )
    .passes(r#"tick; called CallMethod arguments=sub_power; expect "sub_power == 4""#);
}

#[test]
fn a_new_scope_hides_its_variables() {
    let plan = var("n", 2, "5") + &var("out", 2, "0") + "mapping/out = &\"got\"";
    let scope = resource("BTNewScope", "")
        .planning(&plan)
        .over([sequence([set("n", 1, saved("1")), set("out", 0, variable("n"))])]);
    main(&(var("n", 2, "1") + &var("got", 2, "0")), scope)
        .passes(r#"tick 2; expect "n == 1 && got == 7""#);
}

#[test]
fn missing_and_circular_subtrees_are_marked() {
    main("", subtree("")).marks(Unconverted, "`res://ai/sub.tres` was not found");
    both(tres("", subtree("")), tres("", subtree(""))).marks(Unconverted, "cannot recurse");
}

#[test]
fn a_plan_may_have_a_file_of_its_own() {
    let plan =
        format!("[gd_resource type=\"BlackboardPlan\" format=3]\n[resource]\n{}", var("n", 2, "4"));
    let tree = tres("", act("a").and(r#"metadata/plan = ExtResource("plan.tres")"#))
        + r#"blackboard_plan = ExtResource("plan.tres")"#;
    import_all(&[("Main.tres", &tree), ("plan.tres", &plan)]).passes(r#"expect "n == 4""#);
    import_all(&[("Main.tres", &tree)]).marks(Unconverted, "`res://plan.tres` was not found");
}

#[test]
fn a_mapping_between_types_is_reported() {
    both(
        tres(&var("n", 2, "1"), subtree(r#"mapping/x = &"n""#)),
        tres(&var("x", 3, "1.0"), act("a")),
    )
    .marks(Changed, "`x` has type int, and cannot hold type float");
}
