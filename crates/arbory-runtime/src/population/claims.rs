//! Settling the claims on what agents share, as a frame ends.

use core::cmp::Reverse;

use super::members::Population;
use super::window::{Table, Window, window_and_index};
use crate::code::Claim;
use crate::model::Nanos;
use crate::shared::{Token, Tokens};
use crate::storage::{Bit, Mask};

/// A claim that waits to be settled.
pub(crate) struct Claimant {
    /// The longest wait, then the oldest agent, then the first of that agent's claims.
    rank: (Reverse<Nanos>, u64, usize),
    token: Token,
    count: u64,
    /// The window, the table and the row.
    address: [usize; 3],
    /// Those of [`Claim`], of which it has no `lost` if it waits.
    stands: Bit,
    granted: Bit,
    lost: Option<Bit>,
}

/// Counts only the tokens of some sorts, which are given as bits.
fn count_holders(windows: &[Window], sorts: u8, tokens: &mut Tokens) {
    tokens.clear();
    for Table { layout, rows } in windows.iter().flat_map(|window| &window.tables) {
        for claim in layout.claims().filter(|it| it.name.sort_bit() & sorts != 0) {
            let mut holders = rows.having(claim.granted);
            if claim.is_exclusive {
                holders |= rows.having(claim.holds) - rows.having(claim.lost);
            }
            holders.rows(0).for_each(|row| tokens.add_holder(claim.token(&rows.columns, row)));
        }
    }
}

impl Population {
    /// Tells the frame that begins which tokens are full, if any claim would fail for that.
    #[inline]
    pub fn count_holders(&mut self) {
        if let sorts @ 1.. = self.stage.layouts.needs.holders {
            count_holders(&self.windows, sorts, &mut self.stage.globals.tokens);
        }
    }

    #[inline(never)]
    pub fn settle_claims(&mut self) {
        let sorts = self.gather_claimants();
        if sorts == 0 {
            return;
        }
        let Self { windows, claimants, stage, .. } = self;
        let tokens = &mut stage.globals.tokens;
        count_holders(windows, sorts, tokens);
        // Most of them wait for a full token, frame after frame, and need no order.
        claimants.retain(|it| it.lost.is_some() || tokens.holders(it.token) < it.count);
        claimants.sort_unstable_by_key(|it| it.rank);
        for Claimant {
            token, count, address: [window, table, row], stands, granted, lost, ..
        } in claimants.drain(..)
        {
            let columns = &mut windows[window].tables[table].rows.columns;
            if tokens.holders(token) < count {
                tokens.add_holder(token);
                columns.set_bit(granted, row, true);
            } else if let Some(lost) = lost {
                columns.set_bit(stands, row, false);
                columns.set_bit(lost, row, true);
            }
        }
    }

    /// Gives the sorts of token that are claimed, as bits.
    fn gather_claimants(&mut self) -> u8 {
        let (clock, mut sorts) = (self.stage.globals.clock, 0);
        for (window, Window { tables, .. }) in self.windows.iter().enumerate() {
            for (table, Table { layout, rows }) in tables.iter().enumerate() {
                for (order, claim) in layout.claims().enumerate() {
                    let (columns, Claim { stands, granted, .. }) = (&rows.columns, claim);
                    let waiting = rows.having(*stands) - rows.having(*granted);
                    if waiting.is_empty() {
                        continue;
                    }
                    sorts |= claim.name.sort_bit();
                    self.claimants.extend(waiting.rows(0).map(|row| Claimant {
                        rank: (
                            Reverse(claim.waited(columns, row, clock)),
                            columns.serial(row),
                            order,
                        ),
                        token: claim.token(columns, row),
                        count: claim.count(columns, row),
                        address: [window, table, row],
                        stands: *stands,
                        granted: *granted,
                        lost: (!claim.waits).then_some(claim.lost),
                    }));
                }
            }
        }
        sorts
    }

    /// Withdraws some of an agent's claims, and gives back what they hold.
    pub fn give_up_claims(&mut self, agent: u32, chosen: impl Fn(&Claim) -> bool) {
        let (window, index) = window_and_index(agent);
        let (layout, columns, row) = self.windows[window].agent_mut(index);
        for claim in layout.claims().filter(|it| chosen(it)) {
            claim.withdraw(columns, row);
            columns.set_bit(claim.lost, row, claim.is_exclusive && columns.bit(claim.holds, row));
        }
    }
}
