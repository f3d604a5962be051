//! Text in an expression's quotes, where a string is taken as it is written.

use arbory_messages::message;
use arbory_runtime::Value;
use arbory_runtime::blob::Expr;

use crate::asset::Literal;
use crate::compile::unit::Unit;
use crate::report::Report;

pub(super) fn check(unit: &Unit, report: &mut Report) {
    for (position, node) in unit.data.nodes.iter().enumerate() {
        for constant in node.expressions().filter_map(Expr::as_constant) {
            let Value::String(text) = constant else { continue };
            let inner = text.strip_prefix('\'').and_then(|it| it.strip_suffix('\''));
            if inner.is_none_or(|it| it.contains('\'')) {
                continue;
            }
            let mut stated = unit.entry(position).asset.properties.iter();
            let as_text = |it: &Literal| matches!(it, Literal::Text(it) if **it == **text);
            if let Some((name, _)) = stated.find(|(_, it)| as_text(&it.value)) {
                let span = unit.blame(position, report).span_of(&name.value);
                let (message, help) = (message!("warn-quoted"), message!("warn-quoted-help"));
                report.warning("quoted-text", span, message, help);
            }
        }
    }
}
