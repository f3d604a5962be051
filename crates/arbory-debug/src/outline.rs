//! A program's shape, as both ends reason about it.

use std::collections::BTreeMap;
use std::iter::successors;

use arbory_runtime::NodeRef;
use arbory_runtime::blob::Argument;
use arbory_runtime::kinds::Kind;
use serde::{Deserialize, Serialize};

use crate::protocol::{Branch, NodeAt, Program, ProgramNode};

/// The node under the `Root`.
pub const TOP: u16 = 1;

/// The texts of a node's expressions, and of the few names and words that matter, by property or parameter.
type Texts = BTreeMap<String, String>;

/// A program whose nodes are known to form a tree, in written order.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Outline {
    pub program: Program,
    expressions: Vec<Texts>,
    /// By node: the last node at or beneath it.
    #[serde(skip)]
    lasts: Vec<u16>,
}

#[derive(Deserialize)]
struct Unchecked {
    program: Program,
    expressions: Vec<Texts>,
}

impl TryFrom<Unchecked> for Outline {
    type Error = &'static str;

    fn try_from(Unchecked { program, expressions }: Unchecked) -> Result<Self, Self::Error> {
        let (nodes, mut path) = (&program.nodes, vec![0]);
        let is_in_order = |(index, node): (u16, &ProgramNode)| {
            while path.pop_if(|last| Some(*last) != node.parent).is_some() {}
            path.push(index);
            path.len() > 1
        };
        let is_tree = (2..=1 << 16).contains(&nodes.len())
            && nodes.len() == expressions.len()
            && nodes[0].parent.is_none()
            && (1..=u16::MAX).zip(&nodes[1..]).all(is_in_order);
        is_tree.then(|| Self::new(program, expressions)).ok_or("its nodes are not a tree")
    }
}

impl Outline {
    pub fn of(fingerprint: u64, nodes: &[NodeRef<'_>]) -> Self {
        let describe = |node: &NodeRef<'_>| ProgramNode {
            tree: node.tree().id().to_string(),
            id: node.data().id,
            parent: node.parent().map(|parent| parent.index() as u16),
            label: label_of(*node),
            kind: node.kind_name().into(),
            built_in: node.data().kind != Kind::Game,
        };
        let program = Program {
            id: fingerprint.to_string(),
            tree: nodes[0].root().id().to_string(),
            name: nodes[0].root().name().into(),
            nodes: nodes.iter().map(describe).collect(),
        };
        Self::new(program, nodes.iter().copied().map(texts_of).collect())
    }

    fn new(program: Program, expressions: Vec<Texts>) -> Self {
        let mut lasts: Vec<u16> = (0..=u16::MAX).take(program.nodes.len()).collect();
        for (index, node) in program.nodes.iter().enumerate().rev() {
            let parent = usize::from(node.parent.unwrap_or(0));
            lasts[parent] = lasts[parent].max(lasts[index]);
        }
        Self { program, expressions, lasts }
    }

    pub fn len(&self) -> usize {
        self.lasts.len()
    }

    pub fn has(&self, node: u16) -> bool {
        usize::from(node) < self.len()
    }

    pub fn indices(&self) -> impl DoubleEndedIterator<Item = u16> + use<> {
        0..=self.lasts[0]
    }

    pub fn node(&self, node: u16) -> &ProgramNode {
        &self.program.nodes[usize::from(node)]
    }

    pub fn at(&self, index: u16) -> NodeAt {
        NodeAt { program: self.program.id.clone(), index }
    }

    pub fn kind(&self, node: u16) -> Kind {
        let ProgramNode { kind, built_in, .. } = self.node(node);
        // A recording of version 1 does not say, but has only the original kinds.
        Kind::from_word(kind).filter(|it| *built_in || it.is_original()).unwrap_or(Kind::Game)
    }

    pub fn expression(&self, node: u16, parameter: &str) -> Option<&str> {
        self.expressions[usize::from(node)].get(parameter).map(String::as_str)
    }

    pub fn parent(&self, node: u16) -> Option<u16> {
        self.node(node).parent
    }

    /// The node, then each above it.
    pub fn upwards(&self, node: u16) -> impl Iterator<Item = u16> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// A node with its parent, then that with its own, and so on up to the root.
    pub fn steps_up(&self, node: u16) -> impl Iterator<Item = (u16, u16)> {
        self.upwards(node).zip(self.upwards(node).skip(1))
    }

    pub fn children(&self, parent: u16) -> impl Iterator<Item = u16> {
        let after = move |last: u16| last.checked_add(1).filter(|&it| self.is_above(parent, it));
        successors(after(parent), move |&child| after(self.lasts[usize::from(child)]))
    }

    pub fn is_above(&self, upper: u16, lower: u16) -> bool {
        upper < lower && lower <= self.lasts[usize::from(upper)]
    }

