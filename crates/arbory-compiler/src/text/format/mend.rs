//! The formatter's changes to what a file says: its version, its ids and the names in its calls.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use arbory_messages::message;
use arbory_runtime::limits::FILE_BYTES;

use super::trees::{StatedId, Trees, trees_in};
use super::{Draft, NodeIds, Refusal};
use crate::Diagnostic;
use crate::asset::Span;
use crate::text::FORMAT_VERSION;
use crate::text::numbering::{Numbered, Origin, RandomIds, has_memory, node_id, numbered, pins};
use crate::text::syntax::{Lexer, Node, TokenKind};

/// Bytes to replace, and with what. Each is padded with spaces, which the layout tidies.
type Edit<'a> = (Range<usize>, Cow<'a, str>);

/// The changes to one file.
#[derive(Default)]
pub(super) struct Mending<'a> {
    /// The version, and the ids of the file's own trees and nodes.
    pub own: Vec<Edit<'a>>,
    /// The names and ids in its calls, which may be those of another file's trees.
    pub calls: Vec<Edit<'a>>,
    pub gives_tree_ids: bool,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Mending<'a> {
    pub fn new(draft: &Draft<'_>, trees: &Trees<'a>, node_ids: NodeIds) -> Self {
        let mut mending = Self::default();
        mending.own.extend(version_edit(draft));
        for (tree, _) in trees_in(draft) {
            let is_new = StatedId::of(tree.property("id")) == StatedId::Missing;
            if let Some(id) = trees.id_at(tree.arguments[0].span).filter(|_| is_new) {
                mending.own.push(set(tree, "id", id.get()));
                mending.gives_tree_ids = true;
            }
            let nodes = numbered(tree);
            mending.number(tree, &nodes, is_new, node_ids);
            nodes.iter().for_each(|it| mending.complete_call(it.node, trees));
        }
        mending
    }

    fn number(&mut self, tree: &Node, nodes: &[Numbered<'_>], is_new: bool, node_ids: NodeIds) {
        let taken = nodes.iter().map(|it| it.key).chain(pins(tree).map(|it| it.0));
        let (mut ids, mut changed) = (RandomIds::avoiding(taken), HashMap::new());
        for &Numbered { node, key, origin, .. } in nodes {
            let stated = node.property("id");
            let id = match origin {
                // What is not an id at all is left for its author to mend.
                _ if stated.is_some() && node_id(stated).is_none() => continue,
                Origin::Stated if node_ids == NodeIds::Keep => continue,
                // A tree that has an id of its own may have been exported under the counted ids.
                Origin::Counted if !is_new && node_ids == NodeIds::Keep => key,
                Origin::Repeated(keeper) => {
                    self.warnings.extend(lost_memory(node, &nodes[keeper]));
                    ids.draw()
                }
                _ => *changed.entry(key).or_insert(ids.draw()),
            };
            self.own.push(set(node, "id", id.into()));
        }
        for (key, line) in pins(tree).filter(|(_, line)| line.name.value == "at") {
            let moved = |id: &u32| (bytes(line.arguments[0].span), id.to_string().into());
            self.own.extend(changed.get(&key).map(moved));
        }
    }

    fn complete_call(&mut self, node: &Node, trees: &Trees<'a>) {
        let Some((callee, id)) = trees.called_by(node) else { return };
        match node.subject() {
            Some(name) if name != callee.name => {
                self.calls.push((bytes(node.arguments[0].span), callee.spelling.into()));
            }
            None if node.arguments.is_empty() => {
                self.calls.push((after(node.name.span), callee.spelling.into()));
            }
            _ => {}
        }
        if StatedId::of(node.property("tree")) != StatedId::Valid(id) {
            self.calls.push(set(node, "tree", id.get()));
        }
    }
}

/// If two nodes with memory share an id, only their author knows which one old saves mean.
fn lost_memory(node: &Node, keeper: &Numbered<'_>) -> Option<Diagnostic> {
    let (id, keeper) = (keeper.key, keeper.node);
    let message = message!("read-lost-memory", id = id.to_string());
    let help = message!("read-lost-memory-help");
    let warning = Diagnostic::warning("duplicate-node-id", node.head, message, help);
    (has_memory(node) && has_memory(keeper))
        .then(|| warning.also(keeper.head, message!("read-keeps-id")))
}

/// The file's text with these edits made.
pub(super) fn apply(draft: &Draft<'_>, edits: &[&[Edit<'_>]]) -> Result<String, Refusal> {
    let mut edits: Vec<&Edit<'_>> = edits.iter().copied().flatten().collect();
    // Where several go in one place, a call's name comes first, then `id`, and then `tree`.
    edits.sort_by_key(|(bytes, text)| {
        (bytes.start, ["id=", "tree="].iter().position(|name| text.starts_with(name)))
    });

    let (mut mended, mut added, mut copied) = (String::new(), 0, 0);
    for (bytes, text) in edits {
        added += text.len();
        if added > FILE_BYTES {
            return Err(Refusal::TooLarge);
        }
        mended.extend([&draft.text[copied..bytes.start], " ", text, " "]);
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
