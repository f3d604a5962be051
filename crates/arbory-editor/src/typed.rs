//! What people type about a tree that is already compiled, as in the debugger.

use arbory_compiler::asset::Literal;
use arbory_compiler::expression::compile_query_with;
use arbory_runtime::blob::{KeyData, Query, TreeData};
use arbory_runtime::{ItemType, Scope, Type, Value};

use crate::refused::{Refused, Result};
use crate::spelling::{typed_names, typed_value};

/// Compiles a condition on a tree's agent, group and global keys.
///
/// # Errors
///
/// If it is not a bool expression on those.
pub fn read_condition(text: &str, tree: &TreeData) -> Result<Query> {
    let keys = tree.keys.iter().filter(|key| !matches!(key.scope, Scope::Local | Scope::Param));
    let setting = Literal::from(text).into();
    compile_query_with("condition", &setting, keys, &tree.game_nodes, &tree.enums)
        .map_err(Refused::from)
}

/// Reads a value for a key. A member's or a tree's name is left as a string, which a crowd takes.
///
/// # Errors
///
/// If it is not of the key's type.
pub fn read_key_value(text: &str, key: &KeyData) -> Result<Value> {
    let word = text.trim();
    let unquoted = ['"', '\''].iter().find_map(|&it| word.strip_prefix(it)?.strip_suffix(it));
    match key.ty {
        Type::Tree if word == "none" => Ok(Value::Tree(None)),
        Type::Tree | Type::Enum(_) => Ok(unquoted.unwrap_or(word).into()),
        Type::List(item) if item.is_named() => {
            Ok(Value::List(ItemType::String, typed_names(text).map(Value::from).collect()))
        }
        Type::String => Ok(unquoted.unwrap_or(text).into()),
        ty => Ok(typed_value(ty, text)?.unwrap_or_else(|| ty.zero())),
    }
}

#[cfg(test)]
mod tests {
    use arbory_compiler::files::{Loaded, Sources};
    use arbory_runtime::Vec2;

    use super::*;

    const TREE: &str = "enum Mood calm angry\ntree t {
        blackboard { Mood mood; string word; vec2 spot; list plan of=Mood; float rest scope=local }
        Root { NoOp }
    }";

    fn tree() -> TreeData {
        Loaded::new(Sources::from_texts([("t", TREE)])).compilation.trees[0].blob.tree().clone()
    }

    #[test]
    fn a_condition_knows_the_trees_enums_and_not_its_locals() {
        assert_eq!(read_condition("mood == angry", &tree()).unwrap().keys[0].name, "mood");
        let reason = read_condition("rest > 1", &tree()).unwrap_err().to_string();
        assert!(reason.starts_with("there is no key `rest`"), "{reason}");
    }

    #[test]
    fn a_value_may_be_typed_as_the_debugger_shows_it() {
        let tree = tree();
        let read = |name: &str, text| {
            read_key_value(text, tree.keys.iter().find(|key| key.name == name).unwrap())
        };
        assert_eq!(read("word", "\"go\""), Ok("go".into()));
        assert_eq!(read("word", "it's"), Ok("it's".into()));
        assert_eq!(read("mood", " angry"), Ok("angry".into()));
        assert_eq!(read("spot", "(1, 2.5)"), Ok(Vec2::new(1.0, 2.5).into()));
        assert!(read("spot", "far").is_err());
        let names = Value::List(ItemType::String, ["calm".into(), "angry".into()].into());
        assert_eq!(read("plan", "[calm, angry]"), Ok(names));
    }
}
