//! What an event's declaration says beside its type.

use crate::{check, tree};

#[track_caller]
fn rules(declarations: &str, body: &str) -> Vec<String> {
    let checked = check(&format!("{}\n{declarations}", tree(body)));
    let rules = checked.main().blob.tree().event_rules.iter();
    rules.map(|it| format!("{} {} {}", it.name, it.lasts, it.keeps_latest)).collect()
}

#[test]
fn a_tree_has_the_unusual_rules_of_the_events_that_it_checks() {
    let declared = "
        event seen vec2 keep=latest; event order lasts=forever; event hit float lasts=0.25
        event sent lasts=3; event plain; event usual int lasts=1 keep=all; event path list of=int lasts=0";
    let checks = "seen order hit plain usual other path order".split(' ');
    let body: String = checks.map(|it| format!("CheckEvent {it}; ")).collect();
    let wanted = ["hit 0.25 false", "order inf false", "path 0 false", "seen 1 true"];
    assert_eq!(rules(declared, &format!("Sequence {{ {body} SendEvent sent }}")), wanted);
}

#[test]
fn rules_count_in_the_source_hash_unless_they_are_the_default() {
    let compiled = |declaration: &str| {
        let checked = check(&format!("{}\n{declaration}", tree("CheckEvent e")));
        (checked.main().source_hash, checked.main().blob.hash())
    };
    assert_eq!(compiled(""), compiled("event e lasts=1.0 keep=all; event other lasts=2"));
    assert_eq!(compiled("event e lasts=-0.0"), compiled("event e lasts=0"));
    let all = ["", "event e lasts=2", "event e lasts=forever", "event e keep=latest"].map(compiled);
    for (position, a) in all.iter().enumerate() {
        assert!(all[..position].iter().all(|b| a.0 != b.0), "{position}");
    }
}

#[test]
fn misuses_are_refused() {
    let sends = |declaration| format!("{declaration}\n{}", tree("SendEvent e value=1"));
    for (text, summary, words) in [
        ("event e lasts=-1".into(), "bad-value at -1", "from 0"),
        ("event e lasts=#nan".into(), "bad-value at #nan", "from 0"),
        ("event e lasts=\"2 * n\"".into(), "bad-value at \"2 * n\"", "cannot be an expression"),
        ("event e lasts=forevr".into(), "bad-value at forevr", "did you mean `forever`"),
        ("event e int keep=last".into(), "unknown-word at last", "`latest`"),
        ("event e 5".into(), "bad-value at 5", "a type"),
        ("event e last=5".into(), "unknown-property at last", "`lasts`"),
        ("event e int; event e".into(), "conflicting-declaration at e", "types"),
        ("event e; event e lasts=2".into(), "conflicting-declaration at e", "`lasts`"),
        ("event e int; event e int keep=latest".into(), "conflicting-declaration at e", "`keep`"),
        (sends("event e lasts=2"), "undeclared-event at 1", "without a type"),
    ] {
        check(&text).has_error(summary, words);
    }
    assert_eq!(rules("event e lasts=2; event e lasts=2.0 keep=all", "CheckEvent e"), ["e 2 false"]);
}

#[test]
fn a_tree_gives_no_blob_while_the_rule_of_its_event_is_in_doubt() {
    let checked = check(&format!("{}\nevent e; event e lasts=2", tree("CheckEvent e")));
    assert!(checked.has_errors(&["conflicting-declaration at e"]).compiled().is_empty());
}
