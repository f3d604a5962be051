//! Checks the tests of one version of a project after another.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::check::plan;
use super::library::Library;
use super::suite::{check_names, finish};
use crate::asset::{Project, Setting, Spanned, Step, TestAsset, WrittenValue};
use crate::compile::Changes;
use crate::report::Report;
use crate::{Compilation, Diagnostic};

/// Gives the diagnostics that a [`Suite`](super::Suite) has, without checking again what cannot have
/// changed.
#[derive(Default)]
pub struct TestChecker {
    /// The tests in which the last call found nothing, by their addresses.
    sound: HashMap<usize, Arc<TestAsset>>,
}

impl TestChecker {
    /// Must be given every result of one [`Compiler`](crate::Compiler), in order.
    pub fn check(
        &mut self,
        project: &Project,
        compilation: &Compilation,
        changes: &Changes,
    ) -> Vec<Diagnostic> {
        let (library, mut report) =
            (LazyCell::new(|| Library::new(project, compilation)), Report::default());
        check_names(&project.tests, &mut report);
        let earlier =
            std::mem::replace(&mut self.sound, HashMap::with_capacity(project.tests.len()));
        for test in &project.tests {
            let address = Arc::as_ptr(test).addr();
            let is_unchanged = earlier.contains_key(&address)
                && !test.steps.iter().any(|it| names(&it.value, changes));
            if is_unchanged || plan(test, &library, &mut report).is_some() {
                self.sound.insert(address, test.clone());
            }
        }
        finish(report)
    }
}

/// Whether a step names something that has changed.
fn names(step: &Step, changes: &Changes) -> bool {
    let name = |it: &Spanned<String>| changes.are_in(&it.value);
    let setting = |it: &Setting| changes.are_in_setting(it);
    let given = |all: &[(Spanned<String>, Setting)]| all.iter().any(|it| setting(&it.1));
    let value = |it: &WrittenValue| it.values.iter().any(setting);
    let calls = |trace: &Option<Spanned<String>>| {
        let entries = trace.iter().flat_map(|it| it.value.split([',', '\n']));
        entries
            .filter_map(|it| it.trim().split_once(char::is_whitespace))
            .any(|it| changes.are_in(it.1.trim()))
    };
    match step {
        Step::Agent { .. } | Step::Rewind(_) => false,
        Step::Start(tree) => name(tree),
        Step::Stub { node, outputs: values, .. } | Step::Called { node, inputs: values } => {
            name(node) || given(values)
        }
        Step::Set { value: written, .. } => value(written),
        Step::Send { event, value: written, .. } => name(event) || value(written),
        Step::Tick { until, trace, .. } => until.iter().any(setting) || calls(trace),
        Step::Expect(expression) => setting(expression),
        Step::Reload { tree, other } => name(tree) || name(other),
        Step::Stop { trace } => calls(trace),
    }
}
