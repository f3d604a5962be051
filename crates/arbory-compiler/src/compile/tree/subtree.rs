//! Checks a `SubTree` node: the tree that it calls, and its bindings.

use arbory_messages::{message, quote};
use arbory_runtime::blob::{Expr, Target};
use arbory_runtime::{Scope, TreeId};

use super::arguments::common_properties;
use super::node::{NodeCompiler, Properties};
use crate::asset::{Literal, NodeAsset, Setting, Span};
use crate::names::Lookup;
use crate::report::renamed_help;
use crate::vocabulary::unknown_tree;

impl NodeCompiler<'_, '_> {
    /// The node's target, unless its tree cannot be found.
    pub fn call(&mut self, asset: &NodeAsset, mut properties: Properties<'_>) -> Option<Target> {
        if let Some(extra) = asset.arguments.get(1) {
            let message = message!("check-subtree-arguments");
            self.report.error(
                "unexpected-argument",
                extra.span,
                message,
                message!("check-subtree-arguments-help"),
            );
        }
        let name = match asset.arguments.first() {
            Some(setting) => {
                Some((self.name("SubTree", message!("check-a-tree"), setting)?, setting.span))
            }
            None => None,
        };
        let id = properties.remove("tree").map(|(_, setting)| setting);
        let callee = match (id.filter(|id| id.value != Literal::Int(0)), name) {
            (Some(id), _) => self.callee_by_id(id, name)?,
            (None, Some(name)) => {
                self.report.find(&self.catalogue.trees.names, name, unknown_tree())?
            }
            (None, None) => {
                let message = message!("check-which-tree");
                self.report.error(
                    "missing-parameter",
                    asset.kind.span,
                    message,
                    message!("check-which-tree-help"),
                );
                return None;
            }
        };
        let id = self.catalogue.trees.working_ids[callee];
        let bindings = properties.into_iter().filter_map(|(name, (span, setting))| {
            Some((name.to_owned(), self.binding(callee, name, span, setting)?))
        });
        Some(Target::Tree { id, bindings: bindings.collect() })
    }

    fn callee_by_id(&mut self, setting: &Setting, name: Option<(&str, Span)>) -> Option<usize> {
        let id = match setting.value {
            Literal::Int(number) => u64::try_from(number).ok().and_then(TreeId::new),
            _ => None,
        };
        let Some(id) = id else {
            let message = message!("check-tree-id");
            let help = message!("check-tree-id-help");
            self.report.error("bad-tree-id", setting.span, message, help);
            return None;
        };
        let project = self.catalogue.project;
        let unreadable = |word: &str| project.unreadable_names.contains(word);
        let namesake = name.map(|(name, _)| self.catalogue.trees.names.get(name));
        let help = match (self.catalogue.trees.ids.get(&id), namesake) {
            (Some(&(callee, false)), _) => {
                self.check_name(&project.trees[callee].name.value, name);
                return Some(callee);
            }
            (Some(_), _) => None,
            _ if unreadable(&id.to_string()) || name.is_some_and(|it| unreadable(it.0)) => None,
            // The reader may have been unable to make out that tree's id.
            (_, Some(Lookup::Found(tree)))
                if project.trees[tree].broken && project.trees[tree].id.is_none() =>
            {
                None
            }
            (_, Some(Lookup::Found(tree))) => {
                let tree = &project.trees[tree];
                let (name, id) = (quote(&tree.name.value), tree.compiled_id());
                Some(match tree.id {
                    Some(_) => message!("check-has-other-id", name = name, id = id.to_string()),
                    None => message!("check-has-no-id", name = name),
                })
            }
            _ => Some(message!("check-add-file")),
        };
        let Some(help) = help else {
            self.report.excuse();
            return None;
        };
        let message = match name {
            Some((name, _)) => {
                message!("check-no-named-id", id = id.to_string(), name = quote(name))
            }
            None => message!("check-no-id", id = id.to_string()),
        };
        self.report.error("unknown-tree", setting.span, message, help);
        None
    }

    fn check_name(&mut self, actual: &str, written: Option<(&str, Span)>) {
        if let Some((written, span)) = written.filter(|(written, _)| *written != actual) {
            let (actual, written) = (quote(actual), quote(written));
            let message = message!("check-stale-name", actual = actual, written = &written);
            let help = message!("check-stale-name-help", written = written);
            self.report.warning("stale-name", span, message, help);
        }
    }

    fn binding(
        &mut self,
        callee: usize,
        name: &str,
        span: Span,
        setting: &Setting,
    ) -> Option<Expr> {
        let blackboard = self.catalogue.blackboard(callee);
        let is_param = |(key, _): (u32, _)| blackboard.keys[key as usize].key.scope == Scope::Param;
        let help = match blackboard.names.get(name) {
            Lookup::Found(key) if is_param(key) => {
                return self.environment.parameter(name, key.1, setting, self.report);
            }
            Lookup::Found(_) => message!("check-make-param"),
            Lookup::Excused => {
                self.report.excuse();
                return None;
            }
            Lookup::Unknown if let Some(new) = blackboard.names.present_name(name) => {
                renamed_help(new)
            }
            Lookup::Unknown => {
                let known = blackboard.names.matching(is_param).chain(common_properties());
                self.report.suggest(name, known, message!("check-declare-param"))
            }
        };
        let tree = quote(&self.catalogue.project.trees[callee].name.value);
        let message = message!("check-no-param", name = quote(name), tree = tree);
        self.report.error("unknown-parameter", span, message, help);
        None
    }
}
