//! Finding an agent, watching it, and changing its keys and trees.

use arbory::{Blob, Change, TreeId};
use arbory_debug::protocol::*;

use crate::rig::*;

const NESTED: &str = r#"
enum Mood calm angry
slot job { param pace int }
tree main id=1 {
    blackboard { int total; Mood mood; tree task chop; int score scope=group; int era scope=global }
    Root { Parallel { SubTree count name="Call" sum=total; Slot job run=task pace=3 } }
}
tree count id=2 {
    blackboard { int sum scope=param; int own scope=local }
    Root { Sequence { SetBlackboard sum "7" name="Add"; SetBlackboard own "8"; Work name="Deep" } }
}
tree chop id=3 fits=job { blackboard { int pace scope=param }; Root { Work name="Chop" } }"#;

#[test]
fn the_list_is_searched_and_paged() {
    let mut rig = Rig::new(SENTRY, 20_000);
    rig.debugger.name(rig.agent(19_999), "Old Égil");
    rig.run(1);
    let mut search = |text: &str, from| {
        rig.page.ask(Request::Agents { search: text.into(), among: None, from });
        rig.until(|page| page.pages.contains_key(text));
        rig.page.pages.remove(text).unwrap()
    };
    let named = search("éGIL", 0);
    assert_eq!((named.agents.len(), named.next), (1, None));
    assert_eq!((&*named.agents[0].trees[0], &*named.agents[0].doing[0]), ("sentry", "Idle"));
    let first = search("SENT", 0);
    assert_eq!((first.agents.len(), first.next), (100, Some(100)));
    assert_eq!(search("", 100).agents[0].name, "#100");
    assert_eq!(search("", 19_900).next, None);
    assert_eq!(search("nobody", 0).agents, []);
}

#[test]
fn the_page_or_the_game_selects() {
    let mut rig = Rig::new(SENTRY, 3);
    rig.set(1, "hp", 5_i64);
    rig.run(5);
    rig.ask(Request::Select { agent: id(rig.agent(1)) });
    assert_eq!(rig.page.running(), ["PrioritySelector", "Flee", "Run"]);
    assert!(rig.page.view().trees[0].nodes.iter().all(|it| it.at_least));

    let last = rig.agent(2);
    rig.debugger.select(last);
    rig.run(1);
    assert_eq!(Some(&rig.page.view().agent), id(last).as_ref());

    rig.crowd.despawn(last, &mut World).unwrap();
    rig.crowd.spawn("sentry").unwrap();
    rig.set(2, "hp", 1_i64);
    rig.run(1);
    assert_eq!(rig.page.key("hp").value, "100", "its successor is not taken for it");
    rig.ask(Request::Select { agent: id(last) });
    assert!(matches!(rig.page.answers[..], [Update::Refused { what: Attempt::Select, .. }]));
}

#[test]
fn after_a_load_the_page_follows_whoever_now_has_the_selected_id() {
    let mut other = crowd(SENTRY, 1);
    let first = other.ids().next().unwrap();
    other.despawn(first, &mut World).unwrap();
    let [_, namesake] = [(); 2].map(|()| other.spawn("sentry").unwrap());
    other.agent_mut(namesake).unwrap().set("hp", 5_i64).unwrap();

    let mut rig = Rig::new(SENTRY, 2);
    assert_eq!(rig.agent(1), namesake);
    rig.ask(Request::Select { agent: id(namesake) });
    rig.run(2);
    rig.crowd.load(&other.save().unwrap(), |it| it).unwrap();
    rig.run(2);
    assert_eq!(rig.page.running(), ["PrioritySelector", "Flee", "Run"]);
}

#[test]
fn nodes_have_results_and_times() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.run(2);
    rig.set(0, "enemy", true);
    rig.run(3);
    assert_eq!(rig.page.running(), ["PrioritySelector", "Fight", "Reload"]);
    assert_eq!(rig.page.state("PrioritySelector"), (Outcome::Running, 0.4));
    assert_eq!(rig.page.state("Reload"), (Outcome::Running, 0.2));
    assert_eq!(rig.page.state("Shoot"), (Outcome::Success, 0.2));
    assert_eq!(rig.page.state("Idle"), (Outcome::Aborted, 0.2));
    assert_eq!(rig.page.state("Flee"), (Outcome::Closed, 0.0));

    rig.crowd.change(rig.agent(0), Change::Reset(TreeId::new(1).unwrap()), &mut World).unwrap();
    rig.set(0, "enemy", false);
    rig.run(1);
    assert_eq!(rig.page.running(), ["PrioritySelector", "Idle"]);
}

#[test]
fn the_path_and_the_board_go_through_subtrees_and_slots() {
    let mut rig = Rig::new(NESTED, 1);
    rig.run(1);
    let page = &rig.page;
    assert_eq!(page.running(), ["Parallel", "Call", "Sequence", "Deep", "Slot", "Root", "Chop"]);
    let chop = &page.programs[0].nodes[usize::from(page.node("Chop").index)];
    assert_eq!((&*chop.tree, &*chop.kind), ("3", "Work"));

    let board = page
        .view()
        .board
        .iter()
        .map(|it| format!("{} {} {}={}", it.scope, it.ty, it.name, it.value));
    assert_eq!(
        board.collect::<Vec<_>>(),
        [
            "agent int total=7",
            "agent Mood mood=calm",
            "agent tree task=chop",
            "group int score=0",
            "global int era=0",
            "param int sum=7",
            "local int own=8",
            "param int pace=3",
        ]
    );
    let change = KeyChange { from: "0".into(), time: 0.1, by: KeyWriter::Node(page.node("Add")) };
    assert_eq!(page.key("sum").change.as_ref(), Some(&change));
    assert_eq!(page.key("total").change, Some(change), "it is written through the parameter");
}

