//! Checks a test's steps against the project, without running them.

use std::collections::HashSet;

use arbory_runtime::blob::KeyData;
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Blob, Declaration, Scope, Sort, Status, TreeId};

use super::index::Index;
use super::plan::{Act, Plan};
use super::stubs::{BadStub, check_results};
use super::{Trace, TracedCall, Verb};
use crate::asset::{Setting, Span, Spanned, Step, TestAsset};
use crate::expression::{Keys, query};
use crate::names::Lookup;
use crate::report::{Report, quote};
use crate::text::read_value;

pub(super) const VISIBLE_KEYS: &str =
    "a test sees only the agent and global keys of the trees that it has started so far";

/// How to run a test; `None` if it cannot be run.
pub(super) fn plan<'a>(
    test: &'a TestAsset,
    index: &Index<'a>,
    report: &mut Report,
) -> Option<Plan<'a>> {
    let faults = report.faults();
    let first_start = test.steps.iter().position(is_start);
    let mut checker = Checker {
        index,
        report,
        plan: Plan::default(),
        registered: HashSet::new(),
        running: Vec::new(),
        keys: Vec::new(),
        holders: Vec::new(),
        key_names: Keys::new(),
        knows_every_key: first_start.is_some(),
    };
    let (early, rest) = test.steps.split_at(first_start.unwrap_or(test.steps.len()));
    // A step that could not be read may have been a `start`.
    if !test.broken {
        checker.check_opening(test, early);
    }
    // What is set or sent before the first trees start waits until they have.
    let is_opening =
        |step: &&Spanned<Step>| is_start(step) || matches!(step.value, Step::Stub { .. });
    let (opening, rest) = rest.split_at(rest.iter().take_while(is_opening).count());
    let (early_stubs, waiting): (Vec<_>, Vec<_>) = early.iter().partition(is_opening);
    for step in early_stubs.into_iter().chain(opening).chain(waiting).chain(rest) {
        let act = checker.step(step);
        checker.plan.acts.extend(act);
    }
    (!test.broken && checker.report.faults() == faults).then_some(checker.plan)
}

fn is_start(step: &Spanned<Step>) -> bool {
    matches!(step.value, Step::Start(_))
}

struct Checker<'a, 'c> {
    index: &'c Index<'a>,
    report: &'c mut Report,
    plan: Plan<'a>,
    registered: HashSet<TreeId>,
    running: Vec<TreeId>,
    /// The keys that steps can see, which `key_names` points into.
    keys: Vec<&'a KeyData>,
    /// For each of those, the tree that declares it, until that is stopped.
    holders: Vec<Option<&'a str>>,
    key_names: Keys<'a>,
    /// False once a tree could not be started. Any key might be one of that tree's.
    knows_every_key: bool,
}

