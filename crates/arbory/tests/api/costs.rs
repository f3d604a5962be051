//! What an agent is charged for the trees that it does not run.

use crate::game::{FRAME, Log, crowd};

fn saved_bytes_of_a_worker(jobs: usize) -> usize {
    let job = |n| {
        format!(
            "tree job{n} fits=job {{
                blackboard {{ int done{n}; int step scope=local }}
                Root {{ CooldownGate seconds=9 {{ Sequence {{ SetBlackboard done{n} 1; SetBlackboard step 1 }} }} }}
            }}\n"
        )
    };
    let worker = "slot job\ntree worker { blackboard { tree job }; Root { Slot job run=job } }\n";
    let mut crowd = crowd(&((0..jobs).map(job).collect::<String>() + worker));
    let [one, two] = [(); 2].map(|()| {
        let agent = crowd.spawn("worker").unwrap();
        crowd.agent_mut(agent).unwrap().set("job", "job3").unwrap();
        crowd.tick_shared(FRAME, &mut Log::default());
        assert_eq!(crowd.agent(agent).unwrap().get("done3"), Ok(1_i64));
        crowd.save().unwrap().len()
    });
    two - one
}

#[test]
fn a_save_holds_only_the_jobs_that_an_agent_has_run() {
    assert_eq!(saved_bytes_of_a_worker(200), saved_bytes_of_a_worker(4));
}
