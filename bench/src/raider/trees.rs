//! The raider's trees, which differ in their numbers.

use super::body::Raider;

#[derive(Clone, Copy)]
pub struct Tuning {
    pub flees_below: f32,
    pub fights_within: f32,
    pub chases_within: f32,
    pub speed: f32,
    pub walk_ticks: u8,
}

pub const TUNINGS: [Tuning; 20] = {
    let mut tunings = [Tuning {
        flees_below: 25.0,
        fights_within: 10.0,
        chases_within: 20.0,
        speed: 2.0,
        walk_ticks: 30,
    }; 20];
    let mut number = 0;
    while number < tunings.len() {
        let (it, step) = (&mut tunings[number], number as f32);
        (it.flees_below, it.fights_within, it.chases_within) =
            (25.0 + step / 4.0, 10.0 + step / 8.0, 20.0 - step / 8.0);
        (it.speed, it.walk_ticks) = (2.0 + step / 16.0, 30 + number as u8);
        number += 1;
    }
    tunings
};

pub const FLEE_TICKS: u8 = 20;
pub const RELOAD_TICKS: u8 = 15;
pub const LUNGE_TICKS: u8 = 6;
pub const STRAFE_TICKS: u8 = 10;
pub const SIDESTEP_TICKS: u8 = 12;
/// These three are the tree's seconds.
pub const COOLDOWN_FRAMES: u32 = 120;
pub const CHASE_FRAMES: u8 = 30;
pub const REST_FRAMES: u8 = 60;

/// Twenty nodes.
fn behaviour(
    Tuning { flees_below, fights_within, chases_within, speed, walk_ticks }: Tuning,
    properties: &str,
) -> String {
    format!(
        r#"PrioritySelector {properties} {{
            Sequence when="hp < {flees_below:?}" while="hp < 40" {{ Signal code=1; Move speed=-4 ticks={FLEE_TICKS} }}
            CooldownGate seconds=2 when="ammo == 0" {{ Move speed=0.5 ticks={RELOAD_TICKS} }}
            UtilitySelector dynamic=#true inertia=0.1 when="range < {fights_within:?} && ammo > 0" {{
                Sequence weight="1 - range * 0.1" {{ Move speed=6 ticks={LUNGE_TICKS}; Signal code=10 }}
                Move weight="stamina * 0.6" speed=1.5 ticks={STRAFE_TICKS}
                Move weight=0.3 speed=-1 ticks={STRAFE_TICKS}
            }}
            TimeLimit seconds=0.5 when="range < {chases_within:?}" {{
                Parallel {{ Move speed=3 ticks=45; Move speed=0.25 ticks={SIDESTEP_TICKS} }}
            }}
            Sequence {{ Signal code=100; Move speed={speed:?} ticks={walk_ticks}; Wait seconds=1 }}
        }}"#
    )
}

fn tree(number: usize, keys: &str, top: &str) -> String {
    format!(
        "tree raider{number} {{\n blackboard {{ float hp; float range; float stamina; int ammo; {keys} }}\n Root {{ {top} }}\n}}\n"
    )
}

/// Which trees a crowd runs.
pub trait Shape: Default + 'static {
    const TREES: usize = 1;
    const JOBS: usize = 1;

    /// What a hand-written raider remembers of each job: the frame from which it may reload.
    type Cooldowns: AsMut<[u32]> + Default + Send + Sync;

    fn text() -> String {
        (0..Self::TREES).map(|number| tree(number, "", &behaviour(TUNINGS[number], ""))).collect()
    }

    #[inline]
    fn tree_of(raider: &Raider) -> usize {
        raider.id as usize % Self::TREES
    }
}

#[derive(Default)]
pub struct One;

#[derive(Default)]
pub struct Mixed;

#[derive(Default)]
pub struct Large;

impl Shape for One {
    type Cooldowns = [u32; 1];
}

impl Shape for Mixed {
    const TREES: usize = TUNINGS.len();
    type Cooldowns = [u32; 1];
}

impl Shape for Large {
    const JOBS: usize = 10;
    type Cooldowns = [u32; 10];

    fn text() -> String {
        let jobs: Vec<String> = (0..Self::JOBS)
            .map(|job| behaviour(TUNINGS[job], &format!(r#"when="job == {job}""#)))
            .collect();
        tree(0, "int job", &format!("PrioritySelector {{\n{}\n}}", jobs.join("\n")))
    }
}
