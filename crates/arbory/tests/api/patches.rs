//! A patch reaches living agents and old saves alike, and says what it cannot keep.

use arbory::prelude::*;
use arbory::{Error, GroupId, LossKind};

use crate::game::{Log, crowd, errors, frame};

/// One agent of `t`, taken from the old trees to the new ones by a reload and by a load.
fn patched(
    old: &str,
    play: impl Fn(&mut Crowd<Log>, AgentId),
    new: &str,
) -> [(Crowd<Log>, AgentId); 2] {
    let (mut living, mut loaded) = (crowd(old), crowd(new));
    let agent = living.spawn("t").unwrap();
    play(&mut living, agent);
    loaded.load(&living.save().unwrap(), |it| it).unwrap();
    let gone: Vec<_> = living.registry().trees().map(|it| it.id()).collect();
    living.registry_mut().update(loaded.registry().trees().cloned(), gone).unwrap();
    [(living, agent), (loaded, agent)]
}

fn losses(crowd: &mut Crowd<Log>) -> Vec<(LossKind, String)> {
    let loss = |error| match error {
        Error::Lost(loss) => (loss.kind, loss.name),
        other => panic!("{other}"),
    };
    crowd.take_errors().into_iter().map(loss).collect()
}

#[test]
fn only_a_key_that_was_never_written_takes_its_new_default() {
    let tree = |default| {
        format!(
            "tree t {{ blackboard {{ int a {default}; int b {default}; int g {default} scope=global; \
             int s {default} scope=group; int l {default} scope=local; int seen }}
             Root {{ SetBlackboard seen \"a + b + g + s + l\" }} }}"
        )
    };
    let write_the_default =
        |crowd: &mut Crowd<Log>, agent| crowd.agent_mut(agent).unwrap().set("b", 1).unwrap();
    for (default, seen) in [("10", 41), ("", 1)] {
        for (mut crowd, agent) in patched(&tree("1"), write_the_default, &tree(default)) {
            frame(&mut crowd);
            assert_eq!(crowd.agent(agent).unwrap().get::<i64>("seen"), Ok(seen));
            assert_eq!(errors(&mut crowd), "");
        }
    }
}

#[test]
fn a_renamed_member_is_kept_and_a_removed_one_is_reported() {
    let tree = |members| {
        format!(
            "enum Mood {members}\ntree t {{ blackboard {{ Mood a; Mood b; Mood g scope=global }}; Root {{ NoOp }} }}"
        )
    };
    let play = |crowd: &mut Crowd<Log>, agent| {
        crowd.agent_mut(agent).unwrap().set("a", "cross").unwrap();
        crowd.agent_mut(agent).unwrap().set("b", "sad").unwrap();
        crowd.set_global("g", "cross").unwrap();
    };
    for (mut crowd, agent) in
        patched(&tree("calm cross sad"), play, &tree("{ calm; glad; angry was=cross }"))
    {
        assert_eq!(
            errors(&mut crowd),
            "after a load or a reload, the value of the key `b` in tree `t` is dropped: `sad` is no \
             longer a member of `Mood`; if it was renamed, say so with `was=`"
        );
        frame(&mut crowd);
        let read = |key| crowd.agent(agent).unwrap().get::<String>(key).unwrap();
        assert_eq!([read("a"), read("b"), crowd.global("g").unwrap()], ["angry", "calm", "angry"]);
    }
}

#[test]
fn a_renamed_key_is_found_only_by_its_new_name() {
    let old = "tree t { blackboard { int hp; int loot scope=group }; Root { NoOp } }";
    let new = r#"tree t { blackboard { int life was="health hp"; int gold scope=group was=loot }; Root { NoOp } }"#;
    let play = |crowd: &mut Crowd<Log>, agent| {
        crowd.agent_mut(agent).unwrap().set("hp", 7).unwrap();
        crowd.set_group_key(GroupId::DEFAULT, "loot", 9).unwrap();
    };
    for (mut crowd, agent) in patched(old, play, new) {
        frame(&mut crowd);
        assert_eq!(crowd.agent(agent).unwrap().keys().collect::<Vec<_>>(), [("life", 7.into())]);
        assert_eq!(crowd.group_key::<i64>(GroupId::DEFAULT, "gold"), Ok(9));
        assert!(crowd.set_group_key(GroupId::DEFAULT, "loot", 1).is_err());
        assert_eq!(errors(&mut crowd), "");
    }
}

#[test]
fn only_what_an_agent_really_has_is_reported_lost() {
    let old = "tree t { blackboard { float hp; int unused; int tally scope=global; int spare scope=global; int old_name }
        Root id=1 { Sequence id=2 {
            Filter id=3 name=Reward limit=1 { NoOp id=4 }
            Work id=5 name=Dig job=dig
            CooldownGate id=6 seconds=1 { Work id=7 job=never }
        } } }";
    let new = "tree t { blackboard { int hp; string tally scope=global; int new_name }
        Root id=1 { Sequence id=2 { TimeLimit id=8 seconds=9 { Work id=5 name=Dig job=dig } } } }";
    let play = |crowd: &mut Crowd<Log>, agent| {
        crowd.agent_mut(agent).unwrap().set("hp", 0.5).unwrap();
        crowd.agent_mut(agent).unwrap().set("old_name", 1).unwrap();
        crowd.set_global("tally", 3).unwrap();
        frame(crowd);
    };
    for (mut crowd, _) in patched(old, play, new) {
        let wanted = [
            (LossKind::Key, "tally"),
            (LossKind::Key, "hp"),
            (LossKind::Key, "old_name"),
            (LossKind::Memory, "Reward"),
            (LossKind::Run, "Dig"),
        ];
        assert_eq!(losses(&mut crowd), wanted.map(|(kind, name)| (kind, name.into())));
        assert_eq!(frame(&mut crowd), "exit dig, enter dig");
        assert_eq!(errors(&mut crowd), "");
    }
}

