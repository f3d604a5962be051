//! Arbory's drivers, through the public API.

use std::marker::PhantomData;

use arbory::{Action, AgentId, Call, Crowd, Error, GameNode, Host, Input, Nodes, Registry, Status};

use super::body::Raider;
use super::trees::Shape;
use crate::bodies::Driver;
use crate::measure::FRAME;

impl Host for Raider {
    type Context<'a> = Self;
}

#[derive(GameNode)]
pub struct Move {
    pub speed: Input<f32>,
    pub ticks: Input<i64>,
}

impl Action<Raider> for Move {
    type State = u8;

    fn execute(&self, ticks: &mut u8, cx: &mut Call<Raider>) -> Status {
        let distance = cx.get(self.speed) * cx.dt();
        cx.host_mut().step(distance);
        *ticks += 1;
        if i64::from(*ticks) == cx.get(self.ticks) { Status::Success } else { Status::Running }
    }
}

/// How keys get their values, and how agents are ticked.
pub trait Style: 'static {
    const BINDS: bool = false;
    const TICKS_ALONE: bool = false;
}

/// The game writes the keys outside the timing, as it does the bodies.
pub struct Written;

/// The tick fills them from the bodies.
pub struct Bound;

/// As `Written`, with one agent ticked at a time.
pub struct Alone;

impl Style for Written {}

impl Style for Bound {
    const BINDS: bool = true;
}

impl Style for Alone {
    const TICKS_ALONE: bool = true;
}

pub struct Arbory<S, T> {
    crowd: Crowd<Raider>,
    raiders: Vec<Raider>,
    ids: Vec<AgentId>,
    kind: PhantomData<(S, T)>,
}

fn bind_keys(crowd: &mut Crowd<Raider>) -> Result<(), Error> {
    crowd.bind("hp", |raider| raider.hp)?;
    crowd.bind("range", |raider| raider.range)?;
    crowd.bind("stamina", |raider| raider.stamina)?;
    crowd.bind("ammo", |raider| i64::from(raider.ammo))
}

fn write_keys<S: Shape>(crowd: &mut Crowd<Raider>, raiders: &[Raider]) -> Result<(), Error> {
    crowd.write_all("hp", |index| raiders[index].hp)?;
    crowd.write_all("range", |index| raiders[index].range)?;
    crowd.write_all("stamina", |index| raiders[index].stamina)?;
    if S::JOBS > 1 {
        crowd.write_all("job", |index| i64::from(raiders[index].job))?;
    }
    crowd.write_all("ammo", |index| i64::from(raiders[index].ammo))
}

impl<S: Shape, T: Style> Default for Arbory<S, T> {
    fn default() -> Self {
        let mut nodes = Nodes::<Raider>::new();
        nodes
            .action::<Move>()
            .instant_with("Signal", ["code"], |raider, code: i64| raider.signal(code as u32));
        let mut registry = Registry::new(nodes);
        arbory::load_text(&mut registry, &S::text()).expect("they compile");
        let mut crowd = Crowd::new(registry);
        if T::BINDS {
            bind_keys(&mut crowd).expect("the trees have these keys");
        }
        Self { crowd, raiders: Vec::new(), ids: Vec::new(), kind: PhantomData }
    }
}

impl<S: Shape, T: Style> Driver for Arbory<S, T> {
    type Body = Raider;

    fn populate(&mut self, raiders: Vec<Raider>) {
        for raider in &raiders {
            let id = self
                .crowd
                .spawn(&format!("raider{}", S::tree_of(raider)))
                .expect("it is registered");
            self.ids.extend(T::TICKS_ALONE.then_some(id));
        }
        self.raiders = raiders;
    }

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Raider)) {
        self.raiders.iter_mut().for_each(visit);
    }

    fn sensed(&mut self) {
        if !T::BINDS {
            write_keys::<S>(&mut self.crowd, &self.raiders).expect("the trees have these keys");
        }
    }

    fn tick(&mut self) {
        if !T::TICKS_ALONE {
            return self.crowd.tick(FRAME, &mut self.raiders).expect("each agent has a body");
        }
        self.crowd.begin_frame(FRAME);
        for (&id, raider) in self.ids.iter().zip(&mut self.raiders) {
            self.crowd.tick_agent(id, raider).expect("it is alive, and a frame is under way");
        }
        self.crowd.end_frame();
    }
}
