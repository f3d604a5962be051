use arbory_compiler::Diagnostic;
use arbory_compiler::asset::{FileId, Span};
use arbory_compiler::files::Sources;
use arbory_messages::Message;
use serde_json::json;

use crate::{load, sources};

fn said(text: impl ToString) -> Message {
    Message::verbatim(text.to_string())
}

fn span(file: u32, start: u32, end: u32) -> Span {
    Span { file: FileId(file), start, end }
}

#[test]
fn a_report_shows_every_place_with_its_text() {
    let sources = Sources::from_texts([("a", "\u{feff}x\r\n\t血 bad"), ("b", "other")]);
    let errors = [Diagnostic::error("code", span(0, 11, 14), said("wrong"), said("mend it"))
        .also(span(1, 0, 5), said("also here"))];
    let wanted = "\
error[code]

  x wrong
   ,-[a:2:4]
 2 |     血 bad
   :        ^^^
   `----
   ,-[b:1:1]
 1 | other
   : ^^|^^
   :   `-- also here
   `----
  help: mend it

";
    assert_eq!(sources.report(&errors).to_string(), wanted);
    assert!(sources.report(&errors).colour(true).to_string().contains('\u{1b}'));
    assert_eq!(sources.report(&[]).to_string(), "");
}

#[test]
fn any_span_renders() {
    let text = "\u{feff}血\r\n\n\té\u{301}\r";
    let sources = sources(text);
    for (start, end) in (0..18).flat_map(|start| (0..18).map(move |end| (start, end))) {
        let errors = [Diagnostic::error("code", span(0, start, end), said("wrong"), said(""))];
        assert!(sources.report(&errors).to_string().contains("[a.bt.kdl:"), "{start}..{end}");
        assert!(sources.locate(&errors[0]).place.is_some());
    }
    let mut nowhere = Diagnostic::error("code", Span::NONE, said("wrong"), said("mend it"));
    (nowhere.tree, nowhere.node) = (Some("hero".into()), Some(3));
    assert_eq!(sources.locate(&nowhere).place, None);
    assert!(sources.report(&[nowhere]).to_string().contains("in tree `hero`, node 3"));
}

#[test]
fn warnings_never_crowd_out_an_error_and_long_lines_are_cut() {
    let sources = sources(&"血".repeat(1_000_000));
    let warning =
        |index: u32| Diagnostic::warning("w", span(0, index * 3, 3_000_000), said("meh"), said(""));
    let mut all: Vec<Diagnostic> = (0..100_000).map(warning).collect();
    all.insert(
        0,
        Diagnostic::error("e", span(0, 2_999_997, 3_000_000), said("x".repeat(100_000)), said("")),
    );
    let report = sources.report(&all).to_string();
    assert_eq!(report.matches("warning[w]").count(), 99);
    assert!(report.find("error[e]") > report.rfind("warning[w]"));
    assert!(report.contains("a.bt.kdl:1:1000000]"));
    assert!(report.ends_with("Not shown: 99901 more warnings.\n"));
    assert!(report.lines().all(|line| line.len() < 500));
}

#[test]
fn nothing_from_a_file_steers_the_terminal() {
    let sources =
        Sources::from_texts([("\u{1b}[2J", "\"\\u{1b}]0;\\r\" // \u{1b}[31m\u{202e}\u{9b}")]);
    let report = sources.report(&sources.read().1).to_string();
    assert!(report.contains("\\u{1b}[31m") && report.is_ascii(), "{report}");
    assert!(!report.contains(|c: char| c.is_control() && c != '\n'), "{report:?}");
}

#[test]
fn the_serialised_form_stands_alone() {
    let loaded = load("tree t {\n  Root { NoOp id=4 name=12 }\n}");
    let wanted = json!([{
        "file": "a.bt.kdl", "line": 2, "column": 25, "end": { "line": 2, "column": 27 },
        "text": "12", "severity": "error", "code": "bad-value", "message": "`name` must be text",
        "help": "write it in double quotes, with nothing before them",
        "tree": "t", "node": 4, "related": [],
    }]);
    assert_eq!(json!(loaded.located().collect::<Vec<_>>()), wanted);
}
