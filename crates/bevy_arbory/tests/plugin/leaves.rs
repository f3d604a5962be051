use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use arbory::Vec3;
use bevy_app::{App, Update};
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::harness::{
    Diary, Work, agents, app, diary, frame, frames, logged, next_entry, spawn, until,
};

#[derive(Component)]
struct Stamina(f32);

#[derive(Component)]
struct Well(f32);

#[derive(Resource)]
struct Cost(f32);

#[test]
fn a_function_takes_components_resources_other_entities_and_memory() {
    let trees = r#"tree t { Root { PrioritySelector { Drink when="IsTired()"; Dig } } }"#;
    let mut app = app(trees, |app| {
        app.insert_resource(Cost(3.0))
            .add_condition("IsTired", |stamina: &Stamina| stamina.0 < 3.0)
            .add_instant("Drink", |stamina: &mut Stamina, wells: Query<&Well>| {
                stamina.0 += wells.iter().map(|well| well.0).sum::<f32>();
            })
            .add_action("Dig", |stamina: &mut Stamina, cost: Res<Cost>, holes: &mut Memory<u8>| {
                (stamina.0, **holes) = (stamina.0 - cost.0, **holes + 1);
                Status::Running
            })
            .on_exit("Dig", |holes: &mut Memory<u8>, exit: Exit, diary: Res<Diary>| {
                diary.note(format!("{exit:?} after {}", **holes));
            })
    });
    spawn(&mut app, Well(10.0));
    let digger = spawn(&mut app, (Agent::new("t"), Stamina(7.0)));
    assert_eq!(frames(&mut app), ["", "", "Aborted after 2"]);
    assert_eq!(app.world().get::<Stamina>(digger).unwrap().0, 11.0);
}

#[derive(GameNode)]
struct Rest {
    gain: Input<f32>,
}

#[test]
fn an_input_can_call_a_condition_that_reads_a_component_which_its_leaf_writes() {
    let mut app = app(r#"tree t { Root { Rest gain="IsTired() ? 10.0 : 1.0" } }"#, |app| {
        app.add_condition("IsTired", |stamina: &Stamina| stamina.0 < 3.0)
            .add_instant("Rest", |stamina: &mut Stamina, args: &Args<Rest>| {
                stamina.0 += args.get(args.gain)
            })
    });
    let sleeper = spawn(&mut app, (Agent::new("t"), Stamina(0.0)));
    frames::<2>(&mut app);
    assert_eq!(app.world().get::<Stamina>(sleeper).unwrap().0, 11.0);
}

#[derive(GameNode)]
struct Recite {
    flag: Input<bool>,
    text: Input<String>,
    count: Input<i64>,
    place: Input<Vec3>,
    share: Input<f32>,
    twice: Output<i64>,
    late: Input<f32>,
    echo: Output<String>,
}

#[test]
fn inputs_and_outputs_of_every_sort_reach_a_leaf_in_any_slot() {
    let trees = r#"tree t {
        blackboard { bool on #true; string word "ho"; int n -3; vec3 at 1 2 3; float f 0.5 }
        Root { Recite flag=on text=(expr)word count=n place=at share=f twice=n late="f + 1" echo=word }
    }"#;
    let mut app = app(trees, |app| {
        app.add_instant("Recite", |it: &mut Args<Recite>, diary: Res<Diary>| {
            let (text, count) = (it.get(it.text), it.get(it.count));
            let (place, share, late) = (it.get(it.place), it.get(it.share), it.get(it.late));
            diary.note(format!("{} {text} {count} {place} {share} {late}", it.get(it.flag)));
            it.set(it.twice, 0);
            it.set(it.twice, 2 * count);
            it.set(it.echo, text + "!");
        })
    });
    spawn(&mut app, Agent::new("t"));
    assert_eq!(frames(&mut app), ["true ho -3 [1, 2, 3] 0.5 1.5", "true ho! -6 [1, 2, 3] 0.5 1.5"]);
}

#[derive(GameNode)]
struct Chase {
    target: Input<Option<Entity>>,
}

const CHASER: &str = "tree t { blackboard { entity prey }; Root { Chase target=prey } }";

fn chase(args: &Args<Chase>, me: &mut Transform, others: Others<Transform>) -> Option<Status> {
    let goal = others.get(args.get(args.target))?.translation;
    me.translation = me.translation.move_towards(goal, 3.0);
    Some(Status::Running)
}

