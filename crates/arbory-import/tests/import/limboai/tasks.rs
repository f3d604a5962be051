//! Each built-in task gives what LimboAI's own gives, tick by tick.

use arbory_import::RemarkKind::{Changed, Unconverted};

use super::*;

fn around_a(class: &str, properties: &str) -> Done {
    main("", resource(class, properties).over([act("a")]))
}

#[test]
fn a_dynamic_selector_aborts_after_the_earlier_child_has_ticked() {
    main("", resource("BTDynamicSelector", "").over([act("a"), act("b")])).passes(
        r#"stub A failure; stub B running; tick; stub A running
        tick status=running trace="enter A, run A, abort B""#,
    );
    main("", sequence([act("a"), act("b")])).passes("stub B running; tick 3; called A times=1");
}

#[test]
fn empty_composites_and_decorators() {
    for (class, status) in [
        ("BTSequence", "success"),
        ("BTSelector", "failure"),
        ("BTDynamicSelector", "success"),
        ("BTRandomSequence", "success"),
        ("BTRandomSelector", "failure"),
        ("BTProbabilitySelector", "failure"),
        ("BTParallel", "failure"),
        ("BTAlwaysSucceed", "success"),
        ("BTInvert", "failure"),
        ("BTFail", "failure"),
    ] {
        main("", resource(class, "")).passes(&format!("tick status={status}"));
    }
}

#[test]
fn a_probability_selector_keeps_its_weights_and_may_stop_at_a_failure() {
    let weighted = |stem, weight: &str| act(stem).and(&format!("metadata/_weight_ = {weight}"));
    let children = [weighted("a", "1000000.0"), act("b"), weighted("c", "0.0")];
    main("", resource("BTProbabilitySelector", "").over(children.clone())).passes(
        "stub A failure; stub B failure; tick status=failure; called B times=1; called C times=0",
    );
    main("", resource("BTProbabilitySelector", "abort_on_failure = true").over(children))
        .passes("stub A failure; tick status=failure; called B times=0; stub A success; tick status=success");
}

#[test]
fn parallel() {
    let parallel = |successes: u8, failures: u8, repeat: bool| {
        let counts = format!(
            "num_successes_required = {successes} | num_failures_required = {failures} | repeat = {repeat}"
        );
        main("", resource("BTParallel", &counts).over([act("a"), act("b")]))
    };
    parallel(1, 1, false)
        .unmarked()
        .passes("stub B failure; tick status=success; called B times=1");
    parallel(2, 1, false)
        .unmarked()
        .passes("stub B running success; tick status=running; tick status=success");
    parallel(1, 2, false)
        .passes("stub A failure; stub B running failure; tick status=running; tick status=failure");
    parallel(3, 1, false).passes("tick status=failure");
    parallel(3, 1, true)
        .unmarked()
        .passes("tick 3 status=running; called A times=3; stub B failure; tick status=failure");
    parallel(2, 1, true)
        .marks(Changed, "only this tick's")
        .passes("stub B running; tick 2; stub A failure; tick status=failure");
    parallel(2, 2, false).marks(Changed, "too few children");
}

#[test]
fn loops() {
    around_a("BTRepeat", "times = 3")
        .passes("stub A failure; tick 2 status=running; tick status=success");
    around_a("BTRepeat", "times = 3 | abort_on_failure = true")
        .passes("tick status=running; stub A failure; tick status=failure");
    around_a("BTRepeat", "forever = true")
        .passes("stub A failure; tick 9 status=running; called A times=9");
    around_a("BTRepeatUntilFailure", "")
        .passes("tick status=running; stub A failure; tick status=success");
    around_a("BTRepeatUntilSuccess", "")
        .passes("stub A failure; tick status=running; stub A success; tick status=success");
}

