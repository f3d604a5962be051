//! What a composite that takes its children in turn gives if they all give optional.

use crate::code::Operand;
use crate::linker::NodeLinker;
use crate::model::{Status, Type};
use crate::storage::{Bit, Home, Place};
use crate::walk::{Agents, Finishes, Latched, Outcome, ParameterNumber, RunState, Walk};

pub(super) struct AllOptional {
    result: Status,
    /// Whether they all have so far.
    pub so_far: Bit,
}

impl AllOptional {
    pub fn link(it: &mut NodeLinker<'_, '_>) -> Option<Self> {
        let (result, so_far) = (it.status("all_optional")?, it.linker.room.run_bit());
        let operand = Operand::Key(Place::new(Type::Bool, Home::Bit(so_far)));
        it.keep(RunState::Parameter(Latched {
            number: ParameterNumber::AllOptional,
            operand,
            ty: Type::Bool,
            unread: None,
        }));
        Some(Self { result, so_far })
    }

    #[inline]
    pub fn note<M: Agents>(this: &Option<Self>, walk: &mut Walk<'_, M>, given: &Outcome<M>) {
        if let Some(it) = this {
            walk.set_bit(it.so_far, given.among(Finishes::Either), M::NONE);
        }
    }

    /// The result of the agents that no child has stopped.
    #[inline]
    pub fn run_out<M: Agents>(
        this: &Option<Self>,
        walk: &Walk<'_, M>,
        usual: Status,
        agents: M,
    ) -> Outcome<M> {
        let Some(it) = this else { return Outcome::of(usual, agents) };
        let all_optional = walk.with_bit(it.so_far, agents);
        Outcome::of(it.result, all_optional).and(Outcome::of(usual, agents - all_optional))
    }
}
