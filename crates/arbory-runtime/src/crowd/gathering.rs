//! Ticking by leaf where few of each page's agents are awake or due: the blocks of many pages are
//! copied side by side, ticked as one group, and copied back.

use alloc::sync::Arc;
use core::borrow::BorrowMut;
use core::mem::{swap, take};

use super::alarms::find_rests;
use super::page::Page;
use super::page_tick::{Selection, pick};
use super::stage::Stage;
use crate::interpret::tick_group;
use crate::model::Value;
use crate::nodes::{GROUP_SIZE, Group, Host, IN_ORDER};
use crate::prefetch::{Lookahead, prefetch};
use crate::program::{Layout, NO_SITE};
use crate::state::{Nanos, queue_in};

/// A page with more agents to tick than this makes a group by itself.
const LARGEST_SHARE: usize = 96;
// The room for state, which is on the stack.
const BYTES: usize = 96 * GROUP_SIZE;
const SLOTS: usize = GROUP_SIZE;

/// Whether a page is better gathered than ticked by itself.
#[inline]
pub(super) fn is_sparse<H: Host>(page: &Page<H>, selection: &Selection<'_>) -> bool {
    selection.count < LARGEST_SHARE.min(page.seats())
}

/// How many of a layout's agents there is room for.
fn capacity<H: Host>(layout: &Layout<H>) -> usize {
    (BYTES / layout.initial_bytes.len())
        .min(SLOTS / layout.initial_heap.len().max(1))
        .min(GROUP_SIZE)
}

/// Some rows that came from one arena.
#[derive(Clone, Copy, Default)]
struct Share {
    page: u32,
    arena: u16,
    end: u16,
}

/// Agents of one layout whose ticks have been put off.
pub(super) struct Gathering<H: Host, C> {
    /// With its capacity.
    layout: Option<(Arc<Layout<H>>, usize)>,
    shares: [Share; GROUP_SIZE],
    share_count: usize,
    count: usize,
    /// Whether any tick covers another time than the frame's.
    has_spans: bool,
    // The rest are by row.
    contexts: [Option<C>; GROUP_SIZE],
    /// Its seat in its page, and its row in its arena.
    homes: [(u8, u8); GROUP_SIZE],
    spans: [Nanos; GROUP_SIZE],
    bytes: [u8; BYTES],
    heap: [Value; SLOTS],
}

