//! Replays a take.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::scene::{Action, Take};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Playback {
    pub(super) take: Arc<Take>,
    /// The world's time when it began.
    pub(super) started: f64,
    pub(super) next: usize,
}

impl Playback {
    pub fn new(take: &Take, started: f64) -> Self {
        Self { take: Arc::new(take.clone()), started, next: 0 }
    }

    pub fn is_valid(&self) -> bool {
        self.take.validate_values().is_ok()
    }

    /// The next action, if it is due by the start of a step. Rounding in the time does not put one off.
    pub fn next_due(&mut self, time: f64, step_seconds: f64) -> Option<&Action> {
        let now = time - self.started + 1e-6 * step_seconds;
        let (_, action) = self.take.actions.get(self.next).filter(|(time, _)| *time <= now)?;
        self.next += 1;
        Some(action)
    }
}
