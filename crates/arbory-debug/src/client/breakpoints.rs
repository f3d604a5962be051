//! The breakpoints that a tool has asked for. Each stands or falls alone.

use std::sync::Arc;

use arbory_messages::message;

use super::archive::Archive;
use super::compile::{Compile, condition};
use super::history::Trees;
use crate::protocol::{Arming, Breakpoint};
use crate::wire::Command;

#[derive(Default)]
pub struct Breakpoints {
    wanted: Vec<Breakpoint>,
    /// Counts the lists that the game was sent.
    number: u32,
    /// The trees that the last was compiled against, and what was left out of it.
    basis: Option<Arc<Trees>>,
    left_out: Vec<Arming>,
}

impl Breakpoints {
    pub fn replace(&mut self, wanted: Vec<Breakpoint>) {
        *self = Self { wanted, number: self.number + 1, basis: None, left_out: Vec::new() };
    }

    /// What the game must be told, if the list or its trees have changed. It tells of its trees first.
    pub fn renew(&mut self, archive: &Archive, compiler: &dyn Compile) -> Option<Command> {
        let trees = &archive.setting.trees;
        if self.number == 0
            || !(archive.is_live() && archive.has_status)
            || self.basis.as_ref().is_some_and(|old| Arc::ptr_eq(old, trees))
        {
            return None;
        }
        (self.number, self.basis, self.left_out) =
            (self.number + 1, Some(trees.clone()), Vec::new());
        let mut list = Vec::new();
        for breakpoint in &self.wanted {
            match condition(archive, breakpoint, compiler) {
                Ok(query) => list.push((breakpoint.clone(), query)),
                Err(problem) => self.left_out.push(Arming::blocked(breakpoint.id, problem)),
            }
        }
        Some(Command::SetBreakpoints(self.number, list))
    }

    /// A breakpoint counts as armed only on the game's own word.
    pub fn armings(&self, archive: &Archive) -> Vec<Arming> {
        let (number, answers) = &archive.armings;
        let answers = answers.iter().filter(|_| *number == self.number);
        let arming = |&Breakpoint { id, .. }: &Breakpoint| {
            let known = self.left_out.iter().chain(answers.clone()).find(|it| it.breakpoint == id);
            match known {
                _ if !archive.is_live() => Arming::blocked(id, message!("debug-awaits-next-run")),
                Some(known) => known.clone(),
                None => Arming::blocked(id, message!("debug-awaits-answer")),
            }
        };
        self.wanted.iter().map(arming).collect()
    }
}
