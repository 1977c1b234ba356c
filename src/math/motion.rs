//! Where things are, and how they move within a step.

use serde::{Deserialize, Serialize};

use super::vec2::Vec2;

/// A straight move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Track {
    pub from: Vec2,
    pub to: Vec2,
}

impl Track {
    pub fn still(at: Vec2) -> Self {
        Self { from: at, to: at }
    }

    pub fn at(self, time: f64) -> Vec2 {
        self.from.lerp(self.to, time)
    }

    pub fn travel(self) -> Vec2 {
        self.to - self.from
    }

    /// The stretch of this move between two times.
    pub fn between(self, from: f64, to: f64) -> Self {
        Self { from: self.at(from), to: self.at(to) }
    }

    /// This move relative to another.
    pub fn seen_from(self, other: Self) -> Self {
        Self { from: self.from - other.from, to: self.to - other.to }
    }
}

/// A position and an angle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Vec2,
    /// Degrees.
    pub angle: f64,
}

impl Pose {
    /// Part of the way to another pose, turning the short way round.
    pub fn toward(self, other: Self, share: f64) -> Self {
        if share == 1.0 || self == other {
            return other;
        }
        let turn = (other.angle - self.angle + 180.0).rem_euclid(360.0) - 180.0;
        Self { at: self.at.lerp(other.at, share), angle: self.angle + turn * share }
    }
}
