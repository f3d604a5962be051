use std::time::Duration;

use arbory_runtime::blob::{KeyData, Query};
use arbory_runtime::{
    AgentId, Change, Crowd, Error, Host, Observer, Registry, Scope, Status, TreeId, Value,
};

/// One agent, and a way of ticking it. Each test gets a new one.
///
/// An `observer` is there only to measure coverage, so a driver that cannot observe may ignore it.
pub trait Driver: Sized {
    /// The host that the stubs are registered for.
    type Host: Host;

    /// Makes the first agent of a crowd with this seed. It runs no tree yet.
    fn new(registry: Registry<Self::Host>, seed: u64) -> Result<Self, Error>;

    /// Starts a tree, after those that the agent already runs.
    fn start(&mut self, tree: TreeId) -> Result<(), Error>;

    /// Stops these trees in order, in a frame that takes no time.
    fn stop(&mut self, trees: &[TreeId], observer: Option<&mut dyn Observer>) -> Result<(), Error>;

    /// Writes an agent or global key at once.
    fn set(&mut self, key: &KeyData, value: Value) -> Result<(), Error>;

    /// Raises an event on the agent at once.
    fn send(&mut self, event: &str) -> Result<(), Error>;

    /// Runs one frame, and gives the result of the last tree; `None` if the agent runs none.
    fn tick(
        &mut self,
        dt: Duration,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Option<Status>, Error>;

    /// The value of an expression on the agent.
    fn evaluate(&mut self, query: &Query) -> Result<Value, Error>;
}

/// A [`Crowd`] of one agent. Unless it is observed, it is ticked just as a game's crowd is.
#[derive(Debug)]
pub struct CrowdDriver {
    crowd: Crowd<()>,
    agent: AgentId,
}

impl Driver for CrowdDriver {
    type Host = ();

    fn new(registry: Registry<()>, seed: u64) -> Result<Self, Error> {
        let mut crowd = Crowd::with_seed(registry, seed);
        let agent = crowd.spawn_with(None::<TreeId>)?;
        Ok(Self { crowd, agent })
    }

    fn start(&mut self, tree: TreeId) -> Result<(), Error> {
        self.crowd.change(self.agent, Change::Start(tree), &mut ())
    }

    fn stop(
        &mut self,
        trees: &[TreeId],
        mut observer: Option<&mut dyn Observer>,
    ) -> Result<(), Error> {
        let Self { crowd, agent } = self;
        crowd.begin_frame(Duration::ZERO);
        let stopped = trees.iter().try_for_each(|&tree| match &mut observer {
            Some(observer) => crowd.change_observed(*agent, Change::Stop(tree), &mut (), *observer),
            None => crowd.change(*agent, Change::Stop(tree), &mut ()),
        });
        crowd.end_frame();
        stopped
    }

    fn set(&mut self, key: &KeyData, value: Value) -> Result<(), Error> {
        match key.scope {
            Scope::Global => self.crowd.set_global(key.name.as_str(), value),
            _ => self.crowd.agent_mut(self.agent)?.set(key.name.as_str(), value),
        }
    }

    fn send(&mut self, event: &str) -> Result<(), Error> {
        self.crowd.agent_mut(self.agent).map(|mut agent| agent.send(event))
    }

    fn tick(
        &mut self,
        dt: Duration,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Option<Status>, Error> {
        let Some(observer) = observer else {
            self.crowd.tick(dt, [()])?;
            let agent = self.crowd.agent(self.agent)?;
            return Ok(agent.trees().last().and_then(|tree| agent.status(tree)));
        };
        self.crowd.begin_frame(dt);
        let status = self.crowd.tick_agent_observed(self.agent, &mut (), observer);
        self.crowd.end_frame();
        status
    }

    fn evaluate(&mut self, query: &Query) -> Result<Value, Error> {
        self.crowd.evaluate(self.agent, query, &mut ())
    }
}
