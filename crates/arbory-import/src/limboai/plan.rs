//! A `BlackboardPlan`: the variables that a tree or a scope starts with.

use std::collections::{BTreeMap, HashMap};

use arbory_runtime::Type;

use super::document::Resource;
use super::values::{type_name, type_named, type_of};
use super::variant::Variant;

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub variables: Vec<Variable<'a>>,
    /// The variable of the parent scope that each one stands for.
    pub mappings: BTreeMap<&'a str, &'a str>,
    /// The property that each one stands for, as the add-on's leaves name it.
    pub bindings: BTreeMap<&'a str, &'a str>,
    /// Whether a `NodePath` is replaced by its node as the tree starts.
    prefetches: bool,
    positions: HashMap<&'a str, usize>,
}

pub(super) struct Variable<'a> {
    pub name: &'a str,
    /// Godot's name for its type.
    pub class: &'static str,
    pub value: &'a Variant,
}

impl<'a> Plan<'a> {
    /// `owner` is the tree or the task that has the plan.
    pub fn new(plan: Option<&'a Resource>, owner: &'a Resource) -> Self {
        let prefetches = plan.and_then(|it| it.get("prefetch_nodepath_vars"));
        let mut it =
            Self { prefetches: prefetches != Some(&Variant::Bool(false)), ..Self::default() };
        for (path, value) in plan.iter().flat_map(|it| &it.properties) {
            let text = value.text().filter(|it| !it.is_empty());
            match (&path.split('/').collect::<Vec<_>>()[..], text) {
                (["var", name, "name"], _) => _ = it.entry(name),
                (["var", name, "type"], _) => it.entry(name).class = type_name(Some(value)),
                (["var", name, "value"], _) => it.entry(name).value = value,
                (["mapping", name], Some(target)) => _ = it.mappings.insert(name, target),
                (["binding", name] | ["var", name, "property_binding"], Some(path)) => {
                    let own = path.strip_prefix(".:").or_else(|| path.strip_prefix(':'));
                    it.bindings.insert(name, own.unwrap_or(path));
                }
                _ => {}
            }
        }
        // What scopes had before version 1.0.
        if let Some(Variant::Dictionary(parts)) = owner.get("_blackboard_data") {
            for pair in parts.chunks(2) {
                if let [Variant::Text(name), value] = pair {
                    it.entry(name).value = value;
                }
            }
        }
        it
    }

    fn entry(&mut self, name: &'a str) -> &mut Variable<'a> {
        let position = *self.positions.entry(name).or_insert(self.variables.len());
        if position == self.variables.len() {
            self.variables.push(Variable { name, class: "Nil", value: &Variant::Null });
        }
        &mut self.variables[position]
    }

    pub fn get(&self, name: &str) -> Option<&Variable<'a>> {
        Some(&self.variables[*self.positions.get(name)?])
    }

    /// The path of the node that a variable starts with.
    pub fn prefetched(&self, name: &str) -> Option<&'a str> {
        let variable = self.get(name).filter(|it| it.class == "NodePath")?;
        let is_fetched = self.prefetches && !self.bindings.contains_key(name);
        is_fetched.then(|| variable.value.text().unwrap_or_default())
    }

    pub fn ty(&self, name: &str) -> Option<Type> {
        let variable = self.get(name)?;
        let node = self.prefetched(name).map(|_| Type::Entity);
        node.or_else(|| type_named(variable.class)).or_else(|| type_of(variable.value))
    }
}
