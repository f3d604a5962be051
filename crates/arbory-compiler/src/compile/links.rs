//! The names that join a tree to others. The checks of the whole project run after every edit, so
//! they read these, and not the trees.

use std::collections::{BTreeMap, HashMap};

use arbory_runtime::Scope;
use arbory_runtime::blob::{Argument, Target, TreeData};
use arbory_runtime::kinds::Kind;
use xxhash_rust::xxh3::xxh3_64;

/// What a tree does with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// It declares an agent, group or global key.
    Key(Scope),
    /// A `SetBlackboard` writes a group or global key.
    Write(Scope),
    Sends,
    /// It checks an event, or wakes on it.
    Checks,
    Cooldown,
    Slot,
}

pub(super) struct Link {
    pub role: Role,
    pub name: Box<str>,
    hash: u64,
    /// Of the key for [`Role::Key`], and otherwise of the node.
    pub position: usize,
}

pub(super) fn links_of(tree: &TreeData) -> Vec<Link> {
    let mut links = Vec::new();
    let mut add = |role, name: &str, position| {
        links.push(Link { role, name: name.into(), hash: xxh3_64(name.as_bytes()), position });
    };
    for (position, key) in tree.keys.iter().enumerate() {
        if key.scope.is_agents() || key.scope.spans_agents() {
            add(Role::Key(key.scope), &key.name, position);
        }
    }
    for (position, node) in tree.nodes.iter().enumerate() {
        let role = if node.kind == Kind::SendEvent { Role::Sends } else { Role::Checks };
        let events = node.event().into_iter().chain(node.waking_events());
        events.for_each(|name| add(role, name, position));
        node.name_given("shared").into_iter().for_each(|it| add(Role::Cooldown, it, position));
        if let Target::Slot { name, .. } = &node.target {
            add(Role::Slot, name, position);
        }
        if let (Kind::SetBlackboard, Some(&Argument::Key(key))) = (node.kind, node.argument("key"))
            && let Some(key) = tree.keys.get(key as usize).filter(|it| it.scope.spans_agents())
        {
            add(Role::Write(key.scope), &key.name, position);
        }
    }
    links
}

/// Places as trees and their links' positions, in order.
pub(super) type Places = Vec<(usize, usize)>;

/// All the trees' links.
pub(super) struct Links<'a>(HashMap<(Role, u64), (&'a str, Places)>);

impl<'a> Links<'a> {
    pub fn new(trees: impl Iterator<Item = &'a [Link]>) -> Self {
        let mut all = HashMap::new();
        for (tree, links) in trees.enumerate() {
            for link in links {
                let entry = all.entry((link.role, link.hash));
                entry.or_insert_with(|| (&*link.name, Vec::new())).1.push((tree, link.position));
            }
        }
        Self(all)
    }

    /// The names that have a role, each with its places.
    pub fn with(&self, role: Role) -> BTreeMap<&'a str, &Places> {
        let own = self.0.iter().filter(|((its, _), _)| *its == role);
        own.map(|(_, (name, places))| (*name, places)).collect()
    }

    pub fn places(&self, role: Role, name: &str) -> &[(usize, usize)] {
        self.0.get(&(role, xxh3_64(name.as_bytes()))).map_or(&[], |it| &it.1)
    }
}
