//! A made-up game whose nodes use all that the runtime offers. Both engines call the same scripts.

mod adapter;
mod script;

use std::sync::{Arc, LazyLock};

use arbory_runtime::{
    Decision, Declaration, EnumDefinition, Exit, Host, ItemType, Parameter, RunId, Signal, Sort,
    Status, TreeId, Type, Value,
};

pub use adapter::nodes;
pub(crate) use script::{Act, Look, Script};

/// The events that random trees, the game's nodes and the host raise.
pub const EVENTS: [&str; 4] = ["alarm", "bell", "警报", "order"];

/// An enum of the game's, which its nodes take.
pub(crate) static MOOD: LazyLock<EnumDefinition> =
    LazyLock::new(|| EnumDefinition::new("Mood", ["calm", "wary", "angry"]));
/// An enum of the designer's, whose members edits change.
pub(crate) static ORDER: LazyLock<EnumDefinition> =
    LazyLock::new(|| EnumDefinition::new("Order", ["hold", "go", "flee"]));
/// The types of [`MOOD`] and [`ORDER`].
pub(crate) static ENUM_TYPES: LazyLock<[Type; 2]> = LazyLock::new(|| [MOOD.ty(), ORDER.ty()]);

/// The type of the value that an event carries.
pub(crate) fn carried_by(event: &str) -> Option<Type> {
    match event {
        "bell" => Some(Type::Float),
        "警报" => Some(Type::String),
        "order" => Some(ENUM_TYPES[1]),
        _ => None,
    }
}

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
    /// Whether `entered` is kept, and a call out of turn panics.
    pub is_audited: bool,
    /// Whether the game's nodes send others nothing but a broadcast without a value.
    pub is_quiet: bool,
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

/// Every type that the game knows.
fn types() -> impl Iterator<Item = Type> {
    let items = ItemType::ALL.iter().copied().chain([MOOD.ty().item()]);
    items.flat_map(|item| [Type::of(item), Type::List(item)])
}

/// The game's nodes. Apart from conditions and functions, any that has parameters takes its `plan` first.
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
        let mut function = Declaration::new(Sort::Function, format!("Either{number}"));
        function.gives = ty;
        all.push(function.with(input.clone()).with(Parameter::input("other", ty)));
        for sort in [Sort::Instant, Sort::Action, Sort::Decorator, Sort::Composite] {
            let node = planned(sort, &format!("{sort}{number}"));
            all.push(node.with(input.clone()).with(output.clone()));
        }
    }
    all.push(Declaration::function::<f32>("Stamina"));
    for node in &mut all {
        let takes_mood = node.types().any(|ty| ty.single() == MOOD.ty());
        node.enums.extend(takes_mood.then(|| MOOD.clone()));
    }
    all
});
