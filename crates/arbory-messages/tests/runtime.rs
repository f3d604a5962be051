//! Holds the messages to the runtime's source, since its errors cannot all be made from outside.

use std::fs;
use std::path::Path;

use arbory_messages::{Language, Message};
use arbory_runtime::blob::Manifest;
use arbory_runtime::{Blob, Error, ManifestError, SaveError};

fn source(path: impl AsRef<Path>) -> String {
    let path = Path::new("../arbory-runtime/src").join(path);
    match fs::read_dir(&path) {
        Ok(entries) => {
            entries.map(|it| source(fs::canonicalize(it.unwrap().path()).unwrap())).collect()
        }
        Err(_) => fs::read_to_string(path).unwrap().replace('\r', ""),
    }
}

/// The string literals of some code, but for those that follow one of these openings.
fn literals(code: &str, except: &[&str]) -> Vec<String> {
    let lines = code.lines().map(str::trim_start).filter(|line| !line.starts_with("//"));
    let code = lines.collect::<Vec<_>>().join("\n").replace("\\\n", "");
    let parts: Vec<&str> = code.split('"').collect();
    let is_wanted = |before: &str| !except.iter().any(|it| before.trim_end().ends_with(it));
    parts.chunks_exact(2).filter(|it| is_wanted(it[0])).map(|it| it[1].into()).collect()
}

/// A format string or a Fluent pattern, with `…` for each of its arguments.
fn shape(pattern: &str) -> String {
    pattern.split(['{', '}']).step_by(2).collect::<Vec<_>>().join("…")
}

fn shapes(file: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new("locales/en").join(file)).unwrap();
    text.lines().filter_map(|line| Some(shape(line.split_once(" = ")?.1))).collect()
}

const ENUMS: [(&str, &str); 5] = [
    ("error/mod.rs", "Error"),
    ("error/save.rs", "SaveError"),
    ("error/loss.rs", "LossKind"),
    ("blob/mod.rs", "BlobError"),
    ("blob/manifest.rs", "ManifestError"),
];

fn body_of(file: &str, name: &str) -> String {
    let text = source(file);
    text.split_once(&format!("pub enum {name} {{")).unwrap().1.split_once("\n}").unwrap().0.into()
}

#[test]
fn every_variant_has_a_message() {
    let conversions = fs::read_to_string("src/runtime.rs").unwrap();
    for (file, name) in ENUMS {
        let body = body_of(file, name);
        let lines = body.lines().filter_map(|line| line.strip_prefix("    "));
        let variants = lines.filter(|line| line.starts_with(char::is_uppercase));
        for variant in variants.map(|line| line.split([' ', '(', ',']).next().unwrap()) {
            let has_arm = [" ", "("]
                .iter()
                .any(|it| conversions.contains(&format!(" {name}::{variant}{it}")));
            assert!(has_arm || variant == "Plugin", "{name}::{variant} has no message");
        }
    }
}

#[test]
fn every_variant_has_the_english_of_its_display() {
    let english = shapes("runtime.ftl");
    for (file, name) in ENUMS {
        let body = body_of(file, name);
        for wording in literals(&body, &[]).iter().map(|it| shape(it)).filter(|it| it != "…") {
            let problem = wording.strip_suffix("; …").unwrap_or(&wording);
            assert!(english.iter().any(|it| it == problem), "runtime.ftl lacks: {wording}");
        }
    }
}

/// The words that the runtime puts into its errors' fields.
fn reasons() -> Vec<String> {
    const WHOLE: [&str; 13] = [
        "blob/combinations.rs",
        "blob/decode.rs",
        "blob/validate.rs",
        "codec",
        "facts",
        "migration",
        "population",
        "registry/checks.rs",
        "saves",
        "schedule",
        "shared",
        "blob/mod.rs",
        "blob/manifest.rs",
    ];
    let code =
        WHOLE.map(source).concat().replace("{REBUILD}", "build the tree and its subtrees together");
    literals(&code, &["#[error(", ".expect(", "unreachable!(", "writeln!(f,", "reason ="])
        .iter()
        .map(|it| shape(it))
        .filter(|it| it.contains(' ') && it.contains(char::is_alphabetic))
        .collect()
}

/// Whether `text` is `pattern` with something in the place of each `…`.
fn fits(pattern: &str, text: &str) -> bool {
    let mut parts = pattern.split('…');
    let rest = text.strip_prefix(parts.next().unwrap());
    let rest = parts.fold(rest, |rest, part| {
        if part.is_empty() { rest.and(Some("")) } else { Some(rest?.split_once(part)?.1) }
    });
    rest == Some("")
}

#[test]
fn every_reason_is_recognised_and_none_is_left_over() {
    let (reasons, english) = (reasons(), shapes("reasons.ftl"));
    for reason in &reasons {
        // Some are made of several literals.
        let is_known = |it: &String| fits(it, reason) || fits(reason, it) || it.contains(reason);
        assert!(english.iter().any(is_known), "reasons.ftl lacks: {reason}");
    }
    for wording in &english {
        let is_said = |it: &String| fits(it, wording) || fits(wording, it);
        assert!(reasons.iter().any(is_said), "the runtime never says: {wording}");
    }
}

#[test]
fn a_reason_keeps_its_arguments_and_unknown_text_stays() {
    let chinese = |text| Message::of_reason(text).text(Language::Chinese);
    assert_eq!(chinese("node 7: `a` and `b` are both given"), "节点 7：同时给出了 `a` 和 `b`");
    assert_eq!(chinese("its type has changed from int to Mood"), "它的类型从 int 变成了 Mood");
    assert_eq!(chinese("it is cut short, they say"), "it is cut short, they say");
}

#[test]
fn errors_read_the_same_in_english_and_have_chinese() {
    let errors = [
        Error::from(Blob::from_bytes(b"ARBT").unwrap_err()),
        "arbory-export 1 trees=2".parse::<Manifest>().unwrap_err().into(),
        ManifestError::Newer(1000).into(),
        SaveError::damaged(5000, "its clock is out of range").into(),
        Error::unbound_key("helth", ["health"].into_iter()),
        Error::unbound_key("helth", [].into_iter()),
        Error::InFrame,
    ];
    let many = Error::Several(errors.iter().cycle().take(103).cloned().collect());
    for error in errors.iter().chain([&many]) {
        let message = Message::from(error);
        assert_eq!(message.to_string(), error.to_string());
        let chinese = message.text(Language::Chinese);
        assert!(!chinese.is_ascii() && !chinese.contains(" is "), "{chinese}");
    }
}
