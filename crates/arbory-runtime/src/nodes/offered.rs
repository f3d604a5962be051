//! The game's nodes by name, without the type of their host.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

use crate::code::NodeHandle;
use crate::model::{Declaration, StateShape};

#[derive(Clone)]
pub(crate) struct Offered {
    pub declaration: Declaration,
    pub node: NodeHandle,
    pub shape: Arc<StateShape>,
}

#[derive(Clone, Default)]
pub(crate) struct Offers {
    pub nodes: BTreeMap<String, Offered>,
    /// Names that were added twice. The first tree that uses one gets the error.
    pub ambiguous: BTreeSet<String>,
}

impl Offers {
    pub fn insert(&mut self, offered: Offered) {
        let name = offered.declaration.name.clone();
        if self.nodes.insert(name.clone(), offered).is_some() {
            self.ambiguous.insert(name);
        }
    }

    /// The node that has a name, or else had it.
    pub fn find(&self, name: &str) -> Option<&Offered> {
        let had_it = |it: &&Offered| it.declaration.was.iter().any(|was| was == name);
        self.nodes.get(name).or_else(|| self.nodes.values().find(had_it))
    }

    /// The declaration of a node that the game says more of.
    pub fn declaration_mut(&mut self, name: &str) -> &mut Declaration {
        match self.nodes.get_mut(name) {
            Some(offered) => &mut offered.declaration,
            None => panic!("there is no node `{name}`; add it before saying more of it"),
        }
    }
}

/// Writes the declarations as a tree file.
impl fmt::Display for Offers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "format 1\n\n// The game writes this file from the nodes that it registers.\n",
        )?;
        let mut declarations = self.nodes.values().map(|it| &it.declaration);
        let enums = declarations.clone().flat_map(|declaration| &declaration.enums);
        let enums: BTreeMap<_, _> = enums.map(|it| ((&it.name, &it.members), it)).collect();
        enums.values().try_for_each(|it| writeln!(f, "{it}"))?;
        declarations.try_for_each(|declaration| writeln!(f, "{declaration}"))
    }
}
