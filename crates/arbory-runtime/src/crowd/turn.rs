//! What a driver does with one agent while it has that agent's context.

use crate::interpret::{Interpreter, Unobserved, Watch};
use crate::nodes::{Call, Check, Host};
use crate::program::{Layout, Program};
use crate::registry::Registry;
use crate::state::{Block, Bytes, Change, Globals, Lane};

/// One agent, with all that calling the game's nodes for it takes.
pub(super) struct Turn<'a, 'h, H: Host>(pub Call<'a, 'h, H>);

impl<'a, 'h, H: Host> Turn<'a, 'h, H> {
    #[inline]
    pub fn new(
        layout: &'a Layout<H>,
        block: Block<'a>,
        globals: &'a Globals,
        lane: &'a mut Lane,
        host: &'a mut H::Context<'h>,
    ) -> Self {
        Self(Call(Check { host, block, layout, globals, lane, dt: globals.dt, site: 0, state: 0 }))
    }

    /// Ticks each tree, in order.
    #[inline(always)]
    pub fn tick(&mut self, watch: &mut impl Watch) {
        for program in &self.0.layout.programs {
            Interpreter::new(&mut self.0, program, watch).tick_tree();
        }
    }

    /// Aborts the trees that `chosen` picks, in order, and clears their memory.
    pub fn reset(&mut self, chosen: impl Fn(&Program<H>) -> bool) {
        self.reset_watched(chosen, &mut Unobserved);
    }

    fn reset_watched(&mut self, chosen: impl Fn(&Program<H>) -> bool, watch: &mut impl Watch) {
        for program in self.0.layout.programs.iter().filter(|program| chosen(program)) {
            Interpreter::new(&mut self.0, program, watch).reset_tree();
        }
    }

    /// Does the part of a change that calls the game. What is left is a move to another layout.
    pub fn make_way_for(&mut self, change: Change, watch: &mut impl Watch) {
        let (Change::Stop(tree) | Change::Reset(tree) | Change::Swap { from: tree, .. }) = change
        else {
            return;
        };
        self.reset_watched(|program| program.tree == tree, watch);
    }

    /// Makes way for the changes that the agent's nodes asked for, and hands them on in order.
    /// The exits that this causes may ask for more, but a tree is aborted only once.
    #[inline]
    pub fn hear_requests(&mut self, registry: &Registry<H>, hand_on: impl FnMut(Change)) {
        if !self.0.lane.requests.is_empty() {
            self.hear_each(registry, hand_on);
        }
    }

    #[cold]
    fn hear_each(&mut self, registry: &Registry<H>, mut hand_on: impl FnMut(Change)) {
        let serial = self.0.block.bytes.serial();
        while let Some(own) = self.0.lane.requests.iter().position(|(asker, _)| *asker == serial) {
            let (_, change) = self.0.lane.requests.remove(own);
            // A swap that is bound to be refused leaves the old tree alone.
            if !matches!(change, Change::Swap { to, .. } if registry.get(to).is_none()) {
                self.make_way_for(change, &mut Unobserved);
            }
            hand_on(change);
        }
    }
}
