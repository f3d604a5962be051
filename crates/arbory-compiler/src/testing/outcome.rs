//! What came of a test, in words.

use arbory_runtime::{Error, Status};

use super::Trace;
use crate::asset::Span;
use crate::report::{plain, quote};

/// What came of running a test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every step held.
    Passed,
    /// A step did not hold, and the later ones were not run.
    Failed(Failure),
    /// It has an error, or a tree or declaration that it uses has.
    NotRun,
}

/// A step that did not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The step, or the part of it that did not hold.
    pub span: Span,
    /// How many ticks had been run, those of this step included.
    pub tick: u64,
    /// What the step asks for.
    pub wanted: String,
    /// What happened.
    pub got: String,
    /// What else helps to explain it.
    pub notes: Vec<String>,
}

impl Failure {
    /// The most keys whose values a failed `expect` shows.
    pub(super) const MOST_KEYS: usize = 20;
    /// The most notes of one sort.
    pub(super) const MOST_NOTES: usize = 3;

    fn new(span: Span, wanted: String, got: String) -> Self {
        Self { span, tick: 0, wanted, got, notes: Vec::new() }
    }

    pub(super) fn note(mut self, note: String) -> Self {
        self.notes.push(note);
        self
    }

    pub(super) fn status(span: Span, wanted: Status, got: Option<Status>) -> Self {
        let got =
            got.map_or("no status, as no tree is running".into(), |it| format!("status {it}"));
        Self::new(span, format!("status {wanted}"), got)
    }

    /// `None` if the traces are equal.
    pub(super) fn trace(span: Span, wanted: &Trace, got: &Trace) -> Option<Self> {
        let at = wanted.parts_from(got)?;
        let [wanted_call, got_call] = [wanted, got]
            .map(|trace| trace.0.get(at).map_or("no more calls".into(), |it| format!("`{it}`")));
        let note = format!("they part at call {}: wanted {wanted_call}, got {got_call}", at + 1);
        Some(Self::new(span, wanted.around(at), got.around(at)).note(note))
    }

    pub(super) fn expectation(span: Span, text: &str, values: &[(&str, String)]) -> Self {
        let show = |(key, value): &(&str, String)| format!("{} = {}", plain(key), plain(value));
        let shown = values.iter().take(Self::MOST_KEYS).map(show);
        let shown: Vec<_> =
            shown.chain((values.len() > Self::MOST_KEYS).then(|| "…".into())).collect();
        let with = if shown.is_empty() { "" } else { ", with " };
        let got = format!("false{with}{}", shown.join(", "));
        Self::new(span, format!("{} to be true", quote(text)), got)
    }

    pub(super) fn uncalled(span: Span, node: &str) -> Self {
        Self::new(span, format!("a call of {}", quote(node)), "none on this agent".into())
    }

    /// `values` are the wanted one, and the one that the node got.
    pub(super) fn input(span: Span, node: &str, input: &str, values: [String; 2]) -> Self {
        let [wanted, got] = values.map(|value| format!("{} = {}", plain(input), plain(&value)));
        Self::new(span, format!("{wanted} in the latest call of {}", quote(node)), got)
    }

    pub(super) fn refusal(span: Span, error: &Error) -> Self {
        Self::new(span, "the step to be carried out".into(), error.to_string())
    }
}
