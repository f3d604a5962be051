//! The library's own nodes, as behavior3js runs them.

use super::document::Spec;
use crate::draft::Node;
use crate::expr::Expr;
use crate::report::{AGENT_CLOCK, list, quote};

pub(super) struct BuiltIn {
    name: &'static str,
    /// The title that the editor gives it, which says nothing that our card does not.
    pub title: &'static str,
    children: Children,
    /// The one property that it reads, if any.
    property: &'static str,
    /// Gives a node that still lacks its children, or why there is none.
    convert: fn(&Spec<'_>) -> Result<Node, String>,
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
    convert: fn(&Spec<'_>) -> Result<Node, String>,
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
    pub fn difference(&self, spec: &Spec<'_>) -> Option<String> {
        let timed = |what: &str| Some(format!("{what}; {AGENT_CLOCK}"));
        match self.name {
            "Sequence" | "Priority" if spec.children.len() > 1 => Some(
                "when an earlier child starts to run, the later child is aborted; theirs stays \
                 open, so a `Wait` there keeps its start and a `MemSequence` its place"
                    .into(),
            ),
            "Wait" if number(spec, self.property).ok()?.is_none_or(|it| it == 0.0) => {
                timed("a wait of 0 lasts 1 ms")
            }
            "Wait" => timed("it succeeds once the time is up, where theirs must be past it"),
            "MaxTime" => timed("it fails once the time is up, where theirs must be past it"),
            _ => None,
        }
    }

    pub fn over(&self, spec: &Spec<'_>, children: Vec<Node>) -> Node {
        let name = quote(self.name);
        let converted = match (self.children, children.len()) {
            (Children::Any(true), 0) => Ok(named(node("NoOp", spec), spec)),
            (Children::Any(false), 0) => Ok(named(Node::fail(&spec.origin), spec)),
            (Children::One, 0 | 2..) => Err(format!("{name} needs exactly one child")),
            (Children::None, 1..) => Err(format!("{name} is a leaf, but has children here")),
            _ => (self.convert)(spec),
        };
        let unread = spec.properties.without(&[self.property]);
        match converted {
            Err(why) => Node::unconverted(why, &spec.origin),
            Ok(node) if unread.0.is_empty() => node,
            Ok(node) => node.mark(format!(
                "the library's {name} does not read {}, so neither does this; if the game has a \
                 {name} of its own, use one of the game's nodes here",
                list(unread.names())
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
fn number(spec: &Spec<'_>, name: &str) -> Result<Option<f64>, String> {
    let given = spec.properties.get(name).filter(|it| !it.is_falsy());
    given.map(|it| it.number().ok_or_else(|| format!("`{name}` is not a number"))).transpose()
}

fn required(spec: &Spec<'_>, name: &str) -> Result<f64, String> {
    let given = number(spec, name)?.filter(|&it| it > 0.0);
    given.ok_or_else(|| format!("{} needs a `{name}` above 0", quote(&spec.name)))
}

fn repeat(spec: &Spec<'_>, until: Option<&'static str>) -> Result<Node, String> {
    let (repeat, passes) = (node("Repeat", spec), number(spec, "maxLoop")?);
    let passes = passes.filter(|&it| it >= 0.0 && it.is_finite()).map(|it| it.ceil() as i64);
    let stopping = |repeat: Node| until.into_iter().fold(repeat, |it, word| it.word("until", word));
    match passes {
        None => Ok(stopping(repeat).mark("its count is endless, so it makes one pass a tick")),
        Some(0) => Err("its `maxLoop` allows no pass".into()),
        Some(passes) => {
            Ok(stopping(repeat.with("times", Expr::Int(passes))).word("pace", "at_once"))
        }
    }
}

fn limiter(spec: &Spec<'_>) -> Result<Node, String> {
    let limit = required(spec, "maxLoop")?.ceil() as i64;
    Ok(node("Filter", spec).with("limit", Expr::Int(limit)).mark(format!(
        "it fails once its child has finished {limit} times, as the library's documentation says; \
         behavior3js itself starts the count again with each run, so never does"
    )))
}

/// A late result is a failure there whatever the child gave, which is not so of `Timeout`.
fn max_time(spec: &Spec<'_>) -> Result<Node, String> {
    required(spec, "maxTime")?;
    let clock = node("AlwaysFail", spec).over([wait(spec, "maxTime")?]);
    Ok(named(node("Parallel", spec).word("policy", "first_finish").over([clock]), spec))
}

fn wait(spec: &Spec<'_>, property: &str) -> Result<Node, String> {
    // The library waits until its clock is past the time, so even 0 outlasts the first tick.
    let milliseconds = number(spec, property)?.filter(|&it| it != 0.0).unwrap_or(1.0);
    let seconds = (milliseconds / 1000.0).clamp(0.0, f32::MAX.into());
    Ok(node("Wait", spec).with("seconds", Expr::Float(seconds)))
}

fn error(spec: &Spec<'_>) -> Result<Node, String> {
    let difference = "no result means an error here, so it fails, and its parents may go on";
    Ok(named(Node::fail(&spec.origin), spec).mark(difference))
}
