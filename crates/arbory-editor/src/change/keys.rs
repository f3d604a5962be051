//! Edits to blackboards.

use arbory_runtime::Scope;

use super::gesture::Gesture;
use super::key_names::{check_free, check_name};
use crate::catalogue::Catalogue;
use crate::clipboard::pasted_keys;
use crate::outline::{Tree, earlier_names};
use crate::patch::Patch;
use crate::refused::Result;
use crate::source::{Source, text_of};
use crate::spelling::{one_of, shown_default};
use crate::stated::Stated;

/// A key as a form gives it.
pub(super) struct NewKey<'a> {
    pub name: &'a str,
    pub ty: &'a str,
    pub scope: &'a str,
    pub default: &'a str,
    /// Whether a new name stays out of the other trees that share the key.
    pub tree_only: bool,
}

impl Gesture<'_> {
    pub(super) fn set_key(&mut self, tree: &str, key: Option<&str>, new: NewKey<'_>) -> Result {
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        let scope =
            one_of(new.scope, arbory_messages::message!("what-scope"), Scope::ALL, Scope::word)?;
        check_name(new.name, scope)?;
        let Some(key) = key else {
            check_free(catalogue.tree(tree)?, new.name)?;
            let line =
                Stated::read(&catalogue, new.ty, new.default)?.key(new.name, scope, &[""; 0], None);
            self.spell_out(&[tree], new.name)?;
            return self.add_line(tree, "blackboard", &line);
        };
        if key != new.name {
            self.rename_key(&catalogue, tree, (key, new.name), new.tree_only)?;
        }
        self.patch(tree, |outline, patch| {
            let old = outline.tree.key(new.name)?;
            let same_default = shown_default(old, outline.tree.source.text()) == new.default;
            let stated = match (same_default, old.type_name() == new.ty) {
                (true, true) => {
                    if old.scope_name() != new.scope {
                        let stated = (scope != Scope::default()).then_some(new.scope);
                        patch.set_property(old.line, "scope", stated);
                    }
                    return Ok(());
                }
                (true, false) => Stated::retyped(&catalogue, new.ty, new.default)?,
                (false, _) => Stated::read(&catalogue, new.ty, new.default)?,
            };
            let note = text_of(old.line.property("note"));
            patch.rewrite(old.line, &stated.key(new.name, scope, &earlier_names(old.line), note));
            Ok(())
        })
    }

    pub(super) fn bring_keys(&mut self, tree: &str, text: &str) -> Result {
        let pasted = Source::alone("", text.as_bytes().into());
        for key in pasted_keys(&pasted) {
            if Tree::named(&self.files, tree)?.key(key.name).is_err() {
                self.spell_out(&[tree], key.name)?;
                self.add_line(tree, "blackboard", &Patch::new(&pasted).copy(key.line))?;
            }
        }
        Ok(())
    }

    pub(super) fn delete_key(&mut self, tree: &str, key: &str) -> Result {
        self.patch(tree, |outline, patch| outline.tree.key(key).map(|key| patch.delete(key.line)))?;
        self.drop_hollow_blackboard(tree)
    }

    pub(super) fn drop_hollow_blackboard(&mut self, tree: &str) -> Result {
        self.patch(tree, |outline, patch| {
            for blackboard in outline.tree.sections("blackboard") {
                if patch.is_hollow(blackboard) {
                    patch.delete(blackboard);
                }
            }
            Ok(())
        })
    }
}
