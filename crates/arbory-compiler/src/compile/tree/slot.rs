//! Checks a `Slot` node, and a tree that says that it fits a slot.

use arbory_runtime::Scope;
use arbory_runtime::blob::{NodeData, Target};
use arbory_runtime::kinds::KindInfo;

use super::arguments::common_properties;
use super::node::{NodeCompiler, Properties};
use crate::asset::{KeyAsset, NodeAsset, Spanned};
use crate::diagnostic::Diagnostic;
use crate::names::Lookup;
use crate::report::{list, quote};

const UNKNOWN_SLOT: (&str, &str, &str) =
    ("unknown-slot", "slot", "declare it beside the trees: `slot NAME`");

impl NodeCompiler<'_, '_> {
    /// Fills in a `Slot` node, unless its slot cannot be found.
    pub fn slot(
        &mut self,
        asset: &NodeAsset,
        info: &KindInfo,
        mut properties: Properties<'_>,
        node: &mut NodeData,
    ) -> Option<()> {
        let Some((name, extra)) = asset.arguments.split_first() else {
            let (message, help) =
                ("`Slot` does not say which slot it is", "write `Slot NAME run=…`");
            self.report.error("missing-parameter", asset.kind.span, message, help);
            return None;
        };
        let name = (self.name("Slot", "a slot", name)?, name.span);
        let unknown = match self.catalogue.trees.names.get(name.0) {
            Lookup::Found(_) => (
                UNKNOWN_SLOT.0,
                UNKNOWN_SLOT.1,
                "that is a tree: write `Slot SLOT run=TREE`, or call it with `SubTree`",
            ),
            _ => UNKNOWN_SLOT,
        };
        let slots = &self.definitions.slots;
        let slot = &slots.all[self.report.find(&slots.names, name, unknown)?];
        self.affords(asset, slot, &properties).then_some(())?;
        let mut bindings = Vec::new();
        for parameter in &slot.parameters {
            let given = properties.remove(parameter.name.as_str()).map(|(_, setting)| setting);
            bindings
                .extend(self.input(parameter, given).map(|expr| (parameter.name.clone(), expr)));
        }
        let strays: Vec<_> =
            properties.extract_if(.., |name, _| info.slot(name).is_none()).collect();
        for &(stray, (span, _)) in &strays {
            let names = slot.parameters.iter().map(|it| it.name.as_str());
            let names = list(["run"].into_iter().chain(names), "or");
            let otherwise = format!("write {names}, or declare it in the slot, as a `param`");
            let known = slot.parameters.iter().map(|it| it.name.as_str());
            let known =
                known.chain(info.parameters.iter().map(|it| it.name)).chain(common_properties());
            let help = self.report.suggest(stray, known, &otherwise);
            let message = format!("slot {} has no parameter {}", quote(&slot.name), quote(stray));
            self.report.error("unknown-parameter", span, message, help);
        }
        // What is stray was most likely meant for a `run` that is missing.
        (strays.is_empty() || properties.contains_key("run")).then_some(())?;
        node.arguments = self.built_in_arguments(asset, info, extra, properties);
        (node.kind, node.target) = (info.kind, Target::Slot { name: slot.name.clone(), bindings });
        Some(())
    }

    /// Checks that a tree with these keys fits the slot that it names.
    pub fn check_fit(&mut self, name: &Spanned<String>, keys: &[KeyAsset]) {
        let slots = &self.definitions.slots;
        let found = self.report.find(&slots.names, (&name.value, name.span), UNKNOWN_SLOT);
        let Some(slot) = found.map(|it| &slots.all[it]) else { return };
        for KeyAsset { key, span, .. } in keys {
            let (slot_name, key_name) = (quote(&slot.name), quote(&key.name));
            let parameter = self.definitions.slot_parameters.get(&(&slot.name, &key.name));
            let (message, help) = match parameter {
                None if key.scope != Scope::Param => continue,
                Some(_) if key.scope != Scope::Param => {
                    let message = format!(
                        "slot {slot_name} has a parameter {key_name}, but this key does not get \
                         its value"
                    );
                    let help = "give the key `scope=param`, or another name";
                    self.report.warning("unbound-key", *span, message, help);
                    continue;
                }
                Some(&wanted) if wanted == key.ty => continue,
                Some(&wanted) => {
                    let [wanted, given] =
                        [wanted, key.ty].map(|ty| self.environment.vocabulary.spell_type(ty));
                    (
                        format!(
                            "{key_name} has type {given} here, but type {wanted} in slot {slot_name}"
                        ),
                        "give both one type".into(),
                    )
                }
                None => {
                    let known = slot.parameters.iter().map(|it| it.name.as_str());
                    let otherwise = "add it to the slot, or give the key `scope=local`";
                    (
                        format!("slot {slot_name} has no parameter {key_name}"),
                        self.report.suggest(&key.name, known, otherwise),
                    )
                }
            };
            self.report.add(
                Diagnostic::error("misfit", *span, message, help)
                    .also(name.span, "the tree says that it fits"),
            );
        }
    }
}
