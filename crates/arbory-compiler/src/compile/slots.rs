//! Checks slots: their declarations, the `Slot` nodes, and the trees that are said to fit them.

use std::collections::{BTreeSet, HashMap};

use arbory_runtime::blob::{Argument, Expr, KeyData, NodeData, Op, Target, Term, TreeData};
use arbory_runtime::kinds::{Kind, KindInfo};
use arbory_runtime::{Declaration, Scope, TreeId, Type, Value};

use super::arguments::common_properties;
use super::catalogue::Catalogue;
use super::node::{NodeCompiler, Properties};
use super::unit::{Unit, operands_of, position_of, provisional_id};
use crate::asset::{DeclarationAsset, KeyAsset, NodeAsset, Span, Spanned};
use crate::diagnostic::Diagnostic;
use crate::expression::Declarations;
use crate::names::Lookup;
use crate::report::{Report, list, quote};

const UNKNOWN_SLOT: (&str, &str, &str) =
    ("unknown-slot", "slot", "declare it beside the trees: `slot NAME`");

/// The positions of the trees that say that they fit each slot.
pub(crate) struct Fitting<'a>(HashMap<&'a str, Vec<usize>>);

impl<'a> Fitting<'a> {
    pub(super) fn new(units: &[Unit<'a>]) -> Self {
        let mut trees: HashMap<&str, Vec<usize>> = HashMap::new();
        for (position, unit) in units.iter().enumerate() {
            unit.asset
                .fits
                .iter()
                .for_each(|slot| trees.entry(&slot.value).or_default().push(position));
        }
        Self(trees)
    }

    fn of(&self, slot: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.0.get(slot).into_iter().flatten().copied()
    }

    pub(super) fn ids(&self, slot: &str) -> Vec<TreeId> {
        self.of(slot).map(provisional_id).collect()
    }

    /// The positions of the trees that a `SubTree` or a `Slot` may run.
    pub fn callees(&self, node: &NodeData) -> Vec<usize> {
        match &node.target {
            Target::Tree { id, .. } => vec![position_of(*id)],
            Target::Slot { name, .. } => self.of(name).collect(),
            Target::None | Target::Game(_) => Vec::new(),
        }
    }
}

/// The rules that a slot does not share with the game's nodes.
pub(super) fn check_declaration(asset: &DeclarationAsset, report: &mut Report) {
    let Declaration { name, parameters, .. } = &asset.declaration;
    if name.is_empty() || name.contains(char::is_control) {
        let message = format!("a slot cannot be named {}", quote(name));
        report.error("bad-name", asset.span, message, "give it a name of visible characters");
    }
    for (position, parameter) in parameters.iter().enumerate() {
        if Kind::Slot.info().is_some_and(|info| info.slot(&parameter.name).is_some()) {
            let span = asset.parameter_spans.get(position).copied().unwrap_or(asset.span);
            let message = format!(
                "parameter {} of {} has a reserved name",
                quote(&parameter.name),
                quote(name)
            );
            report.error(
                "reserved-name",
                span,
                message,
                "rename it; a `Slot` already has `run` and `dynamic`",
            );
        }
    }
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
            let (message, help) =
                ("`Slot` does not say which slot it is", "write `Slot NAME run=…`");
            self.report.error("missing-parameter", asset.kind.span, message, help);
            return None;
        };
        let name = (self.name("Slot", "a slot", name)?, name.span);
        let unknown = match self.catalogue.names.get(name.0) {
            Lookup::Found(_) => (
                UNKNOWN_SLOT.0,
                UNKNOWN_SLOT.1,
                "that is a tree: write `Slot SLOT run=TREE`, or call it with `SubTree`",
            ),
            _ => UNKNOWN_SLOT,
        };
        let slot = self.report.find(&self.definitions.slots, name, unknown)?;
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
        let Some(slot) =
            self.report.find(&self.definitions.slots, (&name.value, name.span), UNKNOWN_SLOT)
        else {
            return;
        };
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

/// Checks that the trees which are named for a `Slot`, or for a key that one runs, fit it.
///
/// A key is run by its own tree's `Slot`s or, if there are none, by those of the trees that share it.
pub(super) fn check_literals(
    units: &mut [Unit<'_>],
    catalogue: &Catalogue<'_>,
    declared: &Declarations<'_>,
    report: &mut Report,
) {
    let mut shared: HashMap<(Scope, &str), BTreeSet<&str>> = HashMap::new();
    let mut own: HashMap<(usize, &str), BTreeSet<&str>> = HashMap::new();
    let mut faulty = Vec::new();
    let mut check =
        |tree: usize, value: &Value, slots: &BTreeSet<&str>, span: Span, report: &mut Report| {
            let Value::Tree(Some(id)) = value else { return };
            let Some(&Some(named)) = catalogue.ids.get(id) else { return };
            let named = &catalogue.project.trees[named];
            // A `fits` that names no slot has an error of its own.
            let may_fit = |slot: &str| {
                slots.contains(slot) || !matches!(declared.get(slot), Lookup::Found(_))
            };
            if named.broken || named.fits.as_ref().is_some_and(|it| may_fit(&it.value)) {
                return;
            }
            let message = format!(
                "tree {} does not fit slot {}",
                quote(&named.name.value),
                list(slots.iter().copied(), "or")
            );
            let fits = quote(&format!("fits={}", slots.first().unwrap_or(&"")));
            let error = Diagnostic::error(
                "misfit",
                span,
                message,
                format!("give that tree {fits}, or name another"),
            );
            report.add(error.also(named.name.span, "the tree"));
            faulty.push(tree);
        };
    for (tree, unit) in units.iter().enumerate() {
        for (node, slot) in unit.data.slots() {
            for term in results(&unit.data, unit.data.nodes[node].argument("run")) {
                match term {
                    Term::Constant(value) => {
                        let span = unit.blame(node, report).span_of("run");
                        check(tree, value, &[slot].into(), span, report);
                    }
                    Term::Key(key) => {
                        let KeyData { name, scope, .. } = &unit.data.keys[*key as usize];
                        own.entry((tree, name)).or_default().insert(slot);
                        if !matches!(scope, Scope::Local | Scope::Param) {
                            shared.entry((*scope, name)).or_default().insert(slot);
                        }
                    }
                    _ => {}
                }
            }
        }
    }
    for (tree, unit) in units.iter().enumerate() {
        let slots_of = |key: &KeyData| {
            let name = key.name.as_str();
            let slots = own.get(&(tree, name)).or_else(|| shared.get(&(key.scope, name)));
            slots.filter(|_| key.ty == Type::Tree).cloned()
        };
        for KeyAsset { key, span, named } in unit.keys {
            let Some((default, slots)) = key.default.as_ref().zip(slots_of(key)) else { continue };
            let written = named.as_ref().and_then(|it| it.default.first());
            report.enter_tree(&unit.data.name);
            check(tree, default, &slots, written.map_or(*span, |it| it.span), report);
        }
        for (position, node) in unit.data.nodes.iter().enumerate() {
            let (Kind::SetBlackboard, Some(&Argument::Key(key))) =
                (node.kind, node.argument("key"))
            else {
                continue;
            };
            let Some(slots) = slots_of(&unit.data.keys[key as usize]) else { continue };
            for term in results(&unit.data, node.argument("value")) {
                if let Term::Constant(value) = term {
                    let span = unit.blame(position, report).asset.arguments[1].span;
                    check(tree, value, &slots, span, report);
                }
            }
        }
    }
    faulty.into_iter().for_each(|tree| units[tree].sound = false);
}

/// The terms whose values an argument may have: its last, or the sides of its `? :`s.
fn results<'e>(tree: &TreeData, argument: Option<&'e Argument>) -> Vec<&'e Term> {
    let Some(Argument::Expr(Expr { terms, .. })) = argument else { return Vec::new() };
    let mut stack: Vec<Vec<&Term>> = Vec::new();
    for term in terms {
        let taken = operands_of(term, tree);
        let operands = stack.split_off(stack.len() - taken);
        stack.push(if *term == Term::Op(Op::Select) { operands[1..].concat() } else { vec![term] });
    }
    stack.pop().unwrap_or_default()
}
