//! Replays a take.

use std::sync::Arc;

use crate::scene::{Action, Take};
use crate::sim::saved::Playback;

impl Playback {
    pub fn new(take: &Take, start_time: f64) -> Self {
        Self { take: Arc::new(take.clone()), start_time, actions_done: 0 }
    }

    pub fn is_valid(&self) -> bool {
        self.take.validate_values().is_ok()
    }

    /// The next action, if it is due by the start of a step. Rounding in the time does not put one off.
    pub fn next_due(&mut self, time: f64, step_seconds: f64) -> Option<&Action> {
        let now = time - self.start_time + 1e-6 * step_seconds;
        let (_, action) = self.take.actions.get(self.actions_done).filter(|(time, _)| *time <= now)?;
        self.actions_done += 1;
        Some(action)
    }
}
