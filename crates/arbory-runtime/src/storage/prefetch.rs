//! Fetching memory ahead of its use.

/// Starts to bring the bytes at an address into the cache. Any address is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    const SECOND_LEVEL: i32 = 1;
    branches::prefetch_read_data::<T, SECOND_LEVEL>(address);
}

/// Starts to fetch what the same agent of the next window has, in an array that has `each` items for an agent.
#[inline(always)]
pub fn prefetch_ahead<T>(item: *const T, each: usize) {
    prefetch(item.wrapping_add(super::mask::WINDOW * each));
}
