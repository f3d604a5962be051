//! Turning the text in requests into what a game takes.

use arbory_messages::{Message, message, plain};
use arbory_runtime::blob::{Expr, KeyData, Query};
use arbory_runtime::{Blob, TreeId, Value};

use super::archive::Archive;
use crate::protocol::{Breakpoint, NodeAt};
use crate::wire::Packed;

/// Compiles the text in requests, against a tree as the game has it. An error is shown as it is.
pub trait Compile {
    /// A breakpoint's condition, which gives a bool.
    fn condition(&self, text: &str, tree: &Blob) -> Result<Query, Message>;

    /// A value for one of the tree's keys. A tree's or a member's name may be left as a string.
    fn value(&self, text: &str, key: &KeyData, tree: &Blob) -> Result<Value, Message>;
}

fn tree<'a>(archive: &'a Archive, id: &str) -> Result<&'a Blob, Message> {
    let blob = id.parse().ok().and_then(TreeId::new).and_then(|id| archive.setting.trees.get(&id));
    blob.ok_or_else(|| message!("debug-no-tree"))
}

pub fn literal(value: Value) -> Packed<Query> {
    Packed(Query { keys: Vec::new(), game_nodes: Vec::new(), expr: Expr::constant(value) })
}

pub fn key_value(
    archive: &Archive,
    (node, key): (&NodeAt, &str),
    text: &str,
    compiler: &dyn Compile,
) -> Result<Packed<Query>, Message> {
    let outline = archive.outlines.get(&node.program).filter(|it| it.has(node.index));
    let outline = outline.ok_or_else(|| message!("debug-other-version-of-tree"))?;
    let tree = tree(archive, &outline.node(node.index).tree)?;
    let data = tree.tree().keys.iter().find(|it| it.name == key);
    let lack = || message!("debug-no-key", tree = plain(tree.name()), key = plain(key));
    compiler.value(text, data.ok_or_else(lack)?, tree).map(literal)
}

pub fn condition(
    archive: &Archive,
    breakpoint: &Breakpoint,
    compiler: &dyn Compile,
) -> Result<Option<Packed<Query>>, Message> {
    let Some(text) = breakpoint.condition.as_deref().filter(|it| !it.trim().is_empty()) else {
        return Ok(None);
    };
    let query = compiler.condition(text, tree(archive, &breakpoint.tree)?)?;
    if query.expr.draws() {
        return Err(message!("debug-condition-draws", condition = plain(text)));
    }
    Ok(Some(Packed(query)))
}
