//! `--screenshot FILE`: plays the opening at a fixed step, saves a picture and exits.

use std::{env, path::PathBuf, time::Duration};

use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_arbory::Agents;

const FRAME: Duration = Duration::from_millis(50);

/// A plugin that does what the command line asks.
pub struct Screenshots {
    pub file: Option<PathBuf>,
    /// The frame to picture, counted from when the agents have started.
    frame: u32,
}

impl Screenshots {
    /// `None` if the command line is not understood.
    pub fn from_arguments(frame: u32) -> Option<Self> {
        match &*env::args_os().skip(1).collect::<Vec<_>>() {
            [] => Some(Self { file: None, frame }),
            [option, file] if option == "--screenshot" => {
                Some(Self { file: Some(file.into()), frame })
            }
            _ => None,
        }
    }
}

impl Plugin for Screenshots {
    fn build(&self, app: &mut App) {
        let Self { file: Some(ref file), frame } = *self else { return };
        let count = move |mut frames: Local<u32>, mut commands: Commands| {
            *frames += 1;
            if *frames == frame {
                commands.spawn(Screenshot::primary_window()).observe(save);
            }
        };
        let have_started =
            |agents: Res<Agents>, all: Query<&bevy_arbory::Agent>| agents.len() == all.count();
        app.insert_resource(Destination(file.clone()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .add_systems(Update, count.run_if(have_started));
    }
}

#[derive(Resource)]
struct Destination(PathBuf);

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
