//! What linking gives. All of it is immutable.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::blob::Blob;
use crate::code::{Board, Claim, Code, Env, Game, Needs};
use crate::model::{Status, TreeId};
use crate::rules::Root;
use crate::storage::{Columns, Holders, Region, Row, Schema};
use crate::walk::{
    Agents, Lists, Memory, Node, NodeIndex, NodeRef, Observer, Outline, ROOT, TOP, Walk,
};

/// An ordered set of trees, linked together. All agents that run that set share one layout.
pub(crate) struct Layout {
    pub programs: Vec<Program>,
    pub board: Board,
    pub code: Code,
    pub schema: Arc<Schema>,
    pub needs: Needs,
    /// The hashes of the agent keys that only earlier trees made wide, in order. A stamp keeps its bits for
    /// a tree that only reads it.
    pub wide_keys: Vec<u64>,
    /// The labels of its trees' shared keys and events that it takes as wide, in order.
    pub wide_shared: Vec<u64>,
    /// The most levels that a tree of it has.
    pub depth: usize,
    /// Tells a crowd's layouts apart.
    pub number: u64,
    /// Equal for layouts that mean the same, in any crowd.
    pub fingerprint: u64,
}

/// One root tree with its subtrees expanded.
pub(crate) struct Program {
    pub root: Root,
    pub nodes: Vec<Node>,
    pub outline: Outline,
    /// In the order of the nodes.
    pub memory: Vec<(NodeIndex, Memory)>,
    pub memory_holders: Holders,
    /// Of the outline's locals that have places of their own.
    pub local_holders: Holders,
    /// The same blobs give the same arrangement in any layout, so it can be moved as a whole.
    pub region: Region,
    /// Every blob that it was linked from, its own first.
    pub blobs: Vec<Blob>,
}

impl Layout {
    pub fn program(&self, tree: TreeId) -> Option<&Program> {
        self.programs.iter().find(|program| program.tree() == tree)
    }

    pub fn trees(&self) -> impl Iterator<Item = TreeId> {
        self.programs.iter().map(Program::tree)
    }

    pub fn blobs(&self) -> impl Iterator<Item = &Blob> + Clone {
        self.programs.iter().flat_map(|it| &it.blobs)
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.programs.iter().flat_map(|it| &it.root.claims)
    }

    /// Ticks each tree, in order.
    #[inline]
    pub fn tick<M: Agents>(
        &self,
        mut env: Env<'_>,
        game: &mut dyn Game,
        (origin, agents, lists): (usize, M, &mut Lists<M>),
        mut observer: Option<&mut dyn Observer>,
    ) {
        for program in &self.programs {
            let mut walk =
                Walk::new(env.reborrow(), game, (&program.nodes, &program.outline), origin, lists);
            walk.observer = observer.as_mut().map(|it| &mut **it as _);
            program.root.tick(&mut walk, agents);
        }
    }
}

impl Program {
    pub fn tree(&self) -> TreeId {
        self.root.tree
    }

    pub fn node(&self, index: NodeIndex) -> &Node {
        &self.nodes[usize::from(index)]
    }

    pub fn node_ref(&self, index: NodeIndex) -> NodeRef<'_> {
        self.outline.node(index)
    }

    /// The variant that an agent was started as.
    pub fn variant(&self, columns: &Columns, row: usize) -> Option<TreeId> {
        TreeId::new(columns.cell(self.root.variant?[0], row))
    }

    pub fn claim_of(&self, node: NodeIndex) -> Option<&Claim> {
        self.root.claims.get(self.root.claims.binary_search_by_key(&node, |it| it.node).ok()?)
    }

    pub fn memory_of(&self, node: NodeIndex) -> impl Iterator<Item = &Memory> {
        let first = self.memory.partition_point(|(it, _)| *it < node);
        self.memory[first..].iter().take_while(move |(it, _)| *it == node).map(|(_, memory)| memory)
    }

    #[inline]
    pub fn is_running(&self, agent: Row<'_>) -> bool {
        agent.columns.bit(self.node(TOP).running, agent.row)
    }

    /// `None` before its first tick.
    #[inline]
    pub fn last_result(&self, agent: Row<'_>) -> Option<Status> {
        let [passes, fails] =
            [self.root.passes, self.root.fails].map(|bit| agent.columns.bit(bit, agent.row));
        (passes || fails || self.is_running(agent)).then(|| Status::of_bits(passes, fails))
    }

    /// The running children of a node that is running.
    #[inline(always)]
    pub fn running_children<'p, 'a>(
        &'p self,
        node: &'p Node,
        agent: Row<'a>,
    ) -> impl Iterator<Item = &'p Node> + use<'p, 'a> {
        let chosen = node.chooser.map(|chooser| usize::from(agent.columns.get(chooser, agent.row)));
        let children =
            chosen.map_or(&node.children[..], |it| node.children.get(it..=it).unwrap_or_default());
        children
            .iter()
            .map(|&child| self.node(child))
            .filter(move |child| agent.columns.bit(child.running, agent.row))
    }

    /// Visits a node that is running and all that run beneath it, in the order written.
    #[inline]
    pub fn visit_running<'p>(
        &'p self,
        mut node: &'p Node,
        agent: Row<'_>,
        visit: &mut impl FnMut(&'p Node),
    ) {
        loop {
            visit(node);
            let mut running = self.running_children(node, agent);
            if node.runs_together {
                return running.for_each(|child| self.visit_running(child, agent, visit));
            }
            let Some(child) = running.next() else { return };
            node = child;
        }
    }

    /// Whether a node is running. The trees in a slot share their bits, so this goes from the top.
    pub fn runs(&self, agent: Row<'_>, index: NodeIndex) -> bool {
        let node = self.node(index);
        let is_chosen = |chooser| agent.columns.get(chooser, agent.row) == node.ordinal;
        agent.columns.bit(node.running, agent.row)
            && (node.parent == ROOT
                || (self.node(node.parent).chooser.is_none_or(is_chosen)
                    && self.runs(agent, node.parent)))
    }
}
