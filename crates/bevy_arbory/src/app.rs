//! What a game adds to its `App`.

use std::sync::Arc;

use arbory::{FromValue, GameNode, Sort, Value};
use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use crate::bindings::{FieldBinding, read_into_key};
use crate::copies::{Copies, copy_component};
use crate::leaves::{LeafFunction, LeafResult, Leaves, Moment, Running, TaskResult};
use crate::params::ReadOnlyLeafParam;
use crate::stages::{Stage, add_to_tick};

pub trait Sealed {}

impl Sealed for App {}

/// Adds leaves and bindings to an `App`, at any time before its first update.
///
/// A leaf is a function of [`LeafParam`](crate::LeafParam)s, called inside the parallel tick.
/// Mistakes, such as two leaves with one name, are reported together at start-up.
pub trait ArboryApp: Sealed {
    /// Adds a check without side effects. The runtime may skip or repeat its calls.
    fn add_condition<M: 'static>(
        &mut self,
        name: &str,
        check: impl LeafFunction<M, Params: ReadOnlyLeafParam, Out: LeafResult>,
    ) -> &mut Self;

    /// Adds a value that expressions ask for, such as `Health(target)`. It takes what a condition can,
    /// and gives any type that a key can have. If a component that it takes is missing, it gives zero.
    fn add_function<M: 'static>(
        &mut self,
        name: &str,
        evaluate: impl LeafFunction<M, Params: ReadOnlyLeafParam, Out: FromValue>,
    ) -> &mut Self;

    /// Adds one call, which may change the world. It fails unless it gives success.
    fn add_instant<M: 'static>(
        &mut self,
        name: &str,
        run: impl LeafFunction<M, Out: LeafResult>,
    ) -> &mut Self;

    /// Adds an action, as the function that does one tick's work.
    fn add_action<M: 'static>(
        &mut self,
        name: &str,
        execute: impl LeafFunction<M, Out: LeafResult>,
    ) -> &mut Self;

    /// Adds an action that one of the game's systems carries out, through `ResMut<`[`Running<N>`]`>`.
    ///
    /// It costs a frame. The tick that starts a run gives running, and the tree learns the result
    /// in the first tick after the system has reported it: the next frame's at the soonest.
    fn add_system_action<N: GameNode>(&mut self) -> &mut Self;

    /// Adds an action that runs on the async compute pool. `start` is called as each run begins,
    /// and gives the future. The action runs until that is done, and an abort cancels it. A load
    /// or a restore cancels it too, and `start` is called again in the run's next tick.
    fn add_task<M: 'static>(
        &mut self,
        name: &str,
        start: impl LeafFunction<M, Out: Future<Output: TaskResult> + Send + 'static>,
    ) -> &mut Self;

    /// Has an action of any of the three sorts call a function as each run starts.
    fn on_enter<M: 'static>(
        &mut self,
        action: &str,
        enter: impl LeafFunction<M, Out = ()>,
    ) -> &mut Self;

    /// Has an action call a function as each run ends, whatever the cause. It may take an
    /// [`Exit`](arbory::Exit).
    fn on_exit<M: 'static>(
        &mut self,
        action: &str,
        exit: impl LeafFunction<M, Out = ()>,
    ) -> &mut Self;

    /// Closes an action, and aborts it if it runs, while this check fails.
    fn can_run<M: 'static>(
        &mut self,
        action: &str,
        check: impl LeafFunction<M, Params: ReadOnlyLeafParam, Out: LeafResult>,
    ) -> &mut Self;

    /// Copies every entity's `T` before each tick, for leaves to read as [`Others<T>`](crate::Others).
    fn copy_for_leaves<T: Component + Clone>(&mut self) -> &mut Self;

    /// Sets a key from a component before each tick, on every agent that has both. It is reported if
    /// no tree declares the key, or if the key is renamed or has another type or scope.
    fn bind_key<C: Component, V: Into<Value> + 'static>(
        &mut self,
        key: &'static str,
        read: impl Fn(&C) -> V + Send + Sync + 'static,
    ) -> &mut Self;

    /// As [`bind_key`](Self::bind_key), and when a tick changes the key, writes it back to the field.
    fn bind_key_mut<
        C: Component<Mutability = Mutable>,
        V: FromValue + Clone + PartialEq + Send + 'static,
    >(
        &mut self,
        key: &'static str,
        field: fn(&mut C) -> &mut V,
    ) -> &mut Self;
}

