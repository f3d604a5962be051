//! Which names mean something else than in the last version of a project, and which trees use them.

use std::collections::{HashMap, HashSet};

use arbory_runtime::blob::EventRule;
use arbory_runtime::{Declaration, Type, Value};

use super::catalogue::Catalogue;
use super::tree::literals;
use super::unit::Unit;
use crate::asset::{KeyAsset, Literal, Setting, TreeAsset};
use crate::expression::continues_name;

/// The names, and the ids in decimal, whose meanings have changed.
///
/// Any word that equals one counts as a use of it. That may repeat a check needlessly, but cannot
/// skip one.
#[derive(Debug, Default)]
pub struct Changes(HashSet<String>);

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
            let trees = catalogue.project.trees.iter();
            let retyped: Vec<_> = trees.filter(|tree| changes.are_in_keys(tree)).collect();
            retyped.into_iter().for_each(|tree| changes.add_tree(tree));
        }
        changes
    }

    pub(super) fn add(&mut self, name: &str) {
        self.0.insert(name.into());
    }

    fn add_tree(&mut self, tree: &TreeAsset) {
        self.0.extend([tree.name.value.clone(), tree.compiled_id().to_string()]);
    }

    /// Whether a text, or a word in it, is one of these names.
    pub fn are_in(&self, text: &str) -> bool {
        let mut words =
            text.split(|c| !continues_name(c)).filter(|it| !it.is_empty() && *it != text);
        self.0.contains(text) || words.any(|word| self.0.contains(word))
    }

    pub fn are_in_setting(&self, setting: &Setting) -> bool {
        matches!(&setting.value, Literal::Text(text) | Literal::Expr(text) if self.are_in(text))
    }

    fn are_in_keys(&self, tree: &TreeAsset) -> bool {
        tree.keys.iter().flat_map(|key| &key.named).any(|named| {
            self.are_in(&named.name.value) || named.default.iter().any(|it| self.are_in_setting(it))
        })
    }

    /// Whether a tree must be checked alone again. Any new name may mend an error, or be suggested.
    pub(super) fn reach(&self, unit: &Unit) -> bool {
        !self.0.is_empty()
            && (!unit.is_sound_alone || self.are_written_in(unit) || self.are_implied_in(unit))
    }

    fn are_written_in(&self, unit: &Unit) -> bool {
        let mut waiting = Vec::from_iter(&unit.asset.nodes);
        while let Some(node) = waiting.pop() {
            let mut settings = node.arguments.iter().chain(node.properties.iter().map(|it| &it.1));
            if self.0.contains(&node.kind.value) || settings.any(|it| self.are_in_setting(it)) {
                return true;
            }
            waiting.extend(&node.children);
        }
        self.are_in_keys(&unit.asset)
            || unit.data.fits.as_ref().is_some_and(|it| self.0.contains(it))
    }

    /// A call can go by id alone, and a declaration can bring an enum or a tree with it.
    fn are_implied_in(&self, unit: &Unit) -> bool {
        let defaults = unit.data.keys.iter().flat_map(|key| &key.default);
        let named = literals(&unit.data).chain(defaults).filter_map(|value| match value {
            Value::Tree(tree) => tree.as_ref(),
            _ => None,
        });
        unit.calls.iter().chain(named).any(|id| self.0.contains(&id.to_string()))
            || unit.data.enums.iter().any(|it| self.0.contains(&it.name))
    }
}

/// Whether two versions of a tree are the same to the trees that call or name it.
fn look_alike(a: &TreeAsset, b: &TreeAsset) -> bool {
    let same_key = |(a, b): (&KeyAsset, &KeyAsset)| {
        let [a_type, b_type] = [a, b].map(|key| {
            let named = key.named.as_ref();
            named.map(|it| {
                (&it.name.value, it.default.iter().map(|it| &it.value).collect::<Vec<_>>())
            })
        });
        a.key == b.key && a_type == b_type
    };
    let [a_id, b_id] = [a, b].map(|tree| tree.id.as_ref().map(|id| id.value));
    (a_id, a.broken, &a.unreadable_keys, a.keys.len())
        == (b_id, b.broken, &b.unreadable_keys, b.keys.len())
        && a.keys.iter().zip(&b.keys).all(same_key)
}
