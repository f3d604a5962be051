use crate::asset::{Literal, NodeAsset};

/// A node under construction, with all that is beneath it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Node(NodeAsset);

/// One of the game's nodes, or a built-in one, by name.
pub fn node(kind: impl Into<String>) -> Node {
    Node(NodeAsset {
        kind: kind.into().into(),
        id: None,
        name: None,
        note: None,
        arguments: Vec::new(),
        properties: Vec::new(),
        children: Vec::new(),
    })
}

impl Node {
    /// Gives a parameter its value, names an output's key, or binds a subtree's `param` key.
    pub fn set(mut self, parameter: impl Into<String>, value: impl Into<Literal>) -> Self {
        self.0.properties.push((parameter.into().into(), value.into().into()));
        self
    }

    pub(super) fn argument(mut self, value: impl Into<Literal>) -> Self {
        self.0.arguments.push(value.into().into());
        self
    }

    /// Adds a child after any that it has.
    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    /// Adds children after any that it has.
    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.0.children.extend(children.into_iter().map(|child| child.0));
        self
    }

    /// Fixes its id. Without one, or with 0, it gets the smallest that is unused in its tree.
    pub fn id(mut self, id: u32) -> Self {
        self.0.id = (id != 0).then(|| id.into());
        self
    }

    /// Names it, for tools and messages.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.0.name = Some(name.into());
        self
    }

    /// Adds a remark, which changes no blob.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.note = Some(note.into());
        self
    }

    /// Closes it whenever this is false.
    pub fn when(self, test: impl Into<Literal>) -> Self {
        self.set("when", test)
    }

    /// Sets `while`, which is read in place of `when` while it runs.
    pub fn while_(self, test: impl Into<Literal>) -> Self {
        self.set("while", test)
    }

    /// Disables it whenever this is false.
    pub fn enabled(self, test: impl Into<Literal>) -> Self {
        self.set("enabled", test)
    }

    /// Spaces its starts at least this many seconds apart.
    pub fn interval(self, seconds: impl Into<Literal>) -> Self {
        self.set("interval", seconds)
    }

    /// Sets its rank under a `UtilitySelector`, or its odds under a `ProbabilitySelector`.
    pub fn weight(self, weight: impl Into<Literal>) -> Self {
        self.set("weight", weight)
    }

    /// Lists the members or the ints that choose it under a `Switch`, with spaces between.
    pub fn is(self, cases: impl Into<Literal>) -> Self {
        self.set("is", cases)
    }

    /// Sets the seconds into a `Timeline` at which it starts.
    pub fn starts(self, seconds: impl Into<Literal>) -> Self {
        self.set("starts", seconds)
    }

    /// Sets the seconds into a `Timeline` at which it is aborted.
    pub fn ends(self, seconds: impl Into<Literal>) -> Self {
        self.set("ends", seconds)
    }

    /// Sets `dynamic`, so that it decides afresh on every tick.
    pub fn dynamic(self) -> Self {
        self.set("dynamic", true)
    }
}

#[doc(hidden)]
impl From<Node> for NodeAsset {
    fn from(node: Node) -> Self {
        node.0
    }
}
