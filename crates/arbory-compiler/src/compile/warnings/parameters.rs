//! What a built-in node is given.

use arbory_runtime::Value;
use arbory_runtime::blob::{Argument, Expr, NodeData};
use arbory_runtime::kinds::Omitted;

/// The expression given for a built-in kind's parameter.
pub(super) fn expr<'n>(node: &'n NodeData, parameter: &str) -> Option<&'n Expr> {
    match node.argument(parameter)? {
        Argument::Expr(expr) => Some(expr),
        _ => None,
    }
}

/// A parameter's literal or default; `None` if it is only known as the tree runs.
pub(super) fn constant<'n>(node: &'n NodeData, parameter: &str) -> Option<&'n Value> {
    let info = node.kind.info()?;
    match (expr(node, parameter), &info.parameters[info.slot(parameter)?].omitted) {
        (Some(expr), _) => expr.as_constant(),
        (None, Omitted::Value(default)) => Some(default),
        (None, _) => None,
    }
}
