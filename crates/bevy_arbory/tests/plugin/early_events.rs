//! What the game sends to agents that have not started their trees.

use arbory::{Error, TreeId};
use bevy_app::{App, Startup};
use bevy_arbory::prelude::*;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::harness::{add_work, agents, app, bare_app, frame, frames, spawn};

const TREES: &str = r#"event order string
tree t { blackboard { string job }; Root { Sequence { CheckEvent order into=job; Work job=(expr)job } } }
tree of_all { Root { Sequence { CheckEvent alarm scope=global; Work job=run } } }
tree deaf { Root { NoOp } }"#;

const LATER: &str = r#"event order string
tree later {
    blackboard { string job }
    Root { Sequence { CheckEvent order into=job; Work job=(expr)job } }
}"#;

type Send = fn(&mut Agents, Entity, Entity, &str);

/// Each reaches an agent that is in a squad.
const WAYS: [Send; 3] = [
    |agents, agent, _, job| agents.send(agent, ("order", job)).unwrap(),
    |agents, _, squad, job| agents.send_to_group(squad, ("order", job)).unwrap(),
    |agents, _, _, job| agents.broadcast(("order", job)).unwrap(),
];

fn app_without_trees() -> App {
    let mut app = bare_app();
    add_work(app.add_plugins(ArboryPlugin::default()));
    app
}

fn load(app: &mut App, text: &str) {
    arbory::load_text(&mut agents(app).registry_mut(), text).unwrap();
}

fn soldier(app: &mut App, name: &'static str, tree: &str, squad: Entity) -> Entity {
    spawn(app, (Agent::new(tree), Name::new(name), InGroup(squad)))
}

#[test]
fn an_event_reaches_an_agent_that_has_just_been_spawned_but_not_one_spawned_after_it() {
    for send in WAYS {
        let mut app = app(TREES, |app| app);
        let squad = spawn(&mut app, AgentGroup);
        let early = soldier(&mut app, "early", "t", squad);
        send(&mut agents(&mut app), early, squad, "go");
        soldier(&mut app, "late", "t", squad);
        assert_eq!(frames(&mut app), ["early enter go", ""]);
        assert_eq!(agents(&mut app).len(), 2);
    }
}

#[test]
fn a_new_agent_gets_a_broadcast_as_a_global_event_and_no_other_groups_event() {
    let mut app = app(TREES, |app| app);
    let [ours, theirs] = [(); 2].map(|()| spawn(&mut app, AgentGroup));
    soldier(&mut app, "a", "of_all", ours);
    soldier(&mut app, "b", "t", ours);
    agents(&mut app).broadcast("alarm").unwrap();
    agents(&mut app).send_to_group(theirs, ("order", "theirs")).unwrap();
    agents(&mut app).send_to_group(None, ("order", "default")).unwrap();
    assert_eq!(frames(&mut app), ["a enter run", ""]);
}

#[test]
fn an_event_waits_for_the_first_trees_however_long_they_take() {
    for send in WAYS {
        let mut app = app_without_trees();
        let squad = spawn(&mut app, AgentGroup);
        let early = soldier(&mut app, "early", "t", squad);
        send(&mut agents(&mut app), early, squad, "go");
        frames::<9>(&mut app);
        soldier(&mut app, "late", "t", squad);
        load(&mut app, TREES);
        assert_eq!(frames(&mut app), ["early enter go", ""]);
    }
}

#[test]
fn a_start_up_system_reaches_the_agents_that_it_spawns() {
    let mut app = app_without_trees();
    app.add_systems(Startup, |mut commands: Commands, mut agents: ResMut<Agents>| {
        commands.spawn(Agent::new("of_all"));
        agents.broadcast("alarm").unwrap();
    });
    frames::<2>(&mut app);
    load(&mut app, TREES);
    assert_eq!(frame(&mut app), "enter run");
}

#[test]
fn an_agent_whose_tree_is_late_holds_up_nobody_and_misses_nothing() {
    for send in &WAYS[1..] {
        let mut app = app(TREES, |app| app);
        let squad = spawn(&mut app, AgentGroup);
        soldier(&mut app, "ready", "t", squad);
        let slow = soldier(&mut app, "slow", "later", squad);
        app.update();
        send(&mut agents(&mut app), slow, squad, "go");
        assert_eq!(frames::<9>(&mut app).concat(), "ready enter go");
        load(&mut app, LATER);
        assert_eq!(frames(&mut app), ["slow enter go", ""]);
    }
}

#[test]
fn an_event_reaches_a_tree_that_is_about_to_be_swapped_in_or_started() {
    for (way, send) in WAYS.into_iter().enumerate() {
        let mut app = app(TREES, |app| app);
        let squad = spawn(&mut app, AgentGroup);
        let [swapped, changed] = ["a", "b"].map(|name| soldier(&mut app, name, "deaf", squad));
        app.update();
        app.world_mut().entity_mut(swapped).insert(Agent::new("t"));
        send(&mut agents(&mut app), swapped, squad, "go");
        assert_eq!(frame(&mut app), "a enter go", "way {way}");

        agents(&mut app).change(changed, Change::Start(TreeId::from_name("t"))).unwrap();
        send(&mut agents(&mut app), changed, squad, "on");
        assert_eq!(frame(&mut app), "b enter on", "way {way}");
    }
}

