use std::path::{Path, PathBuf};

use arbory_messages::message;
use clap::{Args, ValueHint};

use crate::console::{Console, Outcome};
use crate::editor::Editor;
use crate::locale::say;
use crate::words::{examples, shown};

const EXAMPLES: &[&str] =
    &["arbory edit trees", "arbory edit trees crash.arbrec", "arbory edit --port 4700 --no-open"];

#[derive(Args)]
#[command(about = say(message!("help-edit")))]
#[command(after_help = format!("{}\n\n{}", examples(EXAMPLES), say(message!("help-edit-unsaved"))))]
pub struct Edit {
    #[arg(help = say(message!("help-edit-folder")))]
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: Option<PathBuf>,
    #[arg(help = say(message!("help-edit-recording")))]
    #[arg(value_name = "RECORDING", value_hint = ValueHint::FilePath)]
    recording: Option<PathBuf>,
    #[arg(help = say(message!("help-edit-port")), long, value_name = "N")]
    port: Option<u16>,
    #[arg(help = say(message!("help-edit-no-open")), long)]
    no_open: bool,
}

impl Edit {
    pub fn run(self, console: &mut Console) -> Outcome {
        let (folder, recording) = match (self.folder.as_deref(), self.recording.as_deref()) {
            (Some(only), None) if only.is_file() && !is_tree_file(only) => (None, Some(only)),
            both => both,
        };
        let editor = Editor::open(folder, self.port).map_err(|error| console.error(error))?;
        if let Some(recording) = recording {
            editor.open_recording(recording).map_err(|error| console.error(error))?;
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
    console.note(message!("cli-editing", folder = shown(folder)));
    if !no_open {
        console.note(match editor.open_browser(&address) {
            true => message!("cli-browser-opened"),
            false => message!("cli-no-browser"),
        });
    }
    editor.serve().map_err(|error| console.error(&error))
}
