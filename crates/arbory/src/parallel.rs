//! Ticking a crowd on rayon's threads.

use std::{borrow::BorrowMut, marker::PhantomData, time::Duration};

use rayon::iter::plumbing::{Producer, ProducerCallback};
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator};

use crate::{Batch, Crowd, Error, Host};

/// Enough to even out the threads.
const PARTS_FOR_EACH_THREAD: usize = 16;

pub trait Sealed {}

impl<H: Host> Sealed for Crowd<H> {}

/// Adds [`par_tick`](Self::par_tick) to [`Crowd`], and to nothing else.
pub trait ParallelTick<H: Host>: Sealed {
    /// As [`Crowd::tick`], on the current rayon pool, with the same outcome on any number of threads.
    ///
    /// `&mut guards` serves for a `Vec`, and `guards.par_iter_mut().map(|guard| (guard, &level))`
    /// for a context that borrows.
    ///
    /// # Errors
    /// As [`Crowd::tick`].
    fn par_tick<'h, C: BorrowMut<H::Context<'h>> + Send>(
        &mut self,
        dt: Duration,
        contexts: impl IntoParallelIterator<Item = C, Iter: IndexedParallelIterator>,
    ) -> Result<(), Error>;
}

impl<H: Host> ParallelTick<H> for Crowd<H> {
    fn par_tick<'h, C: BorrowMut<H::Context<'h>> + Send>(
        &mut self,
        dt: Duration,
        contexts: impl IntoParallelIterator<Item = C, Iter: IndexedParallelIterator>,
    ) -> Result<(), Error> {
        let contexts = contexts.into_par_iter();
        self.tick_in_batches(dt, contexts.len(), |batch| {
            contexts.with_producer(Ticker { batch, context: PhantomData::<&'h ()> });
        })
    }
}

/// Takes the iterator's producer, which splits where the batch does without allocating.
struct Ticker<'a, 'h, H: Host> {
    batch: Batch<'a, H>,
    context: PhantomData<&'h ()>,
}

impl<'h, H: Host, C: BorrowMut<H::Context<'h>>> ProducerCallback<C> for Ticker<'_, 'h, H> {
    type Output = ();

    fn callback<P: Producer<Item = C>>(self, contexts: P) {
        tick::<H, P>(self.batch, contexts, rayon::current_num_threads() * PARTS_FOR_EACH_THREAD);
    }
}

fn tick<'h, H: Host, P: Producer<Item: BorrowMut<H::Context<'h>>>>(
    mut batch: Batch<'_, H>,
    contexts: P,
    parts: usize,
) {
    let Some(rest) = (parts > 1).then(|| batch.split_off()).flatten() else {
        return batch.tick(contexts.into_iter());
    };
    let (first, second) = contexts.split_at(batch.len());
    rayon::join(|| tick::<H, P>(batch, first, parts / 2), || tick::<H, P>(rest, second, parts / 2));
}
