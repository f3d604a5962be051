//! Compiling a Godot project's tree files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use arbory::{Blob, Crowd, Declaration, Sort, TreeId};
use arbory_compiler::asset::{DeclarationAsset, NodeAsset, Project, Span};
use arbory_compiler::files::{IdFactory, Sources};
use arbory_compiler::{CompiledTree, Diagnostic, compile};
use arbory_messages::{Language, Message, message, quote};
use arbory_runtime::blob::Target;
use godot::prelude::*;

use crate::output::print_at;
use crate::stage::Godot;

pub struct Folder {
    pub root: PathBuf,
    /// The scripts' declarations, as the plugin last wrote them for other tools.
    pub generated: String,
    pub language: Language,
}

impl Folder {
    /// The file of a span, as Godot names it.
    fn file_of(&self, sources: &Sources, span: Span) -> Option<String> {
        let path = Path::new(sources.file(span.file).filter(|_| span != Span::NONE)?.name());
        let parts =
            path.strip_prefix(&self.root).unwrap_or(path).iter().map(|it| it.to_string_lossy());
        Some(format!("res://{}", Vec::from_iter(parts).join("/")))
    }

    pub fn words(&self, diagnostic: &Diagnostic) -> String {
        diagnostic.message.clone().with_remedy(diagnostic.help.clone()).text(self.language)
    }

    /// Prints it, and gives what it printed.
    fn print(&self, sources: &Sources, diagnostic: &Diagnostic) -> String {
        let file = self.file_of(sources, diagnostic.span).unwrap_or("res://".into());
        let (line, text) =
            (sources.place(diagnostic.span).map_or(0, |it| it.start.line), self.words(diagnostic));
        print_at((&file, line), &text, diagnostic.is_error());
        format!("{file}:{line}: {text}")
    }

    /// Leaves out the generated file, which may be older than the scripts.
    fn read(&self, sources: &Sources) -> (Project, Vec<Diagnostic>) {
        let is_kept = |span| self.file_of(sources, span).as_ref() != Some(&self.generated);
        let (mut project, mut errors) = sources.read();
        project.declarations.retain(|it| is_kept(it.span));
        project.enums.retain(|it| is_kept(it.span));
        errors.retain(|it| is_kept(it.span) && it.code != "no-files");
        (project, errors)
    }

    pub fn load(&self, crowd: &mut Crowd<Godot>) -> VarDictionary {
        let sources = Sources::from_paths([&self.root]);
        let (mut project, mut diagnostics) = self.read(&sources);
        let scripted =
            BTreeSet::from_iter(crowd.registry().nodes().declarations().map(|it| it.name.clone()));
        // They come first, so that a clash is reported in the tree file.
        project
            .declarations
            .splice(..0, crowd.registry().nodes().declarations().map(|it| it.clone().into()));
        let compilation = compile(&project);
        diagnostics.extend(compilation.diagnostics);
        diagnostics.extend(unscripted(&project, &compilation.trees, &scripted));

        let mut blobs = runnable(compilation.trees, &scripted);
        let present = BTreeSet::from_iter(blobs.iter().map(Blob::id));
        let names = BTreeSet::from_iter(blobs.iter().map(|it| it.name().to_owned()));
        // A broken tree keeps running as it last was.
        let is_whole = !diagnostics.iter().any(Diagnostic::is_error);
        let gone = crowd
            .registry()
            .trees()
            .filter(|it| !present.contains(&it.id()) && (is_whole || names.contains(it.name())));
        let gone = Vec::from_iter(gone.map(Blob::id));
        blobs.retain(|new| {
            crowd.registry().get(new.id()).is_none_or(|old| old.hash() != new.hash())
        });
        if let Err(error) = crowd.registry_mut().update(blobs, gone) {
            let help = message!("godot-refused-help");
            diagnostics.push(Diagnostic::error("refused", Span::NONE, Message::from(&error), help));
        }

        // The tree editor shows the warnings.
        let errors = diagnostics.iter().filter(|it| it.is_error());
        let errors =
            PackedStringArray::from_iter(errors.map(|it| GString::from(&self.print(&sources, it))));
        let mut files = BTreeMap::<_, PackedStringArray>::new();
        for tree in &project.trees {
            files
                .entry(self.file_of(&sources, tree.name.span).unwrap_or_default())
                .or_default()
                .push(&*tree.name.value);
        }
        let mut by_file = VarDictionary::new();
        files.iter().for_each(|(file, trees)| by_file.set(file.as_str(), trees));
        vdict! { "files" => &by_file, "errors" => &errors }
    }

    pub fn fill_in_ids(&self) {
        let sources = Sources::from_paths([&self.root]);
        let (project, errors) = self.read(&sources);
        let lacking = project.trees.iter().filter(|tree| {
            tree.id.is_none() || (tree.variant.is_none() && tree.nodes.iter().any(lacks_id))
        });
        if errors.is_empty() && lacking.count() > 0 {
            let written = sources.format(&IdFactory::for_this_user()).write();
            written.err().iter().flatten().for_each(|it| _ = self.print(&sources, it));
        }
    }
}

fn lacks_id(node: &NodeAsset) -> bool {
    node.id.is_none() || node.children.iter().any(lacks_id)
}

/// An error for each node that a tree uses and that only a tree file declares.
fn unscripted(
    project: &Project,
    trees: &[CompiledTree],
    scripted: &BTreeSet<String>,
) -> Vec<Diagnostic> {
    let mut used = BTreeSet::from_iter(
        trees.iter().flat_map(|it| &it.blob.tree().game_nodes).map(|it| &it.name),
    );
    let missing = project
        .declarations
        .iter()
        .filter(|it| !scripted.contains(&it.declaration.name) && used.remove(&it.declaration.name));
    let error = |it: &DeclarationAsset| {
        let Declaration { name, sort, .. } = &it.declaration;
        let class = format!("Arbory{}{}", sort.word()[..1].to_uppercase(), &sort.word()[1..]);
        let help = match sort {
            Sort::Composite | Sort::Decorator => message!("godot-no-composite-help"),
            _ => message!("godot-no-script-help", class = class),
        };
        Diagnostic::error(
            "no-script",
            it.span,
            message!("godot-no-script", name = quote(name)),
            help,
        )
    };
    missing.map(error).collect()
}

/// Leaves out the trees that use such a node, and their callers, so that the others can run.
fn runnable(trees: Vec<CompiledTree>, scripted: &BTreeSet<String>) -> Vec<Blob> {
    let mut blobs = Vec::from_iter(trees.into_iter().map(|it| it.blob));
    blobs.retain(|it| it.tree().game_nodes.iter().all(|node| scripted.contains(&node.name)));
    loop {
        let present: BTreeSet<TreeId> = blobs.iter().map(Blob::id).collect();
        let is_met =
            |target: &Target| !matches!(target, Target::Tree { id, .. } if !present.contains(id));
        blobs.retain(|it| {
            it.tree().nodes.iter().all(|node| is_met(&node.target))
                && it.tree().values().all(|value| value.trees().all(|id| present.contains(&id)))
        });
        if blobs.len() == present.len() {
            return blobs;
        }
    }
}
