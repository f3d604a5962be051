//! What everyone in the arena can do. The parameters are those in the hero's `nodes.bt.kdl`.

use bevy::prelude::*;
use bevy_arbory::prelude::*;

use crate::{Goblin, place};

const SWORD_REACH: f32 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_action("ChooseRefuge", choose_refuge)
        .add_action("ChooseApproach", choose_approach)
        .add_action("Run", run)
        .add_action("Attack", attack)
        .add_action("Rest", || Status::Running);
}

/// Keeps choosing a point straight away from a threat. Never finishes.
#[derive(GameNode)]
struct ChooseRefuge {
    from: Input<Vec2>,
    threat: Input<Vec2>,
    #[arbory(default = 3.0)]
    ahead: Input<f32>,
    destination: Output<Vec2>,
}

fn choose_refuge(args: &mut Args<ChooseRefuge>) -> Status {
    let from = args.get(args.from);
    let refuge = from + direction(args.get(args.threat), from) * args.get(args.ahead);
    args.set(args.destination, refuge);
    Status::Running
}

/// Keeps choosing the nearest point that is `gap` short of a target. Never finishes.
#[derive(GameNode)]
struct ChooseApproach {
    from: Input<Vec2>,
    target: Input<Vec2>,
    #[arbory(default = 0.75)]
    gap: Input<f32>,
    destination: Output<Vec2>,
}

fn choose_approach(args: &mut Args<ChooseApproach>) -> Status {
    let target = args.get(args.target);
    let approach = target + direction(target, args.get(args.from)) * args.get(args.gap);
    args.set(args.destination, approach);
    Status::Running
}

/// Runs to a point, and succeeds on arrival.
#[derive(GameNode)]
struct Run {
    to: Input<Vec2>,
    #[arbory(default = 3.0)]
    speed: Input<f32>,
}

fn run(args: &Args<Run>, transform: &mut Transform, Dt(dt): Dt) -> Status {
    let to = args.get(args.to);
    place(transform, transform.translation.xy().move_towards(to, args.get(args.speed) * dt));
    if transform.translation.xy() == to { Status::Success } else { Status::Running }
}

/// Swings the sword. Succeeds if the blow fells a goblin; an aborted swing does no harm.
#[derive(GameNode)]
struct Attack {
    #[arbory(default = 0.25)]
    seconds: Input<f32>,
}

fn attack(
    args: &Args<Attack>,
    Memory(swung): &mut Memory<f32>,
    Dt(dt): Dt,
    transform: &Transform,
    // Leaves write `Transform` in parallel, so others' places are read from `GlobalTransform`.
    goblins: Query<(Entity, &GlobalTransform, &Goblin)>,
    mut commands: Commands,
) -> Option<Status> {
    *swung += dt;
    if *swung < args.get(args.seconds) {
        return Some(Status::Running);
    }
    let (victim, ..) = goblins.iter().find(|(_, at, goblin)| {
        goblin.alive && at.translation().distance(transform.translation) <= SWORD_REACH
    })?;
    commands.entity(victim).insert(Goblin { alive: false });
    Some(Status::Success)
}

/// A unit vector. Between equal points it is west, so that he flees an orc that stands on him.
fn direction(from: Vec2, to: Vec2) -> Vec2 {
    (to - from).normalize_or(Vec2::NEG_X)
}
