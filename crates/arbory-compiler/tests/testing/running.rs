use std::time::Duration;

use arbory_compiler::asset::{Rewind, Span};
use arbory_compiler::testing::{AgentTag, CrowdDriver, Driver, Outcome, Suite};
use arbory_messages::{Message, assert_translated};
use arbory_runtime::blob::{KeyData, Query};
use arbory_runtime::{AgentRef, Blob, Error, Observer, Registry, Scope, Status, TreeId, Value};

use crate::load;

fn outcomes<D: Driver>(text: &str) -> Vec<Outcome> {
    let loaded = load(text);
    assert!(!loaded.has_errors(), "{}", loaded.report());
    let suite = Suite::new(&loaded.project, &loaded.compilation);
    assert_eq!(suite.diagnostics(), []);
    suite.tests().iter().map(|test| test.run::<D>(None)).collect()
}

pub fn passes(text: &str) {
    let outcomes = outcomes::<CrowdDriver>(text);
    assert!(
        !outcomes.is_empty() && outcomes.iter().all(|it| *it == Outcome::Passed),
        "{outcomes:?}"
    );
}

/// A failure in English.
struct Failure {
    span: Span,
    tick: u64,
    wanted: String,
    got: String,
    notes: Vec<String>,
}

fn failure(text: &str) -> Failure {
    let outcomes = outcomes::<CrowdDriver>(text);
    let [Outcome::Failed(it)] = &outcomes[..] else { panic!("{outcomes:?}") };
    let english = |message: &Message| {
        assert_translated(message, text);
        message.to_string()
    };
    let (wanted, got, notes) =
        (english(&it.wanted), english(&it.got), it.notes.iter().map(english).collect());
    Failure { span: it.span, tick: it.tick, wanted, got, notes }
}

#[test]
fn an_action_counts_its_calls_within_a_run_across_stubs() {
    passes(
        r#"tree t { Root { A } }
        test "each run starts again" {
            start t; stub A running failure
            tick status=running; tick status=failure; tick status=running; tick status=failure
        }
        test "a new stub keeps the count" {
            start t; stub A running; tick 2
            stub A failure failure success
            tick status=success trace="run A, exit A"
        }
        test "no stub outlives its test" { start t; tick status=success }"#,
    );
}

#[test]
fn two_runs_of_one_action_count_apart() {
    passes(
        r#"tree t { Root { Parallel { A; A } } }
        test it {
            start t; stub A running success
            tick status=running trace="enter A, run A, enter A, run A"
            tick status=success trace="run A, exit A, run A, exit A"
        }"#,
    );
}

#[test]
fn the_games_composites_and_decorators_act_as_a_sequence() {
    let text = r#"tree t { Root { All { Do; Optional { Is }; Over { A }; B } } }
        test it {
            start t; stub A running success; stub Is failure
            tick status=running trace="run Do, enter A, run A"
            tick status=success trace="run A, exit A, enter B, run B, exit B"
            stub A failure
            tick status=failure trace="run Do, enter A, run A, exit A"
        }"#;
    passes(text);
    let loaded = load(text);
    let suite = Suite::new(&loaded.project, &loaded.compilation);
    let names: Vec<_> = suite.tests()[0].sequence_stand_ins().map(|it| &it.name).collect();
    assert_eq!(names, ["All", "Over"]);
}

#[test]
fn steps_before_the_first_start_wait_for_it() {
    passes(
        r#"tree t { blackboard { int a; int b }; Root { Sequence { CheckEvent alarm; A } } }
        tree u { blackboard { int c }; Root { NoOp } }
        test it {
            set a 1; set b 1; set c 3; send alarm; stub A running
            start u; start t; set b 2
            expect "a == 1 && b == 2 && c == 3"
            tick status=running trace="enter A, run A"
        }"#,
    );
}

#[test]
fn a_stop_ends_its_frame_and_leaves_the_keys() {
    passes(
        r#"tree first {
            blackboard { int shared scope=global; int own 7 }
            Root { Finally { A; SetBlackboard shared 1 } }
        }
        tree second {
            blackboard { int shared scope=global; int seen -1 }
            Root { Finally { B; SetBlackboard seen shared } }
        }
        test it dt=1 {
            start first; start second; stub A running; stub B running; tick
            stop trace="abort A, abort B"
            expect "shared == 1 && seen == 0 && own == 7 && now == 1"
            set own 8; start first
            tick status=running trace="enter A, run A"
            expect "own == 8"
        }"#,
    );
}

