//! The library's nodes without children.

use super::branch::Branch;
use super::conditions::Script;
use super::controls::whole;
use super::convert::Use;
use super::project::braced;
use crate::draft::Node;
use crate::expr::{Expr, Operator};
use crate::report::AGENT_CLOCK;

pub(super) fn result(it: &mut Use<'_, '_>) -> Result<Branch, String> {
    Ok(if it.name == "AlwaysSuccess" { it.node("NoOp") } else { Node::fail(&it.origin) }.into())
}

pub(super) fn set(it: &mut Use<'_, '_>) -> Result<Branch, String> {
    let value = it.value("value", it.element.get("value").ok_or_else(|| it.lacks("value"))?);
    let is_indirect = it.is_version_4() && it.text("output_key").and_then(braced).is_some();
    let difference =
        "it writes the key in braces, where later releases write the key whose name that holds";
    Ok(Branch::set(&it.key("output_key")?, value, &it.origin).mark_if(is_indirect, difference))
}

pub(super) fn unset(it: &mut Use<'_, '_>) -> Result<Branch, String> {
    if it.text("key").and_then(braced).is_some() {
        return Err("a key cannot be chosen by a name that another holds".into());
    }
    let branch = Branch::set(&it.key("key")?, Expr::Zero, &it.origin);
    Ok(branch.mark("a key cannot be removed, so it is set to false, zero or empty"))
}

pub(super) fn script(it: &mut Use<'_, '_>) -> Result<Branch, String> {
    match (Script::new(it, "code"), it.name) {
        (Some(script), "Script") => Ok(script.effects()),
        (Some(script), _) => Ok(script.test(true)),
        (None, _) => Err(it.lacks("code")),
    }
}

pub(super) fn sleep(it: &mut Use<'_, '_>) -> Result<Branch, String> {
    let milliseconds = it.required("msec")?;
    it.differs_if(whole(&milliseconds) != Some(0), AGENT_CLOCK);
    Ok(it.node("Wait").with("seconds", milliseconds.in_seconds()).into())
}

/// A *test* of whether a key has changed since it last succeeded.
pub(super) fn was_updated(it: &mut Use<'_, '_>) -> Result<Branch, String> {
    let entry = Expr::Key(it.key("entry")?);
    let seen = it.helper("seen", "A key's value when it was last looked at.", None);
    let differs =
        Node::check(entry.clone().binary(Operator::NotEqual, Expr::Key(seen.clone())), &it.origin);
    let test = Branch::from(differs).followed_by(Branch::set(&seen, entry, &it.origin), &it.origin);
    Ok(test.mark("it notices a change of the key's value, but not a write of the same value"))
}
