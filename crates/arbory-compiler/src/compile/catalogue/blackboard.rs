//! Checks the declarations of keys.

use std::collections::HashMap;

use arbory_messages::{message, quote};
use arbory_runtime::blob::KeyData;
use arbory_runtime::{RESERVED_PARAMETERS, Scope};

use super::declarations::reserved_help;
use super::earlier_names::EarlierNames;
use crate::asset::{KeyAsset, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::expression::{Keys, continues_name, is_keyword, is_name, long_list, name_help};
use crate::report::Report;
use crate::vocabulary::Vocabulary;

/// One tree's keys, without repeats, and with their types and defaults looked up.
#[derive(Debug)]
pub(crate) struct Blackboard<'a> {
    pub keys: Vec<KeyAsset>,
    pub names: Keys<'a>,
}

impl<'a> Blackboard<'a> {
    pub fn new(tree: &'a TreeAsset, vocabulary: &Vocabulary<'_>, report: &mut Report) -> Self {
        let mut blackboard = Self { keys: Vec::new(), names: Keys::new() };
        let mut firsts: HashMap<&str, usize> = HashMap::new();
        let mut earlier = EarlierNames::of_keys();
        for written in &tree.keys {
            let (name, mut asset) = (written.key.name.as_str(), written.clone());
            if let Some(named) = &written.named {
                let Some(meaning) = vocabulary.resolve(named, report) else {
                    // Both words, since `hp float` for `float hp` is an easy slip.
                    let slip = (!named.is_list).then_some(named.name.value.as_str());
                    slip.into_iter().chain([name]).for_each(|it| blackboard.names.excuse(it));
                    continue;
                };
                (asset.key.ty, asset.key.default) = meaning;
            }
            let KeyData { ty, scope, .. } = asset.key;
            if let Some(first) = firsts.get(name).map(|&it| &blackboard.keys[it]) {
                let message = message!("check-duplicate-key", name = quote(name));
                let help = message!("check-remove-or-rename");
                let error = Diagnostic::error("duplicate-key", asset.span, message, help);
                report.add(error.also(first.span, message!("check-first-declared")));
                if (first.key.ty, first.key.scope) != (ty, scope) {
                    blackboard.names.excuse(name);
                }
                continue;
            }
            firsts.insert(name, blackboard.keys.len());
            blackboard.names.define(name, (blackboard.keys.len() as u32, ty));
            check_name(&asset, report);
            let items = asset.key.default.as_ref().map_or(0, |it| it.items().len());
            if let Some((message, help)) = long_list(items) {
                report.error("limit", asset.span, message, help);
            }
            blackboard.names.note_earlier(name, &written.key.was);
            let was =
                written.key.was.iter().filter(|old| earlier.add(name, old, asset.span, report));
            asset.key.was = was.cloned().collect();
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
        ("bad-name", message!("check-unspellable"), name_help())
    } else if is_keyword(name) {
        let help = message!("check-another-name");
        ("reserved-name", message!("check-keyword"), help)
    } else if asset.key.scope == Scope::Param && RESERVED_PARAMETERS.contains(&name) {
        ("reserved-name", message!("check-unbindable"), reserved_help())
    } else {
        return;
    };
    report.error(
        code,
        asset.span,
        message!("check-key-name", name = quote(name), reason = reason),
        help,
    );
}
