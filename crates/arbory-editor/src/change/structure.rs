//! Edits that add, move and remove nodes.

use std::collections::{BTreeMap, HashSet};

use arbory_compiler::text::numbering::node_id;
use arbory_compiler::text::section;
use arbory_compiler::text::syntax::{Lexer, Node, TokenKind};
use arbory_messages::message;
use arbory_runtime::kinds::Kind;

use super::gesture::Gesture;
use super::values::{check_kind, starting_values};
use crate::catalogue::{Catalogue, TIMES};
use crate::clipboard::{pasted_keys, pasted_nodes};
use crate::edit::Slot;
use crate::outline::{Entry, Outline, Tree, branch, is_kind, statements};
use crate::patch::{Patch, dedent};
use crate::refused::{Result, refuse};
use crate::source::Source;
use crate::spelling::string;
use std::cell::LazyCell;

impl Gesture<'_> {
    /// Readies a node, or the tree itself, to take children on lines of their own.
    pub(super) fn make_room(&mut self, tree: &str, parent: Option<u32>) -> Result {
        self.patch(tree, |outline, patch| {
            let parent = parent.map(|key| outline.get(key)).transpose()?;
            let above = parent.into_iter().flat_map(|parent| outline.upwards(parent));
            let mut path: Vec<&Node> = above.map(|it| it.node).chain([outline.tree.node]).collect();
            path.reverse();
            patch.spread(&path);
            Ok(())
        })
    }

    pub(super) fn add(&mut self, tree: &str, at: Slot, kind: &str) -> Result<u32> {
        check_kind(kind)?;
        self.make_room(tree, at.parent)?;
        let values: String = starting_values(&Catalogue::new(&self.files), kind)
            .map(|(name, value)| format!(" {name}={value}"))
            .collect();
        let key = self.patch(tree, |outline, patch| {
            if kind == Kind::Root.word() && (at.parent.is_some() || outline.root().is_some()) {
                return refuse(message!("edit-second-root"));
            }
            let key = outline.new_ids().draw();
            let node = format!("{} id={key}{values}", string(kind));
            insert(outline, patch, at, &HashSet::new(), &node).map(|()| key)
        })?;
        self.applied.select = vec![key];
        self.name_states(tree, &[key])?;
        Ok(key)
    }

    /// Removes the cases and the times of those of these nodes whose parents have no use for them.
    fn drop_strays(&mut self, tree: &str, nodes: &[u32]) -> Result {
        let files = self.files.clone();
        let catalogue = LazyCell::new(|| Catalogue::new(&files));
        self.patch(tree, |outline, patch| {
            for entry in nodes.iter().filter_map(|&key| outline.get(key).ok()) {
                let (node, Some(parent)) = (entry.node, outline.parent(entry)) else { continue };
                if !is_kind(parent.node, Kind::Switch) {
                    patch.set_property(node, "is", None);
                }
                for name in TIMES.into_iter().filter(|it| node.property(it).is_some()) {
                    let is_time =
                        catalogue.is_time(node, name) && catalogue.bound(node, name).is_none();
                    if is_time && !catalogue.is(parent.node, Kind::Timeline) {
                        patch.set_property(node, name, None);
                    }
                }
            }
            Ok(())
        })
    }

    pub(super) fn relocate(&mut self, tree: &str, nodes: &[u32], to: Slot) -> Result {
        self.make_room(tree, to.parent)?;
        let (moved, parents) = self.patch(tree, |outline, patch| {
            let tops = outline.topmost(nodes)?;
            let moved: Vec<u32> = tops.iter().map(|top| top.key).collect();
            let leaving: HashSet<u32> = moved.iter().copied().collect();
            if let Some(parent) = to.parent
                && outline.upwards(outline.get(parent)?).any(|it| leaving.contains(&it.key))
            {
                return refuse(message!("move-into-itself"));
            }
            if to.parent.is_none() && tops.iter().any(|top| section(top.node).is_some()) {
                return refuse(message!("move-as-section"));
            }
            let snippets: Vec<String> = tops.iter().map(|top| patch.cut(top.node)).collect();
            insert(outline, patch, to, &leaving, &snippets.join("\n"))?;
            Ok((moved, parents_of(outline, &tops)))
        })?;
        self.drop_strays(tree, &moved)?;
        self.applied.select = moved;
        self.tidy(tree, &parents)
    }

    pub(super) fn delete(&mut self, tree: &str, nodes: &[u32]) -> Result {
        let parents = self.patch(tree, |outline, patch| {
            let tops = outline.topmost(nodes)?;
            tops.iter().for_each(|top| patch.delete(top.node));
            unpin(outline, patch, &tops);
            Ok(parents_of(outline, &tops))
        })?;
        self.tidy(tree, &parents)
    }

    /// Removes the braces that these nodes have been left with, and an empty `layout`.
    pub(super) fn tidy(&mut self, tree: &str, parents: &HashSet<u32>) -> Result {
        self.patch(tree, |outline, patch| {
            for parent in outline.entries.iter().filter(|entry| parents.contains(&entry.key)) {
                if patch.is_hollow(parent.node) {
                    patch.remove_braces(parent.node);
                }
            }
            for layout in outline.tree.sections("layout") {
                if patch.is_hollow(layout) {
                    patch.delete(layout);
                }
            }
            Ok(())
        })
    }

    pub(super) fn duplicate(&mut self, tree: &str, nodes: &[u32]) -> Result {
        let groups = self.patch(tree, |outline, patch| {
            let mut groups: BTreeMap<Option<usize>, (u32, String)> = BTreeMap::new();
            for top in outline.topmost(nodes)? {
                let (last, text) = groups.entry(top.parent).or_default();
                *last = top.key;
                text.extend([&patch.copy(top.node), "\n"]);
            }
            Ok(groups)
        })?;
        let mut copies = Vec::new();
        for (last, text) in groups.into_values() {
            let at = self.slot_of(tree, last)?;
            self.paste(tree, Slot { index: at.index + 1, ..at }, &text)?;
            copies.append(&mut self.applied.select);
        }
        self.applied.select = copies;
        Ok(())
    }

    pub(super) fn paste(&mut self, tree: &str, at: Slot, text: &str) -> Result {
        let pasted = Source::alone("", text.as_bytes().into());
        let tops = pasted_nodes(&pasted)?;
        self.make_room(tree, at.parent)?;
        self.applied.select = self.patch(tree, |outline, patch| {
            let (mut numbered, mut ids) = (Patch::new(&pasted), outline.new_ids());
            let mut keys = Vec::new();
            statements(&pasted, "blackboard").for_each(|it| drop(numbered.cut(it)));
            for top in tops {
                for (index, node) in branch(top).enumerate() {
                    let id = ids.draw();
                    numbered.set_property(node, "id", Some(&id.to_string()));
                    keys.extend((index == 0).then_some(id));
                }
            }
            let snippet = snippet_of(&numbered.finish().unwrap_or_default());
            insert(outline, patch, at, &HashSet::new(), &snippet).map(|()| keys)
        })?;
        let home = Tree::named(&self.files, tree)?;
        let missing = pasted_keys(&pasted).filter(|key| home.key(key.name).is_err());
        self.applied.missing_keys = missing.map(|key| key.name.into()).collect();
        let tops = self.applied.select.clone();
        self.drop_strays(tree, &tops)?;
        self.name_states(tree, &tops)?;
        self.complete_calls(&[tree])
    }

    pub(super) fn slot_of(&mut self, tree: &str, node: u32) -> Result<Slot> {
        self.patch(tree, |outline, _| {
            let parent = outline.parent(outline.topmost(&[node])?[0]);
            let index = outline.children(parent).iter().take_while(|it| it.key != node).count();
            Ok(Slot { parent: parent.map(|parent| parent.key), index })
        })
    }
}

