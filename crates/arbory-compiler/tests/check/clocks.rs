//! Moments of `now` in group and global keys.

use crate::{Checked, check};

const OTHERS: &str = r#"
event seen float
instant Measure { output value float }
slot job { param when_due float }
tree stamps { blackboard { float out scope=param }; Root { SetBlackboard out now } }
tree passes_on { blackboard { float to scope=param }; Root { SubTree stamps out=to } }
tree copies {
    blackboard { float from scope=param; float to scope=param }
    Root { SetBlackboard to "from + 1" }
}
tree publishes {
    blackboard { float at scope=param; float shared scope=group }
    Root { SetBlackboard shared at }
}
tree stamps_t { blackboard { float t }; Root { SetBlackboard t now } }
"#;

/// A tree that does these steps.
fn steps(steps: &str) -> String {
    format!(
        "tree main {{
            blackboard {{
                float shared scope=group; float everyones scope=global; bool ready
                float t; float u scope=local; float began; float delay; float deadline
            }}
            Root {{ Sequence {{ {steps} }} }}
        }}\n"
    )
}

fn run(body: &str) -> Checked {
    check(&(steps(body) + OTHERS))
}

#[track_caller]
fn refused(body: &str, at: &str) {
    run(body).has_error(&format!("now-in-shared-key at {at}"), "`world_time`");
}

#[track_caller]
fn allowed(body: &str) {
    run(body).main();
}

#[test]
fn a_moment_is_refused() {
    for moment in [
        "now",
        "now + 5",
        "5 + now",
        "now + delay",
        "now + delay * 2",
        "now - 2",
        "now - random(1, 2)",
        "random(now, now + 1)",
        "max(shared, now)",
        "floor(now) + 1",
        "lerp(now, now + 5, delay)",
        "remap(delay, 0, 1, now, now + 5)",
        "min(deadline, now + 1)",
        "ready ? now : 0",
        "clamp(now, began, deadline)",
        "now + (now - began)",
        "now - now % 5",
        "now + length(vec2(t, 1)) / 3",
    ] {
        for key in ["shared", "everyones"] {
            refused(&format!("SetBlackboard {key} \"{moment}\""), &format!("\"{moment}\""));
        }
        allowed(&format!("SetBlackboard t \"{moment}\"; SetBlackboard u \"{moment}\""));
    }
}

#[test]
fn what_is_no_moment_is_allowed_whoever_writes_its_keys() {
    for value in [
        "now - began",
        "(now - began) * 2",
        "shared + (now - began)",
        "shared + now - began",
        "-began + now",
        "now + began * -1",
        "max(shared, now - began)",
        "deadline - now",
        "max(deadline - now, 0)",
        "now % 5",
        "min(now, 10)",
        "world_time",
        "world_time + delay",
        "world_time + (deadline - now)",
        "world_time + deadline - now",
        "world_time - now",
        "deadline + (world_time - now)",
        "now > deadline ? 1 : 0",
        "length(vec2(t, 1)) + 1 + now",
    ] {
        for before in ["", r#"SetBlackboard began now; SetBlackboard deadline "now + 3";"#] {
            allowed(&format!("{before} SetBlackboard shared \"{value}\""));
        }
    }
    let flag = r#"tree main { blackboard { bool late scope=group }; Root { SetBlackboard late "now > 5" } }"#;
    check(flag).main();
}

#[test]
fn a_key_is_a_moment_if_all_its_computed_writes_are() {
    let copy = "SetBlackboard shared t";
    for writes in [
        "SetBlackboard t now",
        "SetBlackboard t now; SetBlackboard t 0",
        r#"SetBlackboard t "t + 1"; SetBlackboard t now"#,
        r#"SetBlackboard t "u + 1"; SetBlackboard u now"#,
        "SubTree stamps out=t",
        "SubTree stamps_t",
        "SendEvent seen value=now; CheckEvent seen into=t",
    ] {
        refused(&format!("{copy}; {writes}"), "t");
    }
    for writes in [
        "NoOp",
        r#"SetBlackboard t "t + 1""#,
        r#"SetBlackboard t now; SetBlackboard t "now - t""#,
        "SetBlackboard t now; SetBlackboard t world_time",
        "SetBlackboard t now; Measure value=t",
        r#"SetBlackboard u now; SetBlackboard u delay; SetBlackboard t "max(t, u)""#,
        r#"SetBlackboard u "world_time - now"; SetBlackboard t "now + u""#,
    ] {
        allowed(&format!("{copy}; {writes}"));
    }
}

