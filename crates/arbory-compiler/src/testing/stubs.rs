//! Stand-ins for the game's nodes.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arbory_runtime::{
    Call, Check, Decision, Declaration, Exit, Host, Nodes, RawNode, Record, Signal, Sort,
    StateShape, Status,
};

use super::trace::{Trace, TracedCall, Verb};
use crate::diagnostic::suggest;
use crate::report::quote;

/// What a stub can give. It gives the first until it is told otherwise.
const RESULTS: [Status; 3] = [Status::Success, Status::Failure, Status::Running];

/// Stand-ins for the game's nodes, with what each is to give and a record of their calls.
///
/// A leaf succeeds until it is told otherwise, and a composite or decorator acts as a `Sequence`.
/// The stubs need nothing of the host's context, so they serve any driver.
#[derive(Clone, Debug)]
pub struct Stubs {
    parts: BTreeMap<String, Arc<Part>>,
    recorder: Arc<Recorder>,
}

/// Why a node cannot give some results.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}; {help}")]
#[non_exhaustive]
pub struct BadStub {
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub help: String,
}

/// One node's script and counts. Most calls take no lock, since `arbory run` may make billions.
#[derive(Debug)]
struct Part {
    declaration: Declaration,
    name: Arc<str>,
    /// The results before the one that repeats, and how many they are.
    opening: Mutex<Vec<Status>>,
    opening_length: AtomicUsize,
    /// The position in [`RESULTS`] of the one that repeats.
    repeated: AtomicU8,
    /// By [`Verb`].
    calls: [AtomicU64; 4],
}

#[derive(Debug, Default)]
struct Recorder {
    is_on: AtomicBool,
    trace: Mutex<Trace>,
}

impl Stubs {
    /// Stubs for these nodes. Where several have one name, the first counts.
    pub fn new<'a>(declarations: impl IntoIterator<Item = &'a Declaration>) -> Self {
        let mut parts = BTreeMap::new();
        for declaration in declarations {
            parts
                .entry(declaration.name.clone())
                .or_insert_with(|| Arc::new(Part::new(declaration)));
        }
        Self { parts, recorder: Arc::default() }
    }

    /// The stubs as nodes for a registry.
    pub fn nodes<H: Host>(&self) -> Nodes<H> {
        let mut nodes = Nodes::new();
        for part in self.parts.values() {
            let stub = Stub { part: part.clone(), recorder: self.recorder.clone() };
            nodes.raw(part.declaration.clone(), stub);
        }
        nodes
    }

    /// Says what a leaf gives from now on: one result, or for an action one for each `execute` of
    /// a run, the last repeating. A running action keeps its count of calls.
    pub fn set(&self, node: &str, results: &[Status]) -> Result<(), BadStub> {
        let Some(part) = self.parts.get(node) else {
            let names = self.parts.keys().map(String::as_str);
            return Err(BadStub {
                message: format!("no tree here uses a game node {}", quote(node)),
                help: suggest(node, names, "name a condition, instant or action that one uses"),
            });
        };
        check_results(&part.declaration, results)?;
        part.script(results);
        Ok(())
    }

    /// Runs `work`, and also gives the calls that were made meanwhile.
    pub fn trace<T>(&self, work: impl FnOnce() -> T) -> (T, Trace) {
        self.recorder.is_on.store(true, Relaxed);
        let result = work();
        self.recorder.is_on.store(false, Relaxed);
        (result, std::mem::take(&mut lock(&self.recorder.trace)))
    }

    /// How many such calls a node has had, on all agents.
    pub fn calls(&self, node: &str, verb: Verb) -> u64 {
        self.parts.get(node).map_or(0, |part| part.calls[verb as usize].load(Relaxed))
    }
}

