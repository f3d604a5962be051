//! What the property tests leave out: entities, a changed game, misuse, and saves of version 1.

use std::time::Duration;

use arbory::prelude::*;
use arbory::{Entity, Error, List, SaveError, Snapshot};

const DT: Duration = Duration::from_millis(500);
const TREES: &str = r#"
    enum Mood calm angry
    event spotted entity
    tree hunter id=7 {
        blackboard {
            entity prey; entity nobody; entity heard; entity me
            list pack of=entity
            entity leader scope=group
            entity king scope=global
            Mood mood
        }
        Root {
            TimeLimit seconds=60 {
                Sequence { Chase prey=prey; CheckEvent spotted into=heard; SetBlackboard me self }
            }
        }
    }"#;

/// What `Chase` has been called for.
#[derive(Default)]
struct Log(Vec<String>);

impl Host for Log {
    type Context<'a> = Self;
}

#[derive(GameNode)]
struct Chase {
    prey: Input<Entity>,
}

#[derive(Default, Record)]
struct Pursuit {
    ticks: u8,
    prey: Entity,
}

impl Action<Log> for Chase {
    type State = Pursuit;

    fn enter(&self, pursuit: &mut Pursuit, cx: &mut Call<Log>) {
        pursuit.prey = cx.get(self.prey);
        cx.host_mut().0.push("enter".into());
    }

    fn execute(&self, pursuit: &mut Pursuit, _: &mut Call<Log>) -> Status {
        pursuit.ticks += 1;
        if pursuit.ticks == 2 { Status::Success } else { Status::Running }
    }

    fn exit(&self, pursuit: &mut Pursuit, exit: Exit, cx: &mut Call<Log>) {
        cx.host_mut().0.push(format!("{exit:?} after {:?}", pursuit.prey));
    }
}

fn crowd_with(nodes: Nodes<Log>, trees: &str) -> Crowd<Log> {
    let mut registry = Registry::new(nodes);
    arbory::load_text(&mut registry, trees).unwrap();
    Crowd::new(registry)
}

fn crowd_on(trees: &str) -> Crowd<Log> {
    let mut nodes = Nodes::new();
    nodes.action::<Chase>();
    crowd_with(nodes, trees)
}

fn in_mid_chase() -> (Crowd<Log>, AgentId) {
    let mut crowd = crowd_on(TREES);
    let (hunter, pack) = (crowd.spawn("hunter").unwrap(), crowd.spawn_group().unwrap());
    crowd.join(hunter, pack).unwrap();
    crowd.set_entity(hunter, Entity::new(1)).unwrap();
    let mut agent = crowd.agent_mut(hunter).unwrap();
    agent.set("prey", Entity::new(2)).unwrap();
    agent.set("pack", [3, 4].map(Entity::new).into_iter().collect::<List<_>>()).unwrap();
    agent.set("mood", "angry").unwrap();
    crowd.set_group_key(pack, "leader", Entity::new(5)).unwrap();
    crowd.set_global("king", Entity::new(6)).unwrap();
    crowd.send(hunter, ("spotted", Entity::new(7))).unwrap();
    tick(&mut crowd);
    (crowd, hunter)
}

fn tick(crowd: &mut Crowd<Log>) -> String {
    let mut log = Log::default();
    crowd.tick(DT, [&mut log]).unwrap();
    log.0.join(", ")
}

#[test]
fn every_entity_is_remapped_in_a_new_save_and_in_one_of_version_1() {
    let (crowd, hunter) = in_mid_chase();
    let save = crowd.save().unwrap();
    for save in [&save[..], include_bytes!("../fixtures/crowd-v1.save")] {
        let mut crowd = crowd_on(TREES);
        crowd.load(save, |old| Entity::new(old.handle().unwrap() + 100)).unwrap();
        assert_eq!(tick(&mut crowd), "Finished(Success) after entity 102");
        let agent = crowd.agent(hunter).unwrap();
        let handles =
            ["me", "prey", "heard", "nobody"].map(|key| agent.get::<Entity>(key).unwrap().handle());
        assert_eq!(handles, [Some(101), Some(102), Some(107), None]);
        assert!(agent.get::<List<Entity>>("pack").unwrap().iter().eq([103, 104].map(Entity::new)));
        assert_eq!(agent.get::<String>("mood").unwrap(), "angry");
        assert_eq!(
            crowd.group_key(crowd.group_of(hunter).unwrap(), "leader"),
            Ok(Entity::new(105))
        );
        assert_eq!(crowd.global("king"), Ok(Entity::new(106)));
    }
}

