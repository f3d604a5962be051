//! Trying a tree without the game, on the real interpreter.

mod script;
mod versions;
mod view;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use arbory_compiler::testing::{AgentTag, CrowdDriver, Stubs, Trace};
use arbory_compiler::text::frame_length;
use arbory_messages::{message, quote};
use arbory_runtime::blob::KeyData;
use arbory_runtime::{
    AgentId, Answer, Change, Crowd, Entity, Error, GroupId, NodeRef, Registry, Scope, Sighting,
    Sort, Status, TreeEvent, TreeId, Value,
};

use self::script::{NewTest, Script};
use self::versions::Version;
pub use self::versions::Versions;
use crate::edit::{Run, RunStep};
use crate::refused::{Refused, Result, refuse};
use crate::snapshot::Snapshot;
use crate::spelling::{one_of, quoted, string};
use crate::view::types::RunView;

/// A run is replayed from its start for every view of it. Each agent's ticks count.
const MOST_TICKS: usize = 200_000;
const MOST_AGENTS: usize = 16;
/// Observing is slow, and only the last tick that an `interval` did not skip is shown.
const OBSERVED_TICKS: u32 = 600;

/// A crowd, partway through a run.
struct Trial<'a> {
    version: &'a Version<'a>,
    reloaded: bool,
    stubs: Stubs,
    crowd: Crowd<CrowdDriver>,
    agents: Vec<Agent>,
    /// The position of the agent that steps are aimed at.
    aim: usize,
    /// The latest save, and how many agents it has.
    save: Option<(Vec<u8>, usize)>,
    dt: Duration,
    ticks: u32,
    ticks_in_all: u32,
    /// The steps so far as a test's, if one is wanted.
    script: Option<Script>,
}

/// An agent, and what came of its last tick.
struct Agent {
    id: AgentId,
    status: Option<Status>,
    trace: Trace,
    marks: BTreeMap<(TreeId, u32), &'static str>,
}

impl Snapshot {
    /// Replays a run on fresh agents, which start on the `earlier` versions that the run names and
    /// are reloaded from each to the next. If that cannot be done, it all runs on this version.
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
        let in_place = old.as_ref().and_then(|old| Trial::replay(old, &now, run, None).ok());
        let trial = in_place.map_or_else(|| Trial::replay(&[], &now, run, None), Ok)?;
        view::view(trial, earlier.keep(self))
    }

    /// A run as tests that pass. A test checks the calls of one agent in a frame, so each agent gets
    /// its own. All of it runs on this version.
    pub(crate) fn as_tests(&self, tree: &str, name: &str, run: &Run) -> Result<Vec<NewTest>> {
        let (now, (dt, seed), agents) = (Version::new(self, tree)?, settings(run)?, agents_in(run));
        if ticks_in(&run.steps) == 0 {
            return refuse(message!("run-empty"));
        }
        let dt = (frame_length(1.0 / 60.0) != Some(dt.0)).then(|| format!(" dt={:?}", dt.1));
        let properties: String =
            dt.into_iter().chain((seed != 0).then(|| format!(" seed={seed}"))).collect();
        let test = |agent| {
            let trial = Trial::replay(&[], &now, run, Some(Script::new(agent, agents)))?;
            let name = if agents == 1 {
                name.into()
            } else {
                format!("{name} ({})", script::agent_name(agent))
            };
            let steps = trial.script.map(Script::finish).unwrap_or_default();
            Ok(NewTest { header: format!("test {}{properties}", quoted(&name)), name, steps })
        };
        (0..agents).map(test).collect()
    }
}

