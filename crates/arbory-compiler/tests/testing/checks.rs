use arbory_compiler::testing::{CrowdDriver, Outcome, Suite};

use crate::load;

const TREES: &str = "
    tree hero {
        blackboard { float hp 100.0; int secret scope=local }
        Root { Sequence { A; Do; Is } }
    }
    tree other { blackboard { int hp; bool awake }; Root { B } }
    tree paced { blackboard { float pace scope=param; int lap scope=local; bool ready }; Root { B } }
    function Age int
    tree weak { blackboard { float hp 5.0 }; Root { B } }
";

/// Each diagnostic about a test with these steps: its code, the text that it is on, and its help.
fn problems(steps: &str) -> Vec<[String; 3]> {
    let loaded = load(&format!("{TREES}test it {{ {steps} }}"));
    let suite = Suite::new(&loaded.project, &loaded.compilation);
    assert_eq!(suite.tests()[0].run::<CrowdDriver>(None), Outcome::NotRun, "{steps}");
    suite
        .diagnostics()
        .iter()
        .for_each(|it| crate::support::assert_in_chinese(it, &format!("{TREES} {steps}")));
    let located = suite.diagnostics().iter().map(|it| loaded.sources.locate(it));
    located.map(|it| [it.code.into(), it.place.unwrap().text, it.help.to_string()]).collect()
}

#[test]
fn each_mistake_is_one_error_with_its_place_and_remedy() {
    let cases = [
        ("start herro; set hp 1; expect \"hp > 0\"", "unknown-tree", "herro", "mean `hero`"),
        ("start hero; start hero", "already-started", "hero", "`stop` first"),
        ("start hero; start other", "key-clash", "other", "make them agree"),
        ("start hero; start weak", "key-clash", "weak", "make them agree"),
        ("tick; tick; start hero", "no-start", "tick", "begin the test with `start`"),
        ("stub A running", "no-start", "it", "begin the test with `start`"),
        ("start hero; set hpp 1", "unknown-key", "hpp", "mean `hp`"),
        ("start hero; set secret 1", "unknown-key", "secret", "only the agent, group and global"),
        ("start hero; set awake #true", "unknown-key", "awake", "that this agent has started"),
        ("start hero; set hp #true", "bad-value", "#true", "`1.5`"),
        ("start hero; expect \"hpp > 1\"", "unknown-key", "hpp", "mean `hp`"),
        (
            "start hero; start paced; expect \"secret > 1\"",
            "unknown-key",
            "secret",
            "only the agent, group and global",
        ),
        ("start hero; stop; expect \"secret > 1\"", "unknown-key", "secret", "of the last"),
        ("start hero; stub A success if=\"secret > 1\"", "unknown-key", "secret", "inputs"),
        ("start hero; stub Age success", "bad-stub", "stub Age success", "`gives=`"),
        ("start hero; stub Age gives=0.5", "wrong-type", "0.5", "int"),
        (
            "start hero; stub Is success gives=#true",
            "bad-stub",
            "stub Is success gives=#true",
            "remove one",
        ),
        ("start hero; stub A gives=1", "bad-stub", "stub A gives=1", "`success`"),
        ("start hero; called Age", "bad-called", "Age", "an action or an instant"),
        ("start paced pase=1", "unknown-property", "pase", "mean `pace`"),
        ("start paced lap=1", "unknown-property", "lap", "`scope=param`"),
        ("start paced ready=#true", "unknown-property", "ready", "`set`"),
        ("start hero pace=1", "unknown-property", "pace", "has no such keys"),
        ("start paced pace=#true", "wrong-type", "#true", "a number"),
        ("start paced pace=1 pace=2", "repeated-property", "pace", "remove one"),
        ("start hero; called A times=-1", "bad-called", "-1", "`times=2`"),
        ("start hero; called A time=1", "unknown-property", "time", "mean `times`"),
        ("start hero; stub A failure if=hp", "wrong-type", "hp", "compare it"),
        ("start hero; stub Is failure if=\"Is()\"", "bad-stub", "\"Is()\"", "inputs"),
        ("start hero; stub Is failure if=\"chance(1)\"", "bad-stub", "\"chance(1)\"", "inputs"),
        ("start hero; expect hp", "wrong-type", "hp", "compare it"),
        ("start hero; stub Iss success", "unknown-node", "Iss", "mean `Is`"),
        ("start hero; stub Wait success", "unknown-node", "Wait", "only the game's nodes"),
        ("start hero; stub Is running", "bad-stub", "stub Is running", "only an action"),
        ("start hero; stub Do running", "bad-stub", "stub Do running", "only an action"),
        ("start hero; stub Is success failure", "bad-stub", "stub Is success failure", "give one"),
        ("start hero; stub All failure", "bad-stub", "stub All failure", "`Sequence`"),
        ("start hero; tick trace=\"entr A\"", "bad-trace", "\"entr A\"", "mean `enter`"),
        ("start hero; tick trace=\"run A run A\"", "bad-trace", "\"run A run A\"", "commas"),
        ("start hero; tick trace=run", "bad-trace", "run", "`run X`"),
        ("start hero; stop trace=\"abort Do\"", "bad-trace", "\"abort Do\"", "only `run`"),
        ("start hero; tick trace=\"run Is\"", "bad-trace", "\"run Is\"", "only actions"),
        ("start hero; tick trace=\"run Z, exit Z\"", "unknown-node", "\"run Z, exit Z\"", "kind"),
    ];
    for (steps, code, text, remedy) in cases {
        let found = problems(steps);
        let [[found_code, found_text, help]] = &found[..] else { panic!("{steps}: {found:?}") };
        assert_eq!([found_code, found_text], [code, text], "{steps}");
        assert!(help.contains(remedy), "{steps}: {help}");
    }
}

