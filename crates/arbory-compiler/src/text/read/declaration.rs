use arbory_runtime::{Declaration, Parameter, Sort, TreeKind};

use super::fields::{Fields, unknown_word};
use super::value::{read_default, read_type};
use crate::asset::{DeclarationAsset, Span};
use crate::text::errors::Errors;
use crate::text::syntax::Node;

/// Gives nothing if there is any error, since uses of half a declaration would all look wrong.
pub(super) fn read(sort: Sort, node: Node, errors: &mut Errors) -> Option<DeclarationAsset> {
    let before = errors.count();
    let mut fields = Fields::new(node, "action Run { param speed float 2.0 }", errors);
    let name = fields.text_argument("a name");
    let kinds = read_kinds(&mut fields);
    let doc = read_doc(&mut fields);
    let lines = fields.block().unwrap_or_default();
    fields.finish();
    let (parameters, parameter_spans) =
        lines.into_iter().filter_map(|line| read_parameter(line, errors)).unzip();
    let name = name.filter(|_| errors.count() == before)?;
    let declaration = Declaration { name: name.value, sort, parameters, kinds, doc };
    Some(DeclarationAsset { declaration, span: name.span, parameter_spans })
}

fn read_doc(fields: &mut Fields<'_>) -> String {
    fields.text_property("doc").map(|doc| doc.value).unwrap_or_default()
}

fn read_kinds(fields: &mut Fields<'_>) -> Vec<TreeKind> {
    let Some(text) = fields.text_property("kinds") else { return Vec::new() };
    let known: Vec<&str> = TreeKind::ALL.iter().map(|kind| kind.word()).collect();
    let mut kinds = Vec::new();
    for word in text.value.split_whitespace() {
        match TreeKind::from_word(word) {
            Some(kind) => kinds.push(kind),
            None => unknown_word(word, text.span, "a kind of tree", &known, fields.errors),
        }
    }
    kinds
}

fn read_parameter(node: Node, errors: &mut Errors) -> Option<(Parameter, Span)> {
    let (word, known) = (&node.name, ["param", "output"]);
    if !known.contains(&word.value.as_str()) {
        unknown_word(&word.value, word.span, "a parameter's first word", &known, errors);
        return None;
    }
    let output = word.value == "output";
    let example = if output { "output destination vec2" } else { "param speed float 2.0" };
    let mut fields = Fields::new(node, example, errors);
    let name = fields.text_argument("a name")?;
    let ty = read_type(&fields.text_argument("a type")?, &mut fields)?;
    let default = if output { None } else { read_default(ty, &mut fields) };
    let doc = read_doc(&mut fields);
    fields.finish();
    Some((Parameter { name: name.value, ty, output, default, doc }, name.span))
}
