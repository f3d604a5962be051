//! Predicts what asking or ticking a branch would come to, as probes without side effects.
//!
//! The probes ask what the interpreter would, in its order. Wherever it would change something,
//! or draw a random number, they give up. Giving up is always safe: it only costs a full walk.

use alloc::{vec, vec::Vec};

use crate::model::Status;
use crate::nodes::Host;
use crate::program::{
    Behaviour, ByFinish, Code, Fresh, GameCall, Node, NodeIndex, Operand, Order, Ordered, Probe,
    Question,
};

/// The most nodes that one prediction looks at, so that linking takes time in step with a tree.
const BUDGET: usize = 96;

/// `None` if they could only give up.
pub(super) type Probes<H> = Option<Vec<Probe<H>>>;

pub(super) struct Prober<'a, H: Host> {
    pub nodes: &'a [Node<H>],
    pub code: &'a Code<H>,
}

impl<H: Host> Prober<'_, H> {
    /// Holds if the question has this answer.
    pub fn one(question: Question<H>, wanted: bool) -> Probes<H> {
        Some(vec![Probe { question, advance: [(!wanted).into(), wanted.into()] }])
    }

    /// Holds if a running node passes its own admission. Its children are not asked, and nor is
    /// an action's `can_run`, which is left to the call that resumes it.
    pub fn stays_open(&self, node: &Node<H>) -> Probes<H> {
        self.predict(|writer, mut at| {
            if let Some(admission) = &node.admission {
                at = writer.require(at, &admission.enabled, GIVE_UP);
                at = writer.require(at, &admission.to_continue, GIVE_UP);
            }
            match &node.behaviour {
                Behaviour::Custom(call) => writer.ask_game(at, call, HOLDS, GIVE_UP),
                Behaviour::Action(call) if self.code.sites[call.site].draws() => {}
                _ => writer.jump(at, HOLDS),
            }
        })
    }

    /// Holds if a node that is not running would answer open.
    pub fn is_open(&self, node: NodeIndex) -> Probes<H> {
        let exits = Exits { open: HOLDS, closed: GIVE_UP, disabled: GIVE_UP };
        self.predict(|writer, at| writer.ask(at, node, exits))
    }

    /// Holds if a node that is not running would answer closed or disabled.
    pub fn is_not_open(&self, node: NodeIndex) -> Probes<H> {
        let exits = Exits { open: GIVE_UP, closed: HOLDS, disabled: HOLDS };
        self.predict(|writer, at| writer.ask(at, node, exits))
    }

    /// Holds if visiting a node that is not running would give one of these results.
    pub fn gives(&self, node: NodeIndex, wanted: &[Status]) -> Probes<H> {
        let [success, failure, optional] = [Status::Success, Status::Failure, Status::Optional]
            .map(|status| if wanted.contains(&status) { HOLDS } else { GIVE_UP });
        self.predict(|writer, at| writer.visit(at, node, ByFinish { success, failure, optional }))
    }

    fn predict(&self, write: impl FnOnce(&mut Writer<'_, H>, Label)) -> Probes<H> {
        let labels = vec![Target::Unreached, Target::GiveUp, Target::GiveUp];
        let mut writer = Writer { prober: self, questions: Vec::new(), labels, budget: BUDGET };
        write(&mut writer, START);
        writer.finish()
    }
}

/// A place to jump to, which is known before what stands there is.
type Label = usize;
const HOLDS: Label = 0;
const GIVE_UP: Label = 1;
const START: Label = 2;

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Unreached,
    /// Reached, with nothing written there. That is also what becomes of whatever is left out.
    GiveUp,
    Question(usize),
    Label(Label),
}

#[derive(Clone, Copy)]
struct Exits {
    open: Label,
    closed: Label,
    disabled: Label,
}

struct Writer<'a, H: Host> {
    prober: &'a Prober<'a, H>,
    /// Each with where to go on no and on yes.
    questions: Vec<(Question<H>, [Label; 2])>,
    labels: Vec<Target>,
    budget: usize,
}

impl<'a, H: Host> Writer<'a, H> {
    fn label(&mut self) -> Label {
        self.labels.push(Target::Unreached);
        self.labels.len() - 1
    }

