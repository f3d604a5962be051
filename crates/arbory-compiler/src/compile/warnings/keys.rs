//! Traps in the way that keys are read and written.

use std::collections::{HashMap, HashSet};

use arbory_messages::{message, quote};
use arbory_runtime::blob::{Argument, Expr, KeyData, NodeData, Term};
use arbory_runtime::kinds::{Form, Kind};
use arbory_runtime::{Scope, Type};

use crate::compile::graph::Graph;
use crate::compile::links::{Links, Role};
use crate::compile::unit::{Unit, Usage};
use crate::report::Report;

impl Usage {
    /// Both usages, of a key that is mentioned.
    fn with(self, other: Self) -> Self {
        Self {
            mentioned: true,
            read: self.read || other.read,
            written: self.written || other.written,
            updated: self.updated || other.updated,
        }
    }
}

const READ: Usage = Usage { mentioned: true, read: true, written: false, updated: false };

/// A tree's `param` keys.
pub(super) type Parameters<'a> = HashMap<&'a str, (Type, Usage)>;

/// The usage of each of a tree's keys. `parameters` has the trees that it calls, and gains it.
pub(super) fn usages<'a>(
    units: &'a [Unit],
    tree: usize,
    graph: &Graph<'_>,
    parameters: &mut HashMap<usize, Parameters<'a>>,
    report: &mut Report,
) -> Vec<Usage> {
    let usages = usage_in(&units[tree], parameters, graph, report);
    check_unwritten(&units[tree], &usages, report);
    let own = units[tree].data.keys.iter().zip(&usages).filter(|it| it.0.scope == Scope::Param);
    parameters.insert(tree, own.map(|(key, &usage)| (&*key.name, (key.ty, usage))).collect());
    usages
}

fn check_unwritten(unit: &Unit, usages: &[Usage], report: &mut Report) {
    for (asset, _) in unit.keys.iter().zip(usages).filter(|it| it.1.read && !it.1.written) {
        let KeyData { name, scope, default, .. } = &asset.key;
        // An expression cannot spell a list, so a constant one needs a key.
        let is_constant = default.as_ref().is_some_and(|it| !it.items().is_empty());
        if *scope == Scope::Local && !is_constant {
            let message = message!("warn-unwritten-local", name = quote(name));
            let help = message!("warn-unwritten-local-help");
            report.enter_tree(&unit.data.name);
            report.warning("unwritten-local", asset.span, message, help);
        }
    }
}

pub(super) fn check_unused(units: &[Unit], links: &Links<'_>, report: &mut Report) {
    let traps = |tree: usize| units[tree].traps.as_ref().filter(|_| units[tree].sound);
    let plain = units.iter().enumerate().filter(|(_, unit)| unit.data.variant.is_none());
    // A tree may declare a shared key only to state its default for others. A tree at fault is
    // taken to use all of its keys.
    let uses =
        |&(tree, key): &(usize, usize)| traps(tree).is_none_or(|it| it.usages[key].mentioned);
    let mut in_use = HashMap::new();
    for (tree, unit) in plain {
        for &key in traps(tree).into_iter().flat_map(|it| &it.unmentioned) {
            let KeyData { name, scope, .. } = &unit.keys[key].key;
            let is_used = || links.places(Role::Key(*scope), name).iter().any(uses);
            if !*in_use.entry((scope, name)).or_insert_with(is_used) {
                let message = message!("warn-unused-key", name = quote(name));
                let help = message!("warn-unused-key-help");
                report.enter_tree(&unit.data.name);
                report.warning("unused-key", unit.keys[key].span, message, help);
            }
        }
    }
}

/// The usage of each of a tree's keys. Warns of global and group keys that the game's nodes update.
fn usage_in(
    unit: &Unit,
    parameters: &HashMap<usize, Parameters<'_>>,
    graph: &Graph<'_>,
    report: &mut Report,
) -> Vec<Usage> {
    let keys = &unit.data.keys;
    let mut usages = vec![Usage::default(); keys.len()];
    for (position, node) in unit.data.nodes.iter().enumerate() {
        let callees: Vec<_> = graph.callees(node).into_iter().map(|it| &parameters[&it]).collect();
        for (key, usage) in uses_by(node, keys, &callees) {
            let (KeyData { name, scope, .. }, total) =
                (&keys[key as usize], &mut usages[key as usize]);
            *total = total.with(usage);
            if usage.updated && scope.spans_agents() {
                let message =
                    message!("warn-global-update", name = quote(name), scope = scope.word());
                let help = message!("warn-global-update-help");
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

/// `callees` are the trees that the node may run.
fn uses_by(node: &NodeData, keys: &[KeyData], callees: &[&Parameters<'_>]) -> Vec<(u32, Usage)> {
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
    let updates = |key| node.kind == Kind::Game && inputs.contains(&key);
    let write = |key| Usage { written: true, updated: updates(key), ..Usage::default() };
    let mut uses: Vec<(u32, Usage)> = outputs.into_iter().map(|key| (key, write(key))).collect();
    inputs.extend(node.properties.iter().flat_map(|(_, expr)| keys_in(expr)));
    for (name, expr) in node.bindings() {
        let bound = || callees.iter().filter_map(|callee| callee.get(name.as_str()));
        match expr.as_alias(keys).filter(|&key| bound().all(|(ty, _)| *ty == keys[key as usize].ty))
        {
            Some(key) => uses.push((key, bound().fold(Usage::default(), |all, it| all.with(it.1)))),
            None => inputs.extend(keys_in(expr)),
        }
    }
    uses.extend(inputs.into_iter().map(|key| (key, READ)));
    uses
}
