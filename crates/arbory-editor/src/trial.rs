//! Trying a tree without the game, on the real interpreter.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Duration;

use arbory_runtime::{
    AgentId, Answer, Change, Crowd, Entity, Error, GroupId, NodeRef, Registry, Scope, Sighting,
    Status, TreeEvent, TreeId, Type, Value,
};

use super::spelling::{one_of, quoted, string};
use super::versions::{Version, Versions};
use super::view::types::*;
use super::{Refused, Result, Run, RunStep, Snapshot, refuse};
use arbory_compiler::expression::is_name;
use arbory_compiler::report::quote;
use arbory_compiler::testing::{Stubs, Trace};
use arbory_compiler::text::frame_length;

/// A run is replayed from its start for every view of it.
const MOST_TICKS: u64 = 200_000;
/// Observing is slow, and only the last tick that an `interval` did not skip is shown.
const OBSERVED_TICKS: u32 = 600;

impl From<Error> for Refused {
    fn from(error: Error) -> Self {
        Self::raw(error)
    }
}

/// One agent, partway through a run.
struct Trial<'a> {
    version: &'a Version<'a>,
    reloaded: bool,
    stubs: Stubs,
    crowd: Crowd<()>,
    agent: AgentId,
    dt: Duration,
    ticks: u32,
    ticks_in_all: u32,
    status: Option<Status>,
    trace: Trace,
    marks: BTreeMap<(TreeId, u32), &'static str>,
    /// The steps so far as a test's, each tick expecting what it gave.
    lines: Vec<String>,
}

impl Snapshot {
    /// Replays a run on a fresh agent, which starts on the `earlier` versions that the run names
    /// and is reloaded from each to the next. If that cannot be done, it all runs on this version.
    ///
    /// # Errors
    ///
    /// If the tree has errors, or a step does not suit it.
    pub fn run(self: &Arc<Self>, tree: &str, run: &Run, earlier: &Versions) -> Result<RunView> {
        let now = Version::new(self, tree)?;
        let snapshots = run.steps.iter().filter_map(|step| match step {
            RunStep::Reload { from } => Some(earlier.get(from)),
            _ => None,
        });
        let snapshots: Vec<_> = snapshots.collect();
        let old = snapshots.iter().map(|it| Version::new(it.as_deref()?, tree).ok());
        let old = old.collect::<Option<Vec<_>>>().filter(|old| !old.is_empty());
        let in_place = old.as_ref().and_then(|old| Trial::replay(old, &now, run).ok());
        let trial = in_place.map_or_else(|| Trial::replay(&[], &now, run), Ok)?;
        trial.view(earlier.keep(self))
    }

    /// A run as the first line and the steps of a test that passes. All of it runs on this version.
    pub(crate) fn as_test(&self, tree: &str, name: &str, run: &Run) -> Result<(String, String)> {
        let now = Version::new(self, tree)?;
        let trial = Trial::replay(&[], &now, run)?;
        if trial.ticks == 0 {
            return refuse("this run would test nothing; step it at least once");
        }
        let is_usual = frame_length(1.0 / 60.0) == Some(trial.dt);
        let dt = if is_usual { String::new() } else { format!(" dt={:?}", run.dt) };
        let seed = if run.seed == 0 { String::new() } else { format!(" seed={}", run.seed) };
        Ok((format!("test {}{dt}{seed}", quoted(name)), trial.lines.join("\n")))
    }
}