#[test]
fn for_each_stops_at_a_failure_and_succeeds_for_no_items() {
    let walk = resource("BTForEach", r#"array_var = &"all" | save_var = &"one""#);
    let walk = walk.over([sequence([check("one", 1, saved("5")), set("sum", 1, variable("one"))])]);
    main(&var("all", 28, "[1, 2, 7, 3]"), walk.clone())
        .passes(r#"tick 2 status=running; tick status=failure; expect "sum == 3""#);
    main(&var("all", 28, "[]"), walk).passes("tick status=success");
}

#[test]
fn limits_and_chances() {
    around_a("BTRunLimit", "").passes("stub A failure; tick 2; stub A success; tick status=success; tick status=failure; called A times=3");
    around_a("BTRunLimit", "run_limit = 2 | count_policy = 2")
        .passes("stub A failure; tick 5; called A times=2");
    around_a("BTRunLimit", "run_limit = 0").passes("tick status=failure; called A times=0");
    around_a("BTProbability", "run_chance = 0.0").passes("tick status=failure");
    around_a("BTProbability", "run_chance = 1.0").passes("tick status=success");
}

#[test]
fn times() {
    around_a("BTTimeLimit", "time_limit = 0.2").passes(
        r#"stub A running; tick 2 status=running; tick status=failure trace="run A, abort A""#,
    );
    around_a("BTDelay", "seconds = 0.0")
        .passes("tick status=running; called A times=0; tick status=success");
    main("", resource("BTWait", "duration = 0.30000000000000004"))
        .unmarked()
        .passes("tick 3 status=running; tick status=success");
    main("", resource("BTWaitTicks", "num_ticks = 2"))
        .passes("tick 2 status=running; tick status=success");
    main("", resource("BTRandomWait", ""))
        .holds(&["random(1.0, 2.0)"])
        .passes("tick 10 status=running");
}

#[test]
fn a_cooldown_follows_a_success() {
    around_a("BTCooldown", "duration = 0.25").passes("stub A failure; tick; stub A success; tick status=success; tick 2 status=failure; tick status=success");
    around_a("BTCooldown", "trigger_on_failure = true")
        .passes("stub A failure; tick 5; called A times=1");
    around_a("BTCooldown", "duration = 0.35 | start_cooled = true")
        .passes("tick 3; called A times=0; tick 2; called A times=1");
}

#[test]
fn a_cooldowns_variable_can_be_read_and_cleared() {
    let cooldown =
        resource("BTCooldown", r#"duration = 0.25 | cooldown_state_var = &"hot""#).over([act("a")]);
    main(&var("hot", 1, "true"), sequence([check("hot", 0, saved("false")), cooldown]))
        .never_reports("32 bits")
        .passes(
            "tick status=success; expect hot; tick 2 status=failure; tick status=success
        set hot #false; tick status=success; called A times=3",
        );
}

#[test]
fn variables_are_worked_on_as_in_godot() {
    let plan = var("n", 2, "7")
        + &var("x", 3, "7.0")
        + &var("at", 5, "Vector2(1, 2)")
        + &var("far", 3, "inf");
    let steps = [
        set("n", 4, saved("2")),
        set("n", 6, saved("3")),
        set("n", 5, saved("10")),
        set("x", 4, saved("2")),
        set("at", 1, saved("Vector2(1, -1)")),
        set("at", 3, variable("x")),
        set("word", 0, saved("\"hi\"")),
        check("far", 3, variable("x")),
        check("foe", 0, resource("BBVariant", "")),
    ];
    main(&plan, sequence(steps)).unmarked().holds(&["entity foe"]).passes(
        r#"tick status=success; expect "n == 7 && x == 3.5 && at == vec2(7, 3.5) && word == 'hi'""#,
    );
    main(&plan, set("n", 9, saved("1"))).marks(Unconverted, "bits");
    main(&plan, check("at", 5, saved("null"))).marks(Changed, "only an entity can be null");
}

#[test]
fn every_check() {
    for (number, holds) in [false, true, true, false, false, true].into_iter().enumerate() {
        let status = if holds { "success" } else { "failure" };
        main(&var("n", 2, "1"), check("n", number as u8, saved("2")))
            .passes(&format!("tick status={status}"));
    }
    main("", resource("BTCheckTrigger", r#"variable = &"hit""#))
        .passes(r#"set hit #true; tick status=success; tick status=failure"#);
}

#[test]
fn a_whole_number_does_not_cut_a_property() {
    let above = resource("BTCheckAgentProperty", r#"property = &"hp" | check_type = 3"#)
        .with("value", saved("5"));
    let hurt = resource("BTSetAgentProperty", r#"property = &"hp" | operation = 2"#)
        .with("value", saved("1"));
    main("", sequence([above, hurt])).passes(
        "stub GetFloat gives=5.5; tick status=success; called SetFloat property=hp value=4.5",
    );
}

#[test]
fn animations() {
    let on = |class, properties| {
        resource(class, properties).with("animation_player", node("Rig/Player"))
    };
    let steps = [
        on("BTPlayAnimation", r#"animation_name = &"hit" | speed = 2.0 | await_completion = 1.5"#),
        on("BTAwaitAnimation", r#"animation_name = &"hit" | max_time = 0.0"#),
        on("BTPauseAnimation", ""),
        on("BTStopAnimation", "keep_state = true"),
    ];
    main("", sequence(steps)).unmarked().passes(
        r#"tick; called PlayAnimation animation=hit player="Rig/Player" speed=2 blend=-1
        called AwaitAnimation limit=1.5 times=1; called PauseAnimation; called StopAnimation keep_state=#true"#,
    );
    main("", resource("BTPauseAnimation", "")).marks(Unconverted, "`animation_player`");
}

#[test]
fn methods_expressions_and_prints_name_keys() {
    let evaluate =
        r#"expression_string = "n + hp + a.n + len('n')" | input_names = PackedStringArray("n")"#;
    let steps = [
        call("hit", [variable("now"), saved("Vector2(1, 2)"), saved("&\"x\"")])
            .and(r#"result_var = &"hp""#),
        resource("BTEvaluateExpression", evaluate)
            .with("node", node("Arm"))
            .listing("input_values", [saved("-2")]),
        resource(
            "BTConsolePrint",
            r#"text = "%s" | bb_format_parameters = PackedStringArray("hp")"#,
        ),
    ];
    main(&var("hp", 2, "1"), sequence(steps)).passes(
        r#"tick; called CallMethod method=hit arguments="now_, Vector2(1, 2), \"x\"" into=hp
        called Evaluate node=Arm expression="(-2) + self.hp + a.n + len('n')"; called Print text="%s" arguments=hp"#,
    );
}

#[test]
fn comments_become_notes_and_disabled_tasks_do_not_run() {
    let (off, comment) =
        (act("b").and("_enabled = false"), resource("BTComment", r#"custom_name = "Why""#));
    let tasks = [comment.clone(), act("a").and(r#"custom_name = "Go""#), off.clone()];
    main("", sequence(tasks))
        .holds(&["name=\"Go\" note=\"Why\""])
        .passes("tick status=success; called B times=0");
    main("", resource("BTInvert", "").over([comment, off.clone(), act("a"), act("c")]))
        .marks(Changed, "draft")
        .passes(r#"tick status=failure trace="enter A, run A, exit A""#);
    main("", off).passes("tick status=failure");
    let described = tres("", act("a")) + "description = \"[b]Bold[/b] a[0]\"";
    import_all(&[("Main.tres", &described)]).holds(&["note=\"Bold a[0]\""]);
}

#[test]
fn a_blocked_cooldown_is_a_failure_that_counts() {
    let cooldown = resource("BTCooldown", "duration = 0.15").over([act("a")]);
    main("", resource("BTRunLimit", "count_policy = 1").over([cooldown]))
        .passes("tick 9; called A times=1");
}
