//! The node reference, written from the table of kinds.

use arbory_messages::{any_of, grouped};
use arbory_runtime::blob::Property;
use arbory_runtime::kinds::{Children, Family, Form, Kind, KindInfo, Omitted, ParameterInfo};
use arbory_runtime::{Value, limits};

const INTRODUCTION: &str = "\
# Nodes

<!-- Generated from the table of kinds: UPDATE_DOCS=1 cargo test -p arbory-compiler --test docs -->

A ticked node gives `success`, `failure`, `running`, or `optional`: finished, and to be ignored by
its parent. A *run* lasts from the tick that starts a node until it finishes or is aborted.

A parameter whose type is not a string or a choice of words takes a literal or an
[expression](expressions.md). A *test* is a child that can neither give running nor end the tree:
one of the game's conditions or instants, or a node that this page marks as a test.

## Properties of every node

Before each tick a node is asked whether it is open. A closed node gives failure and a disabled one
optional, and either is aborted if it was running. `Root` takes only the first four, and its own `wake` and `spread`.

| Property | Takes | Meaning |
|---|---|---|
| `id` | a positive number | Identifies the node in its tree. `arbory fmt` fills it in. |
| `name` | text | What tools call the node. |
| `note` | text | A remark, which changes no blob. |
";

/// The reference for the built-in nodes, as Markdown.
pub fn node_reference() -> String {
    let mut page = String::from(INTRODUCTION);
    use Property::*;
    for property in [Interval, Enabled, When, While, Weight, Is, Starts, Ends] {
        let meaning = match property {
            Interval => "Closes it until this many seconds after its last try at starting.",
            Enabled => "False disables it.",
            When => "False closes it.",
            While => "Read in place of `when` while it runs.",
            Weight => "Its rank under a `UtilitySelector`, or odds under a `ProbabilitySelector`.",
            Is => "Under a `Switch`, the cases that choose it, with spaces between.",
            Starts => "Under a `Timeline`, the seconds after which it starts. The default is 0.",
            Ends => "Under a `Timeline`, the seconds after which it is aborted.",
        };
        let takes =
            if property == Is { "members or ints".into() } else { property.ty().to_string() };
        page += &format!("| `{property}` | {takes} | {meaning} |\n");
    }
    // The table is in the order of the kinds' numbers, which only ever grows at its end.
    let mut kinds: Vec<&KindInfo> = Kind::table().iter().collect();
    kinds.sort_by_key(|info| Kind::table().iter().position(|it| it.family == info.family));
    for family in kinds.chunk_by(|a, b| a.family == b.family) {
        page += &format!("\n## {}\n", heading(family[0].family));
        page.extend(family.iter().copied().map(section));
    }
    page
}

fn heading(family: Family) -> &'static str {
    match family {
        Family::Root => "The top",
        Family::Gated => {
            "Gated composites\n\nThese ask their children before anything beneath them is ticked."
        }
        Family::Wrapper => {
            "Wrappers\n\nA wrapper is closed or disabled whenever its first child is, and gives \
             that child's result unless it says otherwise."
        }
        Family::Ordered => {
            "Ordered composites\n\nThese try their children within one tick, and resume at the one \
             that gave running."
        }
        Family::Composite => "Other composites",
        Family::Decorator => "Decorators",
        Family::Leaf => "Leaves",
    }
}

fn section(info: &KindInfo) -> String {
    let test = match (info.traits.testable, info.family) {
        (false, _) => "",
        (true, Family::Leaf) => " It is a test.",
        (true, _) => " It is a test if all beneath it are.",
    };
    let (kind, help, children) = (info.kind, info.help, children(info.children));
    let mut section =
        format!("\n### {kind}\n\n{help}\n\n`{}` takes {children}.{test}\n", usage(info));
    if !info.parameters.is_empty() {
        section += "\n| Parameter | Takes | Default | Meaning |\n|---|---|---|---|\n";
        section.extend(info.parameters.iter().map(row));
    }
    section
}

/// The least that must be written: `SetBlackboard KEY VALUE`, `Wait seconds=…`.
pub(crate) fn usage(info: &KindInfo) -> String {
    let required = info.parameters.iter().filter(|it| it.omitted == Omitted::Required);
    let parameters = required.map(|parameter| match parameter.positional {
        true => format!(" {}", parameter.name.to_uppercase()),
        false => format!(" {}=…", parameter.name),
    });
    let callee = if matches!(info.kind, Kind::SubTree | Kind::Slot) { " NAME" } else { "" };
    format!("{}{callee}{}", info.kind, parameters.collect::<String>())
}

fn children(children: Children) -> String {
    let most = match children.max {
        1 => "1 child".into(),
        max => format!("{} children", grouped(max as u64)),
    };
    let number = match (children.min, children.max) {
        (_, 0) => "no children".into(),
        (min, limits::CHILDREN) => format!("{min} to {most}"),
        (min, max) if min == max => most,
        (min, _) => format!("{min} or {most}"),
    };
    let roles = children.roles.iter().enumerate().map(|(position, &role)| match role {
        "test" => "a *test*".into(),
        _ if children.test == Some(position) => format!("{role} (a *test*)"),
        _ => role.into(),
    });
    match roles.collect::<Vec<String>>().join(", ") {
        roles if roles.is_empty() => number,
        roles => format!("{number}: {roles}"),
    }
}

fn row(parameter: &ParameterInfo) -> String {
    let takes = match parameter.form {
        Form::Value(ty) => ty.to_string(),
        Form::Expression => "an expression".into(),
        Form::Word(words) => any_of(words.iter().copied()).to_string(),
        Form::Key { .. } => "a key's name".into(),
        Form::Event | Form::Name => "a name".into(),
    };
    let default = match &parameter.omitted {
        Omitted::Required => "required".into(),
        Omitted::Unset => "none".into(),
        Omitted::Value(Value::Bool(value)) => format!("`#{value}`"),
        Omitted::Value(value) => format!("`{value}`"),
        Omitted::Word(word) => format!("`{word}`"),
    };
    let name =
        if parameter.positional { parameter.name.to_uppercase() } else { parameter.name.into() };
    format!("| `{name}` | {takes} | {default} | {} |\n", parameter.help)
}
