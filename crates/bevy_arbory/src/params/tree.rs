//! What a leaf gets from its tree and its agent.

use std::ops::{Deref, DerefMut};

use arbory::{Check, FromValue, GameNode, Input, Output, Record, Value};
use bevy_ecs::entity::{Entities, Entity};
use smallvec::SmallVec;

use super::mind::Mind;
use super::{LeafParam, ReadOnlyLeafParam};
use crate::despawned::without_despawned;
use crate::host::{BevyHost, Visit};
use crate::leaves::Needs;
use crate::system_params::Params;

/// The parameters that the tree gives to a node, read as each call starts. It dereferences to the
/// node's struct: `args.get(args.speed)`.
///
/// An entity that has despawned is `None`, whether it is read from an input or given to an output.
pub struct Args<N: 'static> {
    node: &'static N,
    /// By slot. An output is `None` until it is set.
    values: SmallVec<[Option<Value>; 4]>,
    pub(crate) has_outputs: bool,
}

impl<N> Args<N> {
    /// An input's value.
    #[inline]
    pub fn get<T: FromValue>(&self, input: Input<T>) -> T {
        self.values
            .get(input.slot())
            .and_then(Option::as_ref)
            .cloned()
            .and_then(T::from_value)
            .unwrap_or_default()
    }

    /// Sets an output. Its key is written when the call returns.
    #[inline]
    pub fn set<T: FromValue>(&mut self, output: Output<T>, value: T) {
        if let Some(slot) = self.values.get_mut(output.slot()) {
            (*slot, self.has_outputs) = (Some(value.into()), true);
        }
    }

    /// What an output has been set to, unless the tree has taken that already.
    pub fn output<T: FromValue>(&self, output: Output<T>) -> Option<T> {
        T::from_value(self.values.get(output.slot())?.clone()?)
    }

    /// Takes over the outputs that were set on a copy.
    pub(crate) fn adopt_outputs(&mut self, copy: &Self) {
        let unset = self.values.iter_mut().zip(&copy.values).filter(|(own, _)| own.is_none());
        unset.for_each(|(own, set)| own.clone_from(set));
        self.has_outputs |= copy.has_outputs;
    }
}

impl<N> Clone for Args<N> {
    fn clone(&self) -> Self {
        Self { node: self.node, values: self.values.clone(), has_outputs: self.has_outputs }
    }
}

impl<N> Deref for Args<N> {
    type Target = N;

    fn deref(&self) -> &N {
        self.node
    }
}

#[inline(always)]
fn input(
    cx: &mut Check<'_, '_, BevyHost>,
    (slot, slots): (usize, usize),
    entities: &Entities,
) -> Option<Value> {
    match cx.argument((slot < slots).then_some(slot)?)? {
        Value::Entity(entity) => {
            Some(Option::<Entity>::from(entity).filter(|&it| entities.contains(it)).into())
        }
        value => Some(value),
    }
}

impl<N: GameNode> LeafParam for &mut Args<N> {
    type Plan = (&'static N, usize);
    type Bound<'w> = (Self::Plan, Option<&'w Entities>);
    type Loan<'a> = (Args<N>, &'a Entities);
    type Item<'a> = &'a mut Args<N>;

    fn plan(needs: &mut Needs<'_>) -> Self::Plan {
        needs.param::<&Entities>();
        let (node, slots) = needs.parameters::<N>();
        // A few bytes, once for each function, so that threads share no reference count.
        (Box::leak(Box::new(node)), slots)
    }

    fn bind<'w>(plan: &'w Self::Plan, params: &mut Params<'w>) -> Self::Bound<'w> {
        (*plan, params.next().and_then(|param| param.downcast()))
    }

    #[inline(always)]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        visit: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        let ((node, slots), entities) = (bound.0, bound.1?);
        let cx = visit.check();
        // Written out, so that the values are made in place. Collecting them takes longer than most leaves.
        let values = match slots {
            ..=4 => SmallVec::from_buf_and_len(
                [
                    input(cx, (0, slots), entities),
                    input(cx, (1, slots), entities),
                    input(cx, (2, slots), entities),
                    input(cx, (3, slots), entities),
                ],
                slots,
            ),
            _ => (0..slots).map(|slot| input(cx, (slot, slots), entities)).collect(),
        };
        Some((Args { node, values, has_outputs: false }, entities))
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<Self::Item<'l>> {
        Some(&mut loan.0)
    }

    #[inline]
    fn give_back((args, entities): Self::Loan<'_>, visit: &mut Visit<'_, '_, '_>) {
        let Some(cx) = visit.call().filter(|_| args.has_outputs) else { return };
        for (slot, value) in args.values.into_iter().enumerate() {
            // This passes over the inputs.
            value.map(|it| cx.set_argument(slot, without_despawned(&it, entities).unwrap_or(it)));
        }
    }
}

