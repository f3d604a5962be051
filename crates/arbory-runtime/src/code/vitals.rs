//! What a debugger hears of a window's agents, from ticks that nobody observes.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem;

use crate::storage::WINDOW;

/// A program's fingerprint, and the index of one of its nodes.
type Site = (u64, u16);

/// No child has the `Root`'s index.
const NO_BRANCH: u16 = 0;

pub(crate) struct Vitals {
    /// By index: whether one of the agent's actions has started since this was last taken.
    pub actions: [bool; WINDOW],
    aborts: Vec<Aborted>,
    forks: BTreeMap<Site, Box<Fork>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Aborted {
    /// The agent's.
    pub index: u16,
    position: u32,
    pub program: u64,
    pub node: u16,
    /// Whether it made way for a sibling.
    pub was_displaced: bool,
}

/// The children of a node that picks one of them, by the agents' indices.
struct Fork {
    /// The last to start in this frame, and how many aborts had been noted by then.
    started: [(u16, u32); WINDOW],
    /// The one with which the node's latest run opened, and the one that was last told of.
    opening: [u16; WINDOW],
    told: [u16; WINDOW],
    is_touched: bool,
}

impl Default for Vitals {
    fn default() -> Self {
        Self { actions: [false; WINDOW], aborts: Vec::new(), forks: BTreeMap::new() }
    }
}

impl Vitals {
    /// A child starts for some agents. Each comes with whether that opens a run of the parent.
    pub fn note_starts(
        &mut self,
        parent: Site,
        child: u16,
        agents: impl Iterator<Item = (u16, bool)>,
    ) {
        let fork = self.forks.entry(parent).or_insert_with(|| {
            let (started, none) = ([(NO_BRANCH, 0); WINDOW], [NO_BRANCH; WINDOW]);
            Box::new(Fork { started, opening: none, told: none, is_touched: false })
        });
        fork.is_touched = true;
        for (index, opens) in agents {
            fork.started[usize::from(index)] = (child, self.aborts.len() as u32);
            if opens {
                fork.opening[usize::from(index)] = child;
            }
        }
    }

    pub fn note_abort(&mut self, index: u16, program: u64, node: u16) {
        let position = self.aborts.len() as u32;
        self.aborts.push(Aborted { index, position, program, node, was_displaced: false });
    }

    /// Says that the last so many aborts made way for a sibling.
    pub fn note_displaced(&mut self, count: usize) {
        self.aborts.iter_mut().rev().take(count).for_each(|it| it.was_displaced = true);
    }

    /// Takes the topmost node of each branch that was aborted.
    pub fn take_aborts(&mut self) -> Vec<Aborted> {
        let mut aborts = mem::take(&mut self.aborts);
        aborts.sort_unstable();
        // A closed child is aborted just before the parents that it closes, and is written after them.
        aborts.dedup_by(|next, top| {
            let is_above =
                (next.index, next.program) == (top.index, top.program) && next.node < top.node;
            if is_above {
                *top = *next;
            }
            is_above
        });
        aborts
    }

    /// The sibling that started in place of an aborted node, or of one above it. It is not told of again.
    pub fn take_successor(&mut self, abort: Aborted, left: u16, parent: u16) -> Option<u16> {
        let (index, fork) = (abort.index, self.forks.get_mut(&(abort.program, parent))?);
        let (child, position) = fork.started[usize::from(index)];
        // One that started before the abort and did not cause it was only tried.
        let took_over = position > abort.position || (abort.was_displaced && left == abort.node);
        if !took_over || child == NO_BRANCH || child == left {
            return None;
        }
        (fork.opening[usize::from(index)], fork.told[usize::from(index)]) = (child, child);
        Some(child)
    }

    /// Ends a frame. Tells of each run that opened with another child than the run before: the agent's
    /// index, the program, and the old and the new child.
    pub fn drain_openings(&mut self, mut tell: impl FnMut(u16, u64, [u16; 2])) {
        for (&(program, _), fork) in &mut self.forks {
            if !mem::take(&mut fork.is_touched) {
                continue;
            }
            fork.started.fill((NO_BRANCH, 0));
            if fork.opening == fork.told {
                continue;
            }
            for (index, (&old, &new)) in (0..).zip(fork.told.iter().zip(&fork.opening)) {
                if old != new && old != NO_BRANCH {
                    tell(index, program, [old, new]);
                }
            }
            fork.told = fork.opening;
        }
    }

    /// Forgets the programs that no agent runs any more.
    pub fn keep_programs(&mut self, is_run: impl Fn(u64) -> bool) {
        self.forks.retain(|&(program, _), _| is_run(program));
    }
}
