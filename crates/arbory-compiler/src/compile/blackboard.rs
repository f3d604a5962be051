//! Checks the declarations of keys.

use std::collections::HashMap;

use arbory_runtime::blob::KeyData;
use arbory_runtime::{RESERVED_PARAMETERS, Scope};

use super::declarations::reserved_help;
use super::earlier_names::EarlierNames;
use crate::asset::{KeyAsset, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::expression::{Keys, NAME_HELP, continues_name, is_keyword, is_name};
use crate::report::{Report, plain, quote};
use crate::vocabulary::Vocabulary;

/// One tree's keys, without repeats, and with their types and defaults looked up.
pub(crate) struct Blackboard<'a> {
    pub keys: Vec<KeyAsset>,
    pub names: Keys<'a>,
}

/// For each global or group key, the declaration that says most, and its tree.
pub(super) type SharedKeys<'a> = HashMap<(Scope, &'a str), (KeyAsset, &'a TreeAsset)>;

impl<'a> Blackboard<'a> {
    pub(super) fn new(
        tree: &'a TreeAsset,
        shared: &mut SharedKeys<'a>,
        vocabulary: &Vocabulary<'_>,
        report: &mut Report,
    ) -> Self {
        let mut blackboard = Self { keys: Vec::new(), names: Keys::new() };
        let mut firsts: HashMap<&str, usize> = HashMap::new();
        let mut earlier = EarlierNames::of_keys();
        for written in &tree.keys {
            let (name, mut asset) = (written.key.name.as_str(), written.clone());
            if let Some(named) = &written.named {
                let Some(meaning) = vocabulary.resolve(named, report) else {
                    // Both words, since `hp float` for `float hp` is an easy slip.
                    [name, &named.name.value]
                        .into_iter()
                        .for_each(|it| blackboard.names.excuse(it));
                    continue;
                };
                (asset.key.ty, asset.key.default) = meaning;
            }
            let KeyData { ty, scope, .. } = asset.key;
            if let Some(first) = firsts.get(name).map(|&it| &blackboard.keys[it]) {
                let message = format!("the key {} is declared twice", quote(name));
                let help = "remove or rename one of them";
                let error = Diagnostic::error("duplicate-key", asset.span, message, help);
                report.add(error.also(first.span, "first declared here"));
                if (first.key.ty, first.key.scope) != (ty, scope) {
                    blackboard.names.excuse(name);
                }
                continue;
            }
            firsts.insert(name, blackboard.keys.len());
            blackboard.names.define(name, (blackboard.keys.len() as u32, ty));
            check_name(&asset, report);
            blackboard.names.note_earlier(name, &written.key.was);
            let was =
                written.key.was.iter().filter(|old| earlier.add(name, old, asset.span, report));
            asset.key.was = was.cloned().collect();
            if scope.spans_agents() {
                let held = shared.entry((scope, name)).or_insert_with(|| (asset.clone(), tree));
                if held.0.key.clashes_with(&asset.key) {
                    report.add(clash((&held.0, held.1), (&asset, tree), vocabulary));
                } else if held.0.key.default.is_none() {
                    *held = (asset.clone(), tree);
                }
            }
            blackboard.keys.push(asset);
        }
        for name in tree.keys.iter().map(|it| &it.key.name).filter(|name| !is_name(name)) {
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
        ("bad-name", "no expression could spell it", NAME_HELP.into())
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

/// The error for two trees that disagree on a key that they share. It points to the second.
pub(super) fn clash(
    first: (&KeyAsset, &TreeAsset),
    second: (&KeyAsset, &TreeAsset),
    vocabulary: &Vocabulary<'_>,
) -> Diagnostic {
    let same_type = first.0.key.ty == second.0.key.ty;
    let describe = |(asset, tree): (&KeyAsset, &TreeAsset)| {
        let tree = quote(&tree.name.value);
        if same_type {
            format!("the default {} in tree {tree}", plain(&vocabulary.spell(&asset.key.initial())))
        } else {
            format!("type {} in tree {tree}", vocabulary.spell_type(asset.key.ty))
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
