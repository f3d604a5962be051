//! A test registers only some of the trees that fit a slot, and must not be able to tell.

use arbory_compiler::testing::Suite;

use crate::load;
use crate::running::passes;

const WORKER: &str = "slot job
    tree worker { blackboard { tree task; int done }; Root { Slot job run=task } }\n";

#[test]
fn a_test_registers_no_more_trees_when_its_slot_has_more_jobs() {
    // Each job has one of the game's decorators, and a test lists those of the trees that it registers.
    let registered = |jobs: usize| {
        let job = |n| {
            format!(
                "tree j{n} fits=job {{ blackboard {{ int done; int own{n} }}; Root {{ Over {{ A }} }} }}\n"
            )
        };
        let jobs: String = (0..jobs).map(job).collect();
        let text =
            format!("{WORKER}{jobs}test it {{ start worker; set task j5; tick status=success }}");
        passes(&text);
        let loaded = load(&text);
        Suite::new(&loaded.project, &loaded.compilation).tests()[0].sequence_stand_ins().count()
    };
    assert_eq!((registered(10), registered(200)), (2, 2));
}

#[test]
fn jobs_that_never_run_still_give_their_keys_defaults_and_events() {
    passes(&format!(
        r#"{WORKER}slot step; event order int
        tree plain fits=job {{ Root {{ A }} }}
        tree keen fits=job {{ blackboard {{ int done 7 }}; Root {{ SubTree helper }} }}
        tree helper {{ blackboard {{ int tools 3; tree next }}; Root {{ Slot step run=next }} }}
        tree deep fits=step {{
            blackboard {{ int depth 9; int stock 4 scope=global }}
            Root {{ CheckEvent order into=depth }}
        }}
        test "a default" {{ start worker; set task plain; tick; expect "done == 7" }}
        test "a subtree's key" {{ start worker; expect "tools == 3"; set tools 1; expect "tools == 1" }}
        test "an inner slot's keys" {{ start worker; expect "depth == 9 && stock == 4" }}
        test "an event" {{ start worker; send order 5; tick status=failure }}"#
    ));
}

#[test]
fn a_job_runs_however_it_comes_to_be_named() {
    passes(&format!(
        r#"{WORKER}instant Pick {{ output job tree }}
        tree first fits=job {{ blackboard {{ tree task }}; Root {{ SetBlackboard task second }} }}
        tree second fits=job {{ Root {{ B }} }}
        tree picker fits=job {{ blackboard {{ tree task }}; Root {{ Pick job=task }} }}
        tree edited {{ blackboard {{ int extra 2 }}; Root {{ A }} }}
        test "by another job" {{ start worker; set task first; tick 2 trace="enter B, run B, exit B" }}
        test "by a stub" {{
            start worker; set task picker; stub Pick success job=second
            tick 2 trace="enter B, run B, exit B"
        }}
        test "after a reload" {{
            start worker; set task second; tick; reload second as=edited
            tick trace="enter A, run A, exit A"; expect "extra == 2"
        }}"#
    ));
    passes(&format!(
        r#"{WORKER}tree other fits=job {{ blackboard {{ tree task usual }}; Root {{ A }} }}
        tree usual fits=job {{ Root {{ B }} }}
        test "by another job's default" {{ start worker; tick trace="enter B, run B, exit B" }}"#
    ));
}

#[test]
fn a_clash_with_any_job_is_found() {
    let loaded = load(&format!(
        "{WORKER}tree a fits=job {{ blackboard {{ int n }}; Root {{ A }} }}
        tree b fits=job {{ blackboard {{ int n 1 }}; Root {{ A }} }}
        tree rival {{ blackboard {{ int n 2 }}; Root {{ A }} }}
        test one {{ start worker; start rival }}
        test other {{ start rival; start worker }}"
    ));
    let suite = Suite::new(&loaded.project, &loaded.compilation);
    assert!(suite.diagnostics().iter().map(|it| it.code).eq(["key-clash"; 2]));
}
