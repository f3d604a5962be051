//! The names behind the numbers that stand for enums, members and trees.

use alloc::string::String;

use super::Registry;
use crate::model::{EnumDefinition, Type, Value};
use crate::nodes::Host;

impl<H: Host> Registry<H> {
    /// The enum of this type, if a registered tree uses it. This searches every tree.
    pub fn enum_of(&self, ty: Type) -> Option<&EnumDefinition> {
        let Type::Enum(id) = ty else { return None };
        self.trees().flat_map(|blob| &blob.tree().enums).find(|it| it.id() == id)
    }

    /// A type as `Display` writes it, but an enum by its name.
    pub fn spell_type(&self, ty: Type) -> String {
        ty.spelt(self.enum_of(ty.single()).map(|it| &*it.name))
    }

    /// A value as `Display` writes it, but a tree or a member by its name.
    pub fn spell(&self, value: &Value) -> String {
        let of = self.enum_of(value.ty().single());
        value.spelt(|single| match *single {
            Value::Tree(tree) => Some(self.get(tree?)?.name()),
            Value::Enum(_, position) => of?.member(position),
            _ => None,
        })
    }
}
