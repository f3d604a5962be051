//! The example's own tree files, with leaves in plain Rust.

use arbory::{
    Action, Call, Crowd, Entity, Error, GameNode, GroupId, Host, Input, List, Nodes, Registry,
    Status, Vec2,
};

use super::body::{CRATES, Guard, POSTS, Person, Pose, SQUAD, VARIANTS};
use crate::measure::{FRAME, Game};

const TREES: [&str; 3] = [
    include_str!("../../../examples/stealth/trees/guard.bt.kdl"),
    include_str!("../../../examples/stealth/trees/skills.bt.kdl"),
    include_str!("../../../examples/stealth/trees/voice.bt.kdl"),
];

/// The entities are the two thieves, the crates, and then the guards.
const FIRST_CRATE: u64 = 2;
const FIRST_GUARD: u64 = FIRST_CRATE + CRATES.len() as u64;

impl Host for Guard {
    type Context<'a> = Self;
}

impl Guard {
    #[inline]
    fn find(&self, entity: Entity) -> Option<Person> {
        Some(match entity.handle()? {
            thief @ ..FIRST_CRATE => self.thieves[thief as usize],
            FIRST_GUARD.. => self.me,
            it => Person { position: CRATES[(it - FIRST_CRATE) as usize], health: 0.0 },
        })
    }
}

#[derive(GameNode)]
struct MoveTo {
    to: Input<Vec2>,
    #[arbory(default = 1.5)]
    speed: Input<f32>,
    #[arbory(default = 0.0)]
    within: Input<f32>,
}

impl Action<Guard> for MoveTo {
    type State = ();

    fn execute(&self, (): &mut (), cx: &mut Call<Guard>) -> Status {
        let (to, speed, within) = (cx.get(self.to), cx.get(self.speed), cx.get(self.within));
        if cx.host_mut().move_to(to, speed, within) { Status::Success } else { Status::Running }
    }
}

fn nodes() -> Nodes<Guard> {
    let mut nodes = Nodes::<Guard>::new();
    nodes
        .function_with("Position", ["of"], |me, of: Entity| {
            me.find(of).unwrap_or_default().position
        })
        .function_with("Health", ["of"], |me, of: Entity| me.find(of).unwrap_or_default().health)
        .function_fn("Facing", |me| me.facing)
        .condition_with("InView", ["point"], |me, point: Vec2| me.sees(point))
        .condition_fn("Dazed", |me| me.is_dazed)
        .action::<MoveTo>()
        .action_with("Watch", ["point"], |me, point: Vec2| {
            me.watch(point);
            Status::Running
        })
        .action_with("Play", ["pose"], |me, pose: Pose| {
            me.play(pose);
            Status::Running
        })
        .instant_with("Hurt", ["whom", "damage", "range"], |me, (whom, damage, range)| {
            me.hurt(me.find(whom), damage, range)
        })
        .with_default("Hurt", "range", 0.0)
        .instant_with("Say", ["line"], |_, _: String| ());
    nodes
}

pub struct Arbory {
    crowd: Crowd<Guard>,
    guards: Vec<Guard>,
}

impl Default for Arbory {
    fn default() -> Self {
        let mut registry = Registry::new(nodes());
        // The example has one yard, so the crates that it reserves for all agents are here reserved in a squad.
        let text = TREES.concat().replace("format 1", "");
        let text = text.replace("(expr)shelter scope=global", "(expr)shelter scope=group");
        arbory::load_text(&mut registry, &text).expect("they compile");
        Self { crowd: Crowd::new(registry), guards: Vec::new() }
    }
}

impl Arbory {
    fn enlist(&mut self, agents: usize) -> Result<(), Error> {
        let list = |entities: std::ops::Range<u64>| List::from_iter(entities.map(Entity::new));
        self.crowd.set_global("thieves", list(0..FIRST_CRATE))?;
        self.crowd.set_global("shelters", list(FIRST_CRATE..FIRST_GUARD))?;
        let mut squad = GroupId::DEFAULT;
        for index in 0..agents {
            if index % SQUAD == 0 {
                squad = self.crowd.spawn_group()?;
            }
            let id = self.crowd.spawn(VARIANTS[index % SQUAD])?;
            self.crowd.join(id, squad)?;
            self.crowd.set_entity(id, Entity::new(FIRST_GUARD + index as u64))?;
            self.crowd.agent_mut(id)?.set("posts", List::from_iter(POSTS[index % SQUAD]))?;
        }
        Ok(())
    }
}

impl Game for Arbory {
    fn populate(&mut self, agents: u32) {
        self.guards = (0..agents as usize).map(Guard::new).collect();
        self.enlist(agents as usize).expect("the trees have these keys");
    }

    fn sense(&mut self, frame: u32) {
        self.guards.iter_mut().for_each(|guard| guard.sense(frame));
    }

    fn tick(&mut self) {
        self.crowd.tick(FRAME, &mut self.guards).expect("each agent has a body");
    }

    fn checksum(&mut self) -> u64 {
        self.guards.iter().map(Guard::checksum).sum()
    }
}
