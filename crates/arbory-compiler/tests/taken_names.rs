//! The names that a game cannot use. Any that is added must give way to a game's own.
#![cfg(feature = "kdl")]

use std::collections::BTreeSet;

use arbory_compiler::files::{Loaded, Sources};
use arbory_compiler::testing::Suite;
use arbory_runtime::RESERVED_PARAMETERS;
use arbory_runtime::blob::{NodeData, Op, Term};
use arbory_runtime::kinds::Kind;

const KINDS: &str =
    "Root PrioritySelector PacedSequence GatedParallel ParallelFlexible CooldownGate
    Filter TimeLimit Timeout Finally SubTree Sequence Selector RandomSequence
    RandomSelector FlipSelector UtilitySelector ProbabilitySelector ResumingSequence
    Parallel StepSequencer Switch BinarySelector Slot Invert AlwaysSuccess
    AlwaysFail Optional Remapper Repeat UntilSuccess UntilFail Iterator Conditional
    WaitUntil Interruptor Guard Monitor Service Wait NoOp End CheckBlackboard
    CheckDistance SetBlackboard SendEvent CheckEvent";
const FUNCTIONS: &str = "distance length normalize abs min max clamp len random chance vec2 vec3";
const PROPERTIES: &str = "id name note when while enabled interval weight is tree";

fn is_refused(name: &&str) -> bool {
    let text = format!("condition {name}");
    let loaded = Loaded::new(Sources::from_texts([("game.bt.kdl", text.as_str())]));
    loaded.diagnostics.iter().any(|it| it.is_error())
}

#[test]
fn no_release_takes_another_name_from_games() {
    let ours = Kind::table()
        .iter()
        .map(|it| it.kind.word())
        .chain(arbory_compiler::expression::functions().map(Op::word));
    let taken = KINDS.split_whitespace().chain(FUNCTIONS.split_whitespace());
    assert_eq!(ours.filter(is_refused).collect::<BTreeSet<_>>(), taken.collect());
    assert_eq!(RESERVED_PARAMETERS.join(" "), PROPERTIES);
}

/// Whether the trees of a project without errors read the crowd's clock.
#[track_caller]
fn reads_world_time(declarations: &str, keys: &str, body: &str) -> bool {
    let text = format!("{declarations}\ntree t {{ blackboard {{ {keys} }}; Root {{ {body} }} }}");
    let loaded = Loaded::new(Sources::from_texts([("game.bt.kdl", text.as_str())]));
    assert!(loaded.diagnostics.iter().all(|it| !it.is_error()), "{}", loaded.report());
    let nodes = loaded.compilation.trees.iter().flat_map(|it| &it.blob.tree().nodes);
    let mut terms = nodes.flat_map(NodeData::expressions).flat_map(|it| &it.terms);
    terms.any(|term| *term == Term::Op(Op::WorldTime))
}

#[test]
fn world_time_is_the_crowds_clock_only_where_the_game_means_nothing_by_it() {
    let (members, tree) = ("enum E a world_time", "tree world_time { Root { NoOp } }");
    for (declarations, keys, body) in [
        ("", "float world_time", r#"Wait seconds="world_time + 1""#),
        ("", "vec2 world_time", "Wait seconds=world_time.x"),
        (members, "E e", r#"SetBlackboard e world_time when="world_time != e""#),
        (members, "E e", r#"SetBlackboard e "e == a ? world_time : a""#),
        (members, "", r#"CheckBlackboard "world_time == E.a""#),
        ("enum world_time a", "world_time e", "SetBlackboard e world_time.a"),
        (tree, "tree job", r#"SetBlackboard job world_time when="job != world_time""#),
        ("condition world_time", "", r#"world_time when="world_time()""#),
    ] {
        assert!(!reads_world_time(declarations, keys, body), "{body}");
    }
    for declarations in ["", members, tree, "condition world_time"] {
        for test in ["world_time > 1", "world_time == now", "now != world_time", "world_time == 0"]
        {
            assert!(reads_world_time(declarations, "", &format!("CheckBlackboard \"{test}\"")));
        }
        assert!(reads_world_time(declarations, "", "Wait seconds=world_time"));
    }
}

#[test]
fn a_tests_agent_may_be_called_world_time() {
    let text = r#"
        tree t { Root { NoOp } }
        test named { agent world_time; start t; expect "world_time == self" }
        test plain { start t; expect "world_time >= now" }"#;
    let loaded = Loaded::new(Sources::from_texts([("game.bt.kdl", text)]));
    assert_eq!(Suite::new(&loaded.project, &loaded.compilation).diagnostics(), []);
}

#[test]
fn a_later_function_gives_way_to_a_condition_and_takes_no_name_from_a_key_or_a_member() {
    let later = arbory_compiler::expression::functions().filter(|op| op.gives_way());
    for name in later.map(Op::word) {
        let text = format!(
            r#"condition {name} {{ param of E }}
            enum E a {name}
            tree keyed {{ blackboard {{ bool {name} }}; Root {{ NoOp when="{name} && {name}(a)" }} }}
            tree plain {{ Root {{ {name} of=a when="{name}({name})" }} }}"#
        );
        let loaded = Loaded::new(Sources::from_texts([("game.bt.kdl", text.as_str())]));
        assert!(!loaded.has_errors(), "{}", loaded.report());
        let nodes = loaded.compilation.trees.iter().flat_map(|it| &it.blob.tree().nodes);
        let terms = nodes.flat_map(NodeData::expressions).flat_map(|it| &it.terms);
        assert_eq!(terms.filter(|it| matches!(it, Term::Call(_))).count(), 2, "{name}");
    }
}

#[test]
fn an_action_leaves_the_function_of_its_name_to_expressions() {
    let text = r#"
        action push
        tree t { blackboard { list bag of=int }; Root { push when="len(push(bag, 1)) > 0" } }"#;
    let loaded = Loaded::new(Sources::from_texts([("game.bt.kdl", text)]));
    assert!(!loaded.has_errors(), "{}", loaded.report());
}
