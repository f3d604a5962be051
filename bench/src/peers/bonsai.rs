//! bonsai-bt. Its memoryless selector would restart the sequences beneath it, so each branch
//! races a watcher that fails when the branch should no longer run.

use bonsai_bt::{
    Action, ActionArgs, BT, Behavior, Event, Race, Select, Sequence, UpdateArgs, Wait,
};
use bonsai_bt::{Failure, Float, Running, Status, Success};

use super::script::{Scripted, Step};
use crate::bodies::Driver;
use crate::measure::FRAME;

#[derive(Clone, Debug)]
enum Act<L> {
    WhileDue(usize),
    ResetTicks,
    Once(L),
    Work(L, u8),
}

fn behaviour<B: Scripted>() -> Behavior<Act<B::Leaf>> {
    let node = |&step: &Step<B::Leaf>| match step {
        Step::Once(leaf) => Action(Act::Once(leaf)),
        Step::Work(leaf, ticks) => Action(Act::Work(leaf, ticks)),
        // Its clock adds up floats, which can fall just short of a whole number of frames.
        Step::Wait(frames) => Wait((FRAME * frames.into()).as_secs_f64() as Float - 0.001),
    };
    let branch = |(position, steps): (usize, &&'static [Step<B::Leaf>])| {
        let reset = matches!(steps[0], Step::Work(..)).then_some(Action(Act::ResetTicks));
        Race(vec![
            Action(Act::WhileDue(position)),
            Sequence(reset.into_iter().chain(steps.iter().map(node)).collect()),
        ])
    };
    Select(B::BRANCHES.iter().enumerate().map(branch).collect())
}

/// The result, and the time left for the next node. Work uses up the frame.
fn act<B: Scripted>(
    body: &mut B,
    args: &ActionArgs<Event, Act<B::Leaf>>,
    ticks: &mut u8,
) -> (Status, Float) {
    match *args.action {
        Act::WhileDue(branch) => {
            return (if body.due() == branch { Running } else { Failure }, args.dt);
        }
        Act::Work(leaf, lasts) => {
            body.call(leaf, *ticks);
            *ticks += 1;
            return (if *ticks == lasts { Success } else { Running }, 0.0);
        }
        Act::Once(leaf) => body.call(leaf, 0),
        Act::ResetTicks => {}
    }
    *ticks = 0;
    (Success, args.dt)
}

pub struct Bonsai<B: Scripted>(Vec<(B, Tree<B>)>);

type Tree<B> = BT<Act<<B as Scripted>::Leaf>, u8>;

impl<B: Scripted> Default for Bonsai<B> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<B: Scripted> Driver for Bonsai<B> {
    type Body = B;

    fn populate(&mut self, bodies: Vec<B>) {
        self.0 = bodies.into_iter().map(|body| (body, BT::new(behaviour::<B>(), 0))).collect();
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut B)) {
        self.0.iter_mut().for_each(|(body, _)| visit(body));
    }

    fn tick(&mut self) {
        let frame: Event = UpdateArgs { dt: FRAME.as_secs_f64() as Float }.into();
        for (body, tree) in &mut self.0 {
            // A failure means that a branch ahead is due, which takes over in the same frame.
            while let Some((status @ (Success | Failure), _)) =
                tree.tick(&frame, &mut |args, ticks| act(body, &args, ticks))
            {
                tree.reset_bt();
                if status == Success {
                    break;
                }
            }
        }
    }
}
