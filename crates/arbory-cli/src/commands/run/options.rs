//! The values of `run`'s options.

use std::time::Duration;

use arbory::Status;
use arbory_messages::{Message, message};

/// An agent's clock holds 18 times this many seconds.
const LONGEST_DT: f64 = 1e9;

#[derive(Clone)]
pub struct Stub {
    pub node: String,
    pub results: Vec<Status>,
}

/// Reads `Name=running,success`.
pub fn stub(text: &str) -> Result<Stub, Message> {
    let (node, results) = text.rsplit_once('=').ok_or(message!("cli-stub-form"))?;
    let result = |word: &str| {
        let status = Status::from_word(word.trim()).filter(|&status| status != Status::Optional);
        status.ok_or(message!("cli-stub-result"))
    };
    let results = results.split(',').map(result).collect::<Result<_, _>>()?;
    Ok(Stub { node: node.trim().into(), results })
}

/// Reads a number of seconds, or a fraction such as `1/60`.
pub fn seconds(text: &str) -> Result<Duration, Message> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let seconds = number(above).zip(number(below)).map(|(above, below)| above / below);
    let seconds = seconds.filter(|seconds| (0.0..=LONGEST_DT).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| message!("cli-seconds", longest_dt = LONGEST_DT.to_string()))
}
