/// What a fact says. Saves store these numbers, so they are only ever added to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Topic(pub u8);

impl Topic {
    // With a name.
    pub const KEY: Self = Self(0);
    pub const RAISED_AT: Self = Self(1);
    pub const CARRIED: Self = Self(2);
    pub const PARAMETER: Self = Self(3);
    // With a name on the board, and without one in a tree.
    pub const UNSEEN: Self = Self(4);
    pub const COOLED_AT: Self = Self(5);
    // Of a `Root`.
    pub const STATUS: Self = Self(6);
    pub const WOKEN: Self = Self(7);
    // Of any node.
    pub const RESTED_AT: Self = Self(8);
    pub const FINISHES: Self = Self(9);
    pub const RUNS: Self = Self(10);
    /// Any moment of a run that stands still while the run is suspended.
    pub const DEADLINE: Self = Self(11);
    pub const PASSES: Self = Self(12);
    pub const LENGTH: Self = Self(13);
    pub const FLAG: Self = Self(14);
    pub const STATE: Self = Self(15);
    // What a parent knows of a child is the child's fact, so that it follows the child.
    pub const FINISHED: Self = Self(16);
    pub const CURRENT: Self = Self(17);
    pub const RANK: Self = Self(18);
    // Of an event on the board.
    pub const OLDER: Self = Self(19);
    pub const RESTARTED_AT: Self = Self(20);
    // Of any node, with a number for a name.
    pub const INTERVAL: Self = Self(21);
    pub const DRAWN: Self = Self(22);
    pub const POLLED: Self = Self(23);
    pub const LAST_RESULT: Self = Self(24);
    /// A key's value, if it was never written but is not its default: an earlier tree gave it.
    pub const UNWRITTEN: Self = Self(25);
    /// Of a `WaitEvent`. The first has its event for a name.
    pub const HEARD: Self = Self(26);
    pub const HEARD_AT: Self = Self(27);
    /// A result that a node has yet to give, because of an `Uninterruptible`.
    pub const PUT_OFF: Self = Self(28);
    /// Of a node that claims what agents share. Its name says which part of the claim it is.
    pub const CLAIM: Self = Self(29);
    /// Of a `Root`: the variant that it was started as. Its id has the name 0, and its name's hash 1.
    pub const VARIANT: Self = Self(30);
}
