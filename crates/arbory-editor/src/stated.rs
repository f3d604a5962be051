//! A type with its default, checked against a project's names and ready to be written.

use std::borrow::Borrow;

use arbory_compiler::asset::NamedType;
use arbory_compiler::vocabulary::TREE;
use arbory_messages::{any_of, message, quote};
use arbory_runtime::{ItemType, Scope, Type, Value};

use crate::catalogue::Catalogue;
use crate::refused::{Result, refuse};
use crate::spelling::{one_of, quoted, shown_name, string, typed_value, with_value};

pub(crate) enum Stated {
    BuiltIn(Type, Option<Value>),
    /// An enum with a member, or `tree` with a tree.
    Named(String, Option<String>),
}

impl Stated {
    /// What a file says.
    pub fn as_read(ty: Type, default: Option<&Value>, named: Option<&NamedType>) -> Self {
        match named {
            Some(named) => Self::Named(named.name.value.clone(), shown_name(named)),
            None => Self::BuiltIn(ty, default.cloned()),
        }
    }

    /// Reads what a form gives. An empty default is none.
    pub fn read(catalogue: &Catalogue<'_>, ty: &str, default: &str) -> Result<Self> {
        let name = Some(default.trim()).filter(|it| !it.is_empty());
        match (catalogue.written_enum(ty).map(|it| &it.definition), name) {
            (_, None | Some("none")) if ty == TREE => {}
            (_, Some(name)) if ty == TREE => _ = catalogue.tree(name)?,
            (Some(of), Some(name)) if of.position(name).is_none() => {
                let members = any_of(of.members.iter().map(String::as_str));
                return refuse(message!(
                    "edit-no-member",
                    ty = quote(ty),
                    name = quote(name),
                    members = members
                ));
            }
            (Some(_), _) => {}
            (None, _) => {
                let item =
                    |word| one_of(word, message!("what-type"), ItemType::ALL, ItemType::word);
                let ty = match ty.strip_prefix("list of ") {
                    Some(word) => Type::List(item(word)?),
                    None => Type::of(item(ty)?),
                };
                return Ok(Self::BuiltIn(ty, typed_value(ty, default)?));
            }
        }
        Ok(Self::Named(ty.into(), name.map(String::from)))
    }

    /// As [`read`](Self::read), for a default that was meant for another type. It is converted if no
    /// part of it is lost. A zero can always go, and anything else is refused.
    pub fn retyped(catalogue: &Catalogue<'_>, ty: &str, default: &str) -> Result<Self> {
        let number =
            |word: &str| word.parse::<f64>().ok().or(word.parse::<bool>().ok().map(f64::from));
        let parts = |item: &str| item.split_whitespace().map(number).collect::<Option<Vec<f64>>>();
        let convert = |item: &str| match (ty.trim_start_matches("list of "), &parts(item)?[..]) {
            ("bool", &[it @ (0.0 | 1.0)]) => Some((it == 1.0).to_string()),
            ("int" | "float", [it]) => Some(it.to_string()),
            ("vec2", [x, y] | [x, y, 0.0]) => Some(format!("{x} {y}")),
            ("vec3", [x, y]) => Some(format!("{x} {y} 0")),
            _ => None,
        };
        let converted =
            default.split(';').map(convert).collect::<Option<Vec<_>>>().map(|it| it.join("; "));
        let is_zero =
            default == "none" || parts(default).is_some_and(|all| all.iter().all(|&it| it == 0.0));
        let tries = converted.as_deref().into_iter().chain([default]).chain(is_zero.then_some(""));
        Self::read(catalogue, ty, "")?;
        let found = tries.into_iter().find_map(|it| Self::read(catalogue, ty, it).ok());
        found.map_or_else(
            || refuse(message!("edit-default-unfit", default = quote(default), ty = quote(ty))),
            Ok,
        )
    }

    /// The type's first word, and then any property that it needs, after a space.
    pub fn words(&self) -> (String, String) {
        match self {
            Self::BuiltIn(Type::List(item), _) => ("list".into(), format!(" of={item}")),
            Self::BuiltIn(ty, _) => (ty.to_string(), String::new()),
            Self::Named(ty, _) => (string(ty), String::new()),
        }
    }

    /// A line of a blackboard. `was` has its earlier names.
    pub fn key(
        &self,
        name: &str,
        scope: Scope,
        was: &[impl Borrow<str>],
        note: Option<&str>,
    ) -> String {
        let (word, of) = self.words();
        let start = format!("{word} {}{of}", string(name));
        let scope = (scope != Scope::default()).then(|| format!(" scope={scope}"));
        let was = (!was.is_empty()).then(|| format!(" was={}", string(&was.join(" "))));
        let note = note.map(|note| format!(" note={}", quoted(note)));
        let properties: String = scope.into_iter().chain(was).chain(note).collect();
        match self {
            Self::BuiltIn(_, default) => with_value(&start, default.as_ref(), &properties),
            Self::Named(_, Some(default)) => format!("{start} {}{properties}", string(default)),
            Self::Named(_, None) => start + &properties,
        }
    }
}
