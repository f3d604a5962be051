//! Running a project's tests for an editor.

use arbory_compiler::testing::{Coverage, CrowdDriver, Outcome, Suite, Test};
use arbory_messages::{Translated, message};

use crate::snapshot::Snapshot;
use crate::view::types::{TestReport, TestResult, Uncovered};

impl Snapshot {
    /// Runs the project's tests.
    pub fn test(&self) -> TestReport {
        let loaded = self.loaded();
        let mut coverage = Coverage::default();
        let result = |test: &Test<'_>| {
            let name = &test.asset().name;
            let line = |span| loaded.sources.place(span).map_or(0, |place| place.start.line);
            let outcome = test.run::<CrowdDriver>(Some(&mut coverage));
            let detail = match &outcome {
                Outcome::Passed => Vec::new(),
                Outcome::NotRun => vec![message!("edit-test-not-run")],
                Outcome::Failed(it) => {
                    let (line, tick) = (line(it.span).to_string(), it.tick.to_string());
                    let (wanted, got) = (it.wanted.clone(), it.got.clone());
                    let first = message!(
                        "edit-test-failed",
                        line = line,
                        tick = tick,
                        wanted = wanted,
                        got = got
                    );
                    [first].into_iter().chain(it.notes.iter().cloned()).collect()
                }
            };
            let file = loaded.sources.file(name.span.file).map_or("", |file| file.name()).into();
            TestResult {
                name: name.value.clone(),
                file,
                passed: outcome == Outcome::Passed,
                detail: detail.iter().map(Translated::from).collect(),
            }
        };
        let suite = Suite::new(&loaded.project, &loaded.compilation);
        let tests = suite.tests().iter().map(result).collect();
        let unreached = coverage.unreached(&loaded.project, &loaded.compilation).into_iter();
        let uncovered = unreached.map(|it| Uncovered { tree: it.tree.name().into(), node: it.id });
        TestReport { tests, uncovered: uncovered.collect() }
    }
}
