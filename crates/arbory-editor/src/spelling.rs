//! Between values as people type them into a form, and as files spell them.

use arbory_compiler::asset::{DeclarationAsset, Literal, NamedType, Setting, Span, Spanned};
use arbory_compiler::text::read_value;
use arbory_compiler::text::syntax::{Node, read_word};
use arbory_messages::{Message, any_of, message, quote};
use arbory_runtime::blob::EventRule;
use arbory_runtime::kdl::{Name, Quoted, arguments};
use arbory_runtime::kinds::Form;
use arbory_runtime::{ItemType, Type, Value};

use crate::outline::Key;
use crate::refused::{Result, refuse};
use arbory_compiler::report::Report;
use arbory_compiler::vocabulary::Vocabulary;

/// A string, in quotes only if it needs them.
pub(crate) fn string(text: &str) -> String {
    Name(text).to_string()
}

pub(crate) fn quoted(text: &str) -> String {
    Quoted(text).to_string()
}

/// What a file says for a value that was typed for a parameter of this form.
pub(crate) fn setting(typed: &str, form: Form, expr: bool) -> String {
    let word = typed.trim();
    match form {
        Form::Value(Type::String) if expr => format!("(expr){}", string(word)),
        Form::Value(Type::String) => string(typed),
        Form::Value(_) | Form::Expression => match literal(word) {
            Literal::Bool(value) => format!("#{value}"),
            Literal::Text(_) => string(word),
            _ => word.into(),
        },
        _ => string(word),
    }
}

fn literal(word: &str) -> Literal {
    let bool = word.parse().ok().map(Literal::Bool);
    bool.or_else(|| read_word(word)).unwrap_or_else(|| Literal::Text(word.into()))
}

/// What a form shows for a value in `text`.
pub(crate) fn shown(setting: &Setting, text: &str) -> String {
    match &setting.value {
        Literal::Bool(value) => value.to_string(),
        Literal::Null => "none".into(),
        Literal::Text(string) | Literal::Expr(string) => string.clone(),
        _ => text[setting.span.start as usize..setting.span.end as usize].into(),
    }
}

/// What a form shows for a key's default.
pub(crate) fn shown_default(key: Key<'_>, text: &str) -> String {
    shown_line(key.line, 1, text)
}

/// What a form shows for the value in a variant's line.
pub(crate) fn shown_change(line: &Node, text: &str) -> String {
    shown_line(line, 0, text)
}

/// The value that starts at one of a line's arguments, or is in its braces.
fn shown_line(line: &Node, first: usize, text: &str) -> String {
    let item =
        |values: &[Setting]| values.iter().map(|it| shown(it, text)).collect::<Vec<_>>().join(" ");
    let items = line.children().iter().map(|line: &Node| item(&line.arguments));
    item(&line.arguments[first..]) + &items.collect::<Vec<_>>().join("; ")
}

/// The members or the trees in a default, if one is stated.
pub(crate) fn stated_names(named: &NamedType) -> Option<Vec<String>> {
    let name = |it: &Setting| match &it.value {
        Literal::Text(name) => name.clone(),
        Literal::Int(id) => id.to_string(),
        _ => "none".into(),
    };
    named.is_stated.then(|| named.default.iter().map(name).collect())
}

/// What a form shows for the default of a type that has a name.
pub(crate) fn shown_name(named: &NamedType) -> Option<String> {
    stated_names(named).map(|names| names.join("; "))
}

/// Reads the members or the trees of a list, as a form or the debugger shows them.
pub(crate) fn typed_names(typed: &str) -> impl Iterator<Item = &str> {
    typed.split([';', ',', '[', ']']).map(str::trim).filter(|name| !name.is_empty())
}

/// The braces of a list, with these spellings of its items, each after a space.
pub(crate) fn braced(items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    let items: Vec<_> = items.map(|item| format!("-{item}")).collect();
    if items.is_empty() { "{}".into() } else { format!("{{ {} }}", items.join("; ")) }
}

/// The braces of a list of members or trees.
pub(crate) fn braced_names(names: impl Iterator<Item = impl AsRef<str>>) -> String {
    braced(names.map(|name| format!(" {}", Name(name.as_ref()))))
}

