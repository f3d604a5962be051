//! A leaf's declaration, from what `runtime/leaf_reader.gd` has read in its script.

use arbory::{Declaration, EnumDefinition, Parameter, Sort, Type};
use godot::prelude::*;

use crate::entities::OWN_BODY;
use crate::values::Values;

/// A parameter or a result, as the script has it.
pub struct Variable {
    pub name: StringName,
    pub ty: Type,
    /// The script's number for each member, if it is an enum.
    pub numbers: Vec<i64>,
    /// What the script starts it as. For an array, that has the type that each later value must have.
    pub default: Variant,
}

fn type_of(godot_type: i32) -> Option<Type> {
    Some(match VariantType::from_ord(godot_type) {
        VariantType::BOOL => Type::Bool,
        VariantType::INT => Type::Int,
        VariantType::FLOAT => Type::Float,
        VariantType::VECTOR2 => Type::Vec2,
        VariantType::VECTOR3 => Type::Vec3,
        VariantType::STRING | VariantType::STRING_NAME | VariantType::NODE_PATH => Type::String,
        VariantType::OBJECT => Type::Entity,
        _ => return None,
    })
}

fn variable(read: &VarDictionary, declaration: &mut Declaration) -> Result<Variable, String> {
    let name: StringName = read.at("name").to();
    let members: VarDictionary = read.at("members").to();
    let of = (!members.is_empty()).then(|| {
        EnumDefinition::new(
            read.at("enum").to_string(),
            members.keys_shared().map(|it| it.to_string()),
        )
    });
    let single = of.as_ref().map(EnumDefinition::ty).or(type_of(read.at("type").to())).ok_or_else(|| {
        format!(
            "trees have no type for `{name}`; make it a bool, int, float, Vector2, Vector3, String, Node or enum, \
             or a typed array of one of those"
        )
    })?;
    declaration.add_enum(of);
    Ok(Variable {
        name,
        ty: if read.at("is_list").to() { Type::List(single.item()) } else { single },
        numbers: members.iter_shared().map(|(_, number)| number.to()).collect(),
        default: read.at("default"),
    })
}

/// Also gives the variable for each parameter, and then that for a function's result.
pub fn declare(
    read: &VarDictionary,
    values: &Values,
) -> Result<(Declaration, Vec<Variable>), String> {
    let sort = Sort::from_word(&read.at("sort").to_string()).expect("the reader gives a sort");
    let mut declaration = Declaration::new(sort, read.at("name").to_string());
    declaration.doc = read.at("doc").to_string();
    declaration.was = read.at("was").to_string().split_whitespace().map(String::from).collect();

    let mut variables = Vec::new();
    for read in
        read.at("parameters").to::<VarArray>().iter_shared().map(|it| it.to::<VarDictionary>())
    {
        let it = variable(&read, &mut declaration)?;
        let mut parameter = Parameter::input(it.name.to_string(), it.ty);
        if Parameter::is_reserved(&parameter.name) {
            return Err(format!(
                "every node of a tree has a property `{}`; rename the variable",
                it.name
            ));
        }
        (parameter.output, parameter.doc) = (read.at("is_output").to(), read.at("doc").to_string());
        parameter.default = match it.ty {
            _ if parameter.output => None,
            Type::Entity if parameter.name == "of" => Some(OWN_BODY.into()),
            _ if read.at("has_default").to() => values.to_value(&it.default, it.ty, &it.numbers),
            _ => None,
        };
        declaration.parameters.push(parameter);
        variables.push(it);
    }
    if sort == Sort::Function {
        let result = variable(&read.at("result").to(), &mut declaration)?;
        declaration.gives = result.ty;
        variables.push(result);
    }
    Ok((declaration, variables))
}
