//! Test results for people.

use arbory_compiler::files::{Place, printable};

use super::results::{CoverageResult, FailedStep, Results, TestResult, UnreachedNode};
use crate::console::{BAD, Console, STRONG};
use crate::words::{MOST_LISTED, brief, count};

pub fn print(results: &Results<'_>, console: &mut Console) {
    // Coverage comes first, so that failures are the last thing on the screen.
    if let Some(coverage) = &results.coverage {
        print_coverage(coverage, console);
    }
    let mut failed: Vec<_> = results.tests.iter().filter(|test| !test.passed()).collect();
    // Those that were not run have less to say, so they get only the room that is left.
    failed.sort_by_key(|test| test.failure.is_none());
    failed.iter().take(MOST_LISTED).for_each(|test| print_failure(test, console));
    if let Some(rest @ 1..) = failed.len().checked_sub(MOST_LISTED) {
        let rest = count(rest, "more failure");
        console.line(format_args!("Not shown: {rest}. `--json` lists all."));
    }
    if results.errors > 0 {
        console.line(format_args!("The files have {}.", count(results.errors, "error")));
    }
    console.line(format_args!("{} passed, {} failed", results.passed, results.failed));
}

fn at(place: Option<&Place>) -> String {
    place.map(Place::to_string).unwrap_or_default()
}

fn print_failure(test: &TestResult<'_>, console: &mut Console) {
    let (label, name) = (console.paint(BAD, "FAILED"), console.paint(STRONG, brief(test.name)));
    console.line(format_args!("{label} {name}"));
    let mut row = |label: &str, text: &str| {
        console.line(format_args!("  {label:<6}  {}", printable(text)));
    };
    if let Some(FailedStep { place, tick, wanted, got, notes }) = &test.failure {
        let when = if *tick == 0 { "before any tick".into() } else { format!("tick {tick}") };
        row("at", &format!("{}, {when}", at(place.as_ref())));
        row("wanted", wanted);
        row("got", got);
        notes.iter().for_each(|note| row("note", note));
    } else {
        row("at", &at(test.place.as_ref()));
        row("note", "not run, because of an error in it or in what it uses");
    }
    console.line("");
}

/// Lists every node, since that is what was asked for.
fn print_coverage(coverage: &CoverageResult<'_>, console: &mut Console) {
    let CoverageResult { nodes, reached, unreached } = coverage;
    if !unreached.is_empty() {
        console.line(console.paint(STRONG, "No test reached:"));
    }
    for UnreachedNode { tree, kind, name, place, .. } in unreached {
        let name = name.map(|name| format!(" \"{}\"", brief(name))).unwrap_or_default();
        let (place, kind, tree) = (at(place.as_ref()), brief(kind), brief(tree));
        console.line(format_args!("  {place}  {kind}{name} in tree `{tree}`"));
    }
    // Rounded down, so that 100% means all.
    let percent = (reached * 100).checked_div(*nodes).unwrap_or(100);
    console.line(format_args!("Coverage: {reached} of {nodes} nodes ({percent}%)\n"));
}
