//! Fits the node that a tree was built for to the one that the game has now.

use alloc::boxed::Box;
use alloc::sync::Arc;

use crate::code::NodeHandle;
use crate::error::Error;
use crate::model::{Declaration, Parameter, StateShape, TreeKind, Type, Value};
use crate::nodes::{Offered, Offers};

/// One of the game's nodes, as one tree uses it.
pub(crate) struct Resolved {
    pub node: NodeHandle,
    pub shape: Arc<StateShape>,
    /// The game's parameters, in its order.
    pub parameters: Box<[(Type, Source)]>,
}

/// Where a parameter's value comes from, or goes.
pub(crate) enum Source {
    /// The tree's argument at this position.
    Argument(usize),
    Constant(Value),
    /// An output that the tree knows nothing of.
    Unbound,
}

fn is_same(a: &Parameter, b: &Parameter) -> bool {
    (&a.name, a.ty, a.output) == (&b.name, b.ty, b.output)
}

/// Whether a node still has its result and every parameter that it had, in any order.
pub(crate) fn keeps_parameters(old: &Declaration, new: &Declaration) -> bool {
    (old.sort, old.result()) == (new.sort, new.result())
        && old.parameters.iter().all(|old| new.parameters.iter().any(|new| is_same(old, new)))
}

/// Whether a tree that was built for `old` can run on `new`: any added input has a default.
pub(crate) fn is_compatible(old: &Declaration, new: &Declaration) -> bool {
    let is_met = |new: &Parameter| {
        new.output || new.default.is_some() || old.parameters.iter().any(|old| is_same(old, new))
    };
    keeps_parameters(old, new) && new.parameters.iter().all(is_met)
}

/// By the game's parameter. Each that the tree does not give has its default, or else its zero.
fn sources(built_for: &Declaration, game: &Declaration) -> Box<[(Type, Source)]> {
    let source =
        |new: &Parameter| match built_for.parameters.iter().position(|old| is_same(old, new)) {
            Some(position) => Source::Argument(position),
            None if new.output => Source::Unbound,
            None => Source::Constant(Value::or_zero(new.default.clone(), new.ty)),
        };
    game.parameters.iter().map(|it| (it.ty, source(it))).collect()
}

/// The node that `tree` was built against as `wanted`.
pub(crate) fn resolve(
    offers: &Offers,
    tree: &str,
    kind: Option<TreeKind>,
    wanted: &Declaration,
) -> Result<Resolved, Error> {
    let (tree, node) = (tree.into(), wanted.name.clone());
    let Some(Offered { declaration, node: handle, shape }) = offers.find(&node) else {
        return Err(Error::MissingNode { tree, node, signature: wanted.signature() });
    };
    if offers.ambiguous.contains(&declaration.name) {
        return Err(Error::AmbiguousNode { tree, node });
    }
    if !is_compatible(wanted, declaration) && !shape.is_stand_in {
        let (built_for, registered) = (wanted.signature(), declaration.signature());
        return Err(Error::ChangedSignature { tree, node, built_for, registered });
    }
    match kind.filter(|&kind| !declaration.allows(kind)) {
        Some(kind) => Err(Error::WrongTreeKind { tree, kind, node }),
        None => Ok(Resolved {
            node: handle.clone(),
            shape: shape.clone(),
            parameters: sources(wanted, declaration),
        }),
    }
}
