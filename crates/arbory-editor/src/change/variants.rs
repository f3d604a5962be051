//! Edits to variants, and to the defaults of constants.

use arbory_compiler::text::syntax::Node;
use arbory_messages::{message, quote};

use super::gesture::{Gesture, Patches};
use super::keys::NewKey;
use crate::catalogue::Catalogue;
use crate::outline::{Key, Tree};
use crate::patch::Patch;
use crate::refused::{Result, refuse};
use crate::source::text_of;
use crate::spelling::{
    braced_names, quoted, shown_change, shown_default, string, typed_any, with_value,
};
use crate::stated::Stated;

impl Gesture<'_> {
    pub(super) fn create_variant(&mut self, of: &str, name: &str) -> Result {
        self.check_new_names(&[name.into()])?;
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        let parent = catalogue.tree(of)?;
        if catalogue.constants(parent).next().is_none() {
            return refuse(message!("variant-no-constants", tree = quote(of)));
        }
        self.edited.get_or_insert_with(|| of.into());
        let id = self.fresh_ids(1)?[0];
        self.append(parent.source, &format!("variant {} id={id} of={}", string(name), string(of)))
    }

    pub(super) fn set_parent(&mut self, variant: &str, of: &str) -> Result {
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        let above = std::iter::successors(Some(catalogue.tree(of)?), |it| {
            catalogue.tree(it.parent()?).ok()
        });
        // The project may have a circle already.
        if above.take(files.project().trees.len()).any(|it| it.name == variant) {
            return refuse(message!("variant-of-itself", name = quote(variant)));
        }
        self.patch_variant(variant, |tree, patch| {
            patch.set_property(tree.node, "of", Some(&string(of)))
        })
    }

    pub(super) fn set_constant(
        &mut self,
        tree: &str,
        constant: &str,
        text: Option<&str>,
    ) -> Result {
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        let top = catalogue.tree(tree)?;
        self.edited.get_or_insert_with(|| tree.into());
        let holders = Vec::from_iter(catalogue.constants(top).filter(|it| it.1.name == constant));
        match (text, holders.first()) {
            (None, _) if top.is_variant() => self.reset_constant(tree, constant),
            (_, None) => refuse(message!("edit-no-key", tree = quote(tree), key = quote(constant))),
            (Some(text), Some(&(_, key))) if top.is_variant() => {
                let old = line_of(top, constant);
                if old.is_some_and(|it| shown_change(it, top.source.text()) == text) {
                    return Ok(());
                }
                let note = old.and_then(|it| text_of(it.property("note")));
                self.write_constant(tree, constant, &new_line(&catalogue, key, text, note)?)
            }
            _ => self.set_defaults(&holders, text.unwrap_or_default()),
        }
    }

    /// The trees that state a default must agree on it, so all of those get the new one.
    fn set_defaults(&mut self, holders: &[(Tree<'_>, Key<'_>)], default: &str) -> Result {
        let states = |(tree, key): &&(Tree<'_>, Key<'_>)| {
            !shown_default(*key, tree.source.text()).is_empty()
        };
        let stating = Vec::from_iter(holders.iter().filter(states));
        for (tree, key) in if stating.is_empty() { vec![&holders[0]] } else { stating } {
            let new = NewKey {
                name: key.name,
                ty: &key.type_name(),
                scope: key.scope_name(),
                default,
                tree_only: true,
            };
            self.set_key(tree.name, Some(key.name), new)?;
        }
        Ok(())
    }

    fn write_constant(&mut self, variant: &str, constant: &str, line: &str) -> Result {
        self.patch_variant(variant, |tree, patch| {
            if line_of(tree, constant).is_none() {
                patch.spread(&[tree.node]);
            }
        })?;
        self.patch_variant(variant, |tree, patch| match line_of(tree, constant) {
            Some(old) => patch.rewrite(old, line),
            None => patch.insert(tree.node, None, line),
        })
    }

    fn reset_constant(&mut self, variant: &str, constant: &str) -> Result {
        self.patch_variant(variant, |tree, patch| {
            tree.changes()
                .iter()
                .filter(|it| it.name.value == constant)
                .for_each(|it| patch.delete(it));
        })?;
        self.patch_variant(variant, |tree, patch| {
            if patch.is_hollow(tree.node) {
                patch.remove_braces(tree.node);
            }
        })
    }

    fn patch_variant(
        &mut self,
        name: &str,
        work: impl for<'a> FnOnce(Tree<'a>, &mut Patch<'a>),
    ) -> Result {
        self.edited.get_or_insert_with(|| name.into());
        let (files, mut patches) = (self.files.clone(), Patches::default());
        let tree = Tree::named(&files, name)?;
        if !tree.is_variant() {
            return refuse(message!("variant-is-tree", name = quote(name)));
        }
        work(tree, patches.of(tree.source));
        self.commit(patches)
    }
}

fn line_of<'a>(variant: Tree<'a>, constant: &str) -> Option<&'a Node> {
    variant.changes().iter().find(|it| it.name.value == constant)
}

/// A variant's line for a value that was typed. A line must state one, so nothing at all is the type's zero.
fn new_line(
    catalogue: &Catalogue<'_>,
    key: Key<'_>,
    text: &str,
    note: Option<&str>,
) -> Result<String> {
    let (start, note) =
        (string(key.name), note.map(|it| format!(" note={}", quoted(it))).unwrap_or_default());
    Ok(match Stated::read(catalogue, &key.type_name(), text)? {
        Stated::BuiltIn(ty, _) => {
            with_value(&start, Some(&typed_any(catalogue.vocabulary(), ty, text)?), &note)
        }
        Stated::Named { is_list: true, default, .. } => {
            format!("{start}{note} {}", braced_names(default.iter().flatten()))
        }
        Stated::Named { of, default, .. } => {
            let zero = || {
                catalogue.written_enum(&of).and_then(|it| it.definition.members.first().cloned())
            };
            let name = default.and_then(|it| it.into_iter().next()).or_else(zero);
            format!("{start} {}{note}", string(name.as_deref().unwrap_or("none")))
        }
    })
}
