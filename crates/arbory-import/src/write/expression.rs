//! Spells loosely typed expressions as ours, converting where that changes nothing.

use arbory_messages::{Message, message};
use arbory_runtime::kdl::{Name, arguments};
use arbory_runtime::{Type, Value};

use crate::expr::{Expr, Key, Operator};
use crate::leaves::Leaves;
use crate::report::quote;

/// Why an expression has no counterpart.
pub(super) type Why = Message;

/// How tightly an expression holds together, the loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Select,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
    Atom,
}

pub(super) struct Spelt {
    text: String,
    ty: Type,
    level: Level,
    /// Its value, if it is a literal.
    pub value: Option<Value>,
}

impl Spelt {
    fn new(text: String, ty: Type, level: Level) -> Self {
        Self { text, ty, level, value: None }
    }

    pub fn atom(text: String, ty: Type) -> Self {
        Self::new(text, ty, Level::Atom)
    }

    pub fn literal(value: Value) -> Self {
        let text = match &value {
            Value::Bool(value) => value.to_string(),
            Value::String(text) => string(text),
            Value::Float(value) => float(*value),
            Value::Vec2(it) => format!("vec2({})", it.to_array().map(float).join(", ")),
            Value::Vec3(it) => format!("vec3({})", it.to_array().map(float).join(", ")),
            _ => arguments(&value).to_string().trim_start().into(),
        };
        let level = if text.starts_with('-') { Level::Prefix } else { Level::Atom };
        Self { text, ty: value.ty(), level, value: Some(value) }
    }

    /// As a file has it for a parameter, where a bare string is text or else an expression.
    pub fn setting(&self, strings_are_text: bool) -> String {
        match &self.value {
            Some(Value::String(_)) if !strings_are_text => Name(&self.text).to_string(),
            Some(value @ (Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::String(_))) => {
                arguments(value).to_string().trim_start().into()
            }
            _ if strings_are_text && self.ty == Type::String => {
                format!("(expr){}", Name(&self.text))
            }
            _ => Name(&self.text).to_string(),
        }
    }

    /// Its text, in brackets if it holds together less tightly than this.
    fn within(&self, level: Level) -> String {
        if self.level < level { format!("({})", self.text) } else { self.text.clone() }
    }

    fn convert(self, ty: Type) -> Result<Self, Why> {
        match (self.ty, ty) {
            _ if ty.accepts(self.ty) => Ok(self),
            (Type::Int | Type::Float, Type::Bool) => {
                Ok(Self::new(format!("{} != 0", self.within(Level::Sum)), ty, Level::Comparison))
            }
            (Type::Bool, Type::Int | Type::Float) => Ok(Self::new(
                format!("{} ? 1 : 0", self.within(Level::Or)),
                Type::Int,
                Level::Select,
            )),
            (given, _) => Err(message!(
                "import-wrong-type",
                text = quote(&self.text),
                given = given.to_string(),
                ty = ty.to_string()
            )),
        }
    }
}

/// An expression has no words for infinity and NaN.
fn float(value: f32) -> String {
    match value {
        _ if value.is_finite() => format!("{value:?}"),
        _ if value.is_nan() => "(0.0 / 0)".into(),
        _ => format!("({:?} / 0)", value.signum()),
    }
}

/// Text in single quotes.
pub(super) fn string(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('\'', r"\'");
    format!("'{}'", escaped.replace('\n', r"\n"))
}

/// Spells the expressions of one tree.
pub(super) struct Speller<'a> {
    /// A key's name and type.
    pub key: &'a dyn Fn(&Key) -> (&'a str, Type),
    pub leaves: &'a Leaves,
}

