//! What a blob gives its nodes and its keys, for showing.

use arbory_runtime::blob::{Argument, KeyData, NodeData, Target, TreeData};
use arbory_runtime::kinds::Form;

/// What a node was given for one parameter.
pub struct Given<'a> {
    pub name: &'a str,
    /// Whether files leave the name out.
    pub positional: bool,
    pub text: &'a str,
}

/// A node's kind as files spell it, and its arguments.
pub fn kind_and_arguments<'a>(node: &'a NodeData, tree: &'a TreeData) -> (&'a str, Vec<Given<'a>>) {
    let (kind, parameters): (_, Vec<(&str, bool, Option<Form>)>) = match node.target {
        Target::Game(index) => {
            let declaration = &tree.game_nodes[index as usize];
            let parameters = declaration.parameters.iter().map(|it| (&*it.name, false, None));
            (&*declaration.name, parameters.collect())
        }
        _ => {
            let parameters = node.kind.info().into_iter().flat_map(|info| info.parameters);
            let parameters = parameters.map(|it| (it.name, it.positional, Some(it.form)));
            (node.kind.word(), parameters.collect())
        }
    };
    let given = parameters.into_iter().zip(&node.arguments).filter_map(|(parameter, argument)| {
        let (name, positional, form) = parameter;
        let text = match (argument.as_ref()?, form) {
            (Argument::Expr(expr), _) => &expr.text,
            (Argument::Word(word), Some(Form::Word(words))) => words[usize::from(*word)],
            (Argument::Word(_), _) => return None,
            (Argument::Key(key), _) => &tree.keys[*key as usize].name,
            (Argument::Event(name) | Argument::Name(name), _) => name,
        };
        Some(Given { name, positional, text })
    });
    (kind, given.collect())
}

/// A tree's keys. A variant's constants have its values as their defaults.
pub fn keys_of(tree: &TreeData) -> Vec<KeyData> {
    let changed =
        |key: &KeyData| tree.changes().find(|it| it.0.name == key.name).map(|it| it.1.clone());
    tree.keys
        .iter()
        .map(|key| KeyData { default: changed(key).or(key.default.clone()), ..key.clone() })
        .collect()
}
