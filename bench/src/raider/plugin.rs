//! The raider in Bevy: on Arbory's plugin with bound keys, or in a hand-written system.

use bevy::prelude::*;
use bevy_arbory::prelude::*;

use super::body::Raider;
use super::by_hand::Machine;
use super::crowd::Move;
use super::trees::{One, Shape};
use crate::app::{Has, for_each_body, headless_app};
use crate::bodies::Driver;

#[derive(Component, Default)]
struct Brain(Machine<One>);

fn tick_brains(mut raiders: Query<(&mut Has<Raider>, &mut Brain)>, mut frame: Local<u32>) {
    *frame += 1;
    raiders.iter_mut().for_each(|(mut raider, mut brain)| brain.0.tick(&mut raider, *frame));
}

#[derive(GameNode)]
struct Signal {
    code: Input<i64>,
}

fn signal(raider: &mut Has<Raider>, args: &Args<Signal>) {
    raider.signal(args.get(args.code) as u32);
}

fn step(raider: &mut Has<Raider>, args: &Args<Move>, ticks: &mut Memory<u8>, Dt(dt): Dt) -> Status {
    raider.step(args.get(args.speed) * dt);
    **ticks += 1;
    if i64::from(**ticks) == args.get(args.ticks) { Status::Success } else { Status::Running }
}

fn load_tree(mut agents: ResMut<Agents>) {
    arbory::load_text(&mut agents.registry_mut(), &One::text()).expect("it compiles");
}

pub struct InBevy<const ARBORY: bool>(App);

impl<const ARBORY: bool> Default for InBevy<ARBORY> {
    fn default() -> Self {
        let mut app = headless_app();
        if ARBORY {
            app.add_plugins(ArboryPlugin::default())
                .add_instant("Signal", signal)
                .add_action("Move", step)
                .bind_key("hp", |raider: &Has<Raider>| raider.hp)
                .bind_key("range", |raider: &Has<Raider>| raider.range)
                .bind_key("stamina", |raider: &Has<Raider>| raider.stamina)
                .bind_key("ammo", |raider: &Has<Raider>| i64::from(raider.ammo))
                .add_systems(Startup, load_tree);
        } else {
            app.add_systems(Update, tick_brains);
        }
        app.update();
        Self(app)
    }
}

impl<const ARBORY: bool> Driver for InBevy<ARBORY> {
    type Body = Raider;

    fn populate(&mut self, raiders: Vec<Raider>) {
        let (world, agent) = (self.0.world_mut(), Agent::new("raider0"));
        match ARBORY {
            true => _ = world.spawn_batch(raiders.into_iter().map(|it| (Has(it), agent.clone()))),
            false => {
                _ = world.spawn_batch(raiders.into_iter().map(|it| (Has(it), Brain::default())))
            }
        }
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Raider)) {
        for_each_body(&mut self.0, visit);
    }

    fn tick(&mut self) {
        self.0.update();
    }
}
