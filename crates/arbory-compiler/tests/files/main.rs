//! Tree files, through the public API.
#![cfg(feature = "kdl")]

mod export;
mod format;
mod ids;
mod limits;
mod node_ids;
mod punctuation;
mod read;
mod report;
mod sources;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use arbory_compiler::files::{IdFactory, Loaded, Sources};

fn sources(text: &str) -> Sources {
    Sources::from_texts([("a.bt.kdl", text)])
}

fn load(text: &str) -> Loaded {
    let loaded = Loaded::new(sources(text));
    loaded.diagnostics.iter().take(100).for_each(|it| support::assert_in_chinese(it, text));
    loaded
}

fn factory() -> IdFactory {
    IdFactory::new(b"test machine", None)
}

/// The offending text of each error.
fn offenders(loaded: &Loaded) -> Vec<String> {
    let errors = loaded.located().filter(|it| it.severity == "error");
    errors.map(|it| it.place.unwrap().text).collect()
}

/// Everything in a folder, by name.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap_or_default()))
        .collect()
}
