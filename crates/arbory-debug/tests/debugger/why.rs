//! Each reason for which a node runs, or does not.

use arbory::TreeEvent;
use arbory_debug::protocol::*;

use crate::rig::*;

/// A tree with this under its `Root`, after some frames.
fn after(frames: usize, top: &str) -> Rig {
    let mut rig =
        Rig::new(&format!("tree t id=1 {{ blackboard {{ int n 1 }}; Root {{ {top} }} }}"), 1);
    rig.run(frames);
    rig
}

#[test]
fn a_running_node_says_what_kept_its_rivals_out() {
    let mut rig = Rig::new(SENTRY, 1);
    assert_eq!(rig.page.why("Reload"), ["Reload: NotTicked"]);
    rig.set(0, "enemy", true);
    rig.run(2);
    assert_eq!(
        rig.page.why("Reload"),
        [
            "Reload: running",
            "- Shoot: Success",
            "- Fight: running, when `enemy` is true",
            "- Flee: ConditionFalse, when `hp < 30` is false hp=100",
        ]
    );
    assert_eq!(rig.page.why("Root"), ["Root: running", "- PrioritySelector: running"]);
}

#[test]
fn a_node_that_was_never_reached_names_the_ancestor_or_the_sibling() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.set(0, "hp", 20_i64);
    rig.run(1);
    let flee = "Flee: running, when `hp < 30` is true hp=20";
    assert_eq!(rig.page.why("Idle"), ["Idle: behind Flee".into(), format!("- {flee}")]);
    assert_eq!(
        rig.page.why("Shoot"),
        ["Shoot: under Fight".into(), "- Fight: behind Flee".into(), format!("- - {flee}")]
    );

    let mut rig = after(1, r#"Sequence { CheckBlackboard "n > 1 && Sunny()" name="Test"; Work }"#);
    assert_eq!(
        rig.page.why("Work"),
        ["Work: behind Test", "- Test: Failure, expression `n > 1 && Sunny()` is false n=1"]
    );
}

#[test]
fn an_abort_names_the_branch_or_the_condition_behind_it() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.set(0, "enemy", true);
    rig.run(1);
    rig.set(0, "hp", 20_i64);
    rig.run(3);
    assert_eq!(rig.page.why("Fight")[0], "Fight: interrupted by Flee");
    assert_eq!(rig.page.view().why.as_ref().unwrap().causes[0].ago, 0.2);
    assert_eq!(
        rig.page.why("Reload")[..2],
        ["Reload: under Fight", "- Fight: interrupted by Flee"]
    );

    rig.set(0, "hp", 40_i64);
    rig.run(1);
    assert_eq!(
        rig.page.why("Run"),
        ["Run: aborted with Flee", "- Flee: ConditionFalse, when `hp < 30` is false hp=40"]
    );
    rig.run(1);
    assert_eq!(rig.page.why("Run")[0], "Run: under Flee");
}

