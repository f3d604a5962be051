//! From a tree's keys to their places and back, for tools.

use super::{Layout, NO_NODE, NodeIndex, Program};
use crate::blob::KeyData;
use crate::kinds::Kind;
use crate::model::Scope;
use crate::nodes::Host;
use crate::state::{Globals, Home, Name, Place};

impl<H: Host> Layout<H> {
    /// The keys of the tree that a node is written in, with their places at that call.
    pub fn keys_at<'a, 'g>(
        &'a self,
        program: &'a Program<H>,
        node: NodeIndex,
        globals: &'g Globals,
    ) -> impl Iterator<Item = (&'a KeyData, Place)> + use<'a, 'g, H> {
        let written_in = program.node_ref(node);
        let mut above = core::iter::successors(Some(written_in), |it| it.parent());
        let call = above.find(|it| {
            it.data().kind == Kind::Root || (it.data().kind == Kind::SubTree && it.index != node)
        });
        let call = call.map_or(NO_NODE, |it| it.index);
        let locals = program.locals_of(call);
        written_in.tree().tree().keys.iter().filter_map(move |key| {
            let name = Name::new(&key.name).hash;
            let shared = || globals.keys.find_typed(key.scope, name, key.ty);
            let place = match key.scope {
                Scope::Agent => self.board.key(name)?.place,
                Scope::Global => Place::new(key.ty, Home::Global(shared()?)),
                Scope::Group => Place::new(key.ty, Home::Group(shared()?)),
                Scope::Local | Scope::Param => locals.iter().find(|it| it.name == name)?.place,
            };
            Some((key, place))
        })
    }

    pub fn key_at<'a>(
        &'a self,
        program: &'a Program<H>,
        node: NodeIndex,
        place: Place,
        globals: &Globals,
    ) -> Option<&'a KeyData> {
        self.keys_at(program, node, globals).find(|(_, held)| *held == place).map(|(key, _)| key)
    }
}
