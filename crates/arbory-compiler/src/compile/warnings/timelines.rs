//! Times on a `Timeline` that leave a child no room.

use arbory_messages::message;
use arbory_runtime::blob::{Expr, Property};
use arbory_runtime::{Type, Value};

use super::parameters::expr;
use crate::compile::unit::Unit;
use crate::report::Report;

fn literal(time: Option<&Expr>) -> Option<f32> {
    let Value::Float(seconds) = time?.as_constant()?.clone().coerce(Type::Float)? else {
        return None;
    };
    Some(seconds)
}

pub(super) fn check(unit: &Unit, timeline: usize, children: &[usize], report: &mut Report) {
    let length = literal(expr(&unit.data.nodes[timeline], "seconds"));
    for &child in children {
        let [starts, ends] = [Property::Starts, Property::Ends]
            .map(|it| literal(unit.data.nodes[child].property(it)));
        let (code, property, message, help) = match (starts, ends, length) {
            (Some(starts), _, Some(length)) if starts > length => (
                "late-start",
                "starts",
                message!("warn-late-start"),
                message!("warn-late-start-help"),
            ),
            (Some(starts), Some(ends), _) if ends < starts => {
                ("early-end", "ends", message!("warn-early-end"), message!("warn-early-end-help"))
            }
            _ => continue,
        };
        let span = unit.blame(child, report).span_of(property);
        report.warning(code, span, message, help);
    }
}