#[test]
fn a_tree_that_has_gone_is_reported() {
    let [old, new] = ["tree t { Root { Work job=a } }", "tree other { Root { NoOp } }"];
    for (mut crowd, _) in patched(old, |crowd, _| drop(frame(crowd)), new) {
        assert_eq!(losses(&mut crowd), [(LossKind::Tree, "t".into())]);
        assert_eq!(frame(&mut crowd), "exit a");
    }
}

#[test]
fn a_tree_with_a_new_id_is_found_by_its_name() {
    let trees = |id: u64| {
        format!(
            "slot job
            tree chop id={id}1 fits=job {{ Root id=1 {{ Sequence id=2 {{
                Optional id=3 {{ Filter id=4 limit=1 {{ Wait id=5 seconds=0.25 }} }}; Work id=6 job=chop }} }} }}
            tree t id={id}2 {{ blackboard {{ tree task; tree next scope=global }}; Root id=1 {{ Slot job id=2 run=task dynamic=#true }} }}"
        )
    };
    let play = |crowd: &mut Crowd<Log>, agent| {
        crowd.agent_mut(agent).unwrap().set("task", "chop").unwrap();
        crowd.set_global("next", "chop").unwrap();
        assert_eq!([frame(crowd), frame(crowd)], ["", "enter chop"]);
    };
    for (mut crowd, _) in patched(&trees(1), play, &trees(2)) {
        assert_eq!(losses(&mut crowd), [(LossKind::Run, "Work".into())]);
        // The `Filter` remembers, so there is no second wait.
        assert_eq!(frame(&mut crowd), "exit chop, enter chop");
        assert_eq!(crowd.global_value("next"), Ok(crowd.registry().id("chop").unwrap().into()));
    }
}

#[test]
fn a_stamp_keeps_its_bits_and_is_rounded_only_as_it_is_read() {
    let mut crowd =
        crowd(r#"tree t { blackboard { float next }; Root { SetBlackboard next "now + 0.25" } }"#);
    let agent = crowd.spawn("t").unwrap();
    crowd.tick(std::time::Duration::from_secs(315_360_001), [Log::default()]).unwrap();
    crowd.load(&crowd.save().unwrap(), |it| it).unwrap();
    let agent = crowd.agent(agent).unwrap();
    assert_eq!(agent.get_f64("next"), Ok(315_360_001.25));
    assert_eq!(agent.value("next"), Ok(arbory::Value::Float(315_360_000.0)));
}
