use arbory_compiler::testing::Suite;

use crate::{factory, load};

fn key(line: &str) -> String {
    format!("tree t {{\nblackboard {{\n{line}\n}}\nRoot {{ NoOp }}\n}}")
}

fn node(line: &str) -> String {
    format!(
        "action Say {{ param text string hi }}\n\
         tree t {{\nblackboard {{ string mood }}\nRoot {{\nSequence {{\n{line}\n}}\n}}\n}}"
    )
}

fn step(line: &str) -> String {
    format!("{}\ntest it {{\nstart t\n{line}\n}}", node("Say"))
}

/// The messages of the errors in a file's trees and tests.
fn errors(text: &str) -> Vec<String> {
    let loaded = load(text);
    let suite = Suite::new(&loaded.project, &loaded.compilation);
    let all = loaded.diagnostics.iter().chain(suite.diagnostics());
    all.filter(|it| it.is_error()).map(|it| it.message.to_string()).collect()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let errors = errors(text);
    assert!(matches!(&errors[..], [only] if only.contains(cause)), "{text}\n{errors:?}");
}

#[test]
fn stray_punctuation_is_refused_wherever_a_text_stands() {
    for (value, cause) in [
        ("“calm”", "curly quote `“`"),
        ("‘calm’", "curly quote `‘`"),
        ("„calm“", "curly quote `„`"),
        ("“it’s calm”", "curly quote `“`"),
        ("\"calm”", "curly quote `”`"),
        ("calm”", "curly quote `”`"),
        ("«calm»", "quote `«`"),
        ("「calm」", "quote `「`"),
        ("＂calm＂", "quote `＂`"),
        ("`calm`", "backtick"),
        ("'calm'", "single quotes"),
        ("''", "single quotes"),
        ("'very calm'", "single quote"),
        ("calm；", "`；` only looks like `;`"),
        ("平静；", "`；` only looks like `;`"),
        ("\"calm\"；", "`；` only looks like `;`"),
        ("calm；NoOp", "`；` only looks like `;`"),
        ("（expr）mood", "only looks like `(expr)`"),
    ] {
        for text in [
            key(&format!("string mood {value}")),
            key(&format!("list moods of=string {{\n- {value}\n}}")),
            node(&format!("Say text={value}")),
            node(&format!("NoOp name={value}")),
            node(&format!("SendEvent {value}")),
            step(&format!("set mood {value}")),
            step(&format!("called Say text={value}")),
            format!("action Say {{\nparam text string {value}\n}}"),
        ] {
            assert_refused(&text, cause);
        }
    }
}

#[test]
fn the_first_error_names_the_character_at_fault() {
    for (text, cause) in [
        (node("Wait seconds＝1"), "`＝` only looks like `=`"),
        (node("Wait seconds ＝ 1"), "`＝` only looks like `=`"),
        (node("NoOp name＝\"a\""), "`＝` only looks like `=`"),
        (key("string mood scope＝local"), "`＝` only looks like `=`"),
        (node("Invert ｛\nNoOp\n}"), "`｛` only looks like `{`"),
        (node("Invert｛ NoOp ｝"), "`｛` only looks like `{`"),
        (node("Invert { NoOp ｝"), "`｝` only looks like `}`"),
        (node("Invert { NoOp }；"), "`；` only looks like `;`"),
        (node("Wait seconds=1； NoOp"), "`；` only looks like `;`"),
        (key("bool hurt ＃true"), "only looks like `#true`"),
        (node("NoOp name=\"a” note=\"b\""), "curly quote `”`"),
        (key("string mood “calm\""), "curly quote `“`"),
        (node("NoOp when='1 < 2'"), "single quote"),
    ] {
        assert!(errors(&text)[0].contains(cause), "{text}\n{:?}", errors(&text));
        assert!(!errors(&text).concat().contains("closes nothing"), "{text}");
    }
}

#[test]
fn punctuation_that_was_meant_stays_valid() {
    for value in [
        "\"“calm”；＝｛\"",
        "\"'calm'\"",
        "#\"'calm'\"#",
        "\"\"\"\n<<<<<<< HEAD\n=======\n\"\"\"",
        "don't",
        "dogs’",
        "先攻击；再逃跑",
        "“攻击”模式",
        "巡逻（夜）",
        "你好｛名字｝",
    ] {
        for text in [key(&format!("string mood {value}")), node(&format!("Say text={value}"))] {
            assert_eq!(errors(&text), [""; 0], "{text}");
        }
    }
    for line in [
        "SetBlackboard mood 'calm'",
        "Say text=(expr)'calm；'",
        "NoOp name=a＝b /-note=“old” // “why”；",
        "/*\n<<<<<<< HEAD\n*/ NoOp",
    ] {
        assert_eq!(errors(&node(line)), [""; 0], "{line}");
    }
}

#[test]
fn a_merge_conflict_is_one_error_and_its_file_is_not_formatted() {
    for conflict in [
        "<<<<<<< HEAD\nInvert {\n=======\nSequence {\n>>>>>>> feature/x\nNoOp\n}",
        "<<<<<<< ours\r\nNoOp\r\n||||||| base\r\n=======\r\nEnd\r\n>>>>>>> theirs",
        "NoOp\n=======\nEnd",
        "NoOp\n  >>>>>>> theirs",
    ] {
        let text = node(conflict);
        assert_refused(&text, "conflict marker");
        let loaded = load(&text);
        assert_eq!(loaded.sources.format(&factory()).changes, []);
    }
}
