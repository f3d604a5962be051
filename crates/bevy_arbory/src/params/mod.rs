//! What a leaf's function can take.

mod args;
mod mind;
mod own;
mod tree;
mod world;

pub use args::Args;
pub use mind::Mind;
pub use tree::Memory;
pub use world::Others;

use arbory::Exit;

use crate::host::Visit;
use crate::leaves::Needs;
use crate::system_params::Params;

/// A parameter of a leaf's function.
///
/// | Parameter | Gives | In a condition or a function |
/// |---|---|---|
/// | `&T`, `Option<&T>` | The agent's own component | yes |
/// | `&mut T`, `Option<&mut T>` | The same, marked as changed | |
/// | `Entity` | The agent | yes |
/// | `Res<R>`, `Option<Res<R>>` | A resource | yes |
/// | `Query<D, F>` | Other entities, to read | yes |
/// | [`Others<T>`] | A component that leaves write, as it was before the tick | yes |
/// | `Commands` | Commands, applied after the tick in the order in which agents were made | |
/// | `&`[`Args<N>`] | The node's inputs | yes |
/// | `&mut `[`Args<N>`] | Its outputs too | |
/// | `&mut `[`Memory<S>`] | An action's state for this run | |
/// | [`Dt`] | The seconds that this tick covers | yes |
/// | [`Mind`] | The agent's clock, generator, events and trees | |
/// | [`RunId`](arbory::RunId) | What tells this run from the others | |
/// | [`Exit`] | Why the action exits, in `on_exit` | |
///
/// A leaf whose component or resource is missing is not called: it fails, and that is logged once.
///
/// Only this crate can implement it.
#[diagnostic::on_unimplemented(
    message = "a leaf cannot take `{Self}`",
    note = "see `LeafParam` for what it can take; for anything else, use `add_system_action`"
)]
pub trait LeafParam {
    /// What is settled when the leaf is registered.
    #[doc(hidden)]
    type Plan: Send + Sync + 'static;
    /// What is fetched from the world once a frame.
    #[doc(hidden)]
    type Bound<'w>: Sync;
    /// What is held during one call.
    #[doc(hidden)]
    type Loan<'a>;
    /// What the function gets.
    #[doc(hidden)]
    type Item<'a>;

    /// Whether it evaluates the tree's expressions. Those may call conditions that read the agent's components, so
    /// it is borrowed before any of them is.
    #[doc(hidden)]
    const EVALUATES: bool = false;

    #[doc(hidden)]
    fn plan(needs: &mut Needs<'_>) -> Self::Plan;

    #[doc(hidden)]
    fn bind<'w>(plan: &'w Self::Plan, params: &mut Params<'w>) -> Self::Bound<'w>;

    #[doc(hidden)]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        visit: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>>;

    /// As `borrow`, in place. Moving a large loan would cost more than most leaves do.
    #[doc(hidden)]
    #[inline(always)]
    fn borrow_into<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        visit: &mut Visit<'_, '_, 'h>,
        loan: &mut Option<Self::Loan<'a>>,
    ) -> Option<()> {
        *loan = Some(Self::borrow(bound, visit)?);
        Some(())
    }

    /// `mind` is there for the one parameter that needs the call itself.
    #[doc(hidden)]
    fn item<'l>(
        loan: &'l mut Self::Loan<'_>,
        mind: &mut Option<Mind<'l>>,
    ) -> Option<Self::Item<'l>>;

    #[doc(hidden)]
    #[inline]
    fn give_back(_loan: &mut Self::Loan<'_>, _visit: &mut Visit<'_, '_, '_>) {}
}

/// A [`LeafParam`] that changes nothing, as a condition's must. Only this crate may implement it.
#[diagnostic::on_unimplemented(
    message = "a condition must not change anything, so it cannot take `{Self}`"
)]
pub trait ReadOnlyLeafParam: LeafParam {}

impl<P: LeafParam> LeafParam for Option<P> {
    type Plan = P::Plan;
    type Bound<'w> = P::Bound<'w>;
    type Loan<'a> = Option<P::Loan<'a>>;
    type Item<'a> = Option<P::Item<'a>>;

    const EVALUATES: bool = P::EVALUATES;

    fn plan(needs: &mut Needs<'_>) -> Self::Plan {
        P::plan(needs)
    }

    fn bind<'w>(plan: &'w Self::Plan, params: &mut Params<'w>) -> Self::Bound<'w> {
        P::bind(plan, params)
    }