#[test]
fn a_tree_or_a_leaf_reaches_an_agent_that_it_has_just_spawned() {
    #[derive(GameNode)]
    struct Summon {
        into: Output<Option<Entity>>,
    }
    fn summon(args: &mut Args<Summon>, mut commands: Commands) {
        args.set(args.into, Some(commands.spawn((Agent::new("t"), Name::new("imp"))).id()));
    }
    fn conjure(mut mind: Mind, mut commands: Commands) {
        let sprite = commands.spawn((Agent::new("t"), Name::new("sprite"))).id();
        mind.send_to(sprite, ("order", "fly"));
    }
    let mut app =
        app(TREES, |app| app.add_instant("Summon", summon).add_instant("Conjure", conjure));
    let wizard = r#"event order string
        tree wizard {
            blackboard { entity imp }
            Root { Sequence { Summon into=imp; SendEvent order to=imp value=bite; Conjure } }
        }"#;
    load(&mut app, wizard);
    spawn(&mut app, Agent::new("wizard").once());
    assert_eq!(frames(&mut app), ["", "imp enter bite, sprite enter fly", ""]);
}

#[test]
fn a_groups_event_outlives_the_group_for_those_that_run() {
    let mut app = app(TREES, |app| app);
    let squad = spawn(&mut app, AgentGroup);
    soldier(&mut app, "a", "t", squad);
    app.update();
    spawn(&mut app, Agent::new("t"));
    agents(&mut app).send_to_group(squad, ("order", "scatter")).unwrap();
    app.world_mut().despawn(squad);
    assert_eq!(frame(&mut app), "a enter scatter");
}

/// The jobs that an agent takes from three orders, one in each frame.
fn jobs_taken(order: [usize; 3], is_early: bool) -> [String; 4] {
    let tree = r#"event order string
        tree t {
            blackboard { string job }
            Root { Sequence { CheckEvent order into=job; TimeLimit seconds=0.1 { Work job=(expr)job } } }
        }"#;
    let mut app = app_without_trees();
    let squad = spawn(&mut app, AgentGroup);
    let agent = soldier(&mut app, "a", "t", squad);
    app.update();
    if !is_early {
        load(&mut app, tree);
        app.update();
    }
    for (way, job) in order.into_iter().zip(["1", "2", "3"]) {
        WAYS[way](&mut agents(&mut app), agent, squad, job);
    }
    if is_early {
        app.update();
        load(&mut app, tree);
    }
    std::array::from_fn(|_| frames::<2>(&mut app).join(", "))
}

#[test]
fn early_events_arrive_as_they_would_at_an_agent_that_runs() {
    for order in (0..27).map(|number| [number % 3, number / 3 % 3, number / 9]) {
        let expected = jobs_taken(order, false);
        assert!(expected.concat().contains("enter 3"), "{order:?}: {expected:?}");
        assert_eq!(jobs_taken(order, true), expected, "{order:?}");
    }
}

#[test]
fn a_value_of_the_wrong_type_is_refused_at_once_even_if_the_event_must_wait() {
    let mut app = app(TREES, |app| app);
    let new = spawn(&mut app, Agent::new("t"));
    let mut agents = agents(&mut app);
    for sent in [agents.send(new, ("order", 1)), agents.broadcast(("order", 1))] {
        assert!(matches!(sent, Err(Error::WrongEventValue { .. })), "{sent:?}");
    }
}

#[test]
fn shared_keys_wait_for_the_trees_and_the_last_write_wins() {
    let mut app = app_without_trees();
    app.update();
    for job in ["first", "second"] {
        agents(&mut app).set_global("job", job).unwrap();
        agents(&mut app).set_group_key(None, "rank", job).unwrap();
    }
    app.update();
    let tree =
        "tree t { blackboard { string job scope=global; string rank scope=group }; Root { NoOp } }";
    load(&mut app, tree);
    agents(&mut app).set_group_key(None, "rank", "third").unwrap();
    app.update();
    let mut agents = agents(&mut app);
    assert_eq!(agents.global("job"), Ok(String::from("second")));
    assert_eq!(agents.group_key(None, "rank"), Ok(String::from("third")));
    assert!(matches!(agents.set_global("jbo", "x"), Err(Error::UnknownKey { .. })));
}

#[test]
fn a_snapshot_and_a_save_hold_the_events_that_wait() {
    for send in WAYS {
        let mut app = app(TREES, |app| app);
        let squad = spawn(&mut app, AgentGroup);
        let early = soldier(&mut app, "early", "t", squad);
        send(&mut agents(&mut app), early, squad, "go");
        soldier(&mut app, "late", "t", squad);
        let mut snapshot = AgentsSnapshot::default();
        app.world().snapshot_agents(&mut snapshot).unwrap();
        let save = app.world_mut().save_agents().unwrap();
        assert_eq!(frame(&mut app), "early enter go");
        app.world_mut().restore_agents(&snapshot, &EntityHashMap::new()).unwrap();
        assert_eq!(frame(&mut app), "early enter go");
        app.world_mut().load_agents(&save, &mut ()).unwrap();
        assert_eq!(frame(&mut app), "early enter go");
    }
}

#[test]
fn a_load_keeps_a_waiting_event_for_new_agents_only() {
    let mut app = app(TREES, |app| app);
    let squad = spawn(&mut app, AgentGroup);
    soldier(&mut app, "saved", "t", squad);
    let save = app.world_mut().save_agents().unwrap();
    soldier(&mut app, "new", "t", squad);
    agents(&mut app).broadcast(("order", "go")).unwrap();
    app.world_mut().load_agents(&save, &mut ()).unwrap();
    assert_eq!(frames(&mut app), ["new enter go", ""]);
}
