//! Which breakpoints are armed, and for whom.

use arbory_debug::protocol::*;

use crate::rig::*;

const FIGHT_STARTS: Trigger = Trigger::Enter { node: 5 };

fn set(rig: &mut Rig, list: &[(Trigger, Whom, Option<&str>)]) {
    let breakpoints = (0..).zip(list.iter().cloned()).map(|(id, (trigger, whom, condition))| {
        Breakpoint { id, tree: "1".into(), trigger, whom, condition: condition.map(String::from) }
    });
    rig.ask(Request::SetBreakpoints { breakpoints: breakpoints.collect() });
}

fn named(name: &str) -> Whom {
    Whom::Named { name: name.into() }
}

/// Each row's obstacle, up to its remedy.
fn rows(rig: &Rig) -> Vec<&str> {
    let obstacles = rig.page.armings.iter().map(|it| it.obstacle.as_ref());
    obstacles.map(|it| it.map_or("armed", |it| it.en.split(';').next().unwrap())).collect()
}

fn hit_agent(rig: &Rig) -> Option<String> {
    rig.page.status().hit.as_ref().map(|it| it.agent.clone())
}

#[test]
fn a_breakpoint_waits_for_its_agent_s_name_and_ignores_its_old_id() {
    let mut rig = Rig::new(SENTRY, 1);
    let whom = Whom::Agent { id: id(rig.agent(0)).unwrap(), name: "Ann (7v0)".into() };
    let mut old =
        Breakpoint { id: 0, tree: "1".into(), trigger: FIGHT_STARTS, whom, condition: None };
    old.outlive_run();
    rig.debugger.name(rig.agent(0), "Anna (7v0)");
    set(&mut rig, &[(FIGHT_STARTS, old.whom, None), (FIGHT_STARTS, named("#0"), None)]);
    rig.set(0, "enemy", true);
    rig.run(2);
    assert_eq!(hit_agent(&rig), None);
    assert_eq!(
        rows(&rig),
        [
            "it waits for an agent named `Ann`",
            "`#0` had no name, so it cannot be found in this run"
        ]
    );

    let ann = rig.crowd.spawn("sentry").unwrap();
    rig.debugger.name(ann, "Ann (9v1)");
    rig.set(1, "enemy", true);
    rig.run(1);
    assert_eq!((hit_agent(&rig), rows(&rig)[0]), (id(ann), "armed"));
    assert_eq!(rig.page.armings[0].agents, Some(1));
}

#[test]
fn each_breakpoint_stands_alone_and_says_what_it_lacks() {
    let mut rig = Rig::new(&format!("{SENTRY}\ntree other id=2 {{ Root {{ Work }} }}"), 2);
    let (gone, stranger) = (rig.agent(1), rig.crowd.spawn("other").unwrap());
    let one = |agent, name: &str| Whom::Agent { id: id(agent).unwrap(), name: name.into() };
    set(
        &mut rig,
        &[
            (FIGHT_STARTS, Whom::Any, Some("luck > 1")),
            (Trigger::Enter { node: 9 }, Whom::Any, None),
            (Trigger::Change { key: "luck".into() }, Whom::Any, None),
            (FIGHT_STARTS, one(gone, "Bob"), None),
            (FIGHT_STARTS, one(stranger, "Cy"), None),
            (FIGHT_STARTS, Whom::Any, None),
        ],
    );
    assert_eq!(rows(&rig)[3], "armed");
    rig.crowd.despawn(gone, &mut World).unwrap();
    rig.set(0, "enemy", true);
    rig.run(1);
    assert_eq!(rig.page.status().hit.as_ref().unwrap().breakpoint, 5);
    assert!(rows(&rig)[0].contains("no key `luck`"));
    assert_eq!(
        rows(&rig)[1..],
        [
            "the game's tree `sentry` does not have this node",
            "the game's tree `sentry` has no key `luck`",
            "`Bob` has been despawned",
            "`Cy` does not have this tree now",
            "armed"
        ]
    );

    let edited = SENTRY.replace("int shots", "int luck; int shots").replace("id=8", "id=9");
    rig.page.client.reload(&blobs(&edited), &[]).unwrap();
    rig.until(|page| page.armings[..3].iter().all(|it| it.obstacle.is_none()));

    let Rig { crowd, mut page, .. } = rig;
    drop(crowd);
    wait_until(|| {
        page.listen(std::time::Duration::ZERO);
        page.armings
            .iter()
            .all(|it| it.obstacle.as_ref().is_some_and(|it| it.en.contains("next run")))
    });
}

#[test]
fn a_key_s_change_is_not_missed_in_the_first_frame_after_any_edit() {
    const ANY: fn() -> (Trigger, Whom, Option<&'static str>) =
        || (Trigger::Change { key: "hp".into() }, Whom::Any, None);
    type Edit = fn(&mut Rig);
    let edits: [(&str, Edit); 6] = [
        ("none", |_| {}),
        ("the breakpoints", |rig| set(rig, &[ANY(), (FIGHT_STARTS, Whom::Any, None)])),
        ("the tree", |rig| {
            let edited =
                SENTRY.replace("int hp", "int luck; int hp").replace("Work id=8", "Work id=9");
            rig.page.client.reload(&blobs(&edited), &[]).unwrap();
            rig.settle();
        }),
        ("the selection", |rig| rig.ask(Request::Select { agent: id(rig.agent(2)) })),
        ("a key", |rig| {
            rig.ask(Request::Select { agent: id(rig.agent(2)) });
            let node = rig.page.key("shots").node.clone();
            rig.ask(Request::SetKey { node, key: "shots".into(), text: "3".into() });
        }),
        ("the tree of the selected", |rig| {
            rig.ask(Request::Select { agent: id(rig.agent(2)) });
            rig.page.client.reload(&blobs(&SENTRY.replace("Work id=8", "Work id=9")), &[]).unwrap();
            rig.settle();
        }),
    ];
    for (edited, edit) in edits {
        for (frames, writes_first) in [(0, false), (0, true), (2, false), (2, true)] {
            let mut rig = Rig::new(SENTRY, 3);
            set(&mut rig, &[ANY()]);
            rig.run(frames);
            if writes_first {
                rig.set(2, "hp", 50_i64);
            }
            edit(&mut rig);
            rig.set(2, "hp", 50_i64);
            rig.run(1);
            assert_eq!(hit_agent(&rig), id(rig.agent(2)), "{edited}, {frames}, {writes_first}");
            assert_eq!(rig.page.step(), "hp = 50");
        }
    }
}

#[test]
fn a_change_from_before_a_breakpoint_was_set_does_not_set_it_off() {
    let mut rig = Rig::new(SENTRY, 2);
    let on_hp = [(Trigger::Change { key: "hp".into() }, Whom::Any, None)];
    set(&mut rig, &on_hp);
    rig.run(1);
    set(&mut rig, &[]);
    rig.set(1, "hp", 50_i64);
    rig.run(1);
    set(&mut rig, &on_hp);
    rig.run(2);
    assert_eq!(hit_agent(&rig), None);
}
