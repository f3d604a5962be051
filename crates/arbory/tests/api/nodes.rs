use arbory::prelude::*;
use arbory::{Entity, List, StateShape, Vec2};

use crate::game::{FRAME, Log, crowd_with, frame};

/// Picks the last
/// stop of a route.
///
/// Designers do not see this.
#[derive(GameNode)]
#[arbory(name = "PickStop", kinds = "ai skill")]
struct Pick {
    route: Input<List<Vec2>>,
    /// Multiplies the point.
    #[arbory(default = 2.0)]
    scale: Input<f32>,
    #[arbory(default = "home")]
    r#as: Input<String>,
    stop: Output<Vec2>,
}

impl Instant<Log> for Pick {
    fn run(&self, cx: &mut Call<Log>) -> bool {
        let (scale, label) = (cx.get(self.scale), cx.get(self.r#as));
        cx.host_mut().note(label);
        cx.get(self.route).iter().last().map(|stop| cx.set(self.stop, stop * scale)).is_some()
    }
}

#[test]
fn one_struct_gives_the_declaration() {
    let mut nodes = Nodes::<Log>::new();
    let text = nodes.instant::<Pick>().declarations().next().unwrap().to_string();
    let expected = r#"instant PickStop kinds="ai skill" doc="Picks the last stop of a route." {
    param route list of=vec2
    param scale float 2.0 doc="Multiplies the point."
    param as string "home"
    output stop vec2
}"#;
    assert_eq!(text, expected);
}

#[test]
fn inputs_take_defaults_and_outputs_reach_keys() {
    let text = "tree t {
        blackboard { list route of=vec2 { - 1 0; - 3 4 }; vec2 stop }
        Root { PickStop route=route stop=stop }
    }";
    let mut crowd = crowd_with(text, |nodes| _ = nodes.instant::<Pick>());
    let agent = crowd.spawn("t").unwrap();
    assert_eq!(frame(&mut crowd), "home");
    assert_eq!(crowd.agent(agent).unwrap().get("stop"), Ok(Vec2::new(6.0, 8.0)));

    crowd.agent_mut(agent).unwrap().set("route", List::<Vec2>::default()).unwrap();
    frame(&mut crowd);
    assert_eq!(crowd.agent(agent).unwrap().status("t"), Some(Status::Failure));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
enum Phase {
    Aiming,
    #[default]
    Loading,
}

#[derive(Debug, Default, PartialEq, Record)]
struct Shot {
    phase: Phase,
    target: Entity,
    ticks: u8,
}

#[derive(GameNode)]
struct Shoot {
    at: Input<f32>,
}

#[derive(GameNode)]
struct IsAbove {
    value: Input<f32>,
    bound: Input<f32>,
}

impl Condition<Log> for IsAbove {
    fn check(&self, cx: &mut Check<Log>) -> bool {
        cx.get(self.value) > cx.get(self.bound)
    }
}

impl Action<Log> for Shoot {
    type State = Shot;

    fn can_run(&self, cx: &mut Check<Log>) -> bool {
        cx.get(self.at) >= 0.0
    }

    fn execute(&self, shot: &mut Shot, cx: &mut Call<Log>) -> Status {
        let line = format!("{:?} {} at {}", shot.phase, shot.ticks, cx.get(self.at));
        cx.host_mut().note(line);
        (shot.phase, shot.ticks) = (Phase::Aiming, shot.ticks + 1);
        Status::Running
    }

    fn exit(&self, shot: &mut Shot, exit: Exit, cx: &mut Call<Log>) {
        cx.host_mut().note(format!("{exit:?} after {}", shot.ticks));
    }
}

#[test]
fn an_action_keeps_its_state_follows_its_inputs_and_can_close() {
    let text = r#"tree t {
        blackboard { int x 1 }
        Root { Shoot at="IsAbove(x, 5) ? 5 : x" }
    }"#;
    let mut crowd = crowd_with(text, |nodes| _ = nodes.action::<Shoot>().condition::<IsAbove>());
    let agent = crowd.spawn("t").unwrap();
    let mut with_x = |x: i64| {
        crowd.agent_mut(agent).unwrap().set("x", x).unwrap();
        frame(&mut crowd)
    };
    assert_eq!(with_x(1), "Loading 0 at 1");
    assert_eq!(with_x(9), "Aiming 1 at 5");
    assert_eq!(with_x(-1), "Aborted after 2");
    assert_eq!(with_x(2), "Loading 0 at 2");
}

#[test]
fn a_derived_record_marks_its_entities() {
    assert_eq!(StateShape::of::<Shot>(), StateShape::new(10, [1]));
}

/// Gives each child one tick in turn, aborting the one before.
#[derive(GameNode)]
struct TakeTurns;

