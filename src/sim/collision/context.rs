//! The step context: what every rope and body shares during one step.

use super::obstacle::Obstacles;
use super::wall::Wall;
use crate::math::{BoundingBox, Vec2};
use crate::sim::dynamics::Climate;
use crate::sim::substep::Substep;
use crate::sim::tolerance::{NEGLIGIBLE_ACCELERATION, Scale};

#[derive(Clone, Copy)]
pub struct StepContext<'a> {
    /// When the step starts.
    pub time: f64,
    pub seconds: f64,
    pub gravity: Vec2,
    pub wind: Vec2,
    pub scale: Scale,
    pub self_collision: bool,
    pub walls: [Option<Wall>; 4],
    pub obstacles: &'a Obstacles,
}

impl StepContext<'_> {
    /// An acceleration, in px/s², that is not worth another solve.
    pub fn negligible_acceleration(&self) -> f64 {
        let [min, max] = NEGLIGIBLE_ACCELERATION.map(|limit| self.scale.px(limit));
        (0.01 * self.gravity.y.abs()).clamp(min, max)
    }

    /// The same step for a rope that may have a climate of its own, and whose solver takes no ambient forces.
    pub fn in_climate(&self, climate: Option<Climate>) -> Self {
        let Some(Climate { gravity, wind, .. }) = climate else { return *self };
        Self { gravity: Vec2::new(self.gravity.x, gravity), wind: Vec2::new(wind, 0.0), ..*self }
    }

    /// Whether there is no wall and no obstacle.
    pub fn is_empty(&self) -> bool {
        self.obstacles.list().is_empty() && self.walls.iter().all(Option::is_none)
    }

    /// Whether any wall reaches into the area.
    pub fn wall_near(&self, area: BoundingBox) -> bool {
        self.walls.iter().flatten().any(|wall| wall.reaches(area))
    }
}

/// A part of a step, with all that the step shares.
#[derive(Clone, Copy)]
pub struct When<'a> {
    pub context: &'a StepContext<'a>,
    pub substep: Substep,
}

impl When<'_> {
    /// The world's time when it ends.
    pub fn end_time(self) -> f64 {
        self.context.time + self.substep.to * self.context.seconds
    }
}
