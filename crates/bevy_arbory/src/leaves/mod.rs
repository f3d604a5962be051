//! The leaves that a game has registered, and what they need from the world.

mod function;
mod needs;
mod node;
mod results;
mod running;
mod tasks;

pub use function::{LeafFunction, LeafResult};
pub use needs::Needs;
pub(crate) use node::Moment;
pub use running::{Run, Running};
pub use tasks::TaskResult;

use std::collections::BTreeMap;

use arbory::{Nodes, Sort, Status};
use bevy_ecs::prelude::*;
use bevy_ecs::system::DynParamBuilder;

use self::function::{AnyFunction, Function};
use self::needs::WorldNeeds;
use self::node::Leaf;
use crate::columns::Column;
use crate::host::{BevyHost, Visit};
use crate::params::LeafParam;
use crate::system_params::chain;

/// Filled while the app is built, and only read once it runs.
#[derive(Resource, Default)]
pub(crate) struct Leaves {
    pub columns: Vec<Column>,
    pub functions: Vec<Box<dyn AnyFunction>>,
    by_name: BTreeMap<String, Leaf>,
    world: WorldNeeds,
    forgetters: Vec<Box<Forgetter>>,
    /// The mistakes found so far, which are reported together at start-up.
    problems: Vec<String>,
    pub sealed: bool,
}

/// Drops what one action keeps outside the crowd, for one agent or for all.
type Forgetter = dyn Fn(&World, Option<Entity>) + Send + Sync;

impl Leaves {
    pub fn declare(&mut self, name: &str, sort: Sort) -> &mut Self {
        if self.by_name.entry(name.into()).or_default().sort.replace(sort).is_some() {
            self.problems.push(format!("two leaves are named `{name}`; rename one"));
        }
        self
    }

    /// Has a leaf call a function whose result is its own.
    pub fn call<M: 'static, F>(&mut self, name: &str, moment: Moment, function: F) -> &mut Self
    where
        F: LeafFunction<M, Out: LeafResult>,
    {
        self.call_then(name, moment, function, |result, _| result.into_status())
    }

    /// Has a leaf call a function, and `then` with its result.
    fn call_then<M: 'static, F: LeafFunction<M>>(
        &mut self,
        name: &str,
        moment: Moment,
        function: F,
        then: impl Fn(F::Out, &mut Visit<'_, '_, '_>) -> Status + Send + Sync + 'static,
    ) -> &mut Self {
        if self.sealed {
            log::error!(
                target: "arbory",
                "the leaf `{name}` comes too late; add leaves before the app's first update"
            );
            return self;
        }
        let Self { columns, functions, by_name, world, problems, .. } = self;
        let leaf = by_name.entry(name.into()).or_default();
        leaf.add(moment, functions.len());
        let taken = Vec::new();
        let plan = F::Params::plan(&mut Needs { name, leaf, columns, world, problems, taken });
        functions.push(Box::new(Function::new(name, function, plan, then)));
        self
    }

    /// The parameters of a system that calls leaves, as one.
    pub fn params(&self) -> DynParamBuilder<'static> {
        let columns = self.columns.iter().map(|column| column.param);
        chain(columns.chain(self.world.params.iter().copied()).map(|param| param()))
    }

    /// Drops the tasks and the systems' runs of one agent, or of all. The actions that still run
    /// start theirs again.
    pub fn forget_runs(&self, world: &World, only: Option<Entity>) {
        self.forgetters.iter().for_each(|forget| forget(world, only));
    }

    /// Checks the leaves against each other, and adds them to the game's nodes.
    pub fn seal(&mut self, world: &mut World, nodes: &mut Nodes<BevyHost>) -> Result<(), String> {
        self.sealed = true;
        self.problems.extend(self.world.clashes(world, &self.columns));
        for (name, leaf) in std::mem::take(&mut self.by_name) {
            match leaf.declaration(&name) {
                Ok(declaration) => _ = nodes.raw(declaration, leaf),
                Err(problem) => self.problems.push(problem),
            }
        }
        if self.problems.is_empty() { Ok(()) } else { Err(self.problems.join("\n")) }
    }
}
