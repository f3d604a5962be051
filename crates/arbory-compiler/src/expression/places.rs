//! Where an expression names members, trees and conditions, even if it has errors of type.

use std::ops::Range;

use arbory_runtime::blob::Op;

use super::function;
use super::parser::{Step, What, component, keyword, parse};

/// A member or a tree in an expression.
pub struct NamedValue<'t> {
    /// An enum's name, or `tree`.
    pub owner: &'t str,
    /// Where that is, unless the name stands alone.
    pub owner_at: Option<Range<usize>>,
    pub at: Range<usize>,
}

/// An operand's type, if that is known, and the names in it that wait to be told theirs.
type Operand<'t> = (Option<&'t str>, Vec<Range<usize>>);

/// An expression's type and its named values. Types are given by name: the one that is `wanted`,
/// each key's, and that of each parameter of a condition.
pub fn named_values<'t>(
    text: &'t str,
    wanted: Option<&'t str>,
    key: impl Fn(&str) -> Option<&'t str>,
    parameter: impl Fn(&str, usize) -> Option<&'t str>,
) -> (Option<&'t str>, Vec<NamedValue<'t>>) {
    let (mut stack, mut dotted, mut alone) = (Vec::<Operand<'t>>::new(), Vec::new(), Vec::new());
    let mut settle = |words: Vec<Range<usize>>, ty: Option<&'t str>| {
        let value = |at| Some(NamedValue { owner: ty?, owner_at: None, at });
        alone.extend(words.into_iter().filter_map(value));
    };
    for Step { what, at, whole } in parse(text).unwrap_or_default() {
        let mut take = |count: usize| stack.split_off(stack.len() - count);
        let operand = match what {
            What::Name(name) => match key(name).filter(|_| keyword(name).is_none()) {
                None => (None, vec![at]),
                ty => (ty, Vec::new()),
            },
            What::Dotted { owner, name } if !is_component(key(owner), name) => {
                let owner_at = Some(whole.start..whole.start + owner.len());
                dotted.push(NamedValue { owner, owner_at, at: at.end - name.len()..at.end });
                (Some(owner), Vec::new())
            }
            What::Call { name, arguments } => {
                for (position, (_, words)) in take(arguments).into_iter().enumerate() {
                    settle(words, parameter(name, position));
                }
                Operand::default()
            }
            What::Op(op @ (Op::Equal | Op::NotEqual | Op::Select)) => {
                let sides = take(op.arity()).split_off(op.arity() - 2);
                let ty = sides.iter().find_map(|side| side.0);
                let mut words = sides.into_iter().flat_map(|side| side.1).collect();
                if ty.is_some() {
                    settle(std::mem::take(&mut words), ty);
                }
                if op == Op::Select { (ty, words) } else { Operand::default() }
            }
            What::Op(op) => {
                take(op.arity());
                Operand::default()
            }
            What::Constant(_) | What::Dotted { .. } => Operand::default(),
        };
        stack.push(operand);
    }
    let (ty, words) = stack.pop().unwrap_or_default();
    settle(words, wanted);
    dotted.append(&mut alone);
    (ty, dotted)
}

/// The places of the names that an expression calls, other than built-in functions.
pub fn calls(text: &str) -> impl Iterator<Item = Range<usize>> {
    let steps = parse(text).unwrap_or_default().into_iter();
    let is_call =
        |it: &Step<'_>| matches!(it.what, What::Call { name, .. } if function(name).is_none());
    steps.filter(is_call).map(|it| it.at)
}

fn is_component(key_type: Option<&str>, name: &str) -> bool {
    matches!(key_type, Some("vec2" | "vec3")) && component(name, 0..0).is_ok()
}
