//! Drawing. Nothing here changes what anyone does.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use bevy::{camera::ScalingMode, ecs::system::SystemParam, prelude::*};
use bevy::{render::RenderPlugin, sprite::Anchor, text::TextBackgroundColor};
use bevy_arbory::prelude::*;

use crate::{Goblin, Hero, Orc, Villager, WALLS};

const PIXELS_A_METRE: f32 = 56.0;
const VIEW: Vec2 = vec2(20.0, 14.0);
/// For drawing only: the trees make the decision.
const ORC_SIGHT: f32 = 5.0;

const NIGHT: Color = Color::srgb_u8(11, 14, 22);
const GROUND: Color = Color::srgb_u8(20, 26, 39);
const PALE: Color = Color::srgb_u8(236, 240, 248);
const GREY: Color = Color::srgb_u8(140, 152, 175);
const RED: Color = Color::srgb_u8(240, 72, 80);
const GREEN: Color = Color::srgb_u8(130, 215, 90);
const BRANCHES: [(&str, Color); 4] = [
    ("Flee", Color::srgb_u8(255, 122, 100)),
    ("Follow", Color::srgb_u8(255, 214, 102)),
    ("Wander", Color::srgb_u8(64, 190, 190)),
    ("Rest", Color::srgb_u8(92, 108, 176)),
];

#[derive(Component)]
struct HeroLabel;

#[derive(Component)]
struct GoblinLabel;

#[derive(Component)]
struct Figures;

/// A material for each of [`BRANCHES`]. Being opaque, each draws its villagers in one batch.
#[derive(Resource)]
struct Palette([Handle<ColorMaterial>; BRANCHES.len()]);

/// Times the whole of `ArborySystems`: bindings, trees and leaves.
#[derive(Resource)]
struct TickTimer {
    started: Instant,
    recent: VecDeque<Duration>,
}

pub fn window() -> WindowPlugin {
    let resolution = (VIEW * PIXELS_A_METRE).as_uvec2().into();
    let window = Window { title: "Arbory: the cowardly hero".into(), resolution, ..default() };
    WindowPlugin { primary_window: Some(window), ..default() }
}

/// Waits for shaders, so that the story does not start on a blank screen.
pub fn renderer() -> RenderPlugin {
    RenderPlugin { synchronous_pipeline_compilation: true, ..default() }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(NIGHT))
        .insert_resource(TickTimer { started: Instant::now(), recent: VecDeque::new() })
        .add_systems(PostStartup, (draw_arena, draw_cast))
        .add_systems(Update, start_timer.after(crate::sense).before(ArborySystems))
        .add_systems(
            Update,
            (show_figures, (show_hero, show_goblin, colour_villagers)).chain().after(ArborySystems),
        );
}

/// The name of the branch that a tree's top selector is in.
fn branch<'a>(agents: &'a Agents, entity: Entity, tree: &str) -> Option<&'a str> {
    Some(agents.agent(entity).ok()?.running(tree).get(1)?.label())
}

fn colour_villagers(
    (agents, palette): (Res<Agents>, Res<Palette>),
    mut villagers: Query<(Entity, &mut MeshMaterial2d<ColorMaterial>), With<Villager>>,
) {
    villagers.par_iter_mut().for_each(|(villager, mut material)| {
        let branch = branch(&agents, villager, "villager");
        if let Some(index) = BRANCHES.iter().position(|(name, _)| Some(*name) == branch)
            && material.0 != palette.0[index]
        {
            material.0 = palette.0[index].clone();
        }
    });
}

fn show_hero(
    agents: Res<Agents>,
    hero: Single<Entity, With<Hero>>,
    mut label: Single<&mut Text2d, With<HeroLabel>>,
) {
    if let Some(branch) = branch(&agents, *hero, "execution") {
        label.0 = format!("Hero: {branch}");
    }
}

fn show_goblin(goblin: Single<&Goblin>, mut label: Single<&mut Text2d, With<GoblinLabel>>) {
    label.0 = if goblin.alive { "Goblin" } else { "Goblin (felled)" }.into();
}

fn start_timer(mut timer: ResMut<TickTimer>) {
    timer.started = Instant::now();
}

