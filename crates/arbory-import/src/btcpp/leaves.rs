//! The library's nodes without children.

use arbory_messages::{Message, message};

use super::branch::Branch;
use super::conditions::Script;
use super::controls::whole;
use super::convert::Use;
use super::project::braced;
use crate::draft::Node;
use crate::expr::{Expr, Operator};
use crate::report::agent_clock;

pub(super) fn result(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    Ok(if it.name == "AlwaysSuccess" { it.node("NoOp") } else { Node::fail(&it.origin) }.into())
}

pub(super) fn set(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let value = it.value("value", it.element.get("value").ok_or_else(|| it.lacks("value"))?);
    let is_indirect = it.is_version_4() && it.text("output_key").and_then(braced).is_some();
    let difference = message!("import-indirect-set");
    Ok(Branch::set(&it.key("output_key")?, value, &it.origin).mark_if(is_indirect, difference))
}

pub(super) fn unset(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    if it.text("key").and_then(braced).is_some() {
        return Err(message!("import-indirect-unset"));
    }
    let branch = Branch::set(&it.key("key")?, Expr::Zero, &it.origin);
    Ok(branch.mark(message!("import-unset-key")))
}

pub(super) fn script(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    match (Script::new(it, "code"), it.name) {
        (Some(script), "Script") => Ok(script.effects()),
        (Some(script), _) => Ok(script.test(true)),
        (None, _) => Err(it.lacks("code")),
    }
}

pub(super) fn sleep(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let milliseconds = it.required("msec")?;
    it.differs_if(whole(&milliseconds) != Some(0), agent_clock());
    Ok(it.node("Wait").with("seconds", milliseconds.in_seconds()).into())
}

/// A *test* of whether a key has changed since it last succeeded.
pub(super) fn was_updated(it: &mut Use<'_, '_>) -> Result<Branch, Message> {
    let entry = Expr::Key(it.key("entry")?);
    let seen = it.helper("seen", "A key's value when it was last looked at.", None);
    let differs =
        Node::check(entry.clone().binary(Operator::NotEqual, Expr::Key(seen.clone())), &it.origin);
    let test = Branch::from(differs).followed_by(Branch::set(&seen, entry, &it.origin), &it.origin);
    Ok(test.mark(message!("import-was-updated")))
}
