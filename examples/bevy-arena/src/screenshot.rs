//! `--screenshot FILE`: plays the opening at a fixed step, saves a picture and exits.

use std::{env, path::PathBuf, time::Duration};

use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::{prelude::*, time::TimeUpdateStrategy};

const FRAME: Duration = Duration::from_millis(50);
/// 1.3 seconds in, the hero is closing on the goblin and the villagers are still in flight.
const FRAMES: u32 = 26;

/// A plugin that does what the command line asks, or `None` if that is not understood.
pub fn from_arguments() -> Option<impl Plugin> {
    let file = match &*env::args_os().skip(1).collect::<Vec<_>>() {
        [] => None,
        [option, file] if option == "--screenshot" => Some(PathBuf::from(file)),
        _ => return None,
    };
    Some(move |app: &mut App| {
        if let Some(file) = &file {
            app.insert_resource(Destination(file.clone()))
                .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
                .add_systems(Update, count_down.run_if(crate::trees_run));
        }
    })
}

#[derive(Resource)]
struct Destination(PathBuf);

fn count_down(mut frames: Local<u32>, mut commands: Commands) {
    *frames += 1;
    if *frames == FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(shot: On<ScreenshotCaptured>, file: Res<Destination>, mut exit: MessageWriter<AppExit>) {
    let write =
        || -> Result { Ok(shot.image.clone().try_into_dynamic()?.to_rgb8().save(&file.0)?) };
    exit.write(write().map_or_else(
        |error| {
            error!("cannot save {:?}: {error}", file.0);
            AppExit::error()
        },
        |()| AppExit::Success,
    ));
}