#[test]
fn an_action_that_an_edit_has_removed_exits_after_the_load() {
    let save = in_mid_chase().0.save().unwrap();
    let mut crowd = crowd_on(
        &TREES
            .replace("Chase prey=prey", "Wait seconds=9")
            .replace("calm angry", "angry glad calm"),
    );
    crowd.load(&save, |it| it).unwrap();
    assert_eq!(tick(&mut crowd), "Aborted after entity 2");
    let hunter = crowd.ids().next().unwrap();
    assert_eq!(crowd.agent(hunter).unwrap().get::<String>("mood").unwrap(), "angry");
}

#[test]
fn an_action_that_the_game_no_longer_has_is_dropped_without_a_call() {
    let (old, hunter) = in_mid_chase();
    let mut crowd = crowd_with(Nodes::new(), &TREES.replace("Chase prey=prey", "Wait seconds=9"));
    crowd.load(&old.save().unwrap(), |it| it).unwrap();
    assert_eq!(tick(&mut crowd), "");
    let errors: Vec<_> = crowd.take_errors().iter().map(Error::to_string).collect();
    assert!(
        matches!(&errors[..], [only] if only.contains("`Chase`") && only.contains("removed")),
        "{errors:?}"
    );
    assert_eq!(crowd.agent(hunter).unwrap().get("prey"), Ok(Entity::new(2)));
}

#[test]
fn an_action_whose_state_has_changed_starts_again_without_seeing_the_old() {
    #[derive(GameNode)]
    #[arbory(name = "Chase")]
    struct NewChase {
        prey: Input<Entity>,
    }

    impl Action<Log> for NewChase {
        type State = u32;

        fn execute(&self, ticks: &mut u32, cx: &mut Call<Log>) -> Status {
            let prey = cx.get(self.prey);
            cx.host_mut().0.push(format!("tick {ticks} after {prey:?}"));
            Status::Running
        }
    }

    let (old, hunter) = in_mid_chase();
    let mut nodes = Nodes::new();
    nodes.action::<NewChase>();
    let mut crowd = crowd_with(nodes, TREES);
    crowd.load_agent(&old.save_agent(hunter).unwrap(), |it| it).unwrap();
    assert_eq!(tick(&mut crowd), "tick 0 after entity 2");
}

#[test]
fn misuse_is_refused_and_changes_nothing() {
    let (mut crowd, hunter) = in_mid_chase();
    let (whole, one, hash) =
        (crowd.save().unwrap(), crowd.save_agent(hunter).unwrap(), crowd.state_hash());
    assert_eq!(crowd.load(&one, |it| it), Err(SaveError::OfAgent.into()));
    assert_eq!(crowd.load_agent(&whole, |it| it), Err(SaveError::OfCrowd.into()));
    assert_eq!(crowd.load(b"hello", |it| it), Err(SaveError::NotASave.into()));
    let newer = [b"ARBS\x03", &whole[5..]].concat();
    assert_eq!(crowd.load(&newer, |it| it), Err(SaveError::Newer(3).into()));
    let mut foreign = Snapshot::default();
    assert_eq!(crowd.restore(&foreign), Err(Error::ForeignSnapshot));
    crowd_on(TREES).snapshot(&mut foreign).unwrap();
    assert_eq!(crowd.restore(&foreign), Err(Error::ForeignSnapshot));
    assert_eq!(crowd.state_hash(), hash);
    crowd.begin_frame(DT);
    assert_eq!(
        (crowd.save(), crowd.snapshot(&mut foreign)),
        (Err(Error::InFrame), Err(Error::InFrame))
    );
}
