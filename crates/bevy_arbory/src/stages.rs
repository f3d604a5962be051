//! The order of the plugin's systems.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Enrol,
    Prepare,
    Tick,
    WriteBack,
}

/// The first stage on its own: it does what waits for the next tick, so that a save can hold that.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Settle;

/// Systems that wait for start-up, since they may be added before the plugin names their schedule.
#[derive(Resource, Default)]
pub(crate) struct TickSystems(pub Vec<Box<dyn FnOnce() -> Systems + Send + Sync>>);

type Systems = ScheduleConfigs<ScheduleSystem>;

pub(crate) fn add_to_tick<M>(
    app: &mut App,
    stage: Stage,
    system: impl IntoScheduleConfigs<ScheduleSystem, M> + Send + Sync + 'static,
) -> &mut App {
    app.world_mut()
        .get_resource_or_init::<TickSystems>()
        .0
        .push(Box::new(move || system.in_set(stage)));
    app
}
