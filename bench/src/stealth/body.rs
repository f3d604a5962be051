//! A guard, what he senses, and the leaves' work, which both contestants share.

use arbory::{Enum, Vec2};

pub const SQUAD: usize = 4;
pub const VARIANTS: [&str; SQUAD] = ["rookie", "veteran", "sniper", "rookie"];
pub const POSTS: [[Vec2; 3]; SQUAD] = [
    [Vec2::new(9.0, 6.0), Vec2::new(9.0, 9.0), Vec2::new(13.0, 6.0)],
    [Vec2::new(15.0, 8.0), Vec2::new(14.0, 2.0), Vec2::new(20.0, 7.0)],
    [Vec2::new(21.0, 12.0), Vec2::new(22.0, 8.0), Vec2::new(20.0, 3.0)],
    [Vec2::new(15.0, 12.0), Vec2::new(9.0, 12.5), Vec2::new(12.0, 9.0)],
];
pub const CRATES: [Vec2; 6] = [
    Vec2::new(5.0, 4.0),
    Vec2::new(6.0, 10.0),
    Vec2::new(11.0, 2.5),
    Vec2::new(12.0, 11.5),
    Vec2::new(17.0, 4.5),
    Vec2::new(18.5, 10.0),
];
/// The seconds in a frame, as a node is told them.
const DT: f32 = 0.016_666_667;

#[derive(Enum, Clone, Copy, Default)]
pub enum Pose {
    #[default]
    Standing,
    WindingUp,
    Recovering,
    Aiming,
    Bandaging,
    Reeling,
    Lying,
}

#[derive(Clone, Copy, Default)]
pub struct Person {
    pub position: Vec2,
    pub health: f32,
}

#[derive(Default)]
pub struct Guard {
    pub me: Person,
    pub facing: Vec2,
    pub thieves: [Person; 2],
    pub is_dazed: bool,
    index: u32,
    /// A sum of his poses and blows.
    deeds: u32,
}

impl Guard {
    pub fn new(index: usize) -> Self {
        let me = Person { position: POSTS[index % SQUAD][0], health: 100.0 };
        Self { me, facing: Vec2::X, index: index as u32, ..Self::default() }
    }

    /// The thieves cross half the yard and come back, at another time in each squad's yard.
    pub fn sense(&mut self, frame: u32) {
        let frame = frame + (self.index / SQUAD as u32).wrapping_mul(2_654_435_761) % 10_007;
        let wave = |frame: u32, period: u32| {
            (frame % period).abs_diff(period / 2) as f32 / (period / 2) as f32
        };
        let x = -12.0 + 24.0 * wave(frame, 1_200);
        self.thieves = [(7.0, 80.0), (8.0, 30.0 + 70.0 * wave(frame, 500))]
            .map(|(y, health)| Person { position: Vec2::new(x, y), health });
        self.me.health = (15.0 + 170.0 * wave(frame + self.index * 211, 1_000)).min(100.0);
        self.is_dazed = frame % 900 < 45;
    }

    #[inline]
    pub fn sees(&self, point: Vec2) -> bool {
        let (from, line) = (self.me.position, point - self.me.position);
        CRATES.iter().all(|&it| {
            let along = ((it - from).dot(line) / line.length_squared()).clamp(0.0, 1.0);
            (from + line * along).distance_squared(it) >= 0.81
        })
    }

    #[inline]
    pub fn watch(&mut self, point: Vec2) {
        self.facing = (point - self.me.position).normalize_or(self.facing);
    }

    /// Gives whether he is there.
    #[inline]
    pub fn move_to(&mut self, to: Vec2, speed: f32, within: f32) -> bool {
        let (line, step) = (to - self.me.position, speed * DT);
        let gap = line.length();
        if gap <= within.max(step) {
            return true;
        }
        self.facing = line / gap;
        self.me.position += self.facing * step;
        false
    }

    #[inline]
    pub fn play(&mut self, pose: Pose) {
        self.deeds += pose as u32;
    }

    #[inline]
    pub fn hurt(&mut self, whom: Option<Person>, damage: f32, range: f32) {
        if whom.is_some_and(|it| it.position.distance(self.me.position) <= range) {
            self.deeds += 100 * damage.abs() as u32;
        }
    }

    pub fn checksum(&self) -> u64 {
        let [x, y] = self.me.position.to_array().map(f32::to_bits);
        [x, y, self.facing.x.to_bits(), self.deeds].into_iter().map(u64::from).sum()
    }
}
