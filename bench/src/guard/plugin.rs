//! Arbory's Bevy plugin, through the public API.

use bevy::prelude::*;
use bevy_arbory::prelude::*;

use super::body::{APPROACH_TICKS, COVER_TICKS, Guard, Leaf, WALK_TICKS};
use super::tree;
use crate::app::{Has, for_each_body, headless_app};
use crate::bodies::Driver;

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
            .add_condition("HpLow", |body: &Has<Guard>| body.hp_low)
            .add_condition("EnemyNear", |body: &Has<Guard>| body.enemy_near)
            .add_instant("PickCover", |body: &mut Has<Guard>| body.count(Leaf::PickCover))
            .add_instant("Attack", |body: &mut Has<Guard>| body.count(Leaf::Attack))
            .add_instant("PickWaypoint", |body: &mut Has<Guard>| body.count(Leaf::PickWaypoint))
            .add_action("RunToCover", |body: &mut Has<Guard>, ticks: &mut Memory<u8>| {
                status(body.work(Leaf::RunToCover, ticks, COVER_TICKS))
            })
            .add_action("Approach", |body: &mut Has<Guard>, ticks: &mut Memory<u8>| {
                status(body.work(Leaf::Approach, ticks, APPROACH_TICKS))
            })
            .add_action("Walk", |body: &mut Has<Guard>, ticks: &mut Memory<u8>| {
                status(body.work(Leaf::Walk, ticks, WALK_TICKS))
            })
            .add_systems(Startup, register_tree)
            .update();
        Self(app)
    }
}

impl Driver for ArboryBevy {
    type Body = Guard;

    fn populate(&mut self, guards: Vec<Guard>) {
        let agent = Agent::new("guard");
        self.0.world_mut().spawn_batch(guards.into_iter().map(|it| (Has(it), agent.clone())));
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Guard)) {
        for_each_body(&mut self.0, visit);
    }

    fn tick(&mut self) {
        self.0.update();
    }
}
