//! What to tell someone whose types do not fit.

use arbory_runtime::Type;
use arbory_runtime::blob::Op;

use crate::report::quote;
use crate::vocabulary::Vocabulary;

pub const DECLARE_KEY: &str = "declare it in this tree's `blackboard`";
pub const NAME_HELP: &str =
    "use letters of any script, digits and `_`, and do not start with a digit";

/// The message and help for a value of the wrong type.
pub(super) fn mismatch(
    parameter: &str,
    wanted: Type,
    given: Type,
    vocabulary: &Vocabulary<'_>,
) -> (String, String) {
    let help = match (wanted, given) {
        (Type::Bool, Type::Int | Type::Float) => "compare it with something: `\"hp > 0\"`",
        (Type::Bool, Type::Entity) => "compare it: `\"target != none\"`",
        (Type::Bool, _) => "give `#true`, `#false` or a test, such as `\"hp < 20\"`",
        (Type::Int, _) => "give a whole number, or an expression of ints",
        (Type::Float, _) => "give a number, or an expression that makes one",
        (Type::Vec2, _) => "give a vec2 key, or an expression such as `\"vec2(3, 0)\"`",
        (Type::Vec3, _) => "give a vec3 key, or an expression such as `\"vec3(3, 0, 1)\"`",
        (Type::Entity, _) => "give an entity key, or `none`",
        (Type::String, _) => "give text in quotes, or a string key",
        (Type::Tree, _) => "give a tree's name, `none` or a tree key",
        (Type::Enum(_), _) => "give one of its members, without quotes, or a key of that type",
        _ => "give a key of that type",
    };
    let [wanted, given] = [wanted, given].map(|ty| vocabulary.spell_type(ty));
    (format!("{} needs type {wanted}, but this has type {given}", quote(parameter)), help.into())
}

/// What an operator takes, for someone who gave it these types.
pub(super) fn operands(op: Op, given: &[Type]) -> &'static str {
    use Op::*;
    match (op, given) {
        (Less | LessOrEqual | Greater | GreaterOrEqual, [Type::Bool, Type::Int | Type::Float]) => {
            "comparisons do not chain, and `!` binds first: write `a < b && b < c`, or `!(a < b)`"
        }
        (Less | LessOrEqual | Greater | GreaterOrEqual, _) => {
            "only numbers have an order; for vectors, compare `length(v)` or `distance(a, b)`"
        }
        (Equal | NotEqual, [Type::Entity, _] | [_, Type::Entity]) => {
            "compare an entity with another, or with `none`"
        }
        (Equal | NotEqual, [Type::Enum(_), _] | [_, Type::Enum(_)]) => {
            "compare an enum with one of its own members, without quotes"
        }
        (Equal | NotEqual, _) => "compare two values of one type",
        (And | Or | Not, _) => "it takes bools; make one by comparing: `hp > 0`, `target != none`",
        (Add | Subtract, _) => "it takes two numbers, or two vectors of one type",
        (Multiply, _) => "it takes two numbers, or a vector and a number",
        (Divide, _) => "it takes a number or a vector, then a number",
        (Negate, _) => "it takes a number or a vector; the opposite of a bool is `!a`",
        (Select, _) => "it takes a bool, then two values of one type",
        (X | Y, _) => "only a vec2 or a vec3 has it",
        (Z, _) => "only a vec3 has it",
        (Index, _) => "it takes a list, and an int in the brackets",
        (Vec2, _) => "write `vec2(x, y)`, with numbers",
        (Vec3, _) => "write `vec3(x, y, z)`, with numbers",
        (Distance, _) => "write `distance(a, b)`, with two vectors of one type",
        (Length, _) => "write `length(vector)`; a list's size is `len(list)`",
        (Normalize, _) => "write `normalize(vector)`",
        (Len, _) => "write `len(list)`; a vector's size is `length(vector)`",
        (Abs, _) => "write `abs(number)`",
        (Clamp, _) => "write `clamp(x, low, high)`, with numbers",
        (Chance, _) => "write `chance(p)`, with a probability from 0 to 1",
        _ => "it takes two numbers",
    }
}
