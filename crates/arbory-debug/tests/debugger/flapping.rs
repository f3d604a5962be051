//! Agents that keep switching, and what is offered for that.

use arbory_debug::protocol::*;

use crate::rig::*;

/// Turns one agent's key over at the start of each period.
fn dither(rig: &mut Rig, agent: usize, key: &str, period: usize, times: usize) {
    for turn in 0..times {
        rig.set(agent, key, turn % 2 == 0);
        tick(&mut rig.crowd, period);
    }
    rig.settle();
}

const TWO_MINDS: &str = r#"tree t id=1 {
    blackboard { bool near }
    Root { PrioritySelector {
        Filter { Sequence name="Escape" when=near { Work } }
        Parallel { Work name="Chase"; Work }
    } }
}"#;

#[test]
fn flapping_is_more_than_four_switches_in_a_second() {
    let mut rig = watched(TWO_MINDS, 400);
    rig.run(1);
    dither(&mut rig, 333, "near", 3, 10);
    assert_eq!(alerts(&rig), [], "four in a second");

    dither(&mut rig, 333, "near", 2, 10);
    let [
        Alert {
            trouble: Trouble::Flapping { first, second, switches }, count, agents, remedy, ..
        },
    ] = alerts(&rig)
    else {
        panic!("{:?}", alerts(&rig))
    };
    assert_eq!((&*first.label, &*second.label, *switches), ("Escape", "Parallel (Chase)", 5));
    assert_eq!((*count, &*agents[0].name), (1, "#333"));
    let at = Branch { node: rig.page.node("Escape"), label: "Escape".into() };
    assert_eq!(*remedy, Remedy::LooserWhile { at, when: "near".into() });

    rig.run(35);
    assert_eq!(alerts(&rig), [], "it has calmed down");
    rig.ask(Request::WatchCrowd { limits: Some(Limits { switches: 3, stuck_seconds: 99.0 }) });
    dither(&mut rig, 333, "near", 3, 10);
    assert_eq!(alerts(&rig).len(), 1);
}

#[test]
fn a_branch_that_keeps_butting_in_and_finishing_flaps() {
    let text = r#"tree t id=1 { Root { Selector dynamic=#true {
        Sequence name="Glance" interval=0.3 { Wait seconds=0.1 }
        Work
    } } }"#;
    let mut rig = watched(text, 20);
    rig.run(30);
    let [Alert { count: 20, remedy: Remedy::Cooldown { at }, agents, .. }] = alerts(&rig) else {
        panic!("{:?}", alerts(&rig))
    };
    assert_eq!((&*at.label, agents.len()), ("Glance", 10));
}

