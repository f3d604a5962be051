//! The game's functions.

use arbory::builder::{build, set_blackboard, tree};
use arbory::prelude::*;
use arbory::{Entity, List};

struct Guard {
    health: f32,
}

impl Host for Guard {
    type Context<'a> = Guard;
}

#[derive(Enum, Clone, Copy, Debug, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    Afraid,
}

/// How it feels.
#[derive(GameNode)]
struct Feelings {
    #[arbory(default = 20.0)]
    below: Input<f32>,
}

impl Function<Guard> for Feelings {
    type Output = List<Mood>;

    fn evaluate(&self, cx: &mut Check<Guard>) -> List<Mood> {
        let is_afraid = cx.get(self.below) > cx.host().health;
        List::from([if is_afraid { Mood::Afraid } else { Mood::Calm }])
    }
}

fn nodes() -> Nodes<Guard> {
    let mut nodes = Nodes::<Guard>::new();
    nodes.function_fn("Health", |guard| guard.health).function::<Feelings>();
    nodes.function_with("Greet", ["whom", "times"], |_, (whom, times): (String, i64)| {
        whom.repeat(times as usize)
    });
    nodes
}

fn crowd(nodes: Nodes<Guard>, text: &str) -> Crowd<Guard> {
    let mut registry = Registry::new(nodes);
    arbory::load_text(&mut registry, text).unwrap();
    Crowd::new(registry)
}

const TREE: &str = r#"tree t {
    blackboard { float half; Mood mood; string cry }
    Root {
        Sequence {
            SetBlackboard half "Health() / 2"
            SetBlackboard mood "Feelings()[0]"
            SetBlackboard cry "Greet(Greet('a', 2), int(Health()) / 10)" when="Health() < 30"
        }
    }
}"#;

#[test]
fn each_agent_gets_the_value_of_its_own_context() {
    let mut crowd = crowd(nodes(), TREE);
    let mut guards = [10.0, 24.0, 80.0].map(|health| Guard { health });
    let agents = [(); 3].map(|()| crowd.spawn("t").unwrap());
    crowd.tick(crate::game::FRAME, &mut guards).unwrap();
    let keys = agents.map(|it| crowd.agent(it).unwrap());
    assert_eq!(keys.map(|it| it.get::<f32>("half").unwrap()), [5.0, 12.0, 40.0]);
    assert_eq!(
        keys.map(|it| it.get::<Mood>("mood").unwrap()),
        [Mood::Afraid, Mood::Calm, Mood::Calm]
    );
    assert_eq!(keys.map(|it| it.get::<String>("cry").unwrap()), ["aa", "aaaa", ""]);
}

#[test]
fn the_declarations_that_the_game_writes_say_the_same_to_the_tools() {
    let declared = nodes().to_string();
    let feelings =
        "function Feelings list of=Mood doc=\"How it feels.\" { param below float 20.0 }";
    assert!(
        declared.contains(feelings) && declared.contains("function Health float\n"),
        "{declared}"
    );
    let mut crowd = crowd(nodes(), TREE);
    let reloaded = arbory::load_text(&mut crowd.registry_mut(), &format!("{declared}{TREE}"));
    assert_eq!(reloaded.unwrap().changed, []);
}

#[test]
fn a_tree_that_was_built_for_another_result_is_refused() {
    let hurt = tree("t").key("hurt", false).root(set_blackboard("hurt", "Health() < 20"));
    let blobs = build([hurt], nodes().declarations().cloned()).unwrap();
    Registry::new(nodes()).register_all(blobs.clone()).unwrap();

    let mut changed = Nodes::<Guard>::new();
    changed.function_fn("Health", |_| Entity::NONE);
    let error = Registry::new(changed).register_all(blobs).unwrap_err().to_string();
    assert!(error.contains("Health(): float") && error.contains("Health(): entity"), "{error}");
}

#[test]
fn a_save_loads_whether_its_functions_are_kept_changed_or_gone() {
    let mut old = crowd(nodes(), TREE);
    let (agent, mut guards) = (old.spawn("t").unwrap(), [Guard { health: 10.0 }]);
    old.tick(crate::game::FRAME, &mut guards).unwrap();
    let mut changed = Nodes::<Guard>::new();
    changed.function_fn("Health", |_| 7_i64);
    let edited =
        r#"tree t { blackboard { float half }; Root { SetBlackboard half "half + Health()" } }"#;
    for (mut new, wanted) in [(crowd(nodes(), edited), 15.0), (crowd(changed, edited), 12.0)] {
        new.load(&old.save().unwrap(), |entity| entity).unwrap();
        new.tick(crate::game::FRAME, &mut guards).unwrap();
        assert_eq!(new.agent(agent).unwrap().get("half"), Ok(wanted));
    }
}
