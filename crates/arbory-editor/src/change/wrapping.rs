//! Puts nodes under a new one, and takes a node from above its children.

use arbory_compiler::text::syntax::{Lexer, Node, TokenKind};
use arbory_messages::{message, quote};
use arbory_runtime::kinds::{Children, Form, Kind};
use arbory_runtime::limits;

use super::gesture::Gesture;
use crate::catalogue::{Catalogue, TIMES};
use crate::edit::Slot;
use crate::enabled::Enabled;
use crate::outline::{Entry, Outline};
use crate::patch::Patch;
use crate::refused::{Result, refuse};
use crate::source::text_of;
use crate::spelling::{quoted, setting, shown};

/// The properties of a node that speak to its parent, and so belong to whichever node stands in its place.
pub(super) fn of_the_place(
    catalogue: &Catalogue<'_>,
    outline: &Outline<'_>,
    entry: &Entry<'_>,
) -> Vec<&'static str> {
    let is_timed = outline.parent(entry).is_some_and(|it| catalogue.is(it.node, Kind::Timeline));
    let times = TIMES.into_iter().filter(|it| is_timed && catalogue.is_time(entry.node, it));
    ["weight", "is"].into_iter().chain(times).collect()
}

impl Gesture<'_> {
    pub(super) fn wrap(&mut self, tree: &str, nodes: &[u32], kind: &str) -> Result {
        let catalogue = Catalogue::new(&self.files);
        let declared = || Some(Children::of_sort(catalogue.declaration(kind)?.sort));
        let children = catalogue.built_in(kind).map(|info| info.children).or_else(declared);
        let mut groups = self.neighbours(tree, nodes)?;
        if children.is_none_or(|it| it.max < limits::CHILDREN) {
            groups = groups.concat().into_iter().map(|node| vec![node]).collect();
        }
        self.applied.select =
            groups.iter().map(|it| self.wrap_together(tree, it, kind)).collect::<Result<_>>()?;
        Ok(())
    }

    /// The tops of some branches, in groups that stand side by side. A node that its parent weighs, times or
    /// chooses by its case is a group alone.
    pub(super) fn neighbours(&mut self, tree: &str, nodes: &[u32]) -> Result<Vec<Vec<u32>>> {
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        self.patch(tree, |outline, _| {
            let is_plain = |it: &Entry<'_>| {
                of_the_place(&catalogue, outline, it)
                    .iter()
                    .all(|name| it.node.property(name).is_none())
            };
            let are_next = |a: &&Entry<'_>, b: &&Entry<'_>| {
                let siblings = outline.children(outline.parent(a));
                is_plain(a)
                    && is_plain(b)
                    && siblings.windows(2).any(|it| (it[0].key, it[1].key) == (a.key, b.key))
            };
            let tops = outline.topmost(nodes)?;
            Ok(tops
                .chunk_by(are_next)
                .map(|group| group.iter().map(|it| it.key).collect())
                .collect())
        })
    }

    pub(super) fn wrap_together(&mut self, tree: &str, nodes: &[u32], kind: &str) -> Result<u32> {
        let at = self.slot_of(tree, nodes[0])?;
        let wrapper = self.add(tree, at, kind)?;
        self.hand_over_place(tree, nodes[0], wrapper)?;
        self.relocate(tree, nodes, Slot { parent: Some(wrapper), index: 0 }).map(|()| wrapper)
    }

    pub(super) fn hand_over_place(&mut self, tree: &str, from: u32, to: u32) -> Result {
        let files = self.files.clone();
        self.patch(tree, |outline, patch| {
            let place = of_the_place(&Catalogue::new(&files), outline, outline.get(from)?);
            let (from, to) = (outline.get(from)?.node, outline.get(to)?.node);
            for name in place {
                let Some(value) = spelling(patch, from, name) else { continue };
                patch.set_property(to, name, Some(&value));
                patch.set_property(from, name, None);
            }
            Ok(())
        })
    }

    pub(super) fn unwrap(&mut self, tree: &str, nodes: &[u32]) -> Result {
        let mut freed = Vec::new();
        for &node in nodes {
            let (at, files) = (self.slot_of(tree, node)?, self.files.clone());
            let catalogue = Catalogue::new(&files);
            let children: Vec<u32> = self.patch(tree, |outline, patch| {
                let (wrapper, children) =
                    (outline.get(node)?.node, outline.children(Some(outline.get(node)?)));
                if children.is_empty() {
                    return refuse(message!("unwrap-childless"));
                }
                let place = of_the_place(&catalogue, outline, outline.get(node)?);
                for child in wrapper.children() {
                    let is_lost = |it: &&&str| {
                        TIMES.contains(it)
                            && wrapper.property(it).is_some()
                            && !catalogue.is_time(child, it)
                    };
                    if let Some(time) = place.iter().find(is_lost) {
                        return refuse(message!("unwrap-loses", property = quote(time)));
                    }
                    pass_down(patch, wrapper, child, &place)?;
                }
                Ok(children.iter().map(|it| it.key).collect())
            })?;
            self.relocate(tree, &children, Slot { index: at.index + 1, ..at })?;
            self.delete(tree, &[node])?;
            freed.extend(children);
        }
        freed.retain(|it| !nodes.contains(it));
        self.applied.select = freed;
        Ok(())
    }
}

