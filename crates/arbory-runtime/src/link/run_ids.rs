//! What tells the runs on one agent apart, and stays the same for a run that carries on.

use alloc::vec::Vec;

use crate::codec::Writer;
use crate::kinds::Kind;
use crate::nodes::Host;
use crate::program::{Behaviour, Code, Node, NodeRef, Origin};

/// Gives each of the game's nodes a hash of the ids of the trees and the nodes on the way to it.
pub(super) fn assign<H: Host>(nodes: &[Node<H>], outline: &[Origin], code: &mut Code<H>) {
    let mut hashes: Vec<u64> = Vec::with_capacity(nodes.len());
    // Parents come first.
    for node in nodes {
        let it = NodeRef { outline, index: node.index };
        let hash = Writer::hash(|out| {
            out.long(hashes.get(usize::from(node.parent)).copied().unwrap_or(0));
            out.long(it.tree().id().get());
            out.number(if it.data().kind == Kind::Root { 0 } else { it.id() });
        });
        hashes.push(hash);
        if let Behaviour::Instant(call) | Behaviour::Action(call) | Behaviour::Custom(call) =
            &node.behaviour
        {
            code.sites[call.site].node = hash;
        }
    }
}
