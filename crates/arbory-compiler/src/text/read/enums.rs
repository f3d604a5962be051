//! Enums, whose members are arguments, lines in braces, or both.

use std::collections::HashSet;

use arbory_messages::message;
use arbory_runtime::EnumDefinition;

use super::declaration::read_doc;
use super::fields::{Fields, text};
use super::was;
use crate::asset::{EnumAsset, Spanned};
use crate::text::errors::Errors;
use crate::text::syntax::Node;

pub(super) fn read(mut node: Node, errors: &mut Errors) -> Option<EnumAsset> {
    // Each member may have its own, so here alone a property can be repeated.
    let renames: Vec<_> = node.properties.extract_if(.., |(key, _)| key.value == "was").collect();
    let mut fields = Fields::new(node, "enum Command idle work flee", errors);
    let name = fields.text_argument(message!("read-a-name"))?;
    let arguments = fields.other_arguments().into_iter();
    let mut members: Vec<Spanned<String>> = arguments
        .filter_map(|member| text(member, message!("read-a-member"), fields.errors))
        .collect();
    read_doc(&mut fields);
    fields.property("was");
    let lines = fields.block().unwrap_or_default();
    fields.finish();

    let mut renamed = Vec::new();
    let mut add = |member: &str, names: Vec<String>| {
        renamed.extend(names.into_iter().map(|old| (member.to_owned(), old)));
    };
    for (key, setting) in renames {
        let before = members.partition_point(|member| member.span.start < key.span.start);
        match members[..before].last() {
            Some(member) => add(&member.value, was::names(setting, errors)),
            None => {
                let help = message!("read-stray-was-help");
                errors.add("bad-value", key.span, message!("read-stray-was"), help);
            }
        }
    }
    let mut listed: HashSet<String> = members.iter().map(|it| it.value.clone()).collect();
    for line in lines {
        let mut fields = Fields::new(line, "enum Command { idle; labour was=work }", errors);
        let member = fields.word.clone();
        add(&member.value, was::read(&mut fields));
        fields.finish();
        if !listed.remove(&member.value) {
            members.push(member);
        }
    }

    let (members, member_spans): (Vec<_>, _) =
        members.into_iter().map(|it| (it.value, it.span)).unzip();
    let mut definition = EnumDefinition::new(name.value, members);
    definition.renamed = renamed;
    Some(EnumAsset { definition, span: name.span, member_spans })
}
