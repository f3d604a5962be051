//! The check that stands between a bug in the formatter and a user's file.

use super::Draft;
use super::layout::tokens;
use crate::asset::{Literal, Setting};
use crate::text::syntax::{Node, TokenKind};

/// Whether mending changed only ids and called names, and laying out changed nothing.
pub(super) fn is_faithful(original: &Draft<'_>, mended: &Draft<'_>, output: &Draft<'_>) -> bool {
    comments(original).eq(comments(output))
        && all_same(items(original), items(mended), Compare::ButIds)
        && all_same(items(mended), items(output), Compare::All)
}

fn comments<'a>(draft: &Draft<'a>) -> impl Iterator<Item = &'a str> {
    use TokenKind::*;
    tokens(draft.text, &draft.document)
        .filter(|it| matches!(it.kind, LineComment | BlockComment | Slashdash | Continuation))
        .map(|token| token.text.trim_end())
}

fn items<'a>(draft: &'a Draft<'_>) -> Vec<&'a Node> {
    draft.document.items.iter().map(|item| &item.node).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Compare {
    All,
    ButIds,
}

fn all_same(mut left: Vec<&Node>, mut right: Vec<&Node>, compare: Compare) -> bool {
    if compare == Compare::ButIds {
        left.retain(|node| node.name.value != "format");
        right.retain(|node| node.name.value != "format");
    }
    while let (Some(a), Some(b)) = (left.last().copied(), right.last().copied()) {
        let shape = |node: &Node| node.block.as_ref().map(Vec::len);
        if a.name.value != b.name.value
            || shape(a) != shape(b)
            || !entries(a, compare).eq(entries(b, compare))
        {
            return false;
        }
        left.pop();
        right.pop();
        left.extend(a.children());
        right.extend(b.children());
    }
    left.is_empty() && right.is_empty()
}

/// A node's arguments and properties, with no value in place of NaN, which equals nothing.
fn entries(
    node: &Node,
    compare: Compare,
) -> impl Iterator<Item = (Option<&str>, Option<&Literal>)> {
    fn value(setting: &Setting) -> Option<&Literal> {
        Some(&setting.value).filter(|it| !matches!(it, Literal::Float(float) if float.is_nan()))
    }
    let lenient = compare == Compare::ButIds;
    // The first argument of a call is a tree's name, and that of a pin is a node's id.
    let mended = usize::from(lenient && matches!(&*node.name.value, "SubTree" | "at"));
    let arguments = node.arguments.iter().skip(mended).map(|it| (None, value(it)));
    let properties = node.properties.iter().map(|(key, it)| (Some(key.value.as_str()), value(it)));
    arguments
        .chain(properties.filter(move |(key, _)| !(lenient && matches!(key, Some("id" | "tree")))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::FileId;

    #[test]
    fn any_loss_is_caught() {
        let original = "a 1 b=#nan /- 3 { c; d } // e";
        let passes = |mended: &str, output: &str| {
            let draft = |text| Draft::new(text, FileId(0)).unwrap();
            is_faithful(&draft(original), &draft(mended), &draft(output))
        };
        let with_id = original.replace("a 1", "a 1 id=4");
        assert!(passes(&with_id, &with_id));
        assert!(!passes(&with_id, original));
        for (old, new) in [("// e", ""), ("/- 3", ""), ("c; d", "c { d }"), ("1", "2"), ("b=", "")]
        {
            let changed = original.replace(old, new);
            assert!(!passes(original, &changed) && !passes(&changed, &changed), "{changed}");
        }
    }
}
