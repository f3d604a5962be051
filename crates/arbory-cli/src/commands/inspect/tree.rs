//! One blob, written much as its source was.

use std::collections::HashMap;

use arbory::blob::{Argument, Expr, KeyData, NodeData, Target, TreeData, VERSION};
use arbory::kinds::{Form, ParameterInfo};
use arbory::{Blob, TreeId};
use arbory_compiler::files::printable;

use crate::console::{Console, FAINT, STRONG};
use crate::words::count;

/// The trees that are at hand. A blob knows its subtrees only by id.
type Names<'a> = HashMap<TreeId, &'a str>;

pub fn print(blob: &Blob, names: &Names<'_>, console: &mut Console) {
    let tree = blob.tree();
    let size = count(blob.to_bytes().len(), "byte");
    console.line(console.paint(STRONG, format_args!("Tree {}", printable(&tree.name))));
    console.line(format_args!("  id: {}", tree.id));
    console.line(format_args!("  kind: {}", tree.kind));
    console
        .line(format_args!("  blob: format version {VERSION}, {size}, hash {:016x}", blob.hash()));
    section("keys", tree.keys.iter().map(key), console);
    section("game nodes", tree.game_nodes.iter().map(|node| node.signature()), console);

    console.line(format_args!("  nodes: {}", tree.nodes.len()));
    // For each node above this one, how many of its children are yet to come.
    let mut awaited: Vec<u16> = Vec::new();
    for node in &tree.nodes {
        let (indent, text) = ("  ".repeat(awaited.len()), printable(&describe(node, tree, names)));
        let id = console.paint(FAINT, format_args!("#{}", node.id));
        console.line(format_args!("    {indent}{text}  {id}"));
        if let Some(siblings) = awaited.last_mut() {
            *siblings -= 1;
        }
        awaited.push(node.children);
        while awaited.pop_if(|children| *children == 0).is_some() {}
    }
}

fn section(title: &str, lines: impl ExactSizeIterator<Item = String>, console: &mut Console) {
    console.line(format_args!("  {title}: {}", lines.len()));
    lines.for_each(|line| console.line(format_args!("    {}", printable(&line))));
}

fn key(key: &KeyData) -> String {
    format!("{}: {} = {} ({})", key.name, key.ty, key.initial(), key.scope)
}

fn describe(node: &NodeData, tree: &TreeData, names: &Names<'_>) -> String {
    let mut parts: Vec<String> = Vec::new();
    let value = |argument: &Argument, form: Option<Form>| match (argument, form) {
        (Argument::Expr(expr), _) => expression(expr),
        (Argument::Word(word), Some(Form::Word(words))) => words[usize::from(*word)].into(),
        (Argument::Word(word), _) => word.to_string(),
        (Argument::Key(key), _) => tree.keys[*key as usize].name.clone(),
        (Argument::Event(event), _) => quoted_if_need_be(event),
    };
    if let Target::Game(index) = node.target {
        let declaration = &tree.game_nodes[index as usize];
        parts.push(declaration.name.clone());
        for (parameter, argument) in declaration.parameters.iter().zip(&node.arguments) {
            parts.extend(
                argument.iter().map(|it| format!("{}={}", parameter.name, value(it, None))),
            );
        }
    } else if let Some(info) = node.kind.info() {
        parts.push(node.kind.word().into());
        for (parameter, argument) in info.parameters.iter().zip(&node.arguments) {
            let ParameterInfo { name, positional, form, .. } = parameter;
            let given = argument.iter().map(|it| value(it, Some(*form)));
            parts.extend(given.map(|it| if *positional { it } else { format!("{name}={it}") }));
        }
    }
    if let Target::Tree { id, bindings } = &node.target {
        parts.extend(names.get(id).map(|name| quoted_if_need_be(name)));
        parts.push(format!("tree={id}"));
        parts.extend(bindings.iter().map(|(name, expr)| format!("{name}={}", expression(expr))));
    }
    parts.extend((!node.name.is_empty()).then(|| format!("name=\"{}\"", node.name)));
    parts.extend(node.properties.iter().map(|(name, expr)| format!("{name}={}", expression(expr))));
    parts.join(" ")
}

fn expression(expr: &Expr) -> String {
    quoted_if_need_be(&expr.text)
}

fn quoted_if_need_be(text: &str) -> String {
    let is_one_word = !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c == '=');
    if is_one_word { text.into() } else { format!("\"{text}\"") }
}