/// What a form shows for how long an event lasts; nothing for the default.
pub(crate) fn shown_lasts(rule: &EventRule) -> String {
    match rule.lasts {
        EventRule::USUALLY_LASTS => String::new(),
        f32::INFINITY => "forever".into(),
        seconds => seconds.to_string(),
    }
}

/// A type as a form shows it.
pub(crate) fn shown_type(ty: Type, named: Option<&NamedType>) -> String {
    ty.spelt(named.map(|it| &*it.name.value))
}

/// The type and default of a parameter, if its type has a name.
pub(crate) fn named_at(asset: &DeclarationAsset, position: usize) -> Option<&NamedType> {
    asset.named.iter().find(|it| it.0 == position).map(|it| &it.1)
}

/// What a form shows for a value that has no name.
pub(crate) fn shown_value(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::String(text) => text.to_string(),
        Value::List(_, items) => items.iter().map(shown_value).collect::<Vec<_>>().join("; "),
        _ => arguments(value).to_string().trim_start().into(),
    }
}

/// Reads a value as [`shown_value`] writes it, or with the brackets and commas of an expression.
/// Nothing at all is no value.
pub(crate) fn typed_value(ty: Type, typed: &str) -> Result<Option<Value>> {
    let is_text = ty.item() == ItemType::String;
    if typed.is_empty() || !is_text && typed.trim().is_empty() {
        return Ok(None);
    }
    let texts = |text: &str| Literal::Text(text.into()).into();
    let values: Vec<Setting> = match ty {
        Type::List(_) if is_text => typed.split(';').map(str::trim).map(texts).collect(),
        _ if is_text => vec![texts(typed)],
        _ => {
            let words = typed.split(|c: char| c.is_whitespace() || ",;()[]".contains(c));
            let words = words.filter(|word| !["", "vec2", "vec3"].contains(word));
            words.map(|word| literal(word).into()).collect()
        }
    };
    let value = if let Type::List(item) = ty {
        let width = [(ItemType::Vec2, 2), (ItemType::Vec3, 3)].into_iter().find(|it| it.0 == item);
        let items = values.chunks(width.map_or(1, |it| it.1)).map(|it| Spanned::from(it.to_vec()));
        read_value(ty, &[], Some(&items.collect::<Vec<_>>()), Span::NONE)
    } else {
        read_value(ty, &values, None, Span::NONE)
    };
    Ok(Some(value?))
}

/// Reads a value of any type as a form shows it. Nothing at all is the type's zero.
pub(crate) fn typed_any(vocabulary: &Vocabulary<'_>, ty: Type, typed: &str) -> Result<Value> {
    if !ty.item().is_named() || typed.is_empty() {
        return Ok(typed_value(ty, typed)?.unwrap_or_else(|| ty.zero()));
    }
    let names =
        if matches!(ty, Type::List(_)) { typed_names(typed).collect() } else { vec![typed] };
    let names = Vec::from_iter(names.into_iter().map(|it| Setting::from(Literal::Text(it.into()))));
    let mut report = Report::default();
    vocabulary.read(ty, &names, &mut report).ok_or_else(|| report.finish().into())
}

/// A statement that holds a value as a default does, between its start and its properties.
pub(crate) fn with_value(start: &str, value: Option<&Value>, properties: &str) -> String {
    match value {
        Some(Value::List(_, items)) => {
            format!("{start}{properties} {}", braced(items.iter().map(arguments)))
        }
        Some(value) => format!("{start}{}{properties}", arguments(value)),
        None => format!("{start}{properties}"),
    }
}

pub(crate) fn one_of<T: Copy>(
    word: &str,
    what: Message,
    all: &[T],
    spell: fn(T) -> &'static str,
) -> Result<T> {
    let words = all.iter().map(|&it| spell(it));
    all.iter().find(|&&it| spell(it) == word).map(|&it| Ok(it)).unwrap_or_else(|| {
        refuse(message!(
            "edit-unknown-word",
            what = what,
            word = quote(word),
            words = any_of(words)
        ))
    })
}
