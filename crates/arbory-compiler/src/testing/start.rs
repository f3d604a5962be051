//! Checks the step that starts a tree, and the values that it gives to the tree's keys.

use arbory_messages::{all_of, message, quote};
use arbory_runtime::Scope;
use arbory_runtime::blob::KeyData;

use super::calls::Properties;
use super::check::Checker;
use super::plan::Act;
use crate::asset::Spanned;
use crate::report::renamed_help;

/// Whether `start` can give a value to a key.
fn is_given(key: &KeyData) -> bool {
    matches!(key.scope, Scope::Param | Scope::Const)
}

impl<'a> Checker<'a, '_> {
    pub fn start(&mut self, name: &Spanned<String>, given: &Properties) -> Option<Act<'a>> {
        let root = self.tree(name)?;
        self.cast.start(root, name.span, self.report);
        let base = self.library.tree(self.library.base_of(root.id())).unwrap_or(root);
        let mut declared = Vec::from_iter(&self.cast.version_of(base).tree().keys);
        // A constant may be a subtree's alone.
        let shared = given.iter().filter_map(|(name, _)| self.cast.key(&name.value));
        declared.extend(shared.filter(|key| key.scope == Scope::Const));
        let mut keys = Vec::new();
        for (name, setting) in self.distinct(given) {
            match declared.iter().copied().find(|key| key.name == name.value && is_given(key)) {
                Some(key) => {
                    keys.extend(self.query((&key.name, key.ty), setting).map(|it| (key, it)))
                }
                None => self.refuse_key(root.name(), name, &declared),
            }
        }
        Some(Act::Start { tree: root.id(), base: base.id(), keys })
    }

    fn refuse_key(&mut self, tree: &str, name: &Spanned<String>, declared: &[&KeyData]) {
        let known = || declared.iter().filter(|key| is_given(key));
        let names = || known().map(|key| key.name.as_str());
        let help = match declared.iter().find(|key| key.name == name.value) {
            Some(key) if key.scope == Scope::Local => message!("test-start-local-help"),
            Some(_) => message!("test-start-shared-help"),
            None if let Some(key) = known().find(|key| key.was.contains(&name.value)) => {
                renamed_help(&key.name)
            }
            None if names().next().is_none() => message!("test-start-no-keys-help"),
            None => {
                let otherwise = message!("test-ports", names = all_of(names()));
                self.report.suggest(&name.value, names(), otherwise)
            }
        };
        let message = message!("test-start-key", tree = quote(tree), name = quote(&name.value));
        self.report.error("unknown-property", name.span, message, help);
    }
}
