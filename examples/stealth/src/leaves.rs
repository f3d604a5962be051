//! All that the trees can ask and do.

use arbory::Vec2;
use bevy_app::App;
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;

use crate::{Body, Crate, Dazed, Health, Struck};

pub(crate) fn plugin(app: &mut App) {
    app.copy_for_leaves::<Body>()
        .add_function("Position", position)
        .add_function("Facing", |body: &Body| body.facing)
        .add_function("Health", health)
        .add_condition("InView", in_view)
        .add_condition("Dazed", |dazed: &Dazed| dazed.0 > 0.0)
        .add_action("MoveTo", move_to)
        .add_action("Watch", watch)
        .add_action("Play", play)
        .on_exit("Play", |pose: &mut Pose| *pose = Pose::default())
        .add_instant("Hurt", hurt)
        .add_instant("Say", say);
}

/// Where someone or something is.
#[derive(GameNode)]
struct Position {
    of: Input<Option<Entity>>,
}

fn position(args: &Args<Position>, bodies: Others<Body>) -> Vec2 {
    bodies.get(args.get(args.of)).map_or(Vec2::ZERO, |it| it.position)
}

/// From 100 down to 0.
#[derive(GameNode)]
struct HealthOf {
    of: Input<Option<Entity>>,
}

fn health(args: &Args<HealthOf>, healths: Query<&Health>) -> f32 {
    args.get(args.of).and_then(|it| healths.get(it).ok()).map_or(0.0, |it| it.0)
}

/// Whether no crate stands between him and a point.
#[derive(GameNode)]
struct InView {
    point: Input<Vec2>,
}

fn in_view(args: &Args<InView>, body: &Body, crates: Query<&Crate>) -> bool {
    !crates.iter().any(|it| it.blocks(body.position, args.get(args.point)))
}

/// Walks until he is near enough to a point.
#[derive(GameNode)]
struct MoveTo {
    to: Input<Vec2>,
    #[arbory(default = 1.5)]
    speed: Input<f32>,
    #[arbory(default = 0.0)]
    within: Input<f32>,
}

fn move_to(args: &Args<MoveTo>, body: &mut Body, crates: Query<&Crate>, Dt(dt): Dt) -> Status {
    let to = args.get(args.to);
    let is_near = body.position.distance(to) <= args.get(args.within);
    match is_near || body.walk(to, args.get(args.speed) * dt, &crates) {
        true => Status::Success,
        false => Status::Running,
    }
}

/// Keeps facing a point. Never finishes.
#[derive(GameNode)]
struct Watch {
    point: Input<Vec2>,
}

fn watch(args: &Args<Watch>, body: &mut Body) -> Status {
    body.face(args.get(args.point));
    Status::Running
}

/// What a guard's body is doing. It stands in for an animation.
#[derive(Component, Enum, Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub enum Pose {
    #[default]
    Standing,
    WindingUp,
    Recovering,
    Aiming,
    Bandaging,
    Reeling,
    Lying,
}

/// Holds a pose. Never finishes.
#[derive(GameNode)]
struct Play {
    pose: Input<Pose>,
}

fn play(args: &Args<Play>, pose: &mut Pose) -> Status {
    *pose = args.get(args.pose);
    Status::Running
}

/// Takes health from someone who is in range, or gives it if the damage is negative. A miss succeeds too.
#[derive(GameNode)]
struct Hurt {
    whom: Input<Option<Entity>>,
    damage: Input<f32>,
    #[arbory(default = 0.0)]
    range: Input<f32>,
}

fn hurt(args: &Args<Hurt>, me: Entity, body: &Body, bodies: Others<Body>, mut commands: Commands) {
    if let Some(whom) = args.get(args.whom)
        && let Some(target) = bodies.get(whom)
        && (whom == me || target.position.distance(body.position) <= args.get(args.range))
    {
        commands.trigger(Struck { whom, by: me, damage: args.get(args.damage) });
    }
}

/// A guard has said something.
#[derive(EntityEvent)]
pub struct Said {
    /// The guard.
    pub entity: Entity,
    /// His words.
    pub line: String,
}

/// Says a line aloud.
#[derive(GameNode)]
struct Say {
    line: Input<String>,
}

fn say(args: &Args<Say>, entity: Entity, mut commands: Commands) {
    commands.trigger(Said { entity, line: args.get(args.line) });
}
