//! The guards with the debugger attached, for callgrind to count the instructions of.

use std::error::Error;
use std::num::NonZeroU32;
use std::time::Duration;

use arbory::{Blob, Value};
use arbory_debug::protocol::{Limits, Request, Update};
use arbory_debug::{Client, Compile, Message, attach_in, games_in};
use arbory_runtime::blob::{KeyData, Query};
use clap::{Args, ValueEnum};

use super::crowd::Arbory;
use crate::measure::Game;

const WARM_FRAMES: u32 = 20;
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Args)]
pub struct Options {
    /// What the debugger does.
    mode: Mode,
    /// How many agents.
    #[arg(long, default_value = "100000")]
    agents: NonZeroU32,
    /// How many frames to run in `counted_tick`. The default holds one round of the census.
    #[arg(long, default_value = "100")]
    frames: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// It is not attached.
    Off,
    /// It listens, and has no client.
    Idle,
    /// A client follows one agent and watches the heat map.
    Watched,
}

pub fn run(Options { mode, agents, frames }: Options) -> Result<(), Box<dyn Error>> {
    let (mut guards, folder) = (<Arbory>::default(), tempfile::tempdir()?);
    guards.populate(agents.get());
    if mode != Mode::Off {
        let debugger = attach_in(&mut guards.crowd, folder.path())?;
        debugger.select(guards.crowd.ids().next().ok_or("there are no guards")?);
    }
    let client = (mode == Mode::Watched).then(|| watch(&mut guards, folder.path())).transpose()?;

    for frame in 0..WARM_FRAMES + frames {
        guards.sense(frame);
        if frame < WARM_FRAMES { guards.tick() } else { counted_tick(&mut guards) }
    }
    println!("state hash {:016x}, checksum {}", guards.crowd.state_hash(), guards.checksum());

    std::thread::sleep(PATIENCE);
    for update in client.iter().flat_map(|it| it.updates(PATIENCE)) {
        match update {
            Update::Timeline(it) => println!("{} moments of one agent", it.moments.len()),
            Update::Crowd(it) => println!("a heat map of {} agents", it.programs[0].agents),
            _ => {}
        }
    }
    Ok(())
}

#[inline(never)]
fn counted_tick(guards: &mut Arbory) {
    guards.tick();
}

fn watch(guards: &mut Arbory, folder: &std::path::Path) -> Result<Client, Box<dyn Error>> {
    let client = Client::connect(games_in(folder).first().ok_or("the game was not announced")?)?;
    client.send(Request::WatchCrowd { limits: Some(Limits::default()) }, &NoText)?;
    // Commands are obeyed in order, so the answer to this one means that the census is on.
    client.send(Request::Agents { search: String::new(), among: None, from: 0 }, &NoText)?;
    while !client.updates(PATIENCE).iter().any(|it| matches!(it, Update::Agents(_))) {
        guards.crowd.is_paused();
    }
    Ok(client)
}

struct NoText;

impl Compile for NoText {
    fn condition(&self, _: &str, _: &Blob) -> Result<Query, Message> {
        Err(Message::verbatim("the benchmark sets no conditions"))
    }

    fn value(&self, _: &str, _: &KeyData, _: &Blob) -> Result<Value, Message> {
        Err(Message::verbatim("the benchmark sets no keys"))
    }
}
