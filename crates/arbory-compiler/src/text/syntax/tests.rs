//! Holds the parser to the `kdl` crate, on documents small enough for the crate to be safe.

use kdl::{KdlDocument, KdlValue};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Node, parse};
use crate::asset::{FileId, Literal, Setting};
use crate::text::errors::Errors;
use crate::text::samples::document;

type Entry = (Option<String>, String);

#[derive(Debug, PartialEq)]
struct Plain {
    name: String,
    entries: Vec<Entry>,
    block: Option<Vec<Plain>>,
}

fn ours(node: &Node) -> Plain {
    let show = |setting: &Setting| format!("{:?}", setting.value);
    let arguments = node.arguments.iter().map(|it| (None, show(it)));
    let properties = node.properties.iter().map(|(key, it)| (Some(key.value.clone()), show(it)));
    Plain {
        name: node.name.value.clone(),
        entries: arguments.chain(properties).collect(),
        block: node.block.as_ref().map(|block| block.iter().map(ours).collect()),
    }
}

fn theirs(document: &KdlDocument) -> Vec<Plain> {
    let entry = |entry: &kdl::KdlEntry| {
        let value = match entry.value().clone() {
            KdlValue::String(text) if entry.ty().is_some() => Literal::Expr(text),
            KdlValue::String(text) => Literal::Text(text),
            KdlValue::Integer(int) => Literal::Int(int),
            KdlValue::Float(float) => Literal::Float(float),
            KdlValue::Bool(bool) => Literal::Bool(bool),
            KdlValue::Null => Literal::Null,
        };
        (entry.name().map(|name| name.value().to_owned()), format!("{value:?}"))
    };
    let node = |node: &kdl::KdlNode| {
        let mut entries: Vec<Entry> = node.entries().iter().map(entry).collect();
        entries.sort_by_key(|(name, _)| name.is_some());
        Plain { name: node.name().value().into(), entries, block: node.children().map(theirs) }
    };
    document.nodes().iter().map(node).collect()
}

fn read(text: &str) -> Option<Vec<Plain>> {
    let document = parse(text, FileId(0), &mut Errors::default());
    document.well_formed.then(|| document.items.iter().map(|item| ours(&item.node)).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn valid_documents_read_as_the_crate_reads_them(text in document()) {
        let ours = read(&text);
        prop_assert!(ours.is_some());
        // The crate refuses a few valid uses of `/-`.
        if let Ok(document) = KdlDocument::parse_v2(&text) {
            prop_assert_eq!(ours, Some(theirs(&document)));
        } else {
            prop_assert!(text.contains("/-"));
        }
    }

    #[test]
    fn errors_in_damaged_documents_have_real_places(
        text in document(),
        at: prop::sample::Index,
        insert in "[{}()\"#\\\\/*=;\n 血-]{1,3}",
    ) {
        let mut text = text;
        text.insert_str(text.floor_char_boundary(at.index(text.len() + 1)), &insert);
        let mut errors = Errors::default();
        let document = parse(&text, FileId(0), &mut errors);
        prop_assert!(document.well_formed || errors.count() > 0);
        prop_assert!(document.balanced || !document.well_formed);
        for error in errors.into_vec() {
            prop_assert!(text.get(error.span.start as usize..error.span.end as usize).is_some());
        }
    }
}
