//! Runs tree tests through the plugin: the hero's, and any in the folder `ARBORY_TESTS` names.

use std::sync::mpsc;
use std::time::Duration;

use arbory::blob::{KeyData, Query};
use arbory::{Error, Observer, Registry, Scope, TreeId, Value};
use arbory_compiler::files::Loaded;
use arbory_compiler::testing::{Driver, Outcome, Suite};
use bevy_app::App;
use bevy_arbory::{BevyHost, prelude::*};
use bevy_ecs::entity::Entity;
use bevy_ecs::schedule::{Schedules, SingleThreadedExecutor};
use bevy_time::{Time, TimeUpdateStrategy, Virtual};

use crate::harness::{agents, bare_app, spawn};

struct AppDriver {
    app: App,
    entity: Entity,
}

impl AppDriver {
    /// Lets the plugin carry out what was asked of it, without a tick.
    fn update_paused(&mut self) {
        self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        self.app.update();
        self.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    }
}

impl Driver for AppDriver {
    type Host = BevyHost;

    fn new(registry: Registry<BevyHost>, seed: u64) -> Result<Self, Error> {
        let mut app = bare_app();
        app.add_plugins(ArboryPlugin::default().seed(seed));
        app.insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX));
        *agents(&mut app).registry_mut() = registry;
        let entity = spawn(&mut app, Agent::default());
        // No time passes in Bevy's first update.
        app.update();
        // Some tests take 50,000 frames, most of which would go to handing systems to threads.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::default());
        }
        Ok(Self { app, entity })
    }

    fn start(&mut self, tree: TreeId) -> Result<(), Error> {
        agents(&mut self.app).change(self.entity, Change::Start(tree))?;
        self.update_paused();
        Ok(())
    }

    fn stop(&mut self, trees: &[TreeId], _: Option<&mut dyn Observer>) -> Result<(), Error> {
        trees
            .iter()
            .try_for_each(|&tree| agents(&mut self.app).change(self.entity, Change::Stop(tree)))?;
        self.update_paused();
        Ok(())
    }

    fn set(&mut self, key: &KeyData, value: Value) -> Result<(), Error> {
        match key.scope {
            Scope::Global => agents(&mut self.app).set_global(&*key.name, value),
            _ => agents(&mut self.app).set(self.entity, &*key.name, value),
        }
    }

    fn send(&mut self, event: &str) -> Result<(), Error> {
        agents(&mut self.app).send(self.entity, event)
    }

    fn tick(
        &mut self,
        dt: Duration,
        _: Option<&mut dyn Observer>,
    ) -> Result<Option<Status>, Error> {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(dt)).update();
        let agent = self.app.world().resource::<Agents>().agent(self.entity)?;
        Ok(agent.trees().last().and_then(|tree| agent.status(tree)))
    }

    fn evaluate(&mut self, query: &Query) -> Result<Value, Error> {
        let (query, (answer, answered)) = (query.clone(), mpsc::channel());
        agents(&mut self.app).with_context(self.entity, move |crowd, id, context| {
            answer.send(crowd.evaluate(id, &query, context)).unwrap();
        })?;
        self.update_paused();
        answered.try_recv().unwrap()
    }
}

#[test]
fn tree_tests_pass_through_the_plugin() {
    let hero = concat!(env!("CARGO_MANIFEST_DIR"), "/../arbory-hero/trees");
    let loaded = Loaded::from_paths([std::env::var("ARBORY_TESTS").unwrap_or(hero.into())]);
    assert!(!loaded.has_errors(), "{}", loaded.report());
    let (suite, mut passed) = (Suite::new(&loaded.project, &loaded.compilation), 0);
    for test in suite.tests() {
        assert_eq!(test.run::<AppDriver>(None), Outcome::Passed);
        passed += 1;
    }
    assert!(passed > 0);
    println!("{passed} tree tests passed through the plugin");
}
