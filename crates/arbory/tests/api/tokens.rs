use arbory::{AgentId, ClaimState, Crowd};

use crate::game::*;

const TURNS: &str =
    "tree t { Root { Guard token=turn scope=group busy=wait { Work job=attack } } }";

fn squad<const N: usize>() -> (Crowd<Log>, [AgentId; N]) {
    let mut crowd = crowd(TURNS);
    let agents = [(); N].map(|()| crowd.spawn("t").unwrap());
    (crowd, agents)
}

fn tick(crowd: &mut Crowd<Log>) -> Vec<String> {
    let mut logs = vec![Log::default(); crowd.contexts_needed()];
    crowd.tick(FRAME, &mut logs).unwrap();
    logs.iter_mut().map(Log::take).collect()
}

fn state(crowd: &Crowd<Log>, agent: AgentId) -> Option<ClaimState> {
    crowd.claims(agent).unwrap().first().map(|it| it.state)
}

#[test]
fn the_game_sees_who_holds_and_who_waits() {
    let (mut crowd, [first, second]) = squad();
    assert_eq!(state(&crowd, first), None);
    tick(&mut crowd);
    assert_eq!(state(&crowd, first), Some(ClaimState::Granted));
    assert_eq!(tick(&mut crowd), ["enter attack", ""]);
    assert_eq!(state(&crowd, first), Some(ClaimState::Holds));
    assert_eq!(state(&crowd, second), Some(ClaimState::Waits(FRAME)));
    let claim = &crowd.claims(second).unwrap()[0];
    assert_eq!((&claim.name, claim.node.kind_name()), (&"turn".into(), "Guard"));
}

#[test]
fn a_holder_who_despawns_or_leaves_the_group_frees_the_token() {
    let (mut crowd, [first, second, _]) = squad();
    tick(&mut crowd);
    tick(&mut crowd);
    crowd.despawn(first, &mut Log::default()).unwrap();
    tick(&mut crowd);
    assert_eq!(tick(&mut crowd), ["", "enter attack", ""]);

    let other = crowd.spawn_group().unwrap();
    crowd.join(second, other).unwrap();
    assert_eq!(tick(&mut crowd), ["", "exit attack", ""]);
    assert_eq!(tick(&mut crowd)[2], "enter attack");
}

#[test]
fn a_paused_agent_does_not_keep_the_others_waiting() {
    let (mut crowd, [paused, awake]) = squad();
    tick(&mut crowd);
    let mut log = Log::default();
    for _ in 0..2 {
        crowd.begin_frame(FRAME);
        crowd.agent_mut(paused).unwrap().sit_out_frame();
        crowd.tick_agent(awake, &mut log).unwrap();
        crowd.end_frame();
    }
    assert_eq!(log.take(), "enter attack");
}

#[test]
fn a_copy_of_a_holder_is_no_second_holder() {
    let (mut crowd, [holder]) = squad();
    tick(&mut crowd);
    tick(&mut crowd);
    let copy = crowd.load_agent(&crowd.save_agent(holder).unwrap(), |it| it).unwrap();
    assert_eq!(tick(&mut crowd), ["", "exit attack"]);
    assert_eq!(tick(&mut crowd), ["", ""]);
    assert_eq!(state(&crowd, holder), Some(ClaimState::Holds));
    assert!(matches!(state(&crowd, copy), Some(ClaimState::Waits(_))));
}
