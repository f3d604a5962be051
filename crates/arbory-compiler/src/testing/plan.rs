//! A test that has passed its checks, and how it is run.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use arbory_messages::{Message, message, plain, quote};
use arbory_runtime::blob::{Expr, KeyData, Op, Query, Term, TreeData};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Blob, Declaration, Entity, Error, Registry, Scope, Status, TreeId, Value};

use super::coverage::Witness;
use super::formula::Formula;
use super::library::Library;
use super::part::{History, Script};
use super::{AgentTag, Coverage, Driver, Failure, Stubs, Trace};
use crate::asset::{Rewind, Span, Spanned, TestAsset};
use crate::vocabulary::Vocabulary;

#[derive(Debug, Default)]
pub(super) struct Plan<'a> {
    /// The trees that it names. Only these and what they need are registered, so that a test takes
    /// no longer in a larger project.
    pub trees: Vec<TreeId>,
    pub acts: Vec<Spanned<Act<'a>>>,
    /// The agents' names, by their entities.
    pub names: HashMap<Entity, &'a str>,
}

/// Values for some of a node's parameters, by position.
type Arguments = Vec<(usize, Spanned<Query>)>;

/// A step with its names looked up.
#[derive(Debug)]
pub(super) enum Act<'a> {
    Aim {
        agent: usize,
        group: Option<usize>,
    },
    Start {
        tree: TreeId,
        /// What runs: the same, unless that is a variant.
        base: TreeId,
        keys: Vec<(&'a KeyData, Query)>,
    },
    Stub {
        node: Arc<Declaration>,
        condition: Option<Formula>,
        gives: Option<Formula>,
        results: Vec<Status>,
        outputs: Arguments,
    },
    Set(&'a KeyData, Value),
    Send {
        event: &'a str,
        value: Option<Value>,
        scope: Scope,
    },
    Tick(Ticks<'a>),
    Expect(Query),
    Running(&'a str),
    Called {
        node: Arc<Declaration>,
        times: Option<Spanned<u64>>,
        inputs: Arguments,
    },
    Rewind(Rewind),
    Reload {
        tree: &'a Blob,
        other: &'a Blob,
    },
    Stop {
        trees: Vec<TreeId>,
        trace: Option<Spanned<Trace>>,
    },
}

#[derive(Debug)]
pub(super) struct Ticks<'a> {
    pub count: u64,
    pub until: Option<Spanned<Query>>,
    pub status: Option<&'a Spanned<Status>>,
    pub trace: Option<Spanned<Trace>>,
}

impl Act<'_> {
    /// Its expressions.
    pub fn queries(&self) -> Vec<&Query> {
        match self {
            Self::Start { keys, .. } => keys.iter().map(|(_, query)| query).collect(),
            Self::Stub { condition, gives, outputs, .. } => {
                let formulas = condition.iter().chain(gives).map(|it| &it.query);
                formulas.chain(outputs.iter().map(|(_, it)| &it.value)).collect()
            }
            Self::Called { inputs, .. } => inputs.iter().map(|(_, it)| &it.value).collect(),
            Self::Expect(query)
            | Self::Tick(Ticks { until: Some(Spanned { value: query, .. }), .. }) => vec![query],
            _ => Vec::new(),
        }
    }

    /// The game's nodes that it names or that its expressions call.
    fn game_nodes(&self) -> impl Iterator<Item = &Declaration> {
        let named = match self {
            Self::Stub { node, .. } | Self::Called { node, .. } => Some(&**node),
            _ => None,
        };
        self.queries().into_iter().flat_map(|query| &query.game_nodes).chain(named)
    }
}

impl Plan<'_> {
    pub fn run<D: Driver>(
        &self,
        test: &TestAsset,
        library: &Library<'_>,
        coverage: Option<&mut Coverage>,
    ) -> Result<(), Box<Failure>> {
        let blobs = self.blobs(library);
        let of_steps = self.acts.iter().flat_map(|act| act.value.game_nodes());
        let stubs =
            Stubs::new(blobs.iter().flat_map(|blob| &blob.tree().game_nodes).chain(of_steps));
        for act in &self.acts {
            if let Act::Called { node, inputs, .. } = &act.value {
                stubs.part(node).watch(inputs.iter().map(|(position, _)| *position));
            }
        }
        let mut registry = Registry::new(stubs.nodes_by_agent(D::agent_in));
        let (agent, driver) = registry
            .register_all(blobs.iter().copied().cloned())
            .and_then(|()| D::new(registry, test.seed))
            .and_then(|mut driver| Ok((driver.aim(0, None)?, driver)))
            .map_err(|error| Failure::refusal(test.name.span, &error))?;
        let (vocabulary, names, witness) =
            (&library.catalogue.vocabulary, &self.names, Witness::new(coverage));
        let mut run =
            Run { test, vocabulary, names, driver, stubs: &stubs, witness, agent, ticks: 0 };
        for (done, Spanned { value: act, span }) in self.acts.iter().enumerate() {
            let failure =
                run.act(act, *span).unwrap_or_else(|it| Some(Failure::refusal(*span, &it)));
            if let Some(failure) = failure {
                // An event that no tree names has a note of its own.
                let errors = run
                    .driver
                    .take_errors()
                    .into_iter()
                    .filter(|it| !matches!(it, Error::UnknownEvent { .. }));
                let earlier = errors
                    .take(Failure::MOST_NOTES)
                    .map(|it| message!("test-earlier", error = Message::from(&it)));
                let events = run.driver.agent().into_iter().flat_map(|it| it.expired_events());
                let expired = events.take(Failure::MOST_NOTES).map(expired);
                let notes = earlier.chain(expired).chain(unheard(&self.acts[..done], &blobs));
                return Err(notes
                    .fold(Failure { tick: run.ticks, ..failure }, Failure::note)
                    .into());
            }
        }
        Ok(())
    }
}

