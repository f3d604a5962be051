//! Finds which statement of one version is which of another.
//!
//! Ids and names decide. What has neither is known by what it says, and then by where it stands.

use std::collections::HashMap;
use std::hash::Hash;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::version::{Part, Role, Statement, Version, hash};
use crate::outline::earlier_names;

pub(super) struct Pairing<'v, 'a> {
    old: &'v Version<'a>,
    new: &'v Version<'a>,
    /// For each statement of the old version, the new one's.
    pub forward: Vec<Option<usize>>,
    pub backward: Vec<Option<usize>>,
}

/// Marks a statement that must stay without a partner.
const TAKEN: Option<usize> = Some(usize::MAX);

impl<'v, 'a> Pairing<'v, 'a> {
    fn empty(old: &'v Version<'a>, new: &'v Version<'a>) -> Self {
        let [forward, backward] = [old, new].map(|it| vec![None; it.statements.len()]);
        let mut pairing = Self { old, new, forward, backward };
        pairing.join(0, 0);
        pairing
    }

    /// Pairs a version with one that was made from it.
    pub fn new(old: &'v Version<'a>, new: &'v Version<'a>) -> Self {
        let mut pairing = Self::empty(old, new);
        pairing.by_name(0, 0);
        let [olds, news] = [old, new].map(outermost);
        pairing.in_order(&olds, &news, |it| it.id);
        pairing.each_pair(0, Role::File, Self::by_name);
        pairing.in_order(&olds, &news, |it| it.name.filter(|_| it.role != Role::Format));
        pairing.by_children(0, |_| true);
        pairing.each_pair(0, Role::File, Self::siblings);
        for top in olds {
            pairing.inside(top);
        }
        pairing
    }

    /// Pairs what two sides have both added. `ours` and `theirs` pair them with their base.
    pub fn of_additions(ours: &Self, theirs: &Self) -> Self {
        let mut pairing = Self::empty(ours.new, theirs.new);
        for pair in ours.forward.iter().zip(&theirs.forward) {
            match pair {
                (&Some(our), &Some(their)) => pairing.join(our, their),
                (&Some(our), None) => pairing.forward[our] = TAKEN,
                (None, &Some(their)) => pairing.backward[their] = TAKEN,
                (None, None) => {}
            }
        }
        for our in 0..ours.new.statements.len() {
            let Some(their) = pairing.partner(our) else { continue };
            let (olds, news) = (&ours.new[our].children, &theirs.new[their].children);
            match (ours.backward[our], ours.new[our].role) {
                (None, Role::Tree | Role::Test | Role::Declaration) => pairing.inside(our),
                (_, Role::File) => {
                    // Two that differ are rivals, and not versions of one thing.
                    pairing.in_order(olds, news, |it| it.id);
                    pairing.in_order(olds, news, |it| Some((it.branch, it.id)));
                }
                (_, Role::Section) if ours.new[our].word() == "layout" => pairing.pins(our, their),
                _ => {
                    pairing.by_name(our, their);
                    // People who type ids on two branches choose the same ones for different nodes.
                    pairing.in_order(olds, news, |it| Some((it.id?, hash(it.word()))));
                    pairing.aligned(our, their, |it| it.branch);
                }
            }
        }
        for partner in pairing.forward.iter_mut().chain(&mut pairing.backward) {
            partner.take_if(|it| Some(*it) == TAKEN);
        }
        pairing
    }

    fn partner(&self, old: usize) -> Option<usize> {
        self.forward[old].filter(|&it| Some(it) != TAKEN)
    }

    fn join(&mut self, old: usize, new: usize) {
        (self.forward[old], self.backward[new]) = (Some(new), Some(old));
    }

    /// Joins two statements if both are free, and nothing says that they differ.
    fn try_join(&mut self, old: usize, new: usize) {
        let (a, b) = (&self.old[old], &self.new[new]);
        let is_root = a.role == Role::Node && a.name.is_some();
        let ids_differ = a.id.zip(b.id).is_some_and(|(a, b)| a != b) && !is_root;
        if self.forward[old].or(self.backward[new]).is_none() && a.role == b.role && !ids_differ {
            self.join(old, new);
        }
    }

    /// Calls `pair` for each paired child of a statement that has this role.
    fn each_pair(&mut self, parent: usize, role: Role, pair: fn(&mut Self, usize, usize)) {
        for &old in self.old[parent]
            .children
            .iter()
            .filter(|&&it| self.old[it].role == role)
            .collect::<Vec<_>>()
        {
            self.partner(old).into_iter().for_each(|new| pair(self, old, new));
        }
    }