#[test]
fn set_and_expect_see_subtrees_lists_globals_and_conditions() {
    passes(
        r#"tree t { Root { SubTree inner } }
        tree inner { blackboard { list route of=vec2; int score scope=global }; Root { NoOp } }
        tree unstarted { blackboard { int score 5 scope=global }; Root { NoOp } }
        test writes {
            start t; expect "score == 5 && Is()"
            set score 9; set route { - 1 2; - 3 4 }; stub Is failure
            expect "score == 9 && route[1].y == 4 && !Is()"
        }
        test "starts afresh" { start t; expect "score == 5 && len(route) == 0" }"#,
    );
}

#[test]
fn the_seed_decides_the_random_numbers() {
    let drawn = |seed: u64| {
        let tree = "tree t { blackboard { float x }; Root { SetBlackboard x \"random(0, 1)\" } }";
        failure(&format!("{tree}; test it seed={seed} {{ start t; tick; expect \"x < 0\" }}")).got
    };
    assert_eq!(drawn(1), drawn(1));
    assert_ne!(drawn(1), drawn(2));
}

#[test]
fn a_wrong_status_shows_the_tick_and_its_calls() {
    let text = "tree t { Root { A } }; test it { start t; tick 2; tick 3 status=running; tick }";
    let Failure { span, tick, wanted, got, notes, .. } = failure(text);
    assert_eq!(&text[span.start as usize..span.end as usize], "running");
    assert_eq!((tick, &*wanted, &*got), (5, "status running", "status success"));
    assert_eq!(notes, ["the tick's trace: enter A, run A, exit A"]);
}

#[test]
fn a_wrong_trace_shows_both_and_where_they_part() {
    let Failure { wanted, got, notes, .. } =
        failure("tree t { Root { A } }; test it { start t; tick trace=\"enter A,run  A\" }");
    assert_eq!([wanted, got], ["enter A, run A", "enter A, run A, exit A"]);
    assert_eq!(notes, ["they part at call 3: wanted no more calls, got `exit A`"]);

    let stopped = failure("tree t { Root { A } }; test it { start t; stop trace=\"abort A\" }");
    assert_eq!([stopped.wanted, stopped.got], ["abort A", "no calls"]);
}

#[test]
fn a_long_trace_is_shown_around_where_it_parts() {
    let (nodes, calls) = ("Do; ".repeat(500), "run Do, ".repeat(500));
    let Failure { got, notes, .. } = failure(&format!(
        "tree t {{ Root {{ Sequence {{ {nodes} A }} }} }}; test it {{ start t; tick trace=\"{calls} enter B\" }}"
    ));
    assert_eq!(got, format!("…, {}enter A, run A, exit A", "run Do, ".repeat(20)));
    assert_eq!(notes, ["they part at call 501: wanted `enter B`, got `enter A`"]);
}

#[test]
fn a_false_expect_shows_the_keys_that_it_read() {
    let Failure { wanted, got, .. } = failure(
        r#"tree t { blackboard { float hp 3.5; string mood calm; int unread }; Root { NoOp } }
        test it dt=0.5 { start t; tick; expect "hp > now * 10 || mood == 'wild'" }"#,
    );
    assert_eq!(wanted, "`hp > now * 10 || mood == 'wild'` to be true");
    assert_eq!(got, "false, with now = 0.5, hp = 3.5, mood = 'calm'");
}

#[test]
fn a_wrong_count_of_runs_shows_both_counts() {
    let text = "tree t { Root { A } }; test it { start t; tick 2; called A times=1 }";
    let Failure { span, wanted, got, .. } = failure(text);
    assert_eq!(&text[span.start as usize..span.end as usize], "1");
    assert_eq!([wanted, got], ["1 run of `A`", "2 runs of `A`"]);
}

#[test]
fn a_node_that_is_not_running_shows_those_that_are() {
    let failed = |steps: &str| {
        let tree = "tree t { Root { Sequence name=Round { A; B } } }";
        failure(&format!("{tree}; test it {{ start t; {steps}; running B }}"))
    };
    let Failure { wanted, got, .. } = failed("stub A running; tick");
    assert_eq!([wanted, got], ["`B` to be running", "only `Round`, `A` running"]);
    assert_eq!(failed("tick").got, "nothing running");
}

/// Another driver, which loses every event and refuses to be observed.
struct Deaf(CrowdDriver);

impl Driver for Deaf {
    type Host = CrowdDriver;

    fn agent_in(context: &AgentTag) -> AgentTag {
        *context
    }

    fn new(registry: Registry<CrowdDriver>, seed: u64) -> Result<Self, Error> {
        assert_eq!(registry.trees().count(), 1, "only the test's own trees are registered");
        CrowdDriver::new(registry, seed).map(Self)
    }

