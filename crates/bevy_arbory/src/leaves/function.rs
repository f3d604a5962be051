//! Plain functions as leaves.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};

use arbory::Status;
use bumpalo::Bump;
use disqualified::ShortName;

use crate::host::{BoundFunction, Context, Visit};
use crate::params::{LeafParam, Mind};
use crate::system_params::Params;

/// A function or closure whose parameters are all [`LeafParam`]s. Only this crate may implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a leaf",
    note = "a leaf takes up to 10 parameters; see `LeafParam` for what they can be"
)]
pub trait LeafFunction<Marker>: Send + Sync + 'static {
    /// Its parameters, as a tuple.
    type Params: LeafParam + 'static;
    /// What it returns.
    type Out;

    #[doc(hidden)]
    fn run(&self, params: <Self::Params as LeafParam>::Item<'_>) -> Self::Out;
}

macro_rules! functions {
    ($(($P:ident, $p:ident)),*) => {
        impl<Function, Out, $($P: LeafParam + 'static),*> LeafFunction<fn($($P),*) -> Out> for Function
        where
            Function: Send + Sync + 'static,
            // The first bound names the parameters' types, and the second lets them borrow. On the
            // function itself, the compiler could not prove them for an `impl Fn`.
            for<'f> &'f Function: Fn($($P),*) -> Out + Fn($($P::Item<'_>),*) -> Out,
        {
            type Params = ($($P,)*);
            type Out = Out;

            #[inline]
            fn run(&self, ($($p,)*): ($($P::Item<'_>,)*)) -> Out {
                // Picks the second bound.
                fn as_fn<Out, $($P),*>(function: impl Fn($($P),*) -> Out) -> impl Fn($($P),*) -> Out {
                    function
                }
                as_fn::<Out, $($P::Item<'_>),*>(self)($($p),*)
            }
        }
    };
}

variadics_please::all_tuples!(functions, 0, 10, P, p);

/// What a leaf's function can return. `()` is success, and `None` is failure, so that `?` works.
pub trait LeafResult {
    /// The result as a tree sees it.
    fn into_status(self) -> Status;
}

impl LeafResult for Status {
    fn into_status(self) -> Status {
        self
    }
}

impl LeafResult for bool {
    fn into_status(self) -> Status {
        self.into()
    }
}

impl LeafResult for () {
    fn into_status(self) -> Status {
        Status::Success
    }
}

impl<T: LeafResult> LeafResult for Option<T> {
    fn into_status(self) -> Status {
        self.map_or(Status::Failure, T::into_status)
    }
}

pub(crate) trait AnyFunction: Send + Sync {
    /// Claims its share of a system's parameters.
    fn bind<'w>(&'w self, params: &mut Params<'w>, bump: &'w Bump) -> &'w (dyn BoundFunction + 'w);
}

pub(super) struct Function<M, F: LeafFunction<M>, T> {
    leaf: String,
    function: F,
    plan: <F::Params as LeafParam>::Plan,
    then: T,
    has_complained: AtomicBool,
    marker: PhantomData<fn() -> M>,
}

impl<M, F: LeafFunction<M>, T> Function<M, F, T> {
    pub fn new(leaf: &str, function: F, plan: <F::Params as LeafParam>::Plan, then: T) -> Self {
        Self {
            leaf: leaf.into(),
            function,
            plan,
            then,
            has_complained: false.into(),
            marker: PhantomData,
        }
    }

    #[cold]
    fn complain(&self, context: &Context<'_>) -> Status {
        if !self.has_complained.swap(true, Ordering::Relaxed) {
            context.outbox.borrow_mut().problems.push(format!(
                "a function of the leaf `{}` was not called for {}, since a component or a resource \
                 among `{}` is missing; add it, or take an `Option` of it. This is said only once",
                self.leaf,
                context.entity(),
                ShortName::of::<F::Params>(),
            ));
        }
        Status::Failure
    }
}

impl<M, F: LeafFunction<M>, T> AnyFunction for Function<M, F, T>
where
    T: Fn(F::Out, &mut Visit<'_, '_, '_>) -> Status + Send + Sync,
{
    fn bind<'w>(&'w self, params: &mut Params<'w>, bump: &'w Bump) -> &'w (dyn BoundFunction + 'w) {
        bump.alloc(Bound { function: self, bound: F::Params::bind(&self.plan, params) })
    }
}

struct Bound<'w, M, F: LeafFunction<M>, T> {
    function: &'w Function<M, F, T>,
    bound: <F::Params as LeafParam>::Bound<'w>,
}

impl<M, F: LeafFunction<M>, T> BoundFunction for Bound<'_, M, F, T>
where
    T: Fn(F::Out, &mut Visit<'_, '_, '_>) -> Status + Sync,
{
    #[inline(always)]
    fn call(&self, mut visit: Visit<'_, '_, '_>) -> Status {
        let Function { function, then, .. } = self.function;
        let result = {
            let mut loan = None;
            F::Params::borrow_into(&self.bound, &mut visit, &mut loan).and(loan.as_mut()).and_then(
                #[inline(always)]
                |loan| {
                    let result = function.run(F::Params::item(loan, &mut Mind::of(&mut visit))?);
                    F::Params::give_back(loan, &mut visit);
                    Some(result)
                },
            )
        };
        match result {
            Some(result) => then(result, &mut visit),
            None => self.function.complain(&visit.context()),
        }
    }
}
