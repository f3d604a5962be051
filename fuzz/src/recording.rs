//! Recordings, with their blobs' checksums mended, and what the debugger's page asks of them.

use std::fs;
use std::time::Duration;

use arbory_debug::protocol::{NodeAt, Request, Update};
use arbory_debug::{Client, Compile, Message, attach_offline};
use arbory_runtime::blob::{KeyData, Query};
use arbory_runtime::{Blob, Crowd, Value};
use arbory_testkit::reseal;
use tempfile::NamedTempFile;

use crate::play::Stage;
use crate::{blob, seeds};

/// Of moments, and of nodes to explain at each.
const MOST_VISITED: usize = 12;

const WORDS: &str = r#"null [] true false "end" "echo" "moment" "scene" "agents" "reloaded" "refused"
 {"hindered":"late"} {"hindered":"tokenTaken"} {"hindered":{"displacedBy":1}}
 {"hindered":{"coolingFor":1}} {"hindered":"dismissed"} "opened" "noCrowd"
 "entered" "running" "success" "failure" "optional" "aborted"
 "notEnabled" "tooSoon" "conditionFalse" "closed" "disabled""#;

pub fn seed() {
    let fixture = fs::read(seeds::path("crates/arbory-cli/tests/fixtures/flat-v1.arbrec")).unwrap();
    seeds::write("recording", seeds::projects().filter_map(|it| record(&it)).chain([fixture]));
    seeds::dictionary("recording", &[WORDS, seeds::NUMBERS]);
}

fn record(blobs: &[Blob]) -> Option<Vec<u8>> {
    let (stage, file) = (Stage::new(blobs).ok()?, NamedTempFile::new().unwrap());
    let mut crowd = Crowd::new(stage.registry.clone());
    crowd.spawn(blobs[0].id()).unwrap();
    attach_offline(&mut crowd).record(&file).unwrap();
    for frame in 0..6 {
        let dt = stage.prepare(frame, &mut crowd);
        crowd.tick(dt, [()]).unwrap();
    }
    drop(crowd);
    fs::read(file).ok()
}

pub fn check(input: &[u8]) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, mended(input)).unwrap();
    let Ok(client) = Client::open(file.path()) else { return };
    let ask = |request| {
        _ = client.send(request, &NoCompiler);
        client.updates(Duration::ZERO)
    };

    let (mut nodes, mut moments) = (Vec::new(), Vec::new());
    for update in client.updates(Duration::ZERO) {
        match update {
            // One more than there are, since a page may be behind.
            Update::Program(it) => nodes.extend(
                (0..=it.nodes.len() as u16).map(|index| NodeAt { program: it.id.clone(), index }),
            ),
            Update::Timeline(it) => moments.extend(it.moments.iter().map(|it| it.number)),
            _ => {}
        }
    }
    for (step, moment) in (0..).zip(moments).take(MOST_VISITED) {
        ask(Request::Seek { moment: Some(moment), step: None });
        for node in nodes.iter().take(MOST_VISITED) {
            ask(Request::Explain { node: Some(node.clone()) });
        }
        ask(Request::Explain { node: nodes.get(step as usize + 1).cloned() });
        ask(Request::Seek { moment: Some(moment), step: Some(step) });
        ask(Request::Step);
        ask(Request::StepFrame);
    }
    for update in ask(Request::Agents { search: String::new(), among: None, from: 0 }) {
        if let Update::Agents(page) = update {
            page.agents.into_iter().for_each(|it| _ = ask(Request::Select { agent: Some(it.id) }));
        }
    }
    for node in nodes.into_iter().take(MOST_VISITED) {
        ask(Request::SetKey { node, key: "position".into(), text: String::new() });
    }
    client.start_over();
    ask(Request::Resume);
    client.trees();
}

/// A blob is a string of hexadecimal digits.
fn mended(input: &[u8]) -> Vec<u8> {
    let pieces = input.split(|&byte| byte == b'"').map(|piece| match hex::decode(piece) {
        Ok(mut bytes) if bytes.starts_with(blob::MAGIC) => {
            reseal(&mut bytes);
            hex::encode(bytes).into_bytes()
        }
        _ => piece.to_vec(),
    });
    pieces.collect::<Vec<_>>().join(&b'"')
}

/// Expressions have a target of their own.
struct NoCompiler;

impl Compile for NoCompiler {
    fn condition(&self, _: &str, _: &Blob) -> Result<Query, Message> {
        Err(Message::verbatim(""))
    }

    fn value(&self, _: &str, key: &KeyData, _: &Blob) -> Result<Value, Message> {
        Ok(key.initial())
    }
}
