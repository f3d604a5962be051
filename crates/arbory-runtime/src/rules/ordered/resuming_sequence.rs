//! `ResumingSequence`: a `Sequence` that starts again at the child at which it was interrupted.

use super::all_optional::AllOptional;
use crate::linker::NodeLinker;
use crate::model::Status;
use crate::storage::Cell;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct ResumingSequence {
    position: Cell<u16>,
    resumes_failure: bool,
    all_optional: Option<AllOptional>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> ResumingSequence {
    ResumingSequence {
        position: it.remembered_position(),
        resumes_failure: it.is("after_failure", "resume"),
        all_optional: AllOptional::link(it),
    }
}

impl Rule for ResumingSequence {
    const WINDS_UP: bool = false;

    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let (mut waiting, mut going, mut failed) = (agents, M::NONE, M::NONE);
        let go_to = |walk: &mut Walk<'_, M>, position, agents| {
            walk.each(agents, |walk, row| walk.env.columns.set_cell(self.position, row, position))
        };
        for child in walk.children(node) {
            go_to(walk, child.ordinal, going);
            let arriving = walk.having(self.position, child.ordinal, waiting);
            if let Some(it) = &self.all_optional {
                let starting = arriving - walk.running(child, arriving);
                walk.set_bit(
                    it.so_far,
                    starting,
                    if child.ordinal == 0 { starting } else { M::NONE },
                );
            }
            let given = walk.visit(child, going | arriving);
            AllOptional::note(&self.all_optional, walk, &given);
            (waiting, going, failed) =
                (waiting - arriving, given.passes, failed | given.failures());
            if (waiting | going).is_empty() {
                break;
            }
        }
        go_to(
            walk,
            0,
            going | (agents & walk.ended) | if self.resumes_failure { M::NONE } else { failed },
        );
        Outcome::of(Status::Failure, failed).and(AllOptional::run_out(
            &self.all_optional,
            walk,
            Status::Success,
            going,
        ))
    }
}
