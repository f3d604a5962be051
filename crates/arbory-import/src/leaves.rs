//! The Godot add-on's leaves, which imported trees use and so have to declare.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use arbory_compiler::files::Sources;
use arbory_messages::message;
use arbory_runtime::{Declaration, Type};

use crate::RemarkKind;
use crate::destination::Neighbours;
use crate::draft::{Draft, Kind, Origin};
use crate::expr::Expr;
use crate::names::Names;
use crate::report::quote;

static ALL: LazyLock<Vec<Declaration>> = LazyLock::new(|| {
    let sources = Sources::from_texts([("leaves.bt.kdl", include_str!("limboai/leaves.bt.kdl"))]);
    sources.read().0.declarations.into_iter().map(|it| it.declaration).collect()
});

pub(crate) fn named(name: &str) -> Option<&'static Declaration> {
    ALL.iter().find(|it| it.name == name)
}

pub(crate) fn parameter_type(leaf: &str, name: &str) -> Type {
    let parameter = named(leaf).and_then(|leaf| leaf.parameters.iter().find(|it| it.name == name));
    parameter.expect("the readers give a leaf only its own parameters").ty
}

/// The leaves that an import uses, each with the source that uses it first.
pub(crate) struct Leaves(BTreeMap<&'static str, (usize, Declaration)>);

impl Leaves {
    /// A leaf is renamed if the project, or the import's `own` nodes, have another of its name.
    pub fn new(
        draft: &mut Draft,
        trees: &[usize],
        own: &[Declaration],
        neighbours: &Neighbours,
    ) -> Self {
        let mut taken = Names::of(own.iter().map(|it| it.name.as_str()));
        let mut leaves = BTreeMap::new();
        for (name, origin) in first_uses(draft, trees) {
            let Some(leaf) = named(name) else { continue };
            let is_barred =
                |it: &str| neighbours.declaration(it).is_some_and(|it| !agrees(it, leaf));
            let mut leaf = leaf.clone();
            leaf.name = taken.fresh_unless(name, is_barred);
            if leaf.name != name {
                let (old, new) = (quote(name), quote(&leaf.name));
                let why = message!("import-node-name-taken");
                let message = message!("import-node-renamed", old = old, new = new, why = why);
                draft.remark(RemarkKind::Renamed, &origin, message);
            }
            leaves.insert(name, (origin.file, leaf));
        }
        Self(leaves)
    }

    /// The name under which a leaf is declared. Any other name stays as it is.
    pub fn name<'a>(&'a self, name: &'a str) -> &'a str {
        self.0.get(name).map_or(name, |it| &it.1.name)
    }

    pub fn first_used_in(&self, source: usize) -> impl Iterator<Item = &Declaration> {
        self.0.values().filter(move |it| it.0 == source).map(|it| &it.1)
    }
}

/// The leaves and the functions that the trees name.
fn first_uses(draft: &Draft, trees: &[usize]) -> BTreeMap<&'static str, Origin> {
    let mut uses = BTreeMap::new();
    for node in trees.iter().flat_map(|&tree| draft.trees[tree].nodes()) {
        let mut add = |name| _ = uses.entry(name).or_insert_with(|| node.origin.clone());
        if let Kind::Leaf(name) = node.kind {
            add(name);
        }
        let mut pending: Vec<&Expr> = node.arguments.iter().map(|it| &it.1).collect();
        while let Some(expr) = pending.pop() {
            if let Expr::Call(name, ..) = expr {
                add(name);
            }
            pending.extend(expr.operands());
        }
    }
    uses
}

fn agrees(a: &Declaration, b: &Declaration) -> bool {
    let mut pairs = a.parameters.iter().zip(&b.parameters);
    a.has_signature_of(b) && a.kinds == b.kinds && pairs.all(|(a, b)| a.default == b.default)
}
