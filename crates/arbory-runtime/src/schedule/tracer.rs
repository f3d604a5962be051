//! The tick of an agent that a debugger watches.

use alloc::vec::Vec;
use core::fmt;

use super::turn::Turn;
use crate::blob::Query;
use crate::error::Error;
use crate::model::Value;
use crate::population::{AgentRef, Stage};
use crate::walk::Observer;

/// A debugger's end in each thread.
pub trait Tracer: Send + Sync {
    /// Is called in place of a traced agent's tick, on the thread that has its window.
    fn turn(&self, turn: TracedTurn<'_, '_>);
}

/// A traced agent, with its context. It must be ticked exactly once.
pub struct TracedTurn<'t, 'a> {
    pub(super) turn: &'t mut Turn<'a>,
    pub(super) stage: &'t Stage,
}

impl TracedTurn<'_, '_> {
    /// The agent's [`AgentId::index`](crate::AgentId::index).
    pub fn index(&self) -> usize {
        self.turn.env.setting.first + usize::from(self.turn.env.index(self.turn.row))
    }

    /// The agent.
    pub fn agent(&self) -> AgentRef<'_, ()> {
        AgentRef::new((self.turn.layout, self.turn.env.row(self.turn.row)), self.stage)
    }

    /// Ticks the agent's trees.
    pub fn tick(&mut self, observer: &mut dyn Observer) {
        self.turn.env.scratch.traced_writes = observer.wants_details().then(Vec::new);
        self.turn.tick(Some(observer));
        self.turn.env.scratch.traced_writes = None;
    }

    /// The value of an expression on the agent. One that would draw a random number is refused.
    pub fn evaluate(&mut self, query: &Query) -> Result<Value, Error> {
        if query.expr.draws() {
            return Err(Error::BadQuery {
                problem: "it draws a random number, which would change the game".into(),
            });
        }
        self.turn.evaluate(self.stage, query)
    }
}

impl fmt::Debug for TracedTurn<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TracedTurn").finish_non_exhaustive()
    }
}
