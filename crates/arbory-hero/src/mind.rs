//! The three ways to drive the hero.

/// What decides where the hero goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mind {
    /// One tree decides and acts on every frame, and so dithers at the edge of the orc's sight.
    Flat,
    /// A decision tree writes a command every 1.5 s, and the execution tree obeys.
    TwoTrees,
    /// A scripted player writes the commands for the same execution tree.
    Player,
}

/// The frames, counted from 1, on which the player gives a command. He feints before he attacks.
const PLAYER_SCRIPT: [(u32, &str); 5] =
    [(30, "fight"), (90, "escape"), (120, "fight"), (240, "escape"), (300, "idle")];

impl Mind {
    /// The names of the trees that the hero runs, in the order in which they are ticked.
    pub fn trees(self) -> &'static [&'static str] {
        match self {
            Self::Flat => &["flat"],
            Self::TwoTrees => &["decision", "execution"],
            Self::Player => &["execution"],
        }
    }

    /// The name of the tree that has the Escape, Fight and Idle actions.
    pub fn acting_tree(self) -> &'static str {
        match self {
            Self::Flat => "flat",
            Self::TwoTrees | Self::Player => "execution",
        }
    }

    /// How many frames its story lasts: 10 s of game time, or 6 s for the player's.
    pub fn frames(self) -> u32 {
        match self {
            Self::Flat | Self::TwoTrees => 600,
            Self::Player => 360,
        }
    }

    /// The command that comes from outside the trees on a frame, if one does.
    pub(crate) fn input(self, frame: u32) -> Option<&'static str> {
        let script: &[_] = if self == Self::Player { &PLAYER_SCRIPT } else { &[] };
        script.iter().find(|(at, _)| *at == frame).map(|(_, command)| *command)
    }
}
