//! The library's own nodes, as behavior3js runs them.

use arbory_messages::{Message, message};

use super::document::Spec;
use crate::draft::Node;
use crate::expr::Expr;
use crate::report::{agent_clock, list, quote};

pub(super) struct BuiltIn {
    name: &'static str,
    /// The title that the editor gives it, which says nothing that our card does not.
    pub title: &'static str,
    children: Children,
    /// The one property that it reads, if any.
    property: &'static str,
    /// Gives a node that still lacks its children, or why there is none.
    convert: fn(&Spec<'_>) -> Result<Node, Message>,
}

#[derive(Clone, Copy)]
enum Children {
    None,
    One,
    /// With whether it succeeds if it has none.
    Any(bool),
}

const fn row(
    (name, title): (&'static str, &'static str),
    children: Children,
    property: &'static str,
    convert: fn(&Spec<'_>) -> Result<Node, Message>,
) -> BuiltIn {
    BuiltIn { name, title, children, property, convert }
}

#[rustfmt::skip]
static TABLE: [BuiltIn; 15] = [
    row(("Sequence", ""), Children::Any(true), "", |it| Ok(restarting("Sequence", it))),
    row(("Priority", ""), Children::Any(false), "", |it| Ok(restarting("Selector", it))),
    row(("MemSequence", ""), Children::Any(true), "", |it| Ok(node("Sequence", it))),
    row(("MemPriority", ""), Children::Any(false), "", |it| Ok(node("Selector", it))),
    row(("Inverter", ""), Children::One, "", |it| Ok(node("Invert", it))),
    row(("Limiter", "Limit <maxLoop> Activations"), Children::One, "maxLoop", limiter),
    row(("MaxTime", "Max <maxTime>ms"), Children::One, "maxTime", max_time),
    row(("Repeater", "Repeat <maxLoop>x"), Children::One, "maxLoop", |it| repeat(it, None)),
    row(("RepeatUntilFailure", "Repeat Until Failure"), Children::One, "maxLoop", |it| repeat(it, Some("failure"))),
    row(("RepeatUntilSuccess", "Repeat Until Success"), Children::One, "maxLoop", |it| repeat(it, Some("success"))),
    row(("Wait", "Wait <milliseconds>ms"), Children::None, "milliseconds", |it| wait(it, "milliseconds")),
    row(("Succeeder", ""), Children::None, "", |it| Ok(node("NoOp", it))),
    row(("Failer", ""), Children::None, "", |it| Ok(named(Node::fail(&it.origin), it))),
    row(("Runner", ""), Children::None, "", |it| Ok(named(node("Repeat", it).over([node("NoOp", it)]), it))),
    row(("Error", ""), Children::None, "", error),
];

impl BuiltIn {
    /// A game may replace any of them. One that is given other properties in place of the one that
    /// the library's reads must be such a replacement.
    pub fn of(spec: &Spec<'_>) -> Option<&'static Self> {
        let found = TABLE.iter().find(|it| it.name == spec.name)?;
        let is_replaced = !found.property.is_empty()
            && !spec.properties.has(found.property)
            && !spec.properties.0.is_empty();
        (!is_replaced).then_some(found)
    }

    /// How every such node differs. This goes into the report, but not into the node's note.
    pub fn difference(&self, spec: &Spec<'_>) -> Option<Message> {
        let timed = |what: Message| Some(what.with_remedy(agent_clock()));
        match self.name {
            "Sequence" | "Priority" if spec.children.len() > 1 => Some(message!("import-b3-abort")),
            "Wait" if number(spec, self.property).ok()?.is_none_or(|it| it == 0.0) => {
                timed(message!("import-b3-zero-wait"))
            }
            "Wait" => timed(message!("import-b3-wait")),
            "MaxTime" => timed(message!("import-b3-max-time")),
            _ => None,
        }
    }

    pub fn over(&self, spec: &Spec<'_>, children: Vec<Node>) -> Node {
        let name = quote(self.name);
        let converted = match (self.children, children.len()) {
            (Children::Any(true), 0) => Ok(named(node("NoOp", spec), spec)),
            (Children::Any(false), 0) => Ok(named(Node::fail(&spec.origin), spec)),
            (Children::One, 0 | 2..) => Err(message!("import-one-child", name = &name)),
            (Children::None, 1..) => Err(message!("import-leaf-with-children", name = &name)),
            _ => (self.convert)(spec),
        };
        let unread = spec.properties.without(&[self.property]);
        match converted {
            Err(why) => Node::unconverted(why, &spec.origin),
            Ok(node) if unread.0.is_empty() => node,
            Ok(node) => node.mark(message!(
                "import-b3-unread",
                properties = list(unread.names()),
                name = name
            )),
        }
        .over(children)
    }
}

fn node(kind: &'static str, spec: &Spec<'_>) -> Node {
    Node::built_in(kind, &spec.origin)
}

/// For a node whose kind does not show what it stands for.
fn named(node: Node, spec: &Spec<'_>) -> Node {
    Node { name: Some(spec.name.clone()), ..node }
}

/// The library closes what was running only once the tick is over, which is what `overlap` does.
fn restarting(kind: &'static str, spec: &Spec<'_>) -> Node {
    node(kind, spec).with("dynamic", Expr::Bool(true)).with("overlap", Expr::Bool(true))
}

/// `None` where the library would take its default.
fn number(spec: &Spec<'_>, name: &str) -> Result<Option<f64>, Message> {
    let given = spec.properties.get(name).filter(|it| !it.is_falsy());
    given
        .map(|it| it.number().ok_or_else(|| message!("import-not-a-number", name = name)))
        .transpose()
}

fn required(spec: &Spec<'_>, name: &str) -> Result<f64, Message> {
    let given = number(spec, name)?.filter(|&it| it > 0.0);
    given.ok_or_else(|| message!("import-above-zero", node = quote(&spec.name), name = name))
}

fn repeat(spec: &Spec<'_>, until: Option<&'static str>) -> Result<Node, Message> {
    let (repeat, passes) = (node("Repeat", spec), number(spec, "maxLoop")?);
    let passes = passes.filter(|&it| it >= 0.0 && it.is_finite()).map(|it| it.ceil() as i64);
    let stopping = |repeat: Node| until.into_iter().fold(repeat, |it, word| it.word("until", word));
    match passes {
        None => Ok(stopping(repeat).mark(message!("import-endless"))),
        Some(0) => Err(message!("import-b3-no-pass")),
        Some(passes) => {
            Ok(stopping(repeat.with("times", Expr::Int(passes))).word("pace", "at_once"))
        }
    }
}

fn limiter(spec: &Spec<'_>) -> Result<Node, Message> {
    let limit = required(spec, "maxLoop")?.ceil() as i64;
    Ok(node("Filter", spec)
        .with("limit", Expr::Int(limit))
        .mark(message!("import-b3-limiter", limit = limit.to_string())))
}

/// A late result is a failure there whatever the child gave, which is not so of `Timeout`.
fn max_time(spec: &Spec<'_>) -> Result<Node, Message> {
    required(spec, "maxTime")?;
    let clock = node("AlwaysFail", spec).over([wait(spec, "maxTime")?]);
    Ok(named(node("Parallel", spec).word("policy", "first_finish").over([clock]), spec))
}

fn wait(spec: &Spec<'_>, property: &str) -> Result<Node, Message> {
    // The library waits until its clock is past the time, so even 0 outlasts the first tick.
    let milliseconds = number(spec, property)?.filter(|&it| it != 0.0).unwrap_or(1.0);
    let seconds = (milliseconds / 1000.0).clamp(0.0, f32::MAX.into());
    Ok(node("Wait", spec).with("seconds", Expr::Float(seconds)))
}

fn error(spec: &Spec<'_>) -> Result<Node, Message> {
    let difference = message!("import-b3-error");
    Ok(named(Node::fail(&spec.origin), spec).mark(difference))
}
