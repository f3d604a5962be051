//! Input that would overflow the stack, or never finish, in a parser that recursed or backtracked.

use arbory_runtime::limits::{FILE_BYTES, LIST_ITEMS};

use crate::{factory, load, sources};

fn nested(depth: usize, leaf: &str) -> String {
    let levels = depth - 1;
    format!("tree t {{ Root {{ {}{leaf}{} }} }}", "Invert {".repeat(levels), "}".repeat(levels))
}

#[test]
fn the_deepest_tree_is_read_compiled_and_formatted() {
    let text = nested(256, "NoOp {}");
    assert_eq!(load(&text).compilation.trees[0].blob.tree().nodes.len(), 257);
    let sources = sources(&text);
    assert_eq!(load(&sources.format(&factory()).changes[0].1).diagnostics, []);
}

#[test]
fn anything_deeper_is_one_error_that_names_the_limit() {
    let unclosed = "a {".repeat(100_000);
    for text in [nested(257, "NoOp"), nested(258, "NoOp"), nested(100_000, "NoOp"), unclosed] {
        let loaded = load(&text);
        let [error] = &loaded.diagnostics[..] else { panic!("{}", loaded.report()) };
        assert_eq!(error.code, "limit");
        assert!(error.message.to_string().contains("256 levels of depth"), "{}", error.message);
    }
}

#[test]
fn defaults_are_not_copied_without_end() {
    let wordy = format!("condition C {{ param text string \"{}\" }}", "x".repeat(1 << 20));
    let project = |node: &str, uses| {
        let nodes = format!("{node};").repeat(uses);
        load(&format!("{wordy}\ntree t {{ Root {{ Sequence {{ {nodes} }} }} }}"))
    };
    assert_eq!(project("C", 2).diagnostics, []);
    assert_eq!(project("C text=short", 1000).diagnostics, []);
    let loaded = project("NoOp when=\"C()\"; C", 500);
    let [error] = &loaded.diagnostics[..] else { panic!("{}", loaded.report()) };
    assert!(
        error.code == "limit" && error.message.to_string().contains("1,048,576"),
        "{}",
        error.message
    );
    assert!(loaded.compilation.trees.is_empty());
}

#[test]
fn names_of_parameters_are_not_copied_without_end() {
    let tree = |number| format!("tree t{number} {{ Root {{ NoOp when=\"C(1)\" }} }}\n");
    let trees: String = (0..500).map(tree).collect();
    let loaded = load(&format!("condition C {{ param {} int }}\n{trees}", "p".repeat(1 << 18)));
    assert_eq!(loaded.diagnostics.iter().map(|it| it.code).collect::<Vec<_>>(), ["limit"]);
}

#[test]
fn comments_of_any_shape_are_passed_over() {
    for comment in [
        format!("{}{}", "/-a {".repeat(200), "}".repeat(200)),
        format!("/-a {}{}", "/-{ a ".repeat(200), "}".repeat(200)),
        format!("{}{}", "/*".repeat(100_000), " */".repeat(100_000)),
        format!("/* {} */", "* ".repeat(100_000)),
        "\\\n".repeat(100_000),
    ] {
        let loaded = load(&format!("{comment}\ntree t {{ Root {{ NoOp }} }}"));
        assert_eq!((loaded.diagnostics.len(), loaded.compilation.trees.len()), (0, 1));
    }
}

#[test]
fn runs_of_mistakes_are_errors() {
    let bad_string = format!("a \"\"\"\nx x /* {}\n  \"\"\"", "* ".repeat(50_000));
    let runs = ["/-", ")", "(", "=", "#", "\\ ", "\\/*", "\"", "\0"].map(|it| it.repeat(50_000));
    for text in runs.into_iter().chain([bad_string]) {
        assert!(load(&text).has_errors(), "{}", &text[..4]);
    }
    let loaded = load(&"}".repeat(150_000));
    assert_eq!(loaded.diagnostics.len(), 100_001);
    assert_eq!(loaded.diagnostics[100_000].code, "too-many-errors");
}

#[test]
fn a_file_past_the_limit_is_refused_and_so_is_making_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = std::fs::File::create(folder.path().join("a.bt.kdl")).unwrap();
    file.set_len(FILE_BYTES as u64 + 1).unwrap();
    let report = arbory_compiler::files::Loaded::from_paths([folder.path()]).report().to_string();
    assert!(report.contains("16 MiB") && report.contains("a.bt.kdl:1:1"), "{report}");

    let sources = sources(&nested(256, &"a;".repeat(20_000)));
    let formatted = sources.format(&factory());
    assert!(
        formatted.changes.is_empty() && formatted.errors[0].message.to_string().contains("16 MiB")
    );
}

#[test]
fn each_pass_of_a_loop_counts_toward_the_limit_on_nodes() {
    let looped = |times: i64, body: &str| format!("Repeat times={times} pace=at_once {{ {body} }}");
    let project = |body: String| {
        let callee = looped(300, "NoOp");
        load(&format!(
            "slot job\ntree u fits=job {{ Root {{ {callee} }} }}\ntree t {{ Root {{ {body} }} }}"
        ))
    };
    for body in [looped(65_533, "NoOp"), looped(200, "SubTree u"), looped(200, "Slot job run=u")] {
        assert_eq!(project(body).diagnostics, []);
    }
    for body in [
        looped(65_534, "NoOp"),
        looped(300, "SubTree u"),
        looped(300, "Slot job run=u"),
        looped(i64::MAX, &looped(i64::MAX, "NoOp")),
        format!("Sequence {{ {} }}", "SubTree u;".repeat(300)),
    ] {
        let loaded = project(body);
        let [error] = &loaded.diagnostics[..] else { panic!("{}", loaded.report()) };
        assert!(
            error.message.to_string().contains("65,535")
                && error.help.to_string().contains("`pace`"),
            "{error:?}"
        );
    }
}

#[test]
fn a_list_with_too_many_items_is_one_error_that_names_the_limit() {
    let project = |count: usize| {
        let key = format!("list bag of=int {{ {} }}", "- 1;".repeat(count));
        load(&format!("tree t {{ blackboard {{ {key} }}; Root {{ Wait seconds=\"len(bag)\" }} }}"))
    };
    assert_eq!(project(LIST_ITEMS).diagnostics, []);
    let loaded = project(LIST_ITEMS + 1);
    let [error] = &loaded.diagnostics[..] else { panic!("{}", loaded.report()) };
    assert_eq!(error.code, "limit");
    assert!(error.message.to_string().contains("limit of 4,096"), "{}", error.message);
}