#[test]
fn a_utility_selector_is_offered_inertia_and_a_parallel_does_not_flap() {
    let tree =
        |top: &str| format!("tree t id=1 {{ blackboard {{ bool near }}; Root {{ {top} }} }}");
    let mut rig = watched(
        &tree(r#"UtilitySelector dynamic=#true { Work weight="near ? 2 : 0"; Work weight=1 }"#),
        1,
    );
    dither(&mut rig, 0, "near", 1, 20);
    assert!(matches!(alerts(&rig), [Alert { remedy: Remedy::Inertia { .. }, .. }]));

    let mut rig = watched(&tree("ParallelFlexible { Work when=near; Work }"), 1);
    dither(&mut rig, 0, "near", 1, 20);
    assert_eq!(alerts(&rig), []);
}

/// The branches of the one alert, and its remedy, after one of many agents has had `near` turned over and over.
fn diagnosis(top: &str) -> Option<String> {
    let text = format!("tree t id=1 {{ blackboard {{ bool near; int n }}; Root {{ {top} }} }}");
    let mut rig = watched(&text, 100);
    dither(&mut rig, 77, "near", 1, 20);
    let alert = match alerts(&rig) {
        [] => return None,
        [alert] => alert,
        several => panic!("{several:?}"),
    };
    let Trouble::Flapping { first, second, switches } = &alert.trouble else { panic!("{alert:?}") };
    assert_eq!((alert.count, &*alert.agents[0].name), (1, "#77"), "{top}");
    assert!((9..=11).contains(switches), "{switches} in {top}");
    let remedy = match &alert.remedy {
        Remedy::LooserWhile { at, .. } => format!("while on {}", at.label),
        Remedy::Cooldown { at } => format!("cooldown on {}", at.label),
        Remedy::Inertia { .. } => "inertia".into(),
        Remedy::Steadier { .. } => "steadier".into(),
        Remedy::Margin { at, back } => format!("margin on {} and {}", at.label, back.label),
        Remedy::Interval { at } => format!("interval on {}", at.label),
        other @ Remedy::TimeLimit { .. } => panic!("{other:?}"),
    };
    Some(format!("{} and {}: {remedy}", first.label, second.label))
}

#[test]
fn branches_that_finish_in_one_tick_flap_too() {
    let (a, b) = ("SetBlackboard n 1 name=A", "SetBlackboard n 2 name=B");
    for (top, remedy) in [
        (format!("PrioritySelector {{ {a} when=near; Work name=B }}"), "cooldown on A"),
        (format!("Selector dynamic=#true {{ {a} when=near; Work name=B }}"), "cooldown on A"),
        (format!("PrioritySelector {{ Work name=A when=near; {b} }}"), "while on A"),
        (format!("PrioritySelector {{ {a} when=near; {b} }}"), "cooldown on A"),
        (
            format!("Selector {{ Sequence name=A {{ CheckBlackboard near; NoOp }}; {b} }}"),
            "cooldown on A",
        ),
        (format!("Repeat {{ Selector {{ {a} when=near; {b} }} }}"), "cooldown on A"),
        (format!("BinarySelector {{ CheckBlackboard near; {a}; {b} }}"), "steadier"),
        (format!(r#"UtilitySelector {{ {a} weight="near ? 2 : 0"; {b} }}"#), "steadier"),
    ] {
        assert_eq!(diagnosis(&top), Some(format!("A and B: {remedy}")), "{top}");
    }
}

#[test]
fn states_flap_and_the_remedy_names_their_transitions() {
    let both =
        r#"StateMachine { State A { Work; Go B when=near }; State B { Work; Go A when="!near" } }"#;
    assert_eq!(diagnosis(both).unwrap(), "A and B: margin on → B and → A");
    let one = "StateMachine { State A { Work; Go B when=near }; State B { NoOp; Go A after=any } }";
    assert_eq!(diagnosis(one).unwrap(), "A and B: interval on → B");
}

#[test]
fn taking_turns_and_trying_a_branch_in_vain_are_not_flapping() {
    for top in [
        "StepSequencer { SetBlackboard n 1; SetBlackboard n 2 }",
        r#"Selector { CheckBlackboard near; CheckBlackboard "n == 0" }"#,
        r#"Selector dynamic=#true { Sequence { CheckBlackboard "n > 0"; Work }; Wait seconds=0.1 }"#,
    ] {
        assert_eq!(diagnosis(top), None, "{top}");
    }
}

#[test]
fn inertia_is_offered_only_where_the_weights_are_the_cause() {
    for (first, second, remedy) in [
        (r#"weight="near ? 2 : 0""#, r#"when="n == 0""#, "inertia"),
        ("weight=2 when=near", "", "while on A"),
        (r#"weight="n + 2" when=near"#, r#"weight="n + 1""#, "while on A"),
        ("", r#"weight="n + 2" when=near"#, "while on B"),
    ] {
        let top = format!(
            "UtilitySelector dynamic=#true {{ Work name=A {first}; Work name=B {second} }}"
        );
        assert_eq!(diagnosis(&top), Some(format!("A and B: {remedy}")), "{top}");
    }
}

#[test]
fn an_alert_goes_with_the_version_of_the_tree_that_it_is_about() {
    let mut rig = watched(TWO_MINDS, 1);
    dither(&mut rig, 0, "near", 1, 10);
    assert_eq!(alerts(&rig).len(), 1);
    let cured = blobs(&TWO_MINDS.replace("when=near", "when=near while=#true"));
    rig.page.client.reload(&cured, &[]).unwrap();
    rig.settle();
    rig.run(2);
    assert_eq!(alerts(&rig), []);
}
