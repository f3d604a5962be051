//! Converts other tools' behaviour trees into Arbory's tree files. Nothing here uses the disk.
//!
//! **This crate is internal to Arbory,** and any of it may change in any release. The stable way
//! to it is the `arbory import` command.
//!
//! ```
//! use arbory_compiler::files::IdFactory;
//! use arbory_import::Importer;
//!
//! let xml = r#"<root BTCPP_format="4">
//!     <BehaviorTree ID="Nap"><Sleep msec="1500"/></BehaviorTree>
//! </root>"#;
//! let mut importer = Importer::new();
//! importer.add("nap.xml", xml.as_bytes());
//! let ids = IdFactory::new(b"example", None);
//! let imported = importer.run(&ids, |_include| Err(std::io::ErrorKind::NotFound.into())).unwrap();
//! assert_eq!(imported.files[0].name, "nap.bt.kdl");
//! assert!(imported.files[0].text.contains("seconds=1.5"));
//! ```

mod behavior3;
mod btcpp;
mod calls;
mod destination;
mod draft;
mod expr;
mod finish;
mod formats;
mod keys;
mod leaves;
mod limboai;
mod names;
mod node_ids;
mod report;
mod signatures;
mod source;
mod types;
mod write;

use std::collections::{BTreeMap, HashSet};
use std::{io, panic, thread};

use arbory_compiler::files::IdFactory;
use arbory_messages::message;
use destination::Destination;
pub use destination::IfTaken;
use draft::Draft;
pub use report::{Problem, Remark, RemarkKind};
use source::{Companions, Include, Source};

/// Trees are walked by recursion, to a depth that the readers bound. This is ample for it, however
/// small the caller's stack is.
const STACK_BYTES: usize = 64 << 20;

/// How often an import starts again without its bad files. One attempt finds all that fail at the
/// same stage, so only the limits on a whole import can use this up.
const MOST_ATTEMPTS: usize = 12;

/// One import: the files to convert, and what the destination already holds.
#[derive(Debug, Default)]
pub struct Importer {
    sources: BTreeMap<String, Result<Source, Problem>>,
    companions: Companions,
    /// Those of the companions that the user has named.
    named_companions: Vec<String>,
    destination: Destination,
}

/// What an import gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The new files. They are formatted, have ids, and compile.
    pub files: Vec<TreeFile>,
    /// All that was not carried over as it stood, by file and line.
    pub report: Vec<Remark>,
    /// Why each bad file was left out.
    pub problems: Vec<Problem>,
    /// The names of the files that were read because a tree refers to them.
    pub fetched: Vec<String>,
}

/// A new tree file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeFile {
    /// Its name, which has no folder and ends in `.bt.kdl`.
    pub name: String,
    /// What it holds.
    pub text: String,
    /// The name of the file that it was made from.
    pub source: String,
    /// The names of its trees.
    pub trees: Vec<String>,
}

impl Importer {
    /// An import of nothing, into an empty folder.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file that the user has named, so that it is an error if it holds no trees, unless it
    /// is a script or a plan that comes with LimboAI's trees. `name` is its path, from which its
    /// includes are found.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        let name = source::tidy(name);
        if !self.offer(&name, bytes) {
            if self.companions.contains_key(&name) {
                self.named_companions.push(name);
            } else {
                self.sources.insert(name.clone(), Err(formats::unknown(&name, bytes)));
            }
        }
    }

    /// Adds a file that was found in a folder, if its content is in a known format. Says whether
    /// it is. Of a file past the limit on size, the first byte too many is the last one needed.
    ///
    /// A script or a plan is not in one, but is kept in case a LimboAI tree refers to it.
    pub fn offer(&mut self, name: &str, bytes: &[u8]) -> bool {
        let name = source::tidy(name);
        if limboai::is_companion(&name, bytes) {
            self.companions.insert(name, bytes.into());
            return false;
        }
        let source = match limboai::is_binary_tree(bytes) {
            true => Some(Err(formats::unknown(&name, bytes))),
            false => Source::read(&name, bytes, formats::recognise).map(Ok),
        };
        source.map(|source| self.sources.insert(name, source)).is_some()
    }

    /// Tells it of a tree file in the destination, by its path from there. The new files keep
    /// clear of its trees' names and ids, and agree with its declarations.
    pub fn existing(&mut self, name: &str, text: &str) {
        self.destination.files.push((name.into(), text.into()));
    }

    /// Sets what happens when a new file would have an existing one's name.
    pub fn if_taken(&mut self, choice: IfTaken) {
        self.destination.if_taken = choice;
    }

    /// Converts the files. `include` is asked for the bytes of included files that were not added.
    ///
    /// # Errors
    ///
    /// If no file is good, or a new file's name is taken. A file is bad if it is malformed or past
    /// a limit, or if an include of it is missing, circular or bad. What merely cannot be converted
    /// is no error: it is marked, and in the report.
    pub fn run(
        self,
        ids: &IdFactory,
        mut include: impl FnMut(&str) -> io::Result<Vec<u8>> + Send,
    ) -> Result<Imported, Vec<Problem>> {
        let work = move || {
            let mut problems = Vec::new();
            let imported = self.convert_good_files(ids, &mut include, &mut problems);
            problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
            problems.dedup();
            match imported.filter(|it| problems.is_empty() || !it.files.is_empty()) {
                Some(imported) => Ok(Imported { problems, ..imported }),
                None => Err(problems),
            }
        };
        thread::scope(|scope| {
            match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
                Ok(worker) => worker.join().unwrap_or_else(|it| panic::resume_unwind(it)),
                Err(error) => {
                    let message = message!("import-no-thread", error = error.to_string());
                    Err(vec![Problem::new("io", message, message!("import-no-thread-help"))])
                }
            }
        })
    }

    /// Starts again whenever files prove bad, so that they leave no trace in the others' types.
    fn convert_good_files(
        &self,
        ids: &IdFactory,
        include: Include<'_>,
        problems: &mut Vec<Problem>,
    ) -> Option<Imported> {
        for source in self.sources.values() {
            problems.extend(source.as_ref().map_or_else(Some, |it| it.fault.as_ref()).cloned());
        }
        if !self.sources.values().flatten().any(|it| it.format == source::Format::LimboAi) {
            problems.extend(self.named_companions.iter().map(|name| limboai::without_trees(name)));
        }
        let mut left_out: HashSet<String> =
            problems.iter().filter_map(|it| it.file.clone()).collect();
        for _ in 0..MOST_ATTEMPTS {
            let sources = self.sources.values().flatten().cloned().collect();
            let mut draft = Draft { sources, left_out: left_out.clone(), ..Draft::default() };
            let (given, mut found) = (draft.sources.len(), Vec::new());
            formats::convert(&mut draft, &self.companions, include, &mut found);
            if found.is_empty() {
                let mut fetched = std::mem::take(&mut draft.consulted);
                fetched.extend(draft.sources[given..].iter().map(|it| it.name.clone()));
                match finish::finish(draft, &self.destination, ids) {
                    Ok((files, report)) => {
                        return Some(Imported { files, report, problems: Vec::new(), fetched });
                    }
                    Err(late) => found = late,
                }
            }
            // A name that is taken is no fault of the file that wants it.
            let known = left_out.len();
            left_out.extend(
                found.iter().filter(|it| it.code != "exists").flat_map(|it| it.file.clone()),
            );
            problems.append(&mut found);
            if left_out.len() == known {
                break;
            }
        }
        None
    }
}
