//! Whether to run on for long at a node is a fault.

use arbory_runtime::kinds::Kind;

use crate::outline::Outline;

/// For a running node with none running beneath it. `has_finished` is whether any run of it was seen to.
///
/// A `Wait` will end by itself, and a loop of instants is getting on with them. One of the game's nodes may be
/// meant to last, such as an idle animation, so there must be a sign that it is not.
pub fn may_be_stuck(outline: &Outline, node: u16, has_finished: impl FnOnce() -> bool) -> bool {
    let kind = outline.kind(node);
    kind.traits().may_wait
        && !is_timed(outline, node)
        && (kind != Kind::Game || is_awaited(outline, node) || has_finished())
}

/// Whether a node is in the body of a `Suspend` whose second child is running.
pub fn is_suspended(outline: &Outline, node: u16, running: &[u16]) -> bool {
    let mut path = outline.steps_up(node);
    path.any(|(child, parent)| {
        let meanwhile = || outline.children(parent).nth(1).filter(|&it| it != child);
        outline.kind(parent) == Kind::Suspend && meanwhile().is_some_and(|it| running.contains(&it))
    })
}

/// Whether something above a node ends it in time. Nothing does that through an `Uninterruptible`.
fn is_timed(outline: &Outline, node: u16) -> bool {
    let has = |it, parameter| outline.expression(it, parameter).is_some();
    let path = outline.steps_up(node);
    path.take_while(|&(child, _)| outline.kind(child) != Kind::Uninterruptible).any(
        |(child, parent)| match outline.kind(parent) {
            Kind::TimeLimit | Kind::Timeout => true,
            Kind::Timeline => has(parent, "seconds") || has(child, "ends"),
            _ => false,
        },
    )
}

/// Whether a later step cannot start until this node finishes.
fn is_awaited(outline: &Outline, node: u16) -> bool {
    for (child, parent) in outline.steps_up(node) {
        let has_next = outline.children(parent).last() != Some(child);
        match outline.kind(parent) {
            // A sibling may be the one that ends it.
            _ if outline.is_concurrent(parent) => return false,
            // A condition is the usual way to end an action that never finishes.
            _ if outline.expression(child, "while").is_some() => return false,
            Kind::Interruptor => return false,
            // A state may be meant to last until a transition leaves it.
            Kind::State if outline.transitions(parent).next().is_some() => {
                return outline
                    .transitions(parent)
                    .any(|go| outline.expression(go, "after").is_some());
            }
            Kind::Sequence | Kind::PacedSequence | Kind::ResumingSequence if has_next => {
                return true;
            }
            Kind::RandomSequence if outline.children(parent).count() > 1 => return true,
            _ => {}
        }
    }
    false
}
