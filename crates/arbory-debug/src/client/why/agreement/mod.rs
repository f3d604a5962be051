//! Holds every explanation, at every step of every frame, to the plain interpreter.
//!
//! `ARBORY_CASES=100` runs a hundred times as many cases, and `ARBORY_SEED` moves the first seed.

mod claims;
mod truth;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::mem::{Discriminant, discriminant};

use arbory_runtime::Registry;
use arbory_testkit::{Case, Driver, Engine, Fast, Logged, Plain, Step, World, for_cases, seeds};

use self::claims::Claims;
use self::truth::Truth;
use super::explain;
use crate::attach_offline;
use crate::client::archive::Archive;
use crate::client::recording;
use crate::client::state::State;
use crate::journal::{Event, Nanos, Note};
use crate::protocol::{Fact, Link};

/// Of each case.
const MOST_STEPS: usize = 40;
const MOST_NODES: usize = 60;

/// The sorts of fact that have been a first line, and the two that belong beneath a running node.
type Met = HashSet<Discriminant<Fact>>;

/// A recording of the case's first agent, and the plain interpreter's log of that agent.
struct Played {
    archive: Archive,
    /// From before the recording began.
    unwatched: Vec<Logged>,
    /// By frame, with what the host did before it.
    frames: BTreeMap<u64, Vec<Logged>>,
    /// At the start and after each edit, as these spell the values.
    registries: Vec<Registry<World>>,
}

fn play(case: &Case) -> Played {
    let (mut plain, mut fast) = (Plain::new(case), Fast::new(case, Driver::Crowd));
    let (debugger, file) =
        (attach_offline(&mut fast.crowd), tempfile::NamedTempFile::new().unwrap());
    // Every other case is watched only once it is under way.
    let first_frame = case.seed % 2 * 3;
    let (mut frame, mut unwatched, mut frames) = (0, None, BTreeMap::<_, Vec<_>>::new());
    let mut registries = vec![fast.crowd.registry().clone()];
    for step in &case.steps {
        let begins_frame = matches!(step, Step::Frame(_) | Step::BeginFrame(_));
        let agent = fast.game.agents.first().copied();
        if let Some(agent) =
            agent.filter(|_| begins_frame && frame >= first_frame && unwatched.is_none())
        {
            debugger.select(agent);
            debugger.record(&file).unwrap();
            unwatched = Some(std::mem::take(&mut frames).into_values().flatten().collect());
        }
        frame += u64::from(begins_frame);
        assert_eq!(plain.step(step), fast.step(step));
        registries.extend(step.is_edit().then(|| fast.crowd.registry().clone()));
        match agent {
            None if fast.game.agents.is_empty() => {}
            None => plain.keep_log(0),
            Some(_) => {
                let is_between = !fast.game.in_frame && !matches!(step, Step::Frame(_));
                frames.entry(frame + u64::from(is_between)).or_default().extend(plain.take_log(0));
            }
        }
    }
    fast.crowd.end_frame();
    debugger.stop_recording(&mut fast.crowd).unwrap();
    let empty = || Archive::new(String::new(), Link::Recording);
    let archive = if unwatched.is_some() { recording::read(file.path()).unwrap() } else { empty() };
    Played { archive, unwatched: unwatched.unwrap_or_default(), frames, registries }
}

fn check(case: &Case, met: &mut Met) -> Result<(), String> {
    let Played { archive, unwatched, frames, registries } = play(case);
    let Some(history) = archive.agents.first().map(|it| &it.history) else { return Ok(()) };
    let mut truth = Truth::new(unwatched, frames);
    for number in history.first..history.end {
        let tick = &history.page(number).unwrap().tick;
        let before = history.state_before(number, &archive.outlines).unwrap();
        let mut after = before.clone();
        after.apply(tick, None, &archive.outlines);
        let steps = tick.notes.iter().filter(|note| note.is_step(&after.trees));
        // Other moments have only the host's doings.
        if !tick.notes.iter().any(|note| matches!(note, Note::Node(..))) {
            continue;
        }
        truth.go_to_frame(tick.frame);
        for (step, note) in (0..).zip(steps) {
            let at = |problem: String| format!("frame {}, step {step}: {problem}", tick.frame);
            if let Note::Node(tree, node, Event::Seen(sight)) = *note {
                truth.take_step(&after.trees[tree].outline, node, sight).map_err(at)?;
            }
            let mut state = before.clone();
            state.apply(tick, Some(step), &archive.outlines);
            // A key's step may come anywhere before the next of a node.
            while let Err(problem) = check_all(&state, tick.time, (&truth, &registries), met) {
                if !truth.go_on_within_step() {
                    return Err(at(problem));
                }
            }
        }
    }
    Ok(())
}

fn check_all(
    state: &State,
    now: Nanos,
    (truth, registries): (&Truth, &[Registry<World>]),
    met: &mut Met,
) -> Result<(), String> {
    for tree in &state.trees {
        let Some(known) = truth.of(&tree.outline) else { continue };
        let claims = Claims { known, outline: &tree.outline, registries, now };
        for node in tree.outline.indices() {
            let why = explain(state, tree, node, now);
            claims.check(&why).map_err(|problem| format!("{problem}\nin {why:#?}\n{known}"))?;
            met.insert(discriminant(&why.causes[0].fact));
            let facts = why.causes.iter().map(|it| &it.fact);
            met.extend(
                facts.filter(|it| matches!(it, Fact::Protects | Fact::Claimed)).map(discriminant),
            );
        }
    }
    Ok(())
}

fn shortened(mut case: Case) -> Case {
    let is_large = case.trees.iter().any(|it| it.tree().nodes.len() > MOST_NODES);
    case.steps.truncate(if is_large { MOST_STEPS / 4 } else { MOST_STEPS });
    case
}

#[test]
fn every_why_is_what_the_plain_interpreter_found() {
    let met = RefCell::new(Met::new());
    for_cases(|seed| shortened(Case::random(seed)), 200, |case| check(case, &mut met.borrow_mut()));
    // All but `Despawned`, which no tick finds. Some are rare, so more cases are tried until they turn up.
    let is_complete = || met.borrow().len() == 34 || seeds(1).start > 0;
    for seed in (200..3_000).take_while(|_| !is_complete()) {
        let verdict = check(&shortened(Case::random(seed)), &mut met.borrow_mut());
        verdict.unwrap_or_else(|problem| panic!("case {seed} fails: {problem}"));
    }
    assert!(is_complete(), "the cases miss a sort of fact: {:?}", met.borrow());
}

#[test]
fn so_is_every_why_across_reloads() {
    for_cases(|seed| shortened(Case::much_edited(seed)), 30, |case| check(case, &mut Met::new()));
}
