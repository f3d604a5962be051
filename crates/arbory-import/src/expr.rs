//! Expressions as loosely typed tools have them: a bool is a number, and text may be either.

use arbory_messages::Message;
use arbory_runtime::{Type, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    /// On the blackboard of the tree that names it.
    Own(String),
    /// On the blackboard of the tree that the game started.
    Root(String),
    /// By its position among the tree's helpers.
    Helper(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    /// One of the words that a built-in parameter takes.
    Word(&'static str),
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    /// Text that is read as whatever type is wanted of it.
    Loose(String),
    /// False, zero or empty, as is wanted.
    Zero,
    /// No entity. Where another type is wanted, that type's zero has to do.
    Null,
    /// A literal that has no looser form, such as a vector.
    Exact(Value),
    /// A list of literals.
    List(Vec<Expr>),
    /// The agent's clock.
    Now,
    /// A function of ours or of the Godot add-on, with the type that it gives. Its arguments are literals.
    Call(&'static str, Type, Vec<Expr>),
    /// Text made of [`Self::Text`]s and of the names that keys end up with.
    Formula(Vec<Expr>),
    /// Arithmetic by its sign, as Godot has it: vectors take part, and ints give an int.
    Strict(&'static str, Box<[Expr; 2]>),
    Key(Key),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// A list's length.
    Len(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// A test, and the values if it holds and if not.
    Select(Box<[Expr; 3]>),
    /// A value that is known to be read as this type.
    As(Type, Box<Expr>),
    /// Something without a counterpart, and why.
    Unconverted(Message),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// It never rounds.
    Divide,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
    BitAnd,
    BitOr,
    BitXor,
}

impl Operator {
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }

    pub fn is_ordering(self) -> bool {
        matches!(self, Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual)
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }
}

impl Expr {
    pub fn binary(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    pub fn select(self, then: Self, otherwise: Self) -> Self {
        Self::Select(Box::new([self, then, otherwise]))
    }

    pub fn read_as(self, ty: Type) -> Self {
        Self::As(ty, Box::new(self))
    }

    /// The opposite test.
    pub fn negated(self) -> Self {
        match self {
            Self::Not(test) => *test,
            Self::Binary(Operator::Equal, sides) => Self::Binary(Operator::NotEqual, sides),
            Self::Binary(Operator::NotEqual, sides) => Self::Binary(Operator::Equal, sides),
            test => Self::Not(Box::new(test)),
        }
    }

    /// Milliseconds as seconds.
    pub fn in_seconds(self) -> Self {
        match self.value(Type::Int) {
            Some(Value::Int(milliseconds)) => Self::Float(milliseconds as f64 / 1000.0),
            _ => self.binary(Operator::Divide, Self::Int(1000)),
        }
    }

    /// The key that it is, if it is no more than that.
    pub fn key(&self) -> Option<&Key> {
        match self {
            Self::Key(key) => Some(key),
            Self::As(_, inner) => inner.key(),
            _ => None,
        }
    }

    pub fn operands(&self) -> &[Self] {
        match self {
            Self::Not(only) | Self::Negate(only) | Self::Len(only) | Self::As(_, only) => {
                std::slice::from_ref(only)
            }
            Self::Binary(_, sides) | Self::Strict(_, sides) => &sides[..],
            Self::Formula(parts) => parts,
            Self::Select(parts) => &parts[..],
            _ => &[],
        }
    }

    pub fn reads_clock(&self) -> bool {
        *self == Self::Now || self.operands().iter().any(Self::reads_clock)
    }

    pub fn visit_keys(&self, visit: &mut impl FnMut(&Key)) {
        match self {
            Self::Key(key) => visit(key),
            _ => self.operands().iter().for_each(|operand| operand.visit_keys(visit)),
        }
    }

    /// Whether it is an attribute that was left blank, as editors write those that are not set.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Loose(text) if text.is_empty())
    }

    /// The type that a literal has if nothing wants another.
    pub fn natural_type(&self) -> Option<Type> {
        Some(match self {
            Self::Bool(_) => Type::Bool,
            Self::Int(_) | Self::Zero => Type::Int,
            Self::Float(_) => Type::Float,
            Self::Text(_) => Type::String,
            Self::Loose(text) => apparent_type(text),
            Self::Null => Type::Entity,
            Self::Exact(value) => value.ty(),
            Self::List(items) => {
                let types = items.iter().map(Self::natural_type).collect::<Option<Vec<_>>>()?;
                let widest = types.iter().find(|it| **it == Type::Float).or(types.first());
                let item = widest.copied().unwrap_or(Type::Entity);
                let is_even = types.iter().all(|it| item.accepts(*it)) && item == item.single();
                is_even.then_some(Type::List(item.item()))?
            }
            _ => return None,
        })
    }

    /// The float that a literal becomes, if that is not spelt as the same number.
    pub fn rounded(&self) -> Option<f32> {
        let exact = match self {
            Self::Float(value) => *value,
            Self::Loose(text) => text.trim().parse().ok()?,
            _ => return None,
        };
        Some(exact as f32).filter(|it| it.is_finite() && it.to_string().parse() != Ok(exact))
    }

    /// A literal as a value of this type, if it can be read as one.
    pub fn value(&self, ty: Type) -> Option<Value> {
        Some(match (self, ty) {
            (Self::Zero | Self::Null, _) => ty.zero(),
            (Self::Exact(value), _) if value.ty() == ty => value.clone(),
            (Self::List(items), Type::List(item)) => {
                let items = items.iter().map(|it| it.value(Type::of(item)));
                Value::List(item, items.collect::<Option<_>>()?)
            }
            (Self::As(stated, inner), _) if *stated == ty => return inner.value(ty),
            (Self::Text(text) | Self::Loose(text), _) => return parse(text, ty),
            (&Self::Bool(value), Type::Bool) => value.into(),
            (&Self::Bool(value), Type::Int | Type::Float) => {
                return Self::Int(value.into()).value(ty);
            }
            (&Self::Int(value), Type::Bool) => (value != 0).into(),
            (&Self::Int(value), Type::Int) => Value::Int(value),
            (&Self::Int(value), Type::Float) => Value::Float(value as f32),
            (&Self::Float(value), Type::Float) => {
                Value::Float(Some(value as f32).filter(|it| it.is_finite())?)
            }
            (&Self::Float(value), Type::Int) if value.fract() == 0.0 && value.abs() < 9e15 => {
                Value::Int(value as i64)
            }
            (Self::Int(value), Type::String) => value.to_string().as_str().into(),
            (Self::Float(value), Type::String) => value.to_string().as_str().into(),
            _ => return None,
        })
    }
}

fn truth(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" => Some(true),
        "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// Only what is spelt as a number plainly is taken for one, so that `007` stays as it is.
fn apparent_type(text: &str) -> Type {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_padded = matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]);
    if truth(text).is_some() {
        Type::Bool
    } else if is_padded || !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        Type::String
    } else if text.parse::<i64>().is_ok() {
        Type::Int
    } else if text.contains(['.', 'e', 'E']) && text.parse::<f32>().is_ok_and(f32::is_finite) {
        Type::Float
    } else {
        Type::String
    }
}

fn parse(text: &str, ty: Type) -> Option<Value> {
    let word = text.trim();
    match ty {
        Type::String => Some(text.into()),
        Type::List(item) => {
            let parts: Vec<&str> = match word.strip_prefix("json:") {
                None => text.split_terminator(';').collect(),
                Some(_) if Type::of(item) == Type::String => return None,
                Some(json) => {
                    let inner = json.trim().strip_prefix('[')?.strip_suffix(']')?;
                    inner.trim().split_terminator(',').collect()
                }
            };
            let items = parts.into_iter().map(|part| parse(part, Type::of(item)));
            Some(Value::List(item, items.collect::<Option<_>>()?))
        }
        _ => {
            let number = || word.parse().map(Expr::Int).or(word.parse().map(Expr::Float)).ok();
            truth(word).map(Expr::Bool).or_else(number)?.value(ty)
        }
    }
}
