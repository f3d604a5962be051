//! Traps: trees that are legal, but unlikely to do what was meant.
//!
//! Only sound trees are looked at, since what was made of a broken one has gaps.

mod branches;
mod clocks;
mod flow;
mod guards;
mod keys;
mod lookalikes;
mod outcomes;

use arbory_runtime::Value;
use arbory_runtime::blob::{Argument, Expr, NodeData, Target};
use arbory_runtime::kinds::Omitted;

use crate::asset::EventAsset;
use crate::compile::{Fitting, Unit, position_of};
use crate::report::Report;

/// `order` has the positions of the sound trees, callees first.
pub(crate) fn check(
    units: &[Unit<'_>],
    order: &[usize],
    fitting: &Fitting<'_>,
    events: &[EventAsset],
    report: &mut Report,
) {
    clocks::check(units, order, report);
    flow::check(units, order, report);
    guards::check(units, order, fitting, report);
    keys::check(units, order, fitting, report);
    lookalikes::check(units, events, report);
}

/// The position of the tree that the node calls.
fn callee(node: &NodeData) -> Option<usize> {
    match node.target {
        Target::Tree { id, .. } => Some(position_of(id)),
        _ => None,
    }
}

/// The expression given for a built-in kind's parameter.
fn expr<'n>(node: &'n NodeData, parameter: &str) -> Option<&'n Expr> {
    match node.argument(parameter)? {
        Argument::Expr(expr) => Some(expr),
        _ => None,
    }
}

/// A parameter's literal or default; `None` if it is only known as the tree runs.
fn constant<'n>(node: &'n NodeData, parameter: &str) -> Option<&'n Value> {
    let info = node.kind.info()?;
    match (expr(node, parameter), &info.parameters[info.slot(parameter)?].omitted) {
        (Some(expr), _) => expr.as_constant(),
        (None, Omitted::Value(default)) => Some(default),
        (None, _) => None,
    }
}
