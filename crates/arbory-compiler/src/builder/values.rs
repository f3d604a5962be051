//! Rust values as the values of parameters.

use arbory_runtime::{Vec2, Vec3};

use crate::asset::Literal;

/// An expression, even for a parameter that would take the text as it is: `(expr)` in a tree file.
pub fn expr(text: impl Into<String>) -> Literal {
    Literal::Expr(text.into())
}

macro_rules! literals {
    ($($variant:ident: $($rust:ty),+;)+) => {$($(
        impl From<$rust> for Literal {
            fn from(value: $rust) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)+};
}

literals! {
    Bool: bool;
    Int: i32, i64, u32, u64;
    Float: f32, f64;
    Text: &str, String, &String;
}

impl From<Vec2> for Literal {
    fn from(vector: Vec2) -> Self {
        call("vec2", &vector.to_array())
    }
}

impl From<Vec3> for Literal {
    fn from(vector: Vec3) -> Self {
        call("vec3", &vector.to_array())
    }
}

fn call(function: &str, components: &[f32]) -> Literal {
    let spell = |&component: &f32| match component {
        // Expressions have no literals for these.
        f32::INFINITY => "1.0 / 0".into(),
        f32::NEG_INFINITY => "-1.0 / 0".into(),
        _ if component.is_nan() => "0.0 / 0".into(),
        _ => format!("{component:?}"),
    };
    let components: Vec<String> = components.iter().map(spell).collect();
    Literal::Expr(format!("{function}({})", components.join(", ")))
}
