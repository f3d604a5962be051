//! Writes declarations as KDL, so that a game can describe its nodes without linking a parser.

use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Display, Formatter, Write};

use super::{Declaration, EnumDefinition, Parameter, Sort, Type, Value};

/// The longest line on which the formatter puts a whole block.
const WIDTH: usize = 100;

/// Lays it out as `arbory fmt` would, so that a file that a game writes passes `fmt --check`.
impl Display for Declaration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let head = fmt::from_fn(|f| write_head(f, self));
        let line = |it: &Parameter| {
            format!("{}", fmt::from_fn(|f| write_parameter(f, it, self.enum_of(it.ty))))
        };
        let lines: Vec<String> = self.parameters.iter().map(line).collect();
        match lines.as_slice() {
            [] => head.fmt(f),
            [only]
                if !only.ends_with('}')
                    && format!("{head} {{ {only} }}").chars().count() <= WIDTH =>
            {
                write!(f, "{head} {{ {only} }}")
            }
            _ => write!(f, "{head} {{\n    {}\n}}", lines.join("\n    ")),
        }
    }
}

impl Display for EnumDefinition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let head = format!("enum {}", Name(&self.name));
        f.write_str(&head)?;
        if self.renamed.is_empty() {
            return self.members.iter().try_for_each(|member| write!(f, " {}", Name(member)));
        }
        // Only a member on a line of its own can have a property.
        let line = |member: &String| {
            let renamed = self.renamed.iter().filter(|(it, _)| it == member);
            let was: Vec<String> = renamed.map(|(_, was)| was.clone()).collect();
            format!("{}{}", Name(member), fmt::from_fn(|f| write_was(f, &was)))
        };
        match self.members.iter().map(line).collect::<Vec<_>>().as_slice() {
            [only] if format!("{head} {{ {only} }}").chars().count() <= WIDTH => {
                write!(f, " {{ {only} }}")
            }
            lines => write!(f, " {{\n    {}\n}}", lines.join("\n    ")),
        }
    }
}

fn write_was(f: &mut Formatter<'_>, was: &[String]) -> fmt::Result {
    if was.is_empty() { Ok(()) } else { write!(f, " was={}", Name(&was.join(" "))) }
}

fn write_head(f: &mut Formatter<'_>, declaration: &Declaration) -> fmt::Result {
    write!(f, "{} {}", declaration.sort, Name(&declaration.name))?;
    if declaration.sort == Sort::Function {
        f.write_char(' ')?;
        write_type(f, declaration.gives, declaration.enum_of(declaration.gives))?;
    }
    if !declaration.kinds.is_empty() {
        let kinds: Vec<&str> = declaration.kinds.iter().map(|kind| kind.word()).collect();
        write!(f, " kinds={}", Quoted(&kinds.join(" ")))?;
    }
    write_was(f, &declaration.was)?;
    write_doc(f, &declaration.doc)
}

fn write_parameter(
    f: &mut Formatter<'_>,
    parameter: &Parameter,
    of: Option<&EnumDefinition>,
) -> fmt::Result {
    let keyword = if parameter.output { "output" } else { "param" };
    write!(f, "{keyword} {} ", Name(&parameter.name))?;
    write_type(f, parameter.ty, of)?;
    let write_value = |f: &mut Formatter<'_>, value: &Value| match (value, of) {
        (Value::Enum(_, position), Some(of)) => {
            write!(f, " {}", Name(of.member(*position).unwrap_or_default()))
        }
        _ => write_arguments(f, value),
    };
    parameter.default.iter().try_for_each(|default| write_value(f, default))?;
    write_doc(f, &parameter.doc)?;
    match &parameter.default {
        Some(Value::List(_, items)) if items.is_empty() => f.write_str(" {}"),
        Some(Value::List(_, items)) => {
            f.write_str(" {\n")?;
            for item in items.iter() {
                f.write_str("        -")?;
                write_value(f, item)?;
                f.write_char('\n')?;
            }
            f.write_str("    }")
        }
        _ => Ok(()),
    }
}

/// `of` is its enum, or its items'.
fn write_type(f: &mut Formatter<'_>, ty: Type, of: Option<&EnumDefinition>) -> fmt::Result {
    let list = if matches!(ty, Type::List(_)) { "list of=" } else { "" };
    write!(f, "{list}{}", Name(of.map_or(ty.item().word(), |it| &it.name)))
}

fn write_doc(f: &mut Formatter<'_>, doc: &str) -> fmt::Result {
    if doc.is_empty() { Ok(()) } else { write!(f, " doc={}", Quoted(doc)) }
}

/// A value as a default spells it, each part after a space. A list's items are left out,
/// and a tree or a member is written as its number.
pub fn arguments(value: &Value) -> impl Display {
    fmt::from_fn(|f| write_arguments(f, value))
}

fn write_arguments(f: &mut Formatter<'_>, value: &Value) -> fmt::Result {
    match value {
        Value::Bool(value) => write!(f, " #{value}"),
        Value::Int(value) => write!(f, " {value}"),
        Value::Float(value) => write_floats(f, &[*value]),
        Value::Vec2(value) => write_floats(f, &value.to_array()),
        Value::Vec3(value) => write_floats(f, &value.to_array()),
        Value::Entity(entity) => match entity.handle() {
            Some(handle) => write!(f, " {handle}"),
            None => f.write_str(" none"),
        },
        Value::String(text) => write!(f, " {}", Quoted(text)),
        Value::WideFloat(value) => write_floats(f, &[*value as f32]),
        Value::List(..) | Value::Queue(_) => Ok(()),
        Value::Tree(Some(id)) => write!(f, " {id}"),
        Value::Tree(None) => f.write_str(" none"),
        Value::Enum(_, position) => write!(f, " {position}"),
    }
}

fn write_floats(f: &mut Formatter<'_>, floats: &[f32]) -> fmt::Result {
    floats.iter().try_for_each(|&float| match float {
        f32::INFINITY => f.write_str(" #inf"),
        f32::NEG_INFINITY => f.write_str(" #-inf"),
        _ if float.is_nan() => f.write_str(" #nan"),
        _ => write!(f, " {float:?}"),
    })
}

/// A string, quoted only where KDL needs it to be.
#[derive(Debug)]
pub struct Name<'a>(pub &'a str);

impl Display for Name<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bare = self.0.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && self.0.chars().all(|c| c.is_alphanumeric() || c == '_')
            && !["true", "false", "null", "inf", "nan"].contains(&self.0);
        if bare { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}

/// A string in quotes.
#[derive(Debug)]
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            // KDL forbids these in a string: its newlines, direction marks and byte-order mark.
            let forbidden = c.is_control()
                || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
                || matches!(c, '\u{2066}'..='\u{2069}' | '\u{feff}');
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                '\n' => f.write_str("\\n")?,
                _ if forbidden => write!(f, "{}", c.escape_unicode())?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}