fn show_figures(
    agents: Res<Agents>,
    mut timer: ResMut<TickTimer>,
    mut line: Single<&mut Text2d, With<Figures>>,
) {
    let TickTimer { started, recent } = &mut *timer;
    recent.push_front(started.elapsed());
    recent.truncate(20);
    let mean = recent.iter().sum::<Duration>() / recent.len() as u32;
    let build = if cfg!(debug_assertions) { " (debug build)" } else { "" };
    line.0 = format!("{} agents, ticked in {mean:.1?}{build}", agents.len());
}

fn draw_arena(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: VIEW.x, min_height: VIEW.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let centre = Transform::from_translation(WALLS.center().extend(0.0));
    commands.spawn((Camera2d, Projection::from(projection), centre));
    commands.spawn((Sprite::from_color(GROUND, WALLS.size() + 0.15), centre));

    let (left, right) = (WALLS.min.x, WALLS.max.x);
    let (top, bottom) = (WALLS.max.y + 0.5, WALLS.min.y - 0.5);
    commands.spawn((text("The cowardly hero", 22.0, PALE, left, top), Anchor::CENTER_LEFT));
    commands.spawn((text("", 17.0, PALE, right, top), Anchor::CENTER_RIGHT, Figures));
    let hint = "Click to move the orc. Save a tree to reload it.";
    commands.spawn((text(hint, 15.0, GREY, right, bottom), Anchor::CENTER_RIGHT));
    for (column, (name, colour)) in BRANCHES.into_iter().enumerate() {
        let x = left + 1.9 * column as f32;
        let swatch = Sprite::from_color(colour, Vec2::splat(0.2));
        commands.spawn((swatch, Transform::from_xyz(x + 0.1, bottom, 5.0)));
        commands.spawn((text(name, 15.0, PALE, x + 0.35, bottom), Anchor::CENTER_LEFT));
    }
}

fn draw_cast(
    (mut commands, mut shapes): (Commands, Shapes),
    hero: Single<Entity, With<Hero>>,
    orc: Single<Entity, With<Orc>>,
    goblin: Single<Entity, With<Goblin>>,
    villagers: Query<Entity, With<Villager>>,
) {
    commands.entity(*hero).insert((
        shapes.disc(0.28, PALE),
        children![(text("Hero", 18.0, PALE, 0.0, 0.65), HeroLabel)],
    ));
    commands.entity(*goblin).insert((
        shapes.disc(0.22, GREEN),
        children![(text("Goblin", 15.0, GREEN, 0.0, -0.55), GoblinLabel)],
    ));
    let edge = Annulus::new(ORC_SIGHT - 0.03, ORC_SIGHT).mesh().resolution(128);
    commands.entity(*orc).insert((
        shapes.disc(0.45, RED),
        children![
            text("Orc", 15.0, RED, 0.0, -0.8),
            text("The orc's sight", 15.0, RED, 0.0, ORC_SIGHT),
            (shapes.disc(ORC_SIGHT, RED.with_alpha(0.03)), Transform::from_xyz(0.0, 0.0, -1.5)),
            (shapes.add(edge, RED), Transform::from_xyz(0.0, 0.0, -0.5)),
        ],
    ));

    let dot = shapes.add(RegularPolygon::new(0.034, 6), GREY);
    for villager in &villagers {
        commands.entity(villager).insert(dot.clone());
    }
    commands.insert_resource(Palette(BRANCHES.map(|(_, colour)| shapes.materials.add(colour))));
}

/// Text whose size is in pixels, at a place in metres.
fn text(words: &str, size: f32, colour: Color, x: f32, y: f32) -> impl Bundle + use<> {
    let place = Transform::from_xyz(x, y, 5.0).with_scale(Vec3::splat(PIXELS_A_METRE.recip()));
    let style = (TextFont::from_font_size(size), TextColor(colour), TextBackgroundColor(NIGHT));
    (Text2d::new(words), style, place)
}

#[derive(SystemParam)]
struct Shapes<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

type Shape = (Mesh2d, MeshMaterial2d<ColorMaterial>);

impl Shapes<'_> {
    fn add(&mut self, mesh: impl Into<Mesh>, colour: Color) -> Shape {
        (Mesh2d(self.meshes.add(mesh)), MeshMaterial2d(self.materials.add(colour)))
    }

    fn disc(&mut self, radius: f32, colour: Color) -> Shape {
        self.add(Circle::new(radius).mesh().resolution(128), colour)
    }
}
