//! The JSON of Behavior3's editor and libraries.

mod built_ins;
mod document;
mod json;
mod tree;

use std::collections::HashMap;

use arbory_messages::{Message, message};
use arbory_runtime::{Sort, limits};
use built_ins::BuiltIn;
use document::{Document, Reader, Spec, TreeSpec};
use json::Json;
use tree::{Converter, TooDeep};

use crate::draft::{Direction, Draft, Model, Port, Tree, append};
use crate::expr::Expr;
use crate::report::{list, list_if_any, quote};
use crate::source::Format;
use crate::{Problem, RemarkKind};

pub(crate) fn recognises(text: &str) -> bool {
    // JSON has no comments or fences, but a file with them was still meant to be imported.
    let is_preamble =
        |line: &&str| line.is_empty() || line.starts_with("//") || line.starts_with("```");
    let first = text.lines().map(str::trim).find(|line| !is_preamble(line));
    if !first.is_some_and(|line| line.starts_with(['{', '['])) {
        return false;
    }
    let has = |name: &str| text.contains(&format!("\"{name}\""));
    match Json::parse(text) {
        Ok(json) => document::is_one(json),
        Err(_) => {
            ["custom_nodes", "selectedTree", "camera_x"].into_iter().any(has)
                || ["title", "root", "nodes"].into_iter().all(has)
        }
    }
}

pub(crate) fn convert(draft: &mut Draft, problems: &mut Vec<Problem>) {
    // Copies, since the draft changes while the documents borrow their texts.
    let sources = draft.sources.iter().enumerate();
    let sources =
        sources.filter(|(_, it)| it.format == Format::Behavior3 && !draft.is_left_out(it));
    let sources: Vec<_> =
        sources.map(|(file, it)| (file, it.name.clone(), it.text.clone())).collect();
    let read = sources.iter().map(|(file, name, text)| Reader::read(*file, name, text));
    let documents: Vec<_> = read.filter_map(|it| it.map_err(|it| problems.push(it)).ok()).collect();
    let project = Project::new(&documents, draft.trees.len());
    for document in &documents {
        document.projects.iter().for_each(|spec| add_comments(draft, spec));
        document.custom_nodes.iter().for_each(|spec| add_model(draft, spec));
        for tree in &document.trees {
            if let Err(TooDeep(origin)) = add_tree(draft, &project, tree) {
                let message = message!("import-deep-tree", limit = limits::DEPTH);
                let problem = Problem::new("limit", message, message!("import-nest-less"));
                problems.push(draft.place(problem, &origin));
            }
        }
    }
}

/// What a name stands for in one file, or with `None` in the first that has it.
struct Index<'a, T>(HashMap<(Option<usize>, &'a str), T>);

impl<'a, T: Copy> Index<'a, T> {
    fn add(&mut self, name: &'a str, spec: &Spec<'_>, meaning: T) {
        for file in [Some(spec.origin.file), None] {
            self.0.entry((file, name)).or_insert(meaning);
        }
    }

    fn get(&self, node: &'a Spec<'_>) -> Option<T> {
        let in_file = |file| self.0.get(&(file, node.name.as_str())).copied();
        in_file(Some(node.origin.file)).or_else(|| in_file(None))
    }
}

/// What the names of nodes refer to.
struct Project<'a> {
    /// Each tree's position in the draft, and its title.
    by_id: Index<'a, (usize, &'a str)>,
    by_title: Index<'a, (usize, &'a str)>,
    models: Index<'a, &'a Spec<'a>>,
}

