//! One of the game's nodes as the runtime sees it.

use std::cell::Cell;
use std::ptr;

use arbory::{Call, Check, Exit, RawNode, Sort, StateShape, Status};
use arbory_runtime::{Group, Ticked};

use crate::call::*;
use crate::frame::{Access, Signature};
use crate::many::{Many, call_many};
use crate::members::Member;

pub(crate) struct Bridge {
    pub node: Signature,
    pub check: Option<unsafe extern "C-unwind" fn(*const arbory_call) -> bool>,
    pub enter: Option<unsafe extern "C-unwind" fn(*const arbory_call)>,
    pub execute: Option<unsafe extern "C-unwind" fn(*const arbory_call) -> arbory_status>,
    pub exit: Option<unsafe extern "C-unwind" fn(*const arbory_call, arbory_status)>,
    pub many: Option<Many>,
}

impl Bridge {
    #[inline(always)]
    fn status(&self, given: arbory_status, member: &Member) -> Status {
        match given {
            ARBORY_RUNNING if self.node.declaration.sort == Sort::Action => Status::Running,
            ARBORY_SUCCESS => Status::Success,
            ARBORY_FAILURE => Status::Failure,
            _ => {
                self.node
                    .note_fault(member, "it must give success, failure or, if an action, running");
                Status::Failure
            }
        }
    }

    fn keep_successes(&self, many: Many, mut group: Group<'_, '_, '_, Member>, agents: &mut [u64]) {
        let (origin, words) = (group.origin(), Cell::from_mut(agents).as_slice_of_cells());
        // A bit is cleared only once its row has been read.
        let rows = group.rows(words.iter().map(Cell::get));
        call_many((&self.node, many), &mut group, rows, |group, row, given| {
            let fails =
                group.call(row, |cx| self.status(given, cx.host())) != Some(Status::Success);
            words[(row - origin) / 64]
                .update(|word| word & !(u64::from(fails) << ((row - origin) % 64)));
        });
    }
}

impl RawNode<Member> for Bridge {
    fn state_shape(&self) -> StateShape {
        StateShape::new(self.node.state_size, self.node.entities.clone())
    }

    #[inline(always)]
    fn check(&self, cx: &mut Check<'_, '_, Member>) -> bool {
        self.check.is_none_or(|check| {
            // SAFETY: the header's rule for callbacks.
            self.node.visit(Access::Check(cx), ptr::null_mut(), |call| unsafe { check(call) })
                == Some(true)
        })
    }

    #[inline]
    fn enter(&self, cx: &mut Call<'_, '_, Member>) {
        if let Some(enter) = self.enter {
            // SAFETY: the header's rule for callbacks.
            let entered = self.node.visit_with_state(cx, |call| unsafe { enter(call) });
            cx.host_mut().failed_to_enter = entered.is_none();
        }
    }

    #[inline(always)]
    fn execute(&self, cx: &mut Call<'_, '_, Member>) -> Status {
        let (Some(execute), false) = (self.execute, cx.host().failed_to_enter) else {
            cx.host_mut().failed_to_enter = false;
            return Status::Failure;
        };
        // SAFETY: the header's rule for callbacks.
        let given = self.node.visit_with_state(cx, |call| unsafe { execute(call) });
        self.status(given.unwrap_or(ARBORY_FAILURE), cx.host())
    }

    #[inline]
    fn exit(&self, how: Exit, cx: &mut Call<'_, '_, Member>) {
        if let Some(exit) = self.exit {
            let outcome = match how {
                Exit::Finished(status) => status_number(Some(status)),
                _ => ARBORY_ABORTED,
            };
            // SAFETY: the header's rule for callbacks.
            self.node.visit_with_state(cx, |call| unsafe { exit(call, outcome) });
        }
    }

    fn check_many(&self, mut group: Group<'_, '_, '_, Member>, agents: &mut [u64]) {
        match (self.many.filter(|_| self.node.declaration.sort == Sort::Condition), self.check) {
            (Some(many), _) => self.keep_successes(many, group, agents),
            (None, Some(_)) => group.keep(agents, |cx| self.check(cx)),
            (None, None) => {}
        }
    }

    fn run_many(&self, mut group: Group<'_, '_, '_, Member>, agents: &mut [u64]) {
        match self.many {
            Some(many) => self.keep_successes(many, group, agents),
            None => group.keep(agents, |cx| self.execute(cx) == Status::Success),
        }
    }

    fn tick_many(&self, mut group: Group<'_, '_, '_, Member>, mut agents: Ticked<'_>) {
        group.each(agents.fresh(), |cx| self.enter(cx));
        match self.many {
            Some(many) => {
                let (origin, rows) = (group.origin(), group.rows(agents.agents().iter().copied()));
                rows.clone().for_each(|row| agents.give(row - origin, Status::Failure));
                call_many((&self.node, many), &mut group, rows, |group, row, given| {
                    let status = group.call(row, |cx| self.status(given, cx.host()));
                    agents.give(row - origin, status.unwrap_or(Status::Failure));
                });
            }
            None => group.execute(&mut agents, |cx| self.execute(cx)),
        }
        group.exit(&agents, |exit, cx| self.exit(exit, cx));
    }
}
