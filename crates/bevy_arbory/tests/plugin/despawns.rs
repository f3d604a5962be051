//! An entity that has despawned reads as `none`.

use arbory::List;
use bevy_app::App;
use bevy_arbory::prelude::*;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

use crate::harness::{Diary, agents, app, diary, frame, frames, spawn};

const TREES: &str = r#"event spotted entity
tree own { blackboard { entity foe }; Root { Work job=hunt when="foe != none" } }
tree of_group { blackboard { entity mark scope=group }; Root { Work job=hunt when="mark != none" } }
tree of_all { blackboard { entity boss scope=global }; Root { Work job=hunt when="boss != none" } }
tree keeper {
    blackboard { entity given; entity kept scope=local }
    Root { Sequence { SetBlackboard kept given; Work job=hunt when="kept != none" } }
}
tree caller { blackboard { entity given }; Root { SubTree callee prey="true ? given : none" } }
tree callee { blackboard { entity prey scope=param }; Root { Work job=hunt when="prey != none" } }
tree sleeper {
    blackboard { entity foe }
    Root { PrioritySelector { Wait seconds=100 when="foe != none"; Work job=mourn } }
}
tree lister { blackboard { list foes of=entity }; Root { Wait seconds=100 } }
tree listener {
    blackboard { entity foe; bool ready }
    Root { Sequence when=ready { CheckEvent spotted into=foe within=100; Work job=lost when="foe == none" } }
}"#;

type Foes = List<Option<Entity>>;

#[derive(Component)]
struct Target(Option<Entity>);

fn foe(app: &mut App, agent: Entity) -> Option<Entity> {
    agents(app).get(agent, "foe").unwrap()
}

#[test]
fn trees_read_none_from_a_key_of_any_scope() {
    let ways: [fn(&mut App, Entity); 6] = [
        |app, prey| _ = spawn(app, Agent::new("own").with("foe", prey)),
        |app, prey| _ = spawn(app, Agent::new("keeper").with("given", prey)),
        |app, prey| _ = spawn(app, Agent::new("caller").with("given", prey)),
        |app, prey| {
            spawn(app, Agent::new("of_all"));
            agents(app).set_global("boss", prey).unwrap();
        },
        |app, prey| {
            spawn(app, Agent::new("of_group"));
            agents(app).set_group_key(None, "mark", prey).unwrap();
        },
        |app, prey| {
            let squad = spawn(app, AgentGroup);
            spawn(app, (Agent::new("of_group"), InGroup(squad)));
            agents(app).set_group_key(squad, "mark", prey).unwrap();
        },
    ];
    for (way, hunt) in ways.into_iter().enumerate() {
        let mut app = app(TREES, |app| app);
        // Bevy tells nobody of the despawn of an entity without components.
        let [prey, other] = [(); 2].map(|()| spawn(&mut app, ()));
        hunt(&mut app, prey);
        assert_eq!(frame(&mut app), "enter hunt", "way {way}");
        app.world_mut().despawn(other);
        app.world_mut().entity_mut(prey).insert(Disabled);
        assert_eq!(frame(&mut app), "", "way {way}");
        app.world_mut().entity_mut(prey).clear();
        app.world_mut().despawn(prey);
        assert_eq!(frames(&mut app), ["exit hunt", ""], "way {way}");
    }
}

#[test]
fn a_despawn_wakes_an_agent_that_sleeps_and_reaches_one_that_is_paused() {
    let mut app = app(TREES, |app| app);
    let prey = spawn(&mut app, ());
    let [_, paused] = [(); 2].map(|()| spawn(&mut app, Agent::new("sleeper").with("foe", prey)));
    assert_eq!(frames(&mut app), ["", "", ""]);
    app.world_mut().get_mut::<Agent>(paused).unwrap().paused = true;
    app.world_mut().despawn(prey);
    assert_eq!((frame(&mut app), foe(&mut app, paused)), ("enter mourn".into(), None));
}

#[test]
fn the_game_reads_none_before_the_next_tick() {
    let mut app = app(TREES, |app| app);
    let [prey, other] = [(); 2].map(|()| spawn(&mut app, Target(None)));
    let foes = Foes::from([Some(prey), Some(other)]);
    let hunter =
        spawn(&mut app, Agent::new("own").and("lister").with("foe", prey).with("foes", foes));
    agents(&mut app).set_global("boss", prey).unwrap();
    agents(&mut app).set_group_key(None, "mark", prey).unwrap();
    app.update();
    app.world_mut().despawn(prey);
    let agents = agents(&mut app);
    let read = [agents.get(hunter, "foe"), agents.global("boss"), agents.group_key(None, "mark")];
    assert_eq!(read, [const { Ok(None::<Entity>) }; 3]);
    assert_eq!(agents.get(hunter, "foes"), Ok(Foes::from([None, Some(other)])));
}

