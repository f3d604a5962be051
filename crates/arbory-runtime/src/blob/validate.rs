//! Every rule that one tree can break on its own. Linking and ticking rely on all of them.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};

use super::{Argument, Expr, KeyData, NodeData, Property, Query, Target, TreeData};
use crate::kinds::{Children, Form, Kind, KindInfo, Omitted};
use crate::limits;
use crate::model::{Declaration, Scope, Sort, Type, Value};

type Verdict<T = ()> = Result<T, String>;

type Events<'a> = BTreeMap<&'a str, Type>;

fn ensure(holds: bool, problem: &str) -> Verdict {
    if holds { Ok(()) } else { Err(problem.into()) }
}

fn all_differ<T: Ord>(mut items: impl Iterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.all(|item| seen.insert(item))
}

pub(super) fn check_tree(tree: &TreeData) -> Verdict {
    ensure(!tree.name.is_empty(), "it has no name")?;
    check_tables(&tree.keys, &tree.game_nodes)?;
    check_enums(tree)?;
    let events: Events = tree.events.iter().map(|event| (&*event.name, event.ty)).collect();
    ensure(events.len() == tree.events.len(), "two events have one name")?;
    ensure(all_differ(tree.event_rules.iter().map(|it| &it.name)), "an event has two rules")?;
    ensure(tree.event_rules.iter().all(|it| it.lasts >= 0.0), "an event lasts less than no time")?;
    ensure(!tree.nodes.is_empty(), "it has no `Root`")?;
    ensure(tree.nodes.len() <= limits::NODES, "it has more nodes than the limit")?;
    ensure(all_differ(tree.nodes.iter().map(|node| node.id)), "two nodes have one id")?;

    // The children still to come at each level above the current node.
    let mut awaited: Vec<u16> = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        let at_node = |problem: String| format!("node {}: {problem}", node.id);
        ensure((index == 0) == (node.kind == Kind::Root), "only the first node is the `Root`")
            .and_then(|()| ensure((index == 0) == awaited.is_empty(), "it has no parent"))
            .and_then(|()| ensure(awaited.len() <= limits::DEPTH, "it is deeper than the limit"))
            .and_then(|()| check_node(tree, node))
            .and_then(|()| check_event_value(tree, node, &events))
            .map_err(at_node)?;
        if let Some(siblings) = awaited.last_mut() {
            *siblings -= 1;
        }
        awaited.push(node.children);
        while awaited.pop_if(|children| *children == 0).is_some() {}
    }
    ensure(awaited.is_empty(), "a node's children are missing")?;
    ensure(super::check_states(tree).is_empty(), "a state or a transition is out of place")?;
    let mut written = tree.nodes.iter().flat_map(NodeData::written_keys);
    ensure(
        written.all(|key| tree.keys[key as usize].scope != Scope::Const),
        "a node writes a constant",
    )?;
    tree.variant.as_deref().map_or(Ok(()), |values| check_variant(tree, values))
}

fn check_variant(tree: &TreeData, values: &[Value]) -> Verdict {
    let is_bare = matches!(&tree.nodes[..], [_, call] if call.kind == Kind::SubTree)
        && tree.nodes.iter().all(|node| node.properties.is_empty());
    let are_typed = values.len() == tree.keys_in(Scope::Const).count()
        && tree.changes().all(|(key, value)| value.is(key.ty));
    ensure(
        is_bare && are_typed,
        "a variant must only call its parent, and give each of its constants a value",
    )
}

/// The query's type.
pub(crate) fn check_query(query: &Query) -> Verdict<Type> {
    check_tables(&query.keys, &query.game_nodes)?;
    type_of(&query.expr, &query.keys, &query.game_nodes)
}

fn check_tables(keys: &[KeyData], game_nodes: &[Declaration]) -> Verdict {
    ensure(all_differ(keys.iter().map(|key| &key.name)), "two keys have one name")?;
    let fits = |key: &KeyData| key.default.as_ref().is_none_or(|value| value.is(key.ty));
    ensure(keys.iter().all(fits), "a default does not have its key's type")?;
    let writes = |node: &Declaration| {
        node.result().is_some() && node.parameters.iter().any(|parameter| parameter.output)
    };
    ensure(!game_nodes.iter().any(writes), "a condition has an output")
}

fn check_enums(tree: &TreeData) -> Verdict {
    for it in &tree.enums {
        ensure(
            (1..=limits::MEMBERS).contains(&it.members.len()),
            "an enum has too few or too many members",
        )?;
        ensure(all_differ(it.members.iter()), "two members of an enum have one name")?;
    }
    let sizes: BTreeMap<Type, usize> =
        tree.enums.iter().map(|it| (it.ty(), it.members.len())).collect();

    let is_known = |value: Value| {
        let ty @ Type::Enum(_) = value.ty().single() else { return true };
        let is_within =
            |size, it: &Value| matches!(*it, Value::Enum(_, at) if usize::from(at) < size);
        sizes.get(&ty).is_some_and(|&size| value.singles().iter().all(|it| is_within(size, it)))
    };
    ensure(tree.values().all(is_known), "it uses an enum, or a member, that it does not list")
}

