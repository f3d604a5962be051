//! `BBParam`s, each of which gives a task a saved value or a variable.

use arbory_messages::{Message, message};
use arbory_runtime::Type;

use super::task::{Task, unsuitable};
use super::tree::Converter;
use super::values::{literal, parameter_type, spelt, type_name, type_named, type_of};
use super::variant::Variant;
use crate::expr::Expr;
use crate::report::quote;

/// What a `BBParam` gives.
pub(super) enum Parameter<'a> {
    Saved(&'a Variant),
    /// The zero of its type, which Godot does not save.
    Zero(Type),
    Variable(&'a str),
}

impl<'a> Converter<'a> {
    /// `None` for a resource that is no `BBParam`. Before version 1.0, some were plain values.
    pub fn parameter(&mut self, value: &'a Variant) -> Option<Parameter<'a>> {
        if !matches!(value, Variant::Internal(_) | Variant::External(_)) {
            return Some(Parameter::Saved(value));
        }
        let resource = self.follow(value).filter(|it| it.class.starts_with("BB"))?;
        let ty =
            parameter_type(&resource.class).or_else(|| type_named(type_name(resource.get("type"))));
        Some(match (resource.get("saved_value"), ty) {
            _ if resource.get("value_source") == Some(&Variant::Int(1)) => {
                let name = Some(resource.text("variable")).filter(|it| !it.is_empty())?;
                self.scope.hint(name, ty);
                Parameter::Variable(name)
            }
            (None, Some(ty)) if ty != Type::Entity => Parameter::Zero(ty),
            (saved, _) => Parameter::Saved(saved.unwrap_or(&Variant::Null)),
        })
    }

    /// A task's `value`, with its type if that is known.
    pub fn value(&mut self, task: &Task<'a>) -> Result<(Expr, Option<Type>), Message> {
        let given = task.get("value").ok_or_else(|| task.lacks("value"))?;
        Ok(match self.parameter(given).ok_or_else(|| unsuitable("value"))? {
            Parameter::Variable(name) => (self.scope.read(name), self.scope.ty(name)),
            Parameter::Zero(ty @ Type::List(_)) => (Expr::List(Vec::new()), Some(ty)),
            Parameter::Zero(ty) => (Expr::Exact(ty.zero()), Some(ty)),
            Parameter::Saved(value) => {
                let text = || quote(&spelt(value).unwrap_or_else(|| "Resource".into()));
                (
                    literal(value).ok_or_else(|| message!("import-limbo-value", value = text()))?,
                    type_of(value),
                )
            }
        })
    }
}