    #[inline]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        visit: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        Some(P::borrow(bound, visit))
    }

    #[inline]
    fn item<'l>(
        loan: &'l mut Self::Loan<'_>,
        mind: &mut Option<Mind<'l>>,
    ) -> Option<Self::Item<'l>> {
        Some(loan.as_mut().and_then(|loan| P::item(loan, mind)))
    }

    #[inline]
    fn give_back(loan: &mut Self::Loan<'_>, visit: &mut Visit<'_, '_, '_>) {
        loan.iter_mut().for_each(|loan| P::give_back(loan, visit));
    }
}

impl<P: ReadOnlyLeafParam> ReadOnlyLeafParam for Option<P> {}

macro_rules! tuples {
    ($(($P:ident, $p:ident)),*) => {
        #[allow(non_snake_case, unused_variables, clippy::unused_unit, reason = "one macro serves every length")]
        impl<$($P: LeafParam),*> LeafParam for ($($P,)*) {
            type Plan = ($($P::Plan,)*);
            type Bound<'w> = ($($P::Bound<'w>,)*);
            type Loan<'a> = ($(Option<$P::Loan<'a>>,)*);
            type Item<'a> = ($($P::Item<'a>,)*);

            const EVALUATES: bool = false $(|| $P::EVALUATES)*;

            fn plan(needs: &mut Needs<'_>) -> Self::Plan {
                ($($P::plan(needs),)*)
            }

            fn bind<'w>(($($p,)*): &'w Self::Plan, params: &mut Params<'w>) -> Self::Bound<'w> {
                ($($P::bind($p, params),)*)
            }

            #[inline(always)]
            fn borrow<'a, 'h: 'a>(
                bound: &'a Self::Bound<'_>,
                visit: &mut Visit<'_, '_, 'h>,
            ) -> Option<Self::Loan<'a>> {
                let mut loan = None;
                Self::borrow_into(bound, visit, &mut loan).and(loan)
            }

            #[inline(always)]
            fn borrow_into<'a, 'h: 'a>(
                ($($p,)*): &'a Self::Bound<'_>,
                visit: &mut Visit<'_, '_, 'h>,
                loan: &mut Option<Self::Loan<'a>>,
            ) -> Option<()> {
                let ($($P,)*) = loan.insert(($(None::<$P::Loan<'a>>,)*));
                $(if $P::EVALUATES { $P::borrow_into($p, visit, $P)?; })*
                $(if !$P::EVALUATES { $P::borrow_into($p, visit, $P)?; })*
                Some(())
            }

            #[inline]
            fn item<'l>(($($p,)*): &'l mut Self::Loan<'_>, mind: &mut Option<Mind<'l>>) -> Option<Self::Item<'l>> {
                Some(($($P::item($p.as_mut()?, mind)?,)*))
            }

            #[inline(always)]
            fn give_back(($($p,)*): &mut Self::Loan<'_>, visit: &mut Visit<'_, '_, '_>) {
                $(if let Some(loan) = $p { $P::give_back(loan, visit) })*
            }
        }

        impl<$($P: ReadOnlyLeafParam),*> ReadOnlyLeafParam for ($($P,)*) {}
    };
}

variadics_please::all_tuples!(tuples, 0, 10, P, p);

/// Implements [`LeafParam`] for a plain value that is read off the call.
macro_rules! copied_param {
    ($ty:ty, |$visit:ident| $read:expr) => {
        impl LeafParam for $ty {
            type Plan = ();
            type Bound<'w> = ();
            type Loan<'a> = Self;
            type Item<'a> = Self;

            fn plan(_: &mut Needs<'_>) {}

            fn bind<'w>((): &'w (), _: &mut Params<'w>) {}

            #[inline]
            fn borrow<'a, 'h: 'a>((): &'a (), $visit: &mut Visit<'_, '_, 'h>) -> Option<Self> {
                $read
            }

            #[inline]
            fn item<'l>(loan: &'l mut Self, _: &mut Option<Mind<'l>>) -> Option<Self> {
                Some(*loan)
            }
        }
    };
}

/// The seconds since this agent's tree was last ticked: the frame's, unless it ticks less often.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dt(pub f32);

copied_param!(bevy_ecs::entity::Entity, |visit| Some(visit.context().entity()));
copied_param!(Dt, |visit| Some(Dt(visit.check().dt())));
copied_param!(arbory::RunId, |visit| Some(visit.call()?.run_id()));
copied_param!(Exit, |visit| if let Visit::Call(_, exit) = visit { *exit } else { None });

impl ReadOnlyLeafParam for bevy_ecs::entity::Entity {}
impl ReadOnlyLeafParam for Dt {}
