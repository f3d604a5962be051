use std::time::Duration;

use arbory_compiler::asset::{Literal, Project, Step, WrittenValue};
use arbory_compiler::files::{Loaded, Sources, read_value};
use arbory_runtime::{
    Declaration, Entity, ItemType, List, Parameter, Scope, Sort, Status, TreeKind, Type, Value,
    Vec2, Vec3,
};

use crate::{load, offenders, sources};

fn read(text: &str) -> Project {
    let (project, errors) = sources(text).read();
    assert_eq!(errors, [], "{text}");
    project
}

#[test]
fn a_tree_is_read_with_exact_places() {
    let text = "\u{feff}tree 英雄 id=7 kind=skill note=n {\r\n\
        \tblackboard { vec2 home 3 4.5 scope=local note=n; entity foe }\r\n\
        \tRoot id=1 { Guard name=G note=\"a\\nb\" token=(expr)#\"血 + 1\"# { SendEvent go } }\r\n\
        \tlayout { at 1 -20 80.5 }\r\n}";
    let tree = &read(text).trees[0];
    let at = |span: arbory_compiler::asset::Span| &text[span.start as usize..span.end as usize];
    assert_eq!((at(tree.name.span), tree.kind), ("英雄", TreeKind::Skill));
    assert_eq!(tree.id.as_ref().unwrap().value.get(), 7);
    let keys: Vec<_> = tree.keys.iter().map(|it| (it.key.scope, it.key.default.clone())).collect();
    assert_eq!(keys, [(Scope::Local, Some(Vec2::new(3.0, 4.5).into())), (Scope::Agent, None)]);
    let guard = &tree.nodes[0].children[0];
    assert_eq!((guard.name.as_deref(), guard.note.as_deref()), (Some("G"), Some("a\nb")));
    let (_, token) = &guard.properties[0];
    assert_eq!(token.value, Literal::Expr("血 + 1".into()));
    assert_eq!(at(token.span_of(4..5)), "+");
    assert_eq!(at(guard.children[0].arguments[0].span_of(0..2)), "go");
    assert_eq!((tree.layout[0].node.value, tree.layout[0].x, tree.layout[0].y), (1, -20.0, 80.5));
}

#[test]
fn what_a_game_declares_reads_back_exactly_and_is_formatted() {
    let defaults: [Value; 13] = [
        true.into(),
        i64::MIN.into(),
        f32::MAX.into(),
        7.038_531e-26_f32.into(),
        f32::NEG_INFINITY.into(),
        Vec2::new(1e-45, 0.1).into(),
        Vec3::new(1.0, -2.0, 3e20).into(),
        Entity::NONE.into(),
        Entity::new(u64::MAX - 1).into(),
        "a \"b\" \\ \n\t\u{1b}\u{7f}\u{85}\u{202e} /* }".into(),
        List::from_iter([Vec2::ZERO]).into(),
        List::from_iter([Entity::NONE, Entity::new(0)]).into(),
        List::<i64>::default().into(),
    ];
    let parameter = |(index, default): (usize, Value)| {
        let mut parameter = Parameter::input("null", default.ty()).with_default(default);
        parameter.doc = "d".repeat(index * 7);
        parameter
    };
    let mut parameters: Vec<_> = defaults.into_iter().enumerate().map(parameter).collect();
    parameters.push(Parameter::output("路线 1", Type::List(ItemType::Vec3)));
    let alone = parameters.iter().map(|it| Declaration::new(Sort::Instant, "跑").with(it.clone()));
    let mut together = Declaration::new(Sort::Action, "2 go");
    together.parameters = parameters.clone();
    together.kinds = vec![TreeKind::Ai, TreeKind::Other];
    together.doc = "Two\nlines".into();
    for declaration in alone.chain([together, Declaration::new(Sort::Composite, "Bare")]) {
        let text = format!("format 1\n\n{declaration}\n");
        assert_eq!(read(&text).declarations[0].declaration, declaration);
        assert_eq!(sources(&text).check_format().unformatted, [], "{text}");
    }
}