    fn is_reached(&self, label: Label) -> bool {
        label != GIVE_UP && self.labels[label] != Target::Unreached
    }

    fn reach(&mut self, label: Label) {
        if self.labels[label] == Target::Unreached {
            self.labels[label] = Target::GiveUp;
        }
    }

    fn jump(&mut self, at: Label, to: Label) {
        if self.is_reached(at) {
            self.labels[at] = Target::Label(to);
            self.reach(to);
        }
    }

    fn branch(&mut self, at: Label, question: Question<H>, yes: Label, no: Label) {
        if yes == no {
            self.jump(at, yes);
        } else if self.is_reached(at) {
            self.labels[at] = Target::Question(self.questions.len());
            self.questions.push((question, [no, yes]));
            self.reach(yes);
            self.reach(no);
        }
    }

    fn test(&mut self, at: Label, operand: &Operand, yes: Label, no: Label) {
        match operand {
            Operand::Constant(word) => self.jump(at, if word.bool() { yes } else { no }),
            _ if operand.draws() => {}
            _ => self.branch(at, Question::IsTrue(*operand), yes, no),
        }
    }

    /// The label at which an operand is known to be true, if there is one.
    fn require(&mut self, at: Label, operand: &Option<Operand>, otherwise: Label) -> Label {
        let Some(operand) = operand else { return at };
        let next = self.label();
        self.test(at, operand, next, otherwise);
        next
    }

    fn ask_game(&mut self, at: Label, call: &GameCall<H>, yes: Label, no: Label) {
        if !self.prober.code.sites[call.site].draws() {
            self.branch(at, Question::Game(call.clone()), yes, no);
        }
    }

