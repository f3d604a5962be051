//! Works out the types in a postfix expression, for the loader and the linker.

use alloc::vec::Vec;

use super::{Expr, KeyData, Term};
use crate::model::{Declaration, Type};

/// How one term is used.
#[derive(Clone, Copy)]
pub(crate) struct Typing {
    /// The type of its value.
    pub ty: Type,
    /// The type that its user takes it as: wider, where an int becomes a float.
    pub wanted: Type,
    /// The term that uses it, and as which operand; `None` for the last term.
    pub user: Option<(usize, usize)>,
}

impl Expr {
    /// The expression's type, given what its keys and calls refer to; `None` if it has none.
    pub fn ty(&self, keys: &[KeyData], game_nodes: &[Declaration]) -> Option<Type> {
        Some(self.typings(keys, game_nodes)?.last()?.ty)
    }

    /// One entry for each term; `None` unless the expression is well formed and well typed.
    pub(crate) fn typings(
        &self,
        keys: &[KeyData],
        game_nodes: &[Declaration],
    ) -> Option<Vec<Typing>> {
        let mut typings: Vec<Typing> = Vec::with_capacity(self.terms.len());
        let mut unused: Vec<usize> = Vec::new();
        let mut wanted: Vec<Type> = Vec::new();
        for (index, term) in self.terms.iter().enumerate() {
            wanted.clear();
            let ty = match term {
                Term::Constant(value) => Some(value.ty()).filter(|&ty| value.is(ty))?,
                Term::Key(key) => keys.get(*key as usize)?.ty,
                Term::Call(called) => {
                    let called = game_nodes.get(*called as usize)?;
                    wanted.extend(called.parameters.iter().map(|parameter| parameter.ty));
                    called.result()?
                }
                Term::Op(op) => {
                    let operands = &unused[unused.len().checked_sub(op.arity())?..];
                    wanted.extend(operands.iter().map(|&operand| typings[operand].ty));
                    let overload = op.overload(&wanted)?;
                    wanted.copy_from_slice(&overload.operands[..op.arity()]);
                    overload.result
                }
            };
            let operands = unused.drain(unused.len().checked_sub(wanted.len())?..);
            for (position, (operand, &wanted)) in operands.zip(&wanted).enumerate() {
                let ty = Some(typings[operand].ty).filter(|&ty| wanted.accepts(ty))?;
                typings[operand] = Typing { ty, wanted, user: Some((index, position)) };
            }
            unused.push(index);
            typings.push(Typing { ty, wanted: ty, user: None });
        }
        (unused.len() == 1).then_some(typings)
    }
}
