//! Checks that the trees which are named for a slot fit it.

use std::collections::{BTreeSet, HashMap};

use arbory_messages::{any_of, message, quote};
use arbory_runtime::blob::{Argument, Expr, KeyData, Op, Term, TreeData};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Scope, Type, Value};

use super::catalogue::Catalogue;
use super::unit::{Unit, operands_of};
use crate::asset::{KeyAsset, Span};
use crate::diagnostic::Diagnostic;
use crate::names::Lookup;
use crate::report::Report;

/// Checks that the trees which are named for a `Slot`, or for a key that one runs, fit it.
///
/// A key is run by its own tree's `Slot`s or, if there are none, by those of the trees that share it.
pub(super) fn check_literals(units: &mut [Unit], catalogue: &Catalogue<'_>, report: &mut Report) {
    let mut shared: HashMap<(Scope, &str), BTreeSet<&str>> = HashMap::new();
    let mut own: HashMap<(usize, &str), BTreeSet<&str>> = HashMap::new();
    let mut faulty = Vec::new();
    let mut check = |tree: usize,
                     value: &Value,
                     slots: &BTreeSet<&str>,
                     span: Span,
                     report: &mut Report| {
        let Value::Tree(Some(id)) = value else { return };
        let Some(named) = catalogue.trees.only_with(*id) else { return };
        let (fits, named) = (catalogue.fits(named), &catalogue.project.trees[named]);
        // A `fits` that names no slot has an error of its own.
        let may_fit = |slot: &str| {
            slots.contains(slot)
                || !matches!(catalogue.definitions.slots.get(slot), Lookup::Found(_))
        };
        if named.broken || fits.is_some_and(|it| may_fit(&it.value)) {
            return;
        }
        let message = message!(
            "check-misfit",
            tree = quote(&named.name.value),
            slots = any_of(slots.iter().copied())
        );
        let fits = quote(&format!("fits={}", slots.first().unwrap_or(&"")));
        let error =
            Diagnostic::error("misfit", span, message, message!("check-misfit-help", fits = fits));
        report.add(error.also(named.name.span, message!("check-the-tree")));
        faulty.push(tree);
    };
    for (tree, unit) in units.iter().enumerate() {
        for (node, slot) in unit.slots() {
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
    let has_tree_keys = |it: &(_, &Unit)| it.1.data.keys.iter().any(|key| key.ty == Type::Tree);
    for (tree, unit) in units.iter().enumerate().filter(has_tree_keys) {
        let slots_of = |key: &KeyData| {
            let name = key.name.as_str();
            let slots = own.get(&(tree, name)).or_else(|| shared.get(&(key.scope, name)));
            slots.filter(|_| key.ty == Type::Tree).cloned()
        };
        for KeyAsset { key, span, named } in &unit.keys {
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
