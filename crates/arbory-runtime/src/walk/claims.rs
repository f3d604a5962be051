//! Claiming what agents share. The end of the frame settles the claims, in `population`.

use super::observer::Detail;
use super::state::ROOT;
use super::steps::{Agents, Node, Walk};
use crate::code::Claim;
use crate::kinds::{Family, Kind};

impl<M: Agents> Walk<'_, M> {
    /// Of agents whose runs do not hold the claim, those for which its node is open.
    pub fn ask_claim(&mut self, node: &Node, claim: &Claim, agents: M) -> M {
        let (granted, lost) =
            (self.with_bit(claim.granted, agents), self.with_bit(claim.lost, agents));
        self.set_bit(claim.lost, lost, M::NONE);
        let mut seeking = agents - granted - lost;
        if !claim.waits {
            let full = self.keep(seeking, |Walk { env, .. }, row| {
                let holders = env.setting.globals.tokens.holders(claim.token(env.columns, row));
                holders >= claim.count(env.columns, row)
            });
            self.withdraw(claim, full);
            self.tell_of(full, node, Detail::TokenTaken);
            seeking -= full;
        }
        self.tell_of(lost, node, Detail::TokenTaken);
        let busy = self.would_disturb(node, seeking - self.running(node, seeking));
        self.renew(node, claim, busy);
        granted | (seeking - busy)
    }

    /// Uses the grants, and claims for the agents without one. Gives those that have just used one,
    /// and all whose runs hold the claim.
    pub fn use_claim(&mut self, node: &Node, claim: &Claim, agents: M) -> (M, M) {
        let granted = self.with_bit(claim.granted, agents);
        self.withdraw(claim, granted);
        self.set_bit(claim.holds, M::NONE, granted);
        let holding = self.with_bit(claim.holds, agents);
        self.renew(node, claim, agents - holding);
        (granted, holding)
    }

    /// Those whose runs hold the claim, and those of them from which it has been taken away.
    pub fn holding(&self, claim: &Claim, agents: M) -> (M, M) {
        let holding = self.with_bit(claim.holds, agents);
        (holding, self.with_bit(claim.lost, holding))
    }

    /// Gives back all of a claim.
    pub fn release(&mut self, claim: &Claim, agents: M) {
        claim.flags().into_iter().for_each(|(bit, _)| self.set_bit(bit, agents, M::NONE));
    }

    pub fn withdraw(&mut self, claim: &Claim, agents: M) {
        self.set_bit(claim.stands, agents, M::NONE);
        self.set_bit(claim.granted, agents, M::NONE);
    }

    /// Drops the claims that a tick has not made again, and the grants that it has not used.
    #[inline(never)]
    pub fn lapse(&mut self, claims: &[Claim], agents: M) {
        for claim in claims {
            self.withdraw(claim, self.without_bit(claim.renewed, agents));
            self.set_bit(claim.renewed, agents, M::NONE);
            self.set_bit(claim.lost, self.without_bit(claim.holds, agents), M::NONE);
        }
    }

    fn renew(&mut self, node: &Node, claim: &Claim, agents: M) {
        self.each(self.without_bit(claim.stands, agents), |Walk { env, .. }, row| {
            env.columns.set_cell(claim.since, row, env.now(row));
        });
        self.set_bit(claim.stands, M::NONE, agents);
        self.set_bit(claim.renewed, M::NONE, agents);
        self.tell_of(agents, node, Detail::Claimed);
    }

    /// Those for which starting a node would abort a running branch.
    fn would_disturb(&self, node: &Node, agents: M) -> M {
        let (mut challenger, mut disturbed) = (node, M::NONE);
        while !agents.is_empty() && challenger.parent != ROOT {
            let above = self.node(challenger.parent);
            // That one has answered for all that is beneath it. Two claims that each waited for the
            // other's grant would never meet.
            if above.has_claim {
                break;
            }
            let kind = self.outline.node(above.index).data().kind;
            if kind == Kind::PrioritySelector
                || kind.info().is_some_and(|it| it.family == Family::Ordered)
            {
                let others = self.children(above).filter(|it| it.index != challenger.index);
                others.for_each(|other| disturbed |= self.running(other, agents));
            }
            challenger = above;
        }
        disturbed
    }
}
