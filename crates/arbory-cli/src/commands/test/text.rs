//! Test results for people.

use arbory_compiler::files::{Place, printable};
use arbory_messages::{Message, message};

use super::results::{CoverageResult, FailedStep, Results, TestResult, UnreachedNode};
use crate::console::{BAD, Console, STRONG};
use crate::locale::say;
use crate::words::{MOST_LISTED, brief, padded};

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
        console.say(message!("cli-more-failures", rest = rest));
    }
    if results.errors > 0 {
        console.say(message!("cli-files-have-errors", errors = results.errors));
    }
    let (passed, failed) = (results.passed.to_string(), results.failed.to_string());
    console.say(message!("cli-passed", passed = passed, failed = failed));
}

fn at(place: Option<&Place>) -> String {
    place.map(Place::to_string).unwrap_or_default()
}

fn print_failure(test: &TestResult<'_>, console: &mut Console) {
    let label = console.paint(BAD, say(message!("cli-failed")));
    console.line(format_args!("{label} {}", console.paint(STRONG, brief(test.name))));
    let mut row = |label: Message, text: Message| {
        console.line(format_args!("  {}  {}", padded(&say(label), 6), printable(&say(text))));
    };
    if let Some(FailedStep { place, tick, wanted, got, notes }) = &test.failure {
        let place = at(place.as_ref());
        let when = match tick {
            0 => message!("cli-before-ticks", place = place),
            _ => message!("cli-at-tick", place = place, tick = tick.to_string()),
        };
        row(message!("cli-row-at"), when);
        row(message!("cli-row-wanted"), wanted.clone());
        row(message!("cli-row-got"), got.clone());
        notes.iter().for_each(|note| row(message!("cli-row-note"), note.clone()));
    } else {
        row(message!("cli-row-at"), Message::verbatim(at(test.place.as_ref())));
        row(message!("cli-row-note"), message!("cli-not-run"));
    }
    console.line("");
}

/// Lists every node, since that is what was asked for.
fn print_coverage(coverage: &CoverageResult<'_>, console: &mut Console) {
    let CoverageResult { nodes, reached, unreached } = coverage;
    if !unreached.is_empty() {
        console.line(console.paint(STRONG, say(message!("cli-no-test-reached"))));
    }
    for UnreachedNode { tree, kind, name, place, .. } in unreached {
        let name = name.map(|name| format!(" \"{}\"", brief(name))).unwrap_or_default();
        let (place, kind, tree) = (at(place.as_ref()), brief(kind), brief(tree));
        let node = message!("cli-node-in-tree", node = kind + &name, tree = tree);
        console.line(format_args!("  {place}  {}", say(node)));
    }
    // Rounded down, so that 100% means all.
    let percent = (reached * 100).checked_div(*nodes).unwrap_or(100);
    let [reached, nodes] = [reached, nodes].map(usize::to_string);
    console.say(message!("cli-coverage", reached = reached, nodes = nodes, percent = percent));
    console.line("");
}
