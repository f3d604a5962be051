//! What is logged and listed. All tests share one log, so each has key names of its own.

use arbory::{Error, TreeId};
use bevy_app::App;
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;

use crate::harness::{agents, app, frames, logged, spawn};

#[derive(Component)]
struct Health(i64);

fn load(app: &mut App, tree: &str, keys: &str) {
    let text = format!("tree {tree} {{ blackboard {{ {keys} }}; Root {{ NoOp }} }}");
    arbory::load_text(&mut agents(app).registry_mut(), &text).unwrap();
    frames::<3>(app);
}

/// Two guards whose `Health` is bound to `key`, beside a tree that has no keys.
fn guards(key: &'static str, keys: &str) -> App {
    let mut app = app("tree other { Root { NoOp } }", |app| {
        app.bind_key_mut(key, |it: &mut Health| &mut it.0)
    });
    for tree in ["guard", "guard", "other"] {
        spawn(&mut app, (Agent::new(tree), Health(3)));
    }
    load(&mut app, "guard", keys);
    app
}

#[track_caller]
fn assert_said_once(key: &str, words: &[&str]) {
    let mut lines = logged(&format!("`{key}`"));
    // A reload also reports the value that it drops.
    lines.retain(|line| !line.contains("the value of the key"));
    assert!(matches!(&lines[..], [only] if words.iter().all(|it| only.contains(it))), "{lines:#?}");
}

#[test]
fn a_binding_that_matches_no_key_is_logged_and_listed_once() {
    let mut app = guards("vigor", "int vigour");
    assert_said_once("vigor", &["did you mean `vigour`?"]);
    let errors = agents(&mut app).take_errors();
    assert!(matches!(&errors[..], [Error::UnboundKey { key, .. }] if key == "vigor"), "{errors:?}");
    load(&mut app, "unrelated", "int gold");
    assert_said_once("vigor", &[]);
    assert_eq!(agents(&mut app).take_errors(), []);
}

#[test]
fn a_binding_that_only_some_trees_use_is_no_mistake() {
    let mut app = guards("mana", "int mana");
    load(&mut app, "wizard", "int mana; int lore");
    load(&mut app, "helper", "int mana scope=local; int manna");
    load(&mut app, "wizard", "int lore");
    assert_eq!((logged("`mana`"), agents(&mut app).take_errors()), (vec![], vec![]));
}

#[test]
fn a_binding_for_a_later_level_is_reported_only_once_an_agent_has_its_component() {
    let mut app =
        app("tree menu { Root { NoOp } }", |app| app.bind_key("shield", |it: &Health| it.0));
    let entity = spawn(&mut app, Agent::new("menu"));
    frames::<3>(&mut app);
    assert_eq!(logged("`shield`"), [""; 0]);
    app.world_mut().entity_mut(entity).insert(Health(1));
    frames::<3>(&mut app);
    assert_said_once("shield", &["no tree declares"]);
}

#[test]
fn a_reload_that_renames_a_bound_key_is_reported_even_if_another_tree_keeps_the_name() {
    for (key, is_kept) in [("hp", false), ("life", true)] {
        let mut app = guards(key, &format!("int {key}; int gold"));
        if is_kept {
            load(&mut app, "orc", &format!("int {key}"));
        }
        load(&mut app, "guard", "int gold; bool calm; int health");
        load(&mut app, "unrelated", "int gold");
        assert_said_once(key, &["tree `guard`", "`Health`", "did you mean `health`?"]);
    }
}

#[test]
fn a_reload_that_removes_the_last_bound_key_is_reported() {
    let mut app = guards("luck", "int luck; int gold");
    load(&mut app, "guard", "int gold");
    assert_said_once("luck", &["no tree declares"]);
}

#[test]
fn a_bound_key_of_the_wrong_type_or_scope_is_reported_once() {
    for (key, declaration, problem) in [
        ("pluck", "bool pluck", "has type bool, not int"),
        // An int can be written to it, but the field could never take a float back.
        ("nerve", "float nerve", "has type float, not int"),
        ("morale", "int morale scope=group", "tree `guard` gives it group scope"),
        ("grit", "int grit scope=local", "tree `guard` gives it local scope"),
    ] {
        let mut app = guards(key, declaration);
        load(&mut app, "unrelated", "int gold");
        assert_said_once(key, &["`Health`", problem]);
    }
}

#[test]
fn the_crowds_errors_and_the_plugins_are_logged_once_and_share_a_list() {
    let mut app = app("tree t { Root { Quit } }", |app| {
        app.add_instant("Quit", |mut mind: Mind| {
            mind.request(Change::Stop(TreeId::new(771_177).unwrap()))
        })
    });
    (0..3).for_each(|_| _ = spawn(&mut app, Agent::new("t").with("no_such_key", 1)));
    frames::<3>(&mut app);
    assert_said_once("771177", &["does not run"]);
    assert_said_once("no_such_key", &[]);
    let errors = agents(&mut app).take_errors();
    assert!(
        matches!(&errors[..], [Error::UnknownKey { .. }, Error::NotStarted { .. }]),
        "{errors:?}"
    );
}
