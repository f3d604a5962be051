//! The formatter's changes to what a file says: its version, its ids and the names in its calls.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use arbory_runtime::kinds::Kind;
use arbory_runtime::limits::FILE_BYTES;

use super::trees::{StatedId, Trees, nodes_in, trees_in};
use super::{Draft, Refusal};
use crate::asset::{Literal, Span};
use crate::text::FORMAT_VERSION;
use crate::text::syntax::{Lexer, Node, TokenKind};

/// Bytes to replace, and with what. Each is padded with spaces, which the layout tidies.
type Edit<'a> = (Range<usize>, Cow<'a, str>);

pub(super) fn mend(draft: &Draft<'_>, trees: &Trees<'_>) -> Result<String, Refusal> {
    let mut edits: Vec<Edit<'_>> = version_edit(draft).into_iter().collect();
    for (tree, _) in trees_in(draft) {
        if let Some(id) = trees.id_at(tree.arguments[0].span)
            && StatedId::of(tree.property("id")) == StatedId::Missing
        {
            edits.push(set(tree, "id", id.get()));
        }
        mend_nodes(tree, trees, &mut edits);
    }
    edits.sort_by_key(|(bytes, _)| bytes.start);

    let (mut mended, mut added, mut copied) = (String::new(), 0, 0);
    for (bytes, text) in edits {
        added += text.len();
        if added > FILE_BYTES {
            return Err(Refusal::TooLarge);
        }
        mended.extend([&draft.text[copied..bytes.start], " ", &text, " "]);
        copied = bytes.end;
    }
    Ok(mended + &draft.text[copied..])
}

fn version_edit(draft: &Draft<'_>) -> Option<Edit<'static>> {
    if draft.document.items.iter().any(|item| item.node.name.value == "format") {
        return None;
    }
    let mut tokens = Lexer::new(draft.text);
    let start = tokens.clone().token().start;
    // KDL's own version marker counts only on the first line.
    let marker = draft.document.disabled.first().filter(|bytes| {
        bytes.start == start && draft.text[start + 2..].trim_start().starts_with("kdl-version")
    });
    let line_end = marker.and_then(|marker| {
        let after = tokens.find(|it| it.start >= marker.end && it.kind != TokenKind::Space);
        after.filter(|token| token.kind == TokenKind::Newline)
    });
    let at = line_end.map_or(start, |token| token.end());
    Some((at..at, format!("format {FORMAT_VERSION}\n\n").into()))
}

fn mend_nodes<'a>(tree: &Node, trees: &Trees<'a>, edits: &mut Vec<Edit<'a>>) {
    let number = |node: &Node| match node.property("id")?.value {
        Literal::Int(id) => u32::try_from(id).ok().filter(|&id| id > 0),
        _ => None,
    };
    let stated: HashSet<u32> = nodes_in(tree).filter_map(number).collect();
    let mut unused = (1..).filter(|id| !stated.contains(id));
    let mut seen = HashSet::new();
    for node in nodes_in(tree) {
        let is_call = node.name.value == Kind::SubTree.word();
        let callee = is_call.then(|| trees.called_by(node)).flatten();
        if let Some((callee, _)) = callee {
            match node.subject() {
                Some(name) if name != callee.name => {
                    edits.push((bytes(node.arguments[0].span), callee.spelling.into()));
                }
                None if node.arguments.is_empty() => {
                    edits.push((after(node.name.span), callee.spelling.into()));
                }
                _ => {}
            }
        }
        if node.property("id").is_none() || number(node).is_some_and(|id| !seen.insert(id)) {
            edits.extend(unused.next().map(|id| set(node, "id", id.into())));
        }
        if let Some((_, id)) = callee
            && StatedId::of(node.property("tree")) != StatedId::Valid(id)
        {
            edits.push(set(node, "tree", id.get()));
        }
    }
}

/// Replaces a property's value, or adds it after the node's id, or else before its properties.
fn set(node: &Node, name: &str, number: u64) -> Edit<'static> {
    if let Some(old) = node.property(name) {
        return (bytes(old.span), number.to_string().into());
    }
    let first_property = node.properties.first().map_or(u32::MAX, |(key, _)| key.span.start);
    let last_argument = node.arguments.iter().rfind(|it| it.span.start < first_property);
    let before = node.property("id").or(last_argument).map_or(node.name.span, |it| it.span);
    (after(before), format!("{name}={number}").into())
}

fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

fn after(span: Span) -> Range<usize> {
    span.end as usize..span.end as usize
}
