//! Types, and values as defaults and a test's `set` spell them.

use arbory_messages::message;
use arbory_runtime::{Entity, EnumDefinition, ItemType, Type, Value, Vec2, Vec3};

use super::fields::{Fields, unknown_word};
use crate::asset::{Literal, NamedType, Setting, Span, Spanned, WrittenValue};
use crate::diagnostic::Diagnostic;
use crate::expression::long_list;
use crate::report::Report;
use crate::text::errors::Errors;
use crate::vocabulary::{Vocabulary, type_words};

/// Reads the `values` and `items` of a [`Step::Set`](crate::asset::Step::Set), or of a default, as
/// a value of type `ty`. No values at all give the type's zero. `span` is the whole statement.
///
/// A member or a tree is refused, since its name means nothing outside a project.
pub fn read_value(
    ty: Type,
    values: &[Setting],
    items: Option<&[Spanned<Vec<Setting>>]>,
    span: Span,
) -> Result<Value, Vec<Diagnostic>> {
    let mut errors = Errors::default();
    let value = stated(ty, values, items, span, &mut errors);
    if errors.count() > 0 { Err(errors.into_vec()) } else { Ok(value.unwrap_or_else(|| ty.zero())) }
}

impl WrittenValue {
    /// Reads it as a value of a type. `span` is the whole statement.
    pub(crate) fn read(
        &self,
        ty: Type,
        span: Span,
        vocabulary: &Vocabulary<'_>,
        report: &mut Report,
    ) -> Option<Value> {
        let (values, items, mut errors) =
            (&self.values[..], self.items.as_deref(), Errors::default());
        let value = match ty {
            _ if !ty.item().is_named() => {
                Some(stated(ty, values, items, span, &mut errors).unwrap_or_else(|| ty.zero()))
            }
            Type::List(_) => {
                let names = names(values, items.unwrap_or_default(), span, &mut errors);
                (errors.count() == 0).then(|| vocabulary.read(ty, &names, report)).flatten()
            }
            _ if items.is_none() => vocabulary.read(ty, values, report),
            _ => {
                let message = message!("read-no-items", ty = vocabulary.spell_type(ty));
                errors.add("bad-value", span, message, message!("test-no-items-help"));
                None
            }
        };
        let is_sound = errors.count() == 0;
        errors.into_vec().into_iter().for_each(|it| report.add(it));
        value.filter(|_| is_sound)
    }
}

fn names(
    values: &[Setting],
    items: &[Spanned<Vec<Setting>>],
    span: Span,
    errors: &mut Errors,
) -> Vec<Setting> {
    let help = || message!("read-item-braces-help", example = "NAME");
    if let Some(first) = values.first() {
        errors.add("bad-value", first.span, message!("read-item-braces"), help());
    } else if let Some((message, help)) = long_list(items.len()) {
        errors.add("limit", span, message, help);
    }
    for item in items.iter().filter(|item| item.value.len() != 1) {
        errors.add("bad-value", item.span, message!("read-item-name"), help());
    }
    items.iter().filter_map(|item| item.value.first().cloned()).collect()
}

/// A type with its default, as far as one file can tell.
pub(super) struct Typed {
    pub ty: Type,
    pub default: Option<Value>,
    pub named: Option<NamedType>,
}

impl Typed {
    /// Reads a type's word. Any that is not built in is taken for an enum's name.
    pub fn read(word: Spanned<String>, fields: &mut Fields<'_>) -> Option<Self> {
        let is_list = word.value == "list";
        if !is_type(&word.value) && fields.has_property("of") {
            let words: Vec<&str> = type_words().collect();
            unknown_word(&word.value, word.span, message!("read-a-type"), &words, fields.errors);
            return None;
        }
        let name = if is_list { read_item_type(&word, fields)? } else { word };
        let stand_in = || EnumDefinition::new(&name.value, None::<&str>).ty().item();
        let item = ItemType::from_word(&name.value).unwrap_or_else(stand_in);
        let ty = if is_list { Type::List(item) } else { Type::of(item) };
        let named = NamedType { name, is_list, default: Vec::new(), is_stated: false };
        Some(Self { ty, default: None, named: item.is_named().then_some(named) })
    }

    /// Reads the rest of a statement as the default.
    pub fn read_default(&mut self, fields: &mut Fields<'_>) {
        let values = fields.other_arguments();
        match &mut self.named {
            Some(named) if named.is_list => {
                let items = read_items(fields);
                named.is_stated = items.is_some();
                named.default =
                    names(&values, &items.unwrap_or_default(), fields.head, fields.errors);
            }
            Some(named) => (named.is_stated, named.default) = (!values.is_empty(), values),
            None => {
                let items = read_items(fields);
                self.default =
                    stated(self.ty, &values, items.as_deref(), fields.head, fields.errors);
            }
        }
    }
}

/// Reads the `of=` of a list.
fn read_item_type(list: &Spanned<String>, fields: &mut Fields<'_>) -> Option<Spanned<String>> {
    if !fields.has_property("of") {
        let (message, help) = (message!("read-untyped-list"), message!("read-untyped-list-help"));
        fields.errors.add("missing-value", list.span, message, help);
    }
    let item = fields.text_property("of")?;
    if item.value == list.value {
        let (message, help) = (message!("read-nested-list"), message!("read-nested-list-help"));
        fields.errors.add("unknown-word", item.span, message, help);
        return None;
    }
    Some(item)
}