#[test]
fn chasers_see_each_other_as_they_were_before_the_tick() {
    let mut app = app(CHASER, |app| app.copy_for_leaves::<Transform>().add_action("Chase", chase));
    let [a, b] =
        [0.0, 2.0].map(|x| spawn(&mut app, (Agent::new("t"), Transform::from_xyz(x, 0.0, 0.0))));
    agents(&mut app).set(a, "prey", b).unwrap();
    agents(&mut app).set(b, "prey", a).unwrap();
    app.update();
    let position = |entity| app.world().get::<Transform>(entity).unwrap().translation;
    assert_eq!([position(a), position(b)], [Vec3::X * 2.0, Vec3::ZERO]);
}

#[test]
fn a_target_that_has_despawned_is_none() {
    let mut app = app(CHASER, |app| {
        app.add_instant("Chase", |args: &Args<Chase>, diary: Res<Diary>| {
            diary.note(args.get(args.target).is_some())
        })
    });
    let prey = spawn(&mut app, ());
    let hunter = spawn(&mut app, Agent::new("t").with("prey", prey));
    assert_eq!(frame(&mut app), "true");
    assert_eq!(agents(&mut app).get(hunter, "prey"), Ok(Some(prey)));
    app.world_mut().despawn(prey);
    spawn(&mut app, ());
    assert_eq!(frame(&mut app), "false");
}

/// Bevy's default handler turns a system's error into a panic.
fn start_up_error(add: impl FnOnce(&mut App) -> &mut App) -> String {
    let panic = catch_unwind(AssertUnwindSafe(|| app("", add))).expect_err("it should not start");
    *panic.downcast::<String>().unwrap()
}

#[test]
fn a_clash_without_the_copy_is_an_error_at_start_up_that_names_the_component() {
    let queried =
        start_up_error(|app| app.add_action("Chase", |_: &mut Transform, _: Query<&Transform>| ()));
    let not_copied = start_up_error(|app| app.add_action("Chase", chase));
    for message in [queried, not_copied] {
        assert!(
            message.contains("`Chase`") && message.contains("copy_for_leaves::<bevy_transform"),
            "{message}"
        );
    }
    _ = app("", |app| {
        app.add_action("Chase", |_: &mut Transform, _: Query<&Transform, Without<Agent>>| ())
    });
}

