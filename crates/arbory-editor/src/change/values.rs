//! Edits to what one node says.

use std::collections::HashSet;

use arbory_compiler::text::syntax::Node;
use arbory_messages::{message, quote};
use arbory_runtime::kinds::{Form, Kind, Omitted};
use arbory_runtime::{RESERVED_PARAMETERS, Type};

use super::gesture::{Gesture, Patches};
use super::wrapping::of_the_place;
use crate::catalogue::{Catalogue, TIMES, positional};
use crate::enabled::Enabled;
use crate::outline::{Outline, Tree, is_kind};
use crate::patch::Patch;
use crate::refused::{Result, refuse};
use crate::source::text_of;
use crate::spelling::{quoted, setting, string};

/// Holds an argument's place while a later one has a value.
const BLANK: &str = "\"\"";

impl Gesture<'_> {
    pub(super) fn set(
        &mut self,
        tree: &str,
        key: u32,
        property: &str,
        text: Option<&str>,
        expr: bool,
    ) -> Result {
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        if property == "state" {
            self.follow_state(tree, key, text)?;
        }
        self.patch(tree, |outline, patch| {
            let node = outline.get(key)?.node;
            let form = catalogue.form(node, property);
            let value = text.map(|text| setting(text, form, expr));
            let index = positional(&node.name.value).position(|it| it.name == property);
            let index = index.filter(|_| catalogue.built_in(&node.name.value).is_some());
            match (property, index) {
                ("id", _) => return refuse(message!("edit-id")),
                ("enabled", _) if Enabled::of(node).is_off => {
                    let condition = text.map(str::trim).filter(|it| !it.is_empty());
                    patch.set_property(
                        node,
                        property,
                        Enabled { is_off: true, condition }.spelt().as_deref(),
                    );
                }
                ("name" | "note", _) => {
                    let value = text.filter(|text| !text.is_empty()).map(quoted);
                    patch.set_property(node, property, value.as_deref());
                }
                ("tree", _) if is_kind(node, Kind::SubTree) => {
                    let id = text.and_then(|name| catalogue.tree(name).ok()).and_then(Tree::id);
                    point_call(patch, node, text, id);
                }
                ("tree", _) if is_kind(node, Kind::Slot) => {
                    set_argument(patch, node, 0, text.map(string).as_deref());
                }
                (_, Some(index)) => set_argument(patch, node, index, value.as_deref()),
                _ => patch.set_property(node, property, value.as_deref()),
            }
            Ok(())
        })?;
        if !["name", "state"].contains(&property) {
            return Ok(());
        }
        let node = Outline::new(catalogue.tree(tree)?).get(key)?.node;
        let old = match property {
            "name" => text_of(node.property("name")),
            _ => node.subject().filter(|_| catalogue.is(node, Kind::State)),
        };
        let new = text.filter(|it| !it.is_empty()).unwrap_or(&node.name.value);
        old.map_or(Ok(()), |old| self.rename_running(tree, old, new))
    }

    pub(super) fn set_enabled(&mut self, tree: &str, keys: &[u32], is_on: bool) -> Result {
        self.patch(tree, |outline, patch| {
            keys.iter().try_for_each(|&key| outline.get(key).map(drop))?;
            for entry in outline
                .entries
                .iter()
                .filter(|it| keys.contains(&it.key) && Some(it.key) != outline.root())
            {
                let old = Enabled::of(entry.node);
                if old.is_off == is_on {
                    patch.set_property(
                        entry.node,
                        "enabled",
                        Enabled { is_off: !is_on, ..old }.spelt().as_deref(),
                    );
                }
            }
            Ok(())
        })
    }

    /// Gives each call that is in one of these trees, or that names one, its callee's name and id, as
    /// `arbory fmt` would. A tree without an id has not been formatted, and is left alone.
    pub(super) fn complete_calls(&mut self, trees: &[&str]) -> Result {
        let files = self.files.clone();
        let (catalogue, mut patches) = (Catalogue::new(&files), Patches::default());
        let names: HashSet<&str> = trees.iter().copied().collect();
        let near = if let [only] = trees { only } else { Kind::SubTree.word() };
        let callers = Tree::naming(&files, near);
        for caller in callers.filter(|it| it.id().is_some()) {
            let is_due = |call: &&Node| {
                names.contains(caller.name) || call.subject().is_some_and(|it| names.contains(it))
            };
            for call in caller.nodes().filter(is_due) {
                if let Some(callee) = catalogue.callee(call).filter(|it| it.id().is_some()) {
                    point_call(patches.of(caller.source), call, Some(callee.name), callee.id());
                }
            }
        }
        self.commit(patches)
    }

    pub(super) fn change_kind(&mut self, tree: &str, key: u32, kind: &str) -> Result {
        check_kind(kind)?;
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        self.patch(tree, |outline, patch| {
            let entry = outline.topmost(&[key])?[0];
            let (node, old) = (entry.node, entry.node.name.value.as_str());
            if kind == Kind::Root.word() && (entry.parent.is_some() || outline.root().is_some()) {
                return refuse(message!("edit-second-root"));
            } else if old == kind {
                return Ok(());
            }
            patch.swap(node.name.span, &string(kind));
            let was_call = is_kind(node, Kind::SubTree) || is_kind(node, Kind::Slot);
            if is_kind(node, Kind::Switch) {
                node.children().iter().for_each(|child| patch.set_property(child, "is", None));
            }
            for child in node.children().iter().filter(|_| catalogue.is(node, Kind::Timeline)) {
                let times = TIMES.into_iter().filter(|it| catalogue.is_time(child, it));
                times.for_each(|it| patch.set_property(child, it, None));
            }
            let place = of_the_place(&catalogue, outline, entry);
            let is_lost = |name: &str| match catalogue.parameter(old, name) {
                _ if TIMES.contains(&name) && place.contains(&name) => false,
                _ if RESERVED_PARAMETERS.contains(&name) => was_call && name == "tree",
                None => was_call && catalogue.parameter(kind, name).is_none(),
                Some(was @ Form::Word(_)) => catalogue.parameter(kind, name) != Some(was),
                Some(_) => catalogue.parameter(kind, name).is_none(),
            };
            let names: HashSet<&str> = node.properties.iter().map(|it| &*it.0.value).collect();
            names.iter().filter(|it| is_lost(it)).for_each(|it| patch.set_property(node, it, None));
            let names_of = |kind| positional(kind).map(|it| it.name);
            let loses_kind = catalogue.built_in(kind).is_none();
            if was_call
                || catalogue.built_in(old).is_some()
                    && (loses_kind && names_of(old).next().is_some()
                        || !names_of(old).eq(names_of(kind)))
            {
                node.arguments.iter().for_each(|argument| patch.erase(argument.span));
            }
            for (name, value) in
                starting_values(&catalogue, kind).filter(|it| !names.contains(it.0))
            {
                patch.set_property(node, name, Some(value));
            }
            Ok(())
        })
    }

    pub(super) fn pin(&mut self, tree: &str, key: u32, at: Option<[f64; 2]>) -> Result {
        let Some([x, y]) = at else {
            self.patch(tree, |outline, patch| {
                let pins = outline.tree.pins().filter(|pin| pin.0 == key);
                pins.for_each(|(_, line)| patch.delete(line));
                Ok(())
            })?;
            return self.tidy(tree, &HashSet::new());
        };
        if !(x.abs() < 1e9 && y.abs() < 1e9) {
            return refuse(message!("edit-pin-too-far"));
        }
        let line = format!("at {key} {} {}", x.round() as i64, y.round() as i64);
        let was_pinned = self.patch(tree, |outline, patch| {
            outline.get(key)?;
            let old = outline.tree.pins().filter(|pin| pin.0 == key).last();
            Ok(old.map(|(_, old)| patch.rewrite(old, &line)).is_some())
        })?;
        if was_pinned { Ok(()) } else { self.add_line(tree, "layout", &line) }
    }

    /// Adds a line to a tree's `blackboard` or `layout`, which is made if need be.
    pub(super) fn add_line(&mut self, tree: &str, section: &'static str, line: &str) -> Result {
        self.patch(tree, |outline, patch| {
            let last = outline.tree.sections(section).last();
            patch.spread(&[outline.tree.node].into_iter().chain(last).collect::<Vec<_>>());
            Ok(())
        })?;
        self.patch(tree, |outline, patch| {
            let tree = outline.tree;
            let first = tree.node.children().first().filter(|_| section == "blackboard");
            match tree.sections(section).last() {
                Some(section) => patch.insert(section, None, line),
                None => {
                    let block = format!("{section} {{\n{}\n}}", patch.nested(line));
                    patch.insert(tree.node, first, &block);
                }
            }
            Ok(())
        })
    }
}

