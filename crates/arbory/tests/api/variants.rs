use arbory::{AgentId, Change, Crowd, Value};

use crate::game::*;

const GUARD: &str = r#"tree guard {
    blackboard { float sight 10 scope=const; string post "gate" scope=const }
    Root { Work job=(expr)post when="sight > 0" }
}"#;
const SNIPER: &str = r#"variant sniper of=guard { sight 30; post "roof" }"#;

fn project(rest: &str) -> Crowd<Log> {
    crowd(&format!("{GUARD}\n{rest}"))
}

fn sight(crowd: &Crowd<Log>, agent: AgentId) -> f32 {
    crowd.agent(agent).unwrap().get("sight").unwrap()
}

/// The crowd after a patch that reaches it by a reload, and after one that reaches it by a save.
fn patched(mut before: impl FnMut() -> Crowd<Log>, text: &str) -> [Crowd<Log>; 2] {
    let (mut reloaded, mut loaded) = (before(), crowd(text));
    arbory::load_text(&mut reloaded.registry_mut(), text).unwrap();
    loaded.load(&before().save().unwrap(), |it| it).unwrap();
    [reloaded, loaded]
}

#[test]
fn an_override_wins_until_it_is_cleared() {
    let mut crowd = project(SNIPER);
    let agent = crowd.spawn("sniper").unwrap();
    crowd.agent_mut(agent).unwrap().set("sight", 5).unwrap();
    let seen = crowd.agent(agent).unwrap();
    assert_eq!(Vec::from_iter(seen.overrides()), [("sight", Value::Float(5.0))]);
    assert_eq!(Vec::from_iter(seen.trees()), [id("guard")]);
    assert_eq!(seen.variant("guard"), Some(id("sniper")));

    crowd.agent_mut(agent).unwrap().clear_override("sight").unwrap();
    assert_eq!(sight(&crowd, agent), 30.0);
    let error = crowd.agent_mut(agent).unwrap().clear_override("sihgt").unwrap_err();
    assert!(error.to_string().contains("`sihgt`"), "{error}");
}

#[test]
fn a_patch_reaches_every_constant_that_is_not_overridden() {
    let before = || {
        let mut crowd = project(SNIPER);
        let agents = ["guard", "sniper", "sniper"].map(|tree| crowd.spawn(tree).unwrap());
        // The same as its variant's, but the game's own from now on.
        crowd.agent_mut(agents[2]).unwrap().set("sight", 30).unwrap();
        crowd.tick(FRAME, &mut vec![Log::default(); 3]).unwrap();
        crowd
    };
    let patch = format!("{GUARD}\n{SNIPER}").replace("10", "11").replace("30", "31");
    for mut crowd in patched(before, &patch) {
        let mut logs = vec![Log::default(); 3];
        crowd.tick(FRAME, &mut logs).unwrap();
        assert_eq!(logs, vec![Log::default(); 3]);
        assert_eq!(Vec::from_iter(crowd.ids().map(|it| sight(&crowd, it))), [11.0, 31.0, 30.0]);
        assert_eq!(errors(&mut crowd), "");
    }
}

#[test]
fn a_copied_tree_that_becomes_a_variant_keeps_its_agents() {
    let before = || {
        let mut crowd = project(&GUARD.replace("guard", "sniper"));
        crowd.spawn("sniper").unwrap();
        assert_eq!(frame(&mut crowd), "enter gate");
        crowd
    };
    for mut crowd in patched(before, &format!("{GUARD}\n{SNIPER}")) {
        frame(&mut crowd);
        let agent = crowd.ids().next().unwrap();
        assert_eq!(crowd.agent(agent).unwrap().variant("guard"), Some(id("sniper")));
        assert_eq!(crowd.agent(agent).unwrap().running("sniper").len(), 1);
        assert_eq!(sight(&crowd, agent), 30.0);
    }
}

#[test]
fn a_saved_agent_whose_variant_is_gone_runs_the_base_and_that_is_reported() {
    let mut old = project(SNIPER);
    let agent = old.spawn("sniper").unwrap();
    frame(&mut old);
    let mut new = project("");
    new.load(&old.save().unwrap(), |it| it).unwrap();
    assert_eq!(frame(&mut new), "");
    assert_eq!(sight(&new, agent), 10.0);
    let errors = errors(&mut new);
    assert!(errors.contains(&format!("the variant {} in tree `guard`", id("sniper"))), "{errors}");
}

#[test]
fn a_swap_promotes_an_agent_and_keeps_its_overrides() {
    let (mut crowd, mut log) = (project(SNIPER), Log::default());
    let agent = crowd.spawn("guard").unwrap();
    crowd.agent_mut(agent).unwrap().set("sight", 5).unwrap();
    frame(&mut crowd);
    crowd.change(agent, Change::Swap { from: id("guard"), to: id("sniper") }, &mut log).unwrap();
    assert_eq!([log.take(), frame(&mut crowd)], ["exit gate", "enter roof"]);
    assert_eq!(sight(&crowd, agent), 5.0);
    assert!(crowd.change(agent, Change::Start(id("guard")), &mut log).is_err());
}
