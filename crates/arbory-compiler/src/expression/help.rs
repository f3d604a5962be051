//! What to tell someone whose types do not fit.

use arbory_messages::{Message, message, quote};
use arbory_runtime::blob::Op;
use arbory_runtime::{Type, limits};

use crate::vocabulary::Vocabulary;

/// The help for a key that is not declared.
pub fn declare_key() -> Message {
    message!("expr-declare-key")
}

/// The help for a name that no expression could spell.
pub fn name_help() -> Message {
    message!("expr-name-help")
}

/// The message and help, if a list cannot have so many items.
pub fn long_list(count: usize) -> Option<(Message, Message)> {
    let limit = limits::LIST_ITEMS;
    (count > limit).then(|| {
        (message!("expr-long-list", count = count, limit = limit), message!("expr-long-list-help"))
    })
}

/// The message and help for a value of the wrong type.
pub(super) fn mismatch(
    parameter: &str,
    wanted: Type,
    given: Type,
    vocabulary: &Vocabulary<'_>,
) -> (Message, Message) {
    let help = match (wanted, given) {
        (Type::Bool, Type::Int | Type::Float) => message!("expr-compare-number"),
        (Type::Bool, Type::Entity) => message!("expr-compare-entity"),
        (Type::Bool, _) => message!("expr-give-bool"),
        (Type::Int, _) => message!("expr-give-int"),
        (Type::Float, _) => message!("expr-give-float"),
        (Type::Vec2, _) => message!("expr-give-vec2"),
        (Type::Vec3, _) => message!("expr-give-vec3"),
        (Type::Entity, _) => message!("expr-give-entity"),
        (Type::String, _) => message!("expr-give-string"),
        (Type::Tree, _) => message!("expr-give-tree"),
        (Type::Enum(_), _) => message!("expr-give-member"),
        _ => message!("expr-give-key"),
    };
    let [wanted, given] = [wanted, given].map(|ty| vocabulary.spell_type(ty));
    (message!("expr-mismatch", parameter = quote(parameter), wanted = wanted, given = given), help)
}

/// What an operator takes, for someone who gave it these types.
pub(super) fn operands(op: Op, given: &[Type]) -> Message {
    use Op::*;
    match (op, given) {
        (Less | LessOrEqual | Greater | GreaterOrEqual, [Type::Bool, Type::Int | Type::Float]) => {
            message!("expr-chain")
        }
        (Less | LessOrEqual | Greater | GreaterOrEqual, _) => {
            message!("expr-order")
        }
        (Equal | NotEqual, [Type::Entity, _] | [_, Type::Entity]) => {
            message!("expr-equal-entity")
        }
        (Equal | NotEqual, [Type::Enum(_), _] | [_, Type::Enum(_)]) => {
            message!("expr-equal-enum")
        }
        (Equal | NotEqual, _) => message!("expr-equal"),
        (And | Or | Not, _) => message!("expr-logic"),
        (Add | Subtract, _) => message!("expr-add"),
        (Multiply, _) => message!("expr-multiply"),
        (Divide, _) => message!("expr-divide"),
        (Negate, _) => message!("expr-negate"),
        (Select, _) => message!("expr-select"),
        (X | Y, _) => message!("expr-x-y"),
        (Z, _) => message!("expr-z"),
        (Index, _) => message!("expr-index"),
        (Vec2, _) => message!("expr-vec2"),
        (Vec3, _) => message!("expr-vec3"),
        (Distance, _) => message!("expr-distance"),
        (Length, _) => message!("expr-length"),
        (Normalize, _) => message!("expr-normalize"),
        (Len, _) => message!("expr-len"),
        (Abs, _) => message!("expr-abs"),
        (Clamp, _) => message!("expr-clamp"),
        (Chance, _) => message!("expr-chance"),
        (
            Sqrt | Exp | Ln | Sign | Floor | Ceil | Round | ToInt | ToFloat | Sin | Cos | Radians,
            _,
        ) => {
            message!("expr-of-a-number", name = op.word())
        }
        (Pow, _) => message!("expr-of-numbers", call = "pow(x, power)"),
        (Atan2, _) => message!("expr-of-numbers", call = "atan2(y, x)"),
        (Lerp, _) => message!("expr-of-numbers", call = "lerp(a, b, t)"),
        (Remap, _) => {
            message!("expr-of-numbers", call = "remap(x, from_low, from_high, to_low, to_high)")
        }
        (Smoothstep, _) => message!("expr-of-numbers", call = "smoothstep(low, high, x)"),
        (Angle | Dot | Cross, _) => message!("expr-of-vectors", name = op.word()),
        (Rotate, _) => message!("expr-rotate"),
        (RandomInt, _) => message!("expr-random-int"),
        (Pick, _) => message!("expr-pick"),
        (Push | Remove | Contains, _) => message!("expr-of-an-item", name = op.word()),
        (RemoveAt, _) => message!("expr-remove-at"),
        _ => message!("expr-two-numbers"),
    }
}