/// Values for the numbers that a new node must have, so that it starts without an error.
pub(super) fn starting_values(
    catalogue: &Catalogue<'_>,
    kind: &str,
) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let parameters = catalogue.built_in(kind).into_iter().flat_map(|info| info.parameters);
    parameters.filter(|it| it.omitted == Omitted::Required).filter_map(|it| match it.form {
        Form::Value(Type::Float) => Some((it.name, "1.0")),
        Form::Value(Type::Int) => Some((it.name, "0")),
        Form::Expression if it.name == "case" => Some((it.name, "0")),
        _ => None,
    })
}

/// Makes a `SubTree` call the tree with this name and id.
pub(super) fn point_call(
    patch: &mut Patch<'_>,
    call: &Node,
    name: Option<&str>,
    id: Option<arbory_runtime::TreeId>,
) {
    if call.subject() != name {
        set_argument(patch, call, 0, name.map(string).as_deref());
    }
    if crate::source::tree_id(call.property("tree")) != id || id.is_none() {
        patch.set_property(call, "tree", id.map(|id| id.to_string()).as_deref());
    }
}

pub(super) fn set_argument(patch: &mut Patch<'_>, node: &Node, index: usize, value: Option<&str>) {
    let given = &node.arguments;
    match (given.get(index), value) {
        (Some(old), Some(value)) => patch.swap(old.span, value),
        (Some(old), None) if index + 1 < given.len() => patch.swap(old.span, BLANK),
        (Some(old), None) => {
            let blanks = given[..index].iter().rev().take_while(|it| text_of(Some(it)) == Some(""));
            blanks.chain([old]).for_each(|argument| patch.erase(argument.span));
        }
        (None, Some(value)) => {
            let blanks = format!("{BLANK} ").repeat(index - given.len());
            patch.add_after(given.last().map_or(node.name.span, |it| it.span), &(blanks + value));
        }
        (None, None) => {}
    }
}

pub(super) fn check_kind(kind: &str) -> Result {
    match kind.trim() {
        "" => refuse(message!("edit-no-kind")),
        "blackboard" | "layout" => refuse(message!("edit-section-as-kind", word = quote(kind))),
        _ => Ok(()),
    }
}
