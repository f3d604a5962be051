use std::collections::HashSet;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::Duration;

use arbory::TreeId;
use bevy_app::{App, FixedUpdate, Update};
use bevy_arbory::prelude::*;
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_time::{Fixed, Time, Virtual};

use crate::harness::{Diary, agents, app, app_with, frame, frames, spawn};

const CLOCK: &str = "tree clock { Root { Clock } }";

fn add_clock(app: &mut App) -> &mut App {
    app.add_instant("Clock", |Dt(dt): Dt, mind: Mind, diary: Res<Diary>| {
        diary.note(format!("{dt} at {}", mind.now().as_secs_f32()));
    })
}

#[test]
fn a_name_or_an_id_makes_an_agent_and_ticks_move_no_entity() {
    let mut app = app("tree t id=9 { Root { Work job=a } }", |app| app);
    let entities =
        [Agent::new("t"), Agent::new(TreeId::new(9).unwrap())].map(|it| spawn(&mut app, it));
    let places = |app: &App| {
        let world = app.world();
        (world.entities().count_spawned(), entities.map(|it| world.entity(it).archetype().id()))
    };
    let before = places(&app);
    assert_eq!(frames(&mut app), ["enter a, enter a", ""]);
    assert_eq!(places(&app), before);
}

#[test]
fn agents_are_ticked_on_the_task_pool_and_commands_keep_their_order() {
    #[derive(Resource, Default)]
    struct Threads(Mutex<HashSet<ThreadId>>);
    #[derive(Resource, Default)]
    struct Arrivals(Vec<Entity>);

    let mut app = app("tree t { Root { Arrive } }", |app| {
        app.init_resource::<Threads>().init_resource::<Arrivals>();
        app.add_instant("Arrive", |me: Entity, threads: Res<Threads>, mut commands: Commands| {
            threads.0.lock().unwrap().insert(thread::current().id());
            commands.queue(move |world: &mut World| world.resource_mut::<Arrivals>().0.push(me));
        })
    });
    let made: Vec<Entity> = (0..5_000).map(|_| spawn(&mut app, Agent::new("t"))).collect();
    crate::harness::until(&mut app, |app| {
        assert_eq!(std::mem::take(&mut app.world_mut().resource_mut::<Arrivals>().0), made);
        (app.world().resource::<Threads>().0.lock().unwrap().len() > 1).then_some(())
    });
}

#[test]
fn the_game_chooses_the_schedule_and_the_set() {
    #[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
    struct Thinking;

    let plugin = ArboryPlugin::default().in_schedule(FixedUpdate).in_set(Thinking);
    let mut app = app_with(plugin, CLOCK, |app| {
        app.insert_resource(Time::<Fixed>::from_seconds(0.125));
        app.add_systems(FixedUpdate, (|diary: Res<Diary>| diary.note("after")).after(Thinking));
        add_clock(app).add_systems(Update, |diary: Res<Diary>| diary.note("update"))
    });
    spawn(&mut app, Agent::new("clock"));
    assert_eq!(frame(&mut app), "update, 0.125 at 0.125, after, 0.125 at 0.25, after, update");
}

#[test]
fn pausing_and_slowing_virtual_time_reach_the_trees() {
    let mut app = app(CLOCK, add_clock);
    spawn(&mut app, Agent::new("clock"));
    let mut with_time = |change: fn(&mut Time<Virtual>)| {
        change(&mut app.world_mut().resource_mut());
        frame(&mut app)
    };
    assert_eq!(with_time(|time| time.set_relative_speed(0.5)), "0.125 at 0.125");
    assert_eq!(with_time(Time::pause), "");
    assert_eq!(with_time(Time::unpause), "0.125 at 0.25");
}

#[test]
fn a_paused_agents_clock_stands_still() {
    let mut app = app(CLOCK, add_clock);
    let entity = spawn(&mut app, Agent::new("clock"));
    let mut with_pause = |paused| {
        app.world_mut().get_mut::<Agent>(entity).unwrap().paused = paused;
        frame(&mut app)
    };
    assert_eq!(
        [false, true, true, false].map(&mut with_pause),
        ["0.25 at 0.25", "", "", "0.25 at 0.5"]
    );
}

#[derive(Component, Default)]
struct Frozen;

