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
        Sqrt = 35 as "sqrt",
        Pow = 36 as "pow",
        Exp = 37 as "exp",
        Ln = 38 as "ln",
        Sign = 39 as "sign",
        Floor = 40 as "floor",
        Ceil = 41 as "ceil",
        Round = 42 as "round",
        ToInt = 43 as "int",
        ToFloat = 44 as "float",
        Sin = 45 as "sin",
        Cos = 46 as "cos",
        Atan2 = 47 as "atan2",
        Radians = 48 as "radians",
        Angle = 49 as "angle",
        Dot = 50 as "dot",
        Cross = 51 as "cross",
        Rotate = 52 as "rotate",
        Lerp = 53 as "lerp",
        Remap = 54 as "remap",
        Smoothstep = 55 as "smoothstep",
        RandomInt = 56 as "random_int",
        Pick = 57 as "pick",
        Push = 58 as "push",
        Remove = 59 as "remove",
        RemoveAt = 60 as "remove_at",
        Contains = 61 as "contains",
    }
}

/// The types at which an [`Op`] is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overload {
    /// Each operand's type once ints have widened. Entries past the arity mean nothing.
    pub operands: [Type; Op::MOST_OPERANDS],
    /// The type of the result.
    pub result: Type,
}

impl Op {
    /// The greatest [`arity`](Self::arity).
    pub const MOST_OPERANDS: usize = 5;

    /// How many operands it takes.
    pub const fn arity(self) -> usize {
        use Op::*;
        match self {
            Now | WorldTime | OwnEntity => 0,
            Negate | Not | X | Y | Z | Length | Normalize | Abs | Len | Chance => 1,
            Sqrt | Exp | Ln | Sign | Floor | Ceil | Round | ToInt | ToFloat | Sin | Cos
            | Radians | Pick => 1,
            Add | Subtract | Multiply | Divide | Remainder | Less | LessOrEqual | Greater
            | GreaterOrEqual | Equal | NotEqual | And | Or | Index | Vec2 | Distance | Min
            | Max | Random => 2,
            Pow | Atan2 | Angle | Dot | Cross | Rotate | RandomInt | Push | Remove | RemoveAt
            | Contains => 2,
            Select | Vec3 | Clamp | Lerp | Smoothstep => 3,
            Remap => 5,
        }
    }

    /// Whether it takes a number from the agent's generator.
    pub const fn draws(self) -> bool {
        matches!(self, Self::Random | Self::Chance | Self::RandomInt | Self::Pick)
    }

    /// Whether its word came after the first release, so that a game's own use of that word wins.
    pub fn gives_way(self) -> bool {
        self > Self::OwnEntity
    }

    /// Whether it gives a new list.
    pub(crate) const fn edits_list(self) -> bool {
        matches!(self, Self::Push | Self::Remove | Self::RemoveAt)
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
        let all = |ty: Type, result: Type| Overload { operands: [ty; Self::MOST_OPERANDS], result };
        let mixed =
            |[a, b, c]: [Type; 3], result: Type| Overload { operands: [a, b, c, c, c], result };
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
            (
                Sqrt | Pow | Exp | Ln | Sign | Floor | Ceil | Round | ToFloat | Sin | Cos | Atan2
                | Radians | Lerp | Remap | Smoothstep,
                _,
                Some(Int | Float),
            ) => all(Float, Float),
            (ToInt, _, Some(ty)) if number(ty) => all(ty, Int),
            (Angle | Dot, _, Some(ty)) if vector(ty) => all(ty, Float),
            (Cross, _, Some(Type::Vec2)) => all(Type::Vec2, Float),
            (Cross, _, Some(Type::Vec3)) => all(Type::Vec3, Type::Vec3),
            (Rotate, &[v @ Type::Vec2, n], _) if number(n) => mixed([v, Float, v], v),
            (RandomInt, _, Some(Int)) => all(Int, Int),
            (Pick, &[list @ Type::List(item)], _) => all(list, Type::of(item)),
            (RemoveAt, &[list @ Type::List(_), Int], _) => mixed([list, Int, Int], list),
            (Push | Remove | Contains, &[list @ Type::List(item), given], _)
                if Type::of(item).accepts(given) =>
            {
                mixed([list, Type::of(item), list], if self == Contains { Bool } else { list })
            }
            _ => return None,
        })
    }
}

/// The one type among `types` that accepts them all.
fn common_type(types: &[Type]) -> Option<Type> {
    types.iter().copied().find(|wide| types.iter().all(|&ty| wide.accepts(ty)))
}
