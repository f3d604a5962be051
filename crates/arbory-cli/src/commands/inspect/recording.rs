//! A summary of a recording.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use arbory_compiler::files::printable;
use arbory_debug::Client;
use arbory_debug::protocol::{Alert, GameStatus, Link, Moment, Remedy, Trouble, Update};

use crate::console::{Console, STRONG};
use crate::words::{brief, count, listed, shown};

pub fn print(path: &Path, client: &Client, console: &mut Console) {
    let (mut status, mut moments, mut alerts) = (None, Vec::new(), Vec::new());
    let mut errors = Vec::new();
    for update in client.updates(Duration::ZERO) {
        match update {
            Update::Status(told) => status = Some(told),
            Update::Timeline(timeline) => moments = timeline.moments,
            Update::Crowd(crowd) => alerts = crowd.alerts,
            Update::Errors { errors: told } => errors = told,
            _ => {}
        }
    }
    let Some(GameStatus { name, link, frame, time, agents, selected, .. }) = status else { return };

    let title = console.paint(STRONG, format_args!("Recording {}", shown(path)));
    let (frames, agents) = (count(frame.parse().unwrap_or(0_u64), "frame"), count(agents, "agent"));
    console.line(format_args!("{title}: `{}`, {agents}, {frames}, to {time:.2} s", brief(&name)));
    if link == Link::CutRecording {
        console.line("  It ends early: the game crashed or still runs, or the file is damaged.");
    }
    let trees = client.trees();
    let names: Vec<String> = listed(trees.iter().map(|blob| brief(blob.name()))).collect();
    console.line(format_args!("  {}: {}", count(trees.len(), "tree"), names.join(", ")));

    if let Some(agent) = selected {
        let title = console.paint(STRONG, format_args!("Agent {}", brief(&agent.name)));
        let switches = moments.iter().filter(|it| it.switched).count();
        let changes = count(moments.len(), "moment");
        console.line(format_args!(
            "\n{title}: {changes} of change, {switches} with a new running path"
        ));
        listed(time_spent(&moments, time).into_iter()).for_each(|line| console.line(line));
    }

    console.line(format_args!("\n{}", console.paint(STRONG, "Alerts")));
    if alerts.is_empty() {
        console.line("  none");
    }
    listed(alerts.iter().map(describe)).for_each(|lines| console.line(lines));

    if !errors.is_empty() {
        console.line(format_args!("\n{}", console.paint(STRONG, "Errors")));
    }
    let lines = errors.iter().map(|it| format!("  {:7.2} s  {}", it.time, printable(&it.message)));
    listed(lines).for_each(|line| console.line(line));
}

/// For how long each set of leaves ran, longest first.
fn time_spent(moments: &[Moment], end: f64) -> Vec<String> {
    let ends = moments.iter().skip(1).map(|next| next.time).chain([end]);
    let mut totals = BTreeMap::<&[String], f64>::new();
    for (moment, end) in moments.iter().zip(ends) {
        *totals.entry(&moment.doing).or_default() += (end - moment.time).max(0.0);
    }
    let mut totals: Vec<_> = totals.into_iter().filter(|(doing, _)| !doing.is_empty()).collect();
    totals.sort_by(|a, b| b.1.total_cmp(&a.1));
    totals
        .iter()
        .map(|(doing, time)| format!("  {time:7.2} s  {}", brief(&doing.join(", "))))
        .collect()
}

fn describe(alert: &Alert) -> String {
    let who = match (alert.count, alert.agents.first()) {
        (1, Some(agent)) => brief(&agent.name),
        _ => count(alert.count, "agent"),
    };
    let trouble = match &alert.trouble {
        Trouble::Flapping { first, second, switches } => format!(
            "flapping between {} and {}, with up to {switches} switches a second",
            brief(&first.label),
            brief(&second.label)
        ),
        Trouble::Stuck { at, seconds } => {
            format!("stuck in {} for {seconds:.1} s", brief(&at.label))
        }
    };
    let remedy = match &alert.remedy {
        Remedy::LooserWhile { at, when } => {
            format!(
                "Give {} a `while` that is looser than its `when`, `{}`.",
                brief(&at.label),
                brief(when)
            )
        }
        Remedy::Inertia { at } => format!("Give {} more `inertia`.", brief(&at.label)),
        Remedy::Cooldown { at } => {
            format!("Put {} under a `CooldownGate since=end`.", brief(&at.label))
        }
        Remedy::TimeLimit { at } => {
            format!("If {} is meant to end, put it under a `TimeLimit`.", brief(&at.label))
        }
    };
    format!("  {who}, from {:.2} s: {trouble}\n    {remedy}", alert.since)
}