#[test]
fn a_frame_is_rounded_up_unless_it_is_whole_nanoseconds() {
    for (dt, nanos) in [
        ("", 16_666_667),
        ("dt=0", 0),
        ("dt=2", 2_000_000_000),
        ("dt=0.1", 100_000_000),
        ("dt=1.1", 1_100_000_000),
        ("dt=0.067", 67_000_000),
        ("dt=0.03333333333", 33_333_334),
        ("dt=1e-12", 1),
    ] {
        assert_eq!(read(&format!("test t {dt}")).tests[0].dt, Duration::from_nanos(nanos), "{dt}");
    }
}

#[test]
fn steps_are_read_and_set_is_spelt_as_a_default() {
    let project = read(
        "test t seed=3 { stub A running failure; tick 9 status=optional; set r { - 1; - 2 } }",
    );
    let test = &project.tests[0];
    let [stub, tick, set] = &test.steps[..] else { panic!() };
    assert_eq!(test.seed, 3);
    let Step::Stub { results, .. } = &stub.value else { panic!() };
    assert!(results.iter().map(|it| it.value).eq([Status::Running, Status::Failure]));
    assert!(matches!(
        tick.value,
        Step::Tick { count: 9, until: None, status: Some(_), trace: None }
    ));
    let Step::Set { value: WrittenValue { values, items }, .. } = &set.value else { panic!() };
    let as_type = |ty| read_value(ty, values, items.as_deref(), set.span);
    assert_eq!(as_type(Type::List(ItemType::Float)), Ok(List::from_iter([1.0_f32, 2.0]).into()));
    assert_eq!(as_type(Type::List(ItemType::Vec2)).unwrap_err().len(), 2);
    assert_eq!(as_type(Type::Int).unwrap_err()[0].span, set.span);
}

