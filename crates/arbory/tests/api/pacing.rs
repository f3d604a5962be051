//! Tick rates and budgets.

use std::num::{NonZeroU16, NonZeroUsize};
use std::time::Duration;

use arbory::prelude::*;

const DT: Duration = Duration::from_millis(250);

/// The `dt` of each tick that it got.
#[derive(Clone, Default)]
struct Ticks(Vec<f32>);

impl Host for Ticks {
    type Context<'a> = Self;
}

#[derive(GameNode)]
struct Note;

impl Action<Ticks> for Note {
    type State = ();

    fn execute(&self, (): &mut (), cx: &mut Call<Ticks>) -> Status {
        let dt = cx.dt();
        cx.host_mut().0.push(dt);
        Status::Running
    }
}

fn crowd_of(agents: usize, top: &str) -> (Crowd<Ticks>, Vec<Ticks>) {
    let mut nodes = Nodes::new();
    nodes.action::<Note>();
    let mut registry = Registry::new(nodes);
    arbory::load_text(&mut registry, &format!("tree it {{ Root {{ {top} }} }}")).unwrap();
    let mut crowd = Crowd::new(registry);
    (0..agents).for_each(|_| _ = crowd.spawn("it").unwrap());
    (crowd, vec![Ticks::default(); agents])
}

fn slow_down(crowd: &mut Crowd<Ticks>, every: u16) {
    for id in crowd.ids().collect::<Vec<_>>() {
        crowd.set_tick_every(id, NonZeroU16::new(every).unwrap()).unwrap();
    }
}

/// How many agents each of some frames ticks.
fn shares(crowd: &mut Crowd<Ticks>, ticks: &mut Vec<Ticks>, frames: usize) -> Vec<usize> {
    let total = |ticks: &[Ticks]| ticks.iter().map(|it| it.0.len()).sum::<usize>();
    let share = |_| {
        let before = total(ticks);
        crowd.tick(DT, &mut *ticks).unwrap();
        total(ticks) - before
    };
    (0..frames).map(share).collect()
}

#[test]
fn a_tick_rate_is_staggered_and_loses_no_time() {
    // These take masks of different widths.
    for agents in [6, 600] {
        let (mut crowd, mut ticks) = crowd_of(agents, "Note");
        slow_down(&mut crowd, 3);
        assert_eq!(shares(&mut crowd, &mut ticks, 6), [agents / 3; 6]);
        let first: Vec<_> = ticks[..3].iter().map(|it| it.0.clone()).collect();
        assert_eq!(first, [[0.25, 0.75], [0.5, 0.75], [0.75, 0.75]]);
    }
}

#[test]
fn a_rate_that_keeps_changing_starves_nobody() {
    let (mut crowd, mut ticks) = crowd_of(16, "Note");
    for every in [8, 16].repeat(8) {
        slow_down(&mut crowd, every);
        shares(&mut crowd, &mut ticks, 2);
    }
    assert!(ticks.iter().all(|it| it.0.len() >= 2 && it.0.iter().all(|&dt| dt <= 4.0)));
}

#[test]
fn a_frame_that_is_sat_out_is_not_owed() {
    let (mut crowd, mut ticks) = crowd_of(1, "Note");
    slow_down(&mut crowd, 4);
    shares(&mut crowd, &mut ticks, 2);
    let agent = crowd.ids().next().unwrap();
    crowd.agent_mut(agent).unwrap().sit_out_frame();
    shares(&mut crowd, &mut ticks, 3);
    assert_eq!(ticks[0].0, [0.25, 0.75]);
}

#[test]
fn a_budget_takes_agents_in_turn_and_passes_over_gaps() {
    let (mut crowd, mut ticks) = crowd_of(701, "Note");
    let gone = crowd.ids().nth(300).unwrap();
    crowd.despawn(gone, &mut ticks[300]).unwrap();
    crowd.set_budget(NonZeroUsize::new(200));
    assert_eq!(shares(&mut crowd, &mut ticks, 7), [200; 7]);
    assert!(crowd.ids().all(|id| ticks[id.index()].0.len() == 2));
    assert_eq!((&ticks[0].0[..], &ticks[700].0[..]), (&[0.25, 0.75][..], &[1.0, 0.75][..]));

    crowd.set_budget(None);
    assert_eq!(shares(&mut crowd, &mut ticks, 1), [700]);
    assert!(crowd.ids().all(|id| ticks[id.index()].0.iter().sum::<f32>() == 2.0));
}