/// A property's value as it is written, without comments.
pub(super) fn spelling(patch: &Patch<'_>, node: &Node, name: &str) -> Option<String> {
    let tokens = Lexer::new(patch.text_of(node.property(name)?.span));
    let is_comment = |it| matches!(it, TokenKind::BlockComment | TokenKind::Continuation);
    Some(tokens.filter(|it| !is_comment(it.kind)).map(|it| it.text).collect())
}

/// Gives a child what its parent says of when and how the branch runs.
fn pass_down(patch: &mut Patch<'_>, parent: &Node, child: &Node, place: &[&str]) -> Result {
    let text = patch.source.text();
    let said = |node: &Node, name| node.property(name).map(|it| shown(it, text));
    let running = |node| said(node, "while").or(said(node, "when"));
    let has_while = parent.property("while").or(child.property("while")).is_some();
    let conditions = [
        ("when", said(parent, "when"), said(child, "when")),
        ("while", running(parent).filter(|_| has_while), running(child)),
    ];
    for (name, outer, inner) in conditions.into_iter().filter(|it| it.1.is_some()) {
        let joined = both(outer.as_deref(), inner.as_deref());
        patch.set_property(
            child,
            name,
            joined.map(|it| setting(&it, Form::Expression, false)).as_deref(),
        );
    }
    if parent.property("enabled").is_some() {
        let [outer, inner] = [parent, child].map(Enabled::of);
        let joined = both(outer.condition, inner.condition);
        let enabled =
            Enabled { is_off: outer.is_off || inner.is_off, condition: joined.as_deref() };
        patch.set_property(child, "enabled", enabled.spelt().as_deref());
    }

    let is_only = parent.children().len() == 1;
    for &name in ["interval"].iter().chain(place) {
        let Some(value) = spelling(patch, parent, name) else { continue };
        let differs = said(child, name).is_some_and(|own| Some(own) != said(parent, name));
        // An only child's own weight or case spoke to the node that goes.
        if (differs || name == "is") && !(is_only && ["weight", "is"].contains(&name)) {
            return refuse(message!("unwrap-loses", property = quote(name)));
        }
        patch.set_property(child, name, Some(&value));
    }
    let [outer, inner] = [parent, child].map(|node| text_of(node.property("note")));
    if outer.is_some() && std::ptr::eq(child, &parent.children()[0]) {
        patch.set_property(
            child,
            "note",
            Some(&quoted(&Vec::from_iter(outer.into_iter().chain(inner)).join("\n"))),
        );
    }
    if let Some(name) =
        spelling(patch, parent, "name").filter(|_| is_only && child.property("name").is_none())
    {
        patch.set_property(child, "name", Some(&name));
    }
    Ok(())
}

fn both(outer: Option<&str>, inner: Option<&str>) -> Option<String> {
    // Only these bind more loosely than `&&`.
    let operand = |it: &str| {
        if it.contains("||") || it.contains('?') { format!("({it})") } else { it.into() }
    };
    match (outer, inner) {
        (Some(outer), Some(inner)) if outer != inner => {
            Some(format!("{} && {}", operand(outer), operand(inner)))
        }
        _ => outer.or(inner).map(String::from),
    }
}
