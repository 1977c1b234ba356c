//! The wind at a place and a time. The shape of its gusts is in the `Portable` solver, which games copy.

use super::portable::Tuning;
use crate::math::Vec2;
use crate::params::Physics;

/// The air of a whole world at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Air {
    wind: f64,
    gust: f64,
    /// Turns a place into gust sizes, downwind and downward.
    per_pixel: Vec2,
    /// The time in `gust_seconds`.
    age: f64,
}

impl Air {
    /// `down` is 1 where y points down, and −1 where it points up.
    pub fn new(physics: &Physics, down: f64, time: f64) -> Self {
        let downwind = if physics.wind < 0.0 { -1.0 } else { 1.0 };
        let per_pixel = Vec2::new(downwind, down) / physics.gust_size;
        Self { wind: physics.wind, gust: physics.gust, per_pixel, age: time / physics.gust_seconds }
    }

    #[inline]
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        let (x, y) = (point.x * self.per_pixel.x, point.y * self.per_pixel.y);
        Vec2::new(self.wind + self.gust * Tuning::gust_at(x, y, self.age), 0.0)
    }
}
