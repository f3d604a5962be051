//! The stealth game's window and controls.

#[path = "../../../bevy-arena/src/screenshot.rs"]
mod screenshot;
mod view;

use bevy::prelude::*;
use bevy_arbory::prelude::*;
use stealth::{Flash, Goal, Stone, script};

/// By then the squad has gathered round the thieves.
const PICTURED_FRAME: u32 = 250;

fn main() -> AppExit {
    let Some(screenshot) = screenshot::Screenshots::from_arguments(PICTURED_FRAME) else {
        eprintln!("usage: stealth-window [--screenshot FILE.png]");
        return AppExit::from_code(2);
    };
    let is_scripted = screenshot.file.is_some();
    let assets = AssetPlugin { file_path: stealth::ASSETS.into(), ..default() };
    let trees = ArboryPlugin::default().sources("trees").declarations("trees/nodes.bt.kdl");
    App::new()
        .add_plugins(DefaultPlugins.set(assets).set(view::window()).set(view::renderer()))
        .add_plugins((trees.debug(), stealth::plugin, view::plugin, screenshot))
        .add_systems(PreUpdate, script::play.run_if(move || is_scripted))
        .add_systems(Update, steer.before(ArborySystems))
        .add_systems(PostUpdate, stop_the_clock)
        .run()
}

fn steer(
    (buttons, keys): (Res<ButtonInput<MouseButton>>, Res<ButtonInput<KeyCode>>),
    (window, camera): (Single<&Window>, Single<(&Camera, &GlobalTransform)>),
    mut goals: Query<&mut Goal>,
    mut commands: Commands,
) {
    let cursor = window.cursor_position();
    let Some(point) = cursor.and_then(|it| camera.0.viewport_to_world_2d(camera.1, it).ok()) else {
        return;
    };
    if buttons.pressed(MouseButton::Left) {
        script::send_thieves(&mut goals, point);
    }
    if buttons.just_pressed(MouseButton::Right) {
        commands.trigger(Stone(point));
    }
    if keys.just_pressed(KeyCode::Space) {
        commands.trigger(Flash(point));
    }
}

/// The thieves stand still too while the debugger has paused the guards.
fn stop_the_clock(mut pauses: MessageReader<DebugPause>, mut time: ResMut<Time<Virtual>>) {
    for pause in pauses.read() {
        if pause.paused { time.pause() } else { time.unpause() }
    }
}
