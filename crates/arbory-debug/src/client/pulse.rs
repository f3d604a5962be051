//! Whether a game that is still connected is getting anywhere.

use std::time::{Duration, Instant};

use crate::protocol::GameStatus;

/// Longer than any frame of a game that can be played.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Pulse {
    last_beat: Instant,
    frame: Option<String>,
}

impl Pulse {
    pub fn new(now: Instant) -> Self {
        Self { last_beat: now, frame: None }
    }

    /// A running game must run frames. A paused one need only answer.
    pub fn hear(&mut self, status: &GameStatus, now: Instant) {
        if self.frame.replace(status.frame.clone()) != self.frame || status.paused {
            self.last_beat = now;
        }
    }

    pub fn has_stopped(&self, now: Instant) -> bool {
        now.saturating_duration_since(self.last_beat) > PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Link;

    #[test]
    fn a_game_has_stopped_if_it_runs_no_frames_or_is_silent_in_a_pause() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let (mut pulse, mut status) =
            (Pulse::new(start), GameStatus::blank("game".into(), Link::Live));
        assert!(pulse.has_stopped(at(3)), "it never answered");
        pulse.hear(&status, at(3));
        assert!(!pulse.has_stopped(at(4)));
        pulse.hear(&status, at(6));
        assert!(pulse.has_stopped(at(6)), "it answers, and stays at one frame");
        status.frame = "1".into();
        pulse.hear(&status, at(7));
        assert!(!pulse.has_stopped(at(8)));
        status.paused = true;
        pulse.hear(&status, at(20));
        assert!(!pulse.has_stopped(at(21)) && pulse.has_stopped(at(23)));
    }
}
