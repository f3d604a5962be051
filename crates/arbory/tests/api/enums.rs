//! Rust enums in keys, parameters and events.

use arbory::builder::*;
use arbory::prelude::*;
use arbory::{FromValue, List, Parameter, Type, Value};

use crate::game::{Log, crowd_with, frame, id};

#[derive(Enum, Clone, Copy, Debug, Default, PartialEq)]
enum Stance {
    #[default]
    None,
    HoldGround = 10,
    Flee,
}

#[derive(GameNode)]
struct Take {
    #[arbory(default = Stance::HoldGround)]
    stance: Input<Stance>,
}

impl Instant<Log> for Take {
    fn run(&self, cx: &mut Call<Log>) -> bool {
        let stance = cx.get(self.stance);
        cx.host_mut().note(format!("{stance:?}"));
        true
    }
}

#[test]
fn a_derived_enum_has_the_type_of_its_definition() {
    let definition = Stance::definition().unwrap();
    assert_eq!(definition.to_string(), "enum Stance none hold_ground flee");
    assert_eq!(Stance::TYPE, definition.ty());
    assert_eq!(Some(Stance::Flee.into()), definition.value("flee"));
    assert_eq!(Stance::from_value(Value::Int(1)), None);
}

#[test]
fn trees_know_the_enums_of_the_games_nodes() {
    let text = "tree t { blackboard { Stance s flee }; Root { Sequence { Take; Take stance=s; Take stance=none } } }";
    let mut crowd = crowd_with(text, |nodes| _ = nodes.instant::<Take>());
    let agent = crowd.spawn("t").unwrap();
    assert_eq!(frame(&mut crowd), "HoldGround, Flee, None");
    crowd.agent_mut(agent).unwrap().set("s", Stance::None).unwrap();
    assert_eq!(crowd.agent(agent).unwrap().get::<Stance>("s"), Ok(Stance::None));

    // The declarations that the game writes say the same to the tools.
    let declared = format!("{}{text}", crowd.registry().nodes());
    assert_eq!(arbory::load_text(&mut crowd.registry_mut(), &declared).unwrap().changed, []);
}

#[test]
fn the_builder_makes_the_blobs_that_text_does() {
    let text = "enum Stance none hold_ground flee; event order Stance; slot job { param n int }
        tree boss {
            blackboard { Stance s flee scope=group; tree task helper }
            Root interval=1 wake=order {
                Switch case=s { Slot job run=task n=2 is=flee; SendEvent order value=hold_ground }
            }
        }
        tree helper fits=job { Root { Service every=1 { NoOp; ResumingSequence { NoOp } } } }";
    let boss = || {
        tree("boss")
            .group("s", Stance::Flee)
            .key("task", id("helper"))
            .interval(1)
            .wake("order")
            .with_slot("job", [Parameter::input("n", Type::Int)])
    };
    let root = switch(
        "s",
        [
            slot("job", "task").set("n", 2).is("flee"),
            send_event("order").set("value", "hold_ground"),
        ],
    );
    let helper = tree("helper").fits("job").root(service(1, no_op(), resuming_sequence([no_op()])));
    let crowd = crowd_with(text, |_| {});
    for blob in build([boss().with_event::<Stance>("order").root(root), helper], []).unwrap() {
        assert_eq!(blob.tree(), crowd.registry().get(blob.id()).unwrap().tree());
    }
    let error = build([boss().root(no_op())], []).unwrap_err();
    assert!(error.to_string().contains("with_enum"), "{error}");
}

#[test]
fn the_derives_take_earlier_names_to_the_blob() {
    #[derive(Enum, Clone, Copy, Default)]
    enum Order {
        #[default]
        #[arbory(was = "HardWork toil")]
        Labour,
        #[arbory(was = "run_away")]
        #[arbory(was = "Run")]
        Flee,
    }

    #[derive(GameNode)]
    #[arbory(name = "Obey", was = "Follow")]
    struct Node {
        #[expect(dead_code, reason = "only its declaration matters")]
        order: Input<Order>,
    }

    let mut declaration = arbory::Declaration::new(arbory::Sort::Instant, Node::NAME);
    Node::declare(&mut declaration);
    let blobs = build([tree("t").root(node("Obey").set("order", "flee"))], [declaration]).unwrap();
    let tree = blobs[0].tree();
    assert_eq!(tree.game_nodes[0].was, ["Follow"]);
    let wanted =
        "enum Order {\n    labour was=\"hard_work toil\"\n    flee was=\"run_away run\"\n}";
    assert_eq!(tree.enums[0].to_string(), wanted);
}

