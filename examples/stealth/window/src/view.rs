//! Drawing. Nothing here changes what anyone does.

use bevy::{camera::ScalingMode, prelude::*, render::RenderPlugin, sprite::Anchor};
use bevy_arbory::prelude::*;
use stealth::{Body, Crate, Flash, Guard, Health, Pose, Said, Stone, Thief, YARD};

const PIXELS_A_METRE: f32 = 48.0;
const VIEW: Vec2 = vec2(YARD.x + 1.0, YARD.y + 2.0);

const NIGHT: Color = Color::srgb_u8(11, 14, 22);
const GROUND: Color = Color::srgb_u8(22, 29, 43);
const WOOD: Color = Color::srgb_u8(92, 72, 52);
const PALE: Color = Color::srgb_u8(236, 240, 248);
const GREY: Color = Color::srgb_u8(140, 152, 175);
const STATES: [(&str, Color); 5] = [
    ("patrol", Color::srgb_u8(64, 190, 190)),
    ("wary", Color::srgb_u8(255, 214, 102)),
    ("search", Color::srgb_u8(255, 150, 70)),
    ("fight", Color::srgb_u8(240, 72, 80)),
    ("down", GREY),
];

/// The entities that draw someone, beside his disc.
#[derive(Component)]
struct Parts {
    label: Entity,
    cone: Entity,
}

/// Despawns its entity at this time.
#[derive(Component)]
struct Until(f32);

type Shapes<'w> = (ResMut<'w, Assets<Mesh>>, ResMut<'w, Assets<ColorMaterial>>);
type Material = MeshMaterial2d<ColorMaterial>;

pub fn window() -> WindowPlugin {
    let resolution = (VIEW * PIXELS_A_METRE).as_uvec2().into();
    let window = Window { title: "Arbory: the yard".into(), resolution, ..default() };
    WindowPlugin { primary_window: Some(window), ..default() }
}

/// Waits for shaders, so that the game does not start on a blank screen.
pub fn renderer() -> RenderPlugin {
    RenderPlugin { synchronous_pipeline_compilation: true, ..default() }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(NIGHT))
        .add_systems(PostStartup, (draw_yard, draw_people))
        .add_systems(Update, (follow, show_guards, expire).chain().after(ArborySystems))
        .add_observer(show_words)
        .add_observer(|it: On<Stone>, mut commands: Commands, time: Res<Time>| {
            commands.spawn((text("* clack *", 15.0, GREY, it.0), Until(time.elapsed_secs() + 1.0)));
        })
        .add_observer(|it: On<Flash>, mut commands: Commands, time: Res<Time>| {
            commands.spawn((text("FLASH", 48.0, PALE, it.0), Until(time.elapsed_secs() + 0.4)));
        });
}

