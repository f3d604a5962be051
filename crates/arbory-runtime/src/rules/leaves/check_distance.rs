//! `CheckDistance`: succeeds if a distance lies strictly within bounds.

use alloc::vec::Vec;

use crate::blob::Op;
use crate::code::{Form, Operand, length};
use crate::linker::{NodeLinker, compare_floats};
use crate::model::Type;
use crate::walk::{Agents, Detail, Node, Outcome, Rule, Walk};

pub(crate) struct CheckDistance {
    /// A point, or without `to` the distance itself.
    from: Operand,
    to: Option<Operand>,
    /// Each with its name, and how the distance must compare with it.
    bounds: Vec<(&'static str, Op, Operand)>,
    /// The same comparisons on columns, if they all can be.
    forms: Option<Vec<Form>>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> CheckDistance {
    // Either type of vector is read the same way, and neither widens.
    let (from, to) = (
        it.given("from", Type::Vec3).unwrap_or_else(|| it.value("distance", Type::Float)),
        it.given("to", Type::Vec3),
    );
    let given = |(name, op)| Some((name, op, it.given(name, Type::Float)?));
    let bounds: Vec<_> = [("less_than", Op::Less), ("greater_than", Op::Greater)]
        .into_iter()
        .filter_map(given)
        .collect();
    let distance = || to.map_or_else(|| it.linker.number(from), |to| it.linker.distance(from, to));
    let forms = bounds
        .iter()
        .map(|&(_, op, bound)| Some(compare_floats(op, [distance()?, it.linker.number(bound)?])))
        .collect();
    CheckDistance { from, to, bounds, forms }
}

impl CheckDistance {
    fn is_within<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, row: usize) -> bool {
        let distance = match &self.to {
            Some(to) => {
                let distance = length(
                    walk.env.read(walk.game, &self.from, row).vector()
                        - walk.env.read(walk.game, to, row).vector(),
                );
                walk.tell(
                    node,
                    Detail::Evaluated { parameter: "distance", value: distance.into() },
                );
                distance
            }
            None => walk.read(node, ("distance", Type::Float), &self.from, row).float(),
        };
        // Each bound is read, since it may draw.
        self.bounds.iter().fold(true, |is_within, (name, op, bound)| {
            let bound = walk.read(node, (name, Type::Float), bound, row).float();
            is_within & if *op == Op::Less { distance < bound } else { distance > bound }
        })
    }
}

impl Rule for CheckDistance {
    #[inline]
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, node: &Node, agents: M, _: M) -> Outcome<M> {
        let within = match &self.forms {
            Some(forms) if !M::IS_OBSERVED => {
                forms.iter().fold(agents, |left, form| walk.passing(form, &left))
            }
            _ => walk.keep(agents, |walk, row| self.is_within(walk, node, row)),
        };
        Outcome::judged(agents, within)
    }
}