    fn aim(&mut self, agent: usize, group: Option<usize>) -> Result<AgentTag, Error> {
        self.0.aim(agent, group)
    }

    fn rewind(&mut self, rewind: Rewind) -> Result<(), Error> {
        self.0.rewind(rewind)
    }

    fn reload(&mut self, tree: Blob) -> Result<(), Error> {
        self.0.reload(tree)
    }

    fn start(&mut self, tree: TreeId) -> Result<(), Error> {
        self.0.start(tree)
    }

    fn set_started(&mut self, tree: TreeId, key: &str, value: Value) -> Result<(), Error> {
        self.0.set_started(tree, key, value)
    }

    fn agent(&self) -> Result<AgentRef<'_, CrowdDriver>, Error> {
        self.0.agent()
    }

    fn stop(&mut self, trees: &[TreeId], _: Option<&mut dyn Observer>) -> Result<(), Error> {
        self.0.stop(trees, None)
    }

    fn set(&mut self, key: &KeyData, value: Value) -> Result<(), Error> {
        self.0.set(key, value)
    }

    fn send(&mut self, _: &str, _: Option<Value>, _: Scope) -> Result<(), Error> {
        Ok(())
    }

    fn tick(
        &mut self,
        dt: Duration,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Option<Status>, Error> {
        assert!(observer.is_none(), "without coverage, ticks take the path that games do");
        self.0.tick(dt, None)
    }

    fn evaluate(&mut self, query: &Query) -> Result<Value, Error> {
        self.0.evaluate(query)
    }
}

#[test]
fn the_same_tests_judge_another_driver() {
    let text = "tree t { Root { CheckEvent alarm } }; tree unused { Root { A } }
        test quiet { start t; tick status=failure }
        test loud { start t; send alarm; tick status=success }";
    passes(text);
    assert!(matches!(outcomes::<Deaf>(text)[..], [Outcome::Passed, Outcome::Failed(_)]));
}

const TOLD: &str = "enum Order idle flee; instant Go { param order Order }
    tree told { blackboard { Order told }; Root { Go order=told } }";

#[test]
fn failures_name_members_and_say_how_long_they_waited() {
    let cases = [
        (
            r#"tick 3 until="told == flee""#,
            3,
            "`told == flee` to be true within 3 ticks",
            "false, with told = idle",
        ),
        (
            "tick; called Go order=flee",
            1,
            "order = flee in the latest call of `Go`",
            "order = idle",
        ),
        ("tick; agent other; called Go", 1, "a call of `Go`", "none on this agent"),
    ];
    for (steps, tick, wanted, got) in cases {
        let failure = failure(&format!("{TOLD}; test it {{ start told; {steps} }}"));
        assert_eq!((failure.tick, &*failure.wanted, &*failure.got), (tick, wanted, got));
    }
}

#[test]
fn stubs_and_traces_are_each_agents_own() {
    passes(
        r#"tree t { Root { A } }
        test it dt=1 {
            agent a; stub A running; start t
            agent b; start t
            tick status=success trace="enter A, run A, exit A"
            agent a; tick until="now >= 3" status=running trace="run A"
            expect "now == 3"
        }"#,
    );
}

#[test]
fn a_failure_notes_what_went_wrong_quietly_before_it() {
    let trees = "slot job; instant Take { output task tree }; tree loaf { Root { A } }
        tree t {
            blackboard { tree task }
            Root { Sequence { Take task=task; CheckEvent go; Slot job run=task } }
        }";
    let notes = |steps: &str| {
        let test = format!("test it {{ start t; {steps}; tick; expect \"now < 0\" }}");
        failure(&format!("{trees}\n{test}")).notes.join("; ")
    };
    assert_eq!(notes("send go"), "");
    assert_eq!(notes("send og"), "the test sends `og`, which none of its trees checks");
    let misfit = notes("stub Take success task=loaf; send go");
    assert!(misfit.starts_with("earlier, tree `loaf` cannot run in the slot `job`"), "{misfit}");
}

#[test]
fn a_failure_calls_agents_by_their_names() {
    let failure = failure(
        r#"tree t { blackboard { entity friend; entity foe }; Root { A } }
        test it { agent scout; start t; set friend scout; set foe 7; expect "friend == foe" }"#,
    );
    assert_eq!(failure.got, "false, with friend = scout, foe = entity 7");
}

#[test]
fn a_failure_notes_an_event_that_expired_unheard() {
    let failure = failure(
        "tree t { Root { Sequence { Wait seconds=3; CheckEvent go } } }
        test it dt=1 { start t; send go; tick 4 status=success }",
    );
    assert!(failure.notes.concat().contains("the event `go` expired unheard, and is 4.00 s old"));
}
