//! Checks the steps that speak of the game's nodes: stubs, traces and `called`.

use std::collections::HashSet;

use arbory_messages::{all_of, message, quote};
use arbory_runtime::blob::Query;
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Declaration, Sort, Status};

use super::check::Checker;
use super::plan::Act;
use super::stubs::{BadStub, check_results};
use super::{Trace, TracedCall, Verb};
use crate::asset::{Setting, Span, Spanned};
use crate::names::Lookup;

type Properties = [(Spanned<String>, Setting)];

impl<'a, 'c> Checker<'a, 'c> {
    pub fn stub(
        &mut self,
        node: &Spanned<String>,
        results: &[Spanned<Status>],
        outputs: &Properties,
        span: Span,
    ) -> Option<Act<'a>> {
        let declaration = self.node(&node.value, node.span)?;
        let results: Vec<Status> = results.iter().map(|result| result.value).collect();
        // The reader has reported a stub without results.
        results.first()?;
        let report = |BadStub { message, help }| self.report.error("bad-stub", span, message, help);
        check_results(declaration, &results).map_err(report).ok()?;
        let outputs = self.parameters(declaration, true, outputs);
        Some(Act::Stub { node: self.library.signatures[&node.value].clone(), results, outputs })
    }

    pub fn called(&mut self, node: &Spanned<String>, inputs: &Properties) -> Option<Act<'a>> {
        let declaration = self.node(&node.value, node.span)?;
        if !Verb::Run.applies_to(declaration.sort) {
            let message = message!(
                "test-unrecorded",
                sort = declaration.sort.word(),
                name = quote(&node.value)
            );
            self.report.error("bad-called", node.span, message, message!("test-unrecorded-help"));
        }
        Some(Act::Called {
            node: self.library.signatures[&node.value].clone(),
            inputs: self.parameters(declaration, false, inputs),
        })
    }

    /// The values that are given for a node's outputs, or for its inputs, by position.
    fn parameters(
        &mut self,
        node: &Declaration,
        output: bool,
        given: &Properties,
    ) -> Vec<(usize, Spanned<Query>)> {
        let known = || node.parameters.iter().enumerate().filter(|(_, it)| it.output == output);
        let (noun, mut seen, mut values) =
            (if output { "output" } else { "input" }, HashSet::new(), Vec::new());
        for (Spanned { value: name, span }, setting) in given {
            match known().find(|(_, it)| it.name == *name) {
                _ if !seen.insert(name) => {
                    self.report.error(
                        "repeated-property",
                        *span,
                        message!("check-given-twice", name = quote(name)),
                        message!("read-remove-one"),
                    );
                }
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
                    let help = self.report.suggest(name, names(), otherwise);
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