impl<'a> Trial<'a> {
    /// `old` has the version that each reload is from, or else is empty.
    fn replay(old: &'a [Version<'a>], now: &'a Version<'a>, run: &Run) -> Result<Self> {
        let versions: Vec<_> = old.iter().chain([now]).collect();
        let (mut trial, mut later) = (Self::new(&versions, run)?, versions[1..].iter());
        let is_tick = |step: &RunStep| matches!(step, RunStep::Tick { .. });
        for steps in run.steps.chunk_by(|a, b| is_tick(a) && is_tick(b)) {
            match &steps[0] {
                RunStep::Tick { .. } => trial.tick(ticks_in(steps) as u32)?,
                RunStep::Set { key, text } => trial.set(key, text)?,
                RunStep::Stub { node, results } => trial.stub(node, results)?,
                RunStep::Send { event, text } => trial.send(event, text.as_deref())?,
                RunStep::Reload { .. } => later.next().map_or(Ok(()), |it| trial.reload(it))?,
            }
        }
        Ok(trial)
    }

    fn new(versions: &[&'a Version<'a>], run: &Run) -> Result<Self> {
        let Some(dt) = frame_length(run.dt).filter(|dt| dt.as_secs() <= 3600) else {
            return refuse("a frame lasts from 0 to 3,600 seconds; change `dt`");
        };
        if ticks_in(&run.steps) > MOST_TICKS {
            return refuse(format!(
                "the run is past the limit of {MOST_TICKS} ticks; start it again"
            ));
        }
        let (version, blobs) = (versions[0], versions.iter().flat_map(|it| &it.registered));
        let stubs = Stubs::new(blobs.flat_map(|blob| &blob.tree().game_nodes));
        let mut registry = Registry::new(stubs.nodes());
        registry.register_all(version.registered.iter().copied().cloned())?;
        let mut crowd = Crowd::with_seed(registry, run.seed);
        let agent = crowd.spawn(version.top().id())?;
        // As in a test.
        crowd.set_entity(agent, Entity::new(0))?;
        Ok(Self {
            lines: vec![format!("start {}", string(version.top().name()))],
            ticks_in_all: ticks_in(&run.steps) as u32,
            version,
            reloaded: false,
            stubs,
            crowd,
            agent,
            dt,
            ticks: 0,
            status: None,
            trace: Trace::default(),
            marks: BTreeMap::new(),
        })
    }

    fn reload(&mut self, new: &'a Version<'a>) -> Result {
        let old = std::mem::replace(&mut self.version, new);
        if old.registered.iter().map(|it| it.tree()).eq(new.registered.iter().map(|it| it.tree())) {
            return Ok(());
        }
        let kept: HashSet<TreeId> = new.registered.iter().map(|blob| blob.id()).collect();
        let gone = old.registered.iter().map(|blob| blob.id()).filter(|id| !kept.contains(id));
        self.crowd.registry_mut().update(new.registered.iter().copied().cloned(), gone)?;
        // Any change moves the agent to the new trees without a tick, even one that is refused.
        let start = Change::Start(new.top().id());
        self.crowd.begin_frame(Duration::ZERO);
        let (started, aborts) = self.stubs.trace(|| self.crowd.change(self.agent, start, &mut ()));
        self.crowd.end_frame();
        if !matches!(started, Err(Error::AlreadyStarted { .. })) {
            return refuse("the agent could not keep its place; reset the run");
        }
        self.trace.0.extend(aborts.0);
        self.marks.retain(|(tree, _), mark| kept.contains(tree) && *mark != Status::Running.word());
        self.reloaded = true;
        Ok(())
    }

    fn tick(&mut self, count: u32) -> Result {
        for _ in 0..count {
            self.ticks += 1;
            let mut marks = BTreeMap::new();
            let mut observer = |node: NodeRef<'_>, sighting| {
                marks.insert((node.tree().id(), node.data().id), mark(sighting));
            };
            self.crowd.begin_frame(self.dt);
            let (status, trace) =
                self.stubs.trace(|| match self.ticks + OBSERVED_TICKS > self.ticks_in_all {
                    true => self.crowd.tick_agent_observed(self.agent, &mut (), &mut observer),
                    false => self.crowd.tick_agent(self.agent, &mut ()),
                });
            self.crowd.end_frame();
            (self.status, self.trace) = (status?, trace);
            if !marks.is_empty() {
                self.marks = marks;
            }
        }
        if let Some(status) = self.status.filter(|_| count > 0) {
            let count = if count == 1 { String::new() } else { format!(" {count}") };
            // A trace has no way to spell other names.
            let trace = match self.trace.0.iter().all(|call| is_name(&call.node)) {
                true => format!(" trace={}", quoted(&self.calls().join(", "))),
                false => String::new(),
            };
            self.lines.push(format!("tick{count} status={status}{trace}"));
        }
        Ok(())
    }

    fn set(&mut self, name: &str, text: &str) -> Result {
        let Some(key) = self.version.keys.get(name) else {
            let name = quote(name);
            return refuse(format!("there is no agent, group or global key {name}; start again"));
        };
        let value = self.read(format!("set {}", string(name)), key.ty, text)?;
        match key.scope {
            Scope::Global => self.crowd.set_global(name, value)?,
            Scope::Group => self.crowd.set_group_key(GroupId::DEFAULT, name, value)?,
            _ => self.crowd.agent_mut(self.agent)?.set(name, value)?,
        }
        Ok(())
    }

    /// Reads a step's value, and notes the step.
    fn read(&mut self, step: String, ty: Type, text: &str) -> Result<Value> {
        let value = self.version.read(ty, text)?;
        self.lines.push(self.version.with_value(&step, &value));
        Ok(value)
    }

    fn stub(&mut self, node: &str, words: &[String]) -> Result {
        let results = words.iter().map(|word| one_of(word, "a result", Status::ALL, Status::word));
        let results: Vec<Status> = results.collect::<Result<_>>()?;
        self.lines.push(format!("stub {} {}", string(node), words.join(" ")));
        self.stubs.set(node, &results).map_err(|error| Refused::raw(error.to_string()))
    }

    fn send(&mut self, event: &str, text: Option<&str>) -> Result {
        let step = format!("send {}", string(event));
        let value = match text.zip(self.version.carried(event)) {
            Some((text, ty)) => Some(self.read(step, ty, text)?),
            None => {
                self.lines.push(step);
                None
            }
        };
        Ok(self.crowd.send(self.agent, TreeEvent::new(event, value))?)
    }

    fn calls(&self) -> Vec<String> {
        self.trace.0.iter().map(|call| format!("{} {}", call.verb.word(), call.node)).collect()
    }

    fn view(mut self, version_name: String) -> Result<RunView> {
        let errors = self.crowd.take_errors().iter().map(Error::to_string).collect();
        let (agent, version, top) =
            (self.crowd.agent(self.agent)?, self.version, self.version.top());
        let keys = version.keys.iter().map(|(&name, key)| {
            let value = match key.scope {
                Scope::Global => self.crowd.global_value(name)?,
                Scope::Group => self.crowd.group_value(GroupId::DEFAULT, name)?,
                _ => agent.value(name)?,
            };
            let (r#type, text) = version.show(&value);
            Ok(RunKey { name: name.into(), r#type, scope: key.scope.word(), text })
        });
        let mut marks = self.marks.clone();
        // A subtree's nodes stand for all of its calls, and one that still runs matters most.
        let running = agent.running(top.id()).into_iter();
        marks.extend(running.map(|it| ((it.tree().id(), it.data().id), Status::Running.word())));
        if let Some(status) = self.status {
            marks.insert((top.id(), top.tree().nodes[0].id), status.word());
        }
        let node = |((tree, node), status): ((TreeId, u32), _)| {
            Some(RunNode { tree: self.crowd.registry().get(tree)?.name().into(), node, status })
        };

        let trees = version.held.iter().map(|blob| blob.tree());
        let mut seen = HashSet::new();
        let game_nodes = trees.clone().flat_map(|tree| &tree.game_nodes);
        let game_nodes = game_nodes.filter(|node| seen.insert(&node.name));
        let nodes = trees.flat_map(|tree| &tree.nodes);
        let events = nodes.flat_map(|it| it.waking_events().chain(it.name_given("event")));
        Ok(RunView {
            version: version_name,
            reloaded: self.reloaded,
            ticks: self.ticks,
            seconds: agent.now().as_secs_f64(),
            status: self.status.map(Status::word),
            trace: self.calls(),
            keys: keys.collect::<Result<_>>()?,
            nodes: marks.into_iter().filter_map(node).collect(),
            game_nodes: game_nodes
                .map(|it| RunGameNode { name: it.name.clone(), sort: it.sort.word() })
                .collect(),
            events: events.collect::<BTreeSet<_>>().into_iter().map(String::from).collect(),
            errors,
            expired: agent
                .expired_events()
                .map(|(event, age)| RunExpiry { event: event.into(), age: age.as_secs_f64() })
                .collect(),
        })
    }
}

fn ticks_in(steps: &[RunStep]) -> u64 {
    let count = |step: &RunStep| match step {
        RunStep::Tick { count } => u64::from(*count),
        _ => 0,
    };
    steps.iter().map(count).sum()
}

fn mark(sighting: Sighting) -> &'static str {
    match sighting {
        Sighting::Refused(Answer::Disabled, _) => "disabled",
        Sighting::Refused(..) => "closed",
        Sighting::Gave(status) => status.word(),
        Sighting::Aborted => "aborted",
        _ => Status::Running.word(),
    }
}
