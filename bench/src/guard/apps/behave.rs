//! bevy_behave, in its synchronous mode, where a trigger costs no frame. Conditions and instants
//! are triggers. A lasting leaf is a spawned entity, and its tree sleeps until that reports.

use bevy_018::ecs::component::{Mutable, StorageType};
use bevy_018::{prelude::*, time::TimePlugin, time::TimeUpdateStrategy};
use bevy_behave::prelude::*;

use super::task::{Branch, Task};
use crate::guard::{FRAME, Guard, Guards, Leaf};

struct Body(Guard);

#[derive(Clone)]
struct Run {
    task: Task,
    ticks: u8,
}

// By hand, since the derive would write the other Bevy's trait.
impl Component for Body {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
}

impl Component for Run {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
}

/// With `IfThen` in place of a fallback, a failed task sends the tree straight back to the top.
fn behaviour() -> Tree<Behave> {
    let run = |task| Behave::spawn(Run { task, ticks: 0 });
    behave! {
        Behave::Forever => {
            Behave::IfThen => {
                Behave::trigger(Branch::Cover),
                Behave::Sequence => { Behave::trigger(Leaf::PickCover), run(Task::RUN_TO_COVER) },
                Behave::IfThen => {
                    Behave::trigger(Branch::Fight),
                    Behave::Sequence => {
                        run(Task::APPROACH),
                        Behave::trigger(Leaf::Attack),
                        run(Task::REST_FROM_ATTACK),
                    },
                    Behave::Sequence => {
                        Behave::trigger(Leaf::PickWaypoint),
                        run(Task::WALK),
                        run(Task::REST_FROM_WALK),
                    },
                },
            },
        }
    }
}

fn report(commands: &mut Commands, ctx: &BehaveCtx, success: bool) {
    commands.trigger(if success { ctx.success() } else { ctx.failure() });
}

fn check(asked: On<BehaveTrigger<Branch>>, bodies: Query<&Body>, mut commands: Commands) {
    let Body(guard) = bodies.get(asked.ctx().target_entity()).expect("it is a guard");
    report(&mut commands, asked.ctx(), asked.inner().is_due(guard));
}

fn count(asked: On<BehaveTrigger<Leaf>>, mut bodies: Query<&mut Body>, mut commands: Commands) {
    bodies.get_mut(asked.ctx().target_entity()).expect("it is a guard").0.count(*asked.inner());
    report(&mut commands, asked.ctx(), true);
}

fn advance(run: &mut Run, ctx: &BehaveCtx, bodies: &mut Query<&mut Body>, commands: &mut Commands) {
    let mut body = bodies.get_mut(ctx.target_entity()).expect("it is a guard");
    if let Some(success) = run.task.tick(&mut body.0, &mut run.ticks) {
        report(commands, ctx, success);
    }
}

/// A task's first tick belongs to the frame that starts it.
fn start_run(
    added: On<Add, Run>,
    mut runs: Query<(&mut Run, &BehaveCtx)>,
    mut bodies: Query<&mut Body>,
    mut commands: Commands,
) {
    let (mut run, ctx) = runs.get_mut(added.entity).expect("it comes with its context");
    advance(&mut run, ctx, &mut bodies, &mut commands);
}

fn continue_runs(
    mut runs: Query<(&mut Run, &BehaveCtx)>,
    mut bodies: Query<&mut Body>,
    mut commands: Commands,
) {
    runs.iter_mut().for_each(|(mut run, ctx)| advance(&mut run, ctx, &mut bodies, &mut commands));
}

pub struct BevyBehave(App);

impl Default for BevyBehave {
    fn default() -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, BehavePlugin::new(Update).with_synchronous()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .add_observer(check)
            .add_observer(count)
            .add_observer(start_run)
            .add_systems(Update, continue_runs.before(BehaveSet))
            .update();
        Self(app)
    }
}

impl Guards for BevyBehave {
    fn populate(&mut self, guards: Vec<Guard>) {
        let (world, tree) = (self.0.world_mut(), BehaveTree::new(behaviour()));
        // The guards come first, so that their entities lie together.
        let guards: Vec<Entity> = world.spawn_batch(guards.into_iter().map(Body)).collect();
        world.spawn_batch(guards.iter().map(|&it| (tree.clone(), BehaveTargetEntity::Entity(it))));
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Guard)) {
        let world = self.0.world_mut();
        world.query::<&mut Body>().iter_mut(world).for_each(|mut body| visit(&mut body.0));
    }

    fn tick(&mut self) {
        self.0.update();
    }
}
