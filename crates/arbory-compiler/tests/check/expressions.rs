use arbory_compiler::asset::Literal;
use arbory_compiler::compile_query;
use arbory_runtime::blob::{KeyData, Query, Term};
use arbory_runtime::{Declaration, Parameter, Scope, Sort, Type};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{check, tree};

fn query(text: &str) -> Result<Query, Vec<arbory_compiler::Diagnostic>> {
    let key = |name: &str, ty| KeyData::new(name, ty, Scope::Agent, None);
    let keys = [
        key("a", Type::Bool),
        key("n", Type::Int),
        key("v", Type::Vec2),
        key("s", Type::String),
        key("min", Type::Int),
        key("血量", Type::Int),
        key("स्वास्थ्य", Type::Int),
        key("e\u{301}lan", Type::Int),
    ];
    let near = Declaration::new(Sort::Condition, "Near")
        .with(Parameter::input("range", Type::Float))
        .with(Parameter::input("count", Type::Int).with_default(7));
    compile_query(&Literal::from(text).into(), &keys, [&near])
}

fn postfix(text: &str) -> String {
    let query = query(text).unwrap();
    let spell = |term: &Term| match *term {
        Term::Constant(ref value) => value.to_string(),
        Term::Key(key) => query.keys[key as usize].name.clone(),
        Term::Call(call) => query.game_nodes[call as usize].name.clone(),
        Term::Op(op) => op.to_string(),
    };
    query.expr.terms.iter().map(spell).collect::<Vec<_>>().join(" ")
}

#[test]
fn operators_bind_as_in_c() {
    for (text, wanted) in [
        ("8 - 3 + 1 == 2 + 3 * 4 % 5", "8 3 - 1 + 2 3 4 * 5 % + =="),
        ("a || a && !a == 1 < 2", "a a a ! 1 2 < == && ||"),
        ("a ? a : a ? true : false", "a a a true false ? : ? :"),
        ("a || a ? a ? a : a : a", "a a || a a a ? : a ? :"),
        ("-v.x * (n - -1) > now", "v .x unary - n -1 - * now >"),
        ("n -1 > 0", "n 1 - 0 >"),
        ("min(min, 2) > 0", "min 2 min 0 >"),
        ("Near(1) && Near(2.5, n)", "1 7 Near 2.5 n Near &&"),
    ] {
        assert_eq!(postfix(text), wanted);
    }
}

#[test]
fn literals_and_names_are_read_exactly() {
    for (text, wanted) in [
        ("n == -9223372036854775808", "n -9223372036854775808 =="),
        ("1e3 + .5 + 2. + 1_000 > 1.5E-2", "1000.0 0.5 + 2.0 + 1000 + 0.015 >"),
        (r"s == 'it\'s\n\\\u{1F600}'", r"s 'it\'s\n\\😀' =="),
        ("血量 + स्वास्थ्य\n\t> e\u{301}lan", "血量 स्वास्थ्य + e\u{301}lan >"),
    ] {
        assert_eq!(postfix(text), wanted);
    }
}

#[test]
fn a_query_lists_only_the_keys_that_it_reads() {
    let query = query("血量 > n && n > 0").unwrap();
    assert_eq!(query.keys.iter().map(|key| &key.name).collect::<Vec<_>>(), ["血量", "n"]);
}