impl<'a> Project<'a> {
    fn new(documents: &'a [Document<'a>], first_tree: usize) -> Self {
        let [mut by_id, mut by_title] = [(); 2].map(|()| Index(HashMap::new()));
        let trees = documents.iter().flat_map(|it| &it.trees);
        for (position, TreeSpec { spec, .. }) in (first_tree..).zip(trees) {
            by_id.add(&spec.id, spec, (position, spec.title.as_str()));
            by_title.add(&spec.title, spec, (position, spec.title.as_str()));
        }
        let mut models = Index(HashMap::new());
        for spec in documents.iter().flat_map(|it| &it.custom_nodes) {
            models.add(&spec.name, spec, spec);
        }
        Self { by_id, by_title, models }
    }

    fn callee(&self, node: &'a Spec<'_>) -> Option<(usize, &'a str)> {
        let is_call = node.category == "tree";
        let by_id = self.by_id.get(node).filter(|_| is_call || self.model(node).is_none());
        by_id.or_else(|| self.by_title.get(node).filter(|_| is_call))
    }

    fn model(&self, node: &'a Spec<'_>) -> Option<&'a Spec<'a>> {
        self.models.get(node).filter(|model| model.category != "tree")
    }
}

fn add_comments(draft: &mut Draft, project: &Spec<'_>) {
    let mut comments =
        vec![project.name.clone(), project.title.clone(), project.description.clone()];
    if let Some(message) = foreign(project) {
        comments.push(project.foreign.spelt());
        draft.remark(RemarkKind::Changed, &project.origin, message);
    }
    comments.retain(|it| !it.is_empty());
    draft.sources[project.origin.file].comments.extend(comments);
}

fn add_model(draft: &mut Draft, spec: &Spec<'_>) {
    // Some editors list the library's nodes, or the trees, among the custom ones.
    if BuiltIn::of(spec).is_some() || matches!(&*spec.category, "tree" | "root") {
        return;
    }
    let mut doc = if spec.title == spec.name { String::new() } else { spec.title.clone() };
    append(&mut doc, &spec.description);
    if let Some(message) = foreign(spec) {
        append(&mut doc, &spec.foreign.spelt());
        draft.remark(RemarkKind::Changed, &spec.origin, message);
    }
    let port = |(name, default): &(String, Json<'_>)| Port {
        name: name.clone(),
        direction: Direction::In,
        ty: None,
        default: Some(value(*default)).filter(|it| !it.is_blank()),
        doc: String::new(),
    };
    let (name, ports) = (spec.name.clone(), spec.properties.0.iter().map(port).collect());
    let sort = sort(spec).unwrap_or(Sort::Action);
    draft.models.push(Model { name, sort, doc, ports, origin: spec.origin.clone() });
}

fn add_tree(draft: &mut Draft, project: &Project<'_>, tree: &TreeSpec<'_>) -> Result<(), TooDeep> {
    let ((top, drafts), spec) = (Converter::branches(project, tree, draft)?, &tree.spec);
    let stem = draft.sources[spec.origin.file].stem();
    let name = if spec.title.is_empty() { stem } else { &spec.title }.to_owned();
    let mut note = spec.description.clone();
    if !spec.properties.0.is_empty() {
        append(&mut note, &format!("Properties: {}", spec.properties.spelt()));
        let (name, names) = (quote(&name), list(spec.properties.names()));
        let message = message!("import-b3-tree-properties", name = name, names = names);
        draft.remark(RemarkKind::Changed, &spec.origin, message);
    }
    if let Some(message) = foreign(spec) {
        append(&mut note, &spec.foreign.spelt());
        draft.remark(RemarkKind::Changed, &spec.origin, message);
    }
    let tree = Tree::new(name, spec.origin.clone(), top);
    draft.trees.push(Tree { note, drafts, ..tree });
    Ok(())
}

fn sort(spec: &Spec<'_>) -> Option<Sort> {
    Sort::from_word(&spec.category).filter(|&sort| sort != Sort::Instant)
}

/// A property's value. Uses that mix numbers with text all become text, so nothing is lost.
fn value(json: Json<'_>) -> Expr {
    match json.string() {
        _ if json.is_nested() => Expr::Text(json.one_line()),
        _ if json.is_empty() => Expr::Loose(String::new()),
        Some(text) => Expr::Text(text),
        None => Expr::Loose(json.one_line()),
    }
}

/// What the report says of members that the format does not have.
fn foreign(spec: &Spec<'_>) -> Option<Message> {
    let names = list_if_any(spec.foreign.names())?;
    Some(message!("import-b3-foreign", names = names))
}
