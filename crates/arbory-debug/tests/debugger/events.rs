//! Sending events.

use arbory_debug::protocol::*;

use crate::rig::*;

const LISTENER: &str = r#"
event hit int
tree t id=1 {
    blackboard { int blow; int rings }
    Root { Selector { CheckEvent hit into=blow; Sequence { CheckEvent ring; SetBlackboard rings "rings + 1" } } }
}"#;

fn send(event: &str, text: &str, to: Receivers) -> Request {
    Request::SendEvent { event: event.into(), text: text.into(), to }
}

fn values(rig: &Rig, key: &str) -> [i64; 3] {
    [0, 1, 2].map(|index| rig.crowd.agent(rig.agent(index)).unwrap().get(key).unwrap())
}

#[test]
fn an_event_reaches_the_agent_its_group_or_everyone_even_from_a_pause() {
    let mut rig = Rig::new(LISTENER, 3);
    let known =
        |name: &str, ty: Option<&str>| KnownEvent { name: name.into(), ty: ty.map(Into::into) };
    assert_eq!(rig.page.events, [known("hit", Some("int")), known("ring", None)]);
    let elsewhere = rig.crowd.spawn_group().unwrap();
    rig.crowd.join(rig.agent(2), elsewhere).unwrap();

    rig.ask(Request::Pause);
    rig.ask(send("hit", "40", Receivers::Agent));
    assert_eq!(rig.page.answers, [Update::Sent { event: "hit".into() }]);
    rig.ask(Request::Resume);
    rig.run(1);
    assert_eq!(values(&rig, "blow"), [40, 0, 0]);
    for (to, rings) in [(Receivers::Group, [1, 1, 0]), (Receivers::Everyone, [2, 2, 1])] {
        rig.ask(send("ring", "", to));
        rig.run(1);
        assert_eq!(values(&rig, "rings"), rings);
    }
}

#[test]
fn a_bad_event_is_refused() {
    let mut rig = Rig::new(LISTENER, 3);
    for (event, text, problem) in
        [("rung", "", "waits for the event"), ("ring", "1", "leave the value empty")]
    {
        let error =
            rig.page.client.send(send(event, text, Receivers::Agent), &Compiler).unwrap_err();
        assert!(error.to_string().contains(problem), "{error}");
    }
    rig.ask(send("hit", "true", Receivers::Agent));
    rig.ask(Request::Select { agent: None });
    rig.ask(send("ring", "", Receivers::Group));
    let is_refusal = |it: &&Update| matches!(it, Update::Refused { what: Attempt::SendEvent, .. });
    assert_eq!(rig.page.answers.iter().filter(is_refusal).count(), 2);
}