fn stands_still_while_it_has<C: Component + Default>() {
    let mut app = app(CLOCK, |app| {
        app.world_mut().register_disabling_component::<Frozen>();
        add_clock(app)
    });
    let entity = spawn(&mut app, (Agent::new("clock"), C::default()));
    let mut with_it = |has| {
        let mut entity = app.world_mut().entity_mut(entity);
        _ = if has { entity.insert(C::default()) } else { entity.remove::<C>() };
        frame(&mut app)
    };
    assert_eq!(
        [true, false, true, true, false].map(&mut with_it),
        ["", "0.25 at 0.25", "", "", "0.25 at 0.5"]
    );
}

#[test]
fn a_disabled_agents_clock_stands_still_whichever_component_disables_it() {
    stands_still_while_it_has::<Disabled>();
    stands_still_while_it_has::<Frozen>();
}

#[test]
fn a_disabled_agents_wait_goes_on_from_where_it_was() {
    let mut app = app("tree t { Root { Sequence { Wait seconds=1; Work job=up } } }", |app| app);
    let [held, _] =
        ["held", "free"].map(|name| spawn(&mut app, (Agent::new("t"), Name::new(name))));
    frames::<2>(&mut app);
    app.world_mut().entity_mut(held).insert(Disabled);
    assert_eq!(frames::<9>(&mut app).concat(), "free enter up");
    app.world_mut().entity_mut(held).remove::<Disabled>();
    assert_eq!(frames(&mut app), ["", "", "held enter up"]);
}

#[test]
fn slow_agents_are_staggered_and_lose_no_time() {
    let mut app = app(CLOCK, add_clock);
    let slow: Vec<Entity> =
        (0..40).map(|_| spawn(&mut app, Agent::new("clock").every(4))).collect();
    frames::<4>(&mut app);
    for (lines, now) in frames::<4>(&mut app).into_iter().zip([1.25, 1.5, 1.75, 2.0]) {
        assert_eq!(lines, vec![format!("1 at {now}"); 10].join(", "));
    }
    assert_eq!(agents(&mut app).agent(slow[0]).unwrap().now(), Duration::from_secs(2));
}

#[test]
fn so_are_those_that_are_spawned_one_in_each_frame() {
    let mut app = app(CLOCK, add_clock);
    for _ in 0..8 {
        spawn(&mut app, Agent::new("clock").every(2));
        frame(&mut app);
    }
    assert_eq!(frames(&mut app).map(|lines| lines.split(", ").count()), [4, 4]);
}

#[test]
fn a_budget_takes_agents_in_turn_and_they_lose_no_time() {
    let mut app = app(CLOCK, add_clock);
    (0..6).for_each(|_| _ = spawn(&mut app, Agent::new("clock")));
    agents(&mut app).set_budget(2.try_into().ok());
    frames::<3>(&mut app);
    let turns = [1.0, 1.25, 1.5].map(|now| format!("0.75 at {now}, 0.75 at {now}"));
    assert_eq!(frames(&mut app), turns);
}

#[test]
fn a_node_that_is_not_a_function_loses_no_time_either() {
    #[derive(GameNode)]
    struct Steps {
        seconds: Output<f32>,
    }
    impl arbory::Instant<bevy_arbory::BevyHost> for Steps {
        fn run(&self, cx: &mut arbory::Call<bevy_arbory::BevyHost>) -> bool {
            cx.set(self.seconds, cx.dt());
            true
        }
    }

    let tree = "tree t { blackboard { float s }; Root { Steps seconds=s } }";
    let mut app = app(tree, |app| {
        agents(app).registry_mut().nodes_mut().instant::<Steps>();
        app
    });
    let slow = spawn(&mut app, Agent::new("t").every(4));
    frames::<8>(&mut app);
    assert_eq!(agents(&mut app).get(slow, "s"), Ok(1.0_f32));
}

#[test]
fn a_crowds_finishes_are_observed_in_the_order_in_which_its_agents_were_made() {
    let mut app = app("tree t { Root { NoOp } }", |app| {
        app.add_observer(|it: On<TreeFinished>, diary: Res<Diary>| diary.note(it.entity))
    });
    let mut made: Vec<Entity> = (0..5_000).map(|_| spawn(&mut app, Agent::new("t"))).collect();
    frame(&mut app);
    // The newest agents take the first seats.
    made.drain(..300).for_each(|entity| _ = app.world_mut().despawn(entity));
    made.extend((0..200).map(|_| spawn(&mut app, Agent::new("t"))));
    assert_eq!(frame(&mut app), made.iter().map(Entity::to_string).collect::<Vec<_>>().join(", "));
}
