use alloc::boxed::Box;
use core::borrow::BorrowMut;
use core::fmt;
use core::ops::Range;

use super::tables::{Frame, Indices};
use crate::messages::Delivery;
use crate::model::{Entity, Value};
use crate::nodes::{Binding, Contexts, Host, Lent, lend};
use crate::population::Window;
use crate::storage::WINDOW;

/// Agents with consecutive indices that one thread can tick. See [`Crowd::tick_in_batches`].
///
/// [`Crowd::tick_in_batches`]: crate::Crowd::tick_in_batches
pub struct Batch<'a, H: Host> {
    pub(crate) frame: Frame<'a>,
    pub(crate) windows: &'a mut [Window],
    pub(crate) bindings: &'a [Box<dyn Binding<H>>],
}

/// Contexts are held on the stack, so only those no larger than this are held a whole window at a time.
const SMALL_CONTEXT: usize = 64;
/// So many are held if they are larger, or if the batch has no more.
const FEW: usize = 64;

impl<H: Host> Batch<'_, H> {
    /// How many indices it covers, and so how many contexts it takes.
    #[inline]
    pub fn len(&self) -> usize {
        self.windows.split_last().map_or(0, |(last, full)| full.len() * WINDOW + last.width())
    }

    /// Whether it covers none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Splits off its second half, unless it is as small as a batch gets.
    pub fn split_off(&mut self) -> Option<Self> {
        let middle = self.windows.len() / 2;
        let windows = (middle > 0).then(|| self.windows.split_off_mut(middle..))??;
        Some(Self { windows, ..*self })
    }

    /// Ticks its agents, with one context for each index that it covers. Those past the last
    /// context are left out.
    #[inline]
    pub fn tick<'h, C: BorrowMut<H::Context<'h>>>(self, contexts: impl IntoIterator<Item = C>) {
        self.tick_with(contexts.into_iter(), |context| Some(context.borrow_mut()), false);
    }

    /// As [`tick`](Self::tick), leaving out each agent whose context is `None`. Its clock runs on.
    pub fn tick_some<'h, C: BorrowMut<H::Context<'h>>>(
        self,
        contexts: impl IntoIterator<Item = Option<C>>,
    ) {
        self.tick_with(contexts.into_iter(), |context| context.as_mut().map(C::borrow_mut), true);
    }

    /// Ticks its agents with one context that they all share. See [`Crowd::tick_shared`](crate::Crowd::tick_shared).
    #[inline]
    pub fn tick_shared(self, context: &mut H::Context<'_>) {
        self.tick_shared_some(context, None::<fn(usize) -> bool>);
    }

    /// As [`tick_shared`](Self::tick_shared), for the agents whose indices `is_ticked` picks, if it is given. The others
    /// lose no time: their next tick covers this frame too.
    #[doc(hidden)]
    #[inline]
    pub fn tick_shared_some(
        self,
        context: &mut H::Context<'_>,
        is_ticked: Option<impl Fn(usize) -> bool>,
    ) {
        let frame = Frame { keeps_turns: true, ..self.frame };
        lend(context, self.bindings, |game| {
            for window in self.windows {
                let (first, all) = (window.first, 0..window.width());
                let chosen = is_ticked
                    .as_ref()
                    .map(|it| Indices::such_that(all.clone(), |index| it(first + index)));
                window.tick(frame, all, chosen.as_ref(), game);
            }
        });
    }

    #[inline]
    fn tick_with<'h, T>(
        self,
        items: impl Iterator<Item = T>,
        lend: impl for<'t> Fn(&'t mut T) -> Option<&'t mut H::Context<'h>>,
        has_gaps: bool,
    ) {
        if const { size_of::<T>() > WINDOW * SMALL_CONTEXT / FEW } {
            self.hold::<T, 1>(items, lend, has_gaps);
        } else if const { size_of::<T>() > SMALL_CONTEXT } || self.len() <= FEW {
            self.hold::<T, FEW>(items, lend, has_gaps);
        } else {
            self.hold::<T, WINDOW>(items, lend, has_gaps);
        }
    }

    /// Ticks `N` indices at a time.
    #[inline(never)]
    fn hold<'h, T, const N: usize>(
        self,
        mut items: impl Iterator<Item = T>,
        lend: impl for<'t> Fn(&'t mut T) -> Option<&'t mut H::Context<'h>>,
        has_gaps: bool,
    ) {
        let mut held = [const { None }; N];
        let held_at = held.as_ptr_range();
        let held_at = held_at.start.addr()..held_at.end.addr();
        for window in self.windows {
            for start in (0..window.width()).step_by(N) {
                let range = start..window.width().min(start + N);
                let mut count = 0;
                if core::mem::needs_drop::<T>() {
                    held.fill_with(|| None);
                }
                for (slot, item) in held[..range.len()].iter_mut().zip(&mut items) {
                    (*slot, count) = (Some(item), count + 1);
                }
                let mut lent = [const { None }; N];
                for (lent, held) in lent.iter_mut().zip(&mut held[..count]) {
                    *lent = held.as_mut().and_then(&lend);
                }
                let chosen = (has_gaps || count < range.len()).then(|| {
                    Indices::such_that(range.clone(), |index| lent[index - start].is_some())
                });
                let ahead =
                    if items.size_hint().0 > 0 { distance_ahead(&lent, &held_at) } else { 0 };
                let mut contexts = Contexts::new(&mut lent);
                contexts.ahead = ahead;
                window.tick(
                    self.frame,
                    range,
                    chosen.as_ref(),
                    &mut Lent { contexts, bindings: self.bindings },
                );
            }
        }
    }

    /// Lends the batch to `tick`, and then shows `look` each event that was sent to an entity: its
    /// sender's serial number, the entity, the hash of its name, and its value.
    #[doc(hidden)]
    pub fn tick_and_look(
        self,
        tick: impl FnOnce(Batch<'_, H>),
        mut look: impl FnMut(u64, Entity, u64, &Option<Value>),
    ) {
        tick(Batch { windows: self.windows, ..self });
        for message in self.windows.iter().flat_map(|window| window.scratch.outbox.messages.iter())
        {
            if let Delivery::ToEntity { entity, event } = message.delivery {
                look(message.sender(), entity, event, &message.value);
            }
        }
    }
}

/// The bytes that some contexts span, if they are evenly spaced in the game's own memory. Otherwise it is 0.
#[inline]
fn distance_ahead<C>(lent: &[Option<&mut C>], held_at: &Range<usize>) -> usize {
    let [Some(first), Some(second), .., Some(last)] = lent else { return 0 };
    let [first, second, last] = [first, second, last].map(|it| (&raw const **it).addr());
    let span = second.wrapping_sub(first).wrapping_mul(lent.len());
    let is_even = last.wrapping_add(second).wrapping_sub(first) == first.wrapping_add(span);
    if is_even && !held_at.contains(&first) { span } else { 0 }
}

impl<H: Host> fmt::Debug for Batch<'_, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("len", &self.len()).finish_non_exhaustive()
    }
}
