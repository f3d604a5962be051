//! bevy_behave, in its synchronous mode, where a trigger costs no frame. Conditions and instants
//! are triggers. A lasting leaf is a spawned entity, and its tree sleeps until that reports.

use std::marker::PhantomData;

use bevy_018::ecs::component::{Mutable, StorageType};
use bevy_018::{prelude::*, time::TimePlugin, time::TimeUpdateStrategy};
use bevy_behave::prelude::*;

use super::script::Scripted;
use super::task::{Due, Task};
use crate::bodies::Driver;
use crate::measure::FRAME;

struct Body<B>(B);

#[derive(Clone)]
struct Run {
    task: Task,
    ticks: u8,
}

// By hand, since the derive would write the other Bevy's trait.
impl<B: Scripted> Component for Body<B> {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
}

impl Component for Run {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
}

/// With `IfThen` in place of a fallback, a failed task sends the tree straight back to the top.
fn behaviour<B: Scripted>() -> Tree<Behave> {
    let mut tree = Tree::new(Behave::Forever);
    let mut parent = tree.root().id();
    for branch in 0..B::BRANCHES.len() {
        if branch + 1 < B::BRANCHES.len() {
            parent = tree.get_mut(parent).expect("it was added").append(Behave::IfThen).id();
            tree.get_mut(parent).expect("it was added").append(Behave::trigger(Due(branch)));
        }
        let mut parent = tree.get_mut(parent).expect("it was added");
        let mut sequence = parent.append(Behave::Sequence);
        for task in Task::all_of::<B>(branch) {
            sequence.append(if task.is_instant::<B>() {
                Behave::trigger(task)
            } else {
                Behave::spawn(Run { task, ticks: 0 })
            });
        }
    }
    tree
}

fn report(commands: &mut Commands, ctx: &BehaveCtx, success: bool) {
    commands.trigger(if success { ctx.success() } else { ctx.failure() });
}

fn check<B: Scripted>(
    asked: On<BehaveTrigger<Due>>,
    bodies: Query<&Body<B>>,
    mut commands: Commands,
) {
    let Body(body) = bodies.get(asked.ctx().target_entity()).expect("it has a body");
    report(&mut commands, asked.ctx(), body.due() == asked.inner().0);
}

fn advance<B: Scripted>(
    run: &mut Run,
    ctx: &BehaveCtx,
    bodies: &mut Query<&mut Body<B>>,
    commands: &mut Commands,
) {
    let mut body = bodies.get_mut(ctx.target_entity()).expect("it has a body");
    if let Some(success) = run.task.tick(&mut body.0, &mut run.ticks) {
        report(commands, ctx, success);
    }
}

fn run_instant<B: Scripted>(
    asked: On<BehaveTrigger<Task>>,
    mut bodies: Query<&mut Body<B>>,
    mut commands: Commands,
) {
    advance(&mut Run { task: *asked.inner(), ticks: 0 }, asked.ctx(), &mut bodies, &mut commands);
}

/// A task's first tick belongs to the frame that starts it.
fn start_run<B: Scripted>(
    added: On<Add, Run>,
    mut runs: Query<(&mut Run, &BehaveCtx)>,
    mut bodies: Query<&mut Body<B>>,
    mut commands: Commands,
) {
    let (mut run, ctx) = runs.get_mut(added.entity).expect("it comes with its context");
    advance(&mut run, ctx, &mut bodies, &mut commands);
}

fn continue_runs<B: Scripted>(
    mut runs: Query<(&mut Run, &BehaveCtx)>,
    mut bodies: Query<&mut Body<B>>,
    mut commands: Commands,
) {
    runs.iter_mut().for_each(|(mut run, ctx)| advance(&mut run, ctx, &mut bodies, &mut commands));
}

pub struct BevyBehave<B>(App, PhantomData<B>);

impl<B: Scripted> Default for BevyBehave<B> {
    fn default() -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, BehavePlugin::new(Update).with_synchronous()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .add_observer(check::<B>)
            .add_observer(run_instant::<B>)
            .add_observer(start_run::<B>)
            .add_systems(Update, continue_runs::<B>.before(BehaveSet))
            .update();
        Self(app, PhantomData)
    }
}

impl<B: Scripted> Driver for BevyBehave<B> {
    type Body = B;

    fn populate(&mut self, bodies: Vec<B>) {
        let (world, tree) = (self.0.world_mut(), BehaveTree::new(behaviour::<B>()));
        // The bodies come first, so that their entities lie together.
        let bodies: Vec<Entity> = world.spawn_batch(bodies.into_iter().map(Body)).collect();
        world.spawn_batch(bodies.iter().map(|&it| (tree.clone(), BehaveTargetEntity::Entity(it))));
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut B)) {
        let world = self.0.world_mut();
        world.query::<&mut Body<B>>().iter_mut(world).for_each(|mut body| visit(&mut body.0));
    }

    fn tick(&mut self) {
        self.0.update();
    }
}
