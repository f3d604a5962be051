//! Checks the declarations of keys.

use std::collections::HashMap;

use arbory_runtime::blob::KeyData;
use arbory_runtime::{RESERVED_PARAMETERS, Scope};

use super::declarations::reserved_help;
use crate::asset::{KeyAsset, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::expression::{Keys, continues_name, is_keyword, is_name};
use crate::report::{Report, plain, quote};

/// One tree's keys, without repeats.
pub(crate) struct Blackboard<'a> {
    pub keys: Vec<&'a KeyAsset>,
    pub names: Keys<'a>,
}

/// For each global key, the declaration that says most, and its tree.
pub(super) type Globals<'a> = HashMap<&'a str, (&'a KeyAsset, &'a TreeAsset)>;

impl<'a> Blackboard<'a> {
    pub(super) fn new(tree: &'a TreeAsset, globals: &mut Globals<'a>, report: &mut Report) -> Self {
        let mut blackboard = Self { keys: Vec::new(), names: Keys::new() };
        let mut firsts: HashMap<&str, &KeyAsset> = HashMap::new();
        for asset in &tree.keys {
            let KeyData { name, ty, scope, .. } = &asset.key;
            if let Some(first) = firsts.get(name.as_str()) {
                let message = format!("the key {} is declared twice", quote(name));
                let help = "remove or rename one of them";
                let error = Diagnostic::error("duplicate-key", asset.span, message, help);
                report.add(error.also(first.span, "first declared here"));
                if (first.key.ty, first.key.scope) != (*ty, *scope) {
                    blackboard.names.excuse(name);
                }
                continue;
            }
            firsts.insert(name, asset);
            blackboard.names.define(name, (blackboard.keys.len() as u32, *ty));
            blackboard.keys.push(asset);
            check_name(asset, report);
            if *scope == Scope::Global {
                check_global((asset, tree), globals, report);
            }
        }
        for name in blackboard.keys.iter().map(|it| &it.key.name).filter(|name| !is_name(name)) {
            // An expression reads `max-hp` as `max` less `hp`, and must not report those.
            blackboard.names.excuse(name);
            name.split(|c| !continues_name(c))
                .filter(|part| !part.is_empty())
                .for_each(|part| blackboard.names.tolerate(part));
        }
        tree.unreadable_keys.iter().for_each(|name| blackboard.names.tolerate(name));
        blackboard
    }
}

fn check_name(asset: &KeyAsset, report: &mut Report) {
    let name = asset.key.name.as_str();
    let (code, reason, help) = if !is_name(name) {
        let help = "use letters of any script, digits and `_`, and do not start with a digit";
        ("bad-name", "no expression could spell it", help.into())
    } else if is_keyword(name) {
        let help = "give it another name";
        ("reserved-name", "that word has a meaning of its own in expressions", help.into())
    } else if asset.key.scope == Scope::Param && RESERVED_PARAMETERS.contains(&name) {
        ("reserved-name", "as a `param`, no `SubTree` could bind it", reserved_help())
    } else {
        return;
    };
    report.error(
        code,
        asset.span,
        format!("a key cannot be named {}: {reason}", quote(name)),
        help,
    );
}

fn check_global<'a>(
    claim: (&'a KeyAsset, &'a TreeAsset),
    globals: &mut Globals<'a>,
    report: &mut Report,
) {
    let held = globals.entry(&claim.0.key.name).or_insert(claim);
    if held.0.key.clashes_with(&claim.0.key) {
        report.add(clash(*held, claim));
    } else if held.0.key.default.is_none() {
        *held = claim;
    }
}

/// The error for two trees that disagree on a key that they share. It points to the second.
pub(super) fn clash(first: (&KeyAsset, &TreeAsset), second: (&KeyAsset, &TreeAsset)) -> Diagnostic {
    let same_type = first.0.key.ty == second.0.key.ty;
    let describe = |(asset, tree): (&KeyAsset, &TreeAsset)| {
        let tree = quote(&tree.name.value);
        if same_type {
            format!("the default {} in tree {tree}", plain(&asset.key.initial().to_string()))
        } else {
            format!("type {} in tree {tree}", asset.key.ty)
        }
    };
    let KeyData { name, scope, .. } = &second.0.key;
    let message = format!(
        "the {scope} key {} has {}, but {}",
        quote(name),
        describe(first),
        describe(second)
    );
    let help = if same_type {
        "state the default in one tree only, or give one key `scope=local`"
    } else {
        "give both one type, rename one, or give one `scope=local`"
    };
    Diagnostic::error("key-clash", second.0.span, message, help)
        .also(first.0.span, "also declared here")
}