#[test]
fn each_step_of_admission_is_named() {
    let why = |frames, node: &str| {
        after(frames, &format!("PrioritySelector {{ {node}; Work }}")).page.why("It")
    };
    assert_eq!(
        why(1, r#"NoOp name="It" enabled="n == 0""#),
        ["It: Disabled, enabled `n == 0` is false n=1"]
    );
    assert_eq!(why(4, r#"NoOp name="It" interval=1"#), ["It: interval 0.7"]);
    assert_eq!(
        why(1, r#"NoOp name="It" when="!Sunny()""#),
        ["It: ConditionFalse, when `!Sunny()` is false Sunny=true"]
    );
    assert_eq!(
        why(2, r#"Work name="It" when="n > 0" while="n > 1""#),
        ["It: ConditionFalse, while `n > 1` is false n=1"]
    );
    assert_eq!(why(6, r#"CooldownGate seconds=2 name="It" { NoOp }"#), ["It: cooldown 1.5"]);
    assert_eq!(
        why(3, r#"Filter limit=1 name="It" { NoOp }"#),
        ["It: LimitReached, limit `1` is 1"]
    );
    assert_eq!(why(1, r#"Shirk name="It""#), ["It: CannotRun"]);
    assert_eq!(why(1, r#"Filter name="It" { Shirk }"#), ["It: ChildClosed", "- Shirk: CannotRun"]);
}

#[test]
fn limits_and_tokens_are_named() {
    let mut rig = after(3, "TimeLimit seconds=0.2 { Work }");
    assert_eq!(rig.page.why("Work"), ["Work: aborted with TimeLimit", "- TimeLimit: TimeUp"]);

    let guards = r#"Parallel { Guard token=hand { Work }; Guard token=hand busy=wait name="Second" { NoOp } }"#;
    assert_eq!(
        after(2, guards).page.why("NoOp"),
        ["NoOp: waits under Second", "- Second: running", "- - Second: TokenTaken"]
    );
}

#[test]
fn a_choice_shows_its_grounds() {
    let mut rig = after(2, r#"Switch case="n + 0" { NoOp name="Zero"; Work name="One" }"#);
    assert_eq!(
        rig.page.why("Zero"),
        ["Zero: lost to One", "- Switch: running, case `n + 0` is 1 n=1"]
    );

    let mut rig = after(2, r#"Switch case=n dynamic=#true { Work name="Zero"; Work name="One" }"#);
    rig.set(0, "n", 0_i64);
    rig.run(2);
    assert_eq!(
        rig.page.why("One"),
        ["One: interrupted by Zero", "- Zero: running", "- Switch: running, case `n` is 0"]
    );

    let mut rig = after(
        2,
        r#"UtilitySelector { NoOp name="Low" weight=0.5; Work name="High" weight="n * 2.0" }"#,
    );
    assert_eq!(
        rig.page.why("Low"),
        ["Low: lost to High, weight `0.5` is 0.5", "- High: running, weight `n * 2.0` is 2.0 n=1"]
    );
}

#[test]
fn a_failure_is_put_down_to_the_last_of_several_passes_in_a_tick() {
    let steps =
        r#"NoOp name="Gate" when="n < 2"; SetBlackboard n 2; AlwaysFail name="Dud" { NoOp }"#;
    let mut rig = after(1, &format!("Repeat times=2 pace=at_once {{ Sequence {{ {steps} }} }}"));
    assert_eq!(
        rig.page.why("Sequence"),
        ["Sequence: Failure", "- Gate: ConditionFalse, when `n < 2` is false n=2"]
    );
}

fn ring(rig: &mut Rig) {
    rig.crowd.send(rig.agent(0), TreeEvent::new("ring", None)).unwrap();
}

/// A tree in which this node is first ticked when the event `ring` is 2 s old.
fn too_late(node: &str) -> Rig {
    let mut rig = after(0, &format!("Sequence {{ Wait seconds=1.9; {node} }}"));
    ring(&mut rig);
    rig.run(20);
    rig
}

#[test]
fn a_check_says_that_its_event_expired_until_another_comes() {
    let mut rig = too_late("WaitUntil { CheckEvent ring; Work }");
    let expired = "CheckEvent: ring expired, 2 > 1";
    assert_eq!(rig.page.why("CheckEvent"), [expired]);
    assert_eq!(rig.page.why("Work"), ["Work: behind CheckEvent".into(), format!("- {expired}")]);
    ring(&mut rig);
    rig.run(1);
    assert_eq!(rig.page.why("CheckEvent"), ["CheckEvent: Success"]);

    let mut rig = after(20, "WaitUntil { CheckEvent ring }");
    assert_eq!(rig.page.why("CheckEvent"), ["CheckEvent: Failure"], "nothing was sent");
    assert_eq!(rig.page.why("WaitUntil"), ["WaitUntil: running"]);
}

#[test]
fn a_node_that_runs_on_names_the_expired_event_of_its_test() {
    for node in [
        r#"WaitUntil name="It" { CheckEvent ring }"#,
        r#"WaitUntil name="It" { Sequence { Sunny; CheckEvent ring } }"#,
        r#"Interruptor name="It" { CheckEvent ring; Work }"#,
        r#"UntilSuccess name="It" { CheckEvent ring }"#,
        r#"Selector name="It" { CheckEvent ring; Work }"#,
    ] {
        let why = too_late(node).page.why("It");
        assert_eq!(why[..2], ["It: running", "- CheckEvent: ring expired, 2 > 1"], "{node}");
    }
    let why = too_late("Interruptor { CheckEvent ring; Work }").page.why("Work");
    assert_eq!(why.iter().filter(|it| it.contains("expired")).count(), 1, "{why:?}");

    let mut rig =
        too_late("Selector { TimeLimit seconds=0.5 { WaitUntil { CheckEvent ring } }; Work }");
    rig.run(5);
    assert_eq!(
        rig.page.why("TimeLimit"),
        ["TimeLimit: TimeUp", "- CheckEvent: ring expired, 2.4 > 1"]
    );
}

#[test]
fn an_event_that_expires_beside_a_failing_check_is_one_moment() {
    let mut rig = after(3, "WaitUntil { CheckEvent ring within=0.05 }");
    let before = rig.page.moments.len();
    ring(&mut rig);
    rig.run(5);
    assert_eq!(rig.page.moments.len(), before + 1);
    assert!(rig.page.why("CheckEvent")[0].starts_with("CheckEvent: ring expired, 0.5 > 0.05"));
}

/// A sentry that is paused at the step at which Flee has just aborted Fight.
fn at_the_abort() -> Rig {
    let mut rig = Rig::new(SENTRY, 1);
    rig.set(0, "enemy", true);
    rig.run(2);
    let (trigger, whom) = (Trigger::Abort { node: 5 }, Whom::Any);
    let breakpoint = Breakpoint { id: 1, tree: "1".into(), trigger, whom, condition: None };
    rig.ask(Request::SetBreakpoints { breakpoints: vec![breakpoint] });
    rig.set(0, "hp", 20_i64);
    rig.run(1);
    assert_eq!(rig.page.step(), "Aborted Fight");
    rig
}

#[test]
fn within_a_frame_a_node_that_has_opened_is_not_called_closed() {
    let mut rig = at_the_abort();
    assert_eq!(rig.page.why("Flee"), ["Flee: Open, when `hp < 30` is true hp=20"]);
    assert_eq!(rig.page.why("Run"), ["Run: NotYet"]);
    let flee = rig.page.node("Flee").index;
    assert!(rig.page.view().trees[0].nodes.iter().all(|it| it.index != flee), "it has no mark");

    let (moment, step) = (rig.page.view().moment, rig.page.view().step.unwrap());
    rig.page.ask(Request::Seek { moment: Some(moment), step: Some(step - 1) });
    assert_eq!(
        rig.page.why("Reload")[..2],
        ["Reload: aborted with Fight", "- Fight: interrupted by Flee"]
    );
}

#[test]
fn an_end_is_not_taken_for_a_reset() {
    let mut rig = after(1, "Parallel { Work; End }");
    assert_eq!(rig.page.why("Work"), ["Work: ended by End"]);
    assert_eq!(rig.page.why("Root")[0], "Root: Success");
}

#[test]
fn a_function_is_shown_with_the_value_that_it_gave() {
    let mut rig = after(1, r#"Work when="Hour() + n > 12""#);
    assert_eq!(
        rig.page.why("Work"),
        ["Work: ConditionFalse, when `Hour() + n > 12` is false Hour=9 n=1"]
    );
}
