use arbory_messages::message;
use arbory_runtime::blob::KeyData;
use arbory_runtime::{Scope, TreeId, TreeKind};

use super::fields::{Fields, unknown_word, whole_number};
use super::value::{Typed, is_type, number};
use super::was;
use crate::asset::{KeyAsset, Literal, NodeAsset, Pin, Setting, Spanned, TreeAsset};
use crate::diagnostic::closest;
use crate::text::errors::Errors;
use crate::text::syntax::Node;

pub(super) fn read(node: Node, flawed: bool, errors: &mut Errors) -> Option<TreeAsset> {
    let before = errors.count();
    let mut fields = Fields::new(node, "tree hero { Root { NoOp } }", errors);
    let name = fields.text_argument(message!("read-a-name"));
    let id = fields.property("id").and_then(|id| tree_id(&id, fields.errors));
    let kind = fields.word_property("kind", TreeKind::ALL, TreeKind::word);
    let fits = fields.text_property("fits");
    fields.text_property("note");
    let parts = fields.block().unwrap_or_default();
    fields.finish();

    let mut tree = TreeAsset {
        kind: kind.map(|kind| kind.value).unwrap_or_default(),
        fits,
        ..TreeAsset::new(name.clone().unwrap_or_else(|| String::new().into()), id)
    };
    for part in parts {
        match section(&part) {
            Some(section) => read_section(section, part, &mut tree, errors),
            None => tree.nodes.push(read_node(part, errors)),
        }
    }
    tree.broken = flawed || errors.count() > before;
    blame(&name?.value, errors, before);
    Some(tree)
}

/// Puts the errors since a count down to a tree.
pub(super) fn blame(tree: &str, errors: &mut Errors, before: usize) {
    // Each error would hold its own copy of an absurdly long name.
    if tree.len() <= 1024 {
        errors.since(before).iter_mut().for_each(|error| error.tree = Some(tree.into()));
    }
}

/// Which part of a tree this is meant as, even if misspelt; `None` for a node.
pub fn section(part: &Node) -> Option<&'static str> {
    let section = closest(&part.name.value, ["blackboard", "layout"])?;
    let first = part.children().first().map(|line| line.name.value.as_str());
    (section == part.name.value || first.is_some_and(|word| word == "at" || is_type(word)))
        .then_some(section)
}

fn read_section(section: &'static str, part: Node, tree: &mut TreeAsset, errors: &mut Errors) {
    if part.name.value != section {
        unknown_word(
            &part.name.value,
            part.name.span,
            message!("read-a-tree-part"),
            &[section],
            errors,
        );
    }
    let layout = section == "layout";
    let example = if layout { "layout { at 3 120 80 }" } else { "blackboard { float hp 100.0 }" };
    let mut fields = Fields::new(part, example, errors);
    let lines = fields.block().unwrap_or_default();
    fields.finish();
    for line in lines {
        if layout {
            tree.layout.extend(read_pin(line, errors));
            continue;
        }
        // Both words, since `hp float` for `float hp` is an easy slip.
        let first = Some(line.name.value.as_str()).filter(|word| !is_type(word));
        let names = [first, line.subject()].map(|name| name.map(String::from));
        match read_key(line, errors) {
            Some(key) => tree.keys.push(key),
            None => tree.unreadable_keys.extend(names.into_iter().flatten()),
        }
    }
}

pub(super) fn tree_id(setting: &Setting, errors: &mut Errors) -> Option<Spanned<TreeId>> {
    if setting.value == Literal::Int(0) {
        return None;
    }
    let id = whole_number(setting, message!("read-a-tree-id"), 1..=u64::MAX >> 1, errors)?;
    Some(Spanned { value: TreeId::new(id.value)?, span: id.span })
}

fn node_id(setting: &Setting, errors: &mut Errors) -> Option<Spanned<u32>> {
    let id = whole_number(setting, message!("read-a-node-id"), 1..=u32::MAX.into(), errors)?;
    Some(Spanned { value: id.value as u32, span: id.span })
}

fn read_key(line: Node, errors: &mut Errors) -> Option<KeyAsset> {
    let before = errors.count();
    let mut fields = Fields::new(line, "float hp 100.0 scope=local", errors);
    let mut typed = Typed::read(fields.word.clone(), &mut fields)?;
    let name = fields.text_argument(message!("read-a-key-name"))?;
    let scope = fields.word_property("scope", Scope::ALL, Scope::word);
    typed.read_default(&mut fields);
    let was = was::read(&mut fields);
    fields.text_property("note");
    fields.finish();
    let scope = scope.map(|scope| scope.value).unwrap_or_default();
    let Typed { ty, default, named } = typed;
    let key = KeyData { was, ..KeyData::new(name.value, ty, scope, default) };
    (errors.count() == before).then_some(KeyAsset { key, span: name.span, named })
}

fn read_pin(line: Node, errors: &mut Errors) -> Option<Pin> {
    if line.name.value != "at" {
        unknown_word(
            &line.name.value,
            line.name.span,
            message!("read-a-pin-word"),
            &["at"],
            errors,
        );
        return None;
    }
    let mut fields = Fields::new(line, "at 3 120 80", errors);
    let node = node_id(&fields.argument(message!("read-a-node-id"))?, fields.errors);
    let position =
        [fields.argument(message!("read-x-and-y"))?, fields.argument(message!("read-a-y"))?].map(
            |setting| {
                let number = number(&setting.value).filter(|number| number.is_finite());
                if number.is_none() {
                    let help = message!("read-write-like", example = "at 3 120 80");
                    fields.errors.add("bad-value", setting.span, message!("read-position"), help);
                }
                number
            },
        );
    fields.finish();
    Some(Pin { node: node?, x: position[0]?, y: position[1]? })
}

/// The parser has bounded the depth of this recursion.
fn read_node(mut node: Node, errors: &mut Errors) -> NodeAsset {
    let children = node.block.take().unwrap_or_default();
    let mut asset = read_head(node, errors);
    asset.children.reserve_exact(children.len());
    for child in children {
        asset.children.push(read_node(child, errors));
    }
    asset
}

fn read_head(node: Node, errors: &mut Errors) -> NodeAsset {
    let before = errors.count();
    let mut fields = Fields::new(node, "Wait id=2 seconds=1.0", errors);
    let asset = NodeAsset {
        id: fields.property("id").and_then(|id| node_id(&id, fields.errors)),
        name: fields.text_property("name").map(|name| name.value),
        note: fields.text_property("note").map(|note| note.value),
        arguments: fields.other_arguments(),
        properties: fields.other_properties(),
        kind: fields.word,
        children: Vec::new(),
    };
    let id = asset.id.as_ref().map(|id| id.value);
    errors.since(before).iter_mut().for_each(|error| error.node = id);
    asset
}
