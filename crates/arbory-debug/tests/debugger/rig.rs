//! A small game whose frames a test runs by hand, and a page's memory of what it was told.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use arbory::prelude::*;
use arbory::{Blob, Value};
use arbory_compiler::asset::Literal;
use arbory_compiler::compile_query;
use arbory_debug::protocol::*;
use arbory_debug::{Client, Compile, Debugger, Message, attach_in, games_in};
use arbory_runtime::blob::{KeyData, Query};
use tempfile::TempDir;

pub const FRAME: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(60);

pub const SENTRY: &str = r#"
tree sentry id=1 {
    blackboard { int hp 100; bool enemy; int shots; int alarm scope=global }
    Root id=1 {
        PrioritySelector id=2 {
            Sequence id=3 name="Flee" when="hp < 30" { Work id=4 name="Run" }
            Sequence id=5 name="Fight" when=enemy {
                SetBlackboard shots "shots + 1" id=6 name="Shoot"
                Wait seconds=0.3 id=7 name="Reload"
            }
            Work id=8 name="Idle"
        }
    }
}"#;

pub struct World;

impl Host for World {
    type Context<'a> = World;
}

/// Never ends.
#[derive(GameNode)]
struct Work;

impl Action<World> for Work {
    type State = ();

    fn execute(&self, _: &mut (), _: &mut Call<World>) -> Status {
        Status::Running
    }
}

/// Never can run.
#[derive(GameNode)]
struct Shirk;

impl Action<World> for Shirk {
    type State = ();

    fn can_run(&self, _: &mut Check<World>) -> bool {
        false
    }

    fn execute(&self, _: &mut (), _: &mut Call<World>) -> Status {
        Status::Success
    }
}

/// Finishes if `done`, and otherwise runs on.
#[derive(GameNode)]
struct Walk {
    done: Input<bool>,
}

impl Action<World> for Walk {
    type State = ();

    fn execute(&self, _: &mut (), call: &mut Call<World>) -> Status {
        if call.get(self.done) { Status::Success } else { Status::Running }
    }
}

pub fn blobs(text: &str) -> Vec<Blob> {
    registry(text).trees().cloned().collect()
}

pub fn registry(text: &str) -> Registry<World> {
    let mut nodes = Nodes::<World>::new();
    nodes.action::<Work>().action::<Shirk>().action::<Walk>().condition_fn("Sunny", |_| true);
    nodes.function_fn("Hour", |_| 9_i64);
    let mut registry = Registry::new(nodes);
    arbory::load_text(&mut registry, text).unwrap_or_else(|error| panic!("{error}"));
    registry
}

/// Its agents run the tree whose id is 1.
pub fn crowd(text: &str, agents: usize) -> Crowd<World> {
    let mut crowd = Crowd::new(registry(text));
    (0..agents).for_each(|_| _ = crowd.spawn(arbory::TreeId::new(1).unwrap()).unwrap());
    crowd
}

pub fn tick(crowd: &mut Crowd<World>, frames: usize) {
    let mut worlds: Vec<World> = (0..crowd.contexts_needed()).map(|_| World).collect();
    (0..frames).for_each(|_| crowd.tick(FRAME, &mut worlds).unwrap());
}

pub struct Compiler;

impl Compile for Compiler {
    fn condition(&self, text: &str, tree: &Blob) -> Result<Query, Message> {
        compile_query(&Literal::from(text).into(), &tree.tree().keys, &tree.tree().game_nodes)
            .map_err(|errors| errors[0].message.clone())
    }

    fn value(&self, text: &str, _: &KeyData, _: &Blob) -> Result<Value, Message> {
        Ok(text.parse().map(Value::Int).or(text.parse().map(Value::Bool)).unwrap_or(text.into()))
    }
}

pub struct Page {
    pub client: Client,
    pub status: Option<GameStatus>,
    /// In the order in which they came.
    pub programs: Vec<Program>,
    pub view: Option<Box<AgentView>>,
    pub moments: Vec<Moment>,
    pub crowd: Option<CrowdView>,
    pub scene: Option<Scene>,
    pub errors: Vec<CrowdError>,
    /// The time up to which the agent was watched.
    pub until: f64,
    pub armings: Vec<Arming>,
    pub events: Vec<KnownEvent>,
    pub pages: BTreeMap<String, AgentPage>,
    pub answers: Vec<Update>,
}