impl<'h, H: Host, C: BorrowMut<H::Context<'h>>> Gathering<H, C> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            layout: None,
            shares: [Share::default(); GROUP_SIZE],
            share_count: 0,
            count: 0,
            has_spans: false,
            contexts: [const { None }; GROUP_SIZE],
            homes: [(0, 0); GROUP_SIZE],
            spans: [0; GROUP_SIZE],
            bytes: [0; BYTES],
            heap: [const { Value::Bool(false) }; SLOTS],
        }
    }

    /// Takes one item for each of a page's seats, as [`Page::tick`] does. Agents of other layouts
    /// than the page's commonest are ticked at once.
    #[inline(never)]
    pub fn add<T>(
        &mut self,
        stage: &Stage<H>,
        (pages, index): (&mut [Page<H>], usize),
        selection: Selection<'_>,
        items: &mut impl Iterator<Item = T>,
        lend: impl Fn(T) -> Option<C>,
    ) {
        let Some(arena) = self.make_room(stage, (pages, index), selection.count) else {
            return pages[index].tick(stage, selection, items, lend);
        };
        let (page, mut count) = (&mut pages[index], self.count);
        let layout = &page.arenas[arena].layout;
        let (size, slots) = (layout.initial_bytes.len(), layout.initial_heap.len());
        pick(items, page.seats(), selection.seats, |seat, item| {
            let Some(mut context) = lend(item) else { return };
            let (home, from) = page.locate(seat);
            // A queue must go back to the page that it came from.
            let has_queue =
                || slots > 0 && page.agent(seat).2.iter().any(|it| queue_in(it).is_some());
            if home == arena && !has_queue() {
                let (row, rows) = (count % GROUP_SIZE, &mut page.arenas[arena].rows);
                prefetch::<H::Context<'h>>(context.borrow_mut());
                self.bytes[row * size..][..size]
                    .copy_from_slice(&rows.bytes[from * size..][..size]);
                if slots > 0 {
                    self.heap[row * slots..][..slots]
                        .swap_with_slice(&mut rows.heap[from * slots..][..slots]);
                }
                (self.contexts[row], self.homes[row]) = (Some(context), (seat, from as u8));
                self.spans[row] = selection.turn(seat, stage).1;
                count += 1;
            } else if page.is_taken(seat.into()) {
                core::hint::cold_path();
                page.tick_alone(stage, selection.turn(seat, stage), context.borrow_mut(), true);
            }
        });
        if count > self.count {
            self.shares[self.share_count] =
                Share { page: index as u32, arena: arena as u16, end: count as u16 };
            (self.share_count, self.count) = (self.share_count + 1, count);
            self.has_spans |= selection.spans.is_some();
        }
    }

    /// Gives the arena to gather from, unless its blocks are too large.
    fn make_room(
        &mut self,
        stage: &Stage<H>,
        (pages, index): (&mut [Page<H>], usize),
        wanted: usize,
    ) -> Option<usize> {
        let arenas = || pages[index].arenas.iter().enumerate();
        let held = self.layout.as_ref().and_then(|(layout, capacity)| {
            let (arena, _) = arenas().find(|(_, it)| Arc::ptr_eq(&it.layout, layout))?;
            (self.count + wanted <= *capacity).then_some(arena)
        });
        if held.is_some() {
            return held;
        }
        let (arena, largest) = arenas().max_by_key(|(_, it)| it.rows.seats.len())?;
        let (layout, capacity) = (largest.layout.clone(), capacity(&largest.layout));
        self.tick(stage, pages);
        self.layout = Some((layout, capacity));
        (wanted <= capacity).then_some(arena)
    }

    /// Ticks those that it holds, and lets their contexts go.
    #[inline(never)]
    pub fn tick(&mut self, stage: &Stage<H>, pages: &mut [Page<H>]) {
        let (count, shares) = (take(&mut self.count), &self.shares[..take(&mut self.share_count)]);
        let (Some((layout, _)), Some(first)) = (&self.layout, shares.first()) else { return };
        let (size, slots) = (layout.initial_bytes.len(), layout.initial_heap.len());
        let mut hosts = [const { None }; GROUP_SIZE];
        for (host, context) in hosts.iter_mut().zip(&mut self.contexts[..count]) {
            *host = context.as_mut().map(C::borrow_mut);
        }
        // The first page is settled first, so what an agent's exits then send from its own stays later.
        let mut group = Group {
            layout,
            globals: &stage.globals,
            lane: &mut pages[first.page as usize].lane,
            bytes: &mut self.bytes[..count * size],
            heap: &mut self.heap[..count * slots],
            seats: &IN_ORDER[..count],
            hosts: &mut hosts,
            spans: take(&mut self.has_spans).then_some(&self.spans),
            lookahead: Lookahead::default(),
            aim: (&NO_SITE, 0),
        };
        tick_group(&mut group, false);
        let mut rests = [0; GROUP_SIZE];
        find_rests(&mut group, |row, until| rests[usize::from(row)] = until);
        let mut requests = take(&mut group.lane.requests);

        let mut start = 0;
        for share in shares {
            let (page, end) = (&mut pages[share.page as usize], usize::from(share.end));
            let rows = &mut page.arenas[usize::from(share.arena)].rows;
            for (row, &(seat, to)) in (start..).zip(&self.homes[start..end]) {
                let to = usize::from(to);
                rows.bytes[to * size..][..size].copy_from_slice(&self.bytes[row * size..][..size]);
                if slots > 0 {
                    rows.heap[to * slots..][..slots]
                        .swap_with_slice(&mut self.heap[row * slots..][..slots]);
                }
                if rests[row] > 0 {
                    page.alarms.set(seat, rests[row]);
                }
            }
            if !requests.is_empty() {
                swap(&mut page.lane.requests, &mut requests);
                for (&(seat, _), host) in
                    self.homes[start..end].iter().zip(hosts[start..].iter_mut().flatten())
                {
                    page.take_turn(stage, seat, host, |_| ());
                }
                swap(&mut page.lane.requests, &mut requests);
            }
            start = end;
        }
        pages[first.page as usize].lane.requests = requests;
        self.contexts[..count].fill_with(|| None);
    }
}
