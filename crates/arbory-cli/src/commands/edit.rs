use std::path::{Path, PathBuf};

use arbory_compiler::files::printable;
use arbory_messages::Message;
use clap::{Args, ValueHint};

use crate::console::{Console, Outcome};
use crate::editor::Editor;

const EXAMPLES: &str = "\
Examples:
  arbory edit trees
  arbory edit trees crash.arbrec
  arbory edit --port 4700 --no-open

Unsaved work is kept in DIR/.arbory, and comes back when the editor is next opened.";

/// Open the visual editor and debugger in a browser
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Edit {
    /// The project's folder; the export goes to DIR/export [default: .]
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: Option<PathBuf>,
    /// A recording to open in the debugger; it may be given without DIR
    #[arg(value_name = "RECORDING", value_hint = ValueHint::FilePath)]
    recording: Option<PathBuf>,
    /// The port to listen on, or 0 for any [default: the last one used, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

impl Edit {
    pub fn run(self, console: &mut Console) -> Outcome {
        let (folder, recording) = match (self.folder.as_deref(), self.recording.as_deref()) {
            (Some(only), None) if only.is_file() && !is_tree_file(only) => (None, Some(only)),
            both => both,
        };
        let editor = Editor::open(folder, self.port)
            .map_err(|error| console.error(Message::verbatim(error)))?;
        if let Some(recording) = recording {
            editor
                .open_recording(recording)
                .map_err(|error| console.error(Message::verbatim(error)))?;
        }
        serve(editor, None, folder.unwrap_or(Path::new(".")), self.no_open, console)
    }
}

fn is_tree_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "kdl")
}

/// Prints an editor's address, opens it at any `tree`, and answers until the process ends.
pub fn serve(
    editor: Editor,
    tree: Option<&str>,
    folder: &Path,
    no_open: bool,
    console: &mut Console,
) -> Outcome {
    let address = editor.address() + &tree.map(|name| format!("#tree={name}")).unwrap_or_default();
    console.line(&address);
    console.flush();
    let folder = printable(&folder.display().to_string());
    console.note(Message::verbatim(format_args!(
        "editing `{folder}` at that address; Ctrl+C stops, and loses nothing"
    )));
    if !no_open {
        console.note(Message::verbatim(match editor.open_browser(&address) {
            true => "if no browser shows it, paste the address into one",
            false => "no browser could be opened; paste the address into one",
        }));
    }
    editor.serve().map_err(|error| console.error(&error))
}
