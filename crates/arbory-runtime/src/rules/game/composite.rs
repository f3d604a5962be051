//! One of the game's composites or decorators. It goes in rounds: in each, every agent decides once, and
//! they are split by what they decided.

use alloc::boxed::Box;

use crate::code::Site;
use crate::linker::NodeLinker;
use crate::model::{Decision, Signal, Status};
use crate::storage::{Allocator, Bit, Cell, Column};
use crate::walk::{Agents, Answers, Node, Outcome, Rule, Walk};

pub(crate) struct GameComposite {
    site: Site,
    /// By child: whether it has been ticked in this tick.
    ticked: Box<[Bit]>,
    /// The next step, as [`code_of`] gives it.
    step: Column<u16>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>, site: Site) -> GameComposite {
    GameComposite {
        site,
        ticked: it.for_each_child(Allocator::run_bit),
        step: it.linker.room.run_column(),
    }
}

/// Steps below this are results, by their numbers. The others name a child, and are odd to abort it.
const FIRST_CHILD: u16 = 8;

fn code_of(decision: Decision, children: usize) -> u16 {
    match decision {
        Decision::Running => Status::Running as u16,
        Decision::Finish(status) => status as u16,
        Decision::Tick(child) | Decision::Abort(child) if child >= children => {
            Status::Failure as u16
        }
        Decision::Tick(child) => FIRST_CHILD + 2 * child as u16,
        Decision::Abort(child) => FIRST_CHILD + 2 * child as u16 + 1,
    }
}

impl GameComposite {
    fn decide<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        signal: impl Fn(usize) -> Signal,
    ) {
        walk.each(agents, |walk, row| {
            let decision =
                walk.game.decide(walk.env.reborrow(), &self.site, row, signal(row - walk.origin));
            walk.env.columns.set(self.step, row, code_of(decision, node.children.len()));
        });
        walk.tell_writes(node);
    }
}

impl Rule for GameComposite {
    const OUTRUNS: bool = true;

    fn ask<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M) -> Answers<M> {
        let open = walk.checked(&self.site, &agents).unwrap_or(agents);
        Answers::open(open | walk.spared(node, agents - open))
    }

    #[inline]
    fn tick<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        node: &Node,
        agents: M,
        fresh: M,
    ) -> Outcome<M> {
        let (offset, width) = self.site.state;
        walk.each(fresh, |walk, row| walk.env.columns.cell_bytes_mut(offset, width, row).fill(0));
        self.ticked.iter().for_each(|&bit| walk.set_bit(bit, agents, M::NONE));
        self.decide(walk, node, agents, |offset| {
            if fresh.has(offset) { Signal::Start } else { Signal::Tick }
        });
        let (mut going, mut outcome) = (agents, Outcome::RUNNING);
        // Enough to abort, tick and abort each child, and then to finish.
        for rounds_left in (0..=3 * node.children.len()).rev() {
            let round = core::mem::replace(&mut going, M::NONE);
            walk.split(Cell::Column(self.step), round, |walk, step, mut group| {
                let Some(code) = step.checked_sub(FIRST_CHILD) else {
                    return outcome = outcome.and(Outcome::of(
                        Status::from_number(step as u8).unwrap_or(Status::Running),
                        group,
                    ));
                };
                let (position, mut given) = (usize::from(code / 2), None);
                if code % 2 == 1 {
                    let child = walk.child(node, position);
                    // A child that cannot be aborted yet is ticked instead, which ends this tick.
                    let held = walk.spared(child, walk.running(child, group));
                    walk.visit(child, held - walk.with_bit(self.ticked[position], held));
                    group -= held;
                    walk.dismiss(child, walk.running(child, group));
                } else {
                    group -= walk.with_bit(self.ticked[position], group);
                    walk.set_bit(self.ticked[position], M::NONE, group);
                    given = Some(walk.visit(walk.child(node, position), group));
                    group -= walk.ended;
                }
                if rounds_left > 0 {
                    self.decide(walk, node, group, |offset| {
                        given.map_or(Signal::Aborted(position), |it| {
                            Signal::Gave(position, it.status(offset))
                        })
                    });
                    going |= group;
                }
            });
            if going.is_empty() {
                break;
            }
        }
        outcome
    }
}
