//! The steps of admission that are the same for every kind.

use super::observer::{Reason, Sighting};
use super::outcome::Answers;
use super::state::Admission;
use super::steps::{Agents, Node, Walk};
use crate::code::Cooldown;
use crate::model::Answer;

impl<M: Agents> Walk<'_, M> {
    #[inline(always)]
    pub(super) fn admit(&mut self, node: &Node, admission: &Admission, agents: &M) -> Answers<M> {
        match admission {
            Admission { enabled: None, interval: None, keep: None, when: Some(when), .. }
                if !M::IS_OBSERVED =>
            {
                Answers::open(self.passing(&when.form, agents))
            }
            _ => self.admit_by_all(node, admission, agents),
        }
    }

    #[inline(never)]
    fn admit_by_all(&mut self, node: &Node, admission: &Admission, agents: &M) -> Answers<M> {
        let agents = *agents.assume_rows();
        let mut answers = Answers::open(agents);
        if let Some(enabled) = &admission.enabled {
            let open = self.test(node, "enabled", enabled, agents);
            answers = Answers { open, disabled: agents - open };
            self.report_refusal(node, answers.disabled, Answer::Disabled, Reason::Enabled);
        }
        if let Some(interval) = &admission.interval {
            answers.open -= self.resting(node, (interval, admission), &answers.open);
        }
        let asked = answers.open;
        let when = |walk: &mut Self, agents| {
            admission.when.as_ref().map_or(agents, |it| walk.test(node, "when", it, agents))
        };
        answers.open = match &admission.keep {
            Some(keep) => {
                let running = self.running(node, asked);
                when(self, asked - running) | self.test(node, "while", keep, running)
            }
            None => when(self, asked),
        };
        self.report_refusal(node, asked - answers.open, Answer::Closed, Reason::Condition);
        answers
    }

    /// Those that may not start yet. The interval starts again for the others that are not running.
    #[inline(never)]
    fn resting(
        &mut self,
        node: &Node,
        (interval, Admission { poll, claims, .. }): (&Cooldown, &Admission),
        &agents: &M,
    ) -> M {
        let starting = agents - self.running(node, agents);
        // A grant comes a tick after its claim, and would lapse behind the interval.
        let unclaimed =
            claims.iter().fold(starting, |left, &stands| self.without_bit(stands, left));
        let resting = self.cooling(node, interval, unclaimed);
        self.report_refusal(node, resting, Answer::Closed, Reason::Interval);
        self.each(starting - resting, |Walk { env, game, .. }, row| {
            if let Some(poll) = poll {
                let span = env.span(*game, interval, row);
                env.note_poll(poll, row, env.age(interval.stamp, row), span);
            }
            env.stamp(interval.stamp, row);
        });
        resting
    }

    #[inline(always)]
    fn report_refusal(&mut self, node: &Node, refused: M, answer: Answer, reason: Reason) {
        if M::IS_OBSERVED && !refused.is_empty() {
            self.report(node, Sighting::Refused(answer, reason));
        }
    }
}
