//! The timed actions that every variant plays.

use super::INSTANT;
use crate::scene::{Action, Take};

pub type Cue = (f64, Action);

/// Cues keep their numbers when older ones are forgotten.
#[derive(Clone, Default)]
pub struct Script {
    forgotten: usize,
    cues: Vec<Cue>,
}

impl Script {
    pub fn of(take: &Take) -> Self {
        Self { forgotten: 0, cues: take.actions.clone() }
    }

    pub fn len(&self) -> usize {
        self.cues.len()
    }

    pub fn push(&mut self, time: f64, action: Action) {
        self.cues.push((time, action));
    }

    /// The cues from number `next` on that act before a step that starts at `time`.
    pub fn due(&self, next: usize, time: f64) -> &[Cue] {
        let rest = self.cues.get(next.saturating_sub(self.forgotten)..).unwrap_or_default();
        &rest[..rest.partition_point(|cue| cue.0 <= time + INSTANT)]
    }

    pub fn has_future(&self, time: f64) -> bool {
        self.cues.last().is_some_and(|cue| cue.0 >= time - INSTANT)
    }

    /// Ends the script at a time. Gives what is left of it, and what was cut off.
    pub fn split_off(&mut self, time: f64) -> (&[Cue], Vec<Cue>) {
        let future = self.cues.split_off(self.cues.partition_point(|cue| cue.0 < time - INSTANT));
        (&self.cues, future)
    }

    pub fn forget_before(&mut self, cue: usize) {
        let count = cue.saturating_sub(self.forgotten).min(self.cues.len());
        self.cues.drain(..count);
        self.forgotten += count;
    }
}
