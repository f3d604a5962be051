//! Narrowing a mask to the agents for which a condition holds.

use super::steps::{Agents, Walk};
use crate::blob::Op;
use crate::code::{Form, Lanes, Number, PICKED, Scalar, Site};
use crate::storage::{LANES, bits_of};

impl<M: Agents> Walk<'_, M> {
    /// The agents for which one of the game's nodes says yes; `None` if it always does. A stand-in says no.
    #[inline(always)]
    pub fn checked(&mut self, site: &Site, agents: &M) -> Option<M> {
        if site.shape.is_stand_in {
            return Some(M::NONE);
        }
        let has_check =
            self.call(agents, |game, env, agents, results| game.check(env, site, agents, results));
        has_check.then(|| self.succeeded(agents))
    }

    /// The agents for which a condition holds. It tells no observer.
    #[inline(always)]
    pub fn passing(&mut self, form: &Form, agents: &M) -> M {
        if agents.is_empty() { M::NONE } else { self.some_passing(form, agents) }
    }

    fn some_passing(&mut self, form: &Form, agents: &M) -> M {
        let (agents, origin, columns) = (agents.assume_rows(), self.origin, &*self.env.columns);
        match form {
            &Form::Below(column, bound) => columns.select(column, origin, agents, |it| it < bound),
            &Form::Above(column, bound) => columns.select(column, origin, agents, |it| it > bound),
            &Form::FloatIn(column, low, high) => {
                columns.select(column, origin, agents, |it| (low <= it) & (it <= high))
            }
            &Form::IntIn(column, low, span) if !M::IS_SINGLE && !agents.is_dense(10) => {
                let (mut kept, ints) = (M::NONE, columns.column_from(column, 0).as_chunks().0);
                for row in self.lists.rows(agents, origin).iter().map(|&row| usize::from(row)) {
                    kept.insert_if(
                        row - origin,
                        i64::from_le_bytes(ints[row]).wrapping_sub(low) as u64 <= span,
                    );
                }
                kept
            }
            &Form::IntIn(column, low, span) => {
                columns.select_ints(column, origin, agents, (low, span))
            }
            &Form::Member(column, position) => {
                columns.select(column, origin, agents, |it| it == position)
            }
            &Form::Bit(bit) => self.with_bit(bit, *agents),
            form => self.passing_compound(form, agents),
        }
    }

    /// Apart from the simple forms, so that those need no frame.
    #[inline(never)]
    fn passing_compound(&mut self, form: &Form, agents: &M) -> M {
        let (agents, origin) = (agents.assume_rows(), self.origin);
        match form {
            Form::Game(site) => self.checked(site, agents).unwrap_or(*agents),
            Form::Not(inner) => *agents - self.some_passing(inner, agents),
            Form::And(sides) => {
                let passed = self.some_passing(&sides[0], agents);
                self.passing(&sides[1], &passed)
            }
            Form::Or(sides) => {
                let passed = self.some_passing(&sides[0], agents);
                passed | self.passing(&sides[1], &(*agents - passed))
            }
            Form::Floats(op, sides) => self.compare((*op, sides), agents, 10),
            Form::Ints(op, sides) => self.compare((*op, sides), agents, 20),
            Form::Wides(op, sides) => self.compare((*op, sides), agents, 32),
            Form::Uniform(operand) if self.env.read(self.game, operand, origin).bool() => *agents,
            Form::Uniform(_) => M::NONE,
            Form::Each(operand)
                if !M::IS_SINGLE
                    && let Some(start) = self.env.batch_code(operand) =>
            {
                self.passing_in_batches(start, agents)
            }
            Form::Each(operand) => {
                agents.keep(origin, |row| self.env.read(self.game, operand, row).bool())
            }
            _ => unreachable!("the other forms are simple"),
        }
    }

    #[inline(never)]
    fn passing_in_batches(&mut self, start: usize, agents: &M) -> M {
        let (mut kept, origin) = (M::NONE, self.origin);
        self.call(agents, |game, mut env, agents, _| {
            env.test_each(game, start, agents, |row| kept.insert_if(row - origin, true))
        });
        kept
    }

    /// Keeps the agents for which a comparison holds. Whole words are worth working out from `dense` rows.
    #[inline(never)]
    fn compare<T: Scalar>(
        &mut self,
        (op, sides): (Op, &[Number<T>; 2]),
        agents: &M,
        dense: u32,
    ) -> M {
        let Self { env, lists, origin, .. } = self;
        if agents.is_dense(dense) {
            return agents.keep_words(*origin, |first, word| {
                Number::compare::<LANES>(op, sides, &Lanes::at(env.row(first), word, &[]))
            });
        }
        let mut kept = M::NONE;
        Lanes::pick(lists.rows(agents, *origin), |rows| {
            let lanes = Lanes::at(env.row(0), u64::MAX, rows);
            let passed = match rows.len() {
                1 => Number::compare::<1>(op, sides, &lanes),
                _ => Number::compare::<PICKED>(op, sides, &lanes),
            };
            bits_of(passed)
                .for_each(|lane| kept.insert_if(usize::from(rows[lane]) - *origin, true));
        });
        kept
    }
}
