//! The cowardly hero, an orc, a goblin and 10,000 villagers, all driven by trees.

mod leaves;
mod screenshot;
mod view;

use bevy::{asset::io::AssetSourceBuilder, prelude::*};
use bevy_arbory::{TreeFile, prelude::*};

const HERO_CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/arbory-hero");
const OWN_TREES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/trees");

/// In metres, as all lengths are.
const WALLS: Rect = Rect { min: vec2(-2.0, -6.0), max: vec2(17.0, 6.0) };
const VILLAGERS: u32 = 10_000;
/// By then the hero is closing on the goblin, and the villagers are still in flight.
const PICTURED_FRAME: u32 = 26;

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Orc;

#[derive(Component)]
struct Goblin {
    alive: bool,
}

#[derive(Component)]
struct Villager;

fn main() -> AppExit {
    let Some(screenshot) = screenshot::Screenshots::from_arguments(PICTURED_FRAME) else {
        eprintln!("usage: bevy-arena [--screenshot FILE.png]");
        return AppExit::from_code(2);
    };
    // An edit may take a key away, which is no reason to crash.
    let sense = sense.map(|result: Result| result.unwrap_or_else(|error| warn_once!("{error}")));
    App::new()
        // The hero's trees are the default asset source, and the others' are a second one.
        .register_asset_source("arena", AssetSourceBuilder::platform_default(OWN_TREES, None))
        .add_plugins(
            DefaultPlugins
                .set(AssetPlugin { file_path: HERO_CRATE.into(), ..default() })
                .set(view::window())
                .set(view::renderer()),
        )
        .add_plugins(ArboryPlugin::default().sources("trees"))
        .add_plugins((leaves::plugin, view::plugin, screenshot))
        .bind_key("position", |transform: &Transform| transform.translation.xy())
        .bind_key_mut("alive", |goblin: &mut Goblin| &mut goblin.alive)
        .add_systems(Startup, spawn)
        .add_systems(Update, (drag_orc, sense.run_if(trees_run)).chain().before(ArborySystems))
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let own = |name| Agent::new(assets.load::<TreeFile>(format!("arena://{name}.bt.kdl")));
    let at = |x, y| Transform::from_xyz(x, y, 2.0);

    commands.spawn((Hero, at(0.0, 0.0), Agent::new("decision").and("execution")));
    commands.spawn((Orc, at(10.5, 0.0), own("orc")));
    commands.spawn((Goblin { alive: true }, at(7.0, 0.0), own("goblin")));

    let villager = own("villager");
    for n in 0..VILLAGERS {
        // Multiples of irrational numbers spread evenly, without a generator.
        let [x, y, whim] =
            [0.819_172_5, 0.671_043_6, 0.549_700_5].map(|step| (n as f32 * step).fract());
        let home = WALLS.min + WALLS.size() * vec2(x, y);
        let agent = villager.clone().with("home", home).with("whim", whim);
        commands.spawn((Villager, Transform::from_translation(home.extend(1.0)), agent));
    }
}

/// Whether the trees have loaded, and so their keys exist.
fn trees_run(agents: Res<Agents>, all: Query<(), With<Agent>>) -> bool {
    agents.len() == all.count()
}

/// Writes the keys that tell of other entities. Those of an agent's own components are bound.
fn sense(
    mut agents: ResMut<Agents>,
    hero: Single<(Entity, &Transform), With<Hero>>,
    orc: Single<&Transform, With<Orc>>,
    goblin: Single<(&Transform, &Goblin)>,
) -> Result {
    let ((hero, hero_at), (goblin_at, goblin)) = (*hero, *goblin);
    agents.set(hero, "orc", orc.translation.xy())?;
    agents.set(hero, "goblin", goblin_at.translation.xy())?;
    agents.set(hero, "goblin_alive", goblin.alive)?;
    agents.set_global("orc_position", orc.translation.xy())?;
    agents.set_global("hero_position", hero_at.translation.xy())?;
    Ok(())
}

fn drag_orc(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut orc: Single<&mut Transform, With<Orc>>,
) {
    if buttons.pressed(MouseButton::Left)
        && let Some(cursor) = window.cursor_position()
        && let Ok(point) = camera.0.viewport_to_world_2d(camera.1, cursor)
    {
        place(&mut orc, point);
    }
}

/// Puts someone at a point, or as near as the walls allow.
fn place(transform: &mut Transform, point: Vec2) {
    transform.translation = point.clamp(WALLS.min, WALLS.max).extend(transform.translation.z);
}
