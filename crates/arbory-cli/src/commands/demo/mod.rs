mod act;
mod canvas;
mod cost;
mod floor;
mod live;
mod outline;
mod picture;
mod screen;
mod story;

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use arbory_hero::{Mind, Simulation};
use arbory_messages::{Message, message};
use clap::{Args, ValueHint};

use self::act::Act;
use self::screen::Screen;
use super::edit;
use crate::console::{Console, Outcome};
use crate::locale::say;

#[derive(Args)]
#[command(about = say(message!("help-demo")))]
#[command(after_help = say(message!("help-demo-examples")))]
pub struct Demo {
    #[arg(help = say(message!("help-demo-flat")))]
    #[arg(long)]
    flat: bool,
    #[arg(help = say(message!("help-demo-record")))]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    record: Option<PathBuf>,
    #[arg(help = say(message!("help-demo-open")))]
    #[arg(long, conflicts_with = "record")]
    open: bool,
    #[arg(help = say(message!("help-demo-no-open")))]
    #[arg(long, requires = "open")]
    no_open: bool,
}

type Fallible<T> = Result<T, Box<dyn Error>>;

fn explain(error: &(dyn Error + 'static)) -> Message {
    let own = error.downcast_ref::<Message>().cloned();
    own.or_else(|| error.downcast_ref::<arbory::Error>().map(Message::from))
        .or_else(|| error.downcast_ref::<io::Error>().map(Message::from))
        .or_else(|| error.downcast_ref().map(arbory_debug::Error::message))
        .unwrap_or_else(|| Message::verbatim(error))
}

fn stopped(error: &(dyn Error + 'static)) -> Message {
    message!("demo-stopped", error = explain(error))
}

impl Demo {
    pub fn run(self, console: &mut Console) -> Outcome {
        let minds: &[Mind] =
            if self.flat { &[Mind::Flat] } else { &[Mind::TwoTrees, Mind::Player] };
        if self.open {
            let (editor, folder) =
                live::start(minds[0]).map_err(|error| console.error(explain(&*error)))?;
            return edit::serve(
                editor,
                Some(minds[0].acting_tree()),
                &folder,
                self.no_open,
                console,
            );
        }
        if let Some(path) = &self.record {
            record(minds[0], path).map_err(|error| console.error(explain(&*error)))?;
        }
        perform(minds, console).map_err(|error| console.error(stopped(&*error)))
    }
}

/// Every run is the same, so this is the story that is then shown.
fn record(mind: Mind, path: &Path) -> Fallible<()> {
    let mut game = Simulation::new(mind)?;
    let debugger = arbory_debug::attach_offline(game.crowd_mut());
    debugger.name(game.hero(), "hero");
    debugger.record(path)?;
    while !game.is_over() {
        game.step()?;
    }
    Ok(debugger.stop_recording(game.crowd_mut())?)
}

fn perform(minds: &[Mind], console: &mut Console) -> Fallible<()> {
    let mut acts = minds.iter().map(|&mind| Act::new(mind)).collect::<Fallible<Vec<_>>>()?;
    match Screen::open()? {
        Some(mut screen) => {
            acts.iter_mut().try_for_each(|act| screen.play(act))?;
            screen.close()?;
        }
        None => acts.iter_mut().try_for_each(|act| act.play(u32::MAX))?,
    }
    acts.iter().for_each(|act| story::tell(act, console));
    cost::measure(minds[0], console)
}
