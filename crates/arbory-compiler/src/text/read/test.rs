use std::time::Duration;

use arbory_runtime::Status;

use super::fields::{Fields, one_of, unknown_word, whole_number};
use super::value::{number, read_items};
use crate::asset::{Setting, Spanned, Step, TestAsset};
use crate::text::errors::Errors;
use crate::text::syntax::Node;

/// The most ticks that one test may run in all, so that none hangs.
pub const MAX_TEST_TICKS: u64 = 10_000_000;

/// A sixtieth of a second, rounded up.
const DEFAULT_DT: Duration = Duration::from_nanos(16_666_667);
/// The longest frame, in seconds. An agent's clock holds 18 times this.
const LONGEST_DT: f64 = 1e9;

type ReadStep = fn(&mut Fields<'_>) -> Option<Step>;

/// Each step's word, an example of it, and its reader.
const STEPS: [(&str, &str, ReadStep); 7] = [
    ("start", "start hero", |fields| fields.text_argument("a tree's name").map(Step::Start)),
    ("stub", "stub Run running success", read_stub),
    ("set", "set hp 10.0", read_set),
    ("send", "send alarm", |fields| fields.text_argument("an event's name").map(Step::Send)),
    ("tick", "tick 10 status=running", read_tick),
    ("expect", "expect \"hp == 10\"", |fields| fields.argument("an expression").map(Step::Expect)),
    ("stop", "stop trace=\"abort Run\"", |fields| {
        Some(Step::Stop { trace: fields.text_property("trace") })
    }),
];

pub(super) fn read(node: Node, flawed: bool, errors: &mut Errors) -> Option<TestAsset> {
    let before = errors.count();
    let mut fields = Fields::new(node, "test \"it flees\" { start hero; tick }", errors);
    let name = fields.text_argument("a name");
    let dt = fields.property("dt").and_then(|dt| read_dt(&dt, fields.errors));
    let seed = fields.property("seed");
    let seed = seed.and_then(|seed| whole_number(&seed, "`seed`", 0..=u64::MAX, fields.errors));
    let lines = fields.block().unwrap_or_default();
    fields.finish();
    let steps: Vec<_> = lines.into_iter().filter_map(|line| read_step(line, errors)).collect();
    check_total_ticks(&steps, errors);
    Some(TestAsset {
        name: name?,
        dt: dt.unwrap_or(DEFAULT_DT),
        seed: seed.map_or(0, |seed| seed.value),
        steps,
        broken: flawed || errors.count() > before,
    })
}

/// A test with a syntax error, kept so that it can be counted.
pub(super) fn unreadable(node: &Node) -> Option<TestAsset> {
    let name = Spanned { value: node.subject()?.into(), span: node.arguments.first()?.span };
    Some(TestAsset { name, dt: DEFAULT_DT, seed: 0, steps: Vec::new(), broken: true })
}

fn read_dt(setting: &Setting, errors: &mut Errors) -> Option<Duration> {
    let dt = number(&setting.value).and_then(frame_length);
    if dt.is_none() {
        let message = format!("`dt` must be a number of seconds from 0 to {LONGEST_DT}");
        errors.add("bad-value", setting.span, message, "write it like `dt=0.25`");
    }
    dt
}

/// What a `dt` of so many seconds means, if it is in range.
pub(crate) fn frame_length(seconds: f64) -> Option<Duration> {
    if !(0.0..=LONGEST_DT).contains(&seconds) {
        return None;
    }
    // A decimal such as 0.1 is stored a little off, which must not cost it a whole nanosecond.
    let nanos = seconds * 1e9;
    let exact = (nanos - nanos.round()).abs() <= nanos * 2.0 * f64::EPSILON;
    Some(Duration::from_nanos(if exact { nanos.round() } else { nanos.ceil() } as u64))
}

fn read_step(line: Node, errors: &mut Errors) -> Option<Spanned<Step>> {
    let Some(&(_, example, read)) = STEPS.iter().find(|step| step.0 == line.name.value) else {
        unknown_word(&line.name.value, line.name.span, "a step", &STEPS.map(|it| it.0), errors);
        return None;
    };
    let mut fields = Fields::new(line, example, errors);
    let step = Spanned { value: read(&mut fields)?, span: fields.head };
    fields.finish();
    Some(step)
}

fn read_stub(fields: &mut Fields<'_>) -> Option<Step> {
    let node = fields.text_argument("a node's name")?;
    let words = fields.other_arguments();
    if words.is_empty() {
        fields.missing("at least one result");
    }
    let allowed = [Status::Success, Status::Failure, Status::Running];
    let read = |word| one_of(word, "a stub's result", &allowed, Status::word, fields.errors);
    Some(Step::Stub { node, results: words.into_iter().filter_map(read).collect() })
}

fn read_set(fields: &mut Fields<'_>) -> Option<Step> {
    let key = fields.text_argument("a key's name")?;
    Some(Step::Set { key, values: fields.other_arguments(), items: read_items(fields) })
}

fn read_tick(fields: &mut Fields<'_>) -> Option<Step> {
    let count = fields.optional_argument().and_then(|count| {
        whole_number(&count, "a count of ticks", 1..=MAX_TEST_TICKS, fields.errors)
    });
    Some(Step::Tick {
        count: count.map_or(1, |count| count.value),
        status: fields.word_property("status", Status::ALL, Status::word),
        trace: fields.text_property("trace"),
    })
}

fn check_total_ticks(steps: &[Spanned<Step>], errors: &mut Errors) {
    let mut total = 0;
    for step in steps {
        if let Step::Tick { count, .. } = step.value {
            total += count;
        }
        if total > MAX_TEST_TICKS {
            let message = format!("the test runs past the limit of {MAX_TEST_TICKS} ticks");
            let help = "use fewer ticks with a longer `dt`, or split the test";
            return errors.add("limit", step.span, message, help);
        }
    }
}
