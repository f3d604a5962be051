//! Finds where an agent can sleep: at the points whose ticks change nothing until a deadline passes,
//! a key is written or an event comes.

use alloc::vec::Vec;

use crate::nodes::Host;
use crate::program::{
    Behaviour, Code, Entry, Fresh, Instruction, Node, NodeIndex, Operand, Point, Probe, Program,
    Question, Quiet, Seconds, Sleep,
};
use crate::state::{Home, Nanos, Place};

const LONGEST_QUIET_PLAN: usize = u32::BITS as usize;

pub(super) fn mark_quiet_points<H: Host>(
    points: &mut [Point<H>],
    nodes: &[Node<H>],
    probes: &[Probe<H>],
    code: &Code<H>,
) {
    let points = points
        .iter_mut()
        .zip(super::plans::top_strand(nodes))
        .filter_map(|(point, is_top)| is_top.then_some(point));
    for point in
        points.filter(|it| it.plan.prefix.is_none() && it.plan.probes.len() <= LONGEST_QUIET_PLAN)
    {
        let deadlines = match point.entry {
            Entry::Wait(deadline) => Vec::from([deadline]),
            Entry::Stay => Vec::new(),
            _ => continue,
        };
        let mut listener = Listener {
            nodes,
            code,
            quiet: Quiet { deadlines, reads_shared: false, loud_probes: 0, fading_probes: 0 },
        };
        // A bit for each probe that quiet ones lead to. One past the last is where the plan holds.
        let (probes, mut reached) = (&probes[point.plan.probes.clone()], 1_u64);
        for (index, probe) in probes.iter().enumerate() {
            if reached >> index & 1 == 1 && listener.is_quiet(&probe.question) {
                listener.quiet.fading_probes |= u32::from(listener.fades(&probe.question)) << index;
                probe
                    .advance
                    .iter()
                    .for_each(|&advance| reached |= 1 << (index + usize::from(advance)));
            } else {
                listener.quiet.loud_probes |= 1 << index;
            }
        }
        point.quiet = (reached >> probes.len() & 1 == 1).then_some(listener.quiet);
    }
}

/// `None` unless every tree can rest.
pub(super) fn of_layout<H: Host>(programs: &[Program<H>]) -> Option<Sleep> {
    let mut reads_shared = false;
    for program in programs {
        let mut quiet = program.points.iter().filter_map(|point| point.quiet.as_ref()).peekable();
        if quiet.peek().is_none() && program.rate.is_none() {
            return None;
        }
        reads_shared |= quiet.any(|it| it.reads_shared)
            || program.rate.as_ref().is_some_and(|it| it.wake.is_some());
    }
    (!programs.is_empty()).then_some(Sleep { reads_shared })
}

struct Listener<'a, H: Host> {
    nodes: &'a [Node<H>],
    code: &'a Code<H>,
    quiet: Quiet,
}

impl<H: Host> Listener<'_, H> {
    /// Whether its answer changes only at a deadline, or with a key or an event.
    fn is_quiet(&mut self, question: &Question<H>) -> bool {
        let node = |index: NodeIndex| &self.nodes[usize::from(index)];
        match *question {
            Question::IsTrue(operand) => self.reads_only_keys(operand),
            Question::IsCase(child) => {
                matches!(node(node(child).parent).behaviour, Behaviour::Switch { case, .. } if self.reads_only_keys(case))
            }
            Question::IsLate(timed) => {
                self.quiet.deadlines.push(node(timed).extra_cell());
                true
            }
            Question::WouldSucceed(leaf) => match &node(leaf).behaviour {
                Behaviour::CheckDistance(it) => {
                    [Some(it.from), it.to, it.less_than, it.greater_than]
                        .into_iter()
                        .flatten()
                        .all(|it| self.reads_only_keys(it))
                }
                Behaviour::CheckEvent(it) => {
                    self.quiet.reads_shared |= it.takes_global;
                    !matches!(it.fresh, Fresh::Within(Seconds::Read(_)))
                }
                _ => false,
            },
            Question::Game(_) | Question::IsResting(_) | Question::IsBlocked(_) => false,
        }
    }

    fn fades(&self, question: &Question<H>) -> bool {
        let &Question::WouldSucceed(leaf) = question else { return false };
        matches!(&self.nodes[usize::from(leaf)].behaviour, Behaviour::CheckEvent(it) if !matches!(it.fresh, Fresh::Lasts(Nanos::MAX, _)))
    }

    fn reads_only_keys(&mut self, operand: Operand) -> bool {
        let mut note = |place: Place| {
            self.quiet.reads_shared |= matches!(place.home, Home::Global(_) | Home::Group(_))
        };
        match operand {
            Operand::Key(place) => note(place),
            Operand::Code { start, .. } => {
                for instruction in &self.code.instructions[start..] {
                    match instruction {
                        Instruction::Key(place) | Instruction::WideKey(place) => note(*place),
                        Instruction::Now | Instruction::WorldTime | Instruction::Condition(..) => {
                            return false;
                        }
                        Instruction::Return => break,
                        _ => {}
                    }
                }
            }
            Operand::Constant(_) | Operand::Stacked(_) => {}
        }
        true
    }
}
