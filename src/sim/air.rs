//! The wind at a place and a time.
//!
//! A gust is the mean of three waves that travel downwind. Their lengths have no common measure, so the pattern
//! does not visibly repeat, and each leans its own way, so the wind also differs with height.

use crate::math::Vec2;
use crate::params::Physics;

/// For each wave: its cycles in one `gust_size` along x and along y, its cycles in one `gust_seconds`, and its phase.
const WAVES: [[f64; 4]; 3] = [[1.0, 0.13, 1.0, 0.0], [0.61, -0.21, 0.53, 0.37], [0.23, 0.08, 0.29, 0.71]];
/// Adding this and taking it away again rounds a number to a whole one. It is 1.5 × 2⁵².
const ROUNDER: f64 = 6_755_399_441_055_744.0;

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
        let [a, b, c] = WAVES.map(|[along, down, rate, phase]| wave(x * along + y * down - self.age * rate + phase));
        Vec2::new(self.wind + self.gust * ((a + b + c) * (1.0 / 3.0)), 0.0)
    }
}

/// Close to a sine of period 1, made of two parabolas.
#[inline]
fn wave(cycles: f64) -> f64 {
    let part = cycles - ((cycles + ROUNDER) - ROUNDER);
    8.0 * part * (1.0 - 2.0 * part.abs())
}
