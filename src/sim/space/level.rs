//! The level: its walls and obstacles, and the direction of gravity.

use serde::{Deserialize, Serialize};

use crate::scene::{ObstacleId, Walls};
use crate::sim::collision::{Obstacle, Obstacles};
use crate::sim::error::SimError;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    /// 1 where y points down, and −1 where it points up.
    pub down: f64,
    /// Gravity is off, whatever the tuning says.
    pub(super) weightless: bool,
    pub walls: Walls,
    pub obstacles: Obstacles,
    /// The y from which heights count when there is no floor.
    pub(super) datum: f64,
}

impl Level {
    pub fn new(walls: Walls, down: f64) -> Self {
        Self { down, weightless: false, walls, obstacles: Obstacles::default(), datum: 0.0 }
    }

    /// The y from which heights count.
    pub fn ground_level(&self) -> f64 {
        self.walls.floor.unwrap_or(self.datum)
    }

    pub fn obstacle(&self, obstacle: ObstacleId) -> Result<&Obstacle, SimError> {
        self.obstacles.list().find(obstacle).ok_or(SimError::NoSuchObstacle(obstacle))
    }
}
