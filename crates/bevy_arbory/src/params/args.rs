//! The parameters that a tree gives to a leaf.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::ops::Deref;

use arbory::{Check, FromValue, GameNode, Input, Output, Type, Value};
use arbory_runtime::Word;
use bevy_ecs::entity::{Entities, Entity};

use super::mind::Mind;
use super::{LeafParam, ReadOnlyLeafParam};
use crate::despawned::without_despawned;
use crate::host::{BevyHost, Visit};
use crate::leaves::Needs;
use crate::system_params::Params;

/// The values in so many slots are kept as words, which cost nothing to drop.
const WORDS: usize = 6;

/// Values by slot, in no order. Its memory is used again, so that a call allocates nothing.
#[derive(Default)]
struct Values(ManuallyDrop<Vec<(usize, Value)>>);

/// A thread keeps the memory of so many.
const MOST_SPARE: usize = 16;

thread_local! {
    static SPARE: RefCell<Vec<Vec<(usize, Value)>>> = const { RefCell::new(Vec::new()) };
}

impl Values {
    fn push(&mut self, slot: usize, value: Value) {
        if self.0.capacity() == 0 {
            *self.0 = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        }
        self.0.push((slot, value));
    }

    #[inline(never)]
    fn release(mut list: Vec<(usize, Value)>) {
        list.clear();
        // A thread that is ending has no spares.
        _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if spare.len() < MOST_SPARE {
                spare.push(list);
            }
        });
    }
}

impl Clone for Values {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        self.0.iter().for_each(|(slot, value)| copy.push(*slot, value.clone()));
        copy
    }
}

impl Drop for Values {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0.capacity() > 0 {
            Self::release(std::mem::take(&mut self.0));
        }
    }
}

/// The parameters that the tree gives to a node, read as each call starts. It dereferences to the
/// node's struct: `args.get(args.speed)`.
///
/// An entity that has despawned is `None`, whether it is read from an input or given to an output.
pub struct Args<N: 'static> {
    node: &'static N,
    words: [Word; WORDS],
    /// A bit for each of those that is an output and has been set.
    set_words: u8,
    /// Strings, lists, and what is in later slots. Most calls have none.
    values: Values,
    pub(crate) has_outputs: bool,
}

impl<N> Args<N> {
    /// An input's value.
    #[inline]
    pub fn get<T: FromValue>(&self, input: Input<T>) -> T {
        match self.words.get(input.slot()) {
            Some(word) if !matches!(T::TYPE, Type::String | Type::List(_)) => word.typed(),
            _ => self.value(input.slot()).unwrap_or_default(),
        }
    }

    #[inline(never)]
    fn value<T: FromValue>(&self, slot: usize) -> Option<T> {
        T::from_value(self.values.0.iter().find(|it| it.0 == slot)?.1.clone())
    }

    /// Sets an output. Its key is written when the call returns.
    #[inline]
    pub fn set<T: FromValue>(&mut self, output: Output<T>, value: T) {
        let (slot, value) = (output.slot(), value.into());
        if let Some(word) = Word::inline(&value).filter(|_| slot < WORDS) {
            (self.words[slot], self.set_words) = (word, self.set_words | 1 << slot);
        } else if let Some(old) = self.values.0.iter_mut().find(|it| it.0 == slot) {
            old.1 = value;
        } else {
            self.values.push(slot, value);
        }
        self.has_outputs = true;
    }

    /// What an output has been set to, unless the tree has taken that already.
    pub fn output<T: FromValue>(&self, output: Output<T>) -> Option<T> {
        let word = slots_in(self.set_words)
            .find(|&slot| slot == output.slot())
            .map(|slot| self.words[slot]);
        word.map(Word::typed).or_else(|| self.value(output.slot()))
    }

    /// Takes over the outputs that were set on a copy.
    pub(crate) fn adopt_outputs(&mut self, copy: &Self) {
        slots_in(copy.set_words & !self.set_words)
            .for_each(|slot| self.words[slot] = copy.words[slot]);
        self.set_words |= copy.set_words;
        for (slot, value) in copy.values.0.iter() {
            if self.values.0.iter().all(|own| own.0 != *slot) {
                self.values.push(*slot, value.clone());
            }
        }
        self.has_outputs |= copy.has_outputs;
    }
}

