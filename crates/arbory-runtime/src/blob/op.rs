//! The operators and functions of expressions, and the one statement of their types.

use crate::model::{Type, word_enum};

word_enum! {
    /// An operator or a function. Blobs store these numbers, so they are only ever added to.
    #[allow(missing_docs, reason = "each is its word in an expression")]
    #[non_exhaustive]
    pub enum Op {
        Add = 0 as "+",
        Subtract = 1 as "-",
        Multiply = 2 as "*",
        Divide = 3 as "/",
        Remainder = 4 as "%",
        Negate = 5 as "unary -",
        Less = 6 as "<",
        LessOrEqual = 7 as "<=",
        Greater = 8 as ">",
        GreaterOrEqual = 9 as ">=",
        Equal = 10 as "==",
        NotEqual = 11 as "!=",
        And = 12 as "&&",
        Or = 13 as "||",
        Not = 14 as "!",
        Select = 15 as "? :",
        X = 16 as ".x",
        Y = 17 as ".y",
        Z = 18 as ".z",
        Index = 19 as "[]",
        Now = 20 as "now",
        Vec2 = 21 as "vec2",
        Vec3 = 22 as "vec3",
        Distance = 23 as "distance",
        Length = 24 as "length",
        Normalize = 25 as "normalize",
        Abs = 26 as "abs",
        Min = 27 as "min",
        Max = 28 as "max",
        Len = 29 as "len",
        Clamp = 30 as "clamp",
        Random = 31 as "random",
        Chance = 32 as "chance",
        OwnEntity = 33 as "self",
        WorldTime = 34 as "world_time",
    }
}

/// The types at which an [`Op`] is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overload {
    /// Each operand's type once ints have widened. Entries past the arity mean nothing.
    pub operands: [Type; 3],
    /// The type of the result.
    pub result: Type,
}

impl Op {
    /// How many operands it takes.
    pub const fn arity(self) -> usize {
        use Op::*;
        match self {
            Now | WorldTime | OwnEntity => 0,
            Negate | Not | X | Y | Z | Length | Normalize | Abs | Len | Chance => 1,
            Select | Vec3 | Clamp => 3,
            Add | Subtract | Multiply | Divide | Remainder | Less | LessOrEqual | Greater
            | GreaterOrEqual | Equal | NotEqual | And | Or | Index | Vec2 | Distance | Min
            | Max | Random => 2,
        }
    }

    /// How it applies to operands of these types; `None` if it does not.
    pub fn overload(self, operands: &[Type]) -> Option<Overload> {
        use Op::*;
        use Type::{Bool, Float, Int};
        if operands.len() != self.arity() {
            return None;
        }
        let number = |ty: Type| matches!(ty, Int | Float);
        let vector = |ty: Type| matches!(ty, Type::Vec2 | Type::Vec3);
        let shared = common_type(operands);
        let all = |ty: Type, result: Type| Overload { operands: [ty; 3], result };
        let mixed = |operands: [Type; 3], result: Type| Overload { operands, result };
        Some(match (self, operands, shared) {
            (Now | WorldTime, ..) => all(Float, Float),
            (OwnEntity, ..) => all(Type::Entity, Type::Entity),
            (Add | Subtract | Negate, _, Some(ty)) if number(ty) || vector(ty) => all(ty, ty),
            (Multiply | Divide | Remainder | Abs | Min | Max | Clamp, _, Some(ty))
                if number(ty) =>
            {
                all(ty, ty)
            }
            (Multiply | Divide, &[v, n], _) if vector(v) && number(n) => mixed([v, Float, v], v),
            (Multiply, &[n, v], _) if vector(v) && number(n) => mixed([Float, v, v], v),
            (Less | LessOrEqual | Greater | GreaterOrEqual, _, Some(ty)) if number(ty) => {
                all(ty, Bool)
            }
            (Equal | NotEqual, _, Some(ty)) => all(ty, Bool),
            (And | Or | Not, _, Some(Bool)) => all(Bool, Bool),
            (Select, [Bool, sides @ ..], _) => {
                let ty = common_type(sides)?;
                mixed([Bool, ty, ty], ty)
            }
            (X | Y | Length | Distance, _, Some(ty)) if vector(ty) => all(ty, Float),
            (Z, _, Some(Type::Vec3)) => all(Type::Vec3, Float),
            (Normalize, _, Some(ty)) if vector(ty) => all(ty, ty),
            (Index, &[list @ Type::List(item), Int], _) => mixed([list, Int, Int], Type::of(item)),
            (Len, &[ty @ (Type::List(_) | Type::String)], _) => all(ty, Int),
            (Vec2, _, Some(Int | Float)) => all(Float, Type::Vec2),
            (Vec3, _, Some(Int | Float)) => all(Float, Type::Vec3),
            (Random, _, Some(Int | Float)) => all(Float, Float),
            (Chance, _, Some(Int | Float)) => all(Float, Bool),
            _ => return None,
        })
    }
}

/// The one type among `types` that accepts them all.
fn common_type(types: &[Type]) -> Option<Type> {
    types.iter().copied().find(|wide| types.iter().all(|&ty| wide.accepts(ty)))
}