impl Composite<Log> for TakeTurns {
    type State = u16;

    fn decide(&self, turn: &mut u16, signal: Signal, cx: &mut Call<Log>) -> Decision {
        match signal {
            Signal::Start => Decision::Tick(0),
            Signal::Tick => Decision::Abort(usize::from(*turn)),
            Signal::Aborted(child) if child + 1 == cx.children() => {
                Decision::Finish(Status::Success)
            }
            Signal::Aborted(child) => {
                *turn += 1;
                Decision::Tick(child + 1)
            }
            _ => Decision::Running,
        }
    }
}

#[test]
fn a_games_composite_steers_its_children() {
    let text = "tree t { Root { TakeTurns { Work job=a; Work job=b } } }";
    let mut crowd = crowd_with(text, |nodes| _ = nodes.composite::<TakeTurns>());
    crowd.spawn("t").unwrap();
    let frames: Vec<String> = (0..4).map(|_| frame(&mut crowd)).collect();
    assert_eq!(frames, ["enter a", "exit a, enter b", "exit b", "enter a"]);
}

#[derive(GameNode)]
struct Greedy;

impl Composite<Log> for Greedy {
    type State = ();

    fn decide(&self, _: &mut (), _: Signal, _: &mut Call<Log>) -> Decision {
        Decision::Tick(0)
    }
}

#[test]
fn a_games_decorator_cannot_hang_a_frame() {
    let mut crowd = crowd_with("tree t { Root { Greedy { Step } } }", |nodes| {
        nodes.decorator::<Greedy>().instant_fn("Step", |log| log.note("step"));
    });
    let agent = crowd.spawn("t").unwrap();
    assert_eq!([frame(&mut crowd), frame(&mut crowd)], ["step", "step"]);
    assert_eq!(crowd.agent(agent).unwrap().status("t"), Some(Status::Running));
}

#[derive(GameNode)]
struct Clock;

impl Instant<Log> for Clock {
    fn run(&self, cx: &mut Call<Log>) -> bool {
        let line = format!("{} at {:?}", cx.dt(), cx.now());
        cx.host_mut().note(line);
        true
    }
}

#[test]
fn a_throttled_trees_nodes_see_all_the_time_that_passed() {
    let text = "tree slow { Root interval=0.5 { Clock } }\ntree fast { Root { Clock } }";
    let mut crowd = crowd_with(text, |nodes| _ = nodes.instant::<Clock>());
    let agent = crowd.spawn_with(["slow", "fast"]).unwrap();
    assert_eq!(frame(&mut crowd), "0.25 at 250ms, 0.25 at 250ms");
    assert_eq!(frame(&mut crowd), "0.25 at 500ms");
    assert!(crowd.agent(agent).unwrap().was_skipped("slow"));
    assert_eq!(frame(&mut crowd), "0.5 at 750ms, 0.25 at 750ms");
}

#[test]
fn a_context_can_borrow_the_world() {
    struct Game;
    impl Host for Game {
        type Context<'a> = (&'a mut u32, &'a [u32]);
    }
    let mut nodes = Nodes::<Game>::new();
    nodes.instant_fn("Collect", |(purse, coins)| **purse += coins.iter().sum::<u32>());
    let mut registry = Registry::new(nodes);
    arbory::load_text(&mut registry, "tree t { Root { Collect } }").unwrap();
    let mut crowd = Crowd::new(registry);
    crowd.spawn("t").unwrap();

    let (mut purses, coins) = (vec![0], vec![1, 2]);
    crowd.tick(FRAME, purses.iter_mut().map(|purse| (purse, &coins[..]))).unwrap();
    assert_eq!(purses, [3]);
}

#[derive(GameNode)]
struct Plain;

impl Action<Log> for Plain {
    type State = ();

    fn execute(&self, _: &mut (), _: &mut Call<Log>) -> Status {
        Status::Running
    }
}

#[derive(GameNode)]
struct Brief;

impl Action<Log> for Brief {
    type State = ();

    fn can_run(&self, cx: &mut Check<Log>) -> bool {
        Plain.can_run(cx) && cx.now().as_secs() < 1
    }

    fn execute(&self, _: &mut (), cx: &mut Call<Log>) -> Status {
        cx.host_mut().note("brief");
        Status::Running
    }
}

#[test]
fn a_check_that_calls_another_actions_default_goes_on_being_asked() {
    let tree = "tree t { Root { Parallel { Plain; Brief } } }";
    let mut crowd = crowd_with(tree, |nodes| _ = nodes.action::<Plain>().action::<Brief>());
    crowd.spawn("t").unwrap();
    assert_eq!([(); 5].map(|()| frame(&mut crowd)), ["brief", "brief", "brief", "", ""]);
}
