//! The trees of LimboAI, in Godot's `.tres` and `.tscn` files.

mod actions;
mod composites;
mod custom;
mod decorators;
mod document;
mod finder;
mod formulas;
mod markup;
mod parameters;
mod plan;
mod project;
mod properties;
mod script;
mod scripts;
mod subtrees;
mod task;
mod tree;
mod values;
mod variables;
mod variant;

use arbory_messages::message;
use encoding_rs::UTF_8;
use finder::Finder;
use project::Project;
use scripts::Scripts;
use tree::Converter;
use variant::Cursor;

use crate::Problem;
use crate::draft::Draft;
use crate::source::{Companions, Format, Include};

/// How much of a file's start holds its type.
const HEAD_BYTES: usize = 256;

/// Whether it starts as a resource or a scene does.
pub(crate) fn is_godot(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    cursor.eat('[') && matches!(cursor.word(), "gd_resource" | "gd_scene")
}

/// Whether a resource or a scene is a tree or holds one. Referring to one is not enough.
pub(crate) fn has_trees(text: &str) -> bool {
    text.lines().any(|line| starts(line, "BehaviorTree"))
}

fn starts(line: &str, class: &str) -> bool {
    let line = line.trim_start();
    (line.starts_with("[gd_resource") || line.starts_with("[sub_resource"))
        && line.replace([' ', '\t'], "").contains(&format!("type=\"{class}\""))
}

/// Whether it is a script or a plan, to which a tree may refer.
pub(crate) fn is_companion(name: &str, bytes: &[u8]) -> bool {
    let head = decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
    name.ends_with(".gd")
        || name.ends_with(".cs")
        || head.starts_with("[gd_resource")
            && head.lines().take(1).any(|it| starts(it, "BlackboardPlan"))
}

/// Whether it is a resource in binary form, which may be compressed.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RSRC") || bytes.starts_with(b"RSCC")
}

pub(crate) fn is_binary_tree(bytes: &[u8]) -> bool {
    // Its type follows the magic, five numbers and the type's length.
    is_binary(bytes) && bytes.get(28..).is_some_and(|it| it.starts_with(b"BehaviorTree\0"))
}

/// The problem with a companion that was named, and has no tree to come with.
pub(crate) fn without_trees(name: &str) -> Problem {
    let help = message!("import-limbo-with-trees");
    Problem::new("unknown-format", message!("import-unknown-format"), help).in_file(name)
}

fn decode(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.replace("\r\n", "\n")
}

pub(crate) fn convert(
    draft: &mut Draft,
    companions: &Companions,
    include: Include<'_>,
    problems: &mut Vec<Problem>,
) {
    let sources = draft.sources.iter().filter(|it| it.format == Format::LimboAi);
    let mut finder = Finder::new(sources.map(|it| it.name.clone()).collect(), companions, include);
    let project = Project::read(draft, &mut finder, problems);
    Converter::new(&project, Scripts::new(finder), draft).add_trees(problems);
}
