//! From a draft to tree files that are known to compile.

use std::collections::{HashMap, HashSet};

use arbory_compiler::Diagnostic;
use arbory_compiler::asset::Project;
use arbory_compiler::files::{Formatted, IdFactory, Loaded, Sources};
use arbory_messages::message;

use crate::destination::Destination;
use crate::draft::{Draft, Origin};
use crate::leaves::Leaves;
use crate::signatures::Signatures;
use crate::write::{Contents, Writer, declare};
use crate::{Problem, Remark, RemarkKind, TreeFile, calls, keys, names, node_ids, types};

pub(crate) fn finish(
    mut draft: Draft,
    destination: &Destination,
    factory: &IdFactory,
) -> Result<(Vec<TreeFile>, Vec<Remark>), Vec<Problem>> {
    let order = calls::settle(&mut draft);
    calls::fit_loops(&mut draft.trees, &order);
    let mut trees = order.clone();
    trees.sort_unstable();

    let (sources, labels) = (sources_with_content(&draft, &trees), names::labels(&draft));
    report_files_without_content(&mut draft, &sources);
    let wanted: Vec<&str> = sources.iter().map(|&source| labels[source].as_str()).collect();
    let (file_names, neighbours) = destination.make_room(&wanted)?;
    names::name_trees(&mut draft, &trees, &labels, neighbours.tree_names());

    let existing = neighbours.declarations();
    let signatures = Signatures::new(&mut draft, &trees, &existing);
    let boards = keys::boards(&mut draft, &order, &signatures).map_err(|it| vec![it])?;
    let types = types::infer(&draft, &trees, &boards, &signatures, &existing);
    let declarations = declare(&mut draft, &signatures, &types, &existing);
    let leaves = Leaves::new(&mut draft, &trees, &declarations, &neighbours);

    let tree_names: Vec<&str> = trees.iter().map(|&it| draft.trees[it].name.as_str()).collect();
    let mut ids = vec![None; draft.trees.len()];
    let mut contents = vec![Contents::default(); draft.sources.len()];
    for (&tree, id) in
        trees.iter().zip(neighbours.ids(&tree_names, factory).map_err(|it| vec![it])?)
    {
        ids[tree] = Some(id);
        contents[draft.trees[tree].origin.file].trees.push(tree);
    }
    for (index, signature) in signatures.all.iter().enumerate() {
        contents[signature.origin.file].declarations.push(index);
    }

    let mut report = std::mem::take(&mut draft.report);
    let (draft, signatures, declarations) = (&draft, &signatures, &declarations[..]);
    let writer = Writer {
        draft,
        signatures,
        declarations,
        leaves: &leaves,
        boards: &boards,
        types: &types,
        ids: &ids,
    };
    let (mut files, mut origins) = (Vec::new(), HashMap::new());
    for (source, name) in sources.into_iter().zip(file_names) {
        let written = writer.file(source, &contents[source]);
        let trees = contents[source].trees.iter().map(|&tree| draft.trees[tree].name.clone());
        origins.extend(trees.clone().zip(written.origins));
        report.extend(written.remarks);
        let source = draft.sources[source].name.clone();
        files.push(TreeFile { name, text: written.text, source, trees: trees.collect() });
    }
    check_and_format(&mut files, &neighbours.replaced, factory).map_err(|errors| {
        errors.into_iter().map(|error| explain(error, &files, &origins, draft)).collect::<Vec<_>>()
    })?;
    report.sort_by_cached_key(|it| {
        (it.file.clone(), it.line, it.kind, it.message.to_string(), it.original.clone())
    });
    report.dedup();
    Ok((files, report))
}

/// Those that have a tree, the first model of a node, or comments.
fn sources_with_content(draft: &Draft, trees: &[usize]) -> Vec<usize> {
    let mut has_content: Vec<bool> =
        draft.sources.iter().map(|it| !it.comments.is_empty()).collect();
    let mut modelled = names::Names::default();
    for model in &draft.models {
        has_content[model.origin.file] |= modelled.take(&model.name);
    }
    for &tree in trees {
        has_content[draft.trees[tree].origin.file] = true;
    }
    (0..has_content.len()).filter(|&source| has_content[source]).collect()
}

/// Names each file that gives no tree file, unless the report says that its trees were merged.
fn report_files_without_content(draft: &mut Draft, with_content: &[usize]) {
    let with_trees = draft.trees.iter().map(|tree| tree.origin.file);
    let named: HashSet<usize> = with_trees.chain(with_content.iter().copied()).collect();
    for file in 0..draft.sources.len() {
        if !named.contains(&file) && !draft.is_left_out(&draft.sources[file]) {
            let message = message!("import-no-content");
            draft.remark(RemarkKind::Merged, &Origin { file, line: 1, text: "".into() }, message);
        }
    }
}

/// Also gives the nodes their lasting ids. Until now they are counted, so that errors can be placed.
fn check_and_format(
    files: &mut [TreeFile],
    replaced: &Project,
    factory: &IdFactory,
) -> Result<(), Vec<Diagnostic>> {
    let loaded = Loaded::new(Sources::from_texts(files.iter().map(|it| (&it.name, &it.text))));
    let mut errors: Vec<_> = loaded.diagnostics.into_iter().filter(Diagnostic::is_error).collect();
    if errors.is_empty() {
        errors = apply(loaded.sources.format_renumbered(factory), files);
    }
    // Ids of another length change the layout.
    if errors.is_empty() && node_ids::keep(files, replaced) {
        let sources = Sources::from_texts(files.iter().map(|it| (&it.name, &it.text)));
        errors = apply(sources.format(factory), files);
    }
    // What is past a limit is not read, which other errors follow from.
    if errors.iter().any(|error| error.code == "limit") {
        errors.retain(|error| error.code == "limit");
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// Takes the formatted texts, and gives the errors.
fn apply(formatted: Formatted<'_>, files: &mut [TreeFile]) -> Vec<Diagnostic> {
    for (file, text) in formatted.changes {
        files[file.0 as usize].text = text;
    }
    formatted.errors
}

/// Takes an error in a new file back to the place that it was made from.
fn explain(
    error: Diagnostic,
    files: &[TreeFile],
    origins: &HashMap<String, Vec<Origin>>,
    draft: &Draft,
) -> Problem {
    let problem = match error.code {
        "limit" => Problem::new(
            "limit",
            message!("import-once-converted", problem = error.message),
            error.help,
        ),
        _ => Problem::new(
            "import-bug",
            message!("import-bug", problem = error.message),
            message!("import-bug-help"),
        ),
    };
    let nodes = error.tree.and_then(|tree| origins.get(&tree));
    let position = error.node.map_or(0, |id| id.saturating_sub(1) as usize);
    match (nodes.and_then(|it| it.get(position)), files.get(error.span.file.0 as usize)) {
        (Some(origin), _) => draft.place(problem, origin),
        (None, Some(file)) => problem.in_file(&file.source),
        (None, None) => problem,
    }
}
