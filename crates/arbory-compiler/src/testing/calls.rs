//! Checks the steps that speak of the game's nodes: stubs, traces and `called`.

use std::collections::HashSet;

use arbory_messages::{all_of, message, quote};
use arbory_runtime::blob::Query;
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Declaration, Sort, Status, Type};

use super::check::Checker;
use super::plan::Act;
use super::stubs::{BadStub, check_results};
use super::{Trace, TracedCall, Verb};
use crate::asset::{Literal, Setting, Span, Spanned};
use crate::names::Lookup;

type Property = (Spanned<String>, Setting);
pub(super) type Properties = [Property];

/// Takes out one of the step's own properties, unless the node has an output, or an input, of that name.
fn take<'p>(
    given: &mut Vec<&'p Property>,
    word: &str,
    (node, output): (&Declaration, bool),
) -> Option<&'p Setting> {
    let is_the_games = node.parameters.iter().any(|it| it.name == word && it.output == output);
    let position = given.iter().position(|it| it.0.value == word).filter(|_| !is_the_games)?;
    Some(&given.remove(position).1)
}

impl<'a, 'c> Checker<'a, 'c> {
    pub fn stub(
        &mut self,
        node: &Spanned<String>,
        results: &[Spanned<Status>],
        properties: &Properties,
        span: Span,
    ) -> Option<Act<'a>> {
        let declaration = self.node(&node.value, node.span)?;
        let results: Vec<Status> = results.iter().map(|result| result.value).collect();
        let mut given = self.distinct(properties);
        // The reader has reported a stub with neither.
        (!results.is_empty() || given.iter().any(|it| it.0.value == "gives")).then_some(())?;
        let gives = declaration
            .result()
            .and_then(|ty| Some((ty, take(&mut given, "gives", (declaration, true))?)));
        let verdict = match gives {
            Some(_) if results.is_empty() => Ok(()),
            Some(_) => Err(BadStub {
                message: message!("test-gives-too"),
                help: message!("read-remove-one"),
            }),
            None => check_results(declaration, &results),
        };
        let report = |BadStub { message, help }| self.report.error("bad-stub", span, message, help);
        verdict.map_err(report).ok()?;
        let gives = gives.and_then(|(ty, it)| self.formula(("gives", ty), it, declaration));
        let condition = take(&mut given, "if", (declaration, true))
            .and_then(|it| self.formula(("if", Type::Bool), it, declaration));
        let outputs = self.parameters(declaration, true, &given);
        let node = self.library.signatures[&node.value].clone();
        Some(Act::Stub { node, condition, gives, results, outputs })
    }

    pub fn called(&mut self, node: &Spanned<String>, properties: &Properties) -> Option<Act<'a>> {
        let declaration = self.node(&node.value, node.span)?;
        if !Verb::Run.applies_to(declaration.sort) {
            let message = message!(
                "test-unrecorded",
                sort = declaration.sort.word(),
                name = quote(&node.value)
            );
            self.report.error("bad-called", node.span, message, message!("test-unrecorded-help"));
        }
        let mut given = self.distinct(properties);
        let times = take(&mut given, "times", (declaration, false));
        let times = times.and_then(|it| self.times(it, !given.is_empty()));
        Some(Act::Called {
            node: self.library.signatures[&node.value].clone(),
            times,
            inputs: self.parameters(declaration, false, &given),
        })
    }

    fn times(&mut self, setting: &Setting, has_inputs: bool) -> Option<Spanned<u64>> {
        let (message, help) = match setting.value {
            Literal::Int(0) if has_inputs => {
                (message!("test-uncalled-inputs"), message!("test-uncalled-inputs-help"))
            }
            Literal::Int(count) if let Ok(value) = u64::try_from(count) => {
                return Some(Spanned { value, span: setting.span });
            }
            _ => (message!("test-times"), message!("read-write-like", example = "times=2")),
        };
        self.report.error("bad-called", setting.span, message, help);
        None
    }

    /// A step's properties without their repeats, which are errors.
    pub fn distinct<'p>(&mut self, given: &'p Properties) -> Vec<&'p Property> {
        let mut seen = HashSet::new();
        let (firsts, repeats): (Vec<_>, Vec<_>) =
            given.iter().partition(|it| seen.insert(&it.0.value));
        for (name, _) in repeats {
            let message = message!("check-given-twice", name = quote(&name.value));
            self.report.error("repeated-property", name.span, message, message!("read-remove-one"));
        }
        firsts
    }

    /// The values that are given for a node's outputs, or for its inputs, by position.
    fn parameters(
        &mut self,
        node: &Declaration,
        output: bool,
        given: &[&Property],
    ) -> Vec<(usize, Spanned<Query>)> {
        let known = || node.parameters.iter().enumerate().filter(|(_, it)| it.output == output);
        let (noun, mut values) = (if output { "output" } else { "input" }, Vec::new());
        for (Spanned { value: name, span }, setting) in given {
            match known().find(|(_, it)| it.name == *name) {
                Some((position, parameter)) => {
                    let query = self.query((name, parameter.ty), setting);
                    values.extend(
                        query.map(|value| (position, Spanned { value, span: setting.span })),
                    );
                }
                None => {
                    let names = || known().map(|(_, it)| it.name.as_str());
                    let otherwise = match names().next() {
                        None => message!("test-no-ports", noun = noun),
                        Some(_) => message!("test-ports", names = all_of(names())),
                    };
                    let own = if output { "if" } else { "times" };
                    let help = self.report.suggest(name, names().chain([own]), otherwise);
                    let message = message!(
                        "test-no-port",
                        noun = noun,
                        node = quote(&node.name),
                        name = quote(name)
                    );
                    self.report.error("unknown-property", *span, message, help);
                }
            }
        }
        values
    }

    fn node(&mut self, name: &str, span: Span) -> Option<&'c Declaration> {
        match self.definitions.nodes.get(name) {
            Lookup::Found(declaration) => return Some(declaration),
            Lookup::Excused => self.report.excuse(),
            Lookup::Unknown if Kind::named(name).is_some() => {
                let message = message!("test-built-in", name = quote(name));
                let help = message!("test-built-in-help");
                self.report.error("unknown-node", span, message, help);
            }
            Lookup::Unknown => {
                let otherwise = message!("test-no-game-node-help");
                let help = self.report.help_for(name, &self.definitions.nodes.names, otherwise);
                let message = message!("test-no-game-node", name = quote(name));
                self.report.error("unknown-node", span, message, help);
            }
        }
        None
    }

    pub fn trace(&mut self, text: &Spanned<String>) -> Spanned<Trace> {
        // A mistake that a trace repeats is reported once.
        let mut mistakes = HashSet::new();
        let mut calls = Vec::new();
        for entry in text.value.split([',', '\n']).map(str::trim).filter(|it| !it.is_empty()) {
            let (word, name) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
            let name = name.trim_start();
            let is_unknown = matches!(self.definitions.nodes.get(name), Lookup::Unknown);
            let suspect = if is_unknown && !name.is_empty() { name } else { entry };
            if !mistakes.contains(suspect) {
                let call = self.call(word, name, text.span);
                mistakes.extend(call.is_none().then_some(suspect));
                calls.extend(call);
            }
        }
        Spanned { value: Trace(calls), span: text.span }
    }

    fn call(&mut self, word: &str, name: &str, span: Span) -> Option<TracedCall> {
        let form = message!("test-trace-form");
        let entry = || quote(format!("{word} {name}").trim_end());
        let is_declared = !matches!(self.definitions.nodes.get(name), Lookup::Unknown);
        let is_one_name = is_declared || !(name.is_empty() || name.contains(char::is_whitespace));
        let (message, help) = match Verb::ALL.into_iter().find(|verb| verb.word() == word) {
            Some(verb) if is_one_name => {
                let sort = self.node(name, span)?.sort;
                let help = match sort {
                    _ if verb.applies_to(sort) => {
                        return Some(TracedCall { verb, node: name.into() });
                    }
                    Sort::Instant => message!("test-instant-trace"),
                    _ => message!("test-leaf-trace"),
                };
                (
                    message!(
                        "test-never-leaves",
                        name = quote(name),
                        call = entry(),
                        sort = sort.word()
                    ),
                    help,
                )
            }
            Some(_) => (message!("test-not-one-call", text = entry()), form),
            None => {
                let help = self.report.suggest(word, Verb::ALL.map(Verb::word), form);
                (message!("test-not-a-call", text = entry()), help)
            }
        };
        self.report.error("bad-trace", span, message, help);
        None
    }
}
