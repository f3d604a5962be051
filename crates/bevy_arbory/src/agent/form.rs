//! A recipe as scenes and inspectors see it. Scene files hold these names, so they must not change.

use arbory::{EnumId, ItemType, TreeId, Value, Vec2, Vec3};
use bevy_ecs::entity::Entity;
use bevy_reflect::{Reflect, std_traits::ReflectDefault};

use super::recipe::Recipe;
use super::tree::Tree;

#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Default, no_auto_register)]
#[type_path = "bevy_arbory"]
pub(super) struct Form {
    pub trees: Vec<TreeName>,
    pub keys: Vec<(String, KeyValue)>,
    pub runs_once: bool,
}

#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(Default, no_auto_register)]
#[type_path = "bevy_arbory"]
pub(super) enum TreeName {
    Name(String),
    Id(u64),
    #[cfg(feature = "sources")]
    File(bevy_asset::Handle<crate::TreeFile>),
}

#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(Default, no_field_bounds, no_auto_register)]
#[type_path = "bevy_arbory"]
pub(super) enum KeyValue {
    Bool(bool),
    Int(i64),
    Float(f32),
    Vec2(f32, f32),
    Vec3(f32, f32, f32),
    Entity(Option<Entity>),
    /// Also a member or a tree, by its name.
    String(String),
    List(Vec<KeyValue>),
    /// By its id, which is 0 for none.
    Tree(u64),
    /// The enum's id, and the member's position.
    Member(u32, u16),
}

/// What an inspector adds to the list.
impl Default for TreeName {
    fn default() -> Self {
        Self::Name(String::new())
    }
}

/// Likewise.
impl Default for KeyValue {
    fn default() -> Self {
        Self::Float(0.0)
    }
}

impl From<&Recipe> for Form {
    fn from(Recipe { trees, keys, runs_once }: &Recipe) -> Self {
        Self {
            trees: trees.iter().map(TreeName::from).collect(),
            keys: keys.iter().map(|(key, value)| (key.clone(), value.into())).collect(),
            runs_once: *runs_once,
        }
    }
}

impl From<&Form> for Recipe {
    fn from(Form { trees, keys, runs_once }: &Form) -> Self {
        Self {
            trees: trees.iter().map(Tree::from).collect(),
            keys: keys.iter().map(|(key, value)| (key.clone(), value.into())).collect(),
            runs_once: *runs_once,
        }
    }
}

impl From<&Tree> for TreeName {
    fn from(tree: &Tree) -> Self {
        match tree {
            Tree::Name(name) => Self::Name(name.clone()),
            Tree::Id(id) => Self::Id(id.get()),
            #[cfg(feature = "sources")]
            Tree::File(file) => Self::File(file.clone()),
        }
    }
}

impl From<&TreeName> for Tree {
    fn from(tree: &TreeName) -> Self {
        match tree {
            TreeName::Name(name) => Self::Name(name.clone()),
            // No tree has the id 0, so the agent reports that it waits for `0`.
            TreeName::Id(id) => TreeId::new(*id).map_or_else(|| "0".into(), Self::Id),
            #[cfg(feature = "sources")]
            TreeName::File(file) => Self::File(file.clone()),
        }
    }
}

impl From<&Value> for KeyValue {
    fn from(value: &Value) -> Self {
        match value.clone().narrowed() {
            Value::Bool(bool) => Self::Bool(bool),
            Value::Int(int) => Self::Int(int),
            Value::Float(float) => Self::Float(float),
            Value::Vec2(Vec2 { x, y }) => Self::Vec2(x, y),
            Value::Vec3(Vec3 { x, y, z }) => Self::Vec3(x, y, z),
            Value::Entity(entity) => Self::Entity(entity.into()),
            Value::String(text) => Self::String(String::from(&*text)),
            Value::Tree(tree) => Self::Tree(tree.map_or(0, TreeId::get)),
            Value::Enum(of, position) => Self::Member(of.to_bits(), position),
            list => Self::List(list.items().iter().map(Self::from).collect()),
        }
    }
}

impl From<&KeyValue> for Value {
    fn from(value: &KeyValue) -> Self {
        match *value {
            KeyValue::Bool(bool) => Self::Bool(bool),
            KeyValue::Int(int) => Self::Int(int),
            KeyValue::Float(float) => Self::Float(float),
            KeyValue::Vec2(x, y) => Self::Vec2(Vec2::new(x, y)),
            KeyValue::Vec3(x, y, z) => Self::Vec3(Vec3::new(x, y, z)),
            KeyValue::Entity(entity) => entity.into(),
            KeyValue::String(ref text) => text.as_str().into(),
            KeyValue::Tree(id) => Self::Tree(TreeId::new(id)),
            KeyValue::Member(of, position) => Self::Enum(EnumId::from_bits(of), position),
            KeyValue::List(ref items) => {
                let items: Vec<Self> = items.iter().map(Self::from).collect();
                // An empty list fits any list key, and the key refuses items of mixed types.
                Self::List(items.first().map_or(ItemType::Int, |it| it.ty().item()), items.into())
            }
        }
    }
}
