//! A node that has been switched off keeps its condition, as `enabled="false && (CONDITION)"`. That
//! is an ordinary expression, so renames still reach it and its keys still count as used.

use arbory_compiler::asset::Literal;
use arbory_compiler::text::syntax::Node;
use arbory_runtime::kinds::Form;

use crate::spelling::setting;

const OFF: (&str, &str) = ("false && (", ")");

/// What a node's `enabled` says.
#[derive(Clone, Copy)]
pub(crate) struct Enabled<'a> {
    pub is_off: bool,
    /// What decides while it is switched on.
    pub condition: Option<&'a str>,
}

impl<'a> Enabled<'a> {
    pub fn of(node: &'a Node) -> Self {
        let (is_off, condition) = match node.property("enabled").map(|it| &it.value) {
            Some(Literal::Text(text) | Literal::Expr(text)) => {
                let inner = text.strip_prefix(OFF.0).and_then(|it| it.strip_suffix(OFF.1));
                match inner.filter(|it| !closes_early(it)) {
                    _ if text.trim() == "false" => (true, None),
                    Some(inner) => (true, Some(inner)),
                    None => (false, Some(text.as_str())),
                }
            }
            value => (value == Some(&Literal::Bool(false)), None),
        };
        Self { is_off, condition }
    }

    /// The property's value, unless it needs none.
    pub fn spelt(self) -> Option<String> {
        match (self.is_off, self.condition) {
            (true, Some(condition)) => {
                Some(setting(&format!("{}{condition}{}", OFF.0, OFF.1), Form::Expression, false))
            }
            (true, None) => Some("#false".into()),
            (false, condition) => condition.map(|it| setting(it, Form::Expression, false)),
        }
    }
}

/// Whether a text closes a bracket that it has not opened and then opens another, as the middle of
/// `false && (a) || (b)` does. One that merely has too many `)` is a condition with an error.
fn closes_early(text: &str) -> bool {
    let code = text.replace("\\\\", "").replace("\\'", "");
    let brackets = code.split('\'').step_by(2).flat_map(str::chars);
    let depths = brackets.scan(0, |depth, c| {
        *depth += i32::from(c == '(') - i32::from(c == ')');
        Some(*depth)
    });
    depths.skip_while(|&depth| depth >= 0).any(|depth| depth >= 0)
}