impl Page {
    pub fn new(client: Client) -> Self {
        let (status, programs, view, moments, crowd, scene, pages, answers) = Default::default();
        let (errors, until, armings, events) = Default::default();
        let mut page = Self {
            client,
            status,
            programs,
            view,
            moments,
            crowd,
            scene,
            errors,
            until,
            armings,
            events,
            pages,
            answers,
        };
        page.listen(Duration::ZERO);
        page
    }

    pub fn listen(&mut self, patience: Duration) {
        for update in self.client.updates(patience) {
            let json = serde_json::to_string(&update).unwrap();
            serde_json::from_str::<Update>(&json).expect(&json);
            match update {
                Update::Status(status) => self.status = Some(status),
                Update::Program(program) => self.programs.push(program),
                Update::Agent { view } => self.view = view,
                Update::Timeline(Timeline { fresh, first, until, moments, .. }) => {
                    self.until = until;
                    self.moments.retain(|it| !fresh && it.number >= first);
                    self.moments.extend(moments);
                }
                Update::Crowd(crowd) => self.crowd = Some(crowd),
                Update::NoCrowd => self.crowd = None,
                Update::Breakpoints { armings } => self.armings = armings,
                Update::Events { events } => self.events = events,
                Update::Scene(scene) => self.scene = Some(scene),
                Update::Errors { errors } => self.errors = errors,
                Update::Agents(page) => _ = self.pages.insert(page.search.clone(), page),
                answer => self.answers.push(answer),
            }
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.client.send(request, &Compiler).unwrap();
        self.listen(Duration::ZERO);
    }

    pub fn status(&self) -> &GameStatus {
        self.status.as_ref().unwrap()
    }

    pub fn view(&self) -> &AgentView {
        self.view.as_ref().unwrap()
    }

    fn program(&self, id: &str) -> &Program {
        self.programs.iter().find(|it| it.id == id).unwrap()
    }

    pub fn label(&self, node: &NodeAt) -> &str {
        &self.program(&node.program).nodes[usize::from(node.index)].label
    }

    /// The first with this label in the trees shown.
    pub fn node(&self, label: &str) -> NodeAt {
        let found = self.view().trees.iter().find_map(|tree| {
            let index =
                self.program(&tree.program).nodes.iter().position(|it| it.label == label)?;
            Some(NodeAt { program: tree.program.clone(), index: index as u16 })
        });
        found.expect(label)
    }

    pub fn state(&self, label: &str) -> (Outcome, f64) {
        let NodeAt { program, index } = self.node(label);
        let tree = self.view().trees.iter().find(|it| it.program == program).unwrap();
        let state = tree.nodes.iter().find(|it| it.index == index).expect(label);
        (state.outcome, state.seconds)
    }

    pub fn running(&self) -> Vec<&str> {
        let of_tree = |tree: &'_ TreeState| {
            let running = tree.nodes.iter().filter(|it| it.outcome == Outcome::Running);
            let at = |it: &NodeState| NodeAt { program: tree.program.clone(), index: it.index };
            running.map(|it| self.label(&at(it))).collect::<Vec<_>>()
        };
        self.view().trees.iter().flat_map(of_tree).collect()
    }

    pub fn key(&self, name: &str) -> &BoardEntry {
        self.view().board.iter().find(|it| it.name == name).expect(name)
    }

    /// The step that is shown.
    pub fn step(&self) -> String {
        match &self.view().steps[self.view().step.unwrap() as usize] {
            TraceStep::Entered { node } => format!("enter {}", self.label(node)),
            TraceStep::Gave { node, outcome } => format!("{outcome:?} {}", self.label(node)),
            TraceStep::Changed { key, value, .. } => format!("{key} = {value}"),
        }
    }