    /// The free statements among these, by a key.
    fn groups<K: Eq + Hash>(
        &self,
        olds: &[usize],
        news: &[usize],
        key: impl Fn(&Statement<'a>) -> Option<K>,
    ) -> Vec<[Vec<usize>; 2]> {
        let mut groups: HashMap<K, [Vec<usize>; 2]> = HashMap::new();
        let sides = [(olds, self.old, &self.forward), (news, self.new, &self.backward)];
        for (side, (all, version, partners)) in sides.into_iter().enumerate() {
            for &at in all.iter().filter(|&&at| partners[at].is_none()) {
                key(&version[at])
                    .into_iter()
                    .for_each(|it| groups.entry(it).or_default()[side].push(at));
            }
        }
        groups.into_values().collect()
    }

    /// Joins the first of each key to the first, the second to the second, and so on.
    fn in_order<K: Eq + Hash>(
        &mut self,
        olds: &[usize],
        news: &[usize],
        key: impl Fn(&Statement<'a>) -> Option<K>,
    ) {
        for [olds, news] in self.groups(olds, news, key) {
            olds.into_iter().zip(news).for_each(|(old, new)| self.try_join(old, new));
        }
    }

    /// Joins the statements that alone have a key in each version.
    fn unique<K: Eq + Hash>(
        &mut self,
        olds: &[usize],
        news: &[usize],
        key: impl Fn(&Statement<'a>) -> Option<K>,
    ) {
        for [olds, news] in self.groups(olds, news, key) {
            if let ([old], [new]) = (&olds[..], &news[..]) {
                self.try_join(*old, *new);
            }
        }
    }

    fn by_name(&mut self, old: usize, new: usize) {
        self.in_order(&self.old[old].children, &self.new[new].children, |it| it.name);
    }

    /// Joins the children that have one key and stand in the same place among those that are paired.
    fn aligned(&mut self, old: usize, new: usize, key: fn(&Statement<'a>) -> u64) {
        let (olds, news) = (&self.old[old].children, &self.new[new].children);
        if olds.iter().all(|&it| self.forward[it].is_some()) {
            return;
        }
        let a = olds.iter().map(|&it| self.forward[it].ok_or_else(|| key(&self.old[it])));
        let b =
            news.iter().map(|&it| self.backward[it].map(|_| it).ok_or_else(|| key(&self.new[it])));
        for op in capture_diff_slices(Algorithm::Myers, &Vec::from_iter(a), &Vec::from_iter(b)) {
            if let DiffOp::Equal { old_index, new_index, len } = op {
                (0..len).for_each(|it| self.try_join(olds[old_index + it], news[new_index + it]));
            }
        }
    }

    /// Joins a free child to the statement that now holds most of its children.
    fn by_children(&mut self, parent: usize, may_be: impl Fn(&Statement<'a>) -> bool) {
        for &old in &self.old[parent].children {
            let partners = self.old[old].children.iter().filter_map(|&it| self.partner(it));
            let mut holders: Vec<usize> = partners.map(|it| self.new[it].parent).collect();
            holders.sort_unstable();
            let most = holders.chunk_by(|a, b| a == b).max_by_key(|it| it.len());
            if let Some(&[new, ..]) = most.filter(|it| may_be(&self.new[it[0]])) {
                self.try_join(old, new);
            }
        }
    }

    /// Pairs the children of a pair.
    fn siblings(&mut self, old: usize, new: usize) {
        let (olds, news) = (&self.old[old].children, &self.new[new].children);
        self.by_name(old, new);
        for &renamed in news {
            let was = self.new[renamed].node.map(earlier_names).unwrap_or_default();
            let had = |it: &&usize| self.old[**it].name.is_some_and(|name| was.contains(&name.1));
            if let Some(&old) =
                olds.iter().take(if was.is_empty() { 0 } else { olds.len() }).find(had)
            {
                self.try_join(old, renamed);
            }
        }
        self.aligned(old, new, |it| it.branch);
        self.unique(olds, news, |it| Some(it.branch));
        let holder = self.new;
        self.by_children(old, |it| std::ptr::eq(&holder[it.parent], &holder[new]));
        self.aligned(old, new, |it| it.head);
        self.unique(olds, news, |it| Some(it.head));
        self.aligned(old, new, loosely);
    }

    /// Pairs all that is beneath an outermost statement.
    fn inside(&mut self, top: usize) {
        let Some(partner) = self.partner(top) else { return };
        let nodes = |version: &Version<'_>, top| -> Vec<usize> {
            version.beneath(top).filter(|&it| version[it].role == Role::Node).collect()
        };
        let (olds, news) = (nodes(self.old, top), nodes(self.new, partner));
        self.in_order(&olds, &news, |it| it.id);
        // A node without an id may have moved to another parent.
        self.unique(&olds, &news, |it| Some(it.branch));
        self.downwards(top);
        self.unique(&olds, &news, |it| Some(it.head));
        self.downwards(top);
        self.in_order(&olds, &news, |it| Some((it.key?, hash(it.word()))));
        self.downwards(top);
        let sections = |version: &Version<'_>, top: usize| version[top].children.clone();
        for old in sections(self.old, top)
            .into_iter()
            .filter(|&it| self.old[it].word() == "layout")
            .collect::<Vec<_>>()
        {
            self.partner(old).into_iter().for_each(|new| self.pins(old, new));
        }
    }

    fn downwards(&mut self, top: usize) {
        for old in top..self.old[top].end {
            let is_layout = self.old[old].role == Role::Section && self.old[old].word() == "layout";
            self.partner(old)
                .filter(|_| !is_layout)
                .into_iter()
                .for_each(|new| self.siblings(old, new));
        }
    }

    /// A pin goes with its node, whose id may have changed.
    fn pins(&mut self, old: usize, new: usize) {
        let news: HashMap<_, _> =
            self.new[new].children.iter().map(|&it| (self.new[it].key, it)).collect();
        for &pin in &self.old[old].children {
            let key = match self.old.pinned_by(pin) {
                Some(node) => self.partner(node).and_then(|it| self.new[it].key),
                None => self.old[pin].key,
            };
            news.get(&key).into_iter().for_each(|&new| self.try_join(pin, new));
        }
    }
}

/// The statements that stand in no braces.
fn outermost(version: &Version<'_>) -> Vec<usize> {
    version[0].children.iter().flat_map(|&file| version[file].children.clone()).collect()
}

/// What stays the same when a statement is edited in place. A thing with a name can only have been
/// renamed, and anything else is known by its first word.
fn loosely(statement: &Statement<'_>) -> u64 {
    let meanings = statement.meanings().into_iter();
    match statement.name {
        Some(_) => hash(Vec::from_iter(meanings.filter(|it| *it.0 != Part::Argument(0)))),
        None => hash(statement.word()),
    }
}
