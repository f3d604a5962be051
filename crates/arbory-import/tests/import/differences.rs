//! Each difference that the manual lists has a line in the report, where it can matter.

use crate::{import, import_all, main3, main4, tree, v4};

const SKIPS: &str = r#"<A _skipIf="off"/>"#;

fn over(tag: &str, children: &str) -> String {
    format!("\n<{tag}>{children}</{}>", tag.split(' ').next().unwrap())
}

/// The report's `changed` lines for the node that starts line 2.
fn changes(done: crate::Done) -> String {
    let lines = done.0.report.iter().map(ToString::to_string);
    lines.filter(|line| line.contains(":2: changed: ")).collect()
}

#[test]
fn nodes_of_version_4() {
    let skips_beneath = format!("<Sequence>{SKIPS}</Sequence>");
    for (tag, children, words) in [
        ("AsyncSequence", "<A/><B/>", "steps together"),
        ("AsyncFallback", "<A/><B/>", "steps together"),
        ("SequenceWithMemory", "<A/><B/>", "steps together"),
        ("ReactiveSequence", "<A/><B/>", "may throw"),
        ("ReactiveFallback", "<A/><B/>", "may throw"),
        (r#"Parallel success_count="{n}""#, "<A/><B/>", "read once a run"),
        (r#"ParallelAll max_failures="{n}""#, "<A/><B/>", "read once a run"),
        ("IfThenElse", r#"<Is _skipIf="off"/><A/><B/>"#, "skipped condition"),
        ("WhileDoElse", r#"<Is _skipIf="off"/><A/><B/>"#, "skipped condition"),
        ("IfThenElse", "<A/><B/>", "starts again after a failure"),
        (r#"Switch2 variable="{n}" case_1="1" case_2="2""#, "<A/><A/><B/>", "default child"),
        (r#"Repeat num_cycles="2""#, "<A/>", "steps together"),
        (r#"RetryUntilSuccessful num_attempts="2""#, SKIPS, "keeps its count"),
        (r#"Repeat num_cycles="{n}""#, "<A/>", "read once a run"),
        (r#"Timeout msec="5""#, "<A/>", "timer's thread"),
        (r#"Delay delay_msec="0""#, "<A/>", "over at once"),
        (r#"Delay delay_msec="5""#, "<A/>", "agent's clock"),
        (r#"Sleep msec="5""#, "", "agent's clock"),
        (r#"Precondition if="go""#, "<A/>", "earlier releases test on each tick"),
        (r#"Precondition if="go""#, SKIPS, "theirs stays running"),
        (r#"Inverter _successIf="go""#, &skips_beneath, "theirs stays running"),
        (r#"Script code="x := 1 / 3""#, "", "32 bits"),
        (r#"ScriptCondition code="x == 0.5""#, "", "no tolerance"),
        (r#"Condition ID="Near""#, "", "left out or repeated"),
        ("Rate", "<A/>", "written again"),
        ("Either", "<A/><B/>", "written again"),
    ] {
        let said = changes(main4(&over(tag, children)));
        assert!(said.contains(words), "{tag}: {said}");
    }
}

#[test]
fn nodes_of_earlier_versions() {
    for (tag, children, words) in [
        ("SequenceStar", "<A/><B/>", "keeps its place"),
        (r#"Parallel success_threshold="1""#, "<A/><B/>", "may tick more children"),
        (r#"ParallelNode threshold="1""#, "<A/><B/>", "version 2"),
        (r#"Go to="${goal}""#, "", "version 2"),
        (r#"BlackboardCheckInt value_A="{n}" value_B="0""#, "<A/>", "mismatch"),
        (r#"BlackboardCheckDouble value_A="{n}" value_B="0""#, "<A/>", "no tolerance"),
    ] {
        let said = changes(main3(&over(tag, children)));
        assert!(said.contains(words), "{tag}: {said}");
    }
}

#[test]
fn nodes_that_cannot_differ_have_no_line() {
    for (tag, children) in [
        ("Sequence", "<A/><B/>"),
        ("ReactiveSequence", "<Is/><B/>"),
        (r#"Parallel success_count="1""#, "<A/><B/>"),
        ("IfThenElse", "<Is/><A/>"),
        (r#"Repeat num_cycles="1""#, "<A/>"),
        (r#"Sleep msec="0""#, ""),
        (r#"A _skipIf="off""#, ""),
        (r#"Script code="n := 1; n += 2""#, ""),
    ] {
        let file = v4(&tree("Main", &(over(tag, children) + "\n")));
        assert_eq!(changes(import(&file)), "", "{tag}");
    }
}

#[test]
fn nodes_of_behavior3() {
    for (node, words) in [
        (r#""name": "Priority", "children": ["b", "c"]"#, "keeps its start"),
        (r#""name": "Sequence", "children": ["b", "c"]"#, "keeps its start"),
        (r#""name": "Wait""#, "lasts 1 ms"),
        (r#""name": "Wait", "properties": {"milliseconds": 5}"#, "must be past it"),
        (r#""name": "MaxTime", "properties": {"maxTime": 5}, "child": "b""#, "agent's clock"),
        (r#""name": "Sees", "category": "condition""#, "left out or repeated"),
        (r#""name": "Pick", "children": ["b", "c"]"#, "written again"),
    ] {
        let leaves = r#""b": {"name": "A"}, "c": {"name": "B"}"#;
        let file = format!("{{\"root\": \"a\", \"nodes\": {{{leaves},\n\"a\": {{{node}}}}}}}");
        let said = changes(import_all(&[("it.json", &file)]));
        assert!(said.contains(words), "{node}: {said}");
    }
}

#[test]
fn keys_that_are_read_before_they_are_set() {
    main4(r#"<Script code="set := 1; count += set; low := hp > 3 ? mode == 2 : false"/>"#).reports(
        &[
            "changed: `Main` reads `count`, `hp`, `mode` before",
            "the game puts in `hp`, so the type is float",
            "the game puts in `mode`, so the type is int",
        ],
    );
    let main = r#"<Sequence><Script code="a := 1"/><SubTree ID="Sub" given="{a}"/></Sequence>"#;
    import(&v4(&(tree("Main", main) + &tree("Sub", r#"<Script code="b := given + forgotten"/>"#))))
        .reports(&["`Sub` reads `forgotten` before"])
        .never_reports("`Main` reads");
}
