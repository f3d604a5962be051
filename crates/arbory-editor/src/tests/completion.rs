use super::*;

const TREES: &str = r#"
enum Command idle flee
event alarm vec2
slot job
condition Near
condition remove
action Order { param command Command idle; output spot vec2 }
tree t {
    blackboard { float 血量; int flee; vec2 place; Command last }
    Root { Sequence { Order; Slot job run=none; CheckEvent ring; Switch case=0 { NoOp } } }
}
tree chop fits=job { Root { NoOp } }
"#;

/// A `|` in the text is the caret.
fn complete(node: u32, property: &str, typed: &str) -> (Vec<String>, [usize; 2]) {
    let caret = typed.find('|').map(|at| typed[..at].encode_utf16().count());
    let (tree, property, text) = ("t".into(), property.into(), typed.replace('|', ""));
    let found = Project::of(TREES)
        .0
        .now()
        .complete(&CompletionRequest { tree, node, property, text, caret })
        .unwrap();
    (found.matches.into_iter().map(|it| it.text).collect(), [found.start, found.end])
}

#[test]
fn whole_values_are_those_of_the_wanted_type() {
    for (node, property, offers) in [
        (3, "command", &["last", "idle", "Command.flee"][..]),
        (3, "spot", &["place"]),
        (3, "when", &["true", "false", "Near()", "remove()"]),
        (4, "run", &["none", "chop"]),
        (5, "event", &["alarm", "ring"]),
        (6, "case", &["flee", "last"]),
    ] {
        assert_eq!(complete(node, property, "x").0, offers, "{property}");
    }
}

#[test]
fn a_word_is_completed_where_it_stands() {
    assert_eq!(complete(3, "when", "'😀' != 血|x > 1"), (vec!["血量".into()], [8, 10]));
    assert_eq!(complete(3, "when", "last == command.f|"), (vec!["Command.flee".into()], [8, 17]));
    assert_eq!(complete(3, "when", "n|").0, ["Near()", "none", "now", "normalize("]);
    assert_eq!(complete(3, "when", "rem|").0, ["remove()", "remap(", "remove_at("]);
    for typed in ["'n|'", "place.x.n|", "n |", "|"] {
        assert_eq!(complete(3, "when", typed).0, [""; 0], "{typed}");
    }
}
