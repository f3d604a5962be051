use arbory_compiler::asset::FileId;
use arbory_compiler::files::{FormatCheck, IdFactory, Sources, printable};
use clap::Args;

use crate::console::{Console, Outcome};
use crate::project::Paths;
use crate::words::{count, listed};

const EXAMPLES: &str = "\
Examples:
  arbory fmt trees
  arbory fmt trees --check

Give it the whole project, so that it knows which ids are in use and what subtrees are called.";

/// Lay tree files out in one style and fill in their ids, keeping comments
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Fmt {
    #[command(flatten)]
    paths: Paths,
    /// Write nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self, console: &mut Console) -> Outcome {
        let sources = self.paths.sources();
        let changed = if self.check { check(&sources, console) } else { write(&sources, console) }?;
        let files = count(sources.files().len(), "file");
        match changed {
            0 => console.line(format_args!("Nothing to change in {files}.")),
            _ => console.line(format_args!("Changed {changed} of {files}.")),
        }
        Ok(())
    }
}

/// Gives the number of files changed, which is none.
fn check(sources: &Sources, console: &mut Console) -> Outcome<usize> {
    let FormatCheck { unformatted, errors, .. } = sources.check_format();
    list("Would change", unformatted.iter().copied(), sources, console);
    let readable = if errors.is_empty() { Ok(0) } else { Err(console.refuse(sources, &errors)) };
    if unformatted.is_empty() {
        return readable;
    }
    let files = count(unformatted.len(), "file");
    Err(console.error(format_args!("{files} would change; run `arbory fmt` without `--check`")))
}

/// Gives the number of files changed. Those without errors are formatted even if others have some.
fn write(sources: &Sources, console: &mut Console) -> Outcome<usize> {
    let formatted = sources.format(&IdFactory::for_this_user());
    let mut errors = formatted.errors.clone();
    match formatted.write() {
        Ok(()) => {
            console.report(sources, &formatted.warnings);
            list("Formatted", formatted.changes.iter().map(|it| it.0), sources, console);
        }
        Err(more) => errors.extend(more),
    }
    if errors.is_empty() {
        Ok(formatted.changes.len())
    } else {
        Err(console.refuse(sources, &errors))
    }
}

fn list(
    verb: &str,
    files: impl ExactSizeIterator<Item = FileId>,
    sources: &Sources,
    console: &mut Console,
) {
    let name = |id| printable(sources.file(id).map_or("", |file| file.name()));
    listed(files.map(|id| format!("{verb} {}", name(id)))).for_each(|line| console.line(line));
}
