//! The XML of BehaviorTree.CPP and Groot, versions 3 and 4.

mod branch;
mod built_ins;
mod callees;
mod conditions;
mod controls;
mod convert;
mod decorators;
mod documents;
mod includes;
mod leaves;
mod loops;
mod models;
mod project;
mod script;
mod xml;

use arbory_messages::message;
use convert::Converter;
use documents::{Document, origin};
use project::{Meaning, Project};
use xml::Element;

use crate::draft::{Draft, Tree, append};
use crate::report::quote;
use crate::source::Include;
use crate::{Problem, RemarkKind, calls};

/// Each use gets its own copy of some defaults, so a small file could ask for very many.
const MOST_DEFAULTS: usize = 1 << 20;

pub(crate) fn recognises(text: &str) -> bool {
    let signs = [
        "<BehaviorTree",
        "<TreeNodesModel",
        "BTCPP_format",
        "main_tree_to_execute",
        "<include path",
    ];
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with('<')
        && signs.iter().any(|sign| text.contains(sign))
        && xml::first_name(text).map_or_else(|| text.contains("<root"), |name| name == "root")
}

pub(crate) fn convert(draft: &mut Draft, include: Include<'_>, problems: &mut Vec<Problem>) {
    let documents = documents::load(draft, include, problems);
    if !problems.is_empty() {
        return;
    }
    let project = Project::new(&documents, draft);
    draft.constants.extend(project.constants.iter().map(|&name| name.into()).zip(1..));
    let callees = project.trees.iter().map(|tree| {
        let callees =
            tree.element.all().skip(1).filter_map(|it| match project.meaning(tree.file, it) {
                Meaning::Call(_, callee) | Meaning::Game(_, _, callee) => Some(callee?.tree),
                Meaning::BuiltIn(..) => None,
            });
        callees.collect()
    });
    let (first_tree, mut defaults_left) = (draft.trees.len(), MOST_DEFAULTS);
    let (mut converted, mut trees) = (vec![None; project.trees.len()], Vec::new());
    for index in calls::callees_first(&callees.collect::<Vec<_>>()) {
        let definition = &project.trees[index];
        let converter = Converter {
            project: &project,
            draft,
            file: definition.file,
            first_tree,
            converted: &converted,
            helpers: Vec::new(),
            defaults_left: &mut defaults_left,
        };
        let (tree, traits) = converter.tree(&definition.name, definition.element);
        if defaults_left == 0 {
            let message = message!("import-many-defaults");
            let problem = Problem::new("limit", message, message!("import-fewer-at-a-time"));
            return problems.push(draft.place(problem, &tree.origin));
        }
        converted[index] = Some(traits);
        trees.push((index, tree));
    }
    trees.sort_by_key(|(index, _)| *index);
    let mut trees = trees.into_iter().map(|(_, tree)| tree).peekable();
    for (file, document) in documents.iter().enumerate() {
        let own = std::iter::from_fn(|| trees.next_if(|tree| tree.origin.file == file)).collect();
        add_file(draft, file, document, own);
    }
}

/// Adds a file's trees, and finds a place for what it has beside them and its models.
fn add_file(draft: &mut Draft, file: usize, document: &Document, mut trees: Vec<Tree>) {
    let mut note = document.root.note();
    for element in &document.root.children {
        match element.name.as_str() {
            "include" => append(&mut note, &element.note()),
            name if name == "BehaviorTree" || models::is_list_of_models(element) => {}
            _ => {
                keep_as_comment(draft, file, element);
                let message = message!("import-unread-element");
                draft.remark(RemarkKind::Unconverted, &origin(file, element), message);
            }
        }
    }
    for element in &document.after_root {
        keep_as_comment(draft, file, element);
        let trees = element.children_named("BehaviorTree");
        for element in [element].into_iter().chain(trees) {
            let name =
                element.get("ID").map_or_else(|| format!("<{}>", element.name), String::from);
            let message = message!("import-after-root", name = quote(&name));
            draft.remark(RemarkKind::Unconverted, &origin(file, element), message);
        }
    }
    let main = document.root.get("main_tree_to_execute");
    let main = trees.iter().position(|tree| Some(tree.name.as_str()) == main);
    match trees.get_mut(main.unwrap_or(0)) {
        Some(tree) => {
            append(&mut note, &tree.note);
            (tree.note, tree.is_main) = (note, main.is_some());
        }
        None => draft.sources[file].comments.extend(xml::words(&note)),
    }
    draft.trees.append(&mut trees);
}

fn keep_as_comment(draft: &mut Draft, file: usize, element: &Element) {
    let text = element.all().flat_map(|it| [it.tag.clone(), it.note()]);
    draft.sources[file].comments.extend(text.filter(|it| !it.is_empty()));
}
