//! Names that are legal here, and differ from each other.

use std::collections::{HashMap, HashSet};

use arbory_messages::message;
use arbory_runtime::blob::Op;
use arbory_runtime::kinds::Kind;

use crate::RemarkKind;
use crate::draft::Draft;
use crate::report::quote;
use crate::source::{Source, file_name, folder};

/// The condition that stands in for a leaf or a test.
pub(crate) const UNCONVERTED: &str = "Unconverted";
/// The composite that stands in for a node with children.
pub(crate) const UNCONVERTED_BRANCH: &str = "UnconvertedBranch";

const KEYWORDS: [&str; 5] = ["true", "false", "none", "now", "self"];

/// The names that are in use in one place.
#[derive(Debug, Default)]
pub(crate) struct Names {
    taken: HashSet<String>,
    /// The last number that was tried after each name.
    numbers: HashMap<String, u32>,
}

impl Names {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: names.into_iter().map(String::from).collect(), ..Self::default() }
    }

    /// Takes a name, and says whether it was free.
    pub fn take(&mut self, name: &str) -> bool {
        self.taken.insert(name.into())
    }

    /// Takes the name or, if that is in use, the name with a number.
    pub fn fresh(&mut self, wanted: &str) -> String {
        self.fresh_unless(wanted, |_| false)
    }

    pub fn fresh_unless(&mut self, wanted: &str, is_barred: impl Fn(&str) -> bool) -> String {
        let mut name = wanted.to_owned();
        while is_barred(&name) || !self.take(&name) {
            let number = self.numbers.entry(wanted.into()).or_insert(1);
            *number += 1;
            name = format!("{}_{number}", wanted.strip_suffix('_').unwrap_or(wanted));
        }
        name
    }

    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }
}

/// The nearest name that a tree or a parameter can have.
pub(crate) fn visible(name: &str) -> String {
    if name.trim().is_empty() { "_".into() } else { name.replace(char::is_control, "_") }
}

/// The nearest name that a key can have.
pub(crate) fn key_name(name: &str) -> String {
    let name = name.replace(|c| !unicode_ident::is_xid_continue(c), "_");
    if KEYWORDS.contains(&name.as_str()) {
        name + "_"
    } else if name.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) {
        name
    } else {
        format!("_{name}")
    }
}

/// The nearest name that one of the game's nodes can have.
pub(crate) fn node_name(name: &str, is_condition: bool) -> String {
    let is_ours = Kind::reserves(name)
        || ["blackboard", "layout", UNCONVERTED, UNCONVERTED_BRANCH].contains(&name)
        || is_condition
            && (KEYWORDS.contains(&name) || Op::from_word(name).is_some_and(|op| !op.gives_way()));
    visible(name) + if is_ours { "_" } else { "" }
}

/// For each source, a name that no other has in any case, and that any system takes for a file's.
pub(crate) fn labels(draft: &Draft) -> Vec<String> {
    let plain = |source: &Source| safe(source.stem().trim_end_matches(".bt"));
    let mut has_trees = vec![false; draft.sources.len()];
    draft.trees.iter().for_each(|tree| has_trees[tree.origin.file] = true);
    let mut folders: HashMap<String, HashSet<&str>> = HashMap::new();
    for source in &draft.sources {
        folders.entry(plain(source).to_lowercase()).or_default().insert(folder(&source.name));
    }
    let mut files: Vec<usize> = (0..draft.sources.len()).collect();
    files.sort_by_key(|&file| !has_trees[file]);
    let (mut labels, mut taken) = (vec![String::new(); files.len()], Names::default());
    for file in files {
        let source = &draft.sources[file];
        let mut label = plain(source);
        let parent = file_name(folder(&source.name).trim_end_matches('/'));
        if folders[&label.to_lowercase()].len() > 1 && !["", ".."].contains(&parent) {
            label = format!("{}_{label}", safe(parent));
        }
        let lower = taken.fresh(&label.to_lowercase());
        labels[file] = if lower == label.to_lowercase() { label } else { lower };
    }
    labels
}

fn safe(name: &str) -> String {
    let name = &name[..name.floor_char_boundary(100)];
    let name = name.replace(|c: char| !c.is_alphanumeric() && !"_-".contains(c), "_");
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
    let is_device = match name.len() - stem.len() {
        0 => ["con", "prn", "aux", "nul"].contains(&stem.as_str()),
        digits => digits == 1 && ["com", "lpt"].contains(&stem.as_str()),
    };
    if is_device || name.is_empty() || name.starts_with('-') { format!("_{name}") } else { name }
}

/// Gives each tree a name of its own. Those that share one get their file's stem before it.
pub(crate) fn name_trees(draft: &mut Draft, trees: &[usize], labels: &[String], mut taken: Names) {
    let mut uses: HashMap<String, u32> = HashMap::new();
    for &tree in trees {
        *uses.entry(draft.trees[tree].name.clone()).or_default() += 1;
    }
    let mut renamed = trees.to_vec();
    renamed.retain(|&tree| {
        let name = &draft.trees[tree].name;
        !(uses[name] == 1 && *name == visible(name) && taken.take(name))
    });
    for index in renamed {
        let (old, origin) = (draft.trees[index].name.clone(), draft.trees[index].origin.clone());
        let (name, why) = if old != visible(&old) {
            (visible(&old), message!("import-invisible-name"))
        } else {
            let name = visible(&format!("{}_{old}", draft.sources[origin.file].stem()));
            let name =
                if taken.has(&name) { format!("{}_{old}", labels[origin.file]) } else { name };
            (name, message!("import-tree-name-taken"))
        };
        let name = taken.fresh(&name);
        let message =
            message!("import-tree-renamed", old = quote(&old), new = quote(&name), why = why);
        draft.remark(RemarkKind::Renamed, &origin, message);
        draft.trees[index].name = name;
    }
}