/// Whether a node could give these results.
pub(super) fn check_results(declaration: &Declaration, results: &[Status]) -> Result<(), BadStub> {
    let Declaration { name, sort, .. } = declaration;
    let (problem, help) = match (sort, results) {
        (Sort::Composite | Sort::Decorator, _) => {
            ("cannot be stubbed", "without the game it acts as a `Sequence`; stub its leaves")
        }
        (_, []) => ("needs a result", "give `success`, `failure` or, for an action, `running`"),
        _ if results.contains(&Status::Optional) => {
            ("cannot give `optional`", "give `success`, `failure` or, for an action, `running`")
        }
        (Sort::Action, _) | (_, [Status::Success | Status::Failure]) => return Ok(()),
        _ if results.contains(&Status::Running) => {
            ("cannot give `running`", "give `success` or `failure`; only an action can run")
        }
        _ => ("takes only one result", "give one; to change it, stub it again before a later tick"),
    };
    Err(BadStub { message: format!("the {sort} {} {problem}", quote(name)), help: help.into() })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Part {
    fn new(declaration: &Declaration) -> Self {
        let (opening, opening_length, repeated, calls) = Default::default();
        let (name, declaration) = (declaration.name.as_str().into(), declaration.clone());
        Self { declaration, name, opening, opening_length, repeated, calls }
    }

    fn script(&self, results: &[Status]) {
        let Some((last, opening)) = results.split_last() else { return };
        *lock(&self.opening) = opening.into();
        self.opening_length.store(opening.len(), Relaxed);
        self.repeated.store(RESULTS.iter().position(|it| it == last).unwrap_or(0) as u8, Relaxed);
    }

    /// What it gives after this many calls in a run.
    fn result(&self, earlier: usize) -> Status {
        let is_opening = earlier < self.opening_length.load(Relaxed);
        let scripted = is_opening.then(|| lock(&self.opening).get(earlier).copied()).flatten();
        scripted.unwrap_or_else(|| RESULTS[usize::from(self.repeated.load(Relaxed))])
    }
}

/// Its state is one number: an action's count of calls, or a composite's running child.
struct Stub {
    part: Arc<Part>,
    recorder: Arc<Recorder>,
}

impl Stub {
    fn sort(&self) -> Sort {
        self.part.declaration.sort
    }

    fn record(&self, verb: Verb) {
        self.part.calls[verb as usize].fetch_add(1, Relaxed);
        if self.recorder.is_on.load(Relaxed) {
            lock(&self.recorder.trace).0.push(TracedCall { verb, node: self.part.name.clone() });
        }
    }
}

impl<H: Host> RawNode<H> for Stub {
    fn state_shape(&self) -> StateShape {
        match self.sort() {
            Sort::Condition | Sort::Instant => StateShape::default(),
            Sort::Action | Sort::Decorator | Sort::Composite => StateShape::of::<u32>(),
        }
    }

    fn check(&self, _: &mut Check<'_, '_, H>) -> bool {
        self.sort() != Sort::Condition || self.part.result(0) == Status::Success
    }

    fn enter(&self, _: &mut Call<'_, '_, H>) {
        self.record(Verb::Enter);
    }

    fn execute(&self, cx: &mut Call<'_, '_, H>) -> Status {
        let mut earlier = 0;
        if self.sort() == Sort::Action {
            earlier = u32::read(cx.state());
            earlier.saturating_add(1).write(cx.state());
        }
        self.record(Verb::Run);
        self.part.result(earlier as usize)
    }

    fn exit(&self, exit: Exit, _: &mut Call<'_, '_, H>) {
        self.record(if exit == Exit::Aborted { Verb::Abort } else { Verb::Exit });
    }

    fn decide(&self, signal: Signal, cx: &mut Call<'_, '_, H>) -> Decision {
        match signal {
            Signal::Start => Decision::Tick(0),
            Signal::Tick | Signal::Aborted(_) => Decision::Tick(u32::read(cx.state()) as usize),
            Signal::Gave(child, Status::Running) => {
                (child as u32).write(cx.state());
                Decision::Running
            }
            Signal::Gave(_, Status::Failure) => Decision::Finish(Status::Failure),
            Signal::Gave(child, _) if child + 1 < cx.children() => Decision::Tick(child + 1),
            Signal::Gave(..) => Decision::Finish(Status::Success),
        }
    }
}
