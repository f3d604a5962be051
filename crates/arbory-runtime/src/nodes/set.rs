use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, sync::Arc};
use core::fmt;

use super::adapters::{AsAction, AsComposite, AsCondition, AsInstant, CheckFn, ExecuteFn};
use super::resolved::sources;
use super::{
    Action, Composite, Condition, GameNode, Host, Instant, RawNode, Resolved, StateShape,
    is_compatible,
};
use crate::error::Error;
use crate::model::{Declaration, Sort, Status, TreeKind};

/// The nodes that a game offers to its trees, by name.
///
/// `Display` writes their declarations as a tree file, so that the tools know them without the
/// game.
pub struct Nodes<H: Host> {
    nodes: BTreeMap<String, Offered<H>>,
    /// Names that were added twice. The first tree that uses one gets the error.
    ambiguous: BTreeSet<String>,
}

pub(crate) type Offered<H> = (Declaration, Arc<dyn RawNode<H>>, Arc<StateShape>);

impl<H: Host> Nodes<H> {
    /// No nodes yet.
    pub fn new() -> Self {
        Self { nodes: BTreeMap::new(), ambiguous: BTreeSet::new() }
    }

    /// Adds a condition.
    pub fn condition<T: Condition<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Condition, AsCondition::<T>)
    }

    /// Adds an instant.
    pub fn instant<T: Instant<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Instant, AsInstant::<T>)
    }

    /// Adds an action.
    pub fn action<T: Action<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Action, AsAction::<T>)
    }

    /// Adds a node that steers exactly one child.
    pub fn decorator<T: Composite<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Decorator, AsComposite::<T>)
    }

    /// Adds a node that steers one or more children.
    pub fn composite<T: Composite<H>>(&mut self) -> &mut Self {
        self.typed(Sort::Composite, AsComposite::<T>)
    }

    /// Adds a condition without parameters.
    pub fn condition_fn(
        &mut self,
        name: &str,
        check: impl Fn(&H::Context<'_>) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.raw(Declaration::new(Sort::Condition, name), CheckFn(check))
    }

    /// Adds an instant without parameters, which always succeeds.
    pub fn instant_fn(
        &mut self,
        name: &str,
        run: impl Fn(&mut H::Context<'_>) + Send + Sync + 'static,
    ) -> &mut Self {
        self.execute_fn(Sort::Instant, name, move |context| {
            run(context);
            Status::Success
        })
    }

    /// Adds an action without parameters or state, as just its `execute`.
    pub fn action_fn(
        &mut self,
        name: &str,
        execute: impl Fn(&mut H::Context<'_>) -> Status + Send + Sync + 'static,
    ) -> &mut Self {
        self.execute_fn(Sort::Action, name, execute)
    }

    /// Adds a node whose signature is known only at run time.
    pub fn raw(&mut self, declaration: Declaration, node: impl RawNode<H>) -> &mut Self {
        self.insert(declaration, Arc::new(node))
    }

    /// Says that a node that has been added had another name, so that old exports and saves find it.
    /// A node with a struct says that with `#[arbory(was = "Old")]`.
    ///
    /// # Panics
    /// No node of this name has been added.
    pub fn was(&mut self, name: &str, old_name: &str) -> &mut Self {
        let Some((declaration, ..)) = self.nodes.get_mut(name) else {
            panic!("there is no node `{name}`; add it before saying that it was `{old_name}`");
        };
        declaration.was.push(old_name.into());
        self
    }

    pub(crate) fn insert(
        &mut self,
        declaration: Declaration,
        node: Arc<dyn RawNode<H>>,
    ) -> &mut Self {
        let (name, shape) = (declaration.name.clone(), Arc::new(node.state_shape()));
        if self.nodes.insert(name.clone(), (declaration, node, shape)).is_some() {
            self.ambiguous.insert(name);
        }
        self
    }

    /// The nodes' declarations, in the order of their names.
    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.nodes.values().map(|(declaration, ..)| declaration)
    }

    fn typed<T: GameNode, R: RawNode<H>>(&mut self, sort: Sort, adapt: fn(T) -> R) -> &mut Self {
        let mut declaration = Declaration::new(sort, T::NAME);
        let node = T::declare(&mut declaration);
        self.raw(declaration, adapt(node))
    }

    fn execute_fn(
        &mut self,
        sort: Sort,
        name: &str,
        execute: impl Fn(&mut H::Context<'_>) -> Status + Send + Sync + 'static,
    ) -> &mut Self {
        self.raw(Declaration::new(sort, name), ExecuteFn(execute))
    }

    /// The node that has a name, or else had it.
    pub(crate) fn find(&self, name: &str) -> Option<&Offered<H>> {
        self.nodes
            .get(name)
            .or_else(|| self.nodes.values().find(|(it, ..)| it.was.iter().any(|was| was == name)))
    }

    /// The node that `tree` was built against as `wanted`.
    pub(crate) fn resolve(
        &self,
        tree: &str,
        kind: Option<TreeKind>,
        wanted: &Declaration,
    ) -> Result<Resolved<H>, Error> {
        let (tree, node) = (tree.into(), wanted.name.clone());
        let Some((declaration, raw, shape)) = self.find(&node) else {
            return Err(Error::MissingNode { tree, node, signature: wanted.signature() });
        };
        if self.ambiguous.contains(&declaration.name) {
            return Err(Error::AmbiguousNode { tree, node });
        }
        if !is_compatible(wanted, declaration) && !shape.is_stand_in {
            let (built_for, registered) = (wanted.signature(), declaration.signature());
            return Err(Error::ChangedSignature { tree, node, built_for, registered });
        }
        match kind.filter(|&kind| !declaration.allows(kind)) {
            Some(kind) => Err(Error::WrongTreeKind { tree, kind, node }),
            None => Ok(Resolved {
                node: raw.clone(),
                shape: shape.clone(),
                parameters: sources(wanted, declaration),
            }),
        }
    }
}

impl<H: Host> Default for Nodes<H> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H: Host> Clone for Nodes<H> {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), ambiguous: self.ambiguous.clone() }
    }
}

impl<H: Host> fmt::Debug for Nodes<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.nodes.keys()).finish()
    }
}

impl<H: Host> fmt::Display for Nodes<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "format 1\n\n// The game writes this file from the nodes that it registers.\n",
        )?;
        let enums = self.declarations().flat_map(|declaration| &declaration.enums);
        let enums: BTreeMap<_, _> = enums.map(|it| ((&it.name, &it.members), it)).collect();
        enums.values().try_for_each(|it| writeln!(f, "{it}"))?;
        self.declarations().try_for_each(|declaration| writeln!(f, "{declaration}"))
    }
}
