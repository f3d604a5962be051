use arbory_runtime::blob::EventRule;
use arbory_runtime::{Declaration, EnumDefinition, Type};

use super::{Setting, Span, Spanned};

/// A declaration of one of the game's nodes or of a slot, and where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct DeclarationAsset {
    /// What is declared.
    pub declaration: Declaration,
    /// Its name.
    pub span: Span,
    /// Each parameter's name. Empty if the declaration was not read from a file.
    pub parameter_spans: Vec<Span>,
    /// The parameters, by position, whose types and defaults have yet to be looked up.
    pub named: Vec<(usize, NamedType)>,
    /// A function's result, if its type has yet to be looked up.
    pub named_result: Option<NamedType>,
}

impl From<Declaration> for DeclarationAsset {
    fn from(declaration: Declaration) -> Self {
        Self {
            declaration,
            span: Span::NONE,
            parameter_spans: Vec::new(),
            named: Vec::new(),
            named_result: None,
        }
    }
}

/// An enum's name or `tree`, or a list of one, with the default that was written after it.
///
/// These can be defined in any file, so only compiling can tell what they mean. Until then the
/// key, parameter or event has a stand-in for its type, and no default.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedType {
    /// The type's name, or that of a list's items.
    pub name: Spanned<String>,
    /// Whether it is a list.
    pub is_list: bool,
    /// The default, or each of its items.
    pub default: Vec<Setting>,
    /// Whether a default is stated. A list's may be empty.
    pub is_stated: bool,
}

impl NamedType {
    /// The whole type, given the one that its name stands for.
    pub fn type_with(&self, named: Type) -> Type {
        if self.is_list { Type::List(named.item()) } else { named }
    }
}

/// A declaration of an enum.
#[derive(Clone, Debug, PartialEq)]
pub struct EnumAsset {
    /// What is declared.
    pub definition: EnumDefinition,
    /// Its name.
    pub span: Span,
    /// Each member. Empty if the declaration was not read from a file.
    pub member_spans: Vec<Span>,
}

impl From<EnumDefinition> for EnumAsset {
    fn from(definition: EnumDefinition) -> Self {
        Self { definition, span: Span::NONE, member_spans: Vec::new() }
    }
}

/// A declaration of an event.
#[derive(Clone, Debug, PartialEq)]
pub struct EventAsset {
    /// Its name, how long it lasts and how many are kept.
    pub rule: EventRule,
    /// The type of the value that it carries, if it carries one.
    pub ty: Option<Type>,
    /// Its name in the file.
    pub span: Span,
    /// Its type, if that has yet to be looked up.
    pub named: Option<NamedType>,
}

impl EventAsset {
    /// A declaration that says only the name.
    pub fn new(name: String) -> Self {
        let rule = EventRule { name, lasts: EventRule::USUALLY_LASTS, keeps_latest: false };
        Self { rule, ty: None, span: Span::NONE, named: None }
    }
}

/// The word of an event's `keep`.
#[cfg(feature = "kdl")]
pub fn keep_word(keeps_latest: bool) -> &'static str {
    if keeps_latest { "latest" } else { "all" }
}