    pub fn is_leaf(&self, node: u16) -> bool {
        self.lasts[usize::from(node)] == node
    }

    /// Whether several of its children may run at once.
    pub fn is_concurrent(&self, node: u16) -> bool {
        self.kind(node).traits().runs_together
    }

    /// Whether any node claims something that agents share.
    pub fn has_claims(&self) -> bool {
        self.indices().any(|it| self.expression(it, "scope").is_some_and(|scope| scope != "agent"))
    }

    /// The `Go`s that can leave a state, in the order in which they are tried: its machine's, then its own.
    pub fn transitions(&self, state: u16) -> impl Iterator<Item = u16> {
        let owners = self.parent(state).into_iter().chain([state]);
        owners.flat_map(|it| self.children(it)).filter(|&it| self.kind(it) == Kind::Go)
    }

    pub fn leads_to(&self, go: u16, state: u16) -> bool {
        self.expression(go, "state") == self.expression(state, "state")
    }

    /// The node that asks and ticks this one. That is its parent, but a machine tries the `Go`s of its states.
    pub fn caller(&self, node: u16) -> Option<u16> {
        let parent = self.parent(node)?;
        match (self.kind(node), self.kind(parent)) {
            (Kind::Go, Kind::State) => self.parent(parent),
            _ => Some(parent),
        }
    }

    /// Whether it is the top node of one call of a tree.
    pub fn starts_call(&self, node: u16) -> bool {
        self.parent(node).is_some_and(|it| matches!(self.kind(it), Kind::Root | Kind::SubTree))
    }

    /// Of some nodes in written order, those with none of the others beneath them.
    pub fn deepest(&self, nodes: &[u16]) -> impl Iterator<Item = u16> {
        let is_deepest = |&(at, &node): &(usize, &u16)| {
            nodes.get(at + 1).is_none_or(|&it| !self.is_above(node, it))
        };
        nodes.iter().enumerate().filter(is_deepest).map(|(_, &node)| node)
    }

    /// The node, then what it wraps, for as long as there is only one child.
    pub fn wrapped(&self, node: u16) -> impl Iterator<Item = u16> {
        successors(Some(node), |&node| {
            let mut children = self.children(node);
            children.next().filter(|_| children.next().is_none())
        })
    }

    /// Names a node by what it does. A bare kind gets its first leaf, to tell it from its like.
    pub fn branch(&self, index: u16) -> Branch {
        let own = &self.node(index).label;
        let named = self.wrapped(index).map(|it| self.node(it)).find(|it| it.label != it.kind);
        let first_leaf = (index..=u16::MAX).find(|&it| self.is_leaf(it)).filter(|&it| it != index);
        let label = match (named, first_leaf) {
            (Some(named), _) => named.label.clone(),
            (None, Some(leaf)) => format!("{own} ({})", self.node(leaf).label),
            (None, None) => own.clone(),
        };
        Branch { node: self.at(index), label }
    }

    /// The node that stands where one of another version of the tree did.
    pub fn counterpart(&self, other: &Self, node: u16) -> Option<u16> {
        if self.program.id == other.program.id {
            return Some(node);
        }
        let path: Vec<&ProgramNode> = other.upwards(node).map(|it| other.node(it)).collect();
        let root = (self.program.tree == other.program.tree).then_some(0)?;
        path.iter().rev().skip(1).try_fold(root, |parent, wanted| {
            self.children(parent).find(|&child| {
                let ProgramNode { tree, id, kind, .. } = self.node(child);
                (id, tree, kind) == (&wanted.id, &wanted.tree, &wanted.kind)
            })
        })
    }
}

fn label_of(node: NodeRef<'_>) -> String {
    let data = node.data();
    match data.name_given("state").filter(|_| data.kind == Kind::Go && data.name.is_empty()) {
        Some(state) => format!("→ {state}"),
        None => node.label().into(),
    }
}

fn texts_of(node: NodeRef<'_>) -> Texts {
    let data = node.data();
    let parameters = data.kind.info().map_or(&[][..], |info| info.parameters);
    let arguments = parameters.iter().zip(&data.arguments).filter_map(|(parameter, it)| match it {
        Some(Argument::Expr(expr)) => Some((parameter.name, expr)),
        _ => None,
    });
    let properties = data.properties.iter().map(|(property, expr)| (property.word(), expr));
    let expressions = properties.chain(arguments).map(|(name, expr)| (name, &*expr.text));
    let words = match data.kind {
        Kind::State | Kind::Go => {
            [("state", data.name_given("state")), ("after", data.word("after"))].into()
        }
        Kind::Guard | Kind::CooldownGate => vec![("scope", data.word("scope"))],
        _ => Vec::new(),
    };
    let words = words.into_iter().filter_map(|(name, word)| Some((name, word?)));
    expressions.chain(words).map(|(name, text)| (name.into(), text.into())).collect()
}
