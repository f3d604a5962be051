//! The library's nodes with one child, but for the loops.

use arbory_messages::{Message, message};
use arbory_runtime::Type;

use super::branch::Branch;
use super::conditions::{Script, tested_afresh};
use super::controls::{flag, whole};
use super::convert::Use;
use super::leaves::was_updated;
use crate::draft::Node;
use crate::expr::{Expr, Operator};
use crate::report::agent_clock;

/// Thirty years, for a time limit that is none.
const NO_LIMIT: f64 = 1e9;

pub(super) fn result(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    // Ours change optional too, where theirs pass it on.
    let node = match (it.name, it.children[0].traits.may_skip) {
        ("Inverter", _) => it.node("Invert"),
        ("ForceSuccess", false) => it.node("AlwaysSuccess"),
        ("ForceSuccess", true) => it.node("Remapper").word("failure", "success"),
        (_, false) => it.node("AlwaysFail"),
        (_, true) => it.node("Remapper").word("success", "failure"),
    };
    Ok(it.over_children(node))
}

pub(super) fn timeout(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let milliseconds = it.required("msec")?;
    if whole(&milliseconds).is_none_or(|limit| limit > 0) {
        it.differs(message!("import-timeout").with_remedy(agent_clock()));
    }
    let seconds = match whole(&milliseconds) {
        Some(..=0) => Expr::Float(NO_LIMIT),
        Some(_) => milliseconds.in_seconds(),
        None => (milliseconds.clone().binary(Operator::Greater, Expr::Int(0)))
            .select(milliseconds.in_seconds(), Expr::Float(NO_LIMIT)),
    };
    Ok(it.over_children(it.node("TimeLimit").with("seconds", seconds)))
}

pub(super) fn delay(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let milliseconds = it.required("delay_msec")?;
    let known = whole(&milliseconds);
    it.differs_if(known != Some(0), agent_clock());
    it.differs_if(known.is_none_or(|delay| delay == 0), message!("import-zero-delay"));
    let wait = it.node("Wait").with("seconds", milliseconds.in_seconds());
    Ok(Branch::from(wait).followed_by(it.child(), &it.origin))
}

pub(super) fn run_once(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let then_skip = it.port("then_skip");
    let is_known = flag(then_skip.as_ref(), true);
    if is_known == Some(true) {
        let filter = it.node("Filter").with("limit", Expr::Int(1)).word("blocked", "optional");
        return Ok(it.over_children(filter).skipping(true));
    }
    let key =
        it.helper("outcome", "0 until a node has run once; then 1 if it succeeded, or 2.", None);
    let (child, origin) = (it.child(), &it.origin);
    let first = child.then_on("success", Branch::set(&key, Expr::Int(1), origin), origin).then_on(
        "failure",
        Branch::set(&key, Expr::Int(2), origin),
        origin,
    );
    let switch = it.node("Switch").with("case", Expr::Key(key.clone()));
    let branch = Branch::new(switch, [first, it.node("NoOp").into(), Node::fail(origin).into()]);
    Ok(match then_skip.filter(|_| is_known.is_none()) {
        Some(then_skip) => {
            let is_fresh = Expr::Key(key).binary(Operator::Equal, Expr::Int(0));
            branch.enabled(is_fresh.binary(Operator::Or, then_skip.negated()), origin)
        }
        None => branch,
    })
}

/// Starts the child only if a test holds, and gives a status, which may be running, if not.
fn gate(it: &mut Use<'_, '_>, test: Branch, otherwise: &'static str) -> Branch {
    match otherwise {
        "running" => Branch::new(it.node("WaitUntil"), [test, it.child()]),
        _ => it.child().only_if(test, otherwise, &it.origin),
    }
}

pub(super) fn precondition(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let script = Script::new(it, "if").ok_or_else(|| it.lacks("if"))?;
    let otherwise = it.status("else", "failure")?;
    it.differs_if(it.children[0].traits.may_skip, tested_afresh());
    it.differs_if(!it.children[0].traits.is_test, message!("import-precondition"));
    Ok(gate(it, script.test(true), otherwise))
}

pub(super) fn updated(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let test = was_updated(it)?;
    Ok(gate(it, test, if it.name == "WaitValueUpdate" { "running" } else { "optional" }))
}

pub(super) fn blackboard_check(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let ty = match it.name {
        "BlackboardCheckInt" => Type::Int,
        "BlackboardCheckDouble" => Type::Float,
        "BlackboardCheckBool" => Type::Bool,
        _ => Type::String,
    };
    let side = |port| {
        Ok::<_, Message>(
            it.value(port, it.element.get(port).ok_or_else(|| it.lacks(port))?).read_as(ty),
        )
    };
    let test = Node::check(side("value_A")?.binary(Operator::Equal, side("value_B")?), &it.origin);
    let mut branch = match it.status("return_on_mismatch", "failure")? {
        "running" => {
            let for_ever = Branch::from(it.node("NoOp")).under(it.node("Repeat"));
            Branch::new(it.node("BinarySelector"), [test.into(), it.child(), for_ever])
        }
        otherwise => gate(it, test.into(), otherwise),
    };
    it.differs(message!("import-unset-compared"));
    branch.node = branch.node.with("dynamic", Expr::Bool(true));
    Ok(branch)
}