fn draw_yard(mut commands: Commands, mut shapes: Shapes, crates: Query<(Entity, &Crate)>) {
    let scaling_mode = ScalingMode::AutoMin { min_width: VIEW.x, min_height: VIEW.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let centre = Transform::from_translation((YARD / 2.0).extend(0.0));
    commands.spawn((Camera2d, Projection::from(projection), centre));
    commands.spawn((Sprite::from_color(GROUND, YARD), centre));
    for (entity, it) in &crates {
        let place = Transform::from_translation(it.position.extend(2.0));
        commands
            .entity(entity)
            .insert((shape(&mut shapes, Circle::new(Crate::RADIUS), WOOD), place));
    }

    let hint = "Left click: sneak there.  Right click: throw a stone.  Space: flash powder.";
    commands.spawn((text(hint, 16.0, GREY, vec2(0.0, YARD.y + 0.5)), Anchor::CENTER_LEFT));
    for (column, (state, colour)) in STATES.into_iter().enumerate() {
        let place = vec2(2.0 * column as f32, -0.5);
        commands.spawn((text(state, 16.0, colour, place), Anchor::CENTER_LEFT));
    }
}

fn draw_people(
    mut commands: Commands,
    mut shapes: Shapes,
    people: Query<(Entity, Has<Thief>), With<Health>>,
) {
    for (person, is_thief) in &people {
        let (place, anchor) = match is_thief {
            true => (vec2(-0.4, 0.0), Anchor::CENTER_RIGHT),
            false => (vec2(0.4, 0.0), Anchor::CENTER_LEFT),
        };
        let label = commands.spawn((text("", 13.0, PALE, place), anchor)).id();
        let cone = commands.spawn(shape(&mut shapes, Circle::new(0.01), Color::NONE)).id();
        let disc = shape(&mut shapes, Circle::new(0.3), PALE);
        commands.entity(person).insert((disc, Parts { label, cone })).add_children(&[label, cone]);
    }
}

fn follow(
    mut people: Query<(&Name, &Body, &Health, &Parts, &mut Transform, Has<Thief>)>,
    mut labels: Query<&mut Text2d>,
) -> Result {
    for (name, body, health, parts, mut transform, is_thief) in &mut people {
        transform.translation = body.position.extend(if is_thief { 4.0 } else { 3.0 });
        labels.get_mut(parts.label)?.0 = format!("{name} {:.0}", health.0);
    }
    Ok(())
}

/// Colours each guard by his state, and draws his cone from his constants, so that it follows a reload.
fn show_guards(
    agents: Res<Agents>,
    guards: Query<(Entity, &Body, &Pose, &Parts, &Material), With<Guard>>,
    mut cones: Query<(&mut Transform, &Mesh2d, &Material)>,
    mut labels: Query<&mut Text2d>,
    (mut meshes, mut materials): Shapes,
) -> Result {
    for (guard, body, pose, parts, disc) in &guards {
        let Ok(agent) = agents.agent(guard) else { continue };
        let state = STATES.iter().find(|(name, _)| agent.state("guard") == Some(name));
        let colour = state.map_or(GREY, |it| it.1);
        materials.insert(disc, colour.into())?;
        if *pose != Pose::Standing {
            labels.get_mut(parts.label)?.0 += &format!("\n{pose:?}");
        }

        let [sight, view] = ["sight", "view"].map(|it| agent.get::<f32>(it).unwrap_or_default());
        let (mut transform, mesh, material) = cones.get_mut(parts.cone)?;
        let turn = Quat::from_rotation_z(Vec2::Y.angle_to(body.facing));
        *transform = Transform::from_xyz(0.0, 0.0, -2.0).with_rotation(turn);
        meshes.insert(mesh, CircularSector::from_degrees(sight, view).into())?;
        materials.insert(material, colour.with_alpha(0.04).into())?;
    }
    Ok(())
}

fn show_words(said: On<Said>, mut commands: Commands, time: Res<Time>) {
    let words = text(&format!("\"{}\"", said.line), 15.0, PALE, vec2(0.0, 0.7));
    commands.spawn((words, ChildOf(said.entity), Until(time.elapsed_secs() + 1.5)));
}

fn expire(mut commands: Commands, passing: Query<(Entity, &Until)>, time: Res<Time>) {
    for (entity, _) in passing.iter().filter(|(_, until)| until.0 < time.elapsed_secs()) {
        commands.entity(entity).despawn();
    }
}

/// Text whose size is in pixels, at a place in metres.
fn text(words: &str, size: f32, colour: Color, place: Vec2) -> impl Bundle + use<> {
    let place = Transform::from_translation(place.extend(5.0));
    let place = place.with_scale(Vec3::splat(PIXELS_A_METRE.recip()));
    (Text2d::new(words), TextFont::from_font_size(size), TextColor(colour), place)
}

fn shape(shapes: &mut Shapes, mesh: impl Into<Mesh>, colour: Color) -> (Mesh2d, Material) {
    (Mesh2d(shapes.0.add(mesh)), MeshMaterial2d(shapes.1.add(colour)))
}
