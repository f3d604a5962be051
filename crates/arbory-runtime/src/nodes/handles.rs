//! The handles through which the game's nodes reach their parameters.

use core::marker::PhantomData;

use crate::model::{Declaration, FromValue, Parameter};

/// A parameter that a node reads, with [`Check::get`](crate::Check::get).
#[derive(Debug)]
pub struct Input<T> {
    pub(super) slot: usize,

    ty: PhantomData<fn() -> T>,
}

/// A key that a node writes, with [`Call::set`](crate::Call::set).
#[derive(Debug)]
pub struct Output<T> {
    pub(super) slot: usize,

    ty: PhantomData<fn(T)>,
}

/// What a [`GameNode`]'s field can be: an [`Input`] or an [`Output`].
#[diagnostic::on_unimplemented(
    message = "a node's field must be an `Input<T>` or an `Output<T>`, not `{Self}`",
    note = "`T` is `bool`, `i64`, `f32`, `Vec2`, `Vec3`, `Entity`, `Arc<str>`, `String`, `Option<TreeId>`, an enum that derives `Enum`, or a `List` of one of those"
)]
#[doc(hidden)]
pub trait ParameterHandle {
    /// Adds the parameter to a declaration.
    fn declare(declaration: &mut Declaration, name: &str, doc: &str) -> Self;
}

#[doc(hidden)]
impl<T: FromValue> ParameterHandle for Input<T> {
    fn declare(declaration: &mut Declaration, name: &str, doc: &str) -> Self {
        let slot = append::<T>(declaration, Parameter::input(name, T::TYPE), doc);
        Self { slot, ty: PhantomData }
    }
}

impl<T: FromValue> Input<T> {
    #[inline]
    pub(super) fn at(slot: usize) -> Self {
        Self { slot, ty: PhantomData }
    }

    /// States the value that the input has when a tree leaves it out.
    #[must_use]
    #[doc(hidden)]
    pub fn with_default(self, declaration: &mut Declaration, default: T) -> Self {
        if let Some(parameter) = declaration.parameters.get_mut(self.slot) {
            parameter.default = Some(default.into());
        }
        self
    }
}

#[doc(hidden)]
impl<T: FromValue> ParameterHandle for Output<T> {
    fn declare(declaration: &mut Declaration, name: &str, doc: &str) -> Self {
        let slot = append::<T>(declaration, Parameter::output(name, T::TYPE), doc);
        Self { slot, ty: PhantomData }
    }
}

fn append<T: FromValue>(declaration: &mut Declaration, parameter: Parameter, doc: &str) -> usize {
    declaration.add_enum(T::definition());
    declaration.parameters.push(Parameter { doc: doc.into(), ..parameter });
    declaration.parameters.len() - 1
}

// `Copy` is written by hand, since a derive would ask `T` to be `Copy`.
macro_rules! handles {
    ($($handle:ident),+) => {$(
        impl<T> Clone for $handle<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $handle<T> {}

        impl<T> $handle<T> {
            /// Its position among its node's parameters.
            #[doc(hidden)]
            pub fn slot(self) -> usize {
                self.slot
            }
        }
    )+};
}

handles!(Input, Output);
