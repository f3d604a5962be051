//! The nodes that keys hold, by their entities' handles.

use std::collections::hash_map::{Entry, HashMap};

use arbory::{Entity, ItemType, Value};
use godot::prelude::*;

/// A parameter that has this stands for the body of the agent that reads it.
pub const OWN_BODY: Entity = Entity::new(0);
/// Handles are short enough to read in the debugger.
const HANDLES: u64 = 999_999_999;

#[derive(Default)]
pub struct Entities {
    nodes: HashMap<Entity, InstanceId>,
    handles: HashMap<InstanceId, Entity>,
}

impl Entities {
    /// A new handle comes from the node's path. So peers agree on it, in whatever order they met their nodes.
    pub fn of(&mut self, node: &Gd<Node>) -> Entity {
        *self.handles.entry(node.instance_id()).or_insert_with(|| {
            let path = if node.is_inside_tree() {
                GString::from(&node.get_path())
            } else {
                GString::from(&node.get_name())
            };
            let mut handle = u64::from(path.hash_u32());
            loop {
                let entity = Entity::new(handle % HANDLES + 1);
                if let Entry::Vacant(place) = self.nodes.entry(entity) {
                    place.insert(node.instance_id());
                    return entity;
                }
                // A node that is taken out of the scene has only a name, which many may share.
                handle = handle
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(self.nodes.len() as u64 | 1);
            }
        })
    }

    pub fn node(&self, entity: Entity) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(*self.nodes.get(&entity)?).ok()
    }

    /// Gives whether any node has been freed.
    pub fn forget_freed(&mut self) -> bool {
        let count = self.nodes.len();
        self.nodes.retain(|_, id| id.lookup_validity() || self.handles.remove(id).is_none());
        self.nodes.len() < count
    }

    /// What takes the place of a value that holds a forgotten node: none, or a list without that item.
    pub fn without_forgotten(&self, value: &Value) -> Option<Value> {
        let is_kept = |it: &&Value| !matches!(it, Value::Entity(it) if *it != Entity::NONE && *it != OWN_BODY && !self.nodes.contains_key(it));
        match value {
            _ if value.singles().iter().all(|it| is_kept(&it)) => None,
            Value::List(_, items) => {
                Some(Value::List(ItemType::Entity, items.iter().filter(is_kept).cloned().collect()))
            }
            _ => Some(Entity::NONE.into()),
        }
    }
}
