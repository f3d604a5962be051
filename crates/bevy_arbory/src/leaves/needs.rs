//! What a function's parameters ask for as it is registered.

use std::any::{TypeId, type_name};

use arbory::{Declaration, GameNode, Record, Sort, StateShape};
use bevy_ecs::prelude::*;
use bevy_ecs::query::FilteredAccess;
use bevy_ecs::system::{DynParamBuilder, ParamBuilder, SystemParam};

use super::node::{Leaf, LeafMemory};
use crate::columns::Column;
use crate::copies::Copies;

/// What leaves read beyond their own agent. Each entry starts with the leaf's name.
#[derive(Default)]
pub(super) struct WorldNeeds {
    pub params: Vec<fn() -> DynParamBuilder<'static>>,
    queries: Vec<(String, AccessOf)>,
    copies: Vec<(String, &'static str, IsCopied)>,
}

type AccessOf = fn(&mut World) -> FilteredAccess;
type IsCopied = fn(&World) -> bool;

impl WorldNeeds {
    pub fn clashes(&self, world: &mut World, columns: &[Column]) -> Vec<String> {
        let mut problems = Vec::new();
        for (leaf, query) in &self.queries {
            let query = query(world);
            for Column { name, .. } in
                columns.iter().filter(|it| !query.is_compatible(&(it.access)(world)))
            {
                problems.push(format!(
                    "the leaf `{leaf}` queries `{name}` on other entities while leaves write it on \
                     their own. Take `Others<{name}>` instead, and call \
                     `app.copy_for_leaves::<{name}>()`; or add `Without<Agent>` to the query"
                ));
            }
        }
        for (leaf, name, _) in self.copies.iter().filter(|(.., is_made)| !is_made(world)) {
            problems.push(format!(
                "the leaf `{leaf}` takes `Others<{name}>`, but no copy of that component is made; \
                 call `app.copy_for_leaves::<{name}>()`"
            ));
        }
        problems
    }
}

/// Collects what one function needs.
pub struct Needs<'a> {
    pub(super) name: &'a str,
    pub(super) leaf: &'a mut Leaf,
    pub(super) columns: &'a mut Vec<Column>,
    pub(super) world: &'a mut WorldNeeds,
    pub(super) problems: &'a mut Vec<String>,
    /// The columns that this function has taken so far, and whether to write.
    pub(super) taken: Vec<(usize, bool)>,
}

impl Needs<'_> {
    /// The offset of a component among an agent's cells.
    pub(crate) fn column(&mut self, column: Column) -> usize {
        let known = self.columns.iter().position(|it| it.ty == column.ty);
        let offset = known.unwrap_or(self.columns.len());
        if self.taken.iter().any(|&(taken, written)| taken == offset && (written || column.written))
        {
            self.refuse(format_args!("takes `{}` twice, and writes it; take it once", column.name));
        }
        self.taken.push((offset, column.written));
        match known {
            None => self.columns.push(column),
            Some(_) if column.written => self.columns[offset] = column,
            Some(_) => {}
        }
        offset
    }

    pub(crate) fn param<P: SystemParam + 'static>(&mut self) {
        self.world.params.push(|| DynParamBuilder::new::<P>(ParamBuilder));
    }

    pub(crate) fn query(&mut self, access: AccessOf) {
        self.world.queries.push((self.name.into(), access));
    }

    pub(crate) fn copy_of<T: Component>(&mut self) {
        self.world.copies.push((
            self.name.into(),
            type_name::<T>(),
            World::contains_resource::<Copies<T>>,
        ));
    }

    /// The node's struct.
    pub(crate) fn parameters<N: GameNode>(&mut self) -> N {
        let mut declaration = Declaration::new(Sort::Action, self.name);
        let node = N::declare(&mut declaration);

        if self.leaf.parameters.get_or_insert((TypeId::of::<N>(), declaration)).0
            != TypeId::of::<N>()
        {
            self.refuse("takes two types of `Args`; give all of its functions the same");
        }
        node
    }

    pub(crate) fn memory<S: Record + Default + 'static>(&mut self) {
        let (ty, shape) = (TypeId::of::<S>(), StateShape::of_state::<S>());
        let memory = LeafMemory { ty, shape, start: |bytes| S::default().write(bytes) };
        if self.leaf.memory.get_or_insert(memory).ty != ty {
            self.refuse("takes two types of `Memory`; give all of its functions the same");
        }
    }

    fn refuse(&mut self, problem: impl std::fmt::Display) {
        self.problems.push(format!("the leaf `{}` {problem}", self.name));
    }
}