fn check_event_value(tree: &TreeData, node: &NodeData, events: &Events<'_>) -> Verdict {
    let carried =
        || node.event().and_then(|event| events.get(event).copied()).ok_or("its event has no type");
    match (node.kind, node.argument("value"), node.argument("into")) {
        (Kind::SendEvent, Some(Argument::Expr(value)), _) => {
            check_expr(tree, value, Some(carried()?)).map(drop)
        }
        (_, _, Some(Argument::Key(key))) if node.event().is_some() => ensure(
            key_type(tree, *key)?.accepts(carried()?),
            "`into` cannot hold its event's value",
        ),
        _ => Ok(()),
    }
}

fn type_of(expr: &Expr, keys: &[KeyData], game_nodes: &[Declaration]) -> Verdict<Type> {
    expr.ty(keys, game_nodes).ok_or_else(|| "an expression is malformed".into())
}

fn check_expr(tree: &TreeData, expr: &Expr, wanted: Option<Type>) -> Verdict<Type> {
    let ty = type_of(expr, &tree.keys, &tree.game_nodes)?;
    ensure(wanted.is_none_or(|wanted| wanted.accepts(ty)), "an expression has the wrong type")?;
    Ok(ty)
}

fn key_type(tree: &TreeData, key: u32) -> Verdict<Type> {
    tree.keys.get(key as usize).map(|key| key.ty).ok_or_else(|| "a key is out of range".into())
}

fn check_node(tree: &TreeData, node: &NodeData) -> Verdict {
    ensure(node.id != 0, "its id is 0")?;
    let in_order = node.properties.is_sorted_by(|(a, _), (b, _)| a < b);
    ensure(in_order, "its properties are repeated or out of order")?;
    for (property, expr) in &node.properties {
        let allowed = node.kind != Kind::Root || *property == Property::Interval;
        ensure(allowed, "`Root` takes only `interval`")?;
        ensure(*property != Property::Is || expr.as_constant().is_some(), "`is` is not a literal")?;
        ensure(!(property.is_time() && expr.draws()), "a time on a timeline is random")?;
        check_expr(tree, expr, Some(property.ty()))?;
    }
    let children = match (&node.target, node.kind.info()) {
        (Target::Game(index), None) => {
            let declaration = tree.game_nodes.get(*index as usize).ok_or("unknown game node")?;
            ensure(declaration.sort != Sort::Function, "a function stands as a node")?;
            check_game_arguments(tree, node, declaration)?;
            Children::of_sort(declaration.sort)
        }
        (target, Some(info)) if fits_built_in(target, node.kind) => {
            let bindings = node.bindings();
            ensure(all_differ(bindings.iter().map(|(name, _)| name)), "a key is bound twice")?;
            bindings.iter().try_for_each(|(_, expr)| check_expr(tree, expr, None).map(drop))?;
            check_built_in_arguments(tree, node, info)?
        }
        _ => return Err("its target does not fit its kind".into()),
    };
    let fits = (children.min..=children.max).contains(&usize::from(node.children));
    ensure(fits, "it has the wrong number of children")
}

fn fits_built_in(target: &Target, kind: Kind) -> bool {
    match kind {
        Kind::SubTree => matches!(target, Target::Tree { .. }),
        Kind::Slot => matches!(target, Target::Slot { .. }),
        _ => *target == Target::None,
    }
}

fn check_built_in_arguments(
    tree: &TreeData,
    node: &NodeData,
    info: &KindInfo,
) -> Verdict<Children> {
    ensure(node.arguments.len() <= info.parameters.len(), "it has too many arguments")?;
    let mut types = Vec::new();
    for (slot, parameter) in info.parameters.iter().enumerate() {
        types.push(match (node.arguments.get(slot).and_then(Option::as_ref), parameter.form) {
            (None, _) if parameter.omitted != Omitted::Required => None,
            (Some(Argument::Expr(expr)), _)
                if parameter.name == "token" && check_expr(tree, expr, None)? == Type::Entity =>
            {
                Some(Type::Entity)
            }
            (Some(Argument::Expr(expr)), Form::Value(ty)) => {
                Some(check_expr(tree, expr, Some(ty))?)
            }
            (Some(Argument::Expr(expr)), Form::Expression) => Some(check_expr(tree, expr, None)?),
            (Some(Argument::Key(key)), Form::Key { .. }) => Some(key_type(tree, *key)?),
            (Some(Argument::Word(word)), Form::Word(words)) if usize::from(*word) < words.len() => {
                Some(Type::String)
            }
            (Some(Argument::Event(_)), Form::Event) | (Some(Argument::Name(_)), Form::Name) => {
                Some(Type::String)
            }
            _ => return Err(format!("`{}` is missing or has the wrong form", parameter.name)),
        });
    }
    info.check_combination(&node.arguments, &types, &|ty| format!("{ty}"))
        .map_err(|misuse| misuse.problem)?;
    Ok(info.children)
}

fn check_game_arguments(tree: &TreeData, node: &NodeData, declaration: &Declaration) -> Verdict {
    let complete = node.arguments.len() == declaration.parameters.len();
    ensure(complete, "its arguments do not match its signature")?;
    for (argument, parameter) in node.arguments.iter().zip(&declaration.parameters) {
        match (argument, parameter.output) {
            (Some(Argument::Expr(expr)), false) => {
                check_expr(tree, expr, Some(parameter.ty))?;
            }
            (Some(Argument::Key(key)), true) if key_type(tree, *key)?.accepts(parameter.ty) => {}
            (None, true) => {}
            _ => return Err(format!("`{}` is missing or has the wrong form", parameter.name)),
        }
    }
    Ok(())
}
