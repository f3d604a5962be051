//! The tokens and cooldowns that agents share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arbory_runtime::Answer::{self, Closed, Open};
use arbory_runtime::Status::Running;
use arbory_runtime::kinds::{Family, Kind};
use arbory_runtime::{Entity, Value};

use super::agent::Agent;
use super::keys::Owner;
use super::log::{Deed, Refusal};
use super::shared::Token;
use super::tree::{Claim, Node, Standing, Tree};
use super::turn::{Outcome, Turn};

impl Node {
    pub fn is_shared(&self) -> bool {
        matches!(self.data.kind, Kind::Guard | Kind::CooldownGate)
            && self.data.word("scope") != Some("agent")
    }

    /// Whether it counts as a holder for its whole run.
    fn is_exclusive(&self) -> bool {
        self.data.word("since") != Some("start")
    }

    fn token(&self, name: &str, group: usize) -> Token {
        let owner = if self.data.word("scope") == Some("global") {
            Owner::Crowd
        } else {
            Owner::Group(group)
        };
        (owner, name.into())
    }

    /// Gives up its claim, and any token that its run holds.
    pub fn evict(&mut self) {
        self.memory.claim = None;
        self.run.is_evicted = self.run.held.is_some() && self.is_exclusive();
    }
}

impl Tree {
    /// Drops the claims that this tick has not made again.
    pub fn lapse(&mut self) {
        for node in &mut self.nodes {
            node.memory.claim.take_if(|claim| !std::mem::take(&mut claim.is_renewed));
        }
    }

    pub fn has_standing_claim(&self, node: usize) -> bool {
        let Node { memory, children, .. } = &self.nodes[node];
        memory.claim.as_ref().is_some_and(|it| it.standing != Standing::Lost)
            || children.iter().any(|&it| self.has_standing_claim(it))
    }
}

pub(super) fn count_holders(agents: &[Agent]) -> BTreeMap<Token, i64> {
    let mut holders = BTreeMap::new();
    for Agent { trees, board, .. } in agents {
        for node in trees.iter().flat_map(|tree| &tree.nodes) {
            let granted = node.memory.claim.as_ref().filter(|it| it.standing == Standing::Granted);
            let held =
                node.run.held.as_ref().filter(|_| node.is_exclusive() && !node.run.is_evicted);
            if let Some(name) = held.or(granted.map(|it| &it.name)) {
                *holders.entry(node.token(name, board.group)).or_default() += 1;
            }
        }
    }
    holders
}

pub(super) fn settle(agents: &mut [Agent]) {
    let (mut holders, mut waiting) = (count_holders(agents), Vec::new());
    for Agent { trees, board, .. } in agents {
        for node in trees.iter_mut().flat_map(|tree| &mut tree.nodes) {
            if let Some(claim) =
                node.memory.claim.as_ref().filter(|it| it.standing == Standing::Waits)
            {
                waiting.push((
                    board.clock - claim.since,
                    node.token(&claim.name, board.group),
                    node,
                ));
            }
        }
    }
    // They are in the order of their agents already.
    waiting.sort_by_key(|(waited, ..)| Reverse(*waited));
    for (_, token, node) in waiting {
        let (held, claim) =
            (holders.entry(token).or_default(), node.memory.claim.as_mut().expect("it waits"));
        if *held < claim.count {
            *held += 1;
            claim.standing = Standing::Granted;
        } else if node.data.word("busy") != Some("wait") {
            claim.standing = Standing::Lost;
        }
    }
}

