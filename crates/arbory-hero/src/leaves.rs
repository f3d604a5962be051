//! What the hero can do. Each struct's doc comments are the help that designers see.

use std::time::Duration;

use arbory::Vec2;
use arbory::prelude::*;

use crate::Arena;

/// The nodes that the game offers to its trees.
pub fn nodes() -> Nodes<Arena> {
    let mut nodes = Nodes::new();
    nodes.action::<ChooseRefuge>().action::<ChooseApproach>();
    nodes.action::<Run>().action::<Attack>().action::<Rest>();
    nodes
}

/// Keeps choosing a point straight away from a threat. Never finishes.
#[derive(GameNode)]
struct ChooseRefuge {
    /// Where he is.
    from: Input<Vec2>,
    /// Where the threat is.
    threat: Input<Vec2>,
    /// How far ahead of him the point lies.
    #[arbory(default = 3.0)]
    ahead: Input<f32>,
    /// The point.
    destination: Output<Vec2>,
}

impl Action<Arena> for ChooseRefuge {
    type State = ();

    #[inline]
    fn execute(&self, _: &mut (), cx: &mut Call<Arena>) -> Status {
        let from = cx.get(self.from);
        let refuge = from + direction(cx.get(self.threat), from) * cx.get(self.ahead);
        cx.set(self.destination, refuge);
        Status::Running
    }
}

/// Keeps choosing the nearest point from which to strike a target. Never finishes.
#[derive(GameNode)]
struct ChooseApproach {
    /// Where he is.
    from: Input<Vec2>,
    /// Where the target is.
    target: Input<Vec2>,
    /// How far short of the target the point lies. His sword reaches 1.
    #[arbory(default = 0.75)]
    gap: Input<f32>,
    /// The point.
    destination: Output<Vec2>,
}

impl Action<Arena> for ChooseApproach {
    type State = ();

    #[inline]
    fn execute(&self, _: &mut (), cx: &mut Call<Arena>) -> Status {
        let target = cx.get(self.target);
        let approach = target + direction(target, cx.get(self.from)) * cx.get(self.gap);
        cx.set(self.destination, approach);
        Status::Running
    }
}

/// Runs to a point, and succeeds on arrival.
#[derive(GameNode)]
struct Run {
    /// The point, which may move.
    to: Input<Vec2>,
    /// In metres a second.
    #[arbory(default = 3.0)]
    speed: Input<f32>,
}

impl Action<Arena> for Run {
    type State = ();

    #[inline]
    fn execute(&self, _: &mut (), cx: &mut Call<Arena>) -> Status {
        let (to, step) = (cx.get(self.to), cx.get(self.speed) * cx.dt());
        if cx.host_mut().move_hero(to, step) { Status::Success } else { Status::Running }
    }
}

/// Swings the sword. Succeeds if the blow fells the goblin; an aborted swing does no harm.
#[derive(GameNode)]
struct Attack {
    /// How long the swing takes.
    #[arbory(default = 0.25)]
    seconds: Input<f32>,
}

/// What each hero keeps while he attacks.
#[derive(Default, Record)]
struct Swing {
    began: Duration,
}

impl Action<Arena> for Attack {
    type State = Swing;

    fn enter(&self, swing: &mut Swing, cx: &mut Call<Arena>) {
        swing.began = cx.now();
    }

    #[inline]
    fn execute(&self, swing: &mut Swing, cx: &mut Call<Arena>) -> Status {
        if cx.now().saturating_sub(swing.began).as_secs_f32() < cx.get(self.seconds) {
            Status::Running
        } else if cx.host_mut().strike() {
            Status::Success
        } else {
            Status::Failure
        }
    }
}

/// Stands still. Never finishes.
#[derive(GameNode)]
struct Rest;

impl Action<Arena> for Rest {
    type State = ();

    #[inline]
    fn execute(&self, _: &mut (), _: &mut Call<Arena>) -> Status {
        Status::Running
    }
}

/// A unit vector. Between equal points it is west, so that he flees an orc that stands on him.
fn direction(from: Vec2, to: Vec2) -> Vec2 {
    (to - from).normalize_or(Vec2::NEG_X)
}
