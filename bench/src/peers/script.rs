//! A workload's tree as the peers take it.

use std::fmt::Debug;

use crate::bodies::Body;

#[derive(Clone, Copy, Debug)]
pub enum Step<L> {
    Once(L),
    /// For so many ticks.
    Work(L, u8),
    /// For so many frames.
    Wait(u8),
}

pub trait Scripted: Body {
    type Leaf: Copy + Debug + Send + Sync + 'static;

    /// In order of priority. Each is a sequence.
    const BRANCHES: &'static [&'static [Step<Self::Leaf>]];

    /// The position of the branch that should run now.
    fn due(&self) -> usize;

    /// One call of a leaf that has had so many in this run.
    fn call(&mut self, leaf: Self::Leaf, ticks: u8);
}
