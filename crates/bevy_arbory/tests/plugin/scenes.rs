//! Agents through reflection, as scenes and inspectors reach them.

use bevy_app::App;
use bevy_arbory::prelude::*;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{GetPath, PartialReflect, Reflect, ReflectMut};
use serde::de::DeserializeSeed;

use crate::harness::*;

const TREES: &str = r#"
    tree guard {
        blackboard { float sight 10 scope=const; string post "gate" scope=const; entity ward; list route of=vec2 { - 1 2 } }
        Root { Work job=(expr)post when="sight > 0 && len(route) >= 0 && ward != self" }
    }
    variant sniper of=guard { sight 30; post "roof" }"#;

fn scene_app() -> App {
    app(TREES, |app| app)
}

fn write(app: &App, component: &dyn PartialReflect) -> String {
    let types = app.world().resource::<AppTypeRegistry>().read();
    ron::to_string(&ReflectSerializer::new(component, &types)).unwrap()
}

/// Puts a component on an entity with the calls that spawning a scene makes.
fn put(app: &mut App, entity: Entity, text: &str, map: &mut EntityHashMap<Entity>) {
    let types = app.world().resource::<AppTypeRegistry>().clone();
    let types = types.read();
    let mut text = ron::Deserializer::from_str(text).unwrap();
    let read = ReflectDeserializer::new(&types).deserialize(&mut text).unwrap();
    let id = read.get_represented_type_info().unwrap().type_id();
    let (component, mode) =
        (types.get_type_data::<ReflectComponent>(id), RelationshipHookMode::Run);
    let entity = &mut app.world_mut().entity_mut(entity);
    component.unwrap().apply_or_insert_mapped(entity, &*read, &types, map, mode);
}

fn from_scene(app: &mut App, text: &str) -> Entity {
    let entity = spawn(app, ());
    put(app, entity, text, &mut EntityHashMap::new());
    entity
}

fn edit<T: Reflect>(app: &mut App, entity: Entity, path: &str, value: T) {
    *app.world_mut().get_mut::<Agent>(entity).unwrap().path_mut(path).unwrap() = value;
}

fn sight(app: &mut App, entity: Entity) -> f32 {
    agents(app).get(entity, "sight").unwrap()
}

#[test]
fn a_scene_written_by_hand_spawns_a_variant_with_overrides() {
    let mut app = scene_app();
    // Its first agent has index 0, which is what a field that the scene leaves out must not mean.
    spawn(&mut app, Agent::new("guard"));
    assert_eq!(frame(&mut app), "enter gate");
    let keys = r#"[("sight", Int(12)), ("route", List([]))]"#;
    let text =
        format!(r#"{{"bevy_arbory::Agent": (setup: (trees: [Name("sniper")], keys: {keys}))}}"#);
    let sniper = from_scene(&mut app, &text);
    assert_eq!(frame(&mut app), "enter roof");
    assert_eq!(sight(&mut app, sniper), 12.0);
    assert_eq!(
        agents(&mut app).get::<arbory::List<arbory::Vec2>>(sniper, "route").unwrap().len(),
        0
    );
    assert_eq!(agents(&mut app).take_errors().len(), 0);
}

#[test]
fn a_saved_scene_brings_agents_back_with_their_entities_mapped() {
    let mut old = scene_app();
    let [squad, ward] = [(); 2].map(|()| spawn(&mut old, ()));
    let route: arbory::List<_> = [arbory::Vec2::new(3.0, 4.0)].into_iter().collect();
    let agent = Agent::new("sniper").every(2).with("ward", ward).with("route", route.clone());
    let texts = [write(&old, &agent), write(&old, &InGroup(squad))];
    assert!(texts[0].contains(r#"trees:[Name("sniper")]"#), "{}", texts[0]);

    let mut new = scene_app();
    let [new_ward, guard, new_squad] = [(); 3].map(|()| spawn(&mut new, ()));
    let mut map = EntityHashMap::from_iter([(squad, new_squad), (ward, new_ward)]);
    texts.iter().for_each(|text| put(&mut new, guard, text, &mut map));
    assert_eq!(frames::<2>(&mut new).concat(), "enter roof");
    assert_eq!(agents(&mut new).get(guard, "ward"), Ok(Some(new_ward)));
    assert_eq!(agents(&mut new).get(guard, "route"), Ok(route));
    assert_eq!(new.world().get::<Agent>(guard).unwrap().tick_every, 2);
    assert!(new.world().entity(new_squad).contains::<AgentGroup>());
}

#[test]
fn an_inspector_changes_one_agent_and_restarts_it_only_for_other_trees() {
    let mut app = scene_app();
    let shared = Agent::new("guard").with("sight", 5.0);
    let [edited, other] = [(); 2].map(|()| spawn(&mut app, shared.clone()));
    assert_eq!(frame(&mut app), "enter gate, enter gate");

    edit(&mut app, edited, "setup.keys[0].1.0", 5.0_f32);
    assert_eq!(frame(&mut app), "");
    edit(&mut app, edited, "setup.keys[0].1.0", 7.0_f32);
    assert_eq!(frame(&mut app), "");
    assert_eq!([edited, other].map(|it| sight(&mut app, it)), [7.0, 5.0]);

    let mut agent = app.world_mut().get_mut::<Agent>(edited).unwrap();
    let keys = agent.reflect_path_mut("setup.keys").unwrap().reflect_mut();
    let ReflectMut::List(keys) = keys else { panic!("the keys are no list") };
    keys.pop();
    assert_eq!(frame(&mut app), "");
    assert_eq!(sight(&mut app, edited), 10.0);

    edit(&mut app, edited, "setup.trees[0].0", String::from("sniper"));
    assert_eq!(frame(&mut app), "exit gate, enter roof");
    assert_eq!([edited, other].map(|it| sight(&mut app, it)), [30.0, 5.0]);
}

#[test]
fn a_scene_with_a_wrong_value_is_reported_and_the_agent_runs() {
    let mut app = scene_app();
    let keys = r#"[("route", List([Vec2(1, 2), Bool(true)])), ("sihgt", Float(1))]"#;
    let text =
        format!(r#"{{"bevy_arbory::Agent": (setup: (trees: [Name("guard")], keys: {keys}))}}"#);
    from_scene(&mut app, &text);
    assert_eq!(frame(&mut app), "enter gate");
    let errors = Vec::from_iter(agents(&mut app).take_errors().iter().map(ToString::to_string));
    assert!(errors[0].contains("`route`") && errors[1].contains("`sihgt`"), "{errors:?}");
}
