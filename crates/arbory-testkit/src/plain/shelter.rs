//! `Uninterruptible`, and what the nodes above it do while it protects its body.

use arbory_runtime::Answer;
use arbory_runtime::Status::{self, Running};
use arbory_runtime::kinds::Kind;

use super::log::AbortCause;
use super::log::Deed;
use super::turn::{Ended, Outcome, Turn};

impl Turn<'_> {
    /// Settles whether a node protects anything in this tick.
    pub fn raise_shield(&mut self, node: usize) {
        if self.node(node).data.kind == Kind::Uninterruptible {
            self.run(node).has_put_off = false;
            self.run(node).protects =
                self.run(node).kept.is_none() && self.quietly(node, "unless") != Some(true.into());
            if self.run(node).protects {
                self.log(node, |_| Deed::Protects);
            }
        }
    }

    pub fn tick_uninterruptible(&mut self, node: usize, starts: bool) -> Outcome {
        if starts {
            self.raise_shield(node);
        }
        if let Some(kept) = self.run(node).kept {
            return Ok(kept);
        }
        let status = self.tick(self.child(node, 0))?;
        let run = self.run(node);
        if status == Running || !run.has_put_off {
            return Ok(status);
        }
        (run.kept, run.protects) = (Some(status), false);
        Ok(Running)
    }

    /// Whether a protected body runs at or beneath a node.
    pub fn is_held(&self, node: usize) -> bool {
        let own = &self.tree.nodes[node];
        own.running && (own.run.protects || own.children.iter().any(|&it| self.is_held(it)))
    }

    /// The same, for a node that would otherwise abort that body, or might.
    pub fn spare(&mut self, node: usize) -> bool {
        for shield in self.tree.running_branch(node) {
            let run = self.run(shield);
            run.has_put_off |= run.protects;
        }
        self.is_held(node)
    }

    /// Whether a dynamic node chooses again in this tick.
    pub fn chooses_again(&mut self, node: usize) -> bool {
        self.run(node).dynamic && !self.spare(node)
    }

    /// Asks a `PrioritySelector`'s held child, and if that is open, sees whether it is outranked.
    pub fn stays_with_held_child(&mut self, node: usize) -> bool {
        let held = self.running_child(node).filter(|&it| self.ask(it) == Answer::Open);
        let Some(held) = held else { return false };
        let ahead = self.children(node).into_iter().take_while(|&it| it != held);
        if let Some(better) = { ahead }.find(|&it| self.ask(it) == Answer::Open) {
            self.node(better).answer = Answer::Closed;
            self.spare(node);
        }
        true
    }

    /// What a node gives, once it has reached this result. Only one that runs several children
    /// can be held by then.
    pub fn unless_held(&mut self, node: usize, status: Status) -> Status {
        let children = self.children(node);
        if status == Running || !children.iter().any(|&it| self.is_held(it)) {
            return status;
        }
        self.run(node).verdict = Some(status);
        for child in children {
            if !self.is_held(child) {
                self.abort(child, AbortCause::Decision);
            }
        }
        Running
    }

    /// The tick of a node that has a verdict.
    pub fn run_what_holds(&mut self, node: usize) -> Result<(), Ended> {
        let has_asked = self.node(node).data.kind == Kind::GatedParallel;
        for child in self.children(node) {
            if self.spare(child) {
                if has_asked { self.tick(child) } else { self.ask_and_tick(child) }?;
            }
        }
        Ok(())
    }
}
