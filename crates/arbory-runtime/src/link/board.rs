//! Lays out what all of an agent's trees share, and binds each tree's keys.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, vec::Vec};

use super::{Bound, Linker};
use crate::blob::{Argument, Claims, KeyData, NodeData, Op, Term, TreeData};
use crate::error::Error;
use crate::model::{Entity, Record, Scope, TreeId, Type};
use crate::nodes::Host;
use crate::program::{BoardKey, Local, NodeIndex};
use crate::registry::Registered;
use crate::state::{Home, Name, Place, Stamp};

impl<'a, H: Host> Linker<'a, H> {
    pub(super) fn lay_out_board(
        &mut self,
        trees: impl Iterator<Item = &'a TreeData> + Clone,
        kept_keys: &[(String, Type)],
    ) -> Result<(), Error> {
        let mut keys = shared_keys(trees.clone())?;
        let declared: BTreeSet<u64> = keys.keys().copied().collect();
        for (name, ty) in kept_keys {
            let key = KeyData::new(name, *ty, Scope::Agent, None);
            keys.entry(Name::new(name).hash).or_insert(key);
        }
        let mut slots = slots_by_key(trees.clone());
        for (hash, key) in keys {
            let slots = slots.remove(&*key.name).into_iter().flatten().map(String::from).collect();
            let place = self.space.key(key.initial(), self.widths.of_key(&key, 0, 0));
            self.board.quick_keys.offer(hash, place);
            self.board.keys.push(BoardKey {
                hash,
                place,
                key,
                is_declared: declared.contains(&hash),
                slots,
            });
        }
        self.lay_out_events(trees.clone());

        let nodes = trees.flat_map(|tree| &tree.nodes);
        for token in nodes.clone().filter_map(NodeData::literal_token).collect::<BTreeSet<_>>() {
            self.board.tokens.push((token.into(), self.space.reserve(bool::SIZE)));
        }
        for name in nodes.clone().filter_map(|node| node.name_given("shared")) {
            self.board
                .cooldowns
                .entry(Name::new(name).hash)
                .or_insert_with(|| self.space.reserve(Stamp::SIZE));
        }
        let mut terms = nodes.flat_map(NodeData::expressions).flat_map(|expr| &expr.terms);
        self.board.own_entity = terms
            .any(|term| *term == Term::Op(Op::OwnEntity))
            .then(|| self.space.reserve(Entity::SIZE));
        Ok(())
    }

    /// Gives a tree's keys their places at one call site. `alias` gives the caller's key and whether it is
    /// wide, for a parameter that is bound to one.
    pub(super) fn bind(
        &mut self,
        tree: &'a Registered<H>,
        (root, call): (TreeId, NodeIndex),
        alias: impl Fn(&KeyData) -> Option<(Place, bool)>,
    ) -> Bound<'a, H> {
        let TreeData { keys, game_nodes, .. } = tree.blob.tree();
        self.calls += 1;
        let place_of = |(position, key): (usize, &KeyData)| {
            let (name, is_wide) =
                (Name::new(&key.name).hash, self.widths.of_key(key, self.calls, position));
            let home = match (key.scope, self.board.key(name)) {
                (Scope::Agent, Some(shared)) => return (shared.place, is_wide),
                (Scope::Global, _) => Home::Global(self.globals.keys.declare(key)),
                (Scope::Group, _) => Home::Group(self.globals.keys.declare(key)),
                (scope, _) => {
                    let alias = alias(key).filter(|_| scope == Scope::Param);
                    let (place, is_wide) =
                        alias.unwrap_or_else(|| (self.space.key(key.initial(), is_wide), is_wide));
                    self.locals.push(Local {
                        call,
                        name,
                        position,
                        place,
                        is_alias: alias.is_some(),
                    });
                    return (place, is_wide);
                }
            };
            (Place::new(key.ty, home), is_wide)
        };
        let (places, wide) = keys.iter().enumerate().map(place_of).unzip();
        Bound { keys, places, wide, game_nodes, raw_nodes: &tree.nodes, root: Some(root) }
    }
}

/// The trees' agent keys by hash, each with the default and the earlier names that any tree states.
pub(super) fn shared_keys<'a>(
    trees: impl Iterator<Item = &'a TreeData>,
) -> Result<BTreeMap<u64, KeyData>, Error> {
    let (mut claims, mut renamed) = (Claims::default(), Vec::new());
    for tree in trees {
        for key in tree.keys_in(Scope::Agent) {
            renamed.extend((!key.was.is_empty()).then_some(key));
            if let Some(holder) = claims.stake(key, tree) {
                return Err(Error::key_clash(key, holder, tree));
            }
        }
    }
    let mut keys: BTreeMap<_, _> =
        claims.iter().map(|&(key, _)| (Name::new(&key.name).hash, key.clone())).collect();
    for key in renamed {
        keys.entry(Name::new(&key.name).hash).and_modify(|held| held.merge_names(key));
    }
    Ok(keys)
}

/// For each agent key that is all of some `Slot`'s `run`, those slots.
fn slots_by_key<'a>(trees: impl Iterator<Item = &'a TreeData>) -> BTreeMap<&'a str, Vec<&'a str>> {
    let mut slots: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for tree in trees {
        for (node, slot) in tree.slots() {
            if let Some(Argument::Expr(run)) = tree.nodes[node].argument("run")
                && let Some(key) = run.as_key().map(|key| &tree.keys[key as usize])
                && key.scope == Scope::Agent
            {
                slots.entry(&*key.name).or_default().push(slot);
            }
        }
    }
    slots
}