impl<'a> Checker<'a, '_> {
    /// `early` is what comes before the first `start`.
    fn check_opening(&mut self, test: &TestAsset, early: &[Spanned<Step>]) {
        let needs_tree = |step: &&Spanned<Step>| {
            matches!(step.value, Step::Tick { .. } | Step::Expect(_) | Step::Stop { .. })
        };
        let (span, message) = match early.iter().find(needs_tree) {
            Some(step) => (step.span, "this step comes before any `start`, so no tree is running"),
            None if early.len() == test.steps.len() => (test.name.span, "this test starts no tree"),
            None => return,
        };
        self.report.error(
            "no-start",
            span,
            message,
            "begin the test with `start` and a tree's name",
        );
    }

    fn step(&mut self, step: &'a Spanned<Step>) -> Option<Spanned<Act<'a>>> {
        let value = match &step.value {
            Step::Start(name) => Act::Start(self.start(name)?),
            Step::Stub { node, results } => self.stub(node, results, step.span)?,
            Step::Set { key, values, items } => {
                self.set(key, values, items.as_deref(), step.span)?
            }
            Step::Send(event) => Act::Send(&event.value),
            Step::Tick { count, status, trace } => {
                let trace = trace.as_ref().map(|it| self.trace(it));
                Act::Tick { count: *count, status: status.as_ref(), trace }
            }
            Step::Expect(_) if !self.knows_every_key => return None,
            Step::Expect(expression) => {
                let Self { keys, key_names, index, report, .. } = self;
                Act::Expect(query(expression, keys, key_names, &index.nodes, report)?)
            }
            Step::Stop { trace } => {
                let trees = std::mem::take(&mut self.running);
                if !trees.is_empty() {
                    self.holders.fill(None);
                }
                Act::Stop { trees, trace: trace.as_ref().map(|it| self.trace(it)) }
            }
        };
        Some(Spanned { value, span: step.span })
    }

    fn start(&mut self, name: &Spanned<String>) -> Option<TreeId> {
        let Some(root) = self.tree(name) else {
            self.knows_every_key = false;
            return None;
        };
        if self.running.contains(&root.id()) {
            let message = format!("tree {} is already running", quote(&name.value));
            let help = "remove this step, or `stop` first to start it over";
            self.report.error("already-started", name.span, message, help);
            return None;
        }
        self.running.push(root.id());
        for blob in self.index.closure(root) {
            let is_new = self.registered.insert(blob.id());
            self.plan.blobs.extend(is_new.then_some(blob));
            let tree = blob.tree();
            for key in tree.keys_in(Scope::Agent).chain(tree.keys_in(Scope::Global)) {
                self.reveal(key, blob.name(), name.span);
            }
        }
        Some(root.id())
    }

    fn tree(&mut self, name: &Spanned<String>) -> Option<&'a Blob> {
        match self.index.trees.get(&name.value) {
            Lookup::Found(blob) => return Some(blob),
            Lookup::Excused => self.report.excuse(),
            Lookup::Unknown => {
                let otherwise = "check its name, and that its file is among the paths given";
                let help = self.report.suggest(&name.value, self.index.trees.all(), otherwise);
                let message = format!("there is no tree {}", quote(&name.value));
                self.report.error("unknown-tree", name.span, message, help);
            }
        }
        None
    }

    /// Lets later steps see a key of a tree that is started at `span`.
    fn reveal(&mut self, key: &'a KeyData, tree: &'a str, span: Span) {
        let position = match self.key_names.get(&key.name) {
            Lookup::Found((position, _)) => position as usize,
            _ => {
                self.seed_global(key, span);
                self.keys.push(key);
                self.holders.push(None);
                self.keys.len() - 1
            }
        };
        let held = self.keys[position];
        match self.holders[position] {
            Some(_) if held.scope != key.scope => {}
            Some(holder) if held.clashes_with(key) => {
                let what = if held.ty == key.ty { "defaults" } else { "types" };
                let [holder, tree, key] = [holder, tree, &key.name].map(quote);
                let message = format!("trees {holder} and {tree} give the key {key} two {what}");
                let help = "trees on one agent share their keys; make them agree, or rename one";
                self.report.error("key-clash", span, message, help);
            }
            Some(_) if held.default.is_some() => {}
            _ => {
                (self.keys[position], self.holders[position]) = (key, Some(tree));
                self.key_names.redefine(&key.name, (position as u32, key.ty));
            }
        }
    }

    /// A game loads the whole project, so a default that any tree states for a global key counts.
    fn seed_global(&mut self, key: &'a KeyData, span: Span) {
        if key.scope == Scope::Global
            && key.default.is_none()
            && let Some(&default) = self.index.global_defaults.get(key.name.as_str())
        {
            self.plan.acts.push(Spanned { value: Act::Set(key, default.clone()), span });
        }
    }

    fn set(
        &mut self,
        name: &Spanned<String>,
        values: &[Setting],
        items: Option<&[Spanned<Vec<Setting>>]>,
        span: Span,
    ) -> Option<Act<'a>> {
        let Lookup::Found((position, ty)) = self.key_names.get(&name.value) else {
            if self.knows_every_key {
                let help = self.report.suggest(&name.value, self.key_names.all(), VISIBLE_KEYS);
                let message = format!("there is no key {}", quote(&name.value));
                self.report.error("unknown-key", name.span, message, help);
            }
            return None;
        };
        let value = read_value(ty, values, items, span);
        let value = value.map_err(|errors| errors.into_iter().for_each(|it| self.report.add(it)));
        Some(Act::Set(self.keys[position as usize], value.ok()?))
    }

    fn stub(
        &mut self,
        node: &Spanned<String>,
        results: &[Spanned<Status>],
        span: Span,
    ) -> Option<Act<'a>> {
        let declaration = self.node(&node.value, node.span)?;
        let results: Vec<Status> = results.iter().map(|result| result.value).collect();
        // The reader has reported a stub without results.
        results.first()?;
        let report = |BadStub { message, help }| self.report.error("bad-stub", span, message, help);
        check_results(declaration, &results).map_err(report).ok()?;
        Some(Act::Stub(declaration, results))
    }

    fn node(&mut self, name: &str, span: Span) -> Option<&'a Declaration> {
        match self.index.nodes.get(name) {
            Lookup::Found(declaration) => return Some(declaration),
            Lookup::Excused => self.report.excuse(),
            Lookup::Unknown if Kind::named(name).is_some() => {
                let message = format!("{} is a built-in node", quote(name));
                let help = "only the game's nodes are stubbed and traced";
                self.report.error("unknown-node", span, message, help);
            }
            Lookup::Unknown => {
                let otherwise = "name a declared node by its kind, not by its `name=`";
                let help = self.report.suggest(name, self.index.nodes.all(), otherwise);
                let message = format!("there is no game node {}", quote(name));
                self.report.error("unknown-node", span, message, help);
            }
        }
        None
    }

    fn trace(&mut self, text: &Spanned<String>) -> Spanned<Trace> {
        // A mistake that a trace repeats is reported once.
        let mut mistakes = HashSet::new();
        let mut calls = Vec::new();
        for entry in text.value.split([',', '\n']).map(str::trim).filter(|it| !it.is_empty()) {
            let (word, name) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
            let name = name.trim_start();
            let is_unknown = matches!(self.index.nodes.get(name), Lookup::Unknown);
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
        const FORM: &str =
            "a trace lists `enter X`, `run X`, `exit X` and `abort X`, with commas between";
        let entry = || quote(format!("{word} {name}").trim_end());
        let is_declared = !matches!(self.index.nodes.get(name), Lookup::Unknown);
        let is_one_name = is_declared || !(name.is_empty() || name.contains(char::is_whitespace));
        let (message, help) = match Verb::ALL.into_iter().find(|verb| verb.word() == word) {
            Some(verb) if is_one_name => {
                let sort = self.node(name, span)?.sort;
                let help = match sort {
                    _ if verb.applies_to(sort) => {
                        return Some(TracedCall { verb, node: name.into() });
                    }
                    Sort::Instant => "an instant leaves only `run` in a trace",
                    _ => "only actions and instants leave calls in a trace",
                };
                (format!("the {sort} {} never leaves {}", quote(name), entry()), help.into())
            }
            Some(_) => (format!("{} is not one call", entry()), FORM.into()),
            None => {
                let help = self.report.suggest(word, Verb::ALL.map(Verb::word), FORM);
                (format!("{} is not a call", entry()), help)
            }
        };
        self.report.error("bad-trace", span, message, help);
        None
    }
}