#[test]
fn each_mistake_is_one_error_at_its_place_with_a_remedy() {
    let node = |node: &str| format!("tree t {{\n  Root {{\n    {node}\n  }}\n}}");
    let key =
        |key: &str| format!("tree t {{ blackboard {{ {key} }}; Root {{ CheckBlackboard k }} }}");
    for (text, offender, remedy) in [
        (node("Sequence dynamic=true { NoOp }"), "true", "`#true`"),
        (node("Wait seconds=hp/2"), "hp/2", "double quotes"),
        (node("Wait seconds=hp/-2"), "hp/-2", "double quotes"),
        (node("NoOp when=hp<=2"), "=", "double quotes"),
        (node("NoOp when=chance(1)"), "(", "double quotes"),
        (node("NoOp when=(a || b)"), "(", "double quotes"),
        (node("NoOp when=\"a == \"b\"\""), "b", "single quotes"),
        (node("Wait seconds=.5"), ".5", "both sides"),
        (node("Wait seconds=1,5"), "1,5", "point"),
        (node("Wait seconds=2s"), "2s", "unit"),
        (node("Wait seconds=1e999"), "1e999", "smaller"),
        (node("Wait seconds="), "", "write it"),
        (node("NoOp # why"), "#", "`//`"),
        (node("NoOp note=r\"x\""), "r\"x\"", "drop the `r`"),
        (node("NoOp note=\"C:\\dir\""), "\\d", "`\\\\`"),
        (node("NoOp note=\"\u{1b}\""), "\u{1b}", "delete"),
        (node("NoOp note=\"\"\"x\"\"\""), "\"\"\"x\"\"\"", "line of its own"),
        (node("Invert { NoOp note=\"open }"), "\"open }", "closing quotes"),
        (node("NoOp note=#\"\"\"x\"\"\"#"), "#\"\"\"x\"\"\"#", "line of its own"),
        (node("NoOp note=\"x\"/-1"), "1", "space"),
        (node("NoOp /* open"), "/* open\n  }\n}", "`*/`"),
        (node("Invert {\n      NoOp"), "{", "add a `}`"),
        (node("NoOp }"), "}", "remove it"),
        (node("Invert\n{ NoOp }"), "{", "move it up"),
        (node("Invert { NoOp } id=3"), "id", "before its `{`"),
        (node("Guard token=(exp)\"'a'\" { NoOp }"), "exp", "`expr`"),
        (node("NoOp id=0"), "0", "range"),
        (node("NoOp name=a name=b"), "name", "remove"),
        (key("bol k"), "bol", "`bool`"),
        (key("k bool"), "k", "`list`"),
        (key("bool k 1"), "1", "`#true`"),
        (key("int k 9223372036854775808"), "9223372036854775808", "`3`"),
        (key("float k 1e39"), "1e39", "`1.5`"),
        (key("vec3 k 1 2"), "1 2", "`4 2 0`"),
        (key("entity k -1"), "-1", "`none`"),
        (key("list k"), "list", "of="),
        (key("list k of=int 1 2"), "1", "{ - 3; - 3 }"),
        (key("bool k scope=locl"), "locl", "`local`"),
        (key("bool k scop=local"), "scop", "`scope`"),
        (key("bool k").replace("blackboard", "blackbord"), "blackbord", "`blackboard`"),
        (format!("acton A\n{}", node("A")), "acton", "`action`"),
        (format!("action A kinds=\"ai skil\"\n{}", node("A")), "\"ai skil\"", "`skill`"),
        (format!("action A {{ output o int 1 }}\n{}", node("A o=x")), "1", "output"),
        ("test t dt=-1".into(), "-1", "0.25"),
        ("test t dt=#nan".into(), "#nan", "0.25"),
        ("test t { tik }".into(), "tik", "`tick`"),
        ("test t { tick 0 }".into(), "0", "range"),
        ("test t { tick 10000000; tick }".into(), "tick", "fewer"),
        ("test t { stub A optional }".into(), "optional", "`running`"),
        ("test t { stub A }".into(), "stub A", "success"),
        ("test t { expect hp > 1 }".into(), "> 1", "expect \"hp"),
        ("format 2\nnew syntax [".into(), "2", "upgrade"),
    ] {
        let loaded = load(&text);
        assert_eq!(offenders(&loaded), [offender], "{text}");
        let error = loaded.diagnostics.iter().find(|it| it.is_error()).unwrap();
        assert!(error.help.to_string().contains(remedy), "{text}: {}", error.help);
        assert!(loaded.compilation.trees.is_empty(), "{text}");
        assert!(loaded.project.tests.iter().all(|test| test.broken), "{text}");
    }
}

#[test]
fn a_missing_brace_is_found_by_indentation() {
    let loaded =
        load("tree a {\n  Root {\n    Invert {\n      NoOp\n  }\n}\ntree b { Root { NoOp } }");
    let lines: Vec<_> = loaded.located().map(|it| it.place.unwrap().start.line).collect();
    assert_eq!(lines, [3]);
}

#[test]
fn a_syntax_error_hides_no_other_tree_and_blames_no_caller() {
    let caller = "tree c { Root { Sequence { A; SubTree b; SubTree tree=5; Nonesuch } } }";
    for broken in [
        "action A { param p int 1x }\ntree b id=5 { Root { A p=1/2 } }",
        "/* open\naction A\ntree \"b\" id=5 {",
        "format 9\naction A; tree b id=5",
    ] {
        let loaded = Loaded::new(Sources::from_texts([("b", broken), ("c", caller)]));
        let in_caller = loaded.located().filter_map(|it| it.place).filter(|it| it.file == "c");
        assert_eq!(in_caller.map(|it| it.text).collect::<Vec<_>>(), ["Nonesuch"], "{broken}");
    }
    let loaded = load("tree a { Root { Wait seconds=1/2 } }\ntree b { Root { Nonesuch } }");
    assert_eq!(offenders(&loaded), ["1/2", "Nonesuch"]);
}
