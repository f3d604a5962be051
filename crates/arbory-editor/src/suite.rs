//! Running a project's tests for an editor.

use super::Snapshot;
use super::view::types::{TestReport, TestResult, Uncovered};
use arbory_compiler::testing::{Coverage, CrowdDriver, Outcome, Suite, Test};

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
                Outcome::Passed => String::new(),
                Outcome::NotRun => "not run: it has an error, or a tree that it uses has".into(),
                Outcome::Failed(it) => {
                    let (line, tick) = (line(it.span), it.tick);
                    let first =
                        format!("line {line}, tick {tick}: wanted {}; got {}", it.wanted, it.got);
                    it.notes.iter().fold(first, |all, note| format!("{all}\n{note}"))
                }
            };
            let file = loaded.sources.file(name.span.file).map_or("", |file| file.name()).into();
            TestResult {
                name: name.value.clone(),
                file,
                passed: outcome == Outcome::Passed,
                detail,
            }
        };
        let suite = Suite::new(&loaded.project, &loaded.compilation);
        let tests = suite.tests().iter().map(result).collect();
        let unreached = coverage.unreached(&loaded.project, &loaded.compilation).into_iter();
        let uncovered = unreached.map(|it| Uncovered { tree: it.tree.name().into(), node: it.id });
        TestReport { tests, uncovered: uncovered.collect() }
    }
}
