//! Makes a branch a tree of its own, which behaves as the branch did.

use std::collections::HashSet;

use arbory_compiler::asset::KeyAsset;
use arbory_compiler::text::FORMAT_VERSION;
use arbory_compiler::text::syntax::Node;
use arbory_messages::{message, quote};
use arbory_runtime::kinds::{Form, Kind};
use arbory_runtime::{RESERVED_PARAMETERS, Scope};

use super::gesture::Gesture;
use super::structure::unpin;
use super::trees::{folder_of, tree_header};
use super::wrapping::spelling;
use crate::catalogue::Catalogue;
use crate::outline::{Outline, branch, is_kind};
use crate::refused::{Result, refuse};
use crate::spelling::{setting, string};
use crate::stated::Stated;

/// What the new tree needs of the old one's blackboard.
#[derive(Default)]
struct Interface {
    declarations: Vec<String>,
    /// The shared keys that nothing else in the old tree names, whose lines move to the new one.
    moved: Vec<String>,
    /// The call's properties, each after a space.
    bindings: String,
}

impl Gesture<'_> {
    pub(super) fn extract(&mut self, tree: &str, nodes: &[u32], name: &str) -> Result {
        self.check_new_names(&[name.into()])?;
        let key = self.gather(tree, nodes)?;
        let at = self.slot_of(tree, key)?;
        let call = self.add(tree, at, Kind::SubTree.word())?;
        self.hand_over_place(tree, key, call)?;
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        let home = catalogue.tree(tree)?;
        let mut interface = interface(&catalogue, &Outline::new(home), key)?;
        for name in &interface.moved {
            let line = self.patch(tree, |it, patch| Ok(patch.cut(it.tree.key(name)?.line)))?;
            interface.declarations.push(line);
            self.drop_hollow_blackboard(tree)?;
        }
        let id = self.fresh_ids(1)?[0];

        let text = self.patch(tree, |outline, patch| {
            let (call, top) = (outline.get(call)?.node, outline.get(key)?);
            patch.add_after(call.name.span, &string(name));
            patch.add_after(call.head, &format!("tree={id}{}", interface.bindings));
            unpin(outline, patch, &[top]);

            let root = outline.new_ids().draw();
            let branch = patch.cut(top.node);
            let mut body = format!("Root id={root} {{\n{}\n}}", patch.nested(&branch));
            if !interface.declarations.is_empty() {
                let keys = patch.nested(&interface.declarations.join("\n"));
                body = format!("blackboard {{\n{keys}\n}}\n{body}");
            }
            let (header, body) = (tree_header(name, id, home.kind(), None), patch.nested(&body));
            Ok(patch.placed(&format!("format {FORMAT_VERSION}\n\n{header} {{\n{body}\n}}\n"), ""))
        })?;
        self.write_new(folder_of(home.source.path()), name, &text)?;
        self.tidy(tree, &HashSet::new())?;
        self.complete_calls(&[name])
    }

    /// The one branch that does what these do. Several are put under a node like their parent.
    fn gather(&mut self, tree: &str, nodes: &[u32]) -> Result<u32> {
        let groups = self.neighbours(tree, nodes)?;
        let [group] = &groups[..] else { return refuse(message!("extract-apart")) };
        if let [only] = group[..] {
            return Ok(only);
        }
        let (parent, kind) = self.patch(tree, |outline, _| {
            let parent = outline.parent(outline.get(group[0])?);
            let kinds =
                [Kind::Sequence, Kind::Selector, Kind::PrioritySelector, Kind::PacedSequence];
            let found = parent.and_then(|it| {
                Some((it.key, kinds.into_iter().find(|&kind| is_kind(it.node, kind))?))
            });
            found.map_or_else(|| refuse(message!("extract-apart")), Ok)
        })?;
        let top = self.wrap_together(tree, group, kind.word())?;
        self.patch(tree, |outline, patch| {
            for name in ["dynamic", "overlap"] {
                patch.set_property(
                    outline.get(top)?.node,
                    name,
                    spelling(patch, outline.get(parent)?.node, name).as_deref(),
                );
            }
            Ok(top)
        })
    }
}

fn interface(catalogue: &Catalogue<'_>, outline: &Outline<'_>, key: u32) -> Result<Interface> {
    let (tree, top) = (outline.tree, outline.get(key)?.node);
    if branch(top).any(|node| is_kind(node, Kind::End)) {
        return refuse(message!("extract-end"));
    }
    let inside: HashSet<*const Node> = branch(top).map(std::ptr::from_ref).collect();
    let keys_named = |within: bool| -> HashSet<&str> {
        let nodes =
            tree.nodes().filter(|&node| inside.contains(&std::ptr::from_ref(node)) == within);
        nodes.flat_map(|node| catalogue.mentions(node)).map(|mention| mention.name()).collect()
    };
    let (mut used, still_used) = (keys_named(true), keys_named(false));
    // A draft calls nothing, so an agent would lose any key that went with it.
    let is_draft = outline.upwards(outline.get(key)?).last().map(|it| it.key) != outline.root();
    let assets = &tree.source.assets().0.trees;
    let asset = assets.iter().find(|it| it.name.value == tree.name);
    if let Some(name) =
        asset.iter().flat_map(|it| &it.unreadable_keys).find(|it| used.contains(&***it))
    {
        return refuse(message!("extract-broken-key", key = quote(name)));
    }
    let mut interface = Interface::default();
    for KeyAsset { key, named, .. } in asset.iter().flat_map(|it| &it.keys) {
        if !used.remove(key.name.as_str()) {
            continue;
        }
        let is_private = matches!(key.scope, Scope::Local | Scope::Param);
        if is_private && RESERVED_PARAMETERS.contains(&key.name.as_str()) {
            return refuse(message!("extract-reserved-key", key = quote(&key.name)));
        } else if is_private {
            let value = setting(&key.name, Form::Value(key.ty), true);
            interface.bindings += &format!(" {}={value}", string(&key.name));
        } else if !is_draft && !still_used.contains(key.name.as_str()) {
            interface.moved.push(key.name.clone());
            continue;
        }
        let scope = if is_private { Scope::Param } else { key.scope };
        let stated = Stated::as_read(key.ty, key.default.as_ref(), named.as_ref());
        let was = if is_private { &[][..] } else { &key.was };
        interface.declarations.push(stated.key(&key.name, scope, was, None));
    }
    Ok(interface)
}
