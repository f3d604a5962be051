//! Expressions that stand outside any tree.

use std::collections::HashMap;

use arbory_runtime::blob::{KeyData, Query, Term};
use arbory_runtime::{Declaration, EnumDefinition, Type};

use super::{Declarations, Environment, Keys};
use crate::asset::Setting;
use crate::diagnostic::Diagnostic;
use crate::report::Report;
use crate::vocabulary::Vocabulary;

/// Compiles a bool expression that stands alone, such as a test's `expect`.
///
/// Where several keys or declarations have one name, the first counts. The query lists only those
/// that it uses.
///
/// ```
/// use arbory_compiler::{asset::Literal, compile_query};
///
/// let query = compile_query(&Literal::from("now > 1.5").into(), [], []).unwrap();
/// assert!(query.keys.is_empty());
///
/// let errors = compile_query(&Literal::from("hp > 0").into(), [], []).unwrap_err();
/// assert_eq!(errors[0].message.to_string(), "there is no key `hp`");
/// ```
pub fn compile_query<'a>(
    expression: &Setting,
    keys: impl IntoIterator<Item = &'a KeyData>,
    declarations: impl IntoIterator<Item = &'a Declaration>,
) -> Result<Query, Vec<Diagnostic>> {
    compile_query_with("expect", expression, keys, declarations, &[])
}

/// As [`compile_query`], for a parameter of any name, and with `enums` beside the declarations'.
pub fn compile_query_with<'a>(
    name: &str,
    expression: &Setting,
    keys: impl IntoIterator<Item = &'a KeyData>,
    declarations: impl IntoIterator<Item = &'a Declaration>,
    enums: &'a [EnumDefinition],
) -> Result<Query, Vec<Diagnostic>> {
    let offered: Vec<&KeyData> = keys.into_iter().collect();
    let key_names = names_of(&offered);
    let (mut node_names, mut vocabulary) = (Declarations::default(), Vocabulary::default());
    enums.iter().for_each(|it| vocabulary.add_enum(it));
    for node in declarations {
        node_names.define(&node.name, std::borrow::Cow::Borrowed(node));
        node.enums.iter().for_each(|it| vocabulary.add_enum(it));
    }
    let environment = Environment::new(&key_names, &node_names, &vocabulary, None);

    let mut report = Report::default();
    query((name, Type::Bool), expression, &offered, environment, &mut report)
        .ok_or_else(|| report.finish())
}

/// The names of these keys, which point into them.
pub fn names_of<'a>(keys: &[&'a KeyData]) -> Keys<'a> {
    let mut names = Keys::new();
    for (index, key) in (0..).zip(keys) {
        names.define(&key.name, (index, key.ty));
        names.note_earlier(&key.name, &key.was);
    }
    names
}

/// As [`compile_query`], for a parameter of any name and type. The environment's keys point into
/// `offered`.
pub fn query(
    (name, ty): (&str, Type),
    expression: &Setting,
    offered: &[&KeyData],
    mut environment: Environment<'_>,
    report: &mut Report,
) -> Option<Query> {
    let mut expr = environment.parameter(name, ty, expression, report)?;
    let mut keys = Vec::new();
    let mut positions = HashMap::new();
    for term in &mut expr.terms {
        if let Term::Key(index) = term {
            *index = *positions.entry(*index).or_insert_with_key(|&index| {
                let KeyData { name, ty, scope, default, .. } = offered[index as usize];
                keys.push(KeyData::new(name, *ty, *scope, default.clone()));
                keys.len() as u32 - 1
            });
        }
    }
    Some(Query { keys, game_nodes: environment.into_game_nodes(), expr })
}
