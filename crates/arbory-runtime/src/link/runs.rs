//! Places each node's run in the block. Children that cannot be live together share their space.

use crate::model::Record;
use crate::nodes::Host;
use crate::program::{
    Behaviour, Code, Flag, Node, NodeIndex, Operand, Order, Ordered, Repeat, TOP,
};
use crate::state::Nanos;

/// Places a program's runs from offset `start`, and gives how many bytes they take.
pub(super) fn place<H: Host>(nodes: &mut [Node<H>], code: &Code<H>, start: usize) -> usize {
    place_branch(nodes, code, TOP, start) - start
}

fn place_branch<H: Host>(
    nodes: &mut [Node<H>],
    code: &Code<H>,
    index: NodeIndex,
    at: usize,
) -> usize {
    let node = &mut nodes[usize::from(index)];
    let children = node.children.len();
    if let Behaviour::Action(call) | Behaviour::Custom(call) = &mut node.behaviour {
        call.state = at + children;
    }
    let mut own_end = at + own_size(node, code);
    if let Some(cell) = &mut node.strand {
        *cell = own_end;
        own_end += NodeIndex::SIZE;
    }
    node.state = at..own_end;

    // A child ahead of a dynamic composite's running one holds state before that one is aborted.
    let apart = node.behaviour.is_concurrent()
        || matches!(node.behaviour, Behaviour::Ordered(Ordered { dynamic, .. }) if dynamic != Flag::Fixed(false));
    let mut end = own_end;
    for ordinal in 0..children {
        let child = nodes[usize::from(index)].children[ordinal];
        end = end.max(place_branch(nodes, code, child, if apart { end } else { own_end }));
    }
    end
}

fn own_size<H: Host>(node: &Node<H>, code: &Code<H>) -> usize {
    let children = node.children.len();
    let beside_live_child = match &node.behaviour {
        _ if node.is_test => return 0,
        Behaviour::End => return 0,
        Behaviour::Wait(_) => return Nanos::SIZE,
        Behaviour::Action(call) | Behaviour::Custom(call) => {
            return children + code.sites[call.site].state_size;
        }
        behaviour if behaviour.is_concurrent() => return children,

        Behaviour::PacedSequence => u16::SIZE,
        Behaviour::Timed { .. } | Behaviour::Service(_) => Nanos::SIZE,
        Behaviour::Ordered(ordered) => match ordered.order {
            Order::Written => 0,
            Order::Remembered { .. } => u16::SIZE,
            _ => u16::SIZE + children * NodeIndex::SIZE,
        },
        Behaviour::Repeat(Repeat { times: Operand::Constant(times), .. }) if times.int() <= 0 => 0,
        Behaviour::Repeat(_) => i64::SIZE,
        Behaviour::Iterator(_) => 2 * i64::SIZE + u8::SIZE,
        Behaviour::Guard { .. } | Behaviour::Monitor { .. } => bool::SIZE,
        _ => 0,
    };
    node.live_size() + beside_live_child
}
