//! Two thieves in a yard, and a squad of guards. The trees decide all that a guard does.

mod leaves;
mod rules;
pub mod script;
mod yard;

use bevy_app::{App, Startup, Update};
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;

pub use leaves::{Pose, Said};
pub use rules::{Flash, Stone, Struck};
pub use yard::{Body, Crate, Dazed, Goal, Guard, Health, Thief, YARD};

/// The folder that holds `trees`, for Bevy's `AssetPlugin`.
pub const ASSETS: &str = env!("CARGO_MANIFEST_DIR");

/// The whole game but for its drawing and its controls. Add it after an `ArboryPlugin`.
pub fn plugin(app: &mut App) {
    app.add_plugins(leaves::plugin)
        .add_observer(rules::wound)
        .add_observer(rules::clatter)
        .add_observer(rules::dazzle)
        .add_systems(Startup, yard::spawn)
        .add_systems(Update, (rules::sneak, rules::recover).before(ArborySystems));
}
