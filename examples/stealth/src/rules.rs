//! What happens without a tree's say: the thieves' moves, wounds and noises.

use arbory::Vec2;
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::Time;

use crate::{Body, Crate, Dazed, Goal, Guard, Health, Thief};

const SNEAKING_SPEED: f32 = 3.2;
const EARSHOT: f32 = 5.0;
const GLARE: f32 = 5.0;
const DAZE_SECONDS: f32 = 2.0;
const KNIFE_REACH: f32 = 1.6;
const KNIFE_DAMAGE: f32 = 20.0;

/// Someone's health changes.
#[derive(EntityEvent)]
pub struct Struck {
    /// Whose it is.
    #[event_target]
    pub whom: Entity,
    /// Who did it.
    pub by: Entity,
    /// Negative for a bandage.
    pub damage: f32,
}

/// The player throws a stone, which lands here.
#[derive(Event)]
pub struct Stone(pub Vec2);

/// The player lights flash powder here.
#[derive(Event)]
pub struct Flash(pub Vec2);

pub(crate) fn sneak(
    mut thieves: Query<(&mut Body, &Goal, &Health)>,
    crates: Query<&Crate>,
    time: Res<Time>,
) {
    for (mut body, goal, _) in thieves.iter_mut().filter(|(.., health)| health.0 > 0.0) {
        body.walk(goal.0, SNEAKING_SPEED * time.delta_secs(), &crates);
    }
}

pub(crate) fn recover(mut guards: Query<&mut Dazed>, time: Res<Time>) {
    guards.iter_mut().for_each(|mut dazed| dazed.0 = (dazed.0 - time.delta_secs()).max(0.0));
}

/// A thief who is struck from close by strikes back.
pub(crate) fn wound(
    struck: On<Struck>,
    mut people: Query<(&mut Health, &Body, Has<Thief>)>,
    mut commands: Commands,
) -> Result {
    let Struck { whom, by, damage } = *struck;
    let striker = people.get(by)?.1.position;
    let (mut health, body, is_thief) = people.get_mut(whom)?;
    health.0 = (health.0 - damage).clamp(0.0, 100.0);
    if is_thief && health.0 > 0.0 && body.position.distance(striker) <= KNIFE_REACH {
        commands.trigger(Struck { whom: by, by: whom, damage: KNIFE_DAMAGE });
    }
    Ok(())
}

pub(crate) fn clatter(
    stone: On<Stone>,
    guards: Query<(Entity, &Body), With<Guard>>,
    mut agents: ResMut<Agents>,
) -> Result {
    for (guard, _) in guards.iter().filter(|(_, body)| body.position.distance(stone.0) < EARSHOT) {
        agents.send(guard, ("noise", stone.0))?;
    }
    Ok(())
}

pub(crate) fn dazzle(flash: On<Flash>, mut guards: Query<(&mut Dazed, &Body)>) {
    for (mut dazed, _) in guards.iter_mut().filter(|it| it.1.position.distance(flash.0) < GLARE) {
        dazed.0 = DAZE_SECONDS;
    }
}
