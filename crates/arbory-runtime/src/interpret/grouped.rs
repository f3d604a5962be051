//! Ticking one tree for a group of agents, a leaf at a time.
//!
//! One agent after another, a processor mispredicts which leaf comes next for nearly every one.
//! Here the agents are sorted by the point that they resume at. Each probe of that point's plan,
//! and then its leaf, is one loop over them. Those whose leaf finishes follow a script together, and
//! only the few that are interrupted take the general path.

use super::composites::child_for;
use super::{Interpreter, Unobserved};
use crate::model::{Status, Type};
use crate::nodes::{GROUP_SIZE, Group, Host, IN_ORDER};
use crate::program::{
    Behaviour, Cooldown, Entry, NO_NODE, NodeIndex, Operand, Point, Probe, Program, Question, Rate,
    Seconds, TreeStatus,
};
use crate::state::{Bytes, Home, Nanos, Place, Stamp, Word};

const BUCKETS: usize = 32;

/// Ticks each of the layout's trees. `has_gaps` says that many rows have no context, so that they
/// are worth leaving out.
pub(crate) fn tick_group<H: Host>(group: &mut Group<'_, '_, '_, H>, has_gaps: bool) {
    for (tree, program) in group.layout.programs.iter().enumerate() {
        let mut cohort = Cohort {
            group,
            program,
            tree,
            results: [None; GROUP_SIZE],
            branch: None,
            is_done: [false; GROUP_SIZE],
            has_lost_rows: false,
        };
        match &program.rate {
            Some(rate) => cohort.tick_at_rate(rate),
            None => cohort.tick_by_point(has_gaps),
        }
    }
}

/// Lists rows by the low bits of their points.
#[inline(never)]
fn deal(
    bytes: &[u8],
    (size, cell): (usize, usize),
    buckets: &mut [[u8; GROUP_SIZE]; BUCKETS],
    counts: &mut [usize; BUCKETS],
    is_due: impl Fn(u8) -> bool,
) {
    let (mut at, mut row) = (cell, 0_u8);
    while let Some(&point) = bytes.get(at) {
        let bucket = usize::from(point) % BUCKETS;
        let count = counts[bucket];
        buckets[bucket][count % GROUP_SIZE] = row;
        counts[bucket] = count + usize::from(is_due(row));
        (at, row) = (at + size, row.wrapping_add(1));
    }
}

/// Takes some of a group's rows, which all stand at one place in one tree, through their tick.
pub(super) struct Cohort<'g, 'a, 'c, 'h, H: Host> {
    pub group: &'g mut Group<'a, 'c, 'h, H>,
    pub program: &'a Program<H>,
    /// The program's position in the layout.
    tree: usize,
    /// By row, for a leaf that has stopped running: its result, or `None` if it can no longer run.
    pub results: [Option<Status>; GROUP_SIZE],
    /// The fork, and which of its children, that the rows are in.
    pub branch: Option<(NodeIndex, usize)>,
    /// By row: whether the interpreter has finished its tick. And whether that is new for any.
    pub is_done: [bool; GROUP_SIZE],
    pub has_lost_rows: bool,
}

