//! Which names mean something else than in the last version of a project, and which trees use them.

use std::collections::HashMap;
use std::sync::Arc;

use arbory_runtime::blob::EventRule;
use arbory_runtime::{Declaration, Type, Value};

use super::catalogue::Catalogue;
use super::tree::literals;
use super::unit::{Checked, Unit};
use super::words::Words;
use crate::asset::{KeyAsset, TreeAsset};

/// The names, and the ids in decimal, whose meanings have changed.
///
/// Any word that equals one counts as a use of it. That may repeat a check needlessly, but cannot
/// skip one.
#[derive(Debug, Default)]
pub struct Changes(pub Words);

/// What each name is declared as: a game node, a slot, an event and an enum.
#[derive(Default)]
pub(super) struct Declared(HashMap<String, [Definition; 4]>);

#[derive(Default, PartialEq)]
enum Definition {
    #[default]
    None,
    Excused,
    Node(Box<Declaration>),
    Event(EventRule, Option<Type>),
    Enum(Type, Vec<(String, String)>),
}

impl Declared {
    fn new(Catalogue { definitions, vocabulary, .. }: &Catalogue<'_>) -> Self {
        let mut all: HashMap<String, [Definition; 4]> = HashMap::new();
        let mut add = |sort: usize, name: &str, it: Option<Definition>| {
            all.entry(name.into()).or_default()[sort] = it.unwrap_or(Definition::Excused);
        };
        for (sort, nodes) in [&definitions.nodes, &definitions.slots].into_iter().enumerate() {
            let node = |name| Some(Definition::Node(nodes.get(name).found()?.clone().into()));
            nodes.names.known().for_each(|name| add(sort, name, node(name)));
        }
        for name in definitions.events.known() {
            let event = definitions.events.get(name).found();
            add(2, name, event.map(|(rule, ty)| Definition::Event(rule.clone(), ty)));
        }
        for name in vocabulary.enums.known() {
            let renames =
                |ty| vocabulary.renames(ty).map(|it| (it.0.into(), it.1.into())).collect();
            add(
                3,
                name,
                vocabulary.enums.get(name).found().map(|ty| Definition::Enum(ty, renames(ty))),
            );
        }
        Self(all)
    }
}

impl Changes {
    /// Brings `declared` up to date. `earlier` has the last check of each tree that has not changed,
    /// and `gone` the others.
    pub(super) fn between(
        declared: &mut Declared,
        catalogue: &Catalogue<'_>,
        earlier: &[Option<Unit>],
        gone: &[Unit],
    ) -> Self {
        let (old, mut changes) =
            (std::mem::replace(declared, Declared::new(catalogue)), Self::default());
        let names = old.0.keys().chain(declared.0.keys());
        names.filter(|&it| old.0.get(it) != declared.0.get(it)).for_each(|it| changes.add(it));

        let trees = catalogue.project.trees.iter().zip(earlier);
        let mut replaced: HashMap<&str, Vec<&TreeAsset>> = HashMap::new();
        gone.iter().for_each(|unit| replaced.entry(&unit.data.name).or_default().push(&unit.asset));
        for (new, _) in trees.filter(|(_, earlier)| earlier.is_none()) {
            let twin = replaced
                .get_mut(&*new.name.value)
                .and_then(|it| it.pop_if(|old| look_alike(old, new)));
            if twin.is_none() {
                changes.add_tree(new);
            }
        }
        replaced.values().flatten().for_each(|old| changes.add_tree(old));

        // Callers see a tree's keys, whose types and defaults may have these names.
        if !changes.0.is_empty() {
            let is_retyped = |(tree, unit): &(&Arc<TreeAsset>, &Option<Unit>)| match unit {
                Some(unit) => changes.0.meets(&unit.words[0]),
                None => changes.0.meets(&words_in_keys(tree)),
            };
            let trees = catalogue.project.trees.iter().zip(earlier);
            let retyped: Vec<_> = trees.filter(is_retyped).map(|it| it.0).collect();
            retyped.into_iter().for_each(|tree| changes.add_tree(tree));
        }
        // Callers see a variant's parameters, which are its base's.
        let trees = &catalogue.project.trees;
        let is_changed = |&it: &usize| {
            let mut parents = std::iter::successors(Some(it), |&it| {
                catalogue.trees.names.get(trees[it].parent()?).found()
            });
            catalogue.base(it).is_none()
                || parents.any(|it| trees[it].parent().is_some_and(|name| changes.0.has(name)))
        };
        let variants =
            (0..trees.len()).filter(|&it| trees[it].variant.is_some() && !changes.0.is_empty());
        variants
            .filter(is_changed)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| changes.add_tree(&trees[it]));
        changes
    }

    pub(super) fn add(&mut self, name: &str) {
        self.0.add_name(name);
    }

    fn add_tree(&mut self, tree: &TreeAsset) {
        self.0.add_name(&tree.name.value);
        self.0.add_id(tree.compiled_id());
    }

    /// Whether a tree must be checked alone again. Any new name may mend an error, or be suggested.
    pub(super) fn reach(&self, unit: &Unit) -> bool {
        !self.0.is_empty() && (!unit.is_sound_alone || self.0.meets(&unit.words[1]))
    }
}

fn words_in_keys(tree: &TreeAsset) -> Words {
    let mut words = Words::default();
    for named in tree.keys.iter().flat_map(|key| &key.named) {
        words.add_text(&named.name.value);
        named.default.iter().for_each(|it| words.add_setting(it));
    }
    words
}

/// What [`Unit::words`] holds.
pub(super) fn words_in(tree: &Checked) -> [Words; 2] {
    let (mut words, mut waiting) = (words_in_keys(&tree.asset), Vec::from_iter(&tree.asset.nodes));
    while let Some(node) = waiting.pop() {
        words.add_name(&node.kind.value);
        let settings = node.arguments.iter().chain(node.properties.iter().map(|it| &it.1));
        settings.for_each(|it| words.add_setting(it));
        waiting.extend(&node.children);
    }
    tree.data.fits.iter().for_each(|slot| words.add_name(slot));

    // A call can go by id alone, and a declaration can bring an enum or a tree with it.
    let defaults = tree.data.keys.iter().flat_map(|key| &key.default);
    let named = literals(&tree.data).chain(defaults).flat_map(Value::trees);
    tree.calls.iter().copied().chain(named).for_each(|id| words.add_id(id));
    tree.data.enums.iter().for_each(|it| words.add_name(&it.name));
    [words_in_keys(&tree.asset), words]
}

/// Whether two versions of a tree are the same to the trees that call or name it.
fn look_alike(a: &TreeAsset, b: &TreeAsset) -> bool {
    let same_key = |(a, b): (&KeyAsset, &KeyAsset)| {
        let [a_type, b_type] = [a, b].map(|key| {
            let named = key.named.as_ref();
            named.map(|it| {
                (
                    &it.name.value,
                    it.is_stated,
                    it.default.iter().map(|it| &it.value).collect::<Vec<_>>(),
                )
            })
        });
        a.key == b.key && a_type == b_type
    };
    let [a_id, b_id] = [a, b].map(|tree| tree.id.as_ref().map(|id| id.value));
    (a_id, a.broken, &a.unreadable_keys, a.keys.len(), a.parent())
        == (b_id, b.broken, &b.unreadable_keys, b.keys.len(), b.parent())
        && a.keys.iter().zip(&b.keys).all(same_key)
}
