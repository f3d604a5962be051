//! bonsai-bt. Its memoryless selector would restart the sequences beneath it, so each branch
//! races a watcher that fails when the branch should no longer run.

use bonsai_bt::{
    Action, ActionArgs, BT, Behavior, Event, Race, Select, Sequence, UpdateArgs, Wait,
};
use bonsai_bt::{Failure, Float, Running, Status, Success};

use super::{
    APPROACH_TICKS, ATTACK_REST, COVER_TICKS, FRAME, Guard, Guards, Leaf, PATROL_REST, WALK_TICKS,
};

#[derive(Clone, Debug)]
enum Act {
    WhileHurt,
    WhileThreatened,
    WhileCalm,
    ResetTicks,
    Once(Leaf),
    Work(Leaf, u8),
}

fn behaviour() -> Behavior<Act> {
    let branch = |watcher, steps| Race(vec![Action(watcher), Sequence(steps)]);
    let (once, work) =
        (|leaf| Action(Act::Once(leaf)), |leaf, ticks| Action(Act::Work(leaf, ticks)));
    // Its clock adds up floats, which can fall just short of a whole number of frames.
    let wait = |seconds: f32| Wait(Float::from(seconds) - 0.001);
    let fight = vec![
        Action(Act::ResetTicks),
        work(Leaf::Approach, APPROACH_TICKS),
        once(Leaf::Attack),
        wait(ATTACK_REST),
    ];
    Select(vec![
        branch(Act::WhileHurt, vec![once(Leaf::PickCover), work(Leaf::RunToCover, COVER_TICKS)]),
        branch(Act::WhileThreatened, fight),
        branch(
            Act::WhileCalm,
            vec![once(Leaf::PickWaypoint), work(Leaf::Walk, WALK_TICKS), wait(PATROL_REST)],
        ),
    ])
}

/// The result, and the time left for the next node. Work uses up the frame.
fn act(guard: &mut Guard, args: &ActionArgs<Event, Act>, ticks: &mut u8) -> (Status, Float) {
    let watch = |holds: bool| (if holds { Running } else { Failure }, args.dt);
    match *args.action {
        Act::WhileHurt => return watch(guard.hp_low),
        Act::WhileThreatened => return watch(!guard.hp_low && guard.enemy_near),
        Act::WhileCalm => return watch(!guard.hp_low && !guard.enemy_near),
        Act::Work(leaf, lasts) => {
            return (if guard.work(leaf, ticks, lasts) { Success } else { Running }, 0.0);
        }
        Act::Once(leaf) => guard.count(leaf),
        Act::ResetTicks => {}
    }
    *ticks = 0;
    (Success, args.dt)
}

#[derive(Default)]
pub struct Bonsai(Vec<(Guard, BT<Act, u8>)>);

impl Guards for Bonsai {
    fn populate(&mut self, guards: Vec<Guard>) {
        self.0 = guards.into_iter().map(|guard| (guard, BT::new(behaviour(), 0))).collect();
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Guard)) {
        self.0.iter_mut().for_each(|(guard, _)| visit(guard));
    }

    fn tick(&mut self) {
        let frame: Event = UpdateArgs { dt: FRAME.as_secs_f64() as Float }.into();
        for (guard, tree) in &mut self.0 {
            // A failure means that a branch ahead is due, which takes over in the same frame.
            while let Some((status @ (Success | Failure), _)) =
                tree.tick(&frame, &mut |args, ticks| act(guard, &args, ticks))
            {
                tree.reset_bt();
                if status == Success {
                    break;
                }
            }
        }
    }
}
