//! Level of detail: a tick rate for each agent, and a budget for each frame.

use core::num::{NonZeroU16, NonZeroUsize};
use core::time::Duration;

use super::whole::Crowd;
use crate::error::Error;
use crate::model::nanos_from_duration;
use crate::nodes::Host;
use crate::population::{AgentId, Arrears, Population};

impl<H: Host> Crowd<H> {
    /// Has an agent ticked only once in this many frames, with the crowd or by hand. Agents are
    /// staggered by index. None loses time: its nodes' `dt` covers the frames that it sat out. One
    /// that the game leaves out when it is due has had its turn.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn set_tick_every(&mut self, agent: AgentId, every: NonZeroU16) -> Result<(), Error> {
        self.set_staggered(agent, every, (agent.index() % usize::from(every.get())) as u16)
    }

    /// The same, for a host that says how many frames the agent is first to sit out.
    #[doc(hidden)]
    pub fn set_staggered(
        &mut self,
        agent: AgentId,
        every: NonZeroU16,
        frames: u16,
    ) -> Result<(), Error> {
        self.population.set_tick_every(agent, every, frames)
    }

    /// For a host whose old saves kept this themselves: an agent's rate, how many frames it is to sit out, and the time
    /// since its last tick.
    #[doc(hidden)]
    pub fn set_pace(
        &mut self,
        agent: AgentId,
        every: NonZeroU16,
        frames_to_sit_out: u16,
        owed: Duration,
    ) -> Result<(), Error> {
        let ((window, index), Population { windows, stage, .. }) =
            (self.population.locate(agent)?, &mut self.population);
        windows[window].set_arrears(
            index,
            Arrears { every, frames_to_sit_out, time_owed: nanos_from_duration(owed) },
            &stage.pacing,
        );
        Ok(())
    }

    /// Has at most this many agents ticked in a frame, with the crowd or by hand, of those whose tick
    /// rates make them due. The next frame goes on from there. Saves and snapshots leave this setting
    /// alone.
    pub fn set_budget(&mut self, agents: Option<NonZeroUsize>) {
        self.population.budget = agents;
    }
}