#[test]
fn lists_hold_members_and_trees_which_may_be_given_by_name() {
    #[derive(GameNode)]
    struct Drill {
        #[arbory(default = List::from([Stance::Flee, Stance::None]))]
        stances: Input<List<Stance>>,
    }

    impl Instant<Log> for Drill {
        fn run(&self, cx: &mut Call<Log>) -> bool {
            let stances: Vec<_> = cx.get(self.stances).iter().collect();
            cx.host_mut().note(format!("{stances:?}"));
            true
        }
    }

    let text = "tree t {
        blackboard { list plan of=Stance; list jobs of=tree { - t } }
        Root { Sequence { Drill; Drill stances=plan } }
    }";
    let mut crowd = crowd_with(text, |nodes| _ = nodes.instant::<Drill>());
    let declared = crowd.registry().nodes().to_string();
    assert!(declared.contains("param stances list of=Stance {\n        - flee\n"), "{declared}");
    let agent = crowd.spawn("t").unwrap();
    let names = |names: [&str; 2]| List::from(names.map(String::from));
    crowd.agent_mut(agent).unwrap().set("plan", names(["hold_ground", "flee"])).unwrap();
    crowd.agent_mut(agent).unwrap().set("jobs", names(["none", "t"])).unwrap();
    let error = crowd.agent_mut(agent).unwrap().set("plan", names(["flee", "fly"])).unwrap_err();
    assert!(error.to_string().contains("`fly`"), "{error}");
    assert_eq!(frame(&mut crowd), "[Flee, None], [HoldGround, Flee]");

    let (registry, agent) = (crowd.registry(), crowd.agent(agent).unwrap());
    assert_eq!(agent.get("plan"), Ok(names(["hold_ground", "flee"])));
    assert_eq!(agent.get("jobs"), Ok(List::from([None, Some(id("t"))])));
    let plan = agent.value("plan").unwrap();
    assert_eq!(registry.spell_type(plan.ty()), "list of Stance");
    assert_eq!(registry.spell(&plan), "[hold_ground, flee]");
    assert_eq!(registry.get(id("t")).unwrap().version(), 2);
}

#[test]
fn a_list_keeps_its_members_by_name_and_follows_its_trees() {
    let version = |members: &str, job: u32| {
        format!(
            "enum Mood {members}
            tree job id={job} {{ Root {{ NoOp }} }}
            tree t {{
                blackboard {{ list own of=Mood; list all of=Mood scope=global; list jobs of=tree }}
                Root {{ SubTree job }}
            }}"
        )
    };
    let names = |names: &str| names.split(' ').map(String::from).collect::<List<_>>();
    for (members, kept, is_lost) in [
        ("wary angry calm", "angry calm angry", false),
        ("{ idle; cross was=angry; calm }", "cross calm cross", false),
        ("angry calm", "angry calm angry", false),
        ("wary angry", "angry angry", true),
    ] {
        for is_saved in [false, true] {
            let mut crowd = crowd_with(&version("calm wary angry", 7), |_| {});
            let agent = crowd.spawn("t").unwrap();
            crowd.agent_mut(agent).unwrap().set("own", names("angry calm angry")).unwrap();
            crowd.agent_mut(agent).unwrap().set("jobs", names("job")).unwrap();
            crowd.set_global("all", names("angry calm angry")).unwrap();
            if is_saved {
                let save = crowd.save().unwrap();
                crowd = crowd_with(&version(members, 8), |_| {});
                crowd.load(&save, |entity| entity).unwrap();
            } else {
                arbory::load_text(&mut crowd.registry_mut(), &version(members, 7)).unwrap();
            }
            frame(&mut crowd);
            assert_eq!(crowd.agent(agent).unwrap().get("own"), Ok(names(kept)), "{members}");
            assert_eq!(crowd.global("all"), Ok(names(kept)), "{members}");
            let jobs = crowd.agent(agent).unwrap().get("jobs");
            assert_eq!(jobs, Ok(List::from([arbory::TreeId::new(if is_saved { 8 } else { 7 })])));
            let losses = crowd.take_errors().into_iter().map(|it| it.to_string());
            let losses: Vec<_> = losses.filter(|it| it.contains("the key")).collect();
            assert_eq!(losses.len(), 2 * usize::from(is_lost), "{members}: {losses:?}");
            assert!(losses.iter().all(|it| it.contains("only its items that are `calm`")));
        }
    }
}