fn slots_in(bits: u8) -> impl Iterator<Item = usize> {
    (0..WORDS).filter(move |slot| bits >> slot & 1 != 0)
}

impl<N> Clone for Args<N> {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), ..*self }
    }
}

impl<N> Deref for Args<N> {
    type Target = N;

    fn deref(&self) -> &N {
        self.node
    }
}

impl<N> std::fmt::Debug for Args<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Args").finish_non_exhaustive()
    }
}

/// Reads any input, and gives its word. One that has none, or no room for it, goes into `values`.
#[inline(never)]
fn read_input(
    cx: &mut Check<'_, '_, BevyHost>,
    slot: usize,
    entities: &Entities,
    values: &mut Values,
) -> Word {
    let value = match cx.argument(slot) {
        Some(Value::Entity(entity)) => {
            Option::<Entity>::from(entity).filter(|&it| entities.contains(it)).into()
        }
        Some(value) => value,
        None => return Word::default(),
    };
    Word::inline(&value).filter(|_| slot < WORDS).unwrap_or_else(|| {
        values.push(slot, value);
        Word::default()
    })
}

impl<N: GameNode> LeafParam for &mut Args<N> {
    type Plan = &'static N;
    type Bound<'w> = (Self::Plan, Option<&'w Entities>);
    type Loan<'a> = (Args<N>, &'a Entities);
    type Item<'a> = &'a mut Args<N>;

    const EVALUATES: bool = true;

    fn plan(needs: &mut Needs<'_>) -> Self::Plan {
        needs.param::<&Entities>();

        // A few bytes, once for each function, so that threads share no reference count.
        Box::leak(Box::new(needs.parameters::<N>()))
    }

    fn bind<'w>(plan: &'w Self::Plan, params: &mut Params<'w>) -> Self::Bound<'w> {
        (*plan, params.next().and_then(|param| param.downcast()))
    }

    #[inline(always)]
    fn borrow<'a, 'h: 'a>(
        bound: &'a Self::Bound<'_>,
        visit: &mut Visit<'_, '_, 'h>,
    ) -> Option<Self::Loan<'a>> {
        let (node, entities, cx) = (bound.0, bound.1?, visit.check());

        let (mut words, mut values) = ([Word::default(); WORDS], Values::default());
        for (slot, word) in words.iter_mut().enumerate().take(N::SLOTS) {
            *word = match cx.plain_argument(slot) {
                Some(word) => word,
                None => read_input(&mut cx.copy(), slot, entities, &mut values),
            };
        }
        for slot in WORDS..N::SLOTS {
            read_input(&mut cx.copy(), slot, entities, &mut values);
        }
        Some((Args { node, words, set_words: 0, values, has_outputs: false }, entities))
    }

    #[inline]
    fn item<'l>(loan: &'l mut Self::Loan<'_>, _: &mut Option<Mind<'l>>) -> Option<Self::Item<'l>> {
        Some(&mut loan.0)
    }

    #[inline]
    fn give_back((args, entities): &mut Self::Loan<'_>, visit: &mut Visit<'_, '_, '_>) {
        let Some(cx) = visit.call().filter(|_| args.has_outputs) else { return };
        for slot in slots_in(args.set_words) {
            if let Some(value) = cx.value_for(slot, args.words[slot]) {
                cx.set_argument(slot, without_despawned(&value, entities).unwrap_or(value));
            }
        }
        let values = &mut args.values.0;
        // If two outputs have one key, the later field's value stays.
        values.sort_unstable_by_key(|it| it.0);
        for (slot, value) in values.drain(..) {
            // This passes over the inputs.
            cx.set_argument(slot, without_despawned(&value, entities).unwrap_or(value));
        }
    }
}

impl<N: GameNode> LeafParam for &Args<N> {
    type Plan = &'static N;
    type Bound<'w> = (Self::Plan, Option<&'w Entities>);
    type Loan<'a> = (Args<N>, &'a Entities);
    type Item<'a> = &'a Args<N>;

    const EVALUATES: bool = true;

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
