//! Keys of many agents at once, one shared context, and closures as nodes.

use arbory::prelude::*;
use arbory::{Key, Vec2};

use crate::game::FRAME;

const HP: Key<f32> = Key::new("hp");

#[derive(Default)]
struct Body {
    hp: f32,
    notes: Vec<String>,
}

impl Host for Body {
    type Context<'a> = Self;
}

fn crowd_of<H: Host>(nodes: Nodes<H>, text: &str) -> Crowd<H> {
    let mut registry = Registry::new(nodes);
    arbory::load_text(&mut registry, text).unwrap();
    Crowd::new(registry)
}

/// Every third agent has a tree without the key. They fill more than one window.
fn mixed_crowd() -> (Crowd<Body>, Vec<Body>) {
    let mut nodes = Nodes::<Body>::new();
    nodes.instant_fn("Flee", |body| body.notes.push("flee".into()));
    let mut crowd = crowd_of(
        nodes,
        r#"tree timid { blackboard { float hp 100 }; Root { Flee when="hp < 10" } }
        tree idle { Root { NoOp } }"#,
    );
    (0..3_000)
        .for_each(|index| _ = crowd.spawn(if index % 3 == 0 { "idle" } else { "timid" }).unwrap());
    (crowd, (0..3_000).map(|index| Body { hp: (index % 20) as f32, ..Body::default() }).collect())
}

fn check_flights(bodies: &[Body], times: usize) {
    for (index, body) in bodies.iter().enumerate() {
        assert_eq!(
            body.notes.len(),
            if index % 3 > 0 && index % 20 < 10 { times } else { 0 },
            "{index}"
        );
    }
}

#[test]
fn a_bound_key_is_filled_before_each_tick_until_it_is_unbound() {
    let (mut crowd, mut bodies) = mixed_crowd();
    crowd.bind(HP, |body| body.hp).unwrap();
    crowd.tick(FRAME, &mut bodies).unwrap();
    check_flights(&bodies, 1);

    let agent = crowd.ids().nth(1).unwrap();
    crowd.begin_frame(FRAME);
    crowd.tick_agent(agent, &mut Body { hp: 3.5, ..Body::default() }).unwrap();
    crowd.end_frame();
    assert_eq!(crowd.agent(agent).unwrap().read(HP), Ok(3.5));

    assert!(crowd.unbind(HP) && !crowd.unbind(HP));
    bodies.iter_mut().for_each(|body| body.hp = 99.0);
    crowd.tick(FRAME, &mut bodies).unwrap();
    check_flights(&bodies, 2);
}

#[test]
fn a_key_is_written_and_read_for_all_who_have_it() {
    let (mut crowd, mut bodies) = mixed_crowd();
    crowd.write_all(HP, |index| bodies[index].hp).unwrap();
    crowd.tick(FRAME, &mut bodies).unwrap();
    check_flights(&bodies, 1);
    let mut read = vec![None; bodies.len()];
    crowd.read_all(HP, |index, hp| read[index] = Some(hp)).unwrap();
    assert!(
        read.iter()
            .zip(&bodies)
            .enumerate()
            .all(|(index, (read, body))| *read == (index % 3 > 0).then_some(body.hp))
    );
}

#[test]
fn a_misspelt_or_mistyped_key_is_refused() {
    let (mut crowd, _) = mixed_crowd();
    assert!(crowd.bind("hpp", |body| body.hp).unwrap_err().to_string().contains("`hp`"));
    assert!(matches!(crowd.bind("hp", |_| true), Err(arbory::Error::WrongType { .. })));
    assert!(matches!(crowd.write_all("hp", |_| true), Err(arbory::Error::WrongType { .. })));
    assert!(crowd.read_all("hpp", |_, _: f32| {}).is_err());
}

#[derive(Default)]
struct World {
    current: usize,
    loaves: u32,
    eaters: Vec<usize>,
}

impl Host for World {
    type Context<'a> = Self;

    fn select(world: &mut Self, agent: usize) {
        world.current = agent;
    }
}

#[test]
fn agents_share_one_world_in_an_order_that_a_load_keeps() {
    let new_crowd = || {
        let mut nodes = Nodes::<World>::new();
        nodes.instant_fn("Eat", |world| {
            world.loaves = world.loaves.checked_sub(1)?;
            world.eaters.push(world.current);
            Some(())
        });
        crowd_of(nodes, "tree a { Root { Eat } }; tree b { Root { Sequence { Eat } } }")
    };
    let eaters = |crowd: &mut Crowd<World>| {
        let mut world = World { loaves: 150, ..World::default() };
        crowd.tick_shared(FRAME, &mut world);
        world.eaters
    };
    let mut crowd = new_crowd();
    let ids: Vec<_> = (0..200).map(|index| crowd.spawn(["a", "b"][index % 2]).unwrap()).collect();
    ids.iter().step_by(7).for_each(|&id| crowd.despawn(id, &mut World::default()).unwrap());
    (0..20).for_each(|index| _ = crowd.spawn(["b", "a"][index % 2]).unwrap());
    let mut loaded = new_crowd();
    loaded.load(&crowd.save().unwrap(), |entity| entity).unwrap();

    let fed = eaters(&mut crowd);
    assert_eq!(fed, eaters(&mut loaded));
    for id in crowd.ids() {
        let agent = crowd.agent(id).unwrap();
        assert_eq!(agent.status("a").or(agent.status("b")), Some(fed.contains(&id.index()).into()));
    }
    assert_eq!(fed.len(), 150);
}

#[test]
fn closures_take_parameters_and_instants_can_fail() {
    let mut nodes = Nodes::<Body>::new();
    nodes
        .condition_with("IsNear", ["point", "range"], |_, (point, range): (Vec2, f32)| {
            point.length() < range
        })
        .with_default("IsNear", "range", 2.0)
        .instant_with("Say", ["words"], |body, words: String| body.notes.push(words))
        .instant_with("Parse", ["text"], |_, text: String| text.parse::<u8>())
        .action_with("Heal", ["by"], |body, by: f32| {
            body.hp += by;
            Status::Running
        });
    let mut crowd = crowd_of(
        nodes,
        r#"tree t { Root { Sequence {
            Selector { IsNear point="vec2(3, 0)"; Say words="far" }
            Selector { IsNear point="vec2(3, 0)" range=4; Say words="very far" }
            Selector { Parse text="300"; Say words="too large" }
            Heal by=1.5
        } } }"#,
    );
    let mut body = Body::default();
    crowd.spawn("t").unwrap();
    crowd.tick(FRAME, [&mut body]).unwrap();
    assert_eq!((body.notes.join(", "), body.hp), ("far, too large".into(), 1.5));
}
