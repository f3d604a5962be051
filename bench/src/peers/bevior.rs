//! bevior_tree, with one tree that all agents share. Each task does its work in its checker, which
//! spares it the usual marker component, and so two moves between archetypes.

use std::marker::PhantomData;

use bevior_tree::conditional::{CondChecker, CondCheckerBuilder};
use bevior_tree::{node::Node, prelude::*};
use bevy::prelude::*;

use super::script::Scripted;
use super::task::{Due, Task};
use crate::app::{Has, for_each_body, headless_app};
use crate::bodies::Driver;

/// How many ticks the running task has had.
#[derive(Component)]
struct Ticks(u8);

/// A condition or a task, for one sort of body.
struct For<B, T>(T, PhantomData<fn(B)>);

impl<B, T: std::fmt::Debug> std::fmt::Debug for For<B, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<B: Scripted> CondCheckerBuilder for For<B, Due> {
    fn build(&self) -> Box<CondChecker> {
        let Due(branch) = self.0;
        Box::new(IntoSystem::into_system(move |In(agent): In<Entity>, bodies: Query<&Has<B>>| {
            bodies.get(agent).expect("it has a body").due() == branch
        }))
    }
}

impl<B: Scripted> TaskDefinition for For<B, Task> {
    fn build_checker(&self) -> Box<TaskChecker> {
        let task = self.0;
        let advance = move |In(agent): In<Entity>, mut bodies: Query<(&mut Has<B>, &mut Ticks)>| {
            let (mut body, mut ticks) = bodies.get_mut(agent).expect("it has a body");
            let Some(success) = task.tick(&mut body.0, &mut ticks.0) else {
                return TaskStatus::Running;
            };
            ticks.0 = 0;
            TaskStatus::Complete(if success { NodeResult::Success } else { NodeResult::Failure })
        };
        Box::new(IntoSystem::into_system(advance))
    }

    fn build_event_listeners(&self) -> Vec<(TaskEvent, Box<TaskEventListener>)> {
        Vec::new()
    }
}

/// Flat, because every level above the running task allocates in every tick.
fn branch<B: Scripted>(position: usize) -> Box<dyn Node> {
    let check: Box<dyn Node> = Box::new(CheckIf::new(For::<B, _>(Due(position), PhantomData)));
    let task = |task| {
        Box::new(TaskBridge::new(Box::new(For::<B, Task>(task, PhantomData)))) as Box<dyn Node>
    };
    Box::new(Sequence::new(
        [check].into_iter().chain(Task::all_of::<B>(position).map(task)).collect(),
    ))
}

pub struct BeviorTree<B> {
    app: App,
    tree: For<B, BehaviorTree>,
}

impl<B: Scripted> Default for BeviorTree<B> {
    fn default() -> Self {
        let mut app = headless_app();
        app.add_plugins(BehaviorTreePlugin::default()).update();
        let top =
            InfiniteLoop::new(Selector::new((0..B::BRANCHES.len()).map(branch::<B>).collect()));
        let tree =
            For(BehaviorTree::from_node(top, &mut app.world_mut().resource_mut()), PhantomData);
        Self { app, tree }
    }
}

impl<B: Scripted> Driver for BeviorTree<B> {
    type Body = B;

    fn populate(&mut self, bodies: Vec<B>) {
        self.app
            .world_mut()
            .spawn_batch(bodies.into_iter().map(|body| (Has(body), Ticks(0), self.tree.0.clone())));
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut B)) {
        for_each_body(&mut self.app, visit);
    }

    fn tick(&mut self) {
        self.app.update();
    }
}
