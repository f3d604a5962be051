//! What a hero costs in a crowd.

use std::time::{Duration, Instant};

use arbory_hero::{Army, Mind};
use indicatif::HumanCount;

use super::Fallible;
use super::canvas::BOLD;
use crate::console::Console;
use crate::words::count;

const HEROES: usize = 100_000;
/// One whole interval of the decision tree.
const MOST_FRAMES: u32 = 90;
/// Slow machines and debug builds stop after this long, with fewer frames.
const BUDGET: Duration = Duration::from_millis(if cfg!(debug_assertions) { 2_000 } else { 1_000 });

/// Ticks the crowd, and prints the measurements.
pub fn measure(mind: Mind, console: &mut Console) -> Fallible<()> {
    console
        .line(console.paint(BOLD, format!("{} heroes on one thread", HumanCount(HEROES as u64))));
    console.flush();
    let mut army = Army::new(mind, HEROES)?;
    let (mut frames, mut sensing, mut ticking) = (0, Duration::ZERO, Duration::ZERO);
    while frames < MOST_FRAMES && sensing + ticking < BUDGET {
        let start = Instant::now();
        army.sense()?;
        let sensed = Instant::now();
        army.tick()?;
        ticking += sensed.elapsed();
        sensing += sensed - start;
        frames += 1;
    }
    for (work, total) in [("trees and their actions", ticking), ("writing the blackboard", sensing)]
    {
        let seconds = total.as_secs_f64() / f64::from(frames);
        let (frame, hero) = (seconds * 1e3, seconds * 1e9 / HEROES as f64);
        console.line(format_args!("  {work:<23} {frame:>7.2} ms a frame {hero:>6.0} ns a hero"));
    }
    console.line(format_args!("  Each is the mean of {}.", count(frames, "frame")));
    if cfg!(debug_assertions) {
        console.line("  This is a debug build. One made with --release is many times faster.");
    }
    Ok(())
}
