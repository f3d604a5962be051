//! What the importers' targets share: an import either says what is wrong, or builds and runs.

use std::io::ErrorKind;
use std::ops::RangeInclusive;

use arbory_compiler::files::{Export, IdFactory, Loaded, Sources};
use arbory_import::{IfTaken, Imported, Importer};
use libfuzzer_sys::arbitrary::Unstructured;

use crate::play::Stage;
use crate::seeds;

type Counts = RangeInclusive<usize>;

/// An input's bytes as choices, from which a target composes well-formed files. Changing a file's
/// own bytes seldom gives another that can be read.
pub struct Choices<'a>(Unstructured<'a>);

impl Choices<'_> {
    /// 0 once the bytes have run out.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.choose_index(count).unwrap_or(0)
    }

    /// One of some words that spaces separate.
    pub fn word<'w>(&mut self, words: &'w str) -> &'w str {
        words.split(' ').nth(self.below(words.split(' ').count())).unwrap_or_default()
    }

    pub fn list<T>(&mut self, counts: Counts, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let count = self.0.int_in_range(counts).unwrap_or(0);
        (0..count).map(|_| make(self)).collect()
    }

    /// Some texts, one after another.
    pub fn several(&mut self, counts: Counts, make: impl FnMut(&mut Self) -> String) -> String {
        self.list(counts, make).concat()
    }
}

/// The first byte of an input that is choices. No text starts with it.
const COMPOSED: u8 = 0x80;

/// Writes some inputs of choices, and what they compose.
pub fn seed(target: &str, compose: fn(&mut Choices<'_>) -> String) {
    let inputs = (0..200).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let bytes = std::iter::repeat_with(|| random.u8(..)).take(20 + seed as usize);
        [COMPOSED].into_iter().chain(bytes).collect::<Vec<u8>>()
    });
    seeds::write(target, inputs.flat_map(|input| [text(&input, compose), input]));
}

fn text(input: &[u8], compose: fn(&mut Choices<'_>) -> String) -> Vec<u8> {
    match input {
        [COMPOSED, choices @ ..] => compose(&mut Choices(Unstructured::new(choices))).into(),
        _ => input.into(),
    }
}

/// The files are named `0`, `1` and so on.
pub fn check(input: &[u8], compose: fn(&mut Choices<'_>) -> String) {
    let text = text(input, compose);
    let files: Vec<&[u8]> = text.splitn(3, |&byte| byte == seeds::NEXT_FILE).collect();
    let Some(first) = import(&files, &[]) else { return };
    let loaded = build(&[&first]);
    Stage::new(&seeds::blobs(&loaded)).expect("imported trees register").play();
    // The last file again, beside what it and the others gave.
    if let Some(second) = import(&files[files.len() - 1..], &[&first]) {
        build(&[&first, &second]);
    }
}

fn ids() -> IdFactory {
    IdFactory::new(b"fuzz", None)
}

fn import(files: &[&[u8]], earlier: &[&Imported]) -> Option<Imported> {
    let mut importer = Importer::new();
    importer.if_taken(IfTaken::Rename);
    files.iter().enumerate().for_each(|(number, it)| importer.add(&number.to_string(), it));
    for file in earlier.iter().flat_map(|it| &it.files) {
        importer.existing(&file.name, &file.text);
    }
    let outcome = importer.run(&ids(), |_| Err(ErrorKind::NotFound.into()));
    let (report, problems) = match &outcome {
        Ok(imported) => (&imported.report[..], &imported.problems),
        Err(problems) => (&[][..], problems),
    };
    for problem in problems {
        let input = String::from_utf8_lossy(&files.concat()).into_owned();
        assert_ne!(problem.code, "import-bug", "{problem}\n{input}");
        assert!(problem.file.is_some() && !problem.help.to_string().is_empty(), "{problem:?}");
    }
    let remarks = report.iter().map(ToString::to_string);
    let shown: String = remarks.chain(problems.iter().map(ToString::to_string)).collect();
    assert!(!shown.contains('\x1b'), "a file can steer the terminal");
    outcome.ok()
}

fn build(imports: &[&Imported]) -> Loaded {
    let files = imports.iter().flat_map(|it| &it.files);
    let loaded = Loaded::new(Sources::from_texts(files.map(|it| (&it.name, &it.text))));
    assert!(Export::new(&loaded).is_ok(), "it does not build:\n{}", loaded.report());
    assert_eq!(loaded.sources.format(&ids()).changes, [], "it is not formatted");
    loaded
}
