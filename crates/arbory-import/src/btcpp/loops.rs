//! The library's loops.

use arbory_messages::{Message, message};
use arbory_runtime::{ItemType, Type};

use super::branch::Branch;
use super::controls::{steps_together, whole};
use super::convert::{Use, unwritten};
use crate::draft::Node;
use crate::expr::{Expr, Operator};

/// `Repeat` and `RetryUntilSuccessful`, whose count is -1 for no end.
pub(super) fn counted(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let (port, until, without_passes) = match it.name {
        "Repeat" => ("num_cycles", "failure", "success"),
        _ => ("num_attempts", "success", "failure"),
    };
    let (count, repeat) = (it.required(port)?, it.node("Repeat"));
    if count.key().is_none() && whole(&count).is_none() {
        return Err(message!("import-not-whole", port = port));
    }
    let child = it.child();
    let may_skip = child.traits.may_skip;
    if whole(&count).is_some_and(|passes| passes > 1) {
        it.differs(steps_together());
        it.differs_if(may_skip, message!("import-count-after-skip"));
    }
    it.differs_if(count.key().is_some(), message!("import-count-once"));
    let origin = &it.origin;
    let slow = |branch: Branch, why: Message| {
        branch.mark(why).mark_if(may_skip, message!("import-skipped-pass"))
    };
    Ok(match whole(&count) {
        Some(-1) => slow(child.under(repeat.word("until", until)), message!("import-endless"))
            .skipping(false),
        Some(passes @ 1..) => child.under(
            repeat.with("times", Expr::Int(passes)).word("until", until).word("pace", "at_once"),
        ),
        Some(_) => child.only_if(Node::fail(origin).into(), without_passes, origin),
        None => {
            let is = |operator, number| count.clone().binary(operator, Expr::Int(number));
            let has_passes = is(Operator::Greater, 0).binary(Operator::Or, is(Operator::Equal, -1));
            let repeat = child.under(repeat.with("times", count).word("until", until));
            slow(repeat, message!("import-computed")).only_if(
                Node::check(has_passes, origin).into(),
                without_passes,
                origin,
            )
        }
    })
}

pub(super) fn until_failure(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    Ok(it.over_children(it.node("Repeat").word("until", "failure")).skipping(false))
}

/// `LoopInt` and its like, which take an item a tick, and find the queue empty a tick later.
pub(super) fn over_queue(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let item = match it.name {
        "LoopInt" => ItemType::Int,
        "LoopBool" => ItemType::Bool,
        "LoopDouble" => ItemType::Float,
        _ => ItemType::String,
    };
    let (ty, if_empty) = (Type::List(item), it.status("if_empty", "success")?);
    if if_empty == "running" {
        return Err(message!("import-loop-waits"));
    }
    let queue = it.value("queue", it.element.get("queue").ok_or_else(|| it.lacks("queue"))?);
    let is_vector = queue.key().is_some_and(|key| it.converter.project.vectors.contains(key));
    let is_shared = queue.key().is_some() && !is_vector;
    let list = match queue.key() {
        Some(key) => key.clone(),
        None if queue.value(ty).is_some() => {
            it.helper("queue", "The items of a loop.", Some(queue.read_as(ty)))
        }
        None => return Err(message!("import-not-a-queue", item = item.word())),
    };
    let list = Expr::Key(list).read_as(ty);
    // The library walks a copy of a vector, where `Iterator` passes over items that have left it.
    let copy = is_vector.then(|| it.helper("queue", "A list as it was when a loop began.", None));
    let walked = copy.clone().map_or_else(|| list.clone(), |key| Expr::Key(key).read_as(ty));
    let mut iterator = it.node("Iterator").with("list", walked);
    match (it.port("value"), it.text("value")) {
        (Some(key @ Expr::Key(_)), _) => {
            iterator = iterator.with("item", key.read_as(Type::of(item)));
        }
        (_, Some(text)) => iterator = iterator.mark(unwritten("value", text)),
        _ => {}
    }
    let iterator = it.over_children(iterator.word("until", "failure"));
    let mut branch = Branch::new(it.node("PacedSequence"), [iterator, it.node("NoOp").into()]);
    if if_empty != "success" {
        branch = branch.under(it.node("Remapper").word("success", if_empty));
    }
    if let Some(copy) = copy {
        branch = Branch::set(&copy, list.clone(), &it.origin).followed_by(branch, &it.origin);
    }
    let has_items = Expr::Len(Box::new(list)).binary(Operator::Greater, Expr::Int(0));
    Ok(branch
        .skipping(if_empty == "optional")
        .only_if(Node::check(has_items, &it.origin).into(), if_empty, &it.origin)
        .mark_if(is_shared, message!("import-shared-queue")))
}
