//! bevior_tree, with one tree that all guards share. Each task does its work in its checker, which
//! spares it the usual marker component, and so two moves between archetypes.

use bevior_tree::conditional::{CondChecker, CondCheckerBuilder};
use bevior_tree::{node::Node, prelude::*};
use bevy::prelude::*;

use super::task::{Branch, Task};
use super::{Body, for_each_guard, headless_app};
use crate::guard::{Guard, Guards, Leaf};

/// How many ticks the running task has had.
#[derive(Component)]
struct Ticks(u8);

impl CondCheckerBuilder for Branch {
    fn build(&self) -> Box<CondChecker> {
        let branch = *self;
        Box::new(IntoSystem::into_system(move |In(guard): In<Entity>, bodies: Query<&Body>| {
            branch.is_due(bodies.get(guard).expect("it is a guard"))
        }))
    }
}

impl TaskDefinition for Leaf {
    fn build_checker(&self) -> Box<TaskChecker> {
        let leaf = *self;
        let count = move |In(guard): In<Entity>, mut bodies: Query<&mut Body>| {
            bodies.get_mut(guard).expect("it is a guard").count(leaf);
            TaskStatus::Complete(NodeResult::Success)
        };
        Box::new(IntoSystem::into_system(count))
    }

    fn build_event_listeners(&self) -> Vec<(TaskEvent, Box<TaskEventListener>)> {
        Vec::new()
    }
}

impl TaskDefinition for Task {
    fn build_checker(&self) -> Box<TaskChecker> {
        let task = *self;
        let advance = move |In(guard): In<Entity>, mut bodies: Query<(&mut Body, &mut Ticks)>| {
            let (mut body, mut ticks) = bodies.get_mut(guard).expect("it is a guard");
            let Some(success) = task.tick(&mut body, &mut ticks.0) else {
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

fn task(definition: impl TaskDefinition) -> Box<dyn Node> {
    Box::new(TaskBridge::new(Box::new(definition)))
}

/// Flat, because every level above the running task allocates in every tick.
fn branch(due: Branch, mut steps: Vec<Box<dyn Node>>) -> Box<dyn Node> {
    steps.insert(0, Box::new(CheckIf::new(due)));
    Box::new(Sequence::new(steps))
}

fn behaviour() -> impl Node {
    let cover = vec![task(Leaf::PickCover), task(Task::RUN_TO_COVER)];
    let fight = vec![task(Task::APPROACH), task(Leaf::Attack), task(Task::REST_FROM_ATTACK)];
    let patrol = vec![task(Leaf::PickWaypoint), task(Task::WALK), task(Task::REST_FROM_WALK)];
    InfiniteLoop::new(Selector::new(vec![
        branch(Branch::Cover, cover),
        branch(Branch::Fight, fight),
        branch(Branch::Patrol, patrol),
    ]))
}

pub struct BeviorTree {
    app: App,
    tree: BehaviorTree,
}

impl Default for BeviorTree {
    fn default() -> Self {
        let mut app = headless_app();
        app.add_plugins(BehaviorTreePlugin::default()).update();
        let tree = BehaviorTree::from_node(behaviour(), &mut app.world_mut().resource_mut());
        Self { app, tree }
    }
}

impl Guards for BeviorTree {
    fn populate(&mut self, guards: Vec<Guard>) {
        let guards = guards.into_iter().map(|guard| (Body(guard), Ticks(0), self.tree.clone()));
        self.app.world_mut().spawn_batch(guards);
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Guard)) {
        for_each_guard(&mut self.app, visit);
    }

    fn tick(&mut self) {
        self.app.update();
    }
}
