//! Stand-ins for the game's nodes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arbory_runtime::{
    Call, Check, Decision, Declaration, Exit, Host, Nodes, RawNode, Record, Signal, Sort,
    StateShape, Status,
};

use super::trace::{Trace, TracedCall, Verb};
use crate::diagnostic::suggest;
use crate::report::quote;

/// Stand-ins for the game's nodes, with what each is to give and a record of their calls.
///
/// A leaf succeeds until it is told otherwise, and a composite or decorator acts as a `Sequence`.
/// The stubs need nothing of the host's context, so they serve any driver.
#[derive(Clone, Debug)]
pub struct Stubs {
    /// By name, each with its position in the script.
    declarations: BTreeMap<String, (Declaration, usize)>,
    script: Shared,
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

#[derive(Clone, Debug)]
struct Shared(Arc<Mutex<Script>>);

#[derive(Debug)]
struct Script {
    parts: Vec<Part>,
    /// `None` unless calls are being recorded.
    trace: Option<Trace>,
}

#[derive(Debug)]
struct Part {
    name: Arc<str>,
    /// Never empty.
    results: Vec<Status>,
    /// By [`Verb`].
    calls: [u64; 4],
}

impl Stubs {
    /// Stubs for these nodes. Where several have one name, the first counts.
    pub fn new<'a>(declarations: impl IntoIterator<Item = &'a Declaration>) -> Self {
        let (mut by_name, mut parts) = (BTreeMap::new(), Vec::new());
        for declaration in declarations {
            if !by_name.contains_key(&declaration.name) {
                by_name.insert(declaration.name.clone(), (declaration.clone(), parts.len()));
                let name = declaration.name.as_str().into();
                parts.push(Part { name, results: vec![Status::Success], calls: [0; 4] });
            }
        }
        let script = Shared(Arc::new(Mutex::new(Script { parts, trace: None })));
        Self { declarations: by_name, script }
    }

    /// The stubs as nodes for a registry.
    pub fn nodes<H: Host>(&self) -> Nodes<H> {
        let mut nodes = Nodes::new();
        for (declaration, part) in self.declarations.values() {
            let (script, part, sort) = (self.script.clone(), *part, declaration.sort);
            nodes.raw(declaration.clone(), Stub { script, part, sort });
        }
        nodes
    }

    /// Says what a leaf gives from now on: one result, or for an action one for each `execute` of
    /// a run, the last repeating. A running action keeps its count of calls.
    pub fn set(&self, node: &str, results: &[Status]) -> Result<(), BadStub> {
        let Some((declaration, part)) = self.declarations.get(node) else {
            let names = self.declarations.keys().map(String::as_str);
            return Err(BadStub {
                message: format!("no tree here uses a game node {}", quote(node)),
                help: suggest(node, names, "name a condition, instant or action that one uses"),
            });
        };
        check_results(declaration, results)?;
        self.script.lock().parts[*part].results = results.into();
        Ok(())
    }

    /// Runs `work`, and also gives the calls that were made meanwhile.
    pub fn trace<T>(&self, work: impl FnOnce() -> T) -> (T, Trace) {
        self.script.lock().trace = Some(Trace::default());
        let result = work();
        (result, self.script.lock().trace.take().unwrap_or_default())
    }

    /// How many such calls a node has had, on all agents.
    pub fn calls(&self, node: &str, verb: Verb) -> u64 {
        let calls = |(_, part): &(_, usize)| self.script.lock().parts[*part].calls[verb as usize];
        self.declarations.get(node).map_or(0, calls)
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

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Script> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Its state is one number: an action's count of calls, or a composite's running child.
struct Stub {
    script: Shared,
    part: usize,
    sort: Sort,
}

impl Stub {
    fn record(&self, verb: Verb) -> MutexGuard<'_, Script> {
        let mut script = self.script.lock();
        let Script { parts, trace } = &mut *script;
        let part = &mut parts[self.part];
        part.calls[verb as usize] += 1;
        if let Some(Trace(calls)) = trace {
            calls.push(TracedCall { verb, node: part.name.clone() });
        }
        script
    }
}

impl<H: Host> RawNode<H> for Stub {
    fn state_shape(&self) -> StateShape {
        match self.sort {
            Sort::Condition | Sort::Instant => StateShape::default(),
            Sort::Action | Sort::Decorator | Sort::Composite => StateShape::of::<u32>(),
        }
    }

    fn check(&self, _: &mut Check<'_, '_, H>) -> bool {
        self.sort != Sort::Condition
            || self.script.lock().parts[self.part].results[0] == Status::Success
    }

    fn enter(&self, _: &mut Call<'_, '_, H>) {
        drop(self.record(Verb::Enter));
    }

    fn execute(&self, cx: &mut Call<'_, '_, H>) -> Status {
        let mut earlier = 0;
        if self.sort == Sort::Action {
            earlier = u32::read(cx.state());
            earlier.saturating_add(1).write(cx.state());
        }
        let script = self.record(Verb::Run);
        let results = &script.parts[self.part].results;
        results[(earlier as usize).min(results.len() - 1)]
    }

    fn exit(&self, exit: Exit, _: &mut Call<'_, '_, H>) {
        drop(self.record(if exit == Exit::Aborted { Verb::Abort } else { Verb::Exit }));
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
