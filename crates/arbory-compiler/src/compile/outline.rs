//! A tree's nodes as a flat list, so that no check recurses, however deep the tree is.

use std::collections::HashMap;

use arbory_messages::{message, quote};
use arbory_runtime::kinds::Kind;

use crate::asset::{NodeAsset, Setting, Span, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::node_ids::{Written, compiled_ids};
use crate::report::Report;

/// A node and its place.
pub(crate) struct Entry<'a> {
    pub asset: &'a NodeAsset,
    /// Its own id, or the one that it is given.
    pub id: u32,
    /// Its parent's position in the list.
    pub parent: Option<usize>,
    /// Levels below the top.
    pub depth: usize,
}

/// An [`Entry`] that does not borrow its asset.
pub(super) struct Place {
    pub id: u32,
    pub parent: Option<usize>,
    pub depth: usize,
    /// Its position among its siblings.
    rank: usize,
}

impl<'a> Entry<'a> {
    /// The entry of one of a tree's [places](Outline::places).
    pub(super) fn at(node: usize, places: &[Place], tree: &'a TreeAsset) -> Self {
        let upwards = std::iter::successors(Some(&places[node]), |it| Some(&places[it.parent?]));
        let ranks: Vec<usize> = upwards.map(|place| place.rank).collect();
        let root = tree.nodes.iter().find(|top| is_root(top)).expect("it has a place");
        let asset = ranks.iter().rev().skip(1).fold(root, |parent, &rank| &parent.children[rank]);
        let Place { id, parent, depth, .. } = places[node];
        Self { asset, id, parent, depth }
    }
    /// The place of a property's value, or failing that of the node's kind.
    pub fn span_of(&self, property: &str) -> Span {
        self.setting(property).map_or(self.asset.kind.span, |setting| setting.span)
    }

    /// The place of its first argument, or failing that of its kind.
    pub fn subject_span(&self) -> Span {
        self.asset.arguments.first().map_or(self.asset.kind.span, |it| it.span)
    }

    /// The first value that is given for a property.
    pub fn setting(&self, property: &str) -> Option<&Setting> {
        self.asset.properties.iter().find(|(name, _)| name.value == property).map(|(_, it)| it)
    }
}

/// A tree's nodes, each followed by all that lies beneath it.
pub(crate) struct Outline<'a> {
    /// The `Root` and its descendants; empty if there is no `Root`.
    pub nodes: Vec<Entry<'a>>,
    /// The rest.
    drafts: Vec<Entry<'a>>,
}

fn is_root(node: &NodeAsset) -> bool {
    node.kind.value == Kind::Root.word()
}

impl<'a> Outline<'a> {
    pub fn new(tree: &'a TreeAsset) -> Self {
        let mut outline = Self { nodes: Vec::new(), drafts: Vec::new() };
        for top in &tree.nodes {
            if is_root(top) && outline.nodes.is_empty() {
                flatten(top, &mut outline.nodes);
            } else {
                flatten(top, &mut outline.drafts);
            }
        }
        let written = |entries: &[Entry<'a>], first: usize| -> Vec<Written<'a>> {
            let written = |&Entry { asset, parent, .. }: &Entry<'a>| Written {
                id: asset.id.as_ref().map(|id| id.value),
                kind: &asset.kind.value,
                parent: parent.map(|parent| first + parent),
            };
            entries.iter().map(written).collect()
        };
        let mut all = written(&outline.nodes, 0);
        all.extend(written(&outline.drafts, all.len()));
        let entries = outline.nodes.iter_mut().chain(&mut outline.drafts);
        entries.zip(compiled_ids(&all)).for_each(|(entry, id)| entry.id = id);
        outline
    }

    pub(super) fn places(&self) -> Vec<Place> {
        let mut children = vec![0; self.nodes.len()];
        let place = |&Entry { id, parent, depth, .. }: &Entry<'_>| {
            let rank = parent.map_or(0, |parent| children[parent]);
            parent.into_iter().for_each(|parent| children[parent] += 1);
            Place { id, parent, depth, rank }
        };
        self.nodes.iter().map(place).collect()
    }

    pub fn parent_of(&self, entry: &Entry<'_>) -> Option<&Entry<'a>> {
        self.nodes.get(entry.parent?)
    }

    fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.nodes.iter().chain(&self.drafts)
    }

    /// Checks the `Root`, drafts, node ids and pins.
    pub(super) fn check(&self, tree: &TreeAsset, report: &mut Report) {
        match self.nodes.first() {
            Some(root) => self.check_beside(root, report),
            None if tree.broken && tree.nodes.is_empty() => {}
            None => {
                let message = message!("check-no-root", name = quote(&tree.name.value));
                let help = message!("check-no-root-help");
                report.error("missing-root", tree.name.span, message, help);
            }
        }
        let ids = self.check_ids(report);
        report.enter_tree(&tree.name.value);
        for pin in
            tree.layout.iter().filter(|pin| !tree.broken && !ids.contains_key(&pin.node.value))
        {
            let message = message!("check-stale-pin", id = pin.node.value.to_string());
            report.warning("stale-pin", pin.node.span, message, message!("check-stale-pin-help"));
        }
    }

    fn check_beside(&self, root: &Entry<'_>, report: &mut Report) {
        for Entry { asset, id, .. } in self.drafts.iter().filter(|entry| entry.parent.is_none()) {
            report.enter_node(*id);
            if is_root(asset) {
                let help = message!("check-second-root-help");
                let message = message!("check-second-root");
                let error = Diagnostic::error("duplicate-root", asset.kind.span, message, help);
                report.add(error.also(root.asset.kind.span, message!("check-first-root")));
            } else {
                let kind = quote(&asset.kind.value);
                let message = message!("check-draft", kind = kind);
                report.warning("draft", asset.kind.span, message, message!("check-draft-help"));
            }
        }
    }

    /// The place of each id's first use.
    fn check_ids(&self, report: &mut Report) -> HashMap<u32, Span> {
        let mut firsts = HashMap::new();
        for (position, Entry { asset, id, .. }) in self.entries().enumerate() {
            let span = asset.id.as_ref().map_or(asset.kind.span, |id| id.span);
            let Some(&first) = firsts.get(id) else {
                firsts.insert(*id, span);
                continue;
            };
            let diagnose =
                if position < self.nodes.len() { Diagnostic::error } else { Diagnostic::warning };
            let message = message!("check-duplicate-node-id", id = id.to_string());
            let help = message!("check-duplicate-node-id-help");
            report.enter_node(*id);
            report.add(
                diagnose("duplicate-node-id", span, message, help)
                    .also(first, message!("check-also-used")),
            );
        }
        firsts
    }
}

/// Nodes without an id get 0.
fn flatten<'a>(top: &'a NodeAsset, entries: &mut Vec<Entry<'a>>) {
    let mut waiting = vec![(top, None, 0)];
    while let Some((asset, parent, depth)) = waiting.pop() {
        let position = Some(entries.len());
        waiting.extend(asset.children.iter().rev().map(|child| (child, position, depth + 1)));
        entries.push(Entry {
            asset,
            id: asset.id.as_ref().map_or(0, |id| id.value),
            parent,
            depth,
        });
    }
}
