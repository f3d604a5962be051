//! The contestants that run in a headless Bevy `App`, whose whole update is timed. Neither version
//! of Bevy has its `multi_threaded` feature, so each runs on one thread.

mod behave;
mod bevior;
mod plugin;
mod task;

use bevy::{prelude::*, time::TimePlugin, time::TimeUpdateStrategy};

pub use behave::BevyBehave;
pub use bevior::BeviorTree;
pub use plugin::ArboryBevy;

use super::{FRAME, Guard};

#[derive(Component, Deref, DerefMut)]
struct Body(Guard);

fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins(TimePlugin).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app
}

fn for_each_guard(app: &mut App, visit: &mut dyn FnMut(&mut Guard)) {
    let world = app.world_mut();
    world.query::<&mut Body>().iter_mut(world).for_each(|mut body| visit(&mut body));
}
