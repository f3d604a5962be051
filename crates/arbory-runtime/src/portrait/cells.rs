//! Where each kind keeps what a portrait says of it. Taking and painting both read these lists.

use super::Topic;
use crate::model::{Record, Type};
use crate::nodes::Host;
use crate::program::{
    Behaviour, Flag, NO_NODE, Node, Operand, Order, Ordered, Policy, Program, Thresholds, Token,
};
use crate::state::{Home, Place};

/// The eight-byte numbers that outlive a node's runs, each with a number for a name, and its offset.
pub(super) fn memory<H: Host>(
    program: &Program<H>,
    node: &Node<H>,
) -> impl Iterator<Item = ((Topic, u64), usize)> {
    let admission = node.admission.as_deref();
    let interval = match &program.rate {
        Some(rate) if node.index == NO_NODE => Some(rate.interval),
        _ => admission.and_then(|it| it.interval),
    };
    let (cooldown, count, service) = match &node.behaviour {
        Behaviour::CooldownGate { cooldown, .. } => (Some(*cooldown), None, None),
        Behaviour::Filter(filter) => (Some(filter.cooldown), Some(filter.count), None),
        Behaviour::Service(service) => (None, None, service.poll.as_ref()),
        _ => (None, None, None),
    };
    let [drawn_interval, drawn] = [interval, cooldown].map(|it| it?.drawn);
    present([
        ((Topic::RESTED_AT, 0), interval.map(|it| it.stamp)),
        ((Topic::INTERVAL, 1), drawn_interval),
        ((Topic::INTERVAL, 2), drawn_interval.map(|at| at + u64::SIZE)),
        ((Topic::INTERVAL, 3), admission.and_then(|it| Some(it.poll.as_ref()?.gap))),
        // A shared stamp is the board's.
        (
            (Topic::COOLED_AT, 0),
            cooldown.map(|it| it.stamp).filter(|it| program.region.bytes.contains(it)),
        ),
        ((Topic::DRAWN, 1), drawn),
        ((Topic::DRAWN, 2), drawn.map(|at| at + u64::SIZE)),
        ((Topic::FINISHES, 0), count),
        ((Topic::POLLED, 1), service.map(|(_, last)| *last)),
        ((Topic::POLLED, 2), service.map(|(poll, _)| poll.gap)),
    ])
}

/// The eight-byte numbers of a run.
pub(super) fn run<H: Host>(node: &Node<H>) -> impl Iterator<Item = (Topic, usize)> {
    let extra = node.extra_cell();
    let (deadline, passes, length) = match node.behaviour {
        Behaviour::Wait(_) => (Some(node.state.start), None, None),
        Behaviour::Timed { .. } | Behaviour::Service(_) => (Some(extra), None, None),
        // One that repeats for ever has no room to count.
        Behaviour::Repeat(_) if node.state.len() > u64::SIZE => (None, Some(extra), None),
        Behaviour::Iterator(_) => (None, Some(extra), Some(node.iterator_cells().0)),
        _ => (None, None, None),
    };
    present([(Topic::DEADLINE, deadline), (Topic::PASSES, passes), (Topic::LENGTH, length)])
}

/// Whether a `Guard` holds its token; whether a `Monitor`'s watched child succeeded.
pub(super) fn flag<H: Host>(node: &Node<H>) -> Option<usize> {
    matches!(node.behaviour, Behaviour::Guard { .. } | Behaviour::Monitor { .. })
        .then(|| node.extra_cell())
}

/// Where a node keeps the position of its current child from one run to the next.
pub(crate) fn remembered_position<H: Host>(node: &Node<H>) -> Option<usize> {
    match node.behaviour {
        Behaviour::StepSequencer { memory } | Behaviour::ResumingSequence { memory, .. } => {
            Some(memory)
        }
        _ => None,
    }
}

/// Where a node keeps its children's order from one run to the next.
pub(crate) fn remembered_order<H: Host>(node: &Node<H>) -> Option<usize> {
    match node.behaviour {
        Behaviour::Ordered(Ordered { order: Order::Remembered { memory }, .. }) => Some(memory),
        _ => None,
    }
}

/// The parameters that hold for a whole run, each with a number that stands in for its name. Each is
/// a constant, or the place where it was latched.
pub(super) fn parameters<H: Host>(node: &Node<H>) -> impl Iterator<Item = (u64, (Operand, Type))> {
    let latch = |ty, home| (Operand::Key(Place::new(ty, home)), ty);
    let flag = |flag| match flag {
        Flag::Fixed(flag) => (Operand::Constant(flag.into()), Type::Bool),
        Flag::Latched(at) => latch(Type::Bool, Home::Bytes(at)),
    };
    let (dynamic, overlap, other) = match &node.behaviour {
        Behaviour::Ordered(it) => (
            Some(it.dynamic),
            Some(it.overlap),
            match &it.order {
                Order::Ranked { inertia, .. } => Some((**inertia, Type::Float)),
                _ => None,
            },
        ),
        Behaviour::Parallel { dynamic, policy: Policy::Counts(it), .. } => {
            (Some(*dynamic), None, it.successes.map(|wanted| (wanted, Type::Int)))
        }
        Behaviour::Parallel { dynamic, .. }
        | Behaviour::Switch { dynamic, .. }
        | Behaviour::BinarySelector { dynamic }
        | Behaviour::Conditional { dynamic, .. } => (Some(*dynamic), None, None),
        Behaviour::Repeat(it) => (None, None, Some((it.times, Type::Int))),
        Behaviour::Iterator(it) => {
            (None, None, it.list.map(|(_, began)| latch(began.ty, began.home)))
        }
        Behaviour::Guard { token: Token::Computed { name, .. }, .. } => {
            (None, None, Some(latch(Type::String, Home::Heap(*name))))
        }
        _ => (None, None, None),
    };
    let failures = thresholds(node).and_then(|it| Some((it.failures?, Type::Int)));
    let all_optional = match &node.behaviour {
        Behaviour::Ordered(Ordered { all_optional, .. })
        | Behaviour::ResumingSequence { all_optional, .. } => all_optional.as_ref(),
        _ => None,
    };
    let so_far = all_optional.map(|it| flag(Flag::Latched(it.so_far)));
    present([
        (1, dynamic.map(flag)),
        (2, overlap.map(flag)),
        (3, other),
        (4, failures),
        (5, so_far),
    ])
}

pub(super) fn thresholds<H: Host>(node: &Node<H>) -> Option<&Thresholds> {
    match &node.behaviour {
        Behaviour::Parallel { policy: Policy::Counts(thresholds), .. } => Some(thresholds),
        _ => None,
    }
}

fn present<K, V, const N: usize>(entries: [(K, Option<V>); N]) -> impl Iterator<Item = (K, V)> {
    entries.into_iter().filter_map(|(key, value)| Some((key, value?)))
}
