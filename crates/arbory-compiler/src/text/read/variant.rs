//! Reads a `variant`.

use arbory_messages::message;

use super::fields::Fields;
use super::tree::{blame, tree_id};
use super::value::read_items;
use crate::asset::{ConstantAsset, Stated, TreeAsset, WrittenValue};
use crate::text::errors::Errors;
use crate::text::syntax::Node;

pub(super) fn read(node: Node, flawed: bool, errors: &mut Errors) -> Option<TreeAsset> {
    let before = errors.count();
    let mut fields = Fields::new(node, "variant sniper of=guard { sight 30 }", errors);
    let name = fields.text_argument(message!("read-a-name"));
    let id = fields.property("id").and_then(|id| tree_id(&id, fields.errors));
    let of = fields.property("of");
    if of.is_none() && name.is_some() {
        fields.missing(message!("read-a-base"));
    }
    fields.text_property("note");
    let lines = fields.block().unwrap_or_default();
    fields.finish();
    let constants = lines.into_iter().filter_map(|line| read_constant(line, errors)).collect();
    let name = name?;
    blame(&name.value, errors, before);
    let broken = flawed || errors.count() > before;
    Some(TreeAsset { variant: Some(constants), broken, ..TreeAsset::variant_of(name, id, of?) })
}

fn read_constant(line: Node, errors: &mut Errors) -> Option<ConstantAsset> {
    let before = errors.count();
    let mut fields = Fields::new(line, "sight 30", errors);
    let (name, values, items) =
        (fields.word.clone(), fields.other_arguments(), read_items(&mut fields));
    fields.text_property("note");
    if values.is_empty() && items.is_none() && fields.errors.count() == before {
        fields.missing(message!("read-a-new-value"));
    }
    fields.finish();
    let value = Stated::Written(WrittenValue { values, items });
    (errors.count() == before).then_some(ConstantAsset { name, value })
}
