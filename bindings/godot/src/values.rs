//! Between Godot's variants and Arbory's values.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use arbory::{Entity, EnumDefinition, Host, Registry, TreeId, Type, Value, Vec2, Vec3, limits};
use arbory_runtime::blob::TreeData;
use godot::prelude::*;

use crate::entities::Entities;

/// What the trees call things. Scripts need it while the crowd, which has the registry, is in use.
#[derive(Default)]
pub struct Names {
    pub enums: HashMap<Type, EnumDefinition>,
    trees: BTreeMap<TreeId, String>,
    pub events: HashMap<String, Type>,
    /// The keys that some tree may write.
    pub written: HashSet<String>,
}

impl Names {
    pub fn of<H: Host>(registry: &Registry<H>) -> Self {
        let trees = || registry.trees().map(|it| it.tree());
        let declared = registry.nodes().declarations().flat_map(|it| &it.enums);
        Self {
            enums: trees()
                .flat_map(|it| &it.enums)
                .chain(declared)
                .map(|it| (it.ty(), it.clone()))
                .collect(),
            trees: trees().map(|it| (it.id, it.name.clone())).collect(),
            written: trees().flat_map(written_keys).collect(),
            events: trees().flat_map(|it| &it.events).map(|it| (it.name.clone(), it.ty)).collect(),
        }
    }
}

fn written_keys(tree: &TreeData) -> impl Iterator<Item = String> {
    let keys = tree.nodes.iter().flat_map(|node| {
        // A subtree can write a key that it is given.
        node.written_keys().chain(node.bindings().iter().filter_map(|it| it.1.as_key()))
    });
    keys.map(|it| tree.keys[it as usize].name.clone())
}

#[derive(Default)]
pub struct Values {
    pub names: RefCell<Names>,
    pub entities: RefCell<Entities>,
}

impl Values {
    /// A member of an enum is its name, unless `numbers` has a script's number for each.
    pub fn to_variant(&self, value: &Value, numbers: &[i64]) -> Variant {
        match value {
            Value::Bool(it) => it.to_variant(),
            Value::Int(it) => it.to_variant(),
            Value::Float(it) => it.to_variant(),
            Value::Vec2(it) => Vector2::new(it.x, it.y).to_variant(),
            Value::Vec3(it) => Vector3::new(it.x, it.y, it.z).to_variant(),
            Value::String(it) => GString::from(&**it).to_variant(),
            Value::Entity(it) => self.entities.borrow().node(*it).to_variant(),
            Value::Enum(_, position) if let Some(number) = numbers.get(usize::from(*position)) => {
                number.to_variant()
            }
            Value::Enum(_, position) => {
                let names = self.names.borrow();
                names
                    .enums
                    .get(&value.ty())
                    .and_then(|it| it.member(*position))
                    .unwrap_or_default()
                    .to_variant()
            }
            Value::Tree(id) => id
                .and_then(|id| self.names.borrow().trees.get(&id).cloned())
                .unwrap_or_default()
                .to_variant(),
            Value::List(_, items) => {
                let items = items.iter().map(|it| self.to_variant(it, numbers));
                // A node that has just been freed leaves its lists only in the next tick.
                items.filter(|it| !it.is_nil()).collect::<VarArray>().to_variant()
            }
            _ => Variant::nil(),
        }
    }

    /// `None` if it does not fit the type.
    pub fn to_value(&self, variant: &Variant, ty: Type, numbers: &[i64]) -> Option<Value> {
        let given = variant.get_type();
        let text = || {
            let is_text = matches!(
                given,
                VariantType::STRING | VariantType::STRING_NAME | VariantType::NODE_PATH
            );
            is_text.then(|| variant.to_string())
        };
        Some(match ty {
            Type::Bool => Value::Bool(variant.try_to().ok()?),
            Type::Int => Value::Int(variant.try_to().ok()?),
            Type::Float if given == VariantType::INT => Value::Float(variant.to::<i64>() as f32),
            Type::Float => Value::Float(variant.try_to::<f64>().ok()? as f32),
            Type::Vec2 => {
                Vec2::from_array(variant.try_to_relaxed::<Vector2>().ok()?.to_array()).into()
            }
            Type::Vec3 => {
                Vec3::from_array(variant.try_to_relaxed::<Vector3>().ok()?.to_array()).into()
            }
            Type::String => Value::String(text()?.into()),
            Type::Entity => match variant.object_id_unchecked().filter(|it| it.lookup_validity()) {
                Some(_) => self.entities.borrow_mut().of(&variant.try_to().ok()?).into(),
                None => matches!(given, VariantType::NIL | VariantType::OBJECT)
                    .then_some(Entity::NONE)?
                    .into(),
            },
            Type::Enum(id) => {
                let names = self.names.borrow();
                let of = names.enums.get(&ty)?;
                let position = match variant.try_to::<i64>() {
                    Ok(number) if numbers.is_empty() => u16::try_from(number).ok()?,
                    Ok(number) => numbers.iter().position(|it| *it == number)? as u16,
                    Err(_) => of.position(&text()?)?,
                };
                of.member(position).map(|_| Value::Enum(id, position))?
            }
            Type::Tree => match text().or_else(|| variant.is_nil().then(String::new))? {
                name if name.is_empty() => Value::Tree(None),
                name => {
                    Value::Tree(Some(*self.names.borrow().trees.iter().find(|it| *it.1 == name)?.0))
                }
            },
            Type::List(item) if given.ord() >= VariantType::ARRAY.ord() => {
                // Plain, typed and packed arrays all have these two methods.
                let count = Some(variant.call("size", &[]).to::<i64>())
                    .filter(|it| *it <= limits::LIST_ITEMS as i64)?;
                let items = (0..count).map(|it| {
                    self.to_value(&variant.call("get", vslice![it]), ty.single(), numbers)
                });
                Value::List(item, items.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// As [`to_value`](Self::to_value), with an error that starts with `what`.
    pub fn fit(
        &self,
        variant: &Variant,
        ty: Type,
        what: impl FnOnce() -> String,
    ) -> Result<Value, String> {
        self.to_value(variant, ty, &[]).ok_or_else(|| self.misfit(variant, ty, &what()))
    }

    #[cold]
    pub fn misfit(&self, variant: &Variant, ty: Type, what: &str) -> String {
        let single = match ty.single() {
            Type::Vec2 => "a Vector2".into(),
            Type::Vec3 => "a Vector3".into(),
            Type::Int => "an int".into(),
            Type::Entity => "a Node or null".into(),
            Type::Tree => "a tree's name".into(),
            ty if let Some(of) = self.names.borrow().enums.get(&ty) => {
                format!("one of {}", of.members.join(", "))
            }
            ty => format!("a {ty}"),
        };
        let wanted = match ty {
            Type::List(_) => {
                format!("an array of up to {} items, each {single}", limits::LIST_ITEMS)
            }
            _ => single,
        };
        let given = match variant.get_type() {
            VariantType::STRING | VariantType::STRING_NAME => format!("\"{variant}\""),
            other => godot::global::type_string(other.ord().into()).to_string(),
        };
        format!("{what} takes {wanted}, and cannot take {given}.")
    }
}
