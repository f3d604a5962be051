//! Leaves that give a value to an expression.

use arbory::{Declaration, FromValue, Sort, Status, Value};
use bevy_ecs::entity::Entities;

use super::{LeafFunction, Leaves, Moment, Needs};
use crate::despawned::without_despawned;
use crate::host::Visit;
use crate::params::{LeafParam, Mind};
use crate::system_params::Params;

impl Leaves {
    pub fn add_function<M: 'static, F>(&mut self, name: &str, evaluate: F) -> &mut Self
    where
        F: LeafFunction<M, Out: FromValue>,
    {
        self.declare(name, Sort::Function);
        self.by_name.entry(name.into()).or_default().giving = Some(Declaration::giving::<F::Out>);
        self.call_then::<[M; 0], _>(name, Moment::Check, Giving(evaluate), |result, visit| {
            visit.check().give(result);
            Status::Success
        })
    }
}

/// A function whose result has `none` for each entity that has despawned, as an output does.
struct Giving<F>(F);

// The marker only sets this apart from the plain functions.
impl<M, F: LeafFunction<M, Out: FromValue>> LeafFunction<[M; 0]> for Giving<F> {
    type Params = (F::Params, AllEntities);
    type Out = Value;

    #[inline]
    fn run(&self, (params, entities): <Self::Params as LeafParam>::Item<'_>) -> Value {
        let result = self.0.run(params).into();
        without_despawned(&result, entities).unwrap_or(result)
    }
}

struct AllEntities;

impl LeafParam for AllEntities {
    type Plan = ();
    type Bound<'w> = Option<&'w Entities>;
    type Loan<'a> = &'a Entities;
    type Item<'a> = &'a Entities;

    fn plan(needs: &mut Needs<'_>) {
        needs.param::<&Entities>();
    }

    fn bind<'w>((): &'w (), params: &mut Params<'w>) -> Self::Bound<'w> {
        params.next().and_then(|param| param.downcast())
    }

    #[inline]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        _: &mut Visit<'_, '_, 'h>,
    ) -> Option<&'a Entities> {
        *bound
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<&'l Entities> {
        Some(loan)
    }
}