impl Turn<'_> {
    fn gate_name(&self, node: usize) -> String {
        let data = &self.tree.nodes[node].data;
        match data.name_given("shared") {
            Some(name) => format!("gate named {name}"),
            None => format!("gate {} of {}", data.id, self.source(node).id()),
        }
    }

    /// The own check of a `Guard` or a `CooldownGate` that has a `scope`.
    pub fn ask_shared(&mut self, node: usize) -> (Answer, Refusal) {
        let is_gate = self.node(node).data.kind == Kind::CooldownGate;
        if self.run(node).is_evicted {
            self.log(node, |_| Deed::Evicted);
            return (Closed, Refusal::Claim);
        }
        if self.run(node).held.is_some() {
            return (if is_gate { self.ask(self.child(node, 0)) } else { Open }, Refusal::Children);
        }
        if !is_gate {
            return (self.ask_shared_guard(node), Refusal::Claim);
        }
        let name = self.gate_name(node);
        let deadline =
            self.shared.cooldowns.get(&self.tree.nodes[node].token(&name, self.board.group));
        let left = deadline.map_or(0, |it| it.saturating_sub(self.shared.clock));
        if left > 0 {
            self.log(node, |_| Deed::MustWait(left));
            return (Closed, Refusal::Cooldown);
        }
        match self.ask(self.child(node, 0)) {
            Open => (self.ask_claim(node, name, 1), Refusal::Claim),
            refusal => (refusal, Refusal::Children),
        }
    }

    fn ask_shared_guard(&mut self, node: usize) -> Answer {
        let token = self.parameter(node, "token").expect("it is required");
        let name = format!("{token:?}");
        self.node(node).memory.claim.take_if(|claim| claim.name != name);
        if token == Value::Entity(Entity::NONE) {
            return Closed;
        }
        let count = self.threshold(node, "count").unwrap_or(1);
        self.ask_claim(node, name, count)
    }

    fn ask_claim(&mut self, node: usize, name: String, count: i64) -> Answer {
        let holders =
            self.shared.holders.get(&self.tree.nodes[node].token(&name, self.board.group));
        let is_full = holders.copied().unwrap_or(0) >= count && self.word(node, "busy") != "wait";
        let Node { memory, running, .. } = &mut self.tree.nodes[node];
        memory.claim.iter_mut().for_each(|claim| claim.count = count);
        let (standing, running) = (memory.claim.as_ref().map(|it| it.standing), *running);
        memory.wanted = (name, count);
        if standing == Some(Standing::Granted) {
            Open
        } else if standing == Some(Standing::Lost) || is_full {
            memory.claim = None;
            self.log(node, |_| Deed::TokenTaken);
            Closed
        } else if !running && self.would_disturb(node) {
            self.claim(node);
            Closed
        } else {
            Open
        }
    }

    /// Whether starting a node would abort a running branch.
    fn would_disturb(&self, node: usize) -> bool {
        let Some(parent) = self.tree.parent(node).filter(|&it| !self.tree.nodes[it].is_shared())
        else {
            return false;
        };
        let Node { data, children, .. } = &self.tree.nodes[parent];
        let displaces = data.kind == Kind::PrioritySelector
            || data.kind.info().is_some_and(|it| it.family == Family::Ordered);
        (displaces && children.iter().any(|&it| it != node && self.tree.nodes[it].running))
            || self.would_disturb(parent)
    }

    fn claim(&mut self, node: usize) {
        let (since, memory) = (self.board.clock, &mut self.tree.nodes[node].memory);
        let (name, count) = memory.wanted.clone();
        let new = Claim { name, count, since, standing: Standing::Waits, is_renewed: true };
        memory.claim.get_or_insert(new).is_renewed = true;
        self.log(node, |_| Deed::Claimed);
    }

    pub fn tick_shared(&mut self, node: usize) -> Outcome {
        if let Some(grant) =
            self.node(node).memory.claim.take_if(|it| it.standing == Standing::Granted)
        {
            self.run(node).held = Some(grant.name);
            if !self.node(node).is_exclusive() {
                self.start_shared_cooling(node);
            }
        }
        match (&self.tree.nodes[node].run.held, self.tree.nodes[node].data.kind) {
            (Some(_), Kind::Guard) => self.ask_and_tick(self.child(node, 0)),
            (Some(_), _) => self.tick(self.child(node, 0)),
            (None, _) => {
                self.claim(node);
                Ok(Running)
            }
        }
    }

    pub fn end_shared(&mut self, node: usize) {
        self.node(node).memory.claim = None;
        if self.word(node, "since") == "end"
            && self.run(node).held.is_some()
            && !self.run(node).is_evicted
        {
            self.start_shared_cooling(node);
        }
    }

    fn start_shared_cooling(&mut self, node: usize) {
        let span = self.quietly(node, "seconds").as_ref().map_or(0, super::evaluate::nanos);
        let gate = self.tree.nodes[node].token(&self.gate_name(node), self.board.group);
        self.shared.new_cooldowns.push((gate, self.shared.clock.saturating_add(span)));
    }
}
