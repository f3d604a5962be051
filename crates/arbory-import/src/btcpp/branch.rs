//! Converted nodes, with what their parents need to know of them.

use arbory_messages::Message;
use arbory_runtime::kinds;

use crate::draft::{Kind, Node, Origin};
use crate::expr::{Expr, Key};

pub(super) struct Branch {
    pub node: Node,
    pub traits: Traits,
}

#[derive(Clone, Copy)]
pub(super) struct Traits {
    /// Whether it is a *test*.
    pub is_test: bool,
    /// Whether it can give optional, which is what `SKIPPED` becomes.
    pub may_skip: bool,
}

impl From<Node> for Branch {
    fn from(node: Node) -> Self {
        Self::new(node, [])
    }
}

impl Branch {
    /// It is taken to pass on a child's optional.
    pub fn new(node: Node, children: impl IntoIterator<Item = Self>) -> Self {
        let is_test = match node.kind {
            Kind::BuiltIn(kind) => kinds::Kind::named(kind).is_some_and(|it| it.traits.testable),
            Kind::Set(_) => true,
            Kind::Game(..) | Kind::Leaf(_) | Kind::Call(..) | Kind::Unconverted => false,
        };
        let mut traits = Traits { is_test, may_skip: false };
        let node = node.over(children.into_iter().map(|child| {
            traits.is_test &= child.traits.is_test;
            traits.may_skip |= child.traits.may_skip;
            child.node
        }));
        traits.is_test |= matches!(node.kind, Kind::Unconverted) && node.children.is_empty();
        Self { node, traits }
    }

    pub fn skipping(mut self, may_skip: bool) -> Self {
        self.traits.may_skip = may_skip;
        self
    }

    pub fn mark(self, difference: Message) -> Self {
        Self { node: self.node.mark(difference), ..self }
    }

    pub fn mark_if(self, differs: bool, difference: Message) -> Self {
        if differs { self.mark(difference) } else { self }
    }

    /// Puts it under a node as the only child.
    pub fn under(self, parent: Node) -> Self {
        Self::new(parent, [self])
    }

    /// Skips it, aborting it if it runs, whenever an expression is false.
    pub fn enabled(self, test: Expr, origin: &Origin) -> Self {
        // A `Remapper` without parameters changes nothing.
        let is_free = self.node.enabled.is_none();
        let mut branch =
            if is_free { self } else { self.under(Node::built_in("Remapper", origin)) };
        branch.node.enabled = Some(test);
        branch.skipping(true)
    }

    /// Starts it only if a test holds, and gives `otherwise` if not.
    pub fn only_if(self, test: Self, otherwise: &'static str, origin: &Origin) -> Self {
        let node = Node::built_in("Conditional", origin);
        let node = if otherwise == "failure" { node } else { node.word("otherwise", otherwise) };
        let may_skip = self.traits.may_skip || otherwise == "optional";
        Self::new(node, [test, self]).skipping(may_skip)
    }

    /// Runs a reaction when it gives a result, and still gives that result.
    pub fn then_on(self, result: &'static str, reaction: Self, origin: &Origin) -> Self {
        let may_skip = self.traits.may_skip;
        let monitor = Node::built_in("Monitor", origin).word("on", result);
        Self::new(monitor, [self, reaction]).skipping(may_skip)
    }

    /// Runs another once it has succeeded, and gives that one's result, even if it is optional.
    pub fn followed_by(self, next: Self, origin: &Origin) -> Self {
        let node = match next.traits.may_skip {
            true => {
                Node::built_in("Monitor", origin).word("on", "success").word("result", "reaction")
            }
            false => Node::built_in("Sequence", origin),
        };
        Self::new(node, [self, next])
    }

    /// Some steps as one node.
    pub fn in_turn(mut steps: Vec<Self>, origin: &Origin) -> Self {
        match steps.len() {
            0 => Node::built_in("NoOp", origin).into(),
            1 => steps.remove(0),
            _ => Self::new(Node::built_in("Sequence", origin), steps),
        }
    }

    pub fn set(key: &Key, value: Expr, origin: &Origin) -> Self {
        Node::set(key.clone(), value, origin).into()
    }
}