#[test]
fn changes_name_their_writers() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.set(0, "enemy", true);
    rig.crowd.set_global("alarm", 2_i64).unwrap();
    rig.run(2);
    let writer = |key| rig.page.key(key).change.clone().map(|it| it.by);
    assert_eq!(writer("enemy"), Some(KeyWriter::Game));
    assert_eq!(writer("alarm"), Some(KeyWriter::Outside));
    assert_eq!(writer("shots"), Some(KeyWriter::Node(rig.page.node("Shoot"))));
    assert_eq!(writer("hp"), None);
}

#[test]
fn keys_of_every_scope_are_edited_even_in_a_pause() {
    let mut rig = Rig::new(NESTED, 1);
    rig.run(1);
    rig.ask(Request::Pause);
    let mut edit = |key: &str, text: &str| {
        let node = rig.page.key(key).node.clone();
        rig.ask(Request::SetKey { node, key: key.into(), text: text.into() });
        let entry = rig.page.key(key);
        (entry.value.clone(), entry.change.clone().map(|it| it.by), rig.page.answers.pop())
    };
    for (key, text) in [("mood", "angry"), ("own", "1"), ("sum", "2"), ("score", "3"), ("era", "4")]
    {
        assert_eq!(edit(key, text), (text.into(), Some(KeyWriter::Debugger), None));
    }
    for (key, text, kept) in
        [("mood", "sleepy", "angry"), ("own", "true", "1"), ("task", "count", "chop")]
    {
        let (value, _, answer) = edit(key, text);
        assert_eq!(value, kept);
        assert!(matches!(answer, Some(Update::Refused { what: Attempt::SetKey, .. })), "{key}");
    }
    assert_eq!(rig.crowd.agent(rig.agent(0)).unwrap().get::<i64>("total").unwrap(), 2);
    assert_eq!(rig.crowd.global::<i64>("era").unwrap(), 4);
}

#[test]
fn a_reload_keeps_the_agent_its_place_and_its_past() {
    let mut rig = Rig::new(SENTRY, 1);
    rig.run(3);
    rig.page.why("Idle");
    let edited =
        blobs(&SENTRY.replace("Work id=8", "Work id=9 name=\"Eat\" when=\"hp < 50\"; Work id=8"));
    rig.page.client.reload(&edited, &[]).unwrap();
    rig.settle();
    assert_eq!(rig.page.answers, [Update::Reloaded { trees: vec!["sentry".into()] }]);
    rig.run(1);
    assert_eq!(rig.page.state("Idle"), (Outcome::Running, 0.3));
    assert_eq!(rig.page.state("Eat").0, Outcome::Closed);
    assert_eq!(rig.page.view().why.as_ref().unwrap().node, rig.page.node("Idle"));
    assert_eq!(rig.page.client.trees()[0].hash(), edited[0].hash());

    rig.page.ask(Request::Seek { moment: Some(1), step: None });
    assert_eq!(rig.page.client.trees()[0].hash(), blobs(SENTRY)[0].hash());
    assert_eq!(rig.page.view().trees[0].program, rig.page.programs[0].id);
}

#[test]
fn a_refused_reload_changes_nothing_and_says_why() {
    let mut rig = Rig::new(SENTRY, 1);
    let foreign = blobs("tree sentry id=1 { Root { Work } }");
    let mut tree = foreign[0].tree().clone();
    tree.game_nodes[0].name = "Fly".into();
    rig.page.client.reload(&[Blob::from_tree(&tree).unwrap()], &[]).unwrap();
    rig.run(1);
    let [Update::Refused { what: Attempt::Reload, problem }] = &rig.page.answers[..] else {
        panic!("{:?}", rig.page.answers)
    };
    assert!(problem.en.contains("Fly(), which the game has not registered"), "{problem:?}");
    assert!(problem.zh.contains("Fly()") && !problem.zh.contains("game"), "{problem:?}");
    assert_eq!(rig.page.running(), ["PrioritySelector", "Idle"]);
}

#[test]
fn a_scene_goes_out_and_drags_come_back() {
    let mut rig = Rig::new(SENTRY, 1);
    let mut orc = Circle::new(4, arbory::Vec2::ZERO, 1.0);
    orc.draggable = true;
    let lost = Circle::new(5, arbory::Vec2::NAN, 1.0);
    rig.debugger.show(Scene::new(9.0, 9.0, [orc.clone(), lost]));
    let drag = |x| serde_json::json!({ "id": 4, "x": x, "y": 0.0, "held": true });
    let drags: [Drag; 2] = [1.0, 2.0].map(|x| serde_json::from_value(drag(x)).unwrap());
    drags.into_iter().for_each(|drag| rig.ask(Request::Drag(drag)));
    assert_eq!(rig.debugger.take_drags(), drags[1..]);
    assert_eq!(rig.debugger.take_drags(), []);
    rig.reconnect();
    assert_eq!(rig.page.scene.unwrap().circles, [orc]);
}

#[test]
fn a_reset_between_two_ticks_of_one_frame_leaves_no_stale_path() {
    let mut rig = Rig::new(SENTRY, 1);
    let agent = rig.agent(0);
    rig.crowd.begin_frame(FRAME);
    rig.crowd.tick_agent(agent, &mut World).unwrap();
    rig.crowd.change(agent, Change::Reset(TreeId::new(1).unwrap()), &mut World).unwrap();
    rig.set(0, "hp", 1_i64);
    rig.crowd.tick_agent(agent, &mut World).unwrap();
    rig.crowd.end_frame();
    rig.settle();
    assert_eq!(rig.page.running(), ["PrioritySelector", "Flee", "Run"]);
}
