//! What a variant takes from the tree that it is a variant of, and the constants that it may change.

use std::collections::{HashMap, HashSet};

use arbory_messages::{all_of, message, quote};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Scope, TreeId, Type, Value};

use super::Catalogue;
use crate::asset::{ConstantAsset, KeyAsset, Literal, NodeAsset, Span, Spanned, Stated, TreeAsset};
use crate::diagnostic::Diagnostic;
use crate::report::{Report, renamed_help};
use crate::tree_index::TreeIndex;

/// Reports each variant that is its own parent, however indirectly, and gives each tree's base: itself, or
/// the plain tree at the end of its parents.
pub(super) fn bases(
    trees: &[std::sync::Arc<TreeAsset>],
    index: &TreeIndex,
    report: &mut Report,
) -> HashMap<usize, Option<usize>> {
    let mut bases = HashMap::new();
    for start in (0..trees.len()).filter(|&it| trees[it].variant.is_some()) {
        let (mut path, mut met, mut next) = (Vec::new(), HashSet::new(), Some(start));
        let base = loop {
            match next {
                None => break None,
                Some(tree) if trees[tree].variant.is_none() => break Some(tree),
                Some(tree) if let Some(&known) = bases.get(&tree) => break known,
                Some(tree) if !met.insert(tree) => {
                    let name = &trees[tree].name.value;
                    let (message, span) = (
                        message!("check-own-variant", name = quote(name)),
                        trees[tree].nodes[0].kind.span,
                    );
                    report.enter_tree(name);
                    report.error(
                        "variant-cycle",
                        span,
                        message,
                        message!("check-own-variant-help"),
                    );
                    break None;
                }
                Some(tree) => {
                    path.push(tree);
                    next = trees[tree].parent().and_then(|name| index.names.get(name).found());
                }
            }
        };
        bases.extend(path.into_iter().map(|variant| (variant, base)));
    }
    bases
}

impl<'a> Catalogue<'a> {
    /// A plain tree itself, or the one that a variant comes down to.
    pub fn base(&self, tree: usize) -> Option<usize> {
        self.bases.get(&tree).copied().unwrap_or(Some(tree))
    }

