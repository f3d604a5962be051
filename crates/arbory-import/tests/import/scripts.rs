//! The script language, and the types that it implies.

use crate::{Done, import, main4, tree, v4};

fn script(code: &str) -> Done {
    main4(&format!("<Script code=\"{code}\"/>"))
}

#[test]
fn arithmetic_is_that_of_doubles() {
    script("a := 7; b := 2; c := a / b; d := -(a - b) * 0x10; a += 1; b *= 1.5; e := 1 / 2")
        .unmarked()
        .holds(&["int a", "float b", "float c"])
        .passes(r#"tick; expect "c == 3.5 && d == -80 && a == 8 && b == 3 && e == 0.5""#);
    script("a := 7; b := 2; c := 8 - (a - b); d := a / b")
        .passes(r#"tick; expect "c == 3 && d == 3.5""#);
}

#[test]
fn bools_and_numbers_stand_for_each_other() {
    script("n := 2; on := true; m := on + 1; off := !n; both := on & off; one := n == true")
        .unmarked()
        .passes(r#"tick; expect "m == 2 && !off && !both && !one""#);
    script("count := true; count += 1").unmarked().passes(r#"tick; expect "count == 2""#);
}

#[test]
fn comparisons_chain() {
    script("a := 1 < 2 < 2; s := a ? 'x' : 'C:\\y'")
        .passes(r##"tick; expect #"!a && s == 'C:\\y'"#"##);
}

#[test]
fn and_binds_tighter_than_or() {
    script(
        "a := true || false && false; b := false && false || true; c := (true || false) && false",
    )
    .unmarked()
    .reports(&["inferred: `a || b && c` is read as `a || (b && c)`"])
    .passes(r#"tick; expect "a && b && !c""#);
    main4(r#"<A _while="x || y && z"/>"#).unmarked().passes("set x #true; tick status=success");
    script("a := x && y || z; b := x || (y && z)").never_reports("is read as");
}

#[test]
fn statements_need_no_semicolon_between_them() {
    script("a := 2\n b := a + 1 a += b").unmarked().passes(r#"tick; expect "a == 5 && b == 3""#);
}

#[test]
fn keys_that_are_joined_or_ordered_with_text_are_text() {
    let model = r#"<TreeNodesModel><Action ID="Tell"><input_port name="what" type="std::string"/></Action></TreeNodesModel>"#;
    for (code, why) in [
        ("title := 'Sir'; title := title + who", "cannot join text"),
        ("title := 'Sir'; title += who", "cannot join text"),
        ("full := 'Sir' + who", "cannot join text"),
        ("full := first + who", "cannot join text"),
        ("full := first + middle + (tall ? who : first)", "cannot join text"),
        ("same := first + who == 'ab'", "cannot join text"),
        ("early := who > 'm'", "cannot order text"),
        ("early := who > other", "cannot order text"),
    ] {
        let top = format!(r#"<Sequence><Script code="{code}"/><Tell what="{{who}}"/></Sequence>"#);
        let done = import(&v4(&(tree("Main", &top) + model)));
        assert!(!done.text().contains("float "), "{}", done.text());
        done.reports(&[why])
            .never_reports("is left out")
            .passes("set who Ann; tick; called Tell what=Ann");
    }
}

#[test]
fn text_spreads_through_joins_but_other_sums_are_numbers() {
    script("d := c + e; c := a + b; a := 'x'")
        .holds(&["string b", "string c", "string d", "string e"]);
    script("c := a + b; late := d > '5'").unmarked().holds(&["float a", "float c", "float d"]);
    script("a := 1; b := a + a").unmarked().passes(r#"tick; expect "b == 2""#);
}

#[test]
fn a_root_key_has_one_type_in_trees_that_never_meet() {
    let both = |first: &str, second: &str| {
        let [first, second] = [first, second].map(|it| format!("<Script code=\"{it}\"/>"));
        import(&v4(&(tree("Main", &first) + &tree("Other", &second))))
    };
    assert_eq!(both("@n := 1", "@n := 0.5").text().matches("float n").count(), 2);
    assert_eq!(both("@s := ''", "@s += more").text().matches("string s").count(), 2);
    both("@x := 1", "@x := 'a'").unmarked().holds(&["int x", "string x"]);
}

#[test]
fn keys_that_only_the_game_sets_get_types_from_their_uses() {
    main4(r#"<ScriptCondition code="ready && hp < 20 && mode == 3 && role != 'guard'"/>"#)
        .holds(&["bool ready", "float hp", "int mode", "string role"]);
}

#[test]
fn names_that_nothing_defines_are_constants_that_differ() {
    main4(r#"<ScriptCondition code="colour := RED; colour == BLUE"/>"#)
        .reports(&["no tree defines `RED`, `BLUE`"])
        .passes("tick status=failure");
}

#[test]
fn only_the_statement_that_cannot_be_converted_is_marked() {
    script("a := 6; b := a & 3; s := 'x' + 'y'; t := s .. a; ) (; c := 1")
        .holds(&[r#"original="b := a & 3""#, r#"original="t := s .. a""#, r#"original=") (""#])
        .reports(&["no operators on bits", "cannot join text", "cannot be read at `)`"])
        .passes(r#"tick; expect "a == 6 && c == 1""#);
}

#[test]
fn a_condition_that_cannot_be_converted_calls_a_stand_in() {
    main4(r#"<A _while="flags & 4"/>"#)
        .reports(&["unconverted: expressions have no operators on bits"])
        .holds(&["flags & 4"])
        .passes("stub Unconverted failure; tick status=optional");
}

#[test]
fn huge_scripts_are_marked_rather_than_followed() {
    script(&format!("a := {}1", "(".repeat(900))).reports(&["nests more than"]);
    script(&format!("a := 1{}", " + 1".repeat(50_000))).reports(&["more than 1000"]);
    script(&format!("a := {}1{}", "1 < (".repeat(50), ") < 1".repeat(50))).reports(&["chain"]);
}

#[test]
fn the_cases_of_a_switch_on_a_number_are_constants() {
    let switch = r#"<Switch3 variable="{c}" case_1="BLUE" case_2="RED" case_3="GREEN">
        <AlwaysFailure/><AlwaysSuccess/><AlwaysFailure/><AlwaysFailure/></Switch3>"#;
    main4(&format!(r#"<Sequence><Script code="c := RED"/>{switch}</Sequence>"#))
        .reports(&["no tree defines", "`GREEN`"])
        .passes("tick status=success");
    let model = r#"<TreeNodesModel><Action ID="Ask"><output_port name="to" type="int"/></Action></TreeNodesModel>"#;
    import(&v4(
        &(tree("Main", &format!(r#"<Sequence><Ask to="{{c}}"/>{switch}</Sequence>"#)) + model)
    ))
    .holds(&["int c", "to=c", "int GREEN"]);
    main4(switch).holds(&["string c", "c == 'RED'"]);
}