    /// A line for each cause, with a dash for each level.
    pub fn why(&mut self, label: &str) -> Vec<String> {
        self.ask(Request::Explain { node: Some(self.node(label)) });
        let Why { node, causes } = self.view().why.as_ref().unwrap();
        let label = |index: u16| self.label(&NodeAt { index, ..node.clone() });
        let line = |cause: &Cause| {
            let fact = match cause.fact {
                Fact::Running { .. } => "running".into(),
                Fact::Finished { outcome } => format!("{outcome:?}"),
                Fact::Interval { left } => format!("interval {left}"),
                Fact::Cooldown { left } => format!("cooldown {left}"),
                Fact::Interrupted { by } => format!("interrupted by {}", label(by)),
                Fact::AbortedWith { ancestor } => format!("aborted with {}", label(ancestor)),
                Fact::Ended { by } => format!("ended by {}", label(by)),
                Fact::AncestorWaits { ancestor } => format!("waits under {}", label(ancestor)),
                Fact::AncestorIdle { ancestor } => format!("under {}", label(ancestor)),
                Fact::SiblingFirst { sibling } => format!("behind {}", label(sibling)),
                Fact::NotChosen { chosen } => format!("lost to {}", chosen.map_or("none", label)),
                Fact::Held { by } => format!("held by {}", label(by)),
                Fact::Suspended { by } => format!("suspended by {}", label(by)),
                Fact::OtherState { current } => format!("machine in {}", label(current)),
                Fact::TransitionFirst { by } => format!("after {}", label(by)),
                Fact::AwaitsResult { state } => format!("awaits {}", label(state)),
                Fact::EventExpired { ref event, age, within } => {
                    format!("{event} expired, {age} > {within}")
                }
                ref other => format!("{other:?}"),
            };
            let mut line =
                format!("{}{}: {fact}", "- ".repeat(cause.depth.into()), label(cause.node));
            for Evaluation { parameter, text, value, reads, .. } in &cause.evaluations {
                line += &format!(", {parameter} `{text}` is {value}");
                reads.iter().for_each(|it| line += &format!(" {}={}", it.name, it.value));
            }
            line
        };
        causes.iter().map(line).collect()
    }
}

pub struct Rig {
    pub crowd: Crowd<World>,
    pub debugger: Debugger,
    pub page: Page,
    pub folder: TempDir,
}

pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub fn id(agent: AgentId) -> Option<String> {
    Some(agent.to_bits().to_string())
}

impl Rig {
    /// A game that has not run a frame, with its first agent followed.
    pub fn new(text: &str, agents: usize) -> Self {
        let (mut crowd, folder) = (crowd(text, agents), tempfile::tempdir().unwrap());
        let debugger = attach_in(&mut crowd, folder.path()).unwrap();
        debugger.select(crowd.id_at(0).unwrap());
        let page = Page::new(Client::connect(&games_in(folder.path())[0]).unwrap());
        let mut rig = Self { crowd, debugger, page, folder };
        rig.settle();
        rig
    }

    pub fn reconnect(&mut self) -> Page {
        let client = Client::connect(&games_in(self.folder.path())[0]).unwrap();
        let old = std::mem::replace(&mut self.page, Page::new(client));
        self.settle();
        old
    }

    pub fn agent(&self, index: usize) -> AgentId {
        self.crowd.id_at(index).unwrap()
    }

    pub fn set(&mut self, index: usize, key: &str, value: impl Into<Value>) {
        self.crowd.agent_mut(self.agent(index)).unwrap().set(key, value).unwrap();
    }

    /// Lets the game hear and answer, without a frame.
    pub fn until(&mut self, is_done: impl Fn(&Page) -> bool) {
        wait_until(|| {
            self.crowd.is_paused();
            self.page.client.keep_armed(&Compiler);
            self.page.listen(Duration::ZERO);
            is_done(&self.page)
        });
    }

    /// Waits until the game has obeyed all that was asked, and the page has heard all that it did.
    pub fn settle(&mut self) {
        let time = self.crowd.clock().as_secs_f64();
        self.until(|page| page.status.as_ref().is_some_and(|it| (it.time - time).abs() < 1e-6));
        // A status may follow the first answer, but comes before the second.
        for _ in 0..2 {
            self.page.pages.remove("echo");
            self.page.ask(Request::Agents { search: "echo".into(), among: None, from: u32::MAX });
            self.until(|page| page.pages.contains_key("echo"));
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.page.ask(request);
        self.settle();
    }

    /// The names on the first page of a search.
    pub fn search(&mut self, search: &str, among: Option<Among>) -> Vec<String> {
        self.page.ask(Request::Agents { search: search.into(), among, from: 0 });
        self.until(|page| page.pages.contains_key(search));
        self.page.pages.remove(search).unwrap().agents.into_iter().map(|it| it.name).collect()
    }

    pub fn run(&mut self, frames: usize) {
        tick(&mut self.crowd, frames);
        self.settle();
    }
}

pub fn watched(text: &str, agents: usize) -> Rig {
    let mut rig = Rig::new(text, agents);
    rig.ask(Request::WatchCrowd { limits: Some(Limits::default()) });
    rig
}

pub fn alerts(rig: &Rig) -> &[Alert] {
    &rig.page.crowd.as_ref().unwrap().alerts
}