pub(super) fn is_type(word: &str) -> bool {
    type_words().any(|it| it == word)
}

/// Reads a block of `-` lines.
pub(super) fn read_items(fields: &mut Fields<'_>) -> Option<Vec<Spanned<Vec<Setting>>>> {
    let mut items = Vec::new();
    for line in fields.block()? {
        if line.name.value != "-" {
            let help = message!("read-item-dash-help");
            fields.errors.add("bad-value", line.head, message!("read-item-dash"), help);
            continue;
        }
        let mut line = Fields::new(line, "- 4 2", fields.errors);
        items.push(Spanned { value: line.other_arguments(), span: line.head });
        line.finish();
    }
    Some(items)
}

fn stated(
    ty: Type,
    values: &[Setting],
    items: Option<&[Spanned<Vec<Setting>>]>,
    span: Span,
    errors: &mut Errors,
) -> Option<Value> {
    let item = ty.item();
    if item.is_named() {
        errors.add(
            "bad-value",
            span,
            message!("read-named-value"),
            message!("read-named-value-help"),
        );
        return None;
    }
    match (ty, values, items) {
        (_, [], None) => None,
        (Type::List(of), [], Some(items)) => {
            let read = items.iter().filter_map(|item| single(of, &item.value, item.span, errors));
            let list = Value::List(of, read.collect());
            let Some((message, help)) = long_list(items.len()) else { return Some(list) };
            errors.add("limit", span, message, help);
            None
        }
        (Type::List(of), [first, ..], _) => {
            let help = message!("read-item-braces-help", example = example(of));
            errors.add("bad-value", first.span, message!("read-item-braces"), help);
            None
        }
        (_, _, Some(_)) => {
            let help = message!("read-no-items-help", example = example(item));
            errors.add("bad-value", span, message!("read-no-items", ty = ty.to_string()), help);
            None
        }
        (_, _, None) => single(item, values, span, errors),
    }
}

fn single(ty: ItemType, values: &[Setting], span: Span, errors: &mut Errors) -> Option<Value> {
    if let Some(error) = values.iter().find_map(Setting::stray_quotes) {
        errors.push(error);
        return None;
    }
    let value = convert(ty, values);
    if value.is_none() {
        let ends = values.first().zip(values.last());
        let span = ends.map_or(span, |(first, last)| Span { end: last.span.end, ..first.span });
        let wanted = match ty {
            ItemType::Bool => message!("read-a-bool"),
            ItemType::Int => message!("read-an-int"),
            ItemType::Float => message!("read-a-float"),
            ItemType::Vec2 => message!("read-a-vec2"),
            ItemType::Vec3 => message!("read-a-vec3"),
            ItemType::Entity => message!("read-an-entity"),
            _ => message!("read-a-string"),
        };
        let help = message!("read-type-takes-help", example = example(ty));
        errors.add(
            "bad-value",
            span,
            message!("read-type-takes", ty = ty.to_string(), wanted = wanted),
            help,
        );
    }
    value
}

fn convert(ty: ItemType, values: &[Setting]) -> Option<Value> {
    let literals: Vec<&Literal> = values.iter().map(|setting| &setting.value).collect();
    Some(match (ty, literals.as_slice()) {
        (ItemType::Bool, [Literal::Bool(value)]) => Value::Bool(*value),
        (ItemType::Int, [Literal::Int(value)]) => Value::Int(i64::try_from(*value).ok()?),
        (ItemType::Float, [x]) => Value::Float(float(x)?),
        (ItemType::Vec2, [x, y]) => Value::Vec2(Vec2::new(float(x)?, float(y)?)),
        (ItemType::Vec3, [x, y, z]) => Value::Vec3(Vec3::new(float(x)?, float(y)?, float(z)?)),
        (ItemType::Entity, [Literal::Null]) => Value::Entity(Entity::NONE),
        (ItemType::Entity, [Literal::Text(word)]) if word == "none" => Value::Entity(Entity::NONE),
        (ItemType::Entity, [Literal::Int(handle)]) => {
            let entity = Entity::new(u64::try_from(*handle).ok()?);
            entity.handle().map(|_| Value::Entity(entity))?
        }
        (ItemType::String, [Literal::Text(text)]) => text.as_str().into(),
        _ => return None,
    })
}

fn float(literal: &Literal) -> Option<f32> {
    let wide = number(literal)?;
    // By way of its digits, since rounding a second time can miss the nearest 32-bit float.
    let narrow: f32 = format!("{wide:e}").parse().ok()?;
    (narrow.is_finite() || !wide.is_finite()).then_some(narrow)
}

pub(super) fn number(literal: &Literal) -> Option<f64> {
    match *literal {
        Literal::Int(int) => Some(int as f64),
        Literal::Float(float) => Some(float),
        _ => None,
    }
}

fn example(ty: ItemType) -> &'static str {
    match ty {
        ItemType::Bool => "#true",
        ItemType::Int => "3",
        ItemType::Float => "1.5",
        ItemType::Vec2 => "4 2",
        ItemType::Vec3 => "4 2 0",
        ItemType::Entity => "none",
        _ => "\"calm\"",
    }
}
