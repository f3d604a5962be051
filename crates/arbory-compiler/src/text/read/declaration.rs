use arbory_messages::message;
use arbory_runtime::{Declaration, Parameter, Sort, TreeKind};

use super::fields::{Fields, unknown_word};
use super::value::Typed;
use super::was;
use crate::asset::{DeclarationAsset, NamedType, Span};
use crate::text::errors::Errors;
use crate::text::syntax::Node;

/// Reads one of the game's nodes or, without a sort, a slot.
pub(super) fn read(
    sort: Option<Sort>,
    node: Node,
    errors: &mut Errors,
) -> Option<DeclarationAsset> {
    let (example, words): (_, &[&str]) = match sort {
        Some(Sort::Function) => ("function Health float { param of entity }", &["param", "output"]),
        Some(_) => ("action Run { param speed float 2.0 }", &["param", "output"]),
        None => ("slot job { param place vec2 }", &["param"]),
    };
    let mut fields = Fields::new(node, example, errors);
    let name = fields.text_argument(message!("read-a-name"));
    let result = (sort == Some(Sort::Function)).then(|| read_result(&mut fields)).flatten();
    let (kinds, was) = match sort {
        Some(_) => (read_kinds(&mut fields), was::read(&mut fields)),
        None => Default::default(),
    };
    let doc = read_doc(&mut fields);
    let lines = fields.block().unwrap_or_default();
    fields.finish();
    let (mut parameters, mut parameter_spans, mut named) = (Vec::new(), Vec::new(), Vec::new());
    for (parameter, span, its_type) in
        lines.into_iter().filter_map(|line| read_parameter(line, words, errors))
    {
        named.extend(its_type.map(|it| (parameters.len(), it)));
        parameters.push(parameter);
        parameter_spans.push(span);
    }
    let name = name?;
    let mut declaration = Declaration::new(sort.unwrap_or(Sort::Action), name.value);
    (declaration.parameters, declaration.kinds, declaration.doc) = (parameters, kinds, doc);
    declaration.was = was;
    let named_result = result.and_then(|Typed { ty, named, .. }| {
        declaration.gives = ty;
        named
    });
    Some(DeclarationAsset { declaration, span: name.span, parameter_spans, named, named_result })
}

fn read_result(fields: &mut Fields<'_>) -> Option<Typed> {
    Typed::read(fields.text_argument(message!("read-a-result-type"))?, fields)
}

pub(super) fn read_doc(fields: &mut Fields<'_>) -> String {
    fields.text_property("doc").map(|doc| doc.value).unwrap_or_default()
}

fn read_kinds(fields: &mut Fields<'_>) -> Vec<TreeKind> {
    let Some(text) = fields.text_property("kinds") else { return Vec::new() };
    let known: Vec<&str> = TreeKind::ALL.iter().map(|kind| kind.word()).collect();
    let mut kinds = Vec::new();
    for word in text.value.split_whitespace() {
        match TreeKind::from_word(word) {
            Some(kind) => kinds.push(kind),
            None => {
                unknown_word(word, text.span, message!("read-a-tree-kind"), &known, fields.errors)
            }
        }
    }
    kinds
}

fn read_parameter(
    node: Node,
    known: &[&str],
    errors: &mut Errors,
) -> Option<(Parameter, Span, Option<NamedType>)> {
    let word = &node.name;
    if !known.contains(&word.value.as_str()) {
        unknown_word(&word.value, word.span, message!("read-a-parameter-word"), known, errors);
        return None;
    }
    let output = word.value == "output";
    let example = if output { "output destination vec2" } else { "param speed float 2.0" };
    let mut fields = Fields::new(node, example, errors);
    let name = fields.text_argument(message!("read-a-name"))?;
    let mut typed = Typed::read(fields.text_argument(message!("read-a-type"))?, &mut fields)?;
    if !output {
        typed.read_default(&mut fields);
    }
    let Typed { ty, default, named } = typed;
    let doc = read_doc(&mut fields);
    fields.finish();
    let mut parameter = Parameter::input(name.value, ty);
    (parameter.output, parameter.default, parameter.doc) = (output, default, doc);
    Some((parameter, name.span, named))
}
