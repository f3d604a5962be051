//! A program of its own, so that no other test allocates while this one counts.

use std::alloc::System;

use bevy_app::App;
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Few enough to be ticked on one thread.
const AGENTS: usize = 200;

const TREE: &str = "tree t {
    blackboard { int steps; entity foe; list foes of=entity; entity boss scope=global; entity mark scope=group }
    Root { Parallel { Walk; Wait seconds=100 } }
}";

#[derive(Component, Clone)]
struct Steps(i64);

fn allocations_in_a_frame(app: &mut App) -> usize {
    let region = Region::new(ALLOCATOR);
    app.update();
    region.change().allocations + region.change().reallocations
}

#[test]
fn a_tick_allocates_nothing_and_a_shared_list_of_entities_is_copied_once() {
    let mut app = App::new();
    app.add_plugins(ArboryPlugin::default()).add_action("Walk", |steps: &mut Steps| {
        steps.0 += 1;
        Status::Running
    });
    app.bind_key("steps", |steps: &Steps| steps.0).update();
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    let world = app.world_mut();
    arbory::load_text(&mut world.resource_mut::<Agents>().registry_mut(), TREE).unwrap();
    let hunters: Vec<_> = world.spawn_batch(vec![(Agent::new("t"), Steps(0)); AGENTS]).collect();
    let foes: Vec<_> = (0..AGENTS).map(|_| app.world_mut().spawn_empty().id()).collect();
    (0..5).for_each(|_| app.update());
    assert_eq!(allocations_in_a_frame(&mut app), 0);
    assert_eq!(app.world().resource::<Agents>().get(hunters[0], "steps"), Ok(5_i64));

    let mut agents = app.world_mut().resource_mut::<Agents>();
    let list: arbory::List<_> = foes.iter().copied().map(Some).collect();
    for (&hunter, &foe) in hunters.iter().zip(&foes) {
        agents.set(hunter, "foe", foe).unwrap();
        agents.set(hunter, "foes", list.clone()).unwrap();
    }
    agents.set_global("boss", foes[0]).unwrap();
    agents.set_group_key(None, "mark", foes[0]).unwrap();
    app.update();
    assert_eq!(allocations_in_a_frame(&mut app), 0);

    foes[1..].iter().for_each(|&foe| _ = app.world_mut().despawn(foe));
    assert_eq!(allocations_in_a_frame(&mut app), 1);
    assert_eq!(allocations_in_a_frame(&mut app), 0);
    assert_eq!(app.world().resource::<Agents>().get(hunters[1], "foe"), Ok(None::<Entity>));
}
