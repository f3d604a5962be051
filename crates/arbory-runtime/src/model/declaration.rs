use alloc::{format, string::String, vec::Vec};

use super::{EnumDefinition, FromValue, TreeKind, Type, Value, word_enum};

/// Properties that every node has, or that `SubTree` needs, so no parameter may be named so.
pub const RESERVED_PARAMETERS: &[&str] =
    &["id", "name", "note", "when", "while", "enabled", "interval", "weight", "is", "tree"];

word_enum! {
    /// The sorts of node that a game can write.
    #[non_exhaustive]
    pub enum Sort {
        /// One check, without side effects.
        Condition = 0 as "condition",
        /// One call, which may change the world.
        Instant = 1 as "instant",
        /// Work that can last several ticks.
        Action = 2 as "action",
        /// Steers one child.
        Decorator = 3 as "decorator",
        /// Steers one or more children.
        Composite = 4 as "composite",
        /// A value that expressions ask for, without side effects.
        Function = 5 as "function",
    }
}

/// Describes one of the game's nodes, so that tools can work without the game.
///
/// `Display` writes it as it stands in a tree file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Declaration {
    /// The name that trees call it by.
    pub name: String,
    /// Which calls it gets, and how many children it has.
    pub sort: Sort,
    /// Its inputs and outputs. A parameter's position here is its slot.
    pub parameters: Vec<Parameter>,
    /// The type of a function's result. It means nothing for the other sorts.
    pub gives: Type,
    /// The enums that are the types of its parameters and its result.
    pub enums: Vec<EnumDefinition>,
    /// The kinds of tree that may use it; empty means all.
    pub kinds: Vec<TreeKind>,
    /// Help for designers.
    pub doc: String,
    /// Its earlier names, by which old exports and saves find it.
    pub was: Vec<String>,
}

/// An input or output of one of the game's nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// The property that sets it.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Whether the node writes it to a key, rather than reads it.
    pub output: bool,
    /// An input's value when a tree leaves it out; `None` means the type's zero.
    pub default: Option<Value>,
    /// Help for designers.
    pub doc: String,
}

impl Declaration {
    /// A node without parameters, for trees of any kind.
    pub fn new(sort: Sort, name: impl Into<String>) -> Self {
        let (parameters, enums, kinds, doc, was) = Default::default();
        Self { name: name.into(), sort, parameters, gives: Type::Bool, enums, kinds, doc, was }
    }

    /// A function without parameters, whose result is a `T`.
    pub fn function<T: FromValue>(name: impl Into<String>) -> Self {
        Self::new(Sort::Function, name).giving::<T>()
    }

    /// Says that the result is a `T`.
    #[doc(hidden)]
    #[must_use]
    pub fn giving<T: FromValue>(mut self) -> Self {
        self.gives = T::TYPE;
        self.add_enum(T::definition());
        self
    }

    /// Adds an enum, unless it has that already.
    #[doc(hidden)]
    pub fn add_enum(&mut self, definition: Option<EnumDefinition>) {
        let new = definition.filter(|it| !self.enums.contains(it));
        self.enums.extend(new);
    }

    /// The type of a call of it in an expression; `None` if expressions cannot call it.
    #[doc(hidden)]
    pub fn result(&self) -> Option<Type> {
        match self.sort {
            Sort::Condition => Some(Type::Bool),
            Sort::Function => Some(self.gives),
            _ => None,
        }
    }

    /// The types of its parameters and its result.
    #[doc(hidden)]
    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.parameters.iter().map(|it| it.ty).chain(self.result())
    }

    /// Adds an earlier name of the node.
    #[must_use]
    pub fn was(mut self, name: impl Into<String>) -> Self {
        self.was.push(name.into());
        self
    }

    /// Adds a parameter in the next slot.
    #[must_use]
    pub fn with(mut self, parameter: Parameter) -> Self {
        self.parameters.push(parameter);
        self
    }

    /// Whether trees of this kind may use the node.
    #[doc(hidden)]
    pub fn allows(&self, kind: TreeKind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    /// The one of its [`enums`](Self::enums) that has this type, or that of this list's items.
    #[doc(hidden)]
    pub fn enum_of(&self, ty: Type) -> Option<&EnumDefinition> {
        self.enums.iter().find(|it| it.ty() == ty.single())
    }

    /// What a compiled tree depends on, on one line: `action Run(to: vec2, output arrived: bool)`.
    #[doc(hidden)]
    pub fn signature(&self) -> String {
        let spell = |ty: Type| {
            let members =
                self.enum_of(ty).map(|it| format!("{}({})", it.name, it.members.join(" ")));
            ty.spelt(members.as_deref())
        };
        let describe = |parameter: &Parameter| {
            let output = if parameter.output { "output " } else { "" };
            format!("{output}{}: {}", parameter.name, spell(parameter.ty))
        };
        let parameters: Vec<String> = self.parameters.iter().map(describe).collect();
        let gives = (self.sort == Sort::Function).then(|| format!(": {}", spell(self.gives)));
        format!(
            "{} {}({}){}",
            self.sort,
            self.name,
            parameters.join(", "),
            gives.unwrap_or_default()
        )
    }

    /// Whether the sort, the result and the parameters' order, names, types and directions agree.
    #[doc(hidden)]
    pub fn has_signature_of(&self, other: &Self) -> bool {
        fn shape(parameter: &Parameter) -> (&str, Type, bool) {
            (&parameter.name, parameter.ty, parameter.output)
        }
        (self.sort, self.result()) == (other.sort, other.result())
            && self.parameters.iter().map(shape).eq(other.parameters.iter().map(shape))
    }
}

impl Parameter {
    /// A value that the node reads.
    pub fn input(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), ty, output: false, default: None, doc: String::new() }
    }

    /// States the value that an input has when a tree leaves it out.
    #[must_use]
    pub fn with_default(self, default: impl Into<Value>) -> Self {
        Self { default: Some(default.into()), ..self }
    }

    /// Whether the name is one of the [`RESERVED_PARAMETERS`].
    #[doc(hidden)]
    pub const fn is_reserved(name: &str) -> bool {
        let mut rest = RESERVED_PARAMETERS;
        while let [reserved, others @ ..] = rest {
            let (mut a, mut b) = (name.as_bytes(), reserved.as_bytes());
            while let ([x, more_a @ ..], [y, more_b @ ..]) = (a, b)
                && *x == *y
            {
                (a, b) = (more_a, more_b);
            }
            if a.is_empty() && b.is_empty() {
                return true;
            }
            rest = others;
        }
        false
    }

    /// A key that the node writes.
    pub fn output(name: impl Into<String>, ty: Type) -> Self {
        Self { output: true, ..Self::input(name, ty) }
    }
}
