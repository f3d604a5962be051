mod recording;
mod tree;

use std::path::{Path, PathBuf};
use std::slice;

use arbory::Blob;
use arbory_compiler::files::EXTENSION;
use clap::{Args, ValueHint};

use crate::built::{export_folder, find_tree, read_blob, read_export};
use crate::console::{Console, Outcome, STRONG};
use crate::words::{brief, count, shown};

const EXAMPLES: &str = "\
Examples:
  arbory inspect export
  arbory inspect export --tree guard
  arbory inspect export/4611686018427420673.blob
  arbory inspect crash.arbrec";

/// Show what is in a blob, an export or a recording
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Inspect {
    /// A blob, a recording, an export's folder or its manifest.txt
    #[arg(value_hint = ValueHint::AnyPath)]
    path: PathBuf,
    /// Show only the tree with this name or id
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
}

impl Inspect {
    pub fn run(self, console: &mut Console) -> Outcome {
        if let Some(folder) = export_folder(&self.path) {
            let export = read_export(folder, console)?;
            if self.tree.is_none() {
                print_contents(folder, export.blobs(), console);
            }
            return self.print_trees(export.blobs(), console);
        }
        if self.path.is_dir() || self.path.to_string_lossy().ends_with(EXTENSION) {
            return Err(console.error(format_args!(
                "`{}` is not a blob or an export; make one with `arbory build PATH --out DIR`",
                shown(&self.path)
            )));
        }
        if arbory_debug::is_recording(&self.path) {
            let client = arbory_debug::Client::open(&self.path)
                .map_err(|error| console.error(format_args!("{}: {error}", shown(&self.path))))?;
            if self.tree.is_some() {
                return self.print_trees(&client.trees(), console);
            }
            recording::print(&self.path, &client, console);
            return Ok(());
        }
        let blob = read_blob(&self.path, console)?;
        self.print_trees(&[blob], console)
    }

    fn print_trees(&self, blobs: &[Blob], console: &mut Console) -> Outcome {
        let chosen = match &self.tree {
            Some(wanted) => slice::from_ref(find_tree(blobs, wanted, console)?),
            None => blobs,
        };
        let names = blobs.iter().map(|blob| (blob.id(), blob.name())).collect();
        for (position, blob) in chosen.iter().enumerate() {
            if position > 0 {
                console.line("");
            }
            tree::print(blob, &names, console);
        }
        Ok(())
    }
}

fn print_contents(folder: &Path, blobs: &[Blob], console: &mut Console) {
    let title = console.paint(STRONG, format_args!("Export {}", shown(folder)));
    let version = blobs.iter().map(Blob::version).max().unwrap_or(1);
    console.line(format_args!("{title}: format version {version}, {}", count(blobs.len(), "tree")));
    for blob in blobs {
        let nodes = count(blob.tree().nodes.len(), "node");
        console.line(format_args!("  {:>19}  {} ({nodes})", blob.id(), brief(blob.name())));
    }
    console.line("");
}