#[test]
fn each_call_is_judged_by_its_own_bindings() {
    refused("SubTree stamps out=shared", "shared");
    refused("SubTree passes_on to=everyones", "everyones");
    refused("SubTree copies from=now to=shared", "shared");
    refused(r#"SubTree publishes at=world_time; SubTree publishes at="now + 1""#, "at");
    refused("SetBlackboard u now; SubTree publishes at=u", "at");
    allowed("SubTree copies from=now to=t; SubTree copies from=world_time to=shared");
    allowed(r#"SubTree publishes at="now - began""#);

    let job = "tree dig fits=job {
        blackboard { float when_due scope=param; float shared scope=group }
        Root { SetBlackboard shared when_due }
    }";
    let slot =
        |given| check(&(steps(&format!("Slot job run=dig when_due={given}")) + job + OTHERS));
    slot("world_time").main();
    let checked = slot("now");
    checked.has_error("now-in-shared-key at when_due", "`shared`");
    assert!(!checked.compiled().contains(&"main"));
}

#[test]
fn an_event_carries_a_moment_from_any_tree() {
    let sends =
        |value| format!("tree sender {{ Root {{ SendEvent seen scope=group value={value} }} }}");
    let hears = steps("CheckEvent seen into=shared") + OTHERS;
    check(&(sends("now") + "\n" + &hears)).has_error("now-in-shared-key at shared", "`world_time`");
    check(&(sends("world_time") + "\n" + &hears)).main();
    check(&hears).main();
}

#[test]
fn a_key_of_an_unrelated_tree_proves_nothing() {
    let other = |value| {
        format!(
            "tree other {{ blackboard {{ float t }}; Root {{ Sequence {{ SetBlackboard t {value}; SubTree copies }} }} }}"
        )
    };
    check(&(steps("SubTree copies; SetBlackboard shared t") + OTHERS + &other("now"))).main();
    check(&(steps("SetBlackboard t now; SetBlackboard shared t") + OTHERS + &other("world_time")))
        .has_errors(&["now-in-shared-key at t"]);
}

#[test]
fn the_error_shows_the_way_and_spares_the_subtree() {
    let caller = "tree caller { Root { SubTree main } }";
    let checked = check(&(steps("SubTree copies from=now to=shared") + OTHERS + caller));
    let error = checked.errors().next().unwrap();
    let related =
        error.related.iter().map(|(at, _)| &checked.text[at.start as usize..at.end as usize]);
    assert_eq!(related.collect::<Vec<_>>(), ["\"from + 1\"", "now"]);
    assert_eq!(checked.compiled(), ["stamps", "passes_on", "copies", "publishes", "stamps_t"]);
}

#[test]
fn a_tree_is_still_checked_when_there_are_too_many_calls_to_follow() {
    let large = "SetBlackboard t \"t + 1\"\n".repeat(500);
    let large =
        format!("tree large {{ blackboard {{ float t }}; Root {{ Sequence {{ {large} }} }} }}\n");
    let caller = |number| {
        format!(
            "tree t{number} {{ blackboard {{ float shared scope=group }}
                Root {{ Sequence {{ SubTree large; SetBlackboard shared now }} }} }}\n"
        )
    };
    check(&(large + &(0..300).map(caller).collect::<String>()))
        .has_errors(&["now-in-shared-key at now"; 300]);
}

#[test]
fn a_stamp_of_world_time_that_is_read_with_now_is_warned_of() {
    let warned = |stamp: &str, test: &str| {
        let checked = run(&format!("SetBlackboard shared \"{stamp}\"; A when=\"{test}\""));
        let diagnostics = &checked.has_errors(&[]).loaded.diagnostics;
        diagnostics.iter().any(|it| checked.summary(it) == "mixed-clocks at A")
    };
    for test in ["now > shared", "now - shared > 2", "shared + delay <= now - 1"] {
        for stamp in ["world_time", "world_time + delay", "max(shared, world_time + 1)"] {
            assert!(warned(stamp, test), "{stamp}, {test}");
        }
        assert!(!warned("world_time - began", test), "{test}");
    }
    for test in ["world_time > shared", "now > t && shared > 0", "now + shared - world_time > t"] {
        assert!(!warned("world_time", test), "{test}");
    }
}

#[test]
fn a_function_gives_a_moment_only_if_it_passes_one_on() {
    for value in ["sin(now)", "now - floor(now)", "remap(now, 0, 60, 0, 1)", "lerp(0, 1, now)"] {
        allowed(&format!("SetBlackboard shared \"{value}\""));
    }
    let pushing = |item: &str| {
        let write = format!("SetBlackboard stamps \"push(stamps, {item})\"");
        check(&format!(
            "tree main {{ blackboard {{ list stamps of=float scope=group }}; Root {{ {write} }} }}"
        ))
    };
    pushing("now").has_error("now-in-shared-key at \"push(stamps, now)\"", "`world_time`");
    pushing("world_time").main();
}
