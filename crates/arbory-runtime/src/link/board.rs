//! Lays out what all of an agent's trees share, and binds each tree's keys.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;

use super::{Bound, Linker};
use crate::blob::{Argument, KeyData, NodeData, TreeData};
use crate::error::Error;
use crate::kinds::Kind;
use crate::model::{Scope, TreeId, Type, Value};
use crate::nodes::Host;
use crate::program::{BoardEvent, BoardKey};
use crate::registry::Registered;
use crate::state::{Home, Name, Place, Record, Stamp};

/// The name of a `SendEvent`'s or `CheckEvent`'s event.
pub(super) fn event_of(node: &NodeData) -> Name<'_> {
    match node.argument("event") {
        Some(Argument::Event(name)) => Name::new(name),
        _ => Name::new(""),
    }
}

/// A `Guard`'s token, if it is a literal.
pub(super) fn literal_token(node: &NodeData) -> Option<&str> {
    let Argument::Expr(token) = node.argument("token")? else { return None };
    let Value::String(token) = token.as_constant()? else { return None };
    Some(token)
}

impl<'a, H: Host> Linker<'a, H> {
    pub(super) fn lay_out_board(
        &mut self,
        trees: impl Iterator<Item = &'a TreeData> + Clone,
        kept_keys: &[(String, Type)],
    ) -> Result<(), Error> {
        let mut keys = shared_keys(trees.clone())?;
        for (name, ty) in kept_keys {
            let key = KeyData { name: name.clone(), ty: *ty, scope: Scope::Agent, default: None };
            keys.entry(Name::new(name).hash).or_insert(key);
        }
        for (hash, key) in keys {
            self.board.keys.push(BoardKey { hash, place: self.space.place(key.initial()), key });
        }

        let nodes = trees.flat_map(|tree| &tree.nodes);
        let mut events = BTreeMap::new();
        for node in nodes.clone().filter(|node| node.kind == Kind::CheckEvent) {
            let (name, scope) = (event_of(node), node.word("scope"));
            let hash = name.hash;
            let event = events.entry(hash).or_insert(BoardEvent { hash, own: None, global: None });
            if scope != Some("global") {
                event.own.get_or_insert_with(|| self.space.reserve(Stamp::SIZE));
            }
            if scope != Some("agent") && event.global.is_none() {
                event.global =
                    Some((self.globals.declare_event(name), self.space.reserve(u64::SIZE)));
            }
        }
        self.board.events = events.into_values().collect();

        for token in nodes.filter_map(literal_token).collect::<BTreeSet<_>>() {
            self.board.tokens.push((token.into(), self.space.reserve(bool::SIZE)));
        }
        Ok(())
    }

    /// Gives a tree's keys their places at one call site. `alias` gives the caller's key, for a
    /// parameter that is bound to one.
    pub(super) fn bind(
        &mut self,
        tree: &'a Registered<H>,
        root: TreeId,
        alias: impl Fn(&KeyData) -> Option<Place>,
    ) -> Bound<'a, H> {
        let TreeData { keys, game_nodes, .. } = tree.blob.tree();
        let place_of = |key: &KeyData| {
            let shared = match key.scope {
                Scope::Agent => self.board.key(Name::new(&key.name).hash).map(|key| key.place),
                Scope::Global => {
                    Some(Place { ty: key.ty, home: Home::Global(self.globals.declare_key(key)) })
                }
                Scope::Param => alias(key),
                Scope::Local => None,
            };
            shared.unwrap_or_else(|| self.space.place(key.initial()))
        };
        let places = keys.iter().map(place_of).collect();
        Bound { keys, places, game_nodes, raw_nodes: &tree.nodes, root: Some(root) }
    }
}

/// The trees' agent keys by hash, each with the default that any tree states.
pub(super) fn shared_keys<'a>(
    trees: impl Iterator<Item = &'a TreeData>,
) -> Result<BTreeMap<u64, KeyData>, Error> {
    let mut claims: BTreeMap<u64, (&KeyData, &TreeData)> = BTreeMap::new();
    for tree in trees {
        for key in tree.keys_in(Scope::Agent) {
            let (held, holder) = claims.entry(Name::new(&key.name).hash).or_insert((key, tree));
            if held.clashes_with(key) {
                return Err(Error::key_clash(key, holder, tree));
            }
            if held.default.is_none() {
                (*held, *holder) = (key, tree);
            }
        }
    }
    Ok(claims.into_iter().map(|(hash, (key, _))| (hash, key.clone())).collect())
}