impl<'a> Trial<'a> {
    /// `old` has the version that each reload is from, or else is empty.
    fn replay(
        old: &'a [Version<'a>],
        now: &'a Version<'a>,
        run: &Run,
        script: Option<Script>,
    ) -> Result<Self> {
        let versions: Vec<_> = old.iter().chain([now]).collect();
        let (mut trial, mut later) = (Self::new(&versions, run, script)?, versions[1..].iter());
        trial.aim_at(0)?;
        for step in &run.steps {
            match step {
                RunStep::Agent { index } => trial.aim_at(*index)?,
                RunStep::Save => trial.save()?,
                RunStep::Load => trial.load()?,
                RunStep::Tick { count } => (0..*count).try_for_each(|_| trial.tick())?,
                RunStep::Set { key, text } => trial.set(key, text)?,
                RunStep::Stub { node, results } => trial.stub(node, results)?,
                RunStep::Send { event, text } => trial.send(event, text.as_deref())?,
                RunStep::Reload { .. } => later.next().map_or(Ok(()), |it| trial.reload(it))?,
            }
        }
        Ok(trial)
    }

    fn new(versions: &[&'a Version<'a>], run: &Run, script: Option<Script>) -> Result<Self> {
        let ((dt, _), seed) = settings(run)?;
        if agents_in(run) > MOST_AGENTS {
            return refuse(message!("run-too-many-agents", most = MOST_AGENTS));
        } else if ticks_in(&run.steps) * agents_in(run) as u64 > MOST_TICKS as u64 {
            return refuse(message!("run-too-long", most = MOST_TICKS));
        }
        let (version, blobs) = (versions[0], versions.iter().flat_map(|it| &it.registered));
        let stubs = Stubs::new(blobs.flat_map(|blob| &blob.tree().game_nodes));
        // To read an input may draw a number, so the run reads the same ones as its test will.
        stubs.watch_inputs(|parameter| script::can_check(parameter.ty));
        let mut registry = Registry::new(stubs.nodes_by_agent::<CrowdDriver>(|tag| *tag));
        registry.register_all(version.registered.iter().copied().cloned())?;
        let (crowd, ticks_in_all) = (Crowd::with_seed(registry, seed), ticks_in(&run.steps) as u32);
        let (reloaded, agents, aim, save, ticks) = Default::default();
        Ok(Self {
            version,
            reloaded,
            stubs,
            crowd,
            agents,
            aim,
            save,
            dt,
            ticks,
            ticks_in_all,
            script,
        })
    }

    /// Adds a step for the agent that is aimed at to the script.
    fn note(&mut self, step: String) {
        self.script.iter_mut().for_each(|script| script.step(self.aim, &step));
    }

    fn aim_at(&mut self, index: usize) -> Result {
        if index > self.agents.len() {
            return refuse(message!("run-no-agent"));
        }
        self.aim = index;
        if index == self.agents.len() {
            let id = self.crowd.spawn(self.version.top().id())?;
            // As in a test.
            self.crowd.set_entity(id, Entity::new(index as u64))?;
            let (status, trace, marks) = Default::default();
            self.agents.push(Agent { id, status, trace, marks });
            self.note(format!("start {}", string(self.version.top().name())));
        }
        Ok(())
    }

    fn save(&mut self) -> Result {
        self.save = Some((self.crowd.save()?, self.agents.len()));
        self.note("save".into());
        Ok(())
    }

    fn load(&mut self) -> Result {
        match &self.save {
            None => return refuse(message!("run-no-save")),
            Some((_, agents)) if *agents < self.agents.len() => {
                return refuse(message!("run-save-lacks-agent"));
            }
            Some((bytes, _)) => self.crowd.load(bytes, |entity| entity)?,
        }
        for agent in &mut self.agents {
            (agent.trace, agent.marks) = Default::default();
            agent.status = self.crowd.agent(agent.id)?.status(self.version.top().id());
        }
        self.note("load".into());
        Ok(())
    }

    fn reload(&mut self, new: &'a Version<'a>) -> Result {
        let old = std::mem::replace(&mut self.version, new);
        if old.registered.iter().map(|it| it.tree()).eq(new.registered.iter().map(|it| it.tree())) {
            return Ok(());
        }
        let kept: HashSet<TreeId> = new.registered.iter().map(|blob| blob.id()).collect();
        let gone = old.registered.iter().map(|blob| blob.id()).filter(|id| !kept.contains(id));
        self.crowd.registry_mut().update(new.registered.iter().copied().cloned(), gone)?;
        self.crowd.begin_frame(Duration::ZERO);
        for (tag, agent) in (0..).map(AgentTag).zip(&mut self.agents) {
            // Any change moves the agent to the new trees without a tick, even one that is refused.
            let (start, mut tag) = (Change::Start(new.top().id()), tag);
            let (started, aborts) =
                self.stubs.trace(|| self.crowd.change(agent.id, start, &mut tag));
            if !matches!(started, Err(Error::AlreadyStarted { .. })) {
                return refuse(message!("run-lost-place"));
            }
            agent.trace.0.extend(aborts.0);
            agent
                .marks
                .retain(|(tree, _), mark| kept.contains(tree) && *mark != Status::Running.word());
        }
        self.crowd.end_frame();
        self.reloaded = true;
        Ok(())
    }

    fn tick(&mut self) -> Result {
        self.ticks += 1;
        let is_observed = self.script.is_none() && self.ticks + OBSERVED_TICKS > self.ticks_in_all;
        self.crowd.begin_frame(self.dt);
        for (mut tag, agent) in (0..).map(AgentTag).zip(&mut self.agents) {
            let mut marks = BTreeMap::new();
            let mut observer = |node: NodeRef<'_>, sighting| {
                marks.insert((node.tree().id(), node.data().id), mark(sighting));
            };
            let (status, trace) = self.stubs.trace(|| match is_observed {
                true => self.crowd.tick_agent_observed(agent.id, &mut tag, &mut observer),
                false => self.crowd.tick_agent(agent.id, &mut tag),
            });
            (agent.status, agent.trace) = (status?, trace);
            if !marks.is_empty() {
                agent.marks = marks;
            }
        }
        self.crowd.end_frame();
        if let Some(script) = self.script.as_mut().filter(|it| it.agent >= self.agents.len()) {
            script.wait();
        } else if let Some(mut script) = self.script.take() {
            let (agent, tag) = (&self.agents[script.agent], AgentTag(script.agent as u64));
            let keys =
                self.version.keys.values().map(|key| Ok((&*key.name, self.value(agent.id, key)?)));
            let inputs = agent
                .trace
                .0
                .iter()
                .map(|call| (&*call.node, self.stubs.latest_inputs(&call.node, tag)));
            script.tick(
                self.version,
                (agent.status, &agent.trace),
                keys.collect::<Result<_>>()?,
                inputs.collect(),
            )?;
            self.script = Some(script);
        }
        Ok(())
    }

    fn value(&self, agent: AgentId, key: &KeyData) -> Result<Value> {
        Ok(match key.scope {
            Scope::Global => self.crowd.global_value(&*key.name)?,
            Scope::Group => self.crowd.group_value(GroupId::DEFAULT, &*key.name)?,
            _ => self.crowd.agent(agent)?.value(&*key.name)?,
        })
    }

    fn set(&mut self, name: &str, text: &str) -> Result {
        let Some(key) = self.version.keys.get(name) else {
            return refuse(message!("run-no-key", key = quote(name)));
        };
        let value = self.version.read(key.ty, text)?;
        self.note(self.version.with_value(&format!("set {}", string(name)), &value));
        match key.scope {
            Scope::Global => self.crowd.set_global(name, value)?,
            Scope::Group => self.crowd.set_group_key(GroupId::DEFAULT, name, value)?,
            _ => self.crowd.agent_mut(self.agents[self.aim].id)?.set(name, value)?,
        }
        Ok(())
    }

    fn stub(&mut self, node: &str, words: &[String]) -> Result {
        let mut nodes = self.version.held.iter().flat_map(|blob| &blob.tree().game_nodes);
        if let Some(function) = nodes.find(|it| it.name == node && it.sort == Sort::Function) {
            let value = self.version.read(function.gives, &words.concat())?;
            if let Some(script) = &mut self.script {
                script.gives(self.version, self.aim, node, &value)?;
            }
            self.stubs.give_for(AgentTag(self.aim as u64), function, value);
            return Ok(());
        }
        let results = words
            .iter()
            .map(|word| one_of(word, message!("what-result"), Status::ALL, Status::word));
        let results: Vec<Status> = results.collect::<Result<_>>()?;
        self.note(format!("stub {} {}", string(node), words.join(" ")));
        self.stubs
            .set_for(AgentTag(self.aim as u64), node, &results)
            .map_err(|it| Refused(it.into()))
    }

    fn send(&mut self, event: &str, text: Option<&str>) -> Result {
        let value = text
            .zip(self.version.carried(event))
            .map(|(text, ty)| self.version.read(ty, text))
            .transpose()?;
        let step = format!("send {}", string(event));
        self.note(
            value
                .as_ref()
                .map_or_else(|| step.clone(), |value| self.version.with_value(&step, value)),
        );
        Ok(self.crowd.send(self.agents[self.aim].id, TreeEvent::new(event, value))?)
    }
}

/// The length of a frame, also as its seconds, and the seed.
fn settings(run: &Run) -> Result<((Duration, f64), u64)> {
    let seconds = run.dt.trim().parse().ok().filter(|&it| it <= 3600.0);
    match (seconds.and_then(frame_length).zip(seconds), run.seed.trim().parse()) {
        (None, _) => refuse(message!("run-bad-dt", typed = quote(&run.dt))),
        (_, Err(_)) => refuse(message!("run-bad-seed", typed = quote(&run.seed))),
        (Some(dt), Ok(seed)) => Ok((dt, seed)),
    }
}

fn ticks_in(steps: &[RunStep]) -> u64 {
    steps
        .iter()
        .map(|step| if let RunStep::Tick { count } = step { u64::from(*count) } else { 0 })
        .sum()
}

fn agents_in(run: &Run) -> usize {
    let aims = run
        .steps
        .iter()
        .filter_map(|step| if let RunStep::Agent { index } = step { Some(*index) } else { None });
    aims.max().unwrap_or(0).saturating_add(1)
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
