//! A night's work with no player, for the story and the picture.

use std::time::Duration;

use arbory::Vec2;
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;

use crate::{Flash, Goal, Stone};
use bevy_time::Time;

/// The length of a scripted frame.
pub const FRAME: Duration = Duration::from_millis(50);

/// A system for `PreUpdate` that makes the player's moves, counting frames from when the trees have loaded.
pub fn play(
    mut frame: Local<u32>,
    (agents, time): (Res<Agents>, Res<Time>),
    mut goals: Query<&mut Goal>,
    mut commands: Commands,
) {
    *frame += u32::from(!agents.is_loading() && !time.delta().is_zero());
    match *frame {
        20 => commands.trigger(Stone(Vec2::new(8.0, 3.0))),
        120 => send_thieves(&mut goals, Vec2::new(9.0, 7.0)),
        330 => commands.trigger(Flash(Vec2::new(9.0, 7.0))),
        331 => send_thieves(&mut goals, Vec2::new(0.5, 0.5)),
        _ => {}
    }
}

/// Sends the first thief to a point, and the second to just beside it.
pub fn send_thieves(goals: &mut Query<&mut Goal>, point: Vec2) {
    for (mut goal, gap) in goals.iter_mut().zip([Vec2::ZERO, Vec2::new(-0.5, 1.0)]) {
        goal.0 = point + gap;
    }
}