#[test]
fn an_item_of_a_list_becomes_none_and_keeps_its_place() {
    for length in [3, 40] {
        let mut app = app(TREES, |app| app);
        let mut foes: Vec<_> = (0..length).map(|_| Some(spawn(&mut app, ()))).collect();
        let lister = Agent::new("lister").with("foes", Foes::from_iter(foes.clone()));
        let listers = [(); 3].map(|()| spawn(&mut app, lister.clone()));
        for at in [1, 0] {
            app.update();
            app.world_mut().despawn(foes[at].take().unwrap());
            app.update();
            for lister in listers {
                assert_eq!(agents(&mut app).get(lister, "foes"), Ok(Foes::from_iter(foes.clone())));
            }
        }
    }
}

#[test]
fn a_waiting_event_still_arrives_and_carries_none() {
    let ways: [fn(&mut Agents, Entity, Entity); 2] = [
        |agents, to, prey| agents.send(to, ("spotted", prey)).unwrap(),
        |agents, _, prey| agents.broadcast(("spotted", prey)).unwrap(),
    ];
    for send in ways {
        let mut app = app(TREES, |app| app);
        let (prey, listener) = (spawn(&mut app, ()), spawn(&mut app, Agent::new("listener")));
        app.update();
        send(&mut agents(&mut app), listener, prey);
        app.update();
        app.world_mut().despawn(prey);
        agents(&mut app).set(listener, "ready", true).unwrap();
        assert_eq!(frame(&mut app), "enter lost");
    }
}

#[test]
fn a_binding_or_an_output_cannot_bring_a_despawned_entity_back() {
    #[derive(GameNode)]
    struct Recall {
        into: Output<Option<Entity>>,
    }

    let trees = r#"tree bound { blackboard { entity foe }; Root { Work job=bound when="foe != none" } }
        tree recalling {
            blackboard { entity old }
            Root { Sequence { Recall into=old; Work job=recalled when="old != none" } }
        }"#;
    let mut app = app(trees, |app| {
        app.bind_key_mut("foe", |it: &mut Target| &mut it.0)
            .add_instant("Recall", |args: &mut Args<Recall>, it: &Target| args.set(args.into, it.0))
    });
    let prey = spawn(&mut app, ());
    app.world_mut().despawn(prey);
    let [bound, _] =
        ["bound", "recalling"].map(|tree| spawn(&mut app, (Agent::new(tree), Target(Some(prey)))));
    assert_eq!(frames(&mut app), ["", ""]);
    assert_eq!(app.world().get::<Target>(bound).unwrap().0, None);
}

#[test]
fn a_cleanup_reads_none_when_its_agent_despawns_or_swaps() {
    let trees = r#"tree t {
            blackboard { entity foe }
            Root { Finally { Wait seconds=100; Sigh when="foe == none" } }
        }
        tree other { Root { NoOp } }"#;
    let ways: [fn(EntityWorldMut); 2] =
        [|it| it.despawn(), |mut it| _ = it.insert(Agent::new("other"))];
    for end in ways {
        let mut app = app(trees, |app| app.add_instant("Sigh", |it: Res<Diary>| it.note("alone")));
        let prey = spawn(&mut app, ());
        let hunter = spawn(&mut app, Agent::new("t").with("foe", prey));
        app.update();
        app.world_mut().despawn(prey);
        end(app.world_mut().entity_mut(hunter));
        assert_eq!(frame(&mut app), "alone");
    }
}

fn hunting() -> (App, Entity, Entity) {
    let mut app = app(TREES, |app| app);
    let prey = spawn(&mut app, Target(None));
    let hunter = spawn(&mut app, Agent::new("own").with("foe", prey));
    assert_eq!(frame(&mut app), "enter hunt");
    (app, hunter, prey)
}

#[test]
fn a_save_holds_no_id_that_another_entity_may_have() {
    for is_whole in [true, false] {
        let (mut app, hunter, prey) = hunting();
        let world = app.world_mut();
        world.despawn(prey);
        let save = if is_whole { world.save_agents() } else { world.save_agent(hunter) }.unwrap();
        let (mut later, twin, stranger) = hunting();
        assert_eq!((twin, stranger), (hunter, prey));
        match is_whole {
            true => later.world_mut().load_agents(&save, &mut ()).unwrap(),
            false => later.world_mut().load_agent(twin, &save, &mut ()).unwrap(),
        }
        assert_eq!((foe(&mut later, twin), frame(&mut later)), (None, "exit hunt".into()));
    }
}

#[test]
fn a_rollback_gives_the_respawned_entity_or_else_none() {
    let (mut app, hunter, prey) = hunting();
    let mut snapshot = AgentsSnapshot::default();
    app.world().snapshot_agents(&mut snapshot).unwrap();
    app.world_mut().despawn(prey);
    assert_eq!(frame(&mut app), "exit hunt");
    let hash = agents(&mut app).state_hash();

    app.world_mut().restore_agents(&snapshot, &EntityHashMap::new()).unwrap();
    assert_eq!((diary(&app), frame(&mut app)), ("".into(), "exit hunt".into()));
    assert_eq!(agents(&mut app).state_hash(), hash);

    let again = spawn(&mut app, Target(None));
    app.world_mut().restore_agents(&snapshot, &[(prey, again)].into_iter().collect()).unwrap();
    assert_eq!((frame(&mut app), foe(&mut app, hunter)), ("".into(), Some(again)));
}
