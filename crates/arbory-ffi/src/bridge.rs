//! One of the game's nodes as the runtime sees it.

use std::ptr;

use arbory::{Call, Check, Exit, RawNode, Sort, StateShape, Status};
use arbory_runtime::{Group, Listed, Results};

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

    /// Calls `many` if there is one, and otherwise `execute`.
    fn execute_all(
        &self,
        group: &mut Group<'_, '_, '_, Member>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) {
        match self.many {
            Some(many) => {
                call_many((&self.node, many), group, (agents, results), |given, member| {
                    self.status(given, member)
                })
            }
            None => group.record(agents, results, |cx| self.execute(cx)),
        }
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

    fn check_many(
        &self,
        group: &mut Group<'_, '_, '_, Member>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) -> bool {
        match self.check {
            _ if self.many.is_some() && self.node.declaration.sort == Sort::Condition => {
                self.execute_all(group, agents, results)
            }
            Some(_) => group.judge(agents, results, |cx| self.check(cx)),
            None => return false,
        }
        true
    }

    fn run_many(
        &self,
        group: &mut Group<'_, '_, '_, Member>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) {
        self.execute_all(group, agents, results);
    }

    fn execute_many(
        &self,
        group: &mut Group<'_, '_, '_, Member>,
        agents: Listed<'_>,
        mut results: Results<'_>,
    ) {
        self.execute_all(group, agents, results.reborrow());
        if self.exit.is_some() {
            group.exit(agents, results, |exit, cx| self.exit(exit, cx));
        }
    }
}
