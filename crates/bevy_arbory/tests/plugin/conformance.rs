//! Runs tree tests through the plugin: the hero's, the rules', and any in the folder `ARBORY_TESTS` names.

use std::sync::mpsc;
use std::time::Duration;

use arbory::{AgentId, AgentRef, Blob, Crowd, Error, Observer, Registry, Scope, TreeId, Value};
use arbory_compiler::asset::Rewind;
use arbory_compiler::files::Loaded;
use arbory_compiler::testing::{AgentTag, Driver, Outcome, Suite};
use arbory_runtime::blob::{KeyData, Query};
use bevy_app::App;
use bevy_arbory::{BevyHost, Context, prelude::*};
use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_ecs::schedule::{Schedules, SingleThreadedExecutor};
use bevy_time::{Fixed, Time, TimeUpdateStrategy, Virtual};

use crate::harness::{agents, bare_app, spawn};

struct AppDriver {
    app: App,
    entity: Entity,
    agents: Vec<Entity>,
    groups: Vec<Entity>,
    save: Vec<u8>,
    snapshot: AgentsSnapshot,
}

impl AppDriver {
    /// Lets the plugin carry out what was asked of it, without a tick.
    fn update_paused(&mut self) {
        self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        self.app.update();
        self.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    }

    fn add_agent(&mut self) -> Result<(), Error> {
        let entity = spawn(&mut self.app, Agent::default());
        // Tests know agents by numbers that Bevy's entities cannot have.
        let number = arbory::Entity::new(self.agents.len() as u64);
        agents(&mut self.app)
            .with_context(entity, move |crowd, id, _| crowd.set_entity(id, number).unwrap())?;
        self.agents.push(entity);
        self.update_paused();
        Ok(())
    }

    /// What `act` gives for the agent, in an update without a tick.
    fn ask<T: Send + 'static>(
        &mut self,
        act: impl FnOnce(&mut Crowd<BevyHost>, AgentId, &mut Context<'_>) -> Result<T, Error>
        + Send
        + Sync
        + 'static,
    ) -> Result<T, Error> {
        let (answer, answered) = mpsc::channel();
        agents(&mut self.app).with_context(self.entity, move |crowd, id, context| {
            answer.send(act(crowd, id, context)).unwrap();
        })?;
        self.update_paused();
        answered.try_recv().unwrap()
    }

    fn group(&self) -> Option<Entity> {
        self.app.world().get::<InGroup>(self.entity).map(|it| it.0)
    }
}

impl Driver for AppDriver {
    type Host = BevyHost;

