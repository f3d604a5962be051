//! A tiny game whose nodes write down their calls.

use std::time::Duration;

use arbory::prelude::*;
use arbory::{Blob, TreeId};

pub const FRAME: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log(Vec<String>);

impl Log {
    pub fn note(&mut self, line: impl ToString) {
        self.0.push(line.to_string());
    }

    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.0).join(", ")
    }
}

impl Host for Log {
    type Context<'a> = Log;
}

/// Runs for ever.
#[derive(GameNode)]
pub struct Work {
    job: Input<String>,
}

impl Action<Log> for Work {
    type State = ();

    fn enter(&self, _: &mut (), cx: &mut Call<Log>) {
        let job = cx.get(self.job);
        cx.host_mut().note(format!("enter {job}"));
    }

    fn execute(&self, _: &mut (), _: &mut Call<Log>) -> Status {
        Status::Running
    }

    fn exit(&self, _: &mut (), _: Exit, cx: &mut Call<Log>) {
        let job = cx.get(self.job);
        cx.host_mut().note(format!("exit {job}"));
    }
}

pub fn crowd_with(text: &str, add: impl FnOnce(&mut Nodes<Log>)) -> Crowd<Log> {
    let mut nodes = Nodes::new();
    add(nodes.action::<Work>());
    let mut registry = Registry::new(nodes);
    arbory::load_text(&mut registry, text).unwrap();
    Crowd::new(registry)
}

pub fn crowd(text: &str) -> Crowd<Log> {
    crowd_with(text, |_| {})
}

pub fn blobs(text: &str) -> Vec<Blob> {
    crowd(text).registry().trees().cloned().collect()
}

pub fn id(name: &str) -> TreeId {
    TreeId::from_name(name)
}

/// What `take_errors` lists, a line each.
pub fn errors(crowd: &mut Crowd<Log>) -> String {
    crowd.take_errors().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// Runs a frame for a crowd of one, and gives the calls made.
pub fn frame(crowd: &mut Crowd<Log>) -> String {
    let mut log = Log::default();
    crowd.tick(FRAME, [&mut log]).unwrap();
    log.take()
}
