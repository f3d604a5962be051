//! A headless Bevy `App`, whose whole update is timed. Neither version of Bevy has its `multi_threaded`
//! feature, so each runs on one thread.

use bevy::{prelude::*, time::TimePlugin, time::TimeUpdateStrategy};

use crate::bodies::Body;
use crate::measure::FRAME;

#[derive(Component, Deref, DerefMut)]
pub struct Has<B: Body>(pub B);

pub fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins(TimePlugin).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app
}

pub fn for_each_body<B: Body>(app: &mut App, visit: &mut dyn FnMut(&mut B)) {
    let world = app.world_mut();
    world.query::<&mut Has<B>>().iter_mut(world).for_each(|mut body| visit(&mut body));
}