impl<N: GameNode> LeafParam for &Args<N> {
    type Plan = (&'static N, usize);
    type Bound<'w> = (Self::Plan, Option<&'w Entities>);
    type Loan<'a> = (Args<N>, &'a Entities);
    type Item<'a> = &'a Args<N>;

    fn plan(needs: &mut Needs<'_>) -> Self::Plan {
        <&mut Args<N>>::plan(needs)
    }

    fn bind<'w>(plan: &'w Self::Plan, params: &mut Params<'w>) -> Self::Bound<'w> {
        <&mut Args<N>>::bind(plan, params)
    }

    #[inline(always)]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        visit: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        <&mut Args<N> as LeafParam>::borrow(bound, visit)
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<Self::Item<'l>> {
        Some(&loan.0)
    }
}

impl<N: GameNode> ReadOnlyLeafParam for &Args<N> {}

/// An action's state for this agent's run. It starts as the default, and all of the action's
/// functions share it.
#[derive(Debug)]
pub struct Memory<S>(pub S);

impl<S> Deref for Memory<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
}

impl<S> DerefMut for Memory<S> {
    fn deref_mut(&mut self) -> &mut S {
        &mut self.0
    }
}

impl<S: Record + Default + 'static> LeafParam for &mut Memory<S> {
    type Plan = ();
    type Bound<'w> = ();
    type Loan<'a> = Memory<S>;
    type Item<'a> = &'a mut Memory<S>;

    fn plan(needs: &mut Needs<'_>) {
        needs.memory::<S>();
    }

    fn bind<'w>((): &'w (), _: &mut Params<'w>) {}

    #[inline]
    fn borrow<'a, 'h: 'a>((): &'a (), visit: &mut Visit<'_, '_, 'h>) -> Option<Memory<S>> {
        Some(Memory(S::read(visit.call()?.state().get(..S::SIZE)?)))
    }

    #[inline]
    fn item<'l>(loan: &'l mut Memory<S>, _: &mut Option<Mind<'l>>) -> Option<Self::Item<'l>> {
        Some(loan)
    }

    #[inline]
    fn give_back(memory: Memory<S>, visit: &mut Visit<'_, '_, '_>) {
        if let Some(cx) = visit.call() {
            memory.write(&mut cx.state()[..S::SIZE]);
        }
    }
}

impl LeafParam for Mind<'_> {
    type Plan = ();
    type Bound<'w> = ();
    type Loan<'a> = ();
    type Item<'a> = Mind<'a>;

    fn plan(_: &mut Needs<'_>) {}

    fn bind<'w>((): &'w (), _: &mut Params<'w>) {}

    #[inline]
    fn borrow<'a, 'h: 'a>((): &'a (), _: &mut Visit<'_, '_, 'h>) -> Option<()> {
        Some(())
    }

    #[inline]
    fn item<'l>((): &'l mut (), mind: &mut Option<Mind<'l>>) -> Option<Mind<'l>> {
        mind.take()
    }
}

impl<N> std::fmt::Debug for Args<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Args").field("values", &self.values).finish_non_exhaustive()
    }
}