/// Removes the pins in some branches.
pub(super) fn unpin(outline: &Outline<'_>, patch: &mut Patch<'_>, tops: &[&Entry<'_>]) {
    let nodes = tops.iter().flat_map(|top| branch(top.node));
    let gone: HashSet<u32> = nodes.filter_map(|node| node_id(node.property("id"))).collect();
    let pins = outline.tree.pins().filter(|(node, _)| gone.contains(node));
    pins.for_each(|(_, line)| patch.delete(line));
}

fn parents_of(outline: &Outline<'_>, entries: &[&Entry<'_>]) -> HashSet<u32> {
    entries.iter().filter_map(|entry| Some(outline.parent(entry)?.key)).collect()
}

/// Puts a snippet in a slot for which room has been made, beside the nodes that are staying.
fn insert(
    outline: &Outline<'_>,
    patch: &mut Patch<'_>,
    at: Slot,
    leaving: &HashSet<u32>,
    snippet: &str,
) -> Result {
    let parent = at.parent.map(|key| outline.get(key)).transpose()?;
    let mut later = outline.children(parent).into_iter().skip(at.index);
    let next = later.find(|it| !leaving.contains(&it.key)).map(|it| it.node);
    let tree = outline.tree.node;
    let closing_layout = tree.children().last().filter(|last| section(last) == Some("layout"));
    match parent {
        Some(parent) => patch.insert(parent.node, next, snippet),
        None => patch.insert(tree, next.or(closing_layout), snippet),
    }
    Ok(())
}

/// Text from anywhere, without the space around it or a `\` that would join the next line to it.
fn snippet_of(text: &str) -> String {
    use TokenKind::{Continuation, Newline, Space};
    let tokens: Vec<_> = Lexer::new(text).collect();
    let is_solid =
        |token: &&arbory_compiler::text::syntax::Token<'_>| !matches!(token.kind, Newline | Space);
    let (Some(first), Some(last)) = (tokens.iter().find(is_solid), tokens.iter().rfind(is_solid))
    else {
        return String::new();
    };
    let before = tokens.iter().find(|it| it.end() == first.start && it.kind == Space);
    let snippet = dedent(&text[first.start..last.end()], before.map_or("", |space| space.text));
    if last.kind == Continuation { snippet + "\n" } else { snippet }
}
