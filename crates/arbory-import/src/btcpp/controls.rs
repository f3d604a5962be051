//! The library's nodes with several children.

use arbory_messages::{Message, message};
use arbory_runtime::{Type, Value};

use super::branch::Branch;
use super::convert::Use;
use crate::draft::Node;
use crate::expr::{Expr, Operator};

pub(super) fn version_2() -> Message {
    message!("import-version-2")
}

pub(super) fn steps_together() -> Message {
    message!("import-steps-together")
}

/// The number that a port has, if it is a literal.
pub(super) fn whole(value: &Expr) -> Option<i64> {
    if let Value::Int(number) = value.value(Type::Int)? { Some(number) } else { None }
}

/// Whether a port that may be left out is true.
pub(super) fn flag(value: Option<&Expr>, default: bool) -> Option<bool> {
    value.map_or(Some(default), |it| Some(it.value(Type::Bool)? == true.into()))
}

/// Puts the children under a composite that is skipped if all of them are.
fn skipped_if_all_are(node: Node, children: Vec<Branch>) -> Branch {
    let may_skip = children.iter().all(|child| child.traits.may_skip);
    let node = if may_skip { node.word("all_optional", "optional") } else { node };
    Branch::new(node, children).skipping(may_skip)
}

pub(super) fn ordered(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let resumes = match it.name {
        "SequenceStar" => !flag(it.port("reset_on_failure").as_ref(), false)
            .ok_or_else(|| message!("import-not-a-flag", port = "reset_on_failure"))?,
        name => name == "SequenceWithMemory",
    };
    let mut node = match it.name.contains("Fallback") {
        _ if resumes => it.node("ResumingSequence").word("after_failure", "resume"),
        true => it.node("Selector"),
        false => it.node("Sequence"),
    };
    if it.name.starts_with("Reactive") {
        node = node.with("dynamic", Expr::Bool(true)).with("overlap", Expr::Bool(true));
        let may_run = it.children.iter().filter(|child| !child.traits.is_test).count();
        it.differs_if(may_run > 1, message!("import-reactive-abort"));
    }
    if it.children.len() > 1 {
        let is_version_3 = it.name == "SequenceStar" && !it.is_version_4();
        it.differs_if(it.name.starts_with("Async") || resumes && !is_version_3, steps_together());
        it.differs_if(resumes && is_version_3, message!("import-keeps-place"));
    }
    Ok(skipped_if_all_are(node, std::mem::take(&mut it.children))
        .mark_if(it.name == "FallbackStar", version_2()))
}

/// A count of children, where -1 is all of them, -2 is all but one, and so on.
fn threshold(value: Expr, children: usize) -> Expr {
    let beyond = children as i64 + 1;
    match whole(&value) {
        Some(count) => Expr::Int(if count < 0 { (beyond + count).max(0) } else { count }),
        None => {
            let from_end = value.clone().binary(Operator::Add, Expr::Int(beyond));
            value.clone().binary(Operator::Less, Expr::Int(0)).select(from_end, value)
        }
    }
}

fn finish_parallel(it: &mut Use<'_, '_>, node: Node) -> Branch {
    let count = it.children.len() as i64;
    let is_odd =
        node.arguments.iter().filter_map(|it| whole(&it.1)).any(|it| !(1..=count).contains(&it));
    let is_computed = node.arguments.iter().any(|it| matches!(it.1, Expr::Select(_)));
    it.differs_if(is_computed, message!("import-threshold-once"));
    let may_skip = it.children.iter().any(|child| child.traits.may_skip);
    skipped_if_all_are(node, std::mem::take(&mut it.children))
        .mark_if(may_skip, message!("import-skipped-child"))
        .mark_if(is_odd, message!("import-odd-threshold"))
}

