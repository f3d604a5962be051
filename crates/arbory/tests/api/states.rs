use crate::game::*;

#[test]
fn the_game_reads_the_outermost_state_even_between_two_states() {
    let mut crowd = crowd(
        "tree t { Root { Sequence {
            Wait seconds=0.25
            StateMachine {
                State first name=Opening { NoOp; Go second after=any }
                State second { StateMachine { State inner { Work job=a } } }
            }
        } } }",
    );
    let agent = crowd.spawn("t").unwrap();
    let states = [(); 3].map(|()| {
        let calls = frame(&mut crowd);
        (calls, crowd.agent(agent).unwrap().state("t").map(String::from))
    });
    let second = || Some("second".into());
    assert_eq!(states, [("".into(), None), ("".into(), second()), ("enter a".into(), second())]);
}
