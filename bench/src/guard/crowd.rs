//! Arbory's crowd driver, through the public API.

use arbory::prelude::*;

use super::body::{APPROACH_TICKS, COVER_TICKS, Guard, Leaf, WALK_TICKS};
use super::tree;
use crate::bodies::Driver;
use crate::measure::FRAME;

impl Host for Guard {
    type Context<'a> = Guard;
}

macro_rules! timed_actions {
    ($($name:ident lasts $ticks:expr;)+) => {$(
        #[derive(GameNode)]
        struct $name;

        impl Action<Guard> for $name {
            type State = u8;

            fn execute(&self, ticks: &mut u8, cx: &mut Call<Guard>) -> Status {
                let done = cx.host_mut().work(Leaf::$name, ticks, $ticks);
                if done { Status::Success } else { Status::Running }
            }
        }
    )+};
}

timed_actions! {
    RunToCover lasts COVER_TICKS;
    Approach lasts APPROACH_TICKS;
    Walk lasts WALK_TICKS;
}

pub struct Arbory<const THREADED: bool = false> {
    pub crowd: Crowd<Guard>,
    pub(super) guards: Vec<Guard>,
}

impl<const THREADED: bool> Default for Arbory<THREADED> {
    fn default() -> Self {
        let mut nodes = Nodes::<Guard>::new();
        nodes
            .condition_fn("HpLow", |guard| guard.hp_low)
            .condition_fn("EnemyNear", |guard| guard.enemy_near)
            .instant_fn("PickCover", |guard| guard.count(Leaf::PickCover))
            .instant_fn("Attack", |guard| guard.count(Leaf::Attack))
            .instant_fn("PickWaypoint", |guard| guard.count(Leaf::PickWaypoint))
            .action::<RunToCover>()
            .action::<Approach>()
            .action::<Walk>();
        let blob = tree::blob(nodes.declarations().cloned());
        let mut registry = Registry::new(nodes);
        registry.register(blob).expect("the nodes are those that it was built for");
        Self { crowd: Crowd::new(registry), guards: Vec::new() }
    }
}

impl<const THREADED: bool> Driver for Arbory<THREADED> {
    type Body = Guard;

    fn populate(&mut self, guards: Vec<Guard>) {
        self.guards = guards;
        for _ in &self.guards {
            self.crowd.spawn("guard").expect("it is registered");
        }
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Guard)) {
        self.guards.iter_mut().for_each(visit);
    }

    fn tick(&mut self) {
        let Self { crowd, guards } = self;
        let ticked =
            if THREADED { crowd.par_tick(FRAME, guards) } else { crowd.tick(FRAME, guards) };
        ticked.expect("each agent has a guard");
    }
}
