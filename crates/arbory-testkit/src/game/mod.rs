//! A made-up game whose nodes use all that the runtime offers. Both engines call the same scripts.

mod adapter;
mod script;

use std::sync::{Arc, LazyLock};

use arbory_runtime::{
    Decision, Declaration, Exit, Host, ItemType, Parameter, RunId, Signal, Sort, Status, TreeId,
    Type, Value,
};

pub use adapter::nodes;
pub(crate) use script::{Act, Look, Script};

/// The events that random trees, the game's nodes and the host raise.
pub const EVENTS: [&str; 3] = ["alarm", "bell", "警报"];

/// One agent's part of the game.
#[derive(Clone, Debug, Default)]
pub struct World {
    /// The answers of conditions, a bit each. They also say which nodes cannot run.
    pub facts: u64,
    /// What the game's nodes have done, apart from checks.
    pub trace: Vec<Event>,
    /// The trees that nodes may ask to start, stop, reset or swap.
    pub changeable: Arc<[TreeId]>,
    /// The actions that the runtime has entered and not exited.
    pub entered: Vec<RunId>,
}

impl Host for World {
    type Context<'a> = World;
}

/// An entry in a trace. A node is known by its `plan` argument, or 0 if it has none.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// An action was entered.
    Enter(i64),
    /// An action or an instant was executed.
    Execute(i64, Status),
    /// An action exited.
    Exit(i64, Exit),
    /// A composite or decorator was told this, and answered that.
    Decide(i64, Signal, Decision),
    /// An input, the time or a random number was read.
    Read(Exact),
}

/// A value that equals only itself: NaN is NaN, and the two zeroes differ.
#[derive(Clone, Debug)]
pub struct Exact(pub Value);

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.0.same_as(&other.0) && script::digest(&self.0) == script::digest(&other.0)
    }
}

/// Every type, with the lists last.
pub(crate) fn types() -> impl Iterator<Item = Type> {
    let items = || ItemType::ALL.iter().copied();
    items().map(Type::of).chain(items().map(Type::List))
}

/// The game's nodes. Apart from conditions, any that has parameters takes its `plan` first.
pub(crate) static DECLARATIONS: LazyLock<Vec<Declaration>> = LazyLock::new(|| {
    let planned =
        |sort, name: &str| Declaration::new(sort, name).with(Parameter::input("plan", Type::Int));
    let mut all = vec![
        Declaration::new(Sort::Condition, "Ready"),
        Declaration::new(Sort::Condition, "Fact").with(Parameter::input("which", Type::Int)),
        Declaration::new(Sort::Action, "Idle"),
        planned(Sort::Instant, "Poke"),
        planned(Sort::Action, "Work"),
        planned(Sort::Decorator, "Steer"),
        planned(Sort::Composite, "Juggle"),
    ];
    for (number, ty) in types().enumerate() {
        let (input, output) = (Parameter::input("input", ty), Parameter::output("output", ty));
        let likes = Declaration::new(Sort::Condition, format!("Likes{number}"));
        all.push(likes.with(input.clone()).with(Parameter::input("much", Type::Float)));
        for sort in [Sort::Instant, Sort::Action, Sort::Decorator, Sort::Composite] {
            let node = planned(sort, &format!("{sort}{number}"));
            all.push(node.with(input.clone()).with(output.clone()));
        }
    }
    all
});
