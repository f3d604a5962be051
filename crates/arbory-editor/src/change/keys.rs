//! Edits to blackboards.

use arbory_runtime::blob::Op;
use arbory_runtime::kinds::Form;
use arbory_runtime::{RESERVED_PARAMETERS, Scope};

use super::renaming::replace;
use super::was::{self, Named};
use super::{Gesture, Patches};
use crate::catalogue::{Catalogue, Mention, mentions_in};
use crate::outline::{Key, Tree, earlier_names, statements, text_of};
use crate::patch::Patch;
use crate::spelling::{one_of, shown_default, string};
use crate::stated::Stated;
use crate::{Result, refuse};
use arbory_compiler::expression::{is_keyword, is_name};
use arbory_compiler::report::quote;
use arbory_compiler::text::syntax::Node;

/// A key as a form gives it.
pub(super) struct NewKey<'a> {
    pub name: &'a str,
    pub ty: &'a str,
    pub scope: &'a str,
    pub default: &'a str,
}

impl Gesture<'_> {
    pub(super) fn set_key(&mut self, tree: &str, key: Option<&str>, new: NewKey<'_>) -> Result {
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        let scope = one_of(new.scope, "a scope", Scope::ALL, Scope::word)?;
        check_name(new.name, scope)?;
        let Some(key) = key else {
            self.patch(tree, |outline, _| check_free(outline.tree, new.name))?;
            let line =
                Stated::read(&catalogue, new.ty, new.default)?.key(new.name, scope, &[""; 0], None);
            return self.add_line(tree, "blackboard", &line);
        };
        if key != new.name {
            self.spell_out(key, new.name)?;
            self.rename_key(tree, key, new.name)?;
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

    fn rename_key(&mut self, tree: &str, old: &str, new: &str) -> Result {
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        let home = catalogue.tree(tree)?;
        let scope = home.key(old)?.scope();
        let is_shared = home.key(old)?.is_shared();
        if scope != Scope::Local {
            self.check_reach(old)?;
        }
        let mut patches = Patches::default();
        for tree in Tree::naming(&files, old) {
            let is_it = |key: &Key<'_>| key.name == old && key.scope() == scope;
            let Some(key) = tree.keys().find(is_it).filter(|_| is_shared || tree.is(home)) else {
                continue;
            };
            check_free(tree, new)?;
            check_clock(&catalogue, tree, new)?;
            let patch = patches.of(tree.source);
            patch.swap(key.line.arguments[0].span, &string(new));
            self.carry_names(patch, tree, key, new);
            tree.nodes().for_each(|node| rename(patch, &catalogue.mentions(node), old, new));
        }
        if scope == Scope::Param {
            for (caller, call) in catalogue.calls_of(home) {
                for (binding, _) in call.properties.iter().filter(|it| it.0.value == old) {
                    patches.of(caller.source).swap(binding.span, &string(new));
                }
            }
        }
        for source in files.sources().filter(|_| is_shared) {
            let tests = statements(source, "test");
            let shares = |&test: &_| {
                let keys = catalogue.keys_in_test(test);
                keys.iter().find(|key| key.name == old).is_some_and(|key| key.scope() == scope)
            };
            for step in tests.filter(shares).flat_map(Node::children) {
                let set = step.arguments.first().filter(|_| step.name.value == "set");
                let set = set.map(|it| (it, Form::Key { written: true }, None));
                for (setting, form, _) in catalogue.expressions_in_step(step).into_iter().chain(set)
                {
                    rename(patches.of(source), &mentions_in(setting, form), old, new);
                }
            }
        }
        self.commit(patches)
    }

    /// Brings the `was` of a tree's keys up to date with one key's `new` name.
    fn carry_names(&self, patch: &mut Patch<'_>, tree: Tree<'_>, renamed: Key<'_>, new: &str) {
        let named = |key: Key<'_>| std::ptr::eq(key.line, renamed.line);
        let before: Vec<_> = tree
            .keys()
            .map(|key| Named {
                old: key.name,
                new: if named(key) { new } else { key.name },
                was: earlier_names(key.line),
            })
            .collect();
        let after = was::after(&before, |name| self.shipped.key(tree, renamed.scope(), name));
        for (key, was) in
            tree.keys().zip(after).filter(|(key, was)| earlier_names(key.line) != *was)
        {
            patch.set_property(key.line, "was", was::spelt(&was).as_deref());
        }
    }
}

/// A key may be called `world_time`, but would then stand where its tree now reads the clock.
fn check_clock(catalogue: &Catalogue<'_>, tree: Tree<'_>, name: &str) -> Result {
    let mut mentions = tree.nodes().flat_map(|node| catalogue.mentions(node));
    if name == Op::WorldTime.word() && mentions.any(|it| it.name() == name) {
        return refuse(format!(
            "tree {} reads the clock `{name}`, which a key of that name would hide; choose another",
            quote(tree.name)
        ));
    }
    Ok(())
}

fn rename(patch: &mut Patch<'_>, mentions: &[Mention<'_>], old: &str, new: &str) {
    let uses = mentions.iter().filter(|mention| mention.name() == old);
    replace(patch, uses.map(|mention| (mention, new.into())).collect());
}

/// A bad name would break the expressions that a rename writes it into.
pub(super) fn check_name(name: &str, scope: Scope) -> Result {
    let reason = if !is_name(name) {
        "use letters, digits and `_`, and do not start with a digit"
    } else if is_keyword(name) {
        "that word has a meaning of its own in expressions"
    } else if scope == Scope::Param && RESERVED_PARAMETERS.contains(&name) {
        "every node has a property of that name, so no `SubTree` could bind it"
    } else {
        return Ok(());
    };
    refuse(format!("a key cannot be named {}: {reason}", quote(name)))
}

fn check_free(tree: Tree<'_>, name: &str) -> Result {
    if tree.key(name).is_ok() {
        let (tree, name) = (quote(tree.name), quote(name));
        return refuse(format!("tree {tree} already has a key {name}; choose another name"));
    }
    Ok(())
}
