//! Plays the script without a window, and tells what happens.

use std::time::Duration;

use bevy_app::{App, PostUpdate, PreUpdate, TaskPoolPlugin};
use bevy_arbory::prelude::*;
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use stealth::script::{self, FRAME};
use stealth::{Flash, Guard, Health, Said, Stone, Struck};

const FRAMES: u32 = 440;

#[derive(Resource, Default)]
struct Story {
    now: Duration,
    text: String,
}

impl Story {
    fn tell(&mut self, line: &str) {
        self.text += &arbory_examples::line(self.now, line);
    }
}

/// The state that a guard was last said to be in.
#[derive(Component, Default, PartialEq)]
struct Told(String);

fn main() {
    let mut game = game();
    (0..FRAMES).for_each(|_| game.update());
    print!("{}", game.world().resource::<Story>().text);
}

/// The game with its trees loaded, and no time passed.
fn game() -> App {
    let mut app = App::new();
    let assets = AssetPlugin { file_path: stealth::ASSETS.into(), ..AssetPlugin::default() };
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets))
        .add_plugins((ArboryPlugin::default().sources("trees"), stealth::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
        .init_resource::<Story>()
        .register_required_components::<Guard, Told>()
        .add_systems(PreUpdate, (keep_time, script::play).chain())
        .add_systems(PostUpdate, tell_states)
        .add_observer(|_: On<Stone>, mut story: ResMut<Story>| story.tell("A stone clatters."))
        .add_observer(|_: On<Flash>, mut story: ResMut<Story>| story.tell("Powder flashes."))
        .add_observer(tell_words)
        .add_observer(tell_blows);
    app.update();
    while app.world().resource::<Agents>().is_loading() {
        app.update();
    }
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app
}

fn keep_time(time: Res<Time>, mut story: ResMut<Story>) {
    story.now = time.elapsed();
}

fn tell_states(
    agents: Res<Agents>,
    mut guards: Query<(Entity, &Name, &mut Told)>,
    mut story: ResMut<Story>,
) {
    for (guard, name, mut told) in &mut guards {
        if let Some(state) = agents.agent(guard).ok().and_then(|it| it.state("guard"))
            && told.set_if_neq(Told(state.into()))
            && !story.now.is_zero()
        {
            story.tell(&format!("{name}: {state}"));
        }
    }
}

fn tell_words(said: On<Said>, names: Query<&Name>, mut story: ResMut<Story>) -> Result {
    story.tell(&format!("{} says: {}", names.get(said.entity)?, said.line));
    Ok(())
}

fn tell_blows(
    struck: On<Struck>,
    people: Query<(&Name, Has<Guard>), With<Health>>,
    mut story: ResMut<Story>,
) -> Result {
    match people.get_many([struck.by, struck.whom])? {
        [(guard, true), (thief, false)] => story.tell(&format!("{guard} hits {thief}.")),
        [(guard, true), _] => story.tell(&format!("{guard} is bandaged.")),
        _ => {}
    }
    Ok(())
}

#[test]
fn the_readme_tells_the_story() {
    let mut game = game();
    (0..FRAMES).for_each(|_| game.update());
    arbory_examples::assert_quoted("stealth", &game.world().resource::<Story>().text);
    assert_eq!(game.world_mut().resource_mut::<Agents>().take_errors(), []);
}

#[test]
fn the_declarations_are_current() {
    let game = game();
    arbory_examples::assert_declared(
        "stealth",
        game.world().resource::<Agents>().registry().nodes(),
    );
}

#[test]
fn several_wait_for_their_turn_but_only_one_attacks() {
    let mut game = game();
    let mut guards = game.world_mut().query_filtered::<Entity, With<Guard>>();
    let mut most = [0, 0];
    for _ in 0..FRAMES {
        game.update();
        let agents = game.world().resource::<Agents>();
        let doing = |name: &str| {
            let running = |guard| agents.agent(guard).unwrap().running("guard");
            guards.iter(game.world()).flat_map(running).filter(|it| it.label() == name).count()
        };
        let counts = ["Take a turn", "Menace"].map(doing);
        most = [most[0].max(counts[0]), most[1].max(counts[1])];
    }
    assert!(most[0] == 1 && most[1] >= 2, "{most:?}");
}
