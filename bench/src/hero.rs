//! The demo's hero, with his decision and execution trees. Each has an arena, whose goblin comes back.

use arbory::{AgentId, Crowd, Vec2};
use arbory_hero::{Arena, Mind};

use crate::measure::{Contestant, FRAME, Game, Workload};

pub const WORKLOAD: Workload = Workload {
    contestants: &[
        Contestant::new::<ByHand>("hand-written", false),
        Contestant::new::<Trees<false>>("arbory", false),
        Contestant::new::<Trees<true>>("arbory-and-keys", false),
    ],
    agents: 20_000,
    own_bytes: size_of::<Arena>(),
    checksums: &[],
};

const GOBLIN_RETURNS_EVERY: usize = 240;

fn arenas(heroes: u32) -> Vec<Arena> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut point = || Arena::MIN + (Arena::MAX - Arena::MIN) * Vec2::new(rng.f32(), rng.f32());
    (0..heroes).map(|_| Arena { hero: point(), goblin: point(), ..Arena::default() }).collect()
}

fn revive_goblins(arenas: &mut [Arena], frame: u32) {
    for arena in
        arenas.iter_mut().skip(frame as usize % GOBLIN_RETURNS_EVERY).step_by(GOBLIN_RETURNS_EVERY)
    {
        (arena.goblin, arena.goblin_alive) = (Arena::MIN + Arena::MAX - arena.goblin, true);
    }
}

fn checksum(arenas: &[Arena]) -> u64 {
    let parts = arenas
        .iter()
        .flat_map(|it| [it.hero.x.to_bits(), it.hero.y.to_bits(), it.goblin_alive.into()]);
    parts.map(u64::from).sum()
}

/// With `TIMES_KEYS`, the four keys that he senses are bound, and so are written within the timing.
struct Trees<const TIMES_KEYS: bool> {
    crowd: Crowd<Arena>,
    heroes: Vec<AgentId>,
    arenas: Vec<Arena>,
}

impl<const TIMES_KEYS: bool> Default for Trees<TIMES_KEYS> {
    fn default() -> Self {
        let mut crowd = Crowd::new(arbory_hero::registry().expect("his trees compile"));
        if TIMES_KEYS {
            bind_keys(&mut crowd).expect("he has these keys");
        }
        Self { crowd, heroes: Vec::new(), arenas: Vec::new() }
    }
}

fn bind_keys(crowd: &mut Crowd<Arena>) -> Result<(), arbory::Error> {
    crowd.bind("position", |arena| arena.hero)?;
    crowd.bind("orc", |arena| arena.orc)?;
    crowd.bind("goblin", |arena| arena.goblin)?;
    crowd.bind("goblin_alive", |arena| arena.goblin_alive)
}

impl<const TIMES_KEYS: bool> Game for Trees<TIMES_KEYS> {
    fn populate(&mut self, agents: u32) {
        self.arenas = arenas(agents);
        let spawn = |_| self.crowd.spawn_with(Mind::TwoTrees.trees().iter().copied());
        self.heroes =
            (0..agents).map(spawn).collect::<Result<_, _>>().expect("they are registered");
    }

    fn sense(&mut self, frame: u32) {
        revive_goblins(&mut self.arenas, frame);
        for (&hero, arena) in self.heroes.iter().zip(&self.arenas).filter(|_| !TIMES_KEYS) {
            self.crowd.agent_mut(hero).and_then(|it| arena.sense(it)).expect("he has these keys");
        }
    }

    fn tick(&mut self) {
        self.crowd.tick(FRAME, &mut self.arenas).expect("each hero has an arena");
    }

    fn checksum(&mut self) -> u64 {
        checksum(&self.arenas)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Command {
    #[default]
    Idle,
    Escape,
    Fight,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Running,
    Swinging(u8),
    Standing,
}

#[derive(Clone, Default)]
struct Hero {
    command: Command,
    stage: Stage,
    frames_to_decision: u8,
}

impl Hero {
    const DECIDES_EVERY: u8 = 90;
    const SWING_FRAMES: u8 = 15;

    #[inline]
    fn tick(&mut self, arena: &mut Arena) {
        let Arena { hero, orc, goblin, goblin_alive } = *arena;
        if self.frames_to_decision == 0 {
            let command = match hero.distance(orc) < 5.0 {
                true => Command::Escape,
                false if goblin_alive && hero.distance(goblin) < 12.0 => Command::Fight,
                false => Command::Idle,
            };
            let stage = if command == self.command { self.stage } else { Stage::Running };
            *self = Self { command, stage, frames_to_decision: Self::DECIDES_EVERY };
        }
        self.frames_to_decision -= 1;
        let away = |from: Vec2| (hero - from).normalize_or(Vec2::NEG_X);
        if let (Stage::Running, Command::Escape | Command::Fight) = (self.stage, self.command) {
            let fights = self.command == Command::Fight;
            let to = if fights { goblin + away(goblin) * 0.75 } else { hero + away(orc) * 3.0 };
            arena.hero =
                hero.move_towards(to, 3.0 * FRAME.as_secs_f32()).clamp(Arena::MIN, Arena::MAX);
            if arena.hero == to {
                self.stage = if fights { Stage::Swinging(0) } else { Stage::Standing };
            }
        }
        self.stage = match self.stage {
            Stage::Swinging(_) if !goblin_alive => Stage::Standing,
            Stage::Swinging(Self::SWING_FRAMES) => {
                arena.goblin_alive = arena.hero.distance(goblin) > Arena::REACH;
                Stage::Standing
            }
            Stage::Swinging(frames) => Stage::Swinging(frames + 1),
            stage => stage,
        };
    }
}

#[derive(Default)]
struct ByHand {
    heroes: Vec<Hero>,
    arenas: Vec<Arena>,
}

impl Game for ByHand {
    fn populate(&mut self, agents: u32) {
        (self.heroes, self.arenas) = (vec![Hero::default(); agents as usize], arenas(agents));
    }

    fn sense(&mut self, frame: u32) {
        revive_goblins(&mut self.arenas, frame);
    }

    fn tick(&mut self) {
        self.heroes.iter_mut().zip(&mut self.arenas).for_each(|(hero, arena)| hero.tick(arena));
    }

    fn checksum(&mut self) -> u64 {
        checksum(&self.arenas)
    }
}