    fn enter(&mut self, at: Label, index: NodeIndex) -> Option<&'a Node<H>> {
        self.budget = self.budget.checked_sub(self.is_reached(at).into())?;
        self.is_reached(at).then(|| &self.prober.nodes[usize::from(index)])
    }

    /// Writes something for each child in turn, each going on to the next, and the last to `end`.
    fn chain(
        &mut self,
        mut at: Label,
        node: &Node<H>,
        end: Label,
        mut write: impl FnMut(&mut Self, Label, NodeIndex, Label),
    ) {
        for &child in &node.children {
            if !self.is_reached(at) {
                return;
            }
            let next = self.label();
            write(self, at, child, next);
            at = next;
        }
        self.jump(at, end);
    }

    fn visit(&mut self, at: Label, index: NodeIndex, exits: ByFinish<Label>) {
        let open = self.label();
        self.ask(at, index, Exits { open, closed: exits.failure, disabled: exits.optional });
        self.tick(open, index, exits);
    }

    fn ask(&mut self, mut at: Label, index: NodeIndex, exits: Exits) {
        let Some(node) = self.enter(at, index) else { return };
        let Exits { open, closed, disabled } = exits;
        if let Some(admission) = &node.admission {
            at = self.require(at, &admission.enabled, disabled);
            match &admission.interval {
                // Getting beyond this step is remembered.
                Some(interval) if interval.seconds.draws() => return,
                Some(_) => return self.branch(at, Question::IsResting(index), closed, GIVE_UP),
                None => at = self.require(at, &admission.to_start, closed),
            }
        }
        let blocked = match &node.behaviour {
            Behaviour::Action(call) | Behaviour::Custom(call) => {
                return self.ask_game(at, call, open, closed);
            }
            Behaviour::PrioritySelector | Behaviour::ParallelFlexible => {
                // After an open child, a `ParallelFlexible` asks the rest too.
                let open = if node.behaviour.is_concurrent() { GIVE_UP } else { open };
                return self.chain(at, node, closed, |writer, at, child, next| {
                    writer.ask(at, child, Exits { open, closed: next, disabled: next });
                });
            }
            Behaviour::GatedParallel { .. } => {
                return self.chain(at, node, open, |writer, at, child, next| {
                    writer.ask(at, child, Exits { open: next, closed, disabled: next });
                });
            }
            Behaviour::PacedSequence => {
                return self.ask(at, node.children[0], Exits { disabled: open, ..exits });
            }
            Behaviour::SubTree(assignments) if !assignments.is_empty() => return,
            Behaviour::CooldownGate { cooldown, .. } if cooldown.seconds.draws() => return,
            Behaviour::CooldownGate { .. } => Some(closed),
            Behaviour::Filter(filter)
                if filter.cooldown.seconds.draws() || filter.limit.draws() =>
            {
                return;
            }
            Behaviour::Filter(filter) => Some(if filter.disables { disabled } else { closed }),
            behaviour if behaviour.asks_children() => None,
            _ => return self.jump(at, open),
        };
        if let Some(blocked) = blocked {
            let free = self.label();
            self.branch(at, Question::IsBlocked(index), blocked, free);
            at = free;
        }
        self.ask(at, node.children[0], exits);
    }

    fn tick(&mut self, at: Label, index: NodeIndex, exits: ByFinish<Label>) {
        let Some(node) = self.enter(at, index) else { return };
        if node.latches.iter().any(|(operand, _)| operand.draws()) {
            return;
        }
        let ByFinish { success, failure, .. } = exits;
        let tested = |holds, fails| ByFinish { success: holds, failure: fails, optional: fails };
        match &node.behaviour {
            Behaviour::NoOp => self.jump(at, success),
            Behaviour::Condition(call) => self.ask_game(at, call, success, failure),
            Behaviour::CheckBlackboard(operand) => self.test(at, operand, success, failure),
            Behaviour::CheckDistance(check) => {
                let operands = [Some(check.from), check.to, check.less_than, check.greater_than];
                if !operands.iter().flatten().any(Operand::draws) {
                    self.branch(at, Question::WouldSucceed(index), success, failure);
                }
            }
            Behaviour::CheckEvent(check) => {
                let peeks = matches!(check.consume, Operand::Constant(consume) if !consume.bool());
                if !check.consume.draws() && !matches!(check.fresh, Fresh::Within(it) if it.draws())
                {
                    let found = if peeks && check.into.is_none() { success } else { GIVE_UP };
                    self.branch(at, Question::WouldSucceed(index), found, failure);
                }
            }
            Behaviour::SubTree(_) => self.tick(at, node.children[0], exits),
            Behaviour::Map(map) => {
                let [success, failure, optional] =
                    [map.success, map.failure, map.optional].map(|status| exits.get(status));
                self.visit(at, node.children[0], ByFinish { success, failure, optional });
            }
            Behaviour::Ordered(
                ordered @ Ordered { order: Order::Written, all_optional: None, .. },
            ) => {
                self.chain(at, node, exits.get(ordered.exhausted), |writer, at, child, next| {
                    let exits = match ordered.stops_on {
                        Status::Success => tested(success, next),
                        _ => ByFinish { success: next, failure, optional: next },
                    };
                    writer.visit(at, child, exits);
                });
            }
            Behaviour::Conditional { otherwise, .. } => {
                let body = self.label();
                self.visit(at, node.children[0], tested(body, exits.get(*otherwise)));
                self.visit(body, node.children[1], exits);
            }
            _ => {}
        }
    }

    /// The probe that a label leads to, counting holding as one past the last; `None` to give up.
    fn resolve(&self, mut label: Label) -> Option<usize> {
        loop {
            match self.labels[label] {
                _ if label == HOLDS => return Some(self.questions.len()),
                Target::Question(index) => return Some(index),
                Target::Label(next) => label = next,
                Target::Unreached | Target::GiveUp => return None,
            }
        }
    }

    fn finish(self) -> Probes<H> {
        if !self.is_reached(HOLDS) {
            return None;
        }
        let advance = |(index, (_, labels)): (usize, &(_, [Label; 2]))| {
            labels.map(|it| self.resolve(it).map_or(Probe::<H>::GIVE_UP, |to| (to - index) as u16))
        };
        let advances: Vec<[u16; 2]> = self.questions.iter().enumerate().map(advance).collect();
        let probes = self.questions.into_iter().zip(advances);
        Some(probes.map(|((question, _), advance)| Probe { question, advance }).collect())
    }
}
