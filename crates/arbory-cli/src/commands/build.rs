use std::path::PathBuf;

use arbory_compiler::files::{Export, Exported, Stale};
use clap::{Args, ValueHint};

use crate::console::{Console, Outcome};
use crate::project::{Paths, Problems, compile};
use crate::words::{count, listed, shown};

const EXAMPLES: &str = "\
Examples:
  arbory build trees --out assets/trees
  arbory build trees --out assets/trees --check";

/// Export blobs and their manifest for the game, all or nothing
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Build {
    #[command(flatten)]
    paths: Paths,
    /// The export's folder, which is made if need be
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// Write nothing, and fail if the export is stale
    #[arg(long)]
    check: bool,
}

impl Build {
    pub fn run(self, console: &mut Console) -> Outcome {
        let loaded = compile(self.paths.sources());
        let sources = &loaded.sources;
        let export = Export::new(&loaded).map_err(|errors| console.refuse(sources, &errors))?;
        Problems::new(&loaded, None).mention_warnings(console);
        if export.provisional_ids() > 0 {
            console.note(format_args!(
                "run `arbory fmt` before you ship: it will give ids to {}, and saves know nodes by id",
                count(export.provisional_ids(), "new node")
            ));
        }
        let (trees, out) = (count(export.manifest().entries.len(), "tree"), shown(&self.out));
        if !self.check {
            let Exported { written, removed, .. } =
                export.write(&self.out).map_err(|errors| console.refuse(sources, &errors))?;
            let written = count(written, "blob");
            console.line(format_args!(
                "Exported {trees} to {out}: {written} written, {removed} removed."
            ));
            return Ok(());
        }
        let stale = export.check(&self.out).map_err(|errors| console.refuse(sources, &errors))?;
        if stale.is_empty() {
            console.line(format_args!("The export of {trees} in {out} is up to date."));
            return Ok(());
        }
        let reasons: Vec<String> = listed(stale.iter().map(Stale::to_string)).collect();
        Err(console.error(format_args!(
            "the export in `{out}` is stale; run `arbory build` without `--check`\n{}",
            reasons.join("\n")
        )))
    }
}
