//! Arbory's driver for one agent at a time, which the bindings are measured against.

use arbory::AgentId;

use super::body::Guard;
use super::crowd::Arbory;
use crate::bodies::Driver;
use crate::measure::FRAME;

#[derive(Default)]
pub struct Singly {
    game: Arbory,
    agents: Vec<AgentId>,
}

impl Driver for Singly {
    type Body = Guard;

    fn populate(&mut self, guards: Vec<Guard>) {
        self.game.populate(guards);
        self.agents = self.game.crowd.ids().collect();
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Guard)) {
        self.game.for_each(visit);
    }

    fn tick(&mut self) {
        let Arbory { crowd, guards } = &mut self.game;
        crowd.begin_frame(FRAME);
        for (&agent, guard) in self.agents.iter().zip(guards) {
            crowd.tick_agent(agent, guard).expect("it is alive, and a frame is under way");
        }
        crowd.end_frame();
    }
}