    fn new(registry: Registry<BevyHost>, seed: u64) -> Result<Self, Error> {
        let mut app = bare_app();
        app.add_plugins(ArboryPlugin::default().seed(seed));
        app.insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX));
        // Some frames last for years, which the fixed schedule would try to catch up on.
        app.insert_resource(Time::<Fixed>::from_duration(Duration::MAX));
        *agents(&mut app).registry_mut() = registry;
        // No time passes in Bevy's first update.
        app.update();
        // Some tests take 50,000 frames, most of which would go to handing systems to threads.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let (agents, groups, save, snapshot) = Default::default();
        let mut driver = Self { app, entity: Entity::PLACEHOLDER, agents, groups, save, snapshot };
        driver.aim(0, None)?;
        Ok(driver)
    }

    fn agent_in(context: &Context<'_>) -> AgentTag {
        AgentTag(context.entity().to_bits())
    }

    fn aim(&mut self, agent: usize, group: Option<usize>) -> Result<AgentTag, Error> {
        if agent == self.agents.len() {
            self.add_agent()?;
        }
        if group == Some(self.groups.len()) {
            self.groups.push(spawn(&mut self.app, ()));
        }
        self.entity = self.agents[agent];
        if let Some(group) = group {
            self.app.world_mut().entity_mut(self.entity).insert(InGroup(self.groups[group]));
        }
        Ok(AgentTag(self.entity.to_bits()))
    }

    fn start(&mut self, tree: TreeId) -> Result<(), Error> {
        agents(&mut self.app).change(self.entity, Change::Start(tree))?;
        self.update_paused();
        Ok(())
    }

    fn set_started(&mut self, tree: TreeId, key: &str, value: Value) -> Result<(), Error> {
        let key = key.to_owned();
        self.ask(move |crowd, id, _| crowd.set_at(id, (tree, 0), &key, value))
    }

    fn stop(&mut self, trees: &[TreeId], _: Option<&mut dyn Observer>) -> Result<(), Error> {
        trees
            .iter()
            .try_for_each(|&tree| agents(&mut self.app).change(self.entity, Change::Stop(tree)))?;
        self.update_paused();
        Ok(())
    }

    fn set(&mut self, key: &KeyData, value: Value) -> Result<(), Error> {
        let (group, mut agents) = (self.group(), agents(&mut self.app));
        match key.scope {
            Scope::Global => agents.set_global(&*key.name, value),
            Scope::Group => agents.set_group_key(group, &*key.name, value),
            _ => agents.set(self.entity, &*key.name, value),
        }
    }

    fn send(&mut self, event: &str, value: Option<Value>, scope: Scope) -> Result<(), Error> {
        let event = arbory::TreeEvent::new(event, value);
        let (group, mut agents) = (self.group(), agents(&mut self.app));
        match scope {
            Scope::Global => agents.broadcast(event),
            Scope::Group => agents.send_to_group(group, event),
            _ => agents.send(self.entity, event),
        }
    }

    fn tick(
        &mut self,
        dt: Duration,
        _: Option<&mut dyn Observer>,
    ) -> Result<Option<Status>, Error> {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(dt)).update();
        let agent = self.agent()?;
        Ok(agent.trees().last().and_then(|tree| agent.status(tree)))
    }

    fn agent(&self) -> Result<AgentRef<'_, BevyHost>, Error> {
        self.app.world().resource::<Agents>().agent(self.entity)
    }

    fn evaluate(&mut self, query: &Query) -> Result<Value, Error> {
        let query = query.clone();
        self.ask(move |crowd, id, context| crowd.evaluate(id, &query, context))
    }

    fn rewind(&mut self, rewind: Rewind) -> Result<(), Error> {
        let world = self.app.world_mut();
        match rewind {
            Rewind::Save => self.save = world.save_agents()?,
            Rewind::Load => world.load_agents(&self.save, &mut ()).unwrap(),
            Rewind::Snapshot => world.snapshot_agents(&mut self.snapshot)?,
            Rewind::Rollback => {
                world.restore_agents(&self.snapshot, &EntityHashMap::new()).unwrap()
            }
        }
        Ok(())
    }

    fn reload(&mut self, tree: Blob) -> Result<(), Error> {
        agents(&mut self.app).registry_mut().replace(tree)
    }
}

fn run_tests_in(folder: &str) {
    let loaded = Loaded::from_paths([folder]);
    assert!(!loaded.has_errors(), "{}", loaded.report());
    let suite = Suite::new(&loaded.project, &loaded.compilation);
    let mut outcomes: Vec<_> =
        suite.tests().iter().map(|test| test.run::<AppDriver>(None)).collect();
    let count = outcomes.len();
    outcomes.retain(|outcome| *outcome != Outcome::Passed);
    assert!(count > 0 && outcomes.is_empty(), "of {count} tests: {outcomes:#?}");
    println!("{count} tree tests passed through the plugin");
}

#[test]
fn tree_tests_pass_through_the_plugin() {
    let hero = concat!(env!("CARGO_MANIFEST_DIR"), "/../arbory-hero/trees");
    run_tests_in(&std::env::var("ARBORY_TESTS").unwrap_or(hero.into()));
}

#[test]
fn the_rules_tests_pass_through_the_plugin() {
    run_tests_in(concat!(env!("CARGO_MANIFEST_DIR"), "/../arbory-compiler/tests/rules"));
}
