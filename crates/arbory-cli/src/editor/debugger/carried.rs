//! Shows the trees that a game or a recording has and the project lacks.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Formatter};
use std::sync::Arc;

use arbory::{Blob, TreeId, Type};
use arbory_compiler::files::IdFactory;
use arbory_editor::{Contents, Snapshot, Workspace};
use arbory_runtime::blob::{KeyData, NodeData, Target, TreeData};
use arbory_runtime::kdl::{Name, Quoted, arguments};

use crate::arguments::{Given, keys_of, kind_and_arguments};
use crate::editor::protocol::Reply;

/// The names under which the editor opens the game's trees.
pub type Names = HashMap<TreeId, String>;

/// Blobs, written out as a project of their own. It is only looked at, so it need not compile.
pub struct Carried {
    snapshot: Arc<Snapshot>,
    /// The trees that stand in for the project's. The rest are there to be called.
    shown: Vec<String>,
}

impl Carried {
    pub fn new(blobs: &[Blob], names: &Names, shown: Vec<String>) -> Self {
        let file = |blob: &Blob| {
            let text = fmt::from_fn(|f| write_tree(f, blob.tree(), names)).to_string();
            (format!("{}.blob", blob.id()), Some(Contents::from(text.into_bytes())))
        };
        let mut workspace = Workspace::new(IdFactory::new(&[], None), Vec::new());
        workspace.load(blobs.iter().filter(|_| !shown.is_empty()).map(file));
        Self { snapshot: workspace.now().clone(), shown }
    }

    pub fn shows(&self, tree: &str) -> bool {
        self.shown.iter().any(|name| name == tree)
    }

    /// Puts these trees in a reply to a tab that asked for the tree `wanted`.
    pub fn lay_over(&self, reply: &mut Reply, wanted: Option<&str>) {
        let (view, trees) = (&mut reply.view, self.snapshot.trees());
        let project = &mut view.project;
        reply.carried = trees.into_iter().filter(|it| self.shows(&it.name)).collect();
        project.problems.retain(|it| !it.tree.as_ref().is_some_and(|tree| self.shows(tree)));
        reply.offers_sample &= self.shown.is_empty();
        if let Some(name) = view.applied.open.as_deref().or(wanted).filter(|name| self.shows(name))
        {
            let kinds = self.snapshot.kinds().into_iter().chain(project.kinds.drain(..));
            let by_name: BTreeMap<_, _> = kinds.rev().map(|it| (it.name.clone(), it)).collect();
            project.kinds = by_name.into_values().collect();
            (view.tree, view.order, view.source) = (self.snapshot.tree(name), None, None);
        }
    }
}

fn write_tree(f: &mut Formatter<'_>, tree: &TreeData, names: &Names) -> fmt::Result {
    tree.enums.iter().try_for_each(|it| writeln!(f, "{it}"))?;
    tree.game_nodes.iter().try_for_each(|it| writeln!(f, "{it}"))?;
    let name = Quoted(names.get(&tree.id).unwrap_or(&tree.name));
    writeln!(f, "tree {name} id={} kind={} {{\nblackboard {{", tree.id, tree.kind)?;
    keys_of(tree).iter().try_for_each(|key| write_key(f, key, tree))?;
    writeln!(f, "}}")?;
    // For each open node, how many of its children are yet to come.
    let mut awaited: Vec<u16> = Vec::new();
    for node in &tree.nodes {
        write_node(f, node, tree, names)?;
        writeln!(f, " {{")?;
        awaited.last_mut().into_iter().for_each(|siblings| *siblings -= 1);
        awaited.push(node.children);
        while awaited.pop_if(|children| *children == 0).is_some() {
            writeln!(f, "}}")?;
        }
    }
    writeln!(f, "}}")
}

fn write_key(f: &mut Formatter<'_>, key: &KeyData, tree: &TreeData) -> fmt::Result {
    let name = Quoted(&key.name);
    match (key.ty, tree.enums.iter().find(|it| it.ty() == key.ty.single())) {
        (Type::List(_), Some(of)) => write!(f, "list {name} of={}", Name(&of.name))?,
        (_, Some(definition)) => write!(f, "{} {name}", Name(&definition.name))?,
        (Type::List(item), _) => write!(f, "list {name} of={item}")?,
        (Type::Tree, _) => write!(f, "tree {name}")?,
        (ty, _) => write!(f, "{ty} {name}{}", arguments(&key.initial()))?,
    }
    writeln!(f, " scope={}", key.scope)
}

fn write_node(
    f: &mut Formatter<'_>,
    node: &NodeData,
    tree: &TreeData,
    names: &Names,
) -> fmt::Result {
    let (kind, given) = kind_and_arguments(node, tree);
    write!(f, "{}", Name(kind))?;
    match &node.target {
        Target::Slot { name, .. } => write!(f, " {}", Quoted(name))?,
        Target::Tree { id, .. } => {
            write!(f, " {} tree={id}", Quoted(names.get(id).map_or("", |name| name)))?;
        }
        Target::None | Target::Game(_) => {}
    }
    write!(f, " id={}", node.id)?;
    if !node.name.is_empty() {
        write!(f, " name={}", Quoted(&node.name))?;
    }
    for Given { name, positional, text } in given {
        match positional {
            true => write!(f, " {}", Quoted(text))?,
            false => write!(f, " {}={}", Name(name), Quoted(text))?,
        }
    }
    let bindings = node.bindings().iter().map(|(name, expr)| (name.clone(), expr));
    let properties = node.properties.iter().map(|(name, expr)| (name.to_string(), expr));
    bindings
        .chain(properties)
        .try_for_each(|(name, expr)| write!(f, " {}={}", Name(&name), Quoted(&expr.text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_carried_tree_is_its_source_with_defaults_and_without_notes() {
        let mut source = Workspace::new(IdFactory::new(&[], None), Vec::new());
        let files = arbory_hero::TREE_FILES.iter();
        source.load(files.map(|it| (it.name.into(), Some(it.text.as_bytes().to_vec().into()))));
        let compiled = &source.now().loaded().compilation.trees;
        let blobs: Vec<Blob> = compiled.iter().map(|it| it.blob.clone()).collect();
        let carried = Carried::new(&blobs, &Names::new(), vec!["flat".into()]);

        let [mut wanted, mut shown] =
            [source.now(), &carried.snapshot].map(|it| it.tree("flat").unwrap());
        wanted.nodes.iter_mut().for_each(|node| node.note = None);
        let is_default = |name: &str| ["ahead", "speed", "gap", "seconds"].contains(&name);
        let all = shown.nodes.iter_mut().map(|node| &mut node.properties);
        let defaults = all.flat_map(|all| all.extract_if(.., |it| is_default(&it.name)));
        let defaults: Vec<String> = defaults.map(|it| it.text).collect();
        assert_eq!(defaults, ["3.0", "3.0", "0.75", "3.0", "0.25"]);
        assert_eq!(shown.nodes, wanted.nodes);
        assert_eq!(shown.keys.len(), 5);
    }
}
