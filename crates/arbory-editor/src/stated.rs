//! A type with its default, checked against a project's names and ready to be written.

use std::borrow::Borrow;

use arbory_compiler::asset::NamedType;
use arbory_compiler::vocabulary::TREE;
use arbory_messages::{any_of, message, quote};
use arbory_runtime::{ItemType, Scope, Type, Value};

use crate::catalogue::Catalogue;
use crate::refused::{Result, refuse};
use crate::spelling::{
    braced_names, one_of, quoted, stated_names, string, typed_names, typed_value, with_value,
};

pub(crate) enum Stated {
    BuiltIn(Type, Option<Value>),
    /// An enum or `tree`, or a list of one, with the members or the trees of its default.
    Named {
        of: String,
        is_list: bool,
        default: Option<Vec<String>>,
    },
}

impl Stated {
    /// What a file says.
    pub fn as_read(ty: Type, default: Option<&Value>, named: Option<&NamedType>) -> Self {
        match named {
            Some(named) => Self::Named {
                of: named.name.value.clone(),
                is_list: named.is_list,
                default: stated_names(named),
            },
            None => Self::BuiltIn(ty, default.cloned()),
        }
    }

    /// Reads what a form gives. An empty default is none.
    pub fn read(catalogue: &Catalogue<'_>, ty: &str, default: &str) -> Result<Self> {
        let item = ty.strip_prefix("list of ");
        let (of, is_list) = (item.unwrap_or(ty), item.is_some());
        let members = catalogue.written_enum(of).map(|it| &it.definition.members);
        if members.is_none() && of != TREE {
            let item = one_of(of, message!("what-type"), ItemType::ALL, ItemType::word)?;
            let ty = if is_list { Type::List(item) } else { Type::of(item) };
            return Ok(Self::BuiltIn(ty, typed_value(ty, default)?));
        }
        let names: Vec<String> = match default.trim() {
            "" => Vec::new(),
            name if !is_list => vec![name.into()],
            names => typed_names(names).map(String::from).collect(),
        };
        for name in &names {
            match members {
                Some(members) if !members.contains(name) => {
                    let members = any_of(members.iter().map(String::as_str));
                    return refuse(message!(
                        "edit-no-member",
                        ty = quote(of),
                        name = quote(name),
                        members = members
                    ));
                }
                None if name != "none" => _ = catalogue.tree(name)?,
                _ => {}
            }
        }
        Ok(Self::Named { of: of.into(), is_list, default: (!names.is_empty()).then_some(names) })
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
            Self::Named { of, is_list: true, .. } => ("list".into(), format!(" of={}", string(of))),
            Self::Named { of, .. } => (string(of), String::new()),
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
            Self::Named { is_list: true, default: Some(names), .. } => {
                format!("{start}{properties} {}", braced_names(names.iter()))
            }
            Self::Named { default: Some(names), .. } => {
                format!("{start} {}{properties}", string(&names[0]))
            }
            Self::Named { .. } => start + &properties,
        }
    }
}
