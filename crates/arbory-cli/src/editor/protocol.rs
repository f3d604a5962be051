//! What the page and the server say to each other, beside the compiler's edits and views.

use arbory_editor::{Definitions, Edit, KindView, Problem, Run, TreeSummary, TreeView};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "command", rename_all = "camelCase")]
pub enum Command {
    /// One gesture and one step of undo: all or nothing.
    Edit {
        edits: Vec<Edit>,
    },
    /// Converts other tools' files into new ones, as one step of undo.
    Import {
        files: Vec<Upload>,
    },
    Undo,
    Redo,
    Save,
    /// Saves first.
    Export,
    /// Answers a clash.
    Settle {
        file: String,
        keep: Keep,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Upload {
    pub name: String,
    /// Its bytes, since it may be in any encoding.
    pub base64: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Keep {
    Mine,
    Disk,
}

#[derive(Deserialize)]
pub struct CommandRequest {
    /// The revision that the sender has seen.
    pub revision: u32,
    /// The tree that it shows.
    pub tree: Option<String>,
    /// The revision at which it was sent that tree, if it would take only the changes.
    pub shown: Option<u32>,
    #[serde(flatten)]
    pub command: Command,
}

#[derive(Deserialize)]
pub struct CopyRequest {
    pub tree: String,
    pub nodes: Vec<u32>,
}

#[derive(Deserialize)]
pub struct RunRequest {
    pub tree: String,
    pub run: Run,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reply {
    pub project: ProjectView,
    pub tree: Option<TreeView>,
    /// The keys of all the nodes, if `tree` holds only those that differ from the tree shown.
    pub order: Option<Vec<u32>>,
    pub select: Vec<u32>,
    /// A tree to go to.
    pub open: Option<String>,
    /// What came of an import.
    pub import: Option<ImportView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportView {
    pub files: Vec<ImportedFile>,
    pub notes: Vec<ImportNote>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportedFile {
    pub path: String,
    pub trees: Vec<String>,
}

/// A remark of the report, or with the kind `error` a reason why a file was not imported. The other
/// files may still have been.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportNote {
    pub kind: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub message: String,
    /// A remark's original text, or an error's remedy.
    pub detail: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProjectView {
    pub revision: u32,
    pub folder: String,
    pub files: Vec<FileView>,
    pub trees: Vec<TreeSummary>,
    pub kinds: Vec<KindView>,
    pub definitions: Definitions,
    pub functions: Vec<&'static str>,
    pub problems: Vec<Problem>,
    pub export: ExportView,
    pub can_undo: bool,
    pub can_redo: bool,
    pub offers_sample: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileView {
    pub path: String,
    pub dirty: bool,
    /// Whether it has changed on disk under unsaved work.
    pub clash: bool,
    pub unreadable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportView {
    pub folder: String,
    pub state: ExportState,
    pub detail: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ExportState {
    Fresh,
    Stale,
    None,
    Blocked,
}

/// A file's working text and its text on disk; either is empty if there is none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileTexts {
    pub text: String,
    pub disk: String,
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::fs;
    use std::path::Path;

    use arbory_editor::{Hit, RunView, TestReport};
    use ts_rs::{TS, TypeVisitor};

    use super::*;
    use crate::editor::debugger::protocol::{DebugCommand, DebugNews};

    #[derive(Default)]
    struct Declarations(BTreeMap<String, String>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            if T::output_path().is_some() && self.0.insert(T::ident(), T::decl()).is_none() {
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_protocol_is_written_out_for_the_page() {
        let mut all = Declarations::default();
        <(Command, Reply, RunView, TestReport, Hit, FileTexts)>::visit_generics(&mut all);
        <(DebugCommand, DebugNews, arbory_messages::Translated)>::visit_generics(&mut all);
        let types: String = all.0.values().map(|it| format!("\nexport {it}\n")).collect();
        assert!(all.0["Edit"].contains(r#""op": "changeKind""#));
        assert!(!types.contains("bigint"), "JSON has no such type");

        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("ui/src");
        let text = format!("// Written by `cargo test -p arbory-cli protocol`.\n{types}");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("protocol.ts"), text).unwrap();
    }
}
