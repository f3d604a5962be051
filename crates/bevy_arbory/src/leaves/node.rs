//! A leaf's functions as one of the runtime's nodes.

use std::any::TypeId;

use arbory::{Call, Check, Declaration, Exit, RawNode, Sort, StateShape, Status};
use arbory_runtime::{Group, Listed, Results};

use crate::host::{BevyHost, BoundFunction, Visit};

/// When a function is called.
#[derive(Clone, Copy)]
pub(crate) enum Moment {
    Check,
    Enter,
    Execute,
    Exit,
}

/// Functions are known by their positions in [`Leaves::functions`](super::Leaves::functions).
#[derive(Default)]
pub(super) struct Leaf {
    /// `None` while only hooks have been added under this name.
    pub sort: Option<Sort>,
    pub parameters: Option<(TypeId, Declaration)>,
    pub memory: Option<LeafMemory>,
    /// Adds a function's result to its declaration.
    pub giving: Option<fn(Declaration) -> Declaration>,
    checks: Vec<usize>,
    enters: Vec<usize>,
    execute: usize,
    exits: Vec<usize>,
}

pub(super) struct LeafMemory {
    pub ty: TypeId,
    pub shape: StateShape,
    pub start: fn(&mut [u8]),
}

impl Leaf {
    pub fn add(&mut self, moment: Moment, function: usize) {
        match moment {
            Moment::Check => self.checks.push(function),
            Moment::Enter => self.enters.push(function),
            Moment::Execute => self.execute = function,
            Moment::Exit => self.exits.push(function),
        }
    }

    fn execute_all(
        &self,
        group: &mut Group<'_, '_, '_, BevyHost>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) {
        match bound(group, self.execute) {
            Some(execute) => execute.execute_many(group, agents, results),
            None => group.judge(agents, results, |_| false),
        }
    }

    pub fn declaration(&self, name: &str) -> Result<Declaration, String> {
        let has_hooks = self.checks.len()
            > usize::from(matches!(self.sort, Some(Sort::Condition | Sort::Function)))
            || !(self.enters.is_empty() && self.exits.is_empty());
        let sort = match self.sort {
            Some(Sort::Action) => Sort::Action,
            Some(sort) if !has_hooks && self.memory.is_none() => sort,
            _ => {
                return Err(format!(
                    "only an action can have `on_enter`, `on_exit`, `can_run` or `Memory`, and \
                     none is named `{name}`; check the spelling, or use `add_action`"
                ));
            }
        };
        let declared = self.parameters.as_ref().map(|(_, declaration)| declaration.clone());
        let mut declaration = declared.unwrap_or_else(|| Declaration::new(sort, name));
        declaration.sort = sort;
        Ok(self.giving.unwrap_or(|it| it)(declaration))
    }
}

#[inline]
pub(super) fn run(function: usize, mut visit: Visit<'_, '_, '_>) -> Status {
    // An agent that is discarded is lent no functions.
    visit.context().functions.get(function).map_or(Status::Failure, |it| it.call(visit))
}

fn bound<'h>(
    group: &Group<'_, '_, 'h, BevyHost>,
    function: usize,
) -> Option<&'h (dyn BoundFunction + 'h)> {
    group.shared()?.functions.get(function).copied()
}

impl RawNode<BevyHost> for Leaf {
    fn state_shape(&self) -> StateShape {
        self.memory.as_ref().map(|memory| memory.shape.clone()).unwrap_or_default()
    }

    #[inline]
    fn check(&self, cx: &mut Check<'_, '_, BevyHost>) -> bool {
        self.checks.iter().all(|&check| run(check, Visit::Check(cx)) == Status::Success)
    }

    fn enter(&self, cx: &mut Call<'_, '_, BevyHost>) {
        if let Some(memory) = &self.memory {
            (memory.start)(cx.state());
        }
        self.enters.iter().for_each(|&enter| _ = run(enter, Visit::Call(cx, None)));
    }

    fn exit(&self, exit: Exit, cx: &mut Call<'_, '_, BevyHost>) {
        self.exits.iter().for_each(|&function| _ = run(function, Visit::Call(cx, Some(exit))));
    }

    fn check_many(
        &self,
        group: &mut Group<'_, '_, '_, BevyHost>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) -> bool {
        match self.checks[..] {
            [] => return false,
            [only] if let Some(check) = bound(group, only) => {
                check.check_many(group, agents, results)
            }
            _ => group.judge(agents, results, |cx| self.check(cx)),
        }
        true
    }

    fn run_many(
        &self,
        group: &mut Group<'_, '_, '_, BevyHost>,
        agents: Listed<'_>,
        mut results: Results<'_>,
    ) {
        self.execute_all(group, agents, results.reborrow());
        agents.rows().for_each(|row| results.judge(row, results.get(row) == Status::Success));
    }

    fn enter_many(&self, group: &mut Group<'_, '_, '_, BevyHost>, agents: Listed<'_>) {
        if self.memory.is_some() || !self.enters.is_empty() {
            group.each(agents, |cx, _| self.enter(cx));
        }
    }

    fn execute_many(
        &self,
        group: &mut Group<'_, '_, '_, BevyHost>,
        agents: Listed<'_>,
        mut results: Results<'_>,
    ) {
        self.execute_all(group, agents, results.reborrow());
        if !self.exits.is_empty() {
            group.exit(agents, results, |exit, cx| self.exit(exit, cx));
        }
    }
}
