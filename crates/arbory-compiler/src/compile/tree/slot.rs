//! Checks a `Slot` node, and a tree that says that it fits a slot.

use arbory_messages::{Message, any_of, message, quote};
use arbory_runtime::Scope;
use arbory_runtime::blob::{NodeData, Target};
use arbory_runtime::kinds::KindInfo;

use super::arguments::common_properties;
use super::node::{NodeCompiler, Properties};
use crate::asset::{KeyAsset, NodeAsset, Spanned};
use crate::diagnostic::Diagnostic;
use crate::names::Lookup;

fn unknown_slot() -> (&'static str, &'static str, Message) {
    ("unknown-slot", "slot", message!("check-declare-slot"))
}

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
            let (message, help) = (message!("check-which-slot"), message!("check-which-slot-help"));
            self.report.error("missing-parameter", asset.kind.span, message, help);
            return None;
        };
        let name = (self.name("Slot", message!("check-a-slot"), name)?, name.span);
        let mut unknown = unknown_slot();
        if let Lookup::Found(_) = self.catalogue.trees.names.get(name.0) {
            unknown.2 = message!("check-tree-not-slot");
        }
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
            let names = any_of(["run"].into_iter().chain(names));
            let otherwise = message!("check-no-slot-parameter-help", names = names);
            let known = slot.parameters.iter().map(|it| it.name.as_str());
            let known =
                known.chain(info.parameters.iter().map(|it| it.name)).chain(common_properties());
            let help = self.report.suggest(stray, known, otherwise);
            let message =
                message!("check-no-slot-parameter", slot = quote(&slot.name), name = quote(stray));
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
        let found = self.report.find(&slots.names, (&name.value, name.span), unknown_slot());
        let Some(slot) = found.map(|it| &slots.all[it]) else { return };
        for KeyAsset { key, span, .. } in keys {
            let (slot_name, key_name) = (quote(&slot.name), quote(&key.name));
            let parameter = self.definitions.slot_parameters.get(&(&slot.name, &key.name));
            let (message, help) = match parameter {
                None if key.scope != Scope::Param => continue,
                Some(_) if key.scope != Scope::Param => {
                    let message =
                        message!("check-unbound-key", slot_name = slot_name, key_name = key_name);
                    let help = message!("check-unbound-key-help");
                    self.report.warning("unbound-key", *span, message, help);
                    continue;
                }
                Some(&wanted) if wanted == key.ty => continue,
                Some(&wanted) => {
                    let [wanted, given] =
                        [wanted, key.ty].map(|ty| self.environment.vocabulary.spell_type(ty));
                    (
                        message!(
                            "check-slot-type",
                            key_name = key_name,
                            given = given,
                            wanted = wanted,
                            slot_name = slot_name
                        ),
                        message!("check-slot-type-help"),
                    )
                }
                None => {
                    let known = slot.parameters.iter().map(|it| it.name.as_str());
                    let otherwise = message!("check-add-to-slot");
                    (
                        message!("check-no-slot-parameter", slot = slot_name, name = key_name),
                        self.report.suggest(&key.name, known, otherwise),
                    )
                }
            };
            self.report.add(
                Diagnostic::error("misfit", *span, message, help)
                    .also(name.span, message!("check-says-it-fits")),
            );
        }
    }
}
