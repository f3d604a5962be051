//! Closures as nodes.

use core::marker::PhantomData;

use super::call::{Call, Check};
use super::group::Group;
use super::handles::{Input, ParameterHandle};
use super::host::Host;
use super::raw::RawNode;
use crate::code::Stacked;
use crate::model::Type;
use crate::model::{Declaration, FromValue, Status};
use crate::storage::Word;
use crate::storage::{Listed, Results};
use core::mem::ManuallyDrop;

/// The parameters that a closure takes after its context: one value, or a tuple of up to six.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not stand for {N} parameters",
    note = "take one value for one name, and a tuple for several; each is of a type that a key can have"
)]
pub trait Arguments<const N: usize>: Sized + 'static {
    #[doc(hidden)]
    fn declare(declaration: &mut Declaration, names: [&str; N]);

    #[doc(hidden)]
    fn read<H: Host>(cx: &mut Check<'_, '_, H>) -> Self;

    /// There is a word for each, and none is a string or a list.
    #[doc(hidden)]
    fn of_words(words: &[Word]) -> Self;
}

impl Arguments<0> for () {
    fn declare(_: &mut Declaration, _: [&str; 0]) {}

    #[inline]
    fn read<H: Host>(_: &mut Check<'_, '_, H>) {}

    #[doc(hidden)]
    #[inline]
    fn of_words(_: &[Word]) {}
}

impl<T: FromValue + 'static> Arguments<1> for T {
    fn declare(declaration: &mut Declaration, [name]: [&str; 1]) {
        Input::<T>::declare(declaration, name, "");
    }

    #[inline(always)]
    fn read<H: Host>(cx: &mut Check<'_, '_, H>) -> Self {
        cx.get(Input::at(0))
    }

    #[doc(hidden)]
    #[inline(always)]
    fn of_words(words: &[Word]) -> Self {
        words[0].typed()
    }
}

macro_rules! tuples {
    ($($count:literal: $($slot:literal $ty:ident),+;)+) => {$(
        impl<$($ty: FromValue + 'static),+> Arguments<$count> for ($($ty,)+) {
            fn declare(declaration: &mut Declaration, names: [&str; $count]) {
                $(Input::<$ty>::declare(declaration, names[$slot], "");)+
            }

            #[inline]
            fn read<H: Host>(cx: &mut Check<'_, '_, H>) -> Self {
                ($(cx.get(Input::<$ty>::at($slot)),)+)
            }

            #[doc(hidden)]
            #[inline(always)]
            fn of_words(words: &[Word]) -> Self {
                ($(words[$slot].typed::<$ty>(),)+)
            }
        }
    )+};
}

tuples! {
    2: 0 A, 1 B;
    3: 0 A, 1 B, 2 C;
    4: 0 A, 1 B, 2 C, 3 D;
    5: 0 A, 1 B, 2 C, 3 D, 4 E;
    6: 0 A, 1 B, 2 C, 3 D, 4 E, 5 F;
}

/// What the closure of an instant gives: nothing if it always succeeds, or else a `bool`, an `Option` or a
/// `Result`.
pub trait Verdict {
    /// Whether the instant succeeds.
    fn succeeded(self) -> bool;
}

impl Verdict for () {
    fn succeeded(self) -> bool {
        true
    }
}

impl Verdict for bool {
    fn succeeded(self) -> bool {
        self
    }
}

impl<T> Verdict for Option<T> {
    fn succeeded(self) -> bool {
        self.is_some()
    }
}

impl<T, E> Verdict for Result<T, E> {
    fn succeeded(self) -> bool {
        self.is_ok()
    }
}

/// Names the type `!`, which a closure gives if all it does is panic.
#[doc(hidden)]
pub trait Returns {
    type Output;
}

impl<R> Returns for fn() -> R {
    type Output = R;
}

#[doc(hidden)]
impl Verdict for <fn() -> ! as Returns>::Output {
    fn succeeded(self) -> bool {
        self
    }
}

pub(super) struct CheckFn<F, A, const N: usize>(pub F, pub PhantomData<fn(A)>);

impl<H: Host, F, A: Arguments<N>, const N: usize> RawNode<H> for CheckFn<F, A, N>
where
    F: Fn(&H::Context<'_>, A) -> bool + Send + Sync + 'static,
{
    #[inline(always)]
    fn check(&self, cx: &mut Check<'_, '_, H>) -> bool {
        let arguments = A::read(cx);
        self.0(cx.host(), arguments)
    }
}

pub(super) struct EvaluateFn<F, A, const N: usize>(pub F, pub PhantomData<fn(A)>);

impl<H: Host, F, A: Arguments<N>, T: FromValue, const N: usize> RawNode<H> for EvaluateFn<F, A, N>
where
    F: Fn(&H::Context<'_>, A) -> T + Send + Sync + 'static,
{
    #[inline(always)]
    fn check(&self, cx: &mut Check<'_, '_, H>) -> bool {
        let arguments = A::read(cx);
        cx.give(self.0(cx.host(), arguments));
        true
    }

    fn evaluate_many(
        &self,
        group: &mut Group<'_, '_, '_, H>,
        agents: Listed<'_>,
        arguments: Stacked,
    ) {
        let evaluate = |context: &H::Context<'_>, words: &[Word]| {
            let result = ManuallyDrop::new(self.0(context, A::of_words(words)).into());
            Word::inline(&result).unwrap_or_default()
        };
        if matches!(T::TYPE, Type::String | Type::List(_))
            || !group.evaluate_plainly::<N>(agents, arguments, evaluate)
        {
            group.evaluate(agents, arguments, |cx| self.check(cx));
        }
    }
}

pub(super) struct ExecuteFn<F, A, const N: usize>(pub F, pub PhantomData<fn(A)>);

impl<H: Host, F, A: Arguments<N>, const N: usize> RawNode<H> for ExecuteFn<F, A, N>
where
    F: Fn(&mut H::Context<'_>, A) -> Status + Send + Sync + 'static,
{
    #[inline(always)]
    fn execute(&self, cx: &mut Call<'_, '_, H>) -> Status {
        let arguments = A::read(cx);
        self.0(cx.host_mut(), arguments)
    }

    fn check_many(&self, _: &mut Group<'_, '_, '_, H>, _: Listed<'_>, _: Results<'_>) -> bool {
        false
    }
}