impl<'h, H: Host> Cohort<'_, '_, '_, 'h, H> {
    /// [`Group::sift`], with an interpreter for each agent.
    #[inline(always)]
    pub fn sift(
        &mut self,
        rows: &mut [u8],
        mut keep: impl FnMut(u8, &mut Interpreter<'_, '_, 'h, H, Unobserved>) -> bool,
    ) -> usize {
        self.group.lookahead.step();
        let tree = self.tree;
        self.group.sift(rows, |row, cx| {
            keep(row, &mut Interpreter::new(cx, &cx.layout.programs[tree], &mut Unobserved))
        })
    }

    /// Gives each agent a turn in which runs may end.
    #[inline(always)]
    pub fn each(
        &mut self,
        rows: &mut [u8],
        act: impl Fn(&mut Interpreter<'_, '_, 'h, H, Unobserved>),
    ) {
        let seats = self.group.seats;
        self.sift(rows, |row, interpreter| {
            interpreter.cx.lane.attend(|| seats[usize::from(row)]);
            act(interpreter);
            true
        });
    }

    /// Keeps the rows for which a question has this answer.
    #[inline(always)]
    pub fn ask(&mut self, question: &Question<H>, rows: &mut [u8], wanted: bool) -> usize {
        match question {
            Question::Game(call) => call.node.check_many(self.group.aim_at(call), rows, wanted),
            _ => self.ask_built_in(question, rows, wanted),
        }
    }

    #[inline(never)]
    fn ask_built_in(&mut self, question: &Question<H>, rows: &mut [u8], wanted: bool) -> usize {
        match question {
            &Question::IsTrue(Operand::Key(Place { home: Home::Bytes(at), .. })) => {
                self.group.sift_cells(rows, at, |it: bool| it == wanted)
            }
            Question::IsTrue(operand) => {
                self.group.check_each(rows, wanted, |cx| cx.read(operand).bool())
            }
            &Question::IsCase(child) if wanted => {
                let alike = self.sift_by_first_case(child, rows);
                alike + self.sift(&mut rows[alike..], |_, it| it.answer(question))
            }
            _ => self.sift(rows, |_, interpreter| interpreter.answer(question) == wanted),
        }
    }

    /// Most of a cohort has one value in a `Switch`'s key. Keeps the rows that have the first's, if
    /// that picks this child.
    fn sift_by_first_case(&self, child: NodeIndex, rows: &mut [u8]) -> usize {
        let switch =
            &self.program.nodes[usize::from(self.program.nodes[usize::from(child)].parent)];
        let (Behaviour::Switch { case, cases, .. }, Some(&first)) =
            (&switch.behaviour, rows.first())
        else {
            return 0;
        };
        let &Operand::Key(Place { home: Home::Bytes(at), ty, .. }) = case else { return 0 };
        let case = Word::load(ty, self.group.block(first), at).int();

        match ty {
            _ if child_for(switch, cases, case) != Some(child) => 0,
            Type::Enum(_) => self.group.sift_cells(rows, at, |it: u16| it == case as u16),
            _ => self.group.sift_blocks(rows, |block| Word::load(ty, block, at).int() == case),
        }
    }

    #[inline(never)]
    fn tick_by_point(&mut self, has_gaps: bool) {
        let (nodes, cell) = (self.program.nodes.len(), self.program.region.point_cell());
        let (mut buckets, mut counts) = ([[0; GROUP_SIZE]; BUCKETS], [0; BUCKETS]);
        let Group { bytes, hosts, layout, .. } = &*self.group;
        let cells = (layout.initial_bytes.len(), cell);
        match has_gaps {
            true => deal(bytes, cells, &mut buckets, &mut counts, |row| {
                hosts[usize::from(row)].is_some()
            }),
            false => deal(bytes, cells, &mut buckets, &mut counts, |_| true),
        }
        for (bucket, count) in buckets.iter_mut().zip(counts).take(nodes) {
            let mut bucket = &mut bucket[..count];
            while let Some(&first) = bucket.first() {
                let point: NodeIndex = self.group.block(first).load(cell);
                let alike = match nodes {
                    ..=BUCKETS => bucket.len(),
                    _ => self.group.sift_cells(bucket, cell, |it: NodeIndex| it == point),
                };
                let (alike, others) = bucket.split_at_mut(alike);
                self.tick(point, alike);
                bucket = others;
            }
        }
    }

    fn tick(&mut self, point: NodeIndex, rows: &mut [u8]) {
        let program = self.program;
        let Point { plan, entry, .. } = &program.points[usize::from(point)];

        let grouped = match (entry, plan.prefix) {
            _ if point == NO_NODE => {
                let cell = program.region.status_cell();
                self.group.sift_cells(rows, cell, |it: TreeStatus| !it.runs_once)
            }
            (Entry::Visit | Entry::Tick, _) => 0,
            (_, Some(prefix)) => self.sift(rows, |_, interpreter| interpreter.prefix_holds(prefix)),
            (_, None) => rows.len(),
        };
        let (grouped, alone) = rows.split_at_mut(grouped);
        match point {
            NO_NODE => self.play(program.scripts.start, grouped),
            _ => self.probe(point, Some(&program.probes[plan.probes.clone()]), grouped),
        }
        if !alone.is_empty() {
            self.tick_alone(alone);
        }
    }

    /// Passes over the rows whose tick is sure to change nothing.
    #[inline(never)]
    fn tick_at_rate(&mut self, rate: &Rate) {
        let (mut rows, mut count) = (IN_ORDER, self.group.seats.len());
        if let &Rate {
            interval: Cooldown { seconds: Seconds::Fixed(interval), stamp, .. },
            wake: None,
        } = rate
        {
            let (clock, status) = (self.group.globals.clock, self.program.region.status_cell());
            count = 0;
            for (block, &row) in
                self.group.bytes.chunks_exact(self.group.layout.initial_bytes.len()).zip(&IN_ORDER)
            {
                if !(block.load::<Stamp>(stamp).is_within(interval, block.time_at(clock))
                    & block.load::<TreeStatus>(status).skipped)
                {
                    core::hint::cold_path();
                    rows[count % GROUP_SIZE] = row;
                    count += 1;
                }
            }
        }
        self.tick_alone(&mut rows[..count]);
    }

    #[inline(never)]
    fn tick_alone(&mut self, rows: &mut [u8]) {
        self.each(rows, |interpreter| interpreter.tick_tree());
    }

    /// Takes agents through the rest of the plan; `None` is a plan that they have given up.
    pub fn probe(
        &mut self,
        point: NodeIndex,
        mut probes: Option<&[Probe<H>]>,
        mut rows: &mut [u8],
    ) {
        while !rows.is_empty() {
            let rest = match probes {
                None => return self.carry_on(point, None, rows),
                Some([]) => return self.resume_leaf(point, rows),
                Some(rest) => rest,
            };
            // The usual answer is the one that gets furthest, and `sift` is quickest at keeping.
            let Probe { question, advance } = &rest[0];
            let usual = advance[1] > advance[0];
            let kept = self.ask(question, rows, usual);
            let (kept, others) = rows.split_at_mut(kept);
            let side = |answer: bool| {
                let advance = advance[usize::from(answer)];
                (advance != Probe::<H>::GIVE_UP).then(|| &rest[advance.into()..])
            };
            // Recursing only into the smaller side keeps the depth to the logarithm of a group.
            let (answer, larger, smaller) = if kept.len() < others.len() {
                (!usual, others, kept)
            } else {
                (usual, kept, others)
            };
            if !smaller.is_empty() {
                self.probe(point, side(!answer), smaller);
            }
            (probes, rows) = (side(answer), larger);
        }
    }

    #[inline(never)]
    fn resume_leaf(&mut self, point: NodeIndex, rows: &mut [u8]) {
        match self.program.points[usize::from(point)].entry {
            Entry::Action(ref call) => {
                let running =
                    call.node.resume_many(self.group.aim_at(call), rows, &mut self.results);
                self.sort_results(point, &mut rows[running..]);
            }
            Entry::Wait(deadline) => {
                let clock = self.group.globals.clock;
                let running = self.group.sift_blocks(rows, |block| {
                    block.time_at(clock) < block.load::<Nanos>(deadline)
                });
                self.finish(point, true, &mut rows[running..]);
            }
            Entry::Execute(ref call) => {
                let running =
                    call.node.execute_many(self.group.aim_at(call), rows, &mut self.results);
                self.sort_results(point, &mut rows[running..]);
            }
            Entry::Fork(ref asks) => self.tick_fork(point, asks, rows),
            Entry::Stay => {}
            Entry::Visit | Entry::Tick => unreachable!("only leaves are probed in groups"),
        }
    }

    /// The general path: from a leaf's result or, without one, from the top of the tree or the branch.
    #[inline(always)]
    pub fn carry_on(&mut self, leaf: NodeIndex, result: Option<Status>, rows: &mut [u8]) {
        if !rows.is_empty() {
            self.carry_some_on(leaf, result, rows);
        }
    }

    #[inline(never)]
    fn carry_some_on(&mut self, leaf: NodeIndex, result: Option<Status>, rows: &mut [u8]) {
        rows.iter().for_each(|&row| self.is_done[usize::from(row)] = true);
        self.has_lost_rows = true;
        match self.branch {
            None => self.each(rows, |interpreter| interpreter.carry_on(leaf, result)),
            Some((fork, ordinal)) => self
                .each(rows, |interpreter| interpreter.take_over_fork(fork, ordinal, leaf, result)),
        }
    }
}
