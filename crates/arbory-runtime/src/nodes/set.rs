use alloc::sync::Arc;
use core::fmt;
use core::marker::PhantomData;

use super::adapters::{AsAction, AsComposite, AsCondition, AsFunction, AsInstant};
use super::closures::{Arguments, CheckFn, EvaluateFn, ExecuteFn, Verdict};
use super::host::Host;
use super::lent::handle_of;
use super::offered::{Offered, Offers};
use super::raw::RawNode;
use super::typed::{Action, Composite, Condition, Function, GameNode, Instant};
use crate::model::{Declaration, FromValue, Sort, Status, Value};

/// The nodes that a game offers to its trees, by name.
///
/// `Display` writes their declarations as a tree file, so that the tools know them without the
/// game.
pub struct Nodes<H: Host> {
    pub(crate) offers: Arc<Offers>,
    host: PhantomData<fn() -> H>,
}

impl<H: Host> Nodes<H> {
    /// No nodes yet.
    pub fn new() -> Self {
        Self { offers: Arc::default(), host: PhantomData }
    }

    /// Adds a condition.
    pub fn condition<T: Condition<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Condition, AsCondition::<T>)
    }

    /// Adds a function.
    pub fn function<T: Function<H>>(&mut self) -> &mut Self {
        let mut declaration = Declaration::function::<T::Output>(T::NAME);
        let node = T::declare(&mut declaration);
        self.raw(declaration, AsFunction(node))
    }

    /// Adds an instant.
    pub fn instant<T: Instant<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Instant, AsInstant::<T>)
    }

    /// Adds an action.
    pub fn action<T: Action<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Action, AsAction::<T>)
    }

    /// Adds a node that steers exactly one child.
    pub fn decorator<T: Composite<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Decorator, AsComposite::<T>)
    }

    /// Adds a node that steers one or more children.
    pub fn composite<T: Composite<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Composite, AsComposite::<T>)
    }

    /// Adds a condition without parameters.
    pub fn condition_fn(
        &mut self,
        name: &str,
        check: impl Fn(&H::Context<'_>) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.condition_with(name, [], move |context, ()| check(context))
    }

    /// Adds a function without parameters. Trees can then read the game's own data, which needs no key.
    pub fn function_fn<T: FromValue>(
        &mut self,
        name: &str,
        evaluate: impl Fn(&H::Context<'_>) -> T + Send + Sync + 'static,
    ) -> &mut Self {
        self.function_with(name, [], move |context, ()| evaluate(context))
    }

    /// Adds an instant without parameters. It succeeds unless it gives `false`, `None` or an `Err`.
    pub fn instant_fn<V: Verdict>(
        &mut self,
        name: &str,
        run: impl Fn(&mut H::Context<'_>) -> V + Send + Sync + 'static,
    ) -> &mut Self {
        self.instant_with(name, [], move |context, ()| run(context))
    }

    /// Adds an action without parameters or state, as just its `execute`.
    pub fn action_fn(
        &mut self,
        name: &str,
        execute: impl Fn(&mut H::Context<'_>) -> Status + Send + Sync + 'static,
    ) -> &mut Self {
        self.action_with(name, [], move |context, ()| execute(context))
    }

    /// Adds a condition with inputs of these names. The closure takes one as it is, and several as a tuple.
    ///
    /// ```
    /// # use arbory_runtime::{Host, Nodes, Status, Vec2};
    /// # struct Guard { at: Vec2 }
    /// # impl Host for Guard { type Context<'a> = Guard; }
    /// let mut nodes = Nodes::<Guard>::new();
    /// nodes.condition_with("IsNear", ["point", "range"], |guard, (point, range): (Vec2, f32)| {
    ///     guard.at.distance(point) < range
    /// });
    /// nodes.with_default("IsNear", "range", 2.0);
    /// ```
    pub fn condition_with<A: Arguments<N>, const N: usize>(
        &mut self,
        name: &str,
        parameters: [&str; N],
        check: impl Fn(&H::Context<'_>, A) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.raw(declare::<A, N>(Sort::Condition, name, parameters), CheckFn(check, PhantomData))
    }

    /// Adds a function with inputs, as [`condition_with`](Self::condition_with) does a condition.
    pub fn function_with<A: Arguments<N>, T: FromValue, const N: usize>(
        &mut self,
        name: &str,
        parameters: [&str; N],
        evaluate: impl Fn(&H::Context<'_>, A) -> T + Send + Sync + 'static,
    ) -> &mut Self {
        let declaration = declare::<A, N>(Sort::Function, name, parameters).giving::<T>();
        self.raw(declaration, EvaluateFn(evaluate, PhantomData))
    }

    /// Adds an instant with inputs, as [`condition_with`](Self::condition_with) does a condition.
    pub fn instant_with<A: Arguments<N>, V: Verdict, const N: usize>(
        &mut self,
        name: &str,
        parameters: [&str; N],
        run: impl Fn(&mut H::Context<'_>, A) -> V + Send + Sync + 'static,
    ) -> &mut Self {
        self.execute_with(Sort::Instant, name, parameters, move |context, arguments| {
            run(context, arguments).succeeded().into()
        })
    }

    /// Adds an action with inputs, as [`condition_with`](Self::condition_with) does a condition.
    pub fn action_with<A: Arguments<N>, const N: usize>(
        &mut self,
        name: &str,
        parameters: [&str; N],
        execute: impl Fn(&mut H::Context<'_>, A) -> Status + Send + Sync + 'static,
    ) -> &mut Self {
        self.execute_with(Sort::Action, name, parameters, execute)
    }

    /// States the value that an input of a node that has been added has when a tree leaves it out.
    ///
    /// # Panics
    ///
    /// No node of this name has been added, it has no such input, or the value does not fit that.
    pub fn with_default(
        &mut self,
        name: &str,
        parameter: &str,
        default: impl Into<Value>,
    ) -> &mut Self {
        let (parameters, default) =
            (&mut Arc::make_mut(&mut self.offers).declaration_mut(name).parameters, default.into());
        let Some(input) = parameters.iter_mut().find(|it| it.name == parameter && !it.output)
        else {
            panic!(
                "the node `{name}` has no input `{parameter}`; use one of the names that it was added with"
            );
        };
        assert!(
            input.ty.accepts(default.ty()),
            "the input `{parameter}` of `{name}` has type {}, not {}",
            input.ty,
            default.ty()
        );
        input.default = default.coerce(input.ty);
        self
    }

    /// Adds a node whose signature is known only at run time.
    pub fn raw(&mut self, declaration: Declaration, node: impl RawNode<H>) -> &mut Self {
        let shape = Arc::new(node.state_shape());
        Arc::make_mut(&mut self.offers).insert(Offered {
            declaration,
            node: handle_of(node),
            shape,
        });
        self
    }

    /// Says that a node that has been added had another name, so that old exports and saves find it.
    /// A node with a struct says that with `#[arbory(was = "Old")]`.
    ///
    /// # Panics
    /// No node of this name has been added.
    pub fn was(&mut self, name: &str, old_name: &str) -> &mut Self {
        Arc::make_mut(&mut self.offers).declaration_mut(name).was.push(old_name.into());
        self
    }

    /// The nodes' declarations, in the order of their names.
    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.offers.nodes.values().map(|it| &it.declaration)
    }

    fn typed<T: GameNode, R: RawNode<H>>(&mut self, sort: Sort, adapt: fn(T) -> R) -> &mut Self {
        let mut declaration = Declaration::new(sort, T::NAME);
        let node = T::declare(&mut declaration);
        self.raw(declaration, adapt(node))
    }

    fn execute_with<A: Arguments<N>, const N: usize>(
        &mut self,
        sort: Sort,
        name: &str,
        parameters: [&str; N],
        execute: impl Fn(&mut H::Context<'_>, A) -> Status + Send + Sync + 'static,
    ) -> &mut Self {
        self.raw(declare::<A, N>(sort, name, parameters), ExecuteFn(execute, PhantomData))
    }
}

fn declare<A: Arguments<N>, const N: usize>(
    sort: Sort,
    name: &str,
    parameters: [&str; N],
) -> Declaration {
    let mut declaration = Declaration::new(sort, name);
    A::declare(&mut declaration, parameters);
    declaration
}

impl<H: Host> Default for Nodes<H> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H: Host> Clone for Nodes<H> {
    fn clone(&self) -> Self {
        Self { offers: self.offers.clone(), host: PhantomData }
    }
}

impl<H: Host> fmt::Debug for Nodes<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.offers.nodes.keys()).finish()
    }
}

impl<H: Host> fmt::Display for Nodes<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.offers.fmt(f)
    }
}