fn expired((event, age): (&str, Duration)) -> Message {
    let age = format!("{:.2}", age.as_secs_f64());
    message!("test-expired", event = quote(event), age = age)
}

/// A note on the first event that these steps send and none of these trees listens for.
fn unheard(acts: &[Spanned<Act<'_>>], trees: &[&Blob]) -> Option<Message> {
    let nodes = trees.iter().flat_map(|blob| &blob.tree().nodes);
    let heard: HashSet<&str> = nodes
        .filter(|node| node.kind != Kind::SendEvent)
        .flat_map(|node| node.event().into_iter().chain(node.waking_events()))
        .collect();
    acts.iter().find_map(|act| match act.value {
        Act::Send { event, .. } if !heard.contains(event) => {
            Some(message!("test-unheard", event = quote(event)))
        }
        _ => None,
    })
}

struct Run<'a, D> {
    test: &'a TestAsset,
    vocabulary: &'a Vocabulary<'a>,
    names: &'a HashMap<Entity, &'a str>,
    driver: D,
    stubs: &'a Stubs,
    witness: Witness<'a>,
    /// The agent that steps are aimed at.
    agent: AgentTag,
    ticks: u64,
}

impl<D: Driver> Run<'_, D> {
    /// Carries out a step, and says how it did not hold if it did not.
    fn act(&mut self, act: &Act<'_>, span: Span) -> Result<Option<Failure>, Error> {
        match act {
            Act::Aim { agent, group } => self.agent = self.driver.aim(*agent, *group)?,
            Act::Start { tree, base, keys } => {
                self.driver.start(*tree)?;
                for (key, query) in keys {
                    let value = self.driver.evaluate(query)?;
                    match key.scope {
                        Scope::Const => self.driver.set(key, value)?,
                        _ => self.driver.set_started(*base, &key.name, value)?,
                    }
                }
            }
            Act::Stub { node, condition, gives, results, outputs } => {
                let outputs = outputs.iter().map(|(position, query)| {
                    Ok((*position, self.argument(node, *position, &query.value)?))
                });
                let script = Script {
                    condition: condition.clone(),
                    gives: gives.clone(),
                    results: results.clone(),
                    outputs: outputs.collect::<Result<_, Error>>()?,
                };
                self.stubs.part(node).script_for(self.agent, script);
            }
            Act::Set(key, value) => self.driver.set(key, value.clone())?,
            Act::Send { event, value, scope } => self.driver.send(event, value.clone(), *scope)?,
            Act::Tick(ticks) => return self.tick(ticks),
            Act::Expect(query) => return self.expect(query, span),
            Act::Running(name) => return self.running(name, span),
            Act::Called { node, times, inputs } => {
                return self.called(node, times.as_ref(), inputs, span);
            }
            Act::Rewind(rewind) => self.driver.rewind(*rewind)?,
            Act::Reload { tree, other } => {
                let TreeData { id, name, kind, fits, .. } = tree.tree();
                let edited = TreeData {
                    id: *id,
                    name: name.clone(),
                    kind: *kind,
                    fits: fits.clone(),
                    ..other.tree().clone()
                };
                let edited =
                    Blob::from_tree(&edited).expect("a tree's name and id are sound in any other");
                self.witness.credit(&edited, other.id());
                self.driver.reload(edited)?;
            }
            Act::Stop { trees, trace } => {
                let Self { driver, stubs, witness, agent, .. } = self;
                let (stopped, got) =
                    stubs.trace_of(*agent, || driver.stop(trees, witness.observer()));
                stopped?;
                return Ok(trace.as_ref().and_then(|it| Failure::trace(it.span, &it.value, &got)));
            }
        }
        Ok(None)
    }

    /// A value for a node's parameter, as that parameter's type.
    fn argument(
        &mut self,
        node: &Declaration,
        position: usize,
        query: &Query,
    ) -> Result<Value, Error> {
        let value = self.driver.evaluate(query)?.coerce(node.parameters[position].ty);
        Ok(value.expect("the test's check allowed this value"))
    }

    /// A value as the test would write it.
    fn spell(&self, value: &Value) -> String {
        match value {
            Value::Entity(entity) if self.names.contains_key(entity) => plain(self.names[entity]),
            _ => self.vocabulary.spell(value),
        }
    }

    fn frame(&mut self) -> Result<Option<Status>, Error> {
        self.ticks += 1;
        self.driver.tick(self.test.dt, self.witness.observer())
    }

    fn tick(
        &mut self,
        Ticks { count: most, until, status, trace }: &Ticks<'_>,
    ) -> Result<Option<Failure>, Error> {
        let (stubs, mut left) = (self.stubs, *most);
        if until.is_none() {
            (1..left).try_for_each(|_| self.frame().map(drop))?;
            left = 1;
        }
        let (given, calls) = loop {
            let (given, calls) = stubs.trace_of(self.agent, || self.frame());
            let given = given?;
            left -= 1;
            match until {
                Some(until) if left == 0 => match self.expect(&until.value, until.span)? {
                    Some(failure) => {
                        return Ok(Some(Failure {
                            wanted: message!(
                                "test-within",
                                wanted = &failure.wanted,
                                ticks = *most
                            ),
                            ..failure
                        }));
                    }
                    None => break (given, calls),
                },
                Some(until) if !self.holds(&until.value)? => {}
                _ => break (given, calls),
            }
        };

        let wrong_status = status.filter(|wanted| Some(wanted.value) != given);
        let wrong_status = wrong_status.map(|it| Failure::status(it.span, it.value, given));
        let wrong_trace = trace.as_ref().and_then(|it| Failure::trace(it.span, &it.value, &calls));
        Ok(match (wrong_trace, wrong_status) {
            (Some(failure), Some(Failure { wanted, got, .. })) => {
                Some(failure.note(message!("test-also-wanted", wanted = wanted, got = got)))
            }
            (None, Some(failure)) => {
                Some(failure.note(message!("test-tick-trace", calls = calls.message())))
            }
            (failure, None) => failure,
        })
    }

    fn holds(&mut self, query: &Query) -> Result<bool, Error> {
        Ok(self.driver.evaluate(query)? == Value::Bool(true))
    }

    fn expect(&mut self, query: &Query, span: Span) -> Result<Option<Failure>, Error> {
        if self.holds(query)? {
            return Ok(None);
        }
        let mut read = |keys: Vec<KeyData>, term: Term| {
            let expr = Expr { terms: vec![term], text: String::new() };
            let value = self.driver.evaluate(&Query { keys, game_nodes: Vec::new(), expr });
            value.map(|value| self.spell(&value))
        };
        let mut values = Vec::new();
        for clock in [Op::Now, Op::WorldTime] {
            if query.expr.terms.contains(&Term::Op(clock)) {
                values.push((clock.word(), read(Vec::new(), Term::Op(clock))?));
            }
        }
        for key in query.keys.iter().take(Failure::MOST_KEYS + 1) {
            values.push((&key.name, read(vec![key.clone()], Term::Key(0))?));
        }
        Ok(Some(Failure::expectation(span, &query.expr.text, &values)))
    }

    fn running(&self, name: &str, span: Span) -> Result<Option<Failure>, Error> {
        let agent = self.driver.agent()?;
        let nodes: Vec<_> = agent.trees().flat_map(|tree| agent.running(tree)).collect();
        let holds = nodes.iter().any(|node| [node.label(), node.kind_name()].contains(&name));
        Ok((!holds).then(|| Failure::not_running(span, name, &nodes)))
    }

    fn called(
        &mut self,
        node: &Declaration,
        times: Option<&Spanned<u64>>,
        inputs: &Arguments,
        span: Span,
    ) -> Result<Option<Failure>, Error> {
        let History { runs, latest } = self.stubs.part(node).history(self.agent);
        match times {
            Some(times) if times.value != runs => {
                return Ok(Some(Failure::runs(times.span, &node.name, times.value, runs)));
            }
            None if runs == 0 => return Ok(Some(Failure::uncalled(span, &node.name))),
            _ => {}
        }
        for (position, query) in inputs {
            let (wanted, got) = (self.argument(node, *position, &query.value)?, &latest[position]);
            if wanted != *got && !wanted.same_as(got) {
                let values = [&wanted, got].map(|value| self.spell(value));
                return Ok(Some(Failure::input(
                    query.span,
                    &node.name,
                    &node.parameters[*position].name,
                    values,
                )));
            }
        }
        Ok(None)
    }
}
