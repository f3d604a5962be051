//! The lasting leaves of both Bevy peers. Neither has a reactive selector or a wait that can be
//! cut short, so actions and waits alike are tasks that fail when another branch is due.

use crate::guard::{APPROACH_TICKS, COVER_TICKS, Guard, Leaf, WALK_TICKS};
use crate::guard::{ATTACK_REST_FRAMES, PATROL_REST_FRAMES};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Branch {
    Cover,
    Fight,
    Patrol,
}

impl Branch {
    #[inline]
    pub fn is_due(self, guard: &Guard) -> bool {
        match self {
            Self::Cover => guard.hp_low,
            Self::Fight => !guard.hp_low && guard.enemy_near,
            Self::Patrol => !guard.hp_low && !guard.enemy_near,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Task {
    branch: Branch,
    /// `None` for a wait.
    leaf: Option<Leaf>,
    lasts: u8,
    /// The peers start a finished tree over in the same frame, where the workload does so in the
    /// next. So a branch's last task holds its success back for a frame.
    ends_branch: bool,
}

impl Task {
    pub const RUN_TO_COVER: Self =
        Self { ends_branch: true, ..Self::work(Branch::Cover, Leaf::RunToCover, COVER_TICKS) };
    pub const APPROACH: Self = Self::work(Branch::Fight, Leaf::Approach, APPROACH_TICKS);
    pub const REST_FROM_ATTACK: Self = Self::wait(Branch::Fight, ATTACK_REST_FRAMES);
    pub const WALK: Self = Self::work(Branch::Patrol, Leaf::Walk, WALK_TICKS);
    pub const REST_FROM_WALK: Self = Self::wait(Branch::Patrol, PATROL_REST_FRAMES);

    const fn work(branch: Branch, leaf: Leaf, lasts: u8) -> Self {
        Self { branch, leaf: Some(leaf), lasts, ends_branch: false }
    }

    /// No time passes in the tick that starts it.
    const fn wait(branch: Branch, frames: u8) -> Self {
        Self { branch, leaf: None, lasts: frames + 1, ends_branch: true }
    }

    /// Once it is over, says whether it succeeded.
    #[inline]
    pub fn tick(self, guard: &mut Guard, ticks: &mut u8) -> Option<bool> {
        if !self.branch.is_due(guard) {
            return Some(false);
        }
        if let (Some(leaf), true) = (self.leaf, *ticks < self.lasts) {
            guard.count(leaf);
        }
        *ticks += 1;
        (*ticks == self.lasts + u8::from(self.ends_branch)).then_some(true)
    }
}
