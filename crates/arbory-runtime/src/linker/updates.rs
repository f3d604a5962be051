//! Splits a write that reads its own global or group key into what the agent reads at once, and
//! what is worked out at the end of the frame.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::context::{Bound, Linker};
use super::lists::edited_keys;
use super::widths::wide_terms;
use crate::blob::{Expr, Op, Term};
use crate::code::SharedUpdate;
use crate::model::Type;
use crate::shared::{Update, UpdateStep};
use crate::storage::Home;

impl Linker<'_> {
    /// `None` unless the key at this position is shared, and the expression reads it.
    pub fn update(&mut self, bound: &Bound<'_>, key: usize, expr: &Expr) -> Option<SharedUpdate> {
        let place = Some(bound.places[key])
            .filter(|it| matches!(it.home, Home::Global(_) | Home::Group(_)))?;
        let (terms, typings) = (&expr.terms, expr.typings(bound.keys, bound.game_nodes)?);

        // By term: whether it leads from the key to its user, and where its operands start.
        let mut is_redone = vec![false; terms.len()];
        let mut starts: Vec<usize> = (0..terms.len()).collect();
        let mut types = vec![[Type::Bool; Op::MOST_OPERANDS]; terms.len()];
        for (index, (term, typing)) in terms.iter().zip(&typings).enumerate() {
            match *term {
                Term::Key(read) => is_redone[index] = bound.places[read as usize] == place,
                // These need the agent, so they stand as it read them.
                Term::Call(_) => is_redone[index] = false,
                Term::Op(op) if op.draws() => is_redone[index] = false,
                _ => {}
            }
            if let Some((user, position)) = typing.user {
                is_redone[user] |= is_redone[index];
                starts[user] = starts[user].min(starts[index]);
                types[user].get_mut(position).into_iter().for_each(|ty| *ty = typing.wanted);
            }
        }
        is_redone.last().filter(|&&it| it)?;
        for (index, typing) in typings.iter().enumerate().rev() {
            is_redone[index] &= typing.user.is_none_or(|(user, _)| is_redone[user]);
        }

        let is_wide = wide_terms(terms, &typings, &bound.wide);
        let mut edited = edited_keys(terms, &typings, bound);
        let (mut steps, mut operands) = (Vec::new(), Vec::new());
        for (index, (term, typing)) in terms.iter().zip(&typings).enumerate() {
            steps.push(match *term {
                Term::Op(op) if is_redone[index] => UpdateStep::Apply {
                    op,
                    operands: types[index],
                    result: typing.ty,
                    is_wide: is_wide[index],
                    list: edited.remove(&index),
                },
                _ if is_redone[index] => UpdateStep::SoFar,
                _ if typing.user.is_some_and(|(user, _)| is_redone[user]) => {
                    let part =
                        Expr { terms: terms[starts[index]..=index].into(), text: String::new() };
                    operands.push((self.exact_operand(bound, &part, typing.ty), typing.ty));
                    UpdateStep::Operand
                }
                _ => continue,
            });
        }
        self.needs.stack = self.needs.stack.max(steps.len());
        let update = self.globals.updates.declare(Update { steps, is_wide: bound.wide[key] });
        Some(SharedUpdate { place, update, operands: operands.into() })
    }
}