    /// The slot that a tree fits. A variant fits that of its base.
    pub fn fits(&self, tree: usize) -> Option<&'a Spanned<String>> {
        self.project.trees[self.base(tree)?].fits.as_ref()
    }

    /// A tree, and then each that it calls or that fits its slots, however indirectly.
    fn closure(&self, top: usize) -> impl Iterator<Item = usize> {
        let (mut waiting, mut met, mut slots) = (vec![top], HashSet::from([top]), HashSet::new());
        let mut unopened: Option<usize> = None;
        // Lazily, since most constants are the top's own.
        std::iter::from_fn(move || {
            let mut nodes: Vec<&NodeAsset> =
                unopened.iter().flat_map(|&it| &self.project.trees[it].nodes).collect();
            while let Some(node) = nodes.pop() {
                nodes.extend(&node.children);
                let subject = match node.arguments.first().map(|it| &it.value) {
                    Some(Literal::Text(name)) => name.as_str(),
                    _ => "",
                };
                let callees = match Kind::from_word(&node.kind.value) {
                    Some(Kind::SubTree) => Vec::from_iter(self.called_by(node, subject)),
                    Some(Kind::Slot) if slots.insert(subject) => {
                        let fits =
                            |&it: &usize| self.fits(it).is_some_and(|slot| slot.value == subject);
                        (0..self.project.trees.len()).filter(fits).collect()
                    }
                    _ => Vec::new(),
                };
                waiting.extend(callees.into_iter().filter(|&it| met.insert(it)));
            }
            unopened = waiting.pop();
            unopened
        })
    }

    fn called_by(&self, call: &NodeAsset, name: &str) -> Option<usize> {
        let id = call.properties.iter().find_map(|(name, setting)| match setting.value {
            Literal::Int(id) if name.value == "tree" => TreeId::new(id.try_into().ok()?),
            _ => None,
        });
        id.map_or_else(|| self.trees.names.get(name).found(), |id| self.trees.only_with(id))
    }

    /// The keys of a plain tree and of all that it calls. A name may come more than once.
    fn keys_beneath(&self, base: usize) -> impl Iterator<Item = KeyAsset> {
        let plain = self.closure(base).filter(|&it| self.project.trees[it].variant.is_none());
        plain.flat_map(|tree| self.blackboard(tree).keys.clone())
    }

    /// The constants that a variant of a tree may change, each once, with any default that is stated.
    pub fn constants(&self, base: usize) -> Vec<KeyAsset> {
        let (mut constants, mut positions) = (Vec::<KeyAsset>::new(), HashMap::new());
        for asset in self.keys_beneath(base).filter(|it| it.key.scope == Scope::Const) {
            match *positions.entry(asset.key.name.clone()).or_insert(constants.len()) {
                new if new == constants.len() => constants.push(asset),
                known if constants[known].key.default.is_none() => constants[known] = asset,
                _ => {}
            }
        }
        constants
    }

    /// Each constant that a variant changes, with its new value as its default.
    pub fn changes_of(&self, variant: usize, report: &mut Report) -> Vec<KeyAsset> {
        let (asset, Some(base)) = (&self.project.trees[variant], self.base(variant)) else {
            return Vec::new();
        };
        let (stated, mut firsts) = (asset.variant.as_deref().unwrap_or_default(), HashMap::new());
        if stated.is_empty() && !self.keys_beneath(base).any(|it| it.key.scope == Scope::Const) {
            let message =
                message!("check-no-constants", tree = quote(&self.project.trees[base].name.value));
            report.error(
                "no-constants",
                asset.nodes[0].kind.span,
                message,
                message!("check-make-const"),
            );
        }
        let change = |ConstantAsset { name, value }: &'a ConstantAsset| {
            if let Some(first) = firsts.insert(&name.value, name.span) {
                let message = message!("check-given-twice", name = quote(&name.value));
                let error = Diagnostic::error(
                    "duplicate-key",
                    name.span,
                    message,
                    message!("read-remove-one"),
                );
                report.add(error.also(first, message!("check-first-given")));
                return None;
            }
            let mut key = self.constant(base, name, report)?.key;
            (key.default, key.was) =
                (Some(self.stated(key.ty, value, name.span, report)?), Vec::new());
            Some(KeyAsset { key, span: name.span, named: None })
        };
        stated.iter().filter_map(change).collect()
    }

    fn constant(
        &self,
        base: usize,
        name: &Spanned<String>,
        report: &mut Report,
    ) -> Option<KeyAsset> {
        let namesakes = || self.keys_beneath(base).filter(|it| it.key.name == name.value);
        if let Some(found) = namesakes().find(|it| it.key.scope == Scope::Const) {
            return Some(found);
        }
        // A key that could not be read has an error of its own.
        if self
            .closure(base)
            .any(|it| self.blackboard(it).names.known().any(|key| key == name.value))
            && namesakes().next().is_none()
        {
            report.excuse();
            return None;
        }
        let (constants, tree) = (self.constants(base), quote(&self.project.trees[base].name.value));
        let names = constants.iter().map(|it| it.key.name.as_str());
        let help = match constants.iter().find(|it| it.key.was.contains(&name.value)) {
            Some(renamed) => renamed_help(&renamed.key.name),
            None if constants.is_empty() || namesakes().next().is_some() => {
                message!("check-make-const")
            }
            None => report.suggest(
                &name.value,
                names.clone(),
                message!("check-its-constants", names = all_of(names)),
            ),
        };
        let message = message!("check-no-constant", tree = tree, name = quote(&name.value));
        report.error("unknown-constant", name.span, message, help);
        None
    }

    fn stated(&self, ty: Type, stated: &Stated, span: Span, report: &mut Report) -> Option<Value> {
        match stated {
            #[cfg(feature = "kdl")]
            Stated::Written(written) => written.read(ty, span, &self.vocabulary, report),
            Stated::Given(Value::String(name)) if matches!(ty, Type::Tree | Type::Enum(_)) => {
                self.vocabulary.find(ty, name, span, report)
            }
            Stated::Given(value) => value.clone().coerce(ty).or_else(|| {
                let [given, ty] = [value.ty(), ty].map(|it| self.vocabulary.spell_type(it));
                let message = message!("check-constant-type", given = given, ty = &ty);
                report.error(
                    "wrong-type",
                    span,
                    message,
                    message!("check-default-type-help", ty = ty),
                );
                None
            }),
        }
    }
}
