//! Traps in the way that keys are read and written.

use std::collections::{HashMap, HashSet};

use arbory_runtime::blob::{Argument, Expr, KeyData, NodeData, Target, Term};
use arbory_runtime::kinds::Form;
use arbory_runtime::{Scope, Type};

use crate::compile::{Unit, position_of};
use crate::report::{Report, quote};

/// What a tree does with a key, itself or through the subtrees that it binds the key to.
#[derive(Clone, Copy, Default)]
struct Usage {
    mentioned: bool,
    read: bool,
    written: bool,
    /// Written by a node that also reads it.
    updated: bool,
}

const READ: Usage = Usage { mentioned: true, read: true, written: false, updated: false };

/// A tree's `param` keys.
type Parameters<'a> = HashMap<&'a str, (Type, Usage)>;

pub(super) fn check(units: &[Unit<'_>], order: &[usize], report: &mut Report) {
    let mut parameters = vec![Parameters::new(); units.len()];
    let mut usages = vec![Vec::new(); units.len()];
    for &tree in order {
        usages[tree] = usage_in(&units[tree], &parameters, report);
        let keys = units[tree].data.keys.iter().zip(&usages[tree]);
        let own = keys.filter(|(key, _)| key.scope == Scope::Param);
        parameters[tree] = own.map(|(key, &usage)| (key.name.as_str(), (key.ty, usage))).collect();
    }

    // A tree may declare a shared key only to state its default for others. A tree at fault is
    // taken to use all of its keys.
    let mut shared_in_use = HashSet::new();
    for (unit, usages) in units.iter().zip(&usages) {
        for (position, key) in unit.data.keys.iter().enumerate() {
            let shared = matches!(key.scope, Scope::Agent | Scope::Global);
            if shared && usages.get(position).is_none_or(|usage| usage.mentioned) {
                shared_in_use.insert((key.scope, &key.name));
            }
        }
    }
    for (unit, usages) in units.iter().zip(&usages) {
        report.enter_tree(&unit.data.name);
        for (asset, usage) in unit.keys.iter().zip(usages) {
            let KeyData { name, scope, .. } = &asset.key;
            if !usage.mentioned && !shared_in_use.contains(&(*scope, name)) {
                let message = format!("the key {} is never used", quote(name));
                report.warning("unused-key", asset.span, message, "use it, or remove it");
            } else if *scope == Scope::Local && usage.read && !usage.written {
                let message = format!("the local key {} is read but never written", quote(name));
                let help = "write it; remove `scope=local` if the game or another tree sets it; \
                            or give it `scope=param` if it is a setting";
                report.warning("unwritten-local", asset.span, message, help);
            }
        }
    }
}

/// The usage of each of a tree's keys. Warns of globals that are updated from themselves.
fn usage_in(unit: &Unit<'_>, parameters: &[Parameters<'_>], report: &mut Report) -> Vec<Usage> {
    let keys = &unit.data.keys;
    let mut usages = vec![Usage::default(); keys.len()];
    for (position, node) in unit.data.nodes.iter().enumerate() {
        for (key, usage) in uses_by(node, keys, parameters) {
            let (KeyData { name, scope, .. }, total) =
                (&keys[key as usize], &mut usages[key as usize]);
            total.mentioned = true;
            total.read |= usage.read;
            total.written |= usage.written;
            total.updated |= usage.updated;
            if usage.updated && *scope == Scope::Global {
                let message = format!(
                    "the global key {} is updated from its own value; all through a frame it \
                     reads the same, so all updates but the last are lost",
                    quote(name)
                );
                let help = "keep the value in an agent key, or let the game add it up";
                let span = unit.blame(position, report).asset.kind.span;
                report.warning("global-update", span, message, help);
            }
        }
    }
    usages
}

fn keys_in(expr: &Expr) -> impl Iterator<Item = u32> {
    expr.terms.iter().filter_map(|term| match term {
        Term::Key(key) => Some(*key),
        _ => None,
    })
}

fn uses_by(node: &NodeData, keys: &[KeyData], parameters: &[Parameters<'_>]) -> Vec<(u32, Usage)> {
    let mut inputs = HashSet::new();
    let mut outputs = Vec::new();
    for (slot, argument) in node.arguments.iter().enumerate() {
        let form = node.kind.info().map(|info| info.parameters[slot].form);
        match (argument, form) {
            (Some(Argument::Expr(expr)), _) => inputs.extend(keys_in(expr)),
            (Some(Argument::Key(key)), Some(Form::Key { written: false })) => inputs.extend([key]),
            (Some(Argument::Key(key)), _) => outputs.push(*key),
            _ => {}
        }
    }
    let write = |key| Usage { written: true, updated: inputs.contains(&key), ..Usage::default() };
    let mut uses: Vec<(u32, Usage)> = outputs.into_iter().map(|key| (key, write(key))).collect();
    inputs.extend(node.properties.iter().flat_map(|(_, expr)| keys_in(expr)));
    if let Target::Tree { id, bindings } = &node.target {
        for (name, expr) in bindings {
            let (ty, usage) = parameters[position_of(*id)][name.as_str()];
            match expr.as_key().filter(|&key| keys[key as usize].ty == ty) {
                Some(key) => uses.push((key, usage)),
                None => inputs.extend(keys_in(expr)),
            }
        }
    }
    uses.extend(inputs.into_iter().map(|key| (key, READ)));
    uses
}
