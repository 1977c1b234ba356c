//! Ropes and obstacles together, at a fixed step rate.

use super::obstacle::Obstacle;
use super::rope::Rope;

/// Ropes and the obstacles that they meet. Add to either list, or take from it, between steps.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub ropes: Vec<Rope>,
    pub obstacles: Vec<Obstacle>,
    pub step_hz: f64,
    pub steps: f64,
    /// For smooth drawing, go this share of the way from `last_x` to `x`.
    pub blend: f64,
}

impl World {
    pub fn new(steps_a_second: f64) -> Self {
        Self { step_hz: steps_a_second, ..Self::default() }
    }

    /// Takes the steps that fit in a frame, or in its first quarter of a second.
    pub fn advance(&mut self, seconds: f64) {
        self.blend += seconds.clamp(0.0, 0.25) * self.step_hz;
        while self.blend > 0.999999 {
            self.step();
            self.blend = (self.blend - 1.0).max(0.0);
        }
    }

    pub fn step(&mut self) {
        for rope in &mut self.ropes {
            rope.step(1.0 / self.step_hz, self.steps / self.step_hz, &self.obstacles);
        }
        for obstacle in &mut self.obstacles {
            if obstacle.travel > 0.0 {
                obstacle.stop();
            }
        }
        self.steps += 1.0;
    }
}