impl Speller<'_> {
    /// As a value that this type accepts.
    pub fn spell_as(&self, expr: &Expr, ty: Type) -> Result<Spelt, Why> {
        match expr {
            _ if let Some(value) = expr.value(ty) => Ok(Spelt::literal(value)),
            Expr::Text(text) | Expr::Loose(text) => {
                Err(message!("import-not-a-value", text = quote(text), ty = ty.to_string()))
            }
            Expr::Select(parts) if !matches!(ty, Type::List(_)) => self.select(parts, Some(ty)),
            _ => self.spell(expr)?.convert(ty),
        }
    }

    /// Whether it calculates with a float, or compares one.
    pub fn works_on_floats(&self, expr: &Expr) -> bool {
        match expr {
            // Times have 64 bits.
            _ if expr.reads_clock() => false,
            Expr::Binary(Operator::Divide, _) => true,
            Expr::Binary(_, sides) | Expr::Strict(_, sides)
                if sides.iter().any(|it| self.gives(it, Type::Float)) =>
            {
                true
            }
            _ => expr.operands().iter().any(|it| self.works_on_floats(it)),
        }
    }

    /// Whether a null in it is read as the zero of a type that has no null.
    pub fn replaces_null(&self, expr: &Expr, ty: Type) -> bool {
        match expr {
            Expr::Null => ty != Type::Entity,
            Expr::Binary(_, sides) if let [other, Expr::Null] = &**sides => {
                !self.gives(other, Type::Entity)
            }
            _ => false,
        }
    }

    /// Whether it is a key or a literal of this type, or may pass one on.
    fn gives(&self, expr: &Expr, ty: Type) -> bool {
        match expr {
            Expr::Key(key) => (self.key)(key).1 == ty,
            Expr::Call(_, Type::Entity, _) => ty == Type::Entity,
            Expr::Negate(inner) | Expr::As(_, inner) => self.gives(inner, ty),
            Expr::Select(parts) => parts[1..].iter().any(|it| self.gives(it, ty)),
            _ => expr.natural_type() == Some(ty),
        }
    }

    fn spell(&self, expr: &Expr) -> Result<Spelt, Why> {
        Ok(match expr {
            Expr::Key(key) => {
                let (name, ty) = (self.key)(key);
                Spelt::atom(name.into(), ty)
            }
            Expr::Not(test) => {
                let text = format!("!{}", self.spell_as(test, Type::Bool)?.within(Level::Atom));
                Spelt::new(text, Type::Bool, Level::Prefix)
            }
            Expr::Negate(number) => {
                let number = self.number(number)?;
                Spelt::new(format!("-{}", number.within(Level::Atom)), number.ty, Level::Prefix)
            }
            Expr::Len(list) => {
                let list = self.spell(list)?;
                let ty = Type::List(list.ty.item());
                Spelt::atom(format!("len({})", list.convert(ty)?.text), Type::Int)
            }
            Expr::Now => Spelt::atom("now".into(), Type::Float),
            Expr::Call(name, ty, given) => {
                let given = given.iter().map(|it| Ok(self.spell(it)?.text));
                let given = given.collect::<Result<Vec<_>, Why>>()?.join(", ");
                Spelt::atom(format!("{}({given})", self.leaves.name(name)), *ty)
            }
            Expr::Formula(parts) => {
                let parts = parts.iter().map(|part| match part {
                    Expr::Text(text) => text,
                    _ => part.key().map_or("", |key| (self.key)(key).0),
                });
                Spelt::literal(parts.collect::<String>().as_str().into())
            }
            Expr::Strict(sign, sides) => self.strict(sign, sides)?,
            Expr::List(_) => return Err(message!("import-list-here")),
            Expr::As(ty, inner) => self.spell_as(inner, *ty)?,
            Expr::Select(parts) => self.select(parts, None)?,
            Expr::Binary(operator, sides) => self.binary(*operator, sides)?,
            Expr::Unconverted(why) => return Err(why.clone()),
            _ => {
                let value = expr.natural_type().and_then(|ty| expr.value(ty));
                Spelt::literal(value.ok_or(message!("import-large-number"))?)
            }
        })
    }

    /// As an int if it can be one, and else as a float.
    fn number(&self, expr: &Expr) -> Result<Spelt, Why> {
        match expr.natural_type() {
            Some(Type::Bool | Type::Int) => self.spell_as(expr, Type::Int),
            Some(_) => self.spell_as(expr, Type::Float),
            None => self.spell(expr)?.convert(Type::Float),
        }
    }

    fn select(&self, [test, sides @ ..]: &[Expr; 3], ty: Option<Type>) -> Result<Spelt, Why> {
        let test = self.spell_as(test, Type::Bool)?;
        let [then, otherwise] = match ty {
            Some(ty) => [self.spell_as(&sides[0], ty)?, self.spell_as(&sides[1], ty)?],
            None => self.alike(sides)?,
        };
        let ty = if then.ty.accepts(otherwise.ty) { then.ty } else { otherwise.ty };
        let (test, then) = (test.within(Level::Or), then.within(Level::Or));
        Ok(Spelt::new(format!("{test} ? {then} : {}", otherwise.text), ty, Level::Select))
    }

    /// Two values of one type, or two numbers.
    fn alike(&self, sides: &[Expr; 2]) -> Result<[Spelt; 2], Why> {
        let mut spelt = [self.spell(&sides[0])?, self.spell(&sides[1])?];
        for (literal, other) in [(1, 0), (0, 1)] {
            let (given, ty) = (spelt[literal].ty, spelt[other].ty);
            // A count is not equal to `true` just for being more than 0.
            let loses = ty == Type::Bool
                && !matches!(spelt[literal].text.as_str(), "0" | "1")
                && given != Type::String;
            if let Some(value) = sides[literal].value(ty)
                && !(loses || ty.accepts(given) || matches!(ty, Type::List(_)))
            {
                spelt[literal] = Spelt::literal(value);
            }
        }
        match spelt {
            [left, right] if left.ty == right.ty => Ok([left, right]),
            [left, right] => Ok([left.convert(Type::Float)?, right.convert(Type::Float)?]),
        }
    }

    fn strict(&self, sign: &str, sides: &[Expr; 2]) -> Result<Spelt, Why> {
        let [left, right] = [self.spell(&sides[0])?, self.spell(&sides[1])?];
        let is_number = |side: &Spelt| Type::Float.accepts(side.ty);
        let ty = match (left.ty, sign, right.ty) {
            (Type::Int, _, Type::Int) => Type::Int,
            _ if is_number(&left) && is_number(&right) && sign != "%" => Type::Float,
            (Type::Vec2 | Type::Vec3, "+" | "-", ty) if ty == left.ty => ty,
            (Type::Vec2 | Type::Vec3, "*" | "/", _) if is_number(&right) => left.ty,
            (left, _, right) => {
                let (left, right) = (left.to_string(), right.to_string());
                return Err(message!(
                    "import-no-operator",
                    sign = sign,
                    left = left,
                    right = right
                ));
            }
        };
        if sign == "**" {
            let power = format!("pow({}, {})", left.text, right.text);
            return Ok(Spelt::atom(
                if ty == Type::Int { format!("int({power})") } else { power },
                ty,
            ));
        }
        let text = format!("{} {sign} {}", left.within(Level::Prefix), right.within(Level::Prefix));
        Ok(Spelt::new(text, ty, Level::Sum))
    }

    fn binary(&self, operator: Operator, sides: &[Expr; 2]) -> Result<Spelt, Why> {
        use Operator::*;
        let (symbol, level) = match operator {
            Add => ("+", Level::Sum),
            Subtract => ("-", Level::Sum),
            Multiply => ("*", Level::Product),
            Divide => ("/", Level::Product),
            Less => ("<", Level::Comparison),
            LessOrEqual => ("<=", Level::Comparison),
            Greater => (">", Level::Comparison),
            GreaterOrEqual => (">=", Level::Comparison),
            Equal => ("==", Level::Comparison),
            NotEqual | BitXor => ("!=", Level::Comparison),
            And | BitAnd => ("&&", Level::And),
            Or | BitOr => ("||", Level::Or),
        };
        let [mut left, mut right] = match operator {
            Equal | NotEqual => self.alike(sides)?,
            And | Or => {
                [self.spell_as(&sides[0], Type::Bool)?, self.spell_as(&sides[1], Type::Bool)?]
            }
            BitAnd | BitOr | BitXor => Some([self.spell(&sides[0])?, self.spell(&sides[1])?])
                .filter(|sides| sides.iter().all(|side| side.ty == Type::Bool))
                .ok_or(message!("import-no-bits"))?,
            Add if sides.iter().any(|side| self.gives(side, Type::String)) => {
                return Err(message!("import-no-join"));
            }
            _ if operator.is_ordering() && sides.iter().all(|it| self.gives(it, Type::String)) => {
                return Err(message!("import-no-order"));
            }
            _ => [self.number(&sides[0])?, self.number(&sides[1])?],
        };
        if operator == Divide && left.ty == Type::Int && right.ty == Type::Int {
            if let Some(divisor) = sides[1].value(Type::Float) {
                right = Spelt::literal(divisor);
            } else {
                let text = format!("1.0 * {}", left.within(Level::Prefix));
                left = Spelt::new(text, Type::Float, Level::Product);
            }
        }
        let ty = match operator.is_arithmetic() {
            true if left.ty == right.ty => left.ty,
            true => Type::Float,
            false => Type::Bool,
        };
        let [left_level, right_level] = match level {
            Level::Comparison => [Level::Sum; 2],
            Level::Sum => [level, Level::Product],
            Level::Product => [level, Level::Prefix],
            _ => [level; 2],
        };
        let text = format!("{} {symbol} {}", left.within(left_level), right.within(right_level));
        Ok(Spelt::new(text, ty, level))
    }
}
