//! Who and what is in the yard. Lengths are in metres.

use arbory::{List, Vec2};
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;

/// The far corner. The near one is at zero.
pub const YARD: Vec2 = Vec2::new(24.0, 14.0);

/// Where something is.
#[derive(Component, Clone, Copy)]
pub struct Body {
    /// Its centre.
    pub position: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

/// From 100 down to 0.
#[derive(Component)]
pub struct Health(pub f32);

/// One of the squad.
#[derive(Component)]
pub struct Guard;

/// One of the player's.
#[derive(Component)]
pub struct Thief;

/// Where a thief is going.
#[derive(Component)]
pub struct Goal(pub Vec2);

/// The seconds until a guard can see again.
#[derive(Component, Default)]
pub struct Dazed(pub f32);

/// A round stack that nobody can see or walk through.
#[derive(Component)]
pub struct Crate {
    /// Its centre.
    pub position: Vec2,
}

impl Crate {
    /// That of every crate.
    pub const RADIUS: f32 = 0.9;

    pub(crate) fn blocks(&self, from: Vec2, to: Vec2) -> bool {
        let line = to - from;
        let along = (self.position - from).dot(line) / line.length_squared().max(f32::EPSILON);
        (from + line * along.clamp(0.0, 1.0)).distance(self.position) < Self::RADIUS
    }
}

impl Body {
    fn at(x: f32, y: f32) -> Self {
        Self { position: Vec2::new(x, y), facing: Vec2::X }
    }

    pub(crate) fn face(&mut self, point: Vec2) {
        self.facing = (point - self.position).normalize_or(self.facing);
    }

    /// Moves towards a point and round the crates. Gives whether he is as near to it as he can get.
    pub(crate) fn walk(&mut self, to: Vec2, step: f32, crates: &Query<&Crate>) -> bool {
        const ROOM: f32 = Crate::RADIUS + 0.3;
        let outside = |point: Vec2| {
            crates.iter().fold(point.clamp(Vec2::ZERO, YARD), |point, it| {
                let away = point - it.position;
                it.position + away.normalize_or(Vec2::Y) * away.length().max(ROOM)
            })
        };
        let to = outside(to);
        self.face(to);
        let mut next = self.position.move_towards(to, step);
        let has_arrived = next == to;
        if let Some(hit) = crates.iter().find(|it| it.position.distance(next) < ROOM - 0.001) {
            let side = (self.position - hit.position).normalize_or(Vec2::Y).perp();
            next = self.position + side * step.copysign(side.dot(self.facing));
        }
        self.position = outside(next);
        has_arrived
    }
}

pub(crate) fn spawn(mut commands: Commands, mut agents: ResMut<Agents>) -> Result {
    let crates = [(5.0, 4.0), (6.0, 10.0), (11.0, 2.5), (12.0, 11.5), (17.0, 4.5), (18.5, 10.0)];
    let crates = crates.map(|(x, y)| Body::at(x, y));
    let crates = crates.map(|it| commands.spawn((Crate { position: it.position }, it)).id());
    agents.set_global("shelters", List::from_iter(crates.map(Some)))?;

    let thieves = [("Robin", Body::at(1.5, 3.0)), ("Wren", Body::at(1.0, 4.0))];
    let thieves = thieves.map(|(name, body)| {
        commands.spawn((Name::new(name), Thief, body, Goal(body.position), Health(100.0))).id()
    });
    agents.set_global("thieves", List::from_iter(thieves.map(Some)))?;

    let squad = commands.spawn(AgentGroup).id();
    let mut enlist = |name: &'static str, agent: Agent, posts: &[(f32, f32)]| {
        let body = Body::at(posts[0].0, posts[0].1);
        let posts = List::from_iter(posts.iter().copied().map(Vec2::from));
        let agent = agent.and("voice").with("posts", posts);
        let parts = (Guard, body, Health(100.0), Dazed::default(), crate::Pose::default());
        commands.spawn((Name::new(name), agent, InGroup(squad), parts));
    };
    enlist("Rookie", Agent::new("rookie"), &[(9.0, 6.0), (9.0, 9.0), (13.0, 6.0)]);
    enlist("Veteran", Agent::new("veteran"), &[(15.0, 8.0), (14.0, 2.0), (20.0, 7.0)]);
    enlist("Sniper", Agent::new("sniper"), &[(21.0, 12.0), (22.0, 8.0)]);
    // A rookie in all but his eyes.
    let squinter = Agent::new("rookie").with("sight", 4.0);
    enlist("Squinter", squinter, &[(15.0, 12.0), (9.0, 12.5)]);
    Ok(())
}
