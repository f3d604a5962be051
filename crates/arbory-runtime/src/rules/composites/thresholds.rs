//! A `Parallel`'s `successes` and `failures`.

use crate::code::Operand;
use crate::linker::NodeLinker;
use crate::model::{Status, Type};
use crate::storage::{Bit, Mask, Row};
use crate::walk::{FinishBits, ParameterNumber};

pub(super) struct Thresholds {
    successes: Option<Operand>,
    failures: Option<Operand>,
    decide: Decide,
}

enum Decide {
    EachTick,
    AtOnce,
    AtEnd,
}

impl Thresholds {
    pub fn link(it: &mut NodeLinker<'_, '_>) -> Option<Self> {
        // A run that began without a threshold waits for every child.
        let wanted = [
            (ParameterNumber::Own, "successes", it.children.len() as i64),
            (ParameterNumber::Failures, "failures", i64::MAX),
        ];
        let [successes, failures] = wanted.map(|(number, name, unread)| {
            let operand = it.given(name, Type::Int)?;
            Some(it.latch(number, operand, Type::Int, Some(Operand::Constant(unread.into()))))
        });
        let decide = match it.data.word("decide") {
            Some("at_once") => Decide::AtOnce,
            Some("at_end") => Decide::AtEnd,
            _ => Decide::EachTick,
        };
        successes.or(failures).map(|_| Self { successes, failures, decide })
    }

    /// Those that look at the thresholds after one child's turn. The masks are of those that are undecided,
    /// those for which that child has just finished, and those for which all so far have.
    #[inline]
    pub fn looking<M: Mask>(
        &self,
        ordinal: usize,
        children: usize,
        [left, changed, all_finished]: [M; 3],
    ) -> M {
        match self.decide {
            Decide::AtOnce if ordinal > 0 => changed,
            Decide::AtOnce => left,
            _ if ordinal + 1 < children => M::NONE,
            Decide::EachTick => left,
            Decide::AtEnd => left & all_finished,
        }
    }

    pub fn verdict(&self, agent: Row<'_>, children: &[FinishBits]) -> Status {
        let count = |bit: fn(&FinishBits) -> Bit| {
            children.iter().filter(|it| agent.columns.bit(bit(it), agent.row)).count() as i64
        };
        let (succeeded, unfinished) =
            (count(|it| it.succeeded), children.len() as i64 - count(|it| it.finished));
        let [successes, failures] =
            [self.successes, self.failures].map(|it| Some(it?.plain_word(agent).int()));
        match successes {
            _ if failures.is_some_and(|most| count(|it| it.failed) >= most) => Status::Failure,
            Some(wanted) if succeeded >= wanted => Status::Success,
            Some(wanted) if succeeded + unfinished < wanted => Status::Failure,
            None if unfinished == 0 => Status::Success,
            _ => Status::Running,
        }
    }
}