pub(super) fn parallel(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let (count, only) = (it.children.len(), it.port("threshold"));
    // Before it had two thresholds, it failed only once success was out of reach.
    let failures = it.port("failure_count").or(it.port("failure_threshold"));
    let failures = failures.or(only.is_none().then_some(Expr::Int(1)));
    let successes = it.port("success_count").or(it.port("success_threshold")).or(only);
    let mut node = it.node("Parallel");
    match successes.filter(|successes| whole(successes) != Some(-1)) {
        Some(successes) => {
            node = node.with("successes", threshold(successes, count));
            node.arguments.extend(failures.map(|it| ("failures".into(), threshold(it, count))));
        }
        // Needing all of them, it fails with the first failure, and lets skipped ones count.
        None => node = node.with("failures", Expr::Int(1)),
    }
    it.differs_if(it.name == "ParallelNode", version_2());
    it.differs_if(count > 1 && !it.is_version_4(), message!("import-stops-at-child"));
    Ok(finish_parallel(it, node.word("decide", "at_once")))
}

pub(super) fn parallel_all(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let failures = threshold(it.port("max_failures").unwrap_or(Expr::Int(1)), it.children.len());
    let node = it.node("Parallel").with("failures", failures).word("decide", "at_end");
    Ok(finish_parallel(it, node))
}

pub(super) fn if_then_else(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let is_dynamic = it.name == "WhileDoElse";
    let dynamic =
        |node: Node| if is_dynamic { node.with("dynamic", Expr::Bool(true)) } else { node };
    let (test, has_else) = (it.child(), it.children.len() == 2);
    it.differs_if(test.traits.may_skip, message!("import-skipped-condition"));
    it.differs_if(!is_dynamic && !has_else && !test.traits.is_test, message!("import-no-else"));
    let choose = |it: &mut Use<'_, '_>, test: Branch| {
        it.children.insert(0, test.skipping(false));
        it.over_children(dynamic(it.node(if has_else { "BinarySelector" } else { "Conditional" })))
    };
    if test.traits.is_test {
        return Ok(choose(it, test));
    }
    // A condition that can run cannot stand as a test, so its result waits in a key.
    let key = it.helper("held", "The result of a condition that can take several ticks.", None);
    let origin = it.origin.clone();
    let set = |value| Branch::set(&key, Expr::Bool(value), &origin);
    let held = test.followed_by(set(true), &origin);
    let ask = Branch::new(it.node("Selector"), [held, set(false)]).skipping(false);
    let choice = choose(it, Node::check(Expr::Key(key.clone()), &origin).into());
    if !is_dynamic {
        return Ok(ask.followed_by(choice, &origin));
    }
    let may_skip = choice.traits.may_skip;
    let both = dynamic(it.node("Sequence")).with("overlap", Expr::Bool(true));
    Ok(Branch::new(both, [ask, choice])
        .skipping(false)
        .mark(message!("import-maybe-not-condition"))
        .mark_if(may_skip, message!("import-side-skipped")))
}

pub(super) fn switch(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let (variable, default) = (it.required("variable")?, it.children.len() - 1);
    let project = it.converter.project;
    let mut case = Expr::Int(default as i64);
    for index in (0..default).rev() {
        let port = format!("case_{}", index + 1);
        let value = match it.element.get(&port) {
            Some(name) if project.constants.contains(name) => Expr::Key(project.key(name)),
            Some(text) => it.value(&port, text),
            None => continue,
        };
        case =
            variable.clone().binary(Operator::Equal, value).select(Expr::Int(index as i64), case);
    }
    it.differs(message!("import-switch"));
    Ok(it.over_children(it.node("Switch").with("case", case).with("dynamic", Expr::Bool(true))))
}

pub(super) fn try_catch(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let on_halt = flag(it.port("catch_on_halt").as_ref(), false) != Some(false);
    let mut steps = std::mem::take(&mut it.children);
    let catch = steps.remove(steps.len() - 1);
    let body = if steps.len() == 1 {
        steps.remove(0)
    } else {
        skipped_if_all_are(it.node("Sequence"), steps)
    };
    let branch = body.then_on("failure", catch, &it.origin);
    Ok(branch.mark_if(on_halt, message!("import-catch-on-halt")))
}

pub(super) fn finally(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let (body, cleanup) = (it.child(), it.child());
    let branch = match cleanup.traits.is_test {
        true => Branch::new(it.node("Finally"), [body, cleanup]),
        false => body.then_on("any", cleanup, &it.origin).mark(message!("import-slow-cleanup")),
    };
    Ok(branch.mark(message!("import-cleanup-result")))
}
