//! What would otherwise go wrong in silence.

use std::sync::Mutex;

use arbory::limits::{LIST_ITEMS, QUEUED_EVENTS};
use arbory::prelude::*;
use arbory::{Audience, Entity};

use crate::game::{Log, crowd, crowd_with, errors, frame};

const COUNTER: &str = r#"event blow int
    tree t { blackboard { int got; int n; int first -1 }; Root { Sequence {
        CheckEvent blow into=got; SetBlackboard n "n + 1"; SetBlackboard first "first < 0 ? got : first" } } }"#;

#[derive(GameNode)]
struct Shout;

impl Instant<Log> for Shout {
    fn run(&self, cx: &mut Call<Log>) -> bool {
        cx.send("nosie")
    }
}

#[test]
fn an_event_that_no_tree_names_is_reported_once() {
    let tree = "tree t { Root { Selector { CheckEvent alarm; CheckEvent noise; Shout } } }";
    let mut crowd = crowd_with(tree, |nodes| _ = nodes.instant::<Shout>());
    let agent = crowd.spawn("t").unwrap();
    for wanted in [
        "the game sent the event `alram`, which no tree names; did you mean `alarm`?\n\
         the game sent the event `thunder`, which no tree names; check its spelling, or stop sending it\n\
         the game sent the event `nosie`, which no tree names; did you mean `noise`?",
        "",
    ] {
        crowd.send(agent, "alram").unwrap();
        crowd.broadcast("thunder").unwrap();
        frame(&mut crowd);
        assert_eq!(errors(&mut crowd), wanted);
    }
    arbory::load_text(&mut crowd.registry_mut(), "tree t { Root { CheckEvent alarms } }").unwrap();
    crowd.send(agent, "alarm").unwrap();
    assert!(errors(&mut crowd).ends_with("did you mean `alarms`?"));
}

#[test]
fn sending_to_an_entity_is_reported_only_if_no_agent_has_one() {
    for has_entity in [false, true] {
        let mut crowd =
            crowd("tree t { blackboard { entity friend 4 }; Root { SendEvent help to=friend } }");
        let agent = crowd.spawn("t").unwrap();
        crowd.set_entity(agent, if has_entity { Entity::new(1) } else { Entity::NONE }).unwrap();
        frame(&mut crowd);
        assert_eq!(
            errors(&mut crowd).contains("`help` was sent to an entity, but no agent has one"),
            !has_entity
        );
        frame(&mut crowd);
        assert_eq!(errors(&mut crowd), "");
    }
}

#[test]
fn a_full_queue_drops_its_oldest_and_says_so() {
    for (extra, to) in (0..2).flat_map(|extra| (0..3).map(move |to| (extra, to))) {
        let mut crowd = crowd(COUNTER);
        let agent = crowd.spawn("t").unwrap();
        let to = [agent.into(), arbory::GroupId::DEFAULT.into(), Audience::Everyone][to];
        crowd.begin_frame(std::time::Duration::ZERO);
        (0..QUEUED_EVENTS as i64 + extra).for_each(|it| crowd.send(to, ("blow", it)).unwrap());
        (0..100).for_each(|_| drop(frame(&mut crowd)));
        let read = |key| crowd.agent(agent).unwrap().get::<i64>(key).unwrap();
        assert_eq!((read("n"), read("first")), (QUEUED_EVENTS as i64, extra), "{to:?}");
        assert_eq!(
            errors(&mut crowd).contains("more than 64 events `blow` waited"),
            extra > 0,
            "{to:?}"
        );
    }
}

#[test]
fn stale_events_that_are_pushed_out_are_no_overflow() {
    let mut crowd =
        crowd(&COUNTER.replace("Root { Sequence {", "Root { Sequence when=\"n > 0\" {"));
    let agent = crowd.spawn("t").unwrap();
    for _ in 0..300 {
        crowd.send(agent, ("blow", 1)).unwrap();
        crowd.tick(std::time::Duration::from_millis(50), [Log::default()]).unwrap();
    }
    assert_eq!(errors(&mut crowd), "");
}

#[test]
fn errors_go_to_the_log_once_though_nobody_takes_them() {
    struct Lines(Mutex<Vec<String>>);
    impl log::Log for Lines {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            self.0.lock().unwrap().push(format!(
                "{} {}: {}",
                record.level(),
                record.target(),
                record.args()
            ));
        }
        fn flush(&self) {}
    }
    static LINES: Lines = Lines(Mutex::new(Vec::new()));
    log::set_logger(&LINES).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    let mut crowd = crowd(
        "slot chore\ntree stray { Root { NoOp } }\ntree t { blackboard { tree task scope=global }; Root { Slot chore run=task } }",
    );
    crowd.spawn("t").unwrap();
    crowd.set_global("task", "stray").unwrap();
    (0..3).for_each(|_| drop(frame(&mut crowd)));
    let lines = LINES.0.lock().unwrap().clone();
    let ours: Vec<_> = lines.iter().filter(|it| it.contains("`chore`")).collect();
    assert_eq!(ours, [&format!("WARN arbory: {}", errors(&mut crowd))]);
}

#[test]
fn a_push_on_a_full_list_changes_nothing_and_is_reported_once() {
    let full = "the list `bag` has reached the limit of 4096 items, so `push` added nothing; \
                remove items that are done with, or check `len` first";
    for scope in ["agent", "global"] {
        for (value, report) in
            [("push(bag, 2)", full), ("contains(bag, 2) ? bag : push(bag, 2)", "")]
        {
            let items = "- 1;".repeat(LIST_ITEMS - 1);
            let mut crowd = crowd(&format!(
                r#"tree t {{
                    blackboard {{ list bag of=int scope={scope} {{ {items} }}; int count }}
                    Root {{ Sequence {{ SetBlackboard count "len(bag)"; SetBlackboard bag "{value}" }} }}
                }}"#
            ));
            let agent = crowd.spawn("t").unwrap();
            for wanted in ["", report, ""] {
                frame(&mut crowd);
                assert_eq!(errors(&mut crowd), wanted, "{scope}: {value}");
            }
            assert_eq!(crowd.agent(agent).unwrap().get::<i64>("count"), Ok(LIST_ITEMS as i64));
        }
    }
}