fn with_leaves(app: &mut App, add: impl FnOnce(&mut Leaves) -> &mut Leaves) -> &mut App {
    add(&mut app.world_mut().get_resource_or_init::<Leaves>());
    app
}

impl ArboryApp for App {
    fn add_condition<M: 'static>(
        &mut self,
        name: &str,
        check: impl LeafFunction<M, Params: ReadOnlyLeafParam, Out: LeafResult>,
    ) -> &mut Self {
        with_leaves(self, |it| it.declare(name, Sort::Condition).call(name, Moment::Check, check))
    }

    fn add_function<M: 'static>(
        &mut self,
        name: &str,
        evaluate: impl LeafFunction<M, Params: ReadOnlyLeafParam, Out: FromValue>,
    ) -> &mut Self {
        with_leaves(self, |it| it.add_function(name, evaluate))
    }

    fn add_instant<M: 'static>(
        &mut self,
        name: &str,
        run: impl LeafFunction<M, Out: LeafResult>,
    ) -> &mut Self {
        with_leaves(self, |it| it.declare(name, Sort::Instant).call(name, Moment::Execute, run))
    }

    fn add_action<M: 'static>(
        &mut self,
        name: &str,
        execute: impl LeafFunction<M, Out: LeafResult>,
    ) -> &mut Self {
        with_leaves(self, |it| it.declare(name, Sort::Action).call(name, Moment::Execute, execute))
    }

    fn add_system_action<N: GameNode>(&mut self) -> &mut Self {
        with_leaves(self.init_resource::<Running<N>>(), Leaves::add_system_action::<N>)
    }

    fn add_task<M: 'static>(
        &mut self,
        name: &str,
        start: impl LeafFunction<M, Out: Future<Output: TaskResult> + Send + 'static>,
    ) -> &mut Self {
        with_leaves(self, |it| it.add_task(name, start))
    }

    fn on_enter<M: 'static>(
        &mut self,
        action: &str,
        enter: impl LeafFunction<M, Out = ()>,
    ) -> &mut Self {
        with_leaves(self, |it| it.call(action, Moment::Enter, enter))
    }

    fn on_exit<M: 'static>(
        &mut self,
        action: &str,
        exit: impl LeafFunction<M, Out = ()>,
    ) -> &mut Self {
        with_leaves(self, |it| it.call(action, Moment::Exit, exit))
    }

    fn can_run<M: 'static>(
        &mut self,
        action: &str,
        check: impl LeafFunction<M, Params: ReadOnlyLeafParam, Out: LeafResult>,
    ) -> &mut Self {
        with_leaves(self, |it| it.call(action, Moment::Check, check))
    }

    fn copy_for_leaves<T: Component + Clone>(&mut self) -> &mut Self {
        if self.world().contains_resource::<Copies<T>>() {
            return self;
        }
        add_to_tick(
            self.insert_resource(Copies::<T>(Vec::new())),
            Stage::Prepare,
            copy_component::<T>,
        )
    }

    fn bind_key<C: Component, V: Into<Value> + 'static>(
        &mut self,
        key: &'static str,
        read: impl Fn(&C) -> V + Send + Sync + 'static,
    ) -> &mut Self {
        add_to_tick(self, Stage::Prepare, read_into_key(key, read))
    }

    fn bind_key_mut<
        C: Component<Mutability = Mutable>,
        V: FromValue + Clone + PartialEq + Send + 'static,
    >(
        &mut self,
        key: &'static str,
        field: fn(&mut C) -> &mut V,
    ) -> &mut Self {
        let binding = Arc::new(FieldBinding::new(key, field));
        add_to_tick(self, Stage::Prepare, binding.clone().field_into_key());
        add_to_tick(self, Stage::WriteBack, binding.key_into_field())
    }
}