#[test]
fn errors_point_inside_the_string() {
    for (text, summary, words) in [
        ("n = 1", "expression-syntax at =", "`==`"),
        ("n => 1", "expression-syntax at =>", "`>=`"),
        ("a & a", "expression-syntax at &", "`&&`"),
        ("a and a", "expression-syntax at and", "`&&`"),
        ("not a", "expression-syntax at not", "`!`"),
        ("not (a)", "unknown-function at not", "`!`"),
        ("a == #true", "expression-syntax at #", "without `#`"),
        ("n ＞ 1", "expression-syntax at ＞", "ASCII"),
        (r#"mood == "calm""#, "expression-syntax at \"", "single quotes"),
        ("mood == 'calm", "expression-syntax at 'calm", "never closed"),
        (r"mood == '\q'", r"expression-syntax at \q", "escapes are"),
        ("(n > 1", "expression-syntax at 1", "add `)`"),
        ("n >", "expression-syntax at >", "a value"),
        ("n n", "expression-syntax at n", "an operator"),
        ("here.w > 0", "expression-syntax at .w", "`x`, `y` or `z`"),
        ("n > 1.5f", "expression-syntax at 1.5f", "not a number"),
        ("n > 9223372036854775808", "number-out-of-range at 9223372036854775808", "an int"),
        ("n > -1e39", "number-out-of-range at -1e39", "a float"),
        ("0 < n < 9", "wrong-type at <", "`a < b && b < c`"),
        ("a && n", "wrong-type at &&", "bool and int"),
        ("here.z > 0", "wrong-type at .z", "vec3"),
        ("route[0.5].x > 0", "wrong-type at [0.5]", "an int"),
        ("distance(here, there) > 0", "wrong-type at distance", "one type"),
        ("Near(a || a)", "wrong-type at a || a", "`range` needs type float"),
        ("mood == calm", "unknown-key at calm", "`'calm'`"),
        ("Near(1, orc)", "unknown-key at orc", "`'orc'`"),
        ("1 + helth * helth > 0", "unknown-key at helth", "did you mean `health`?"),
        ("Ready", "unknown-key at Ready", "`Ready()`"),
        ("target == null", "unknown-key at null", "`none`"),
        ("lenght(here) > 0", "unknown-function at lenght", "did you mean `length`?"),
        ("Redy()", "unknown-function at Redy", "did you mean `Ready`?"),
        ("min(1) > 0", "argument-count at min", "2 arguments"),
        ("Near()", "argument-count at Near", "`range`"),
        ("Ready(1)", "argument-count at Ready", "0 arguments"),
        ("Do()", "not-a-condition at Do", "`instant`"),
        ("Charged()", "wrong-tree-kind at Charged", "`skill`"),
    ] {
        check(&tree(&format!("A when=##\"{text}\"##"))).has_error(summary, words);
    }
    check(&tree(r#"A when="""#)).has_error(r#"expression-syntax at """#, "empty");
    check(&tree(r#"SetBlackboard mood "run away""#))
        .has_error("expression-syntax at away", "`'run away'`");
    check(&tree("SetBlackboard mood flee")).has_error("unknown-key at flee", "`'flee'`");
}

#[test]
fn independent_faults_in_one_expression_are_all_found() {
    check(&tree(r#"A when="ghost > 0 && !n || Near(phantom)""#)).has_errors(&[
        "unknown-key at ghost",
        "wrong-type at !",
        "unknown-key at phantom",
    ]);
}

#[test]
fn nesting_stops_at_256_levels() {
    for (open, close) in [
        ("(", ")"),
        ("!", ""),
        ("!(", ")"),
        ("a ? a : (", ")"),
        ("a ? a : ", ""),
        ("a || a && (", ")"),
    ] {
        let nested = |levels| query(&format!("{}a{}", open.repeat(levels), close.repeat(levels)));
        assert!(nested(256).is_ok(), "{open}");
        for levels in [257, 20_000] {
            let errors = nested(levels).unwrap_err();
            assert!(
                matches!(&errors[..], [error] if error.message.to_string().contains("256")),
                "{errors:?}"
            );
        }
    }
}

#[test]
fn a_flat_chain_is_not_nesting() {
    for (link, terms) in [("n + ", 200_003), ("a || ", 200_003)] {
        let query = query(&format!("{}n > 0", link.repeat(100_000))).unwrap();
        assert_eq!(query.expr.terms.len(), terms);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_text_gives_a_typed_query_or_an_error(pieces in prop::collection::vec(prop::sample::select(vec![
        "a", "n", "v", "s", "血", "1", ".5", "-", "!", "+", "<", "==", "&&", "?", ":", "(", ")", "[",
        "]", ",", ".", ".x", "'", "\\", "\\u{", "}", " ", "min(", "Near(", "e", "=", "é",
    ]), 0..8)) {
        match query(&pieces.concat()) {
            Ok(query) => prop_assert_eq!(query.expr.ty(&query.keys, &query.game_nodes), Some(Type::Bool)),
            Err(errors) => prop_assert!(!errors.is_empty()),
        }
    }
}

#[test]
fn a_function_that_is_given_the_wrong_types_says_what_it_takes() {
    for (call, name, help) in [
        ("sqrt(here)", "sqrt", "`sqrt(x)`, with a number"),
        ("dot(here, there)", "dot", "two vectors of one type"),
        ("rotate(there, 1)", "rotate", "with a vec2"),
        ("random_int(1, health)", "random_int", "`int(x)`"),
        ("push(route, 1)", "push", "the type that the list holds"),
        ("remove_at(route, here)", "remove_at", "with an int"),
        ("pick(mood)", "pick", "`pick(list)`"),
    ] {
        check(&tree(&format!("CheckBlackboard \"{call}\"")))
            .has_error(&format!("wrong-type at {name}"), help);
    }
    check(&tree("Wait seconds=\"remap(health, 0, 1)\""))
        .has_error("argument-count at remap", "from_high");
}
