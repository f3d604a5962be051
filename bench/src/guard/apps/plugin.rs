//! Arbory's Bevy plugin, through the public API.

use bevy::prelude::*;
use bevy_arbory::prelude::*;

use super::{Body, for_each_guard, headless_app};
use crate::guard::{APPROACH_TICKS, COVER_TICKS, Guard, Guards, Leaf, WALK_TICKS, tree};

fn status(done: bool) -> Status {
    if done { Status::Success } else { Status::Running }
}

fn register_tree(mut agents: ResMut<Agents>) {
    let blob = tree::blob(agents.registry().nodes().declarations().cloned());
    agents.registry_mut().register(blob).expect("the nodes are those that it was built for");
}

pub struct ArboryBevy(App);

impl Default for ArboryBevy {
    fn default() -> Self {
        let mut app = headless_app();
        app.add_plugins(ArboryPlugin::default())
            .add_condition("HpLow", |body: &Body| body.hp_low)
            .add_condition("EnemyNear", |body: &Body| body.enemy_near)
            .add_instant("PickCover", |body: &mut Body| body.count(Leaf::PickCover))
            .add_instant("Attack", |body: &mut Body| body.count(Leaf::Attack))
            .add_instant("PickWaypoint", |body: &mut Body| body.count(Leaf::PickWaypoint))
            .add_action("RunToCover", |body: &mut Body, ticks: &mut Memory<u8>| {
                status(body.work(Leaf::RunToCover, ticks, COVER_TICKS))
            })
            .add_action("Approach", |body: &mut Body, ticks: &mut Memory<u8>| {
                status(body.work(Leaf::Approach, ticks, APPROACH_TICKS))
            })
            .add_action("Walk", |body: &mut Body, ticks: &mut Memory<u8>| {
                status(body.work(Leaf::Walk, ticks, WALK_TICKS))
            })
            .add_systems(Startup, register_tree)
            .update();
        Self(app)
    }
}

impl Guards for ArboryBevy {
    fn populate(&mut self, guards: Vec<Guard>) {
        let agent = Agent::new("guard");
        self.0.world_mut().spawn_batch(guards.into_iter().map(|it| (Body(it), agent.clone())));
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Guard)) {
        for_each_guard(&mut self.0, visit);
    }

    fn tick(&mut self) {
        self.0.update();
    }
}