#[test]
fn a_budget_is_spent_only_on_agents_that_are_due() {
    let (mut crowd, mut ticks) = crowd_of(400, "Note");
    slow_down(&mut crowd, 4);
    crowd.set_budget(NonZeroUsize::new(100));
    assert_eq!(shares(&mut crowd, &mut ticks, 8), [100; 8]);
}

#[test]
fn paces_survive_a_save_and_a_rollback() {
    let (mut crowd, mut ticks) = crowd_of(300, "Note");
    slow_down(&mut crowd, 3);
    crowd.set_budget(NonZeroUsize::new(70));
    shares(&mut crowd, &mut ticks, 4);
    let (save, mut snapshot) = (crowd.save().unwrap(), arbory::Snapshot::default());
    crowd.snapshot(&mut snapshot).unwrap();
    let future = |crowd: &mut Crowd<Ticks>| {
        let (hash, mut ticks) = (crowd.state_hash(), vec![Ticks::default(); 300]);
        shares(crowd, &mut ticks, 9);
        (hash, ticks.into_iter().map(|it| it.0).collect::<Vec<_>>(), crowd.state_hash())
    };
    let expected = future(&mut crowd);
    crowd.restore(&snapshot).unwrap();
    assert_eq!(future(&mut crowd), expected);
    crowd.load(&save, |entity| entity).unwrap();
    assert_eq!(future(&mut crowd), expected);
}

#[test]
fn agents_that_only_wait_go_on_at_their_time_or_their_event() {
    let (mut crowd, mut ticks) =
        crowd_of(200, "Sequence { Interruptor { CheckEvent alarm; Wait seconds=1 }; Note }");
    assert_eq!(shares(&mut crowd, &mut ticks, 2), [0, 0]);
    let startled = crowd.ids().nth(7).unwrap();
    crowd.send(startled, "alarm").unwrap();
    assert_eq!(shares(&mut crowd, &mut ticks, 1), [0]);
    assert_eq!(crowd.agent(startled).unwrap().status("it"), Some(Status::Failure));
    assert_eq!(shares(&mut crowd, &mut ticks, 2), [0, 199]);
}

#[test]
fn tick_rates_and_the_budget_apply_to_agents_that_are_ticked_by_hand() {
    let tree = "tree t { blackboard { int n; float got }; Root { Sequence { SetBlackboard n \"n + 1\"; Span to=got } } }";
    let [mut whole, mut by_hand] = [(); 2].map(|()| {
        let mut crowd = crate::game::crowd_with(tree, |nodes| _ = nodes.instant::<Span>());
        let agents: Vec<_> = (0..5).map(|_| crowd.spawn("t").unwrap()).collect();
        crowd.set_tick_every(agents[1], 3.try_into().unwrap()).unwrap();
        crowd.set_budget(Some(3.try_into().unwrap()));
        crowd
    });
    let mut logs = vec![crate::game::Log::default(); 5];
    for _ in 0..12 {
        whole.tick(crate::game::FRAME, &mut logs).unwrap();
        by_hand.begin_frame(crate::game::FRAME);
        for agent in by_hand.ids().collect::<Vec<_>>() {
            by_hand.tick_agent(agent, &mut logs[0]).unwrap();
        }
        by_hand.end_frame();
        assert_eq!(by_hand.state_hash(), whole.state_hash());
    }
    let ticks = by_hand.ids().map(|it| by_hand.agent(it).unwrap().get::<i64>("n").unwrap());
    assert_eq!(ticks.sum::<i64>(), 36);
}

/// Gives the time that its tick covers.
#[derive(GameNode)]
struct Span {
    to: Output<f32>,
}

impl arbory::Instant<crate::game::Log> for Span {
    fn run(&self, cx: &mut Call<crate::game::Log>) -> bool {
        let dt = cx.dt();
        cx.set(self.to, dt);
        true
    }
}

#[test]
fn an_agent_that_is_ticked_seldom_still_hears_its_events() {
    let tree = "event blow int
        tree t { blackboard { int n }; Root { Sequence { CheckEvent blow; SetBlackboard n \"n + 1\" } } }";
    let mut crowd = crate::game::crowd(tree);
    let agent = crowd.spawn("t").unwrap();
    crowd.set_tick_every(agent, 100.try_into().unwrap()).unwrap();
    for count in 0..300 {
        crate::game::frame(&mut crowd);
        if count == 1 || count == 90 {
            crowd.send(agent, ("blow", 1)).unwrap();
        }
    }
    assert_eq!(crowd.agent(agent).unwrap().get::<i64>("n"), Ok(2));
}
