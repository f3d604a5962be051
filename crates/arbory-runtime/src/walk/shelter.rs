//! What the nodes above an `Uninterruptible` do while it protects its body. A node is *held* while
//! such a body runs beneath it.

use super::observer::Detail;
use super::outcome::{Answers, Outcome};
use super::state::{Admission, Shield};
use super::steps::{Agents, Node, Walk};
use crate::code::Flag;
use crate::kinds::Family;
use crate::model::Status;
use crate::storage::Column;

/// An `Uninterruptible` and its shield.
type Shielding<'a> = (&'a Node, &'a Shield);

impl<M: Agents> Walk<'_, M> {
    /// Calls `act` on a node's shield, and on those of the running nodes beneath it.
    fn each_shield(
        &mut self,
        node: &Node,
        agents: M,
        act: &mut dyn FnMut(&mut Self, Shielding<'_>, M),
    ) {
        let Some(shelter) = &node.shelter else { return };
        if let Some(shield) = &shelter.shield {
            act(self, (node, shield), agents);
        }
        self.each_running_child_that(
            node,
            agents,
            |it| it.shelter.is_some(),
            |walk, child, running| {
                walk.each_shield(child, running, act);
            },
        );
    }

    /// Settles what the running `Uninterruptible`s protect in this tick.
    #[inline(never)]
    pub fn raise_shields(&mut self, top: &Node, agents: M) {
        let running = self.running(top, agents);
        self.each_shield(top, running, &mut |walk, shield, agents| walk.raise(shield, agents));
    }

    pub fn raise(&mut self, (node, shield): Shielding<'_>, agents: M) {
        let busy = agents - self.kept_results(shield.result, agents).finished();
        let exposed = shield.unless.as_ref().map_or(M::NONE, |it| self.passing(&it.form, &busy));
        self.set_bit(shield.protects, agents, busy - exposed);
        self.set_bit(shield.has_put_off, agents, M::NONE);
        self.tell_of(busy - exposed, node, Detail::Protects);
    }

    /// Those for which a node is held. It must be running for them all, or be in its first tick.
    #[inline(always)]
    pub fn held(&mut self, node: &Node, agents: M) -> M {
        if node.shelter.is_some() { self.find_held(node, agents, false) } else { M::NONE }
    }

    /// The same, for a node that would otherwise abort what runs beneath it, or might.
    #[inline(always)]
    pub fn spared(&mut self, node: &Node, agents: M) -> M {
        if node.shelter.is_some() { self.find_held(node, agents, true) } else { M::NONE }
    }

    #[inline(never)]
    fn find_held(&mut self, node: &Node, agents: M, puts_off: bool) -> M {
        let mut held = M::NONE;
        self.each_shield(node, agents, &mut |walk, (_, shield), agents| {
            let protected = walk.with_bit(shield.protects, agents);
            walk.set_bit(shield.has_put_off, M::NONE, if puts_off { protected } else { M::NONE });
            held |= protected;
        });
        held
    }

    /// Those for which a dynamic node chooses again.
    #[inline(always)]
    pub fn choosing_again(&mut self, node: &Node, dynamic: Flag, agents: M) -> M {
        let dynamic = self.flagged(dynamic, agents);
        dynamic - self.spared(node, dynamic)
    }

    /// As `admit`, but a held node stays open. An observer is not told of a refusal that is put off.
    #[inline(never)]
    pub(super) fn admit_sheltered(
        &mut self,
        node: &Node,
        admission: &Admission,
        agents: M,
    ) -> Answers<M> {
        let held = self.held(node, self.running(node, agents));
        let gates =
            [admission.enabled.as_ref(), admission.keep.as_ref().or(admission.when.as_ref())];
        let open = gates.into_iter().flatten().fold(held, |open, it| self.passing(&it.form, &open));
        self.spared(node, held - open);
        let others = agents - held;
        let answers = match others.is_empty() {
            true => Answers::open(M::NONE),
            false => self.admit(node, admission, &others),
        };
        Answers { open: answers.open | held, ..answers }
    }

    /// Ticks a node that runs several children. If it reaches its result while it is held, it keeps
    /// that, and from then on runs only the children that hold it.
    #[inline(never)]
    pub(super) fn tick_sheltered(
        &mut self,
        (node, verdict): (&Node, Column<u64>),
        (agents, fresh): (M, M),
        tick: &dyn Fn(&mut Self, M) -> Outcome<M>,
    ) -> Outcome<M> {
        self.each(fresh, |walk, row| walk.env.columns.set(verdict, row, 0));
        let kept = self.kept_results(verdict, agents);
        let kind = self.outline.node(node.index).data().kind;
        let has_asked = kind.info().is_some_and(|info| info.family == Family::Gated);
        for child in self.children(node) {
            let holding = self.spared(child, self.running(child, kept.finished() - self.ended));
            _ = if has_asked { self.tick(child, holding) } else { self.visit(child, holding) };
        }
        let undecided = agents - kept.finished();
        let given = if undecided.is_empty() { kept } else { kept.and(tick(self, undecided)) };
        let given = given.without(self.ended);
        let held = self.held(node, given.finished());
        self.keep_results(verdict, given.only(held));
        for child in self.children(node) {
            let running = self.running(child, held);
            let exposed = running - self.held(child, running);
            self.dismiss(child, exposed);
        }
        given.without(held)
    }

    /// Aborts a running node because its parent has decided so.
    pub fn dismiss(&mut self, node: &Node, agents: M) {
        self.tell_of(agents, node, Detail::Dismissed);
        self.abort(node, agents);
    }

    pub fn keep_results(&mut self, column: Column<u64>, outcome: Outcome<M>) {
        self.each(outcome.finished(), |walk, row| {
            walk.env.columns.set(column, row, outcome.status(row - walk.origin) as u64);
        });
    }

    pub fn kept_results(&mut self, column: Column<u64>, agents: M) -> Outcome<M> {
        let mut outcome = Outcome::RUNNING;
        self.each(agents, |walk, row| {
            let kept = Status::from_number(walk.env.columns.get(column, row) as u8);
            outcome.insert(row - walk.origin, kept.unwrap_or(Status::Running));
        });
        outcome
    }
}