#[test]
fn mistakes_in_leaves_are_reported_together() {
    let message = start_up_error(|app| {
        app.add_instant("Work", || ())
            .on_exit("Wrok", || ())
            .add_instant("Both", |_: &Well, _: &mut Well| ())
    });
    for expected in ["two leaves are named `Work`", "none is named `Wrok`", "Well` twice"] {
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_leaf_without_its_component_fails_and_says_so_once() {
    let mut app = app("tree t { Root { Selector { Lacking; Work job=instead } } }", |app| {
        app.add_action("Lacking", |_: &Stamina| Status::Running)
    });
    (0..2).for_each(|_| _ = spawn(&mut app, Agent::new("t")));
    assert_eq!(frame(&mut app), "enter instead, enter instead");
    assert!(matches!(&logged("`Lacking`")[..], [line] if line.contains("Stamina")));
}

#[derive(GameNode)]
struct Double {
    value: Input<i64>,
    result: Output<i64>,
}

const DOUBLER: &str = r#"tree t {
    blackboard { int n 4; bool go #true }
    Root { Sequence when=go { Double value=n result=n; Work job=next } }
}"#;

#[test]
fn a_system_sees_the_running_agents_and_its_result_costs_one_frame() {
    fn double(mut running: ResMut<Running<Double>>, diary: Res<Diary>) {
        running.exits().for_each(|(_, exit)| diary.note(format!("{exit:?}")));
        for run in running.iter_mut() {
            let (value, result) = (run.get(run.value), run.result);
            diary.note(format!("{} {value}", if run.is_new() { "new" } else { "old" }));
            if value > 0 {
                run.set(result, value * 2);
                run.finish(true);
            }
        }
    }
    let mut app = app(DOUBLER, |app| {
        app.add_system_action::<Double>().add_systems(Update, double.after(ArborySystems))
    });
    let quick = spawn(&mut app, Agent::new("t"));
    assert_eq!(frames(&mut app), ["new 4", "enter next, Finished(Success)"]);
    assert_eq!(agents(&mut app).get(quick, "n"), Ok(8));

    let stuck = spawn(&mut app, Agent::new("t").with("n", 0));
    assert_eq!(frames(&mut app), ["new 0", "old 0"]);
    app.world_mut().despawn(stuck);
    assert_eq!(frames(&mut app), ["Aborted", ""]);
}

#[test]
fn a_system_learns_what_its_tree_never_heard() {
    fn double(mut running: ResMut<Running<Double>>, diary: Res<Diary>) {
        for run in running.unheard() {
            diary.note(format!("unheard {} {:?}", run.result(), run.output(run.result)));
        }
        running.exits().for_each(|(_, exit)| diary.note(format!("{exit:?}")));
        for run in running.iter_mut() {
            let (value, result) = (run.get(run.value), run.result);
            if value != 0 {
                run.set(result, 7);
            }
            if value > 0 {
                run.finish(true);
            }
        }
    }
    let aborts: [fn(&mut App, Entity); 3] = [
        |app, it| agents(app).set(it, "go", false).unwrap(),
        |app, it| _ = app.world_mut().despawn(it),
        |app, it| _ = app.world_mut().entity_mut(it).insert(Agent::default()),
    ];
    let mut app = app(DOUBLER, |app| {
        app.add_system_action::<Double>().add_systems(Update, double.after(ArborySystems))
    });
    for abort in aborts {
        for (n, expected) in [
            (1, "unheard success Some(7), Aborted"),
            (-1, "unheard running Some(7), Aborted"),
            (0, "Aborted"),
        ] {
            let entity = spawn(&mut app, Agent::new("t").with("n", n));
            app.update();
            abort(&mut app, entity);
            assert_eq!(frames(&mut app), [expected, ""]);
        }
    }
    spawn(&mut app, Agent::new("t"));
    assert_eq!(frames(&mut app), ["", "enter next, Finished(Success)"]);
}

#[test]
fn unheard_runs_are_kept_only_for_a_game_that_asks_for_them() {
    fn finish(mut running: ResMut<Running<Double>>) {
        running.iter_mut().for_each(|run| run.finish(false));
    }
    let mut app = app(DOUBLER, |app| {
        app.add_system_action::<Double>().add_systems(Update, finish.after(ArborySystems))
    });
    let counts = [(); 2].map(|()| {
        let entity = spawn(&mut app, Agent::new("t"));
        app.update();
        app.world_mut().despawn(entity);
        frames::<5>(&mut app);
        app.world_mut().resource_mut::<Running<Double>>().unheard().count()
    });
    assert_eq!(counts, [0, 1]);
}

#[test]
fn a_task_gives_its_result_and_outputs() {
    let mut app = app(DOUBLER, |app| {
        app.add_task("Double", |args: &Args<Double>| {
            let mut args = args.clone();
            async move {
                args.set(args.result, args.get(args.value) * 2);
                args
            }
        })
    });
    let entity = spawn(&mut app, Agent::new("t"));
    assert_eq!(next_entry(&mut app), "enter next");
    assert_eq!(agents(&mut app).get(entity, "n"), Ok(8));
}

#[test]
fn an_abort_cancels_a_task_and_exits_once() {
    let held = Arc::new(());
    let weak = Arc::downgrade(&held);
    let mut app = app(DOUBLER, |app| {
        app.add_task("Double", move |_: &Args<Double>| {
            let held = weak.upgrade();
            async move { std::future::pending::<bool>().await && held.is_some() }
        })
        .on_exit("Double", |exit: Exit, diary: Res<Diary>| diary.note(format!("{exit:?}")))
    });
    let entity = spawn(&mut app, Agent::new("t"));
    assert_eq!((frame(&mut app), Arc::strong_count(&held)), (String::new(), 2));
    agents(&mut app).set(entity, "go", false).unwrap();
    until(&mut app, |_| (Arc::strong_count(&held) == 1).then_some(()));
    assert_eq!(diary(&app), "Aborted");
}

#[test]
fn can_run_closes_an_action() {
    let mut app = app(
        "tree t { Root { PrioritySelector { Work job=hard when=#true; Work job=easy } } }",
        |app| {
            app.can_run("Work", |args: &Args<Work>, stamina: &Stamina| {
                args.get(args.job) == "easy" || stamina.0 > 0.0
            })
        },
    );
    let entity = spawn(&mut app, (Agent::new("t"), Stamina(1.0)));
    assert_eq!(frame(&mut app), "enter hard");
    app.world_mut().entity_mut(entity).insert(Stamina(0.0));
    assert_eq!(frame(&mut app), "exit hard, enter easy");
}

#[test]
fn a_function_that_another_returns_is_a_leaf() {
    fn gain(rate: f32) -> impl Fn(&mut Stamina, Dt) -> Status {
        move |stamina, Dt(dt)| {
            stamina.0 += rate * dt;
            Status::Running
        }
    }
    let mut app = app("tree t { Root { Rest } }", |app| app.add_action("Rest", gain(8.0)));
    let entity = spawn(&mut app, (Agent::new("t"), Stamina(1.0)));
    app.update();
    assert_eq!(app.world().get::<Stamina>(entity).unwrap().0, 3.0);
}
