use std::time::Duration;

use arbory::{Blob, Value};
use arbory_debug::protocol::{Request, Update};
use arbory_debug::{Client, Compile, Message, games_in};
use arbory_runtime::blob::{KeyData, Query};
use bevy_app::{App, FixedUpdate, PostUpdate};
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use tempfile::TempDir;

use crate::harness::{Diary, FRAME, app_with, diary, frame, frames, spawn, until};

/// A game, and the editor that is connected to it.
struct Session {
    app: App,
    client: Client,
    _folder: TempDir,
}

struct NoCompiler;

impl Compile for NoCompiler {
    fn condition(&self, _: &str, _: &Blob) -> Result<Query, Message> {
        Err(Message::verbatim("these tests send no text"))
    }

    fn value(&self, _: &str, _: &KeyData, _: &Blob) -> Result<Value, Message> {
        Err(Message::verbatim("these tests send no text"))
    }
}

impl Session {
    fn new(plugin: ArboryPlugin, add: impl FnOnce(&mut App) -> &mut App) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let app = app_with(plugin.debug_in(folder.path()), "tree t { Root { Clock } }", |app| {
            add(app).add_instant("Clock", |Dt(dt): Dt, mind: Mind, diary: Res<Diary>| {
                diary.note(format!("{dt} at {}", mind.now().as_secs_f32()));
            })
        });
        Self { app, client: Client::connect(&games_in(folder.path())[0]).unwrap(), _folder: folder }
    }

    fn hear<T>(&mut self, pick: impl Fn(Update) -> Option<T>) -> T {
        until(&mut self.app, |_| self.client.updates(Duration::ZERO).into_iter().find_map(&pick))
    }

    fn names(&mut self) -> Vec<String> {
        self.app.update();
        self.client
            .send(Request::Agents { search: String::new(), among: None, from: 0 }, &NoCompiler)
            .unwrap();
        self.hear(|update| match update {
            Update::Agents(page) => Some(page.agents.into_iter().map(|it| it.name).collect()),
            _ => None,
        })
    }

    /// Gives what the leaves noted up to the frame in which the game heard.
    fn pause(&mut self, paused: bool) -> String {
        self.client
            .send(if paused { Request::Pause } else { Request::Resume }, &NoCompiler)
            .unwrap();
        until(&mut self.app, |app| {
            (app.world().resource::<Debugger>().is_paused() == paused).then_some(())
        });
        diary(&self.app)
    }
}

#[test]
fn agents_are_listed_by_name_and_entity() {
    let mut session = Session::new(ArboryPlugin::default(), |app| app);
    let ann = spawn(&mut session.app, (Agent::new("t"), Name::new("Ann")));
    let other = spawn(&mut session.app, Agent::new("t"));
    assert_eq!(session.names(), [format!("Ann ({ann})"), other.to_string()]);
    session.app.world_mut().entity_mut(ann).remove::<Name>();
    session.app.world_mut().entity_mut(other).insert(Name::new("Bob"));
    assert_eq!(session.names(), [ann.to_string(), format!("Bob ({other})")]);
}

#[test]
fn the_game_selects_an_agent_even_before_its_first_tick() {
    let mut session = Session::new(ArboryPlugin::default(), |app| app);
    let [_, chosen] = [(); 2].map(|()| spawn(&mut session.app, Agent::new("t")));
    session.app.world_mut().resource_mut::<Debugger>().select(chosen);
    let selected = session.hear(|update| match update {
        Update::Status(status) => status.selected,
        _ => None,
    });
    assert_eq!(selected.name, chosen.to_string());
}

#[test]
fn a_pause_ticks_nothing_and_owes_nothing() {
    let mut session = Session::new(ArboryPlugin::default(), |app| app);
    spawn(&mut session.app, Agent::new("t").every(2));
    spawn(&mut session.app, Agent::new("t"));
    let idle = spawn(&mut session.app, Agent::new("t"));
    session.app.world_mut().get_mut::<Agent>(idle).unwrap().paused = true;
    frames::<3>(&mut session.app);
    session.pause(true);
    let hash = |app: &App| app.world().resource::<Agents>().state_hash();
    let before = hash(&session.app);
    assert_eq!((frames::<5>(&mut session.app).concat(), hash(&session.app)), ("".into(), before));

    let lines = [session.pause(false), frames::<4>(&mut session.app).join(", ")].join(", ");
    let mut steps: Vec<_> =
        lines.split(", ").filter_map(|it| Some(it.split_once(" at ")?.0)).collect();
    steps.sort_unstable();
    steps.dedup();
    assert_eq!(steps, ["0.25", "0.5"]);
}

#[test]
fn a_game_that_stops_its_clock_hears_of_the_resume() {
    fn follow(mut pauses: MessageReader<DebugPause>, mut time: ResMut<Time<Virtual>>) {
        pauses.read().for_each(|it| if it.paused { time.pause() } else { time.unpause() });
    }
    let mut session = Session::new(ArboryPlugin::default().in_schedule(FixedUpdate), |app| {
        app.insert_resource(Time::<Fixed>::from_duration(FRAME)).add_systems(PostUpdate, follow)
    });
    spawn(&mut session.app, Agent::new("t"));
    frame(&mut session.app);
    let ticks = 1 + session.pause(true).matches(" at ").count();
    assert!(session.app.world().resource::<Time<Virtual>>().is_paused());
    assert_eq!(frames::<5>(&mut session.app).concat() + &session.pause(false), "");
    assert_eq!(frame(&mut session.app), format!("0.25 at {}", 0.25 * (ticks + 1) as f32));
}
