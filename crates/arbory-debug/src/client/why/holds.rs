//! What keeps a branch as it is: an `Uninterruptible` beneath it, or a `Suspend` above it.

use arbory_runtime::kinds::Kind;

use super::inquiry::Inquiry;
use crate::client::tree::Progress;
use crate::journal::Sight;
use crate::protocol::Fact;

impl Inquiry<'_> {
    /// The first `Uninterruptible` at or beneath a node that has protected its body in the latest tick.
    pub fn protector(&self, top: u16) -> Option<u16> {
        let tree = self.tree;
        let records = tree.records.range(top..);
        let mut branch =
            records.take_while(|(it, _)| **it == top || tree.outline.is_above(top, **it));
        let found = branch.find(|(_, it)| it.protected.is_some_and(|it| it.pass == tree.now.pass));
        found.filter(|_| tree.progress != Progress::Unticked).map(|(&node, _)| node)
    }

    /// Tells of a protected body that runs on at or beneath a node.
    pub fn protection(&mut self, top: u16, depth: u16) {
        let has_body = |&it: &u16| self.tree.outline.children(it).any(|it| self.runs_on(it));
        if let Some(protector) = self.protector(top).filter(has_body) {
            self.obstacle(protector, depth, Fact::Protects);
        }
    }

    /// Tells of the `Suspend` whose body a node is in, if the latest tick left that standing. Gives whether it did.
    pub fn suspended(&mut self, node: u16, depth: u16) -> bool {
        let (tree, outline) = (self.tree, &*self.tree.outline);
        let suspends = |&(lower, upper): &(u16, u16)| {
            outline.kind(upper) == Kind::Suspend
                && lower - 1 == upper
                && self.has_answered(upper)
                && tree.finding(upper).is_some_and(|it| it.sight == Sight::Running)
                && !self.was_seen(lower)
        };
        let mut path = outline.steps_up(node);
        let Some((_, by)) = path.find(suspends) else { return false };
        self.obstacle(node, depth, Fact::Suspended { by });
        self.own(by, depth + 1);
        true
    }
}