#[test]
fn every_mistake_in_a_test_is_found() {
    let found = problems("start hero; set x 1; stub Is running; tick trace=\"entr Do, enter Do\"");
    let codes: Vec<&str> = found.iter().map(|[code, ..]| code.as_str()).collect();
    assert_eq!(codes, ["unknown-key", "bad-stub", "bad-trace", "bad-trace"]);
}

#[test]
fn what_the_reader_reported_is_not_reported_again() {
    assert_eq!(problems("strat hero; set hp 1; tick"), [[""; 3]; 0]);
    assert_eq!(problems("start hero; stub A runing"), [[""; 3]; 0]);
}

#[test]
fn a_test_of_a_broken_tree_adds_no_error_and_is_not_run() {
    let loaded = load("tree t { Root { Nope } }; test it { start t; set hp 1; tick }");
    let suite = Suite::new(&loaded.project, &loaded.compilation);
    assert_eq!(suite.diagnostics(), []);
    assert_eq!(suite.tests()[0].run::<CrowdDriver>(None), Outcome::NotRun);
}

#[test]
fn namesakes_get_a_warning_and_still_run() {
    let loaded = load("tree t { Root { A } }; test it { start t }; test it { start t }");
    let suite = Suite::new(&loaded.project, &loaded.compilation);
    let [warning] = suite.diagnostics() else { panic!("{:?}", suite.diagnostics()) };
    assert_eq!(
        (warning.code, warning.is_error(), warning.related.len()),
        ("duplicate-test", false, 1)
    );
    assert!(suite.tests().iter().all(|test| test.run::<CrowdDriver>(None) == Outcome::Passed));
}

#[test]
fn mistakes_with_agents_values_and_saves_are_one_error_each() {
    let declared = "
        enum Order idle flee; event order Order; action Go { param pace float; output got Order }
        tree told { blackboard { Order told; entity mate }; Root { Go pace=1 got=told } }";
    let cases = [
        ("set told fele", "unknown-member", "fele", "`flee`"),
        ("agent bob; start told; set mate bbo", "unknown-agent", "bbo", "`bob`"),
        ("agent bob; start told; expect \"mate == bbo\"", "unknown-key", "bbo", "`bob`"),
        ("agent bob; set told flee", "unknown-key", "told", "this agent"),
        ("agent self", "reserved-name", "self", "another name"),
        ("send ordre flee", "undeclared-event", "ordre", "`order`"),
        ("send order 3", "bad-value", "3", "`idle`"),
        ("stub Go success gto=flee", "unknown-property", "gto", "`got`"),
        ("stub Go success pace=1", "unknown-property", "pace", "it has `got`"),
        ("called Go pace=told", "wrong-type", "told", "a number"),
        ("called Go pace=1 times=0", "bad-called", "0", "remove the inputs"),
        ("called Is", "bad-called", "Is", "an action or an instant"),
        ("tick until=\"tlod == flee\"", "unknown-key", "tlod", "`told`"),
        ("snapshot; load", "bad-rewind", "load", "`save`"),
        ("snapshot; agent bob; rollback", "bad-rewind", "rollback", "before the `snapshot`"),
        ("reload told as=tlod", "unknown-tree", "tlod", "`told`"),
    ];
    for (steps, code, text, help) in cases {
        let found = problems(&format!("start told; {steps} }}; {declared}; action Last {{"));
        assert!(
            matches!(&found[..], [it] if it[..2] == [code, text] && it[2].contains(help)),
            "{steps}: {found:?}"
        );
    }
}
