//! Parses the files, follows their includes, and settles each one's version.

use arbory_messages::message;

use super::conditions::SCRIPTS;
use super::includes::Finder;
use super::xml::{self, Element};
use crate::Problem;
use crate::draft::{Draft, Origin};
use crate::report::quote;
use crate::source::{Format, Include};

#[derive(Debug, Default)]
pub(super) struct Document {
    /// Empty for a source that is bad or in another format.
    pub root: Element,
    /// The outermost elements that follow the root, which the library does not read.
    pub after_root: Vec<Element>,
    pub is_version_4: bool,
    /// The positions of the sources that it includes.
    pub includes: Vec<usize>,
    /// The line of each include.
    lines: Vec<u32>,
    is_bad: bool,
}

pub(super) fn origin(file: usize, element: &Element) -> Origin {
    Origin { file, line: element.line, text: element.tag.as_str().into() }
}

/// A document for each source, once the included files have been added to those.
pub(super) fn load(
    draft: &mut Draft,
    include: Include<'_>,
    problems: &mut Vec<Problem>,
) -> Vec<Document> {
    let (mut finder, mut documents) = (Finder::new(draft, include), Vec::new());
    while documents.len() < draft.sources.len() {
        documents.push(read(draft, documents.len(), &mut finder, problems));
    }
    refuse_circles(draft, &mut documents, problems);
    refuse_includers_of_bad_files(draft, &mut documents, problems);
    // A file that states no version has that of the files that include it.
    let mut pending: Vec<usize> = (0..documents.len()).collect();
    while let Some(file) = pending.pop() {
        for index in 0..documents[file].includes.len() {
            let (is_version_4, included) =
                (documents[file].is_version_4, documents[file].includes[index]);
            let document = &mut documents[included];
            if is_version_4 && !document.is_version_4 && document.root.get("BTCPP_format").is_none()
            {
                document.is_version_4 = true;
                pending.push(included);
            }
        }
    }
    documents
}

fn read(
    draft: &mut Draft,
    file: usize,
    finder: &mut Finder<'_>,
    problems: &mut Vec<Problem>,
) -> Document {
    let (source, bad) = (&draft.sources[file], Document { is_bad: true, ..Document::default() });
    if draft.is_left_out(source) {
        return bad;
    } else if source.format != Format::Btcpp {
        return Document::default();
    }
    let parsed = match &source.fault {
        Some(fault) => Err(fault.clone()),
        None => xml::parse(&source.text).map_err(|(problem, line)| problem.at(&source.name, line)),
    };
    let Ok((root, after_root)) = parsed.map_err(|problem| problems.push(problem)) else {
        return bad;
    };
    let mut document = Document { is_version_4: is_version_4(&root), ..Document::default() };
    for element in root.children_named("include") {
        match finder.find(draft, file, element) {
            Ok(included) => {
                document.includes.push(included);
                document.lines.push(element.line);
            }
            Err(problem) => {
                document.is_bad = true;
                problems.push(draft.place(problem, &origin(file, element)));
            }
        }
    }
    Document { root, after_root, ..document }
}

/// Version 3 states no version, and version 4 need not.
fn is_version_4(root: &Element) -> bool {
    if let Some(format) = root.get("BTCPP_format") {
        return !format.trim().starts_with(['1', '2', '3']);
    }
    root.children_named("BehaviorTree").flat_map(Element::all).any(|element| {
        let has = |name: &str| element.get(name).is_some();
        ["SequenceWithMemory", "ScriptCondition"].contains(&element.name.as_str())
            || element.name == "Script" && has("code")
            || element.name == "Parallel" && has("success_count")
            || has("_autoremap")
            || SCRIPTS.iter().any(|name| has(name))
    })
}

/// Finds one include of each circle.
fn refuse_circles(draft: &Draft, documents: &mut [Document], problems: &mut Vec<Problem>) {
    let includes: Vec<Vec<usize>> = documents.iter().map(|it| it.includes.clone()).collect();
    let mut is_done = vec![false; documents.len()];
    for file in crate::calls::callees_first(&includes) {
        if let Some(index) = includes[file].iter().position(|&included| !is_done[included]) {
            let name = quote(&draft.sources[includes[file][index]].name);
            let message = message!("import-circular-include", name = name);
            let problem =
                Problem::new("include", message, message!("import-circular-include-help"));
            problems.push(problem.at(&draft.sources[file].name, documents[file].lines[index]));
            documents[file].is_bad = true;
        }
        is_done[file] = true;
    }
}

/// The library would not load such a file, and its calls could go to the wrong trees here.
fn refuse_includers_of_bad_files(
    draft: &Draft,
    documents: &mut [Document],
    problems: &mut Vec<Problem>,
) {
    let mut includers = vec![Vec::new(); documents.len()];
    for (file, document) in documents.iter().enumerate() {
        for (&included, &line) in document.includes.iter().zip(&document.lines) {
            includers[included].push((file, line));
        }
    }
    let mut pending: Vec<usize> = (0..documents.len()).filter(|&it| documents[it].is_bad).collect();
    while let Some(bad) = pending.pop() {
        for &(file, line) in &includers[bad] {
            if !std::mem::replace(&mut documents[file].is_bad, true) {
                let name = quote(&draft.sources[bad].name);
                let message = message!("import-bad-include", name = name);
                let problem = Problem::new("include", message, message!("import-bad-include-help"));
                problems.push(problem.at(&draft.sources[file].name, line));
                pending.push(file);
            }
        }
    }
}
