//! From a tree's table of nodes to its branches.

use std::collections::HashMap;

use arbory_messages::message;
use arbory_runtime::limits;

use super::built_ins::BuiltIn;
use super::document::{Spec, TreeSpec};
use super::{Project, foreign, sort, value};
use crate::RemarkKind;
use crate::draft::{Draft, Kind, Node, Origin, Sharing};
use crate::report::{list, list_if_any, quote};

pub(super) struct Converter<'a> {
    project: &'a Project<'a>,
    tree: &'a TreeSpec<'a>,
    positions: HashMap<&'a str, usize>,
    /// By position: whether the node has been put in a branch.
    is_placed: Vec<bool>,
    draft: &'a mut Draft,
}

/// The node at which a branch is past the limit on depth.
pub(super) struct TooDeep(pub Origin);

impl<'a> Converter<'a> {
    /// The branch under the root, and those that are attached to nothing.
    pub fn branches(
        project: &'a Project<'a>,
        tree: &'a TreeSpec<'a>,
        draft: &'a mut Draft,
    ) -> Result<(Node, Vec<Node>), TooDeep> {
        let positions = tree.nodes.iter().map(|(id, _)| id.as_str()).zip(0..).collect();
        let is_placed = vec![false; tree.nodes.len()];
        let mut it = Self { project, tree, positions, is_placed, draft };
        let top = match &tree.root {
            Some(root) => it.child(root, &tree.spec, 1)?,
            None => Node::unconverted(message!("import-b3-empty"), &tree.spec.origin),
        };
        let mut has_parent = vec![false; tree.nodes.len()];
        let children = tree.nodes.iter().flat_map(|(_, node)| &node.children);
        children.filter_map(|id| it.positions.get(&**id)).for_each(|&at| has_parent[at] = true);
        // Those that are left after the tops of branches are in cycles.
        let mut loose: Vec<usize> = (0..tree.nodes.len()).collect();
        loose.sort_by_key(|&position| has_parent[position]);
        let mut drafts = Vec::new();
        for position in loose {
            if !it.is_placed[position] {
                drafts.push(it.branch(position, 1)?);
            }
        }
        Ok((top, drafts))
    }

    fn child(&mut self, id: &str, parent: &Spec<'_>, depth: usize) -> Result<Node, TooDeep> {
        let why = match self.positions.get(id) {
            Some(&position) if !self.is_placed[position] => return self.branch(position, depth),
            Some(_) => message!("import-b3-child-twice", id = quote(id)),
            None => message!("import-b3-child-missing", id = quote(id)),
        };
        // Not the parent's text, of which many missing children would make many copies.
        let origin = Origin { text: id.into(), ..parent.origin };
        Ok(Node::unconverted(why, &origin))
    }

    fn branch(&mut self, position: usize, depth: usize) -> Result<Node, TooDeep> {
        let spec = &self.tree.nodes[position].1;
        if depth > limits::DEPTH {
            return Err(TooDeep(spec.origin.clone()));
        }
        self.is_placed[position] = true;
        let children = spec.children.iter().map(|id| self.child(id, spec, depth + 1));
        let children = children.collect::<Result<Vec<_>, _>>()?;

        let (built_in, model) = (BuiltIn::of(spec), self.project.model(spec));
        let callee = self.project.callee(spec);
        let mut node = match (built_in, callee) {
            (Some(built_in), _) => built_in.over(spec, children),
            (None, Some((callee, _))) => call(spec, callee, children),
            _ if spec.category == "tree" || (model.is_none() && is_uuid(&spec.name)) => {
                let why = message!("import-b3-missing-tree");
                Node::unconverted(why, &spec.origin).over(children)
            }
            _ => game_node(spec).over(children),
        };
        if !matches!(node.kind, Kind::Unconverted)
            && let Some(difference) = built_in.and_then(|it| it.difference(spec))
        {
            self.draft.remark(RemarkKind::Changed, &spec.origin, difference);
        }
        let usual = [built_in.map(|it| it.title), callee.map(|it| it.1), Some(&spec.name)];
        if !spec.title.is_empty() && !usual.contains(&Some(&spec.title)) {
            node.name = Some(filled_in_title(spec));
        }
        // The editor copies a custom node's description to each use, and the declaration has it.
        if model.is_none_or(|model| model.description != spec.description) {
            node.note.clone_from(&spec.description);
        }

        Ok(foreign(spec).into_iter().fold(node, Node::mark))
    }
}

fn call(spec: &Spec<'_>, callee: usize, children: Vec<Node>) -> Node {
    let (call, properties) = (Node::call(callee, Sharing::All, &spec.origin), &spec.properties);
    if !children.is_empty() {
        Node::unconverted(message!("import-b3-call-children"), &spec.origin).over(children)
    } else if properties.0.is_empty() {
        call
    } else {
        call.mark(message!("import-b3-call-properties", names = list(properties.names())))
    }
}

fn game_node(spec: &Spec<'_>) -> Node {
    let mut node = Node::game(&spec.name, sort(spec), &spec.origin);
    node.arguments =
        spec.properties.0.iter().map(|(name, it)| (name.clone(), value(*it))).collect();
    let nested = spec.properties.0.iter().filter(|(_, it)| it.is_nested());
    match list_if_any(nested.map(|(name, _)| name.as_str())) {
        None => node,
        Some(names) => node.mark(message!("import-b3-json", names = names)),
    }
}

/// The editor's ids, by which a node names the tree that it calls.
fn is_uuid(name: &str) -> bool {
    name.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && name.chars().all(|it| it == '-' || it.is_ascii_hexdigit())
}

/// A title as the editor shows it, with each `<property>` replaced by its value if that is short.
fn filled_in_title(spec: &Spec<'_>) -> String {
    const LONGEST: usize = 40;
    let values = spec.properties.0.iter().map(|(name, value)| (name.as_str(), value.text()));
    let values: HashMap<&str, String> = values.filter(|it| it.1.len() <= LONGEST).collect();
    let mut pieces = spec.title.split('<');
    let mut title = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('>').and_then(|(name, rest)| Some((values.get(name)?, rest))) {
            Some((value, rest)) => title.extend([value, rest]),
            None => title.extend(["<", piece]),
        }
    }
    title
}
