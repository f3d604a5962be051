//! An act in plain lines.

use arbory_hero::Mind;

use super::act::Act;
use super::canvas::{BOLD, branch_style};
use crate::console::Console;

/// The flat tree takes hundreds of turns, and a few show the pattern.
const TURNS_SHOWN: usize = 7;

/// Prints what happened in a finished act.
pub fn tell(act: &Act, console: &mut Console) {
    let (shown, rest) = act.turns.split_at(act.turns.len().min(TURNS_SHOWN));
    let turns = shown.iter().map(|turn| {
        let branch = console.paint(branch_style(&turn.branch), format!("{:<6}", turn.branch));
        (turn.time, format!("{branch}  with the orc {:.2} away", turn.orc_distance))
    });
    let mut events: Vec<_> = turns.collect();
    events.extend(act.goblin_fell.map(|time| (time, "the goblin falls".to_owned())));
    events.sort_by_key(|(time, _)| *time);

    console.line(console.paint(BOLD, act.title()));
    for (time, event) in events {
        console.line(format_args!("{:>6.2} s  {event}", time.as_secs_f32()));
    }
    if let [first, .., last] = rest {
        let (changes, frames) = (rest.len(), last.frame - first.frame + 1);
        console.line(format_args!("{:10}and {changes} more changes in {frames} frames", ""));
    }
    if act.game.mind() != Mind::Player {
        console.line(format_args!("switches: {}", act.game.switches()));
    }
    if act.game.mind() == Mind::Flat {
        console.line("He dithers at the edge of the orc's sight. `arbory demo` shows a cure.");
    }
    console.line("");
}
