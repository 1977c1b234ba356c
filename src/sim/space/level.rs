//! The level: its walls and obstacles, and the direction of gravity.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::scene::{ObstacleId, Walls};
use crate::sim::collision::{Obstacle, Obstacles, Zones};
use crate::sim::error::SimError;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    /// 1 where y points down, and −1 where it points up.
    pub down: f64,
    /// Gravity is off, whatever the tuning says.
    pub(super) weightless: bool,
    pub walls: Walls,
    /// The solid ones, and the soft ones, which the solver never sees. They share one run of ids.
    pub obstacles: Obstacles,
    pub soft: Obstacles,
    pub zones: Arc<Zones>,
    /// The y from which heights count when there is no floor.
    pub(super) datum: f64,
}

impl Level {
    pub fn new(walls: Walls, down: f64) -> Self {
        Self {
            down,
            weightless: false,
            walls,
            obstacles: Obstacles::default(),
            soft: Obstacles::default(),
            zones: Arc::default(),
            datum: 0.0,
        }
    }

    /// The y from which heights count.
    pub fn ground_level(&self) -> f64 {
        self.walls.floor.unwrap_or(self.datum)
    }

    pub fn obstacle(&self, obstacle: ObstacleId) -> Result<&Obstacle, SimError> {
        let found = self.obstacles.list().find(obstacle).or_else(|| self.soft.list().find(obstacle));
        found.ok_or(SimError::NoSuchObstacle(obstacle))
    }

    pub fn is_soft(&self, obstacle: ObstacleId) -> bool {
        self.soft.list().find(obstacle).is_some()
    }

    pub fn obstacles_mut(&mut self, soft: bool) -> &mut Obstacles {
        if soft { &mut self.soft } else { &mut self.obstacles }
    }

    /// The obstacles that have this one among them, if any do.
    pub fn obstacles_with(&mut self, obstacle: ObstacleId) -> &mut Obstacles {
        self.obstacles_mut(self.is_soft(obstacle))
    }

    /// Solid and soft, oldest first.
    pub fn all_obstacles(&self) -> impl Iterator<Item = &Obstacle> + Clone {
        let mut lists = [&self.obstacles, &self.soft].map(|it| it.list().iter().peekable());
        std::iter::from_fn(move || match lists.each_mut().map(|list| list.peek().map(|obstacle| obstacle.id)) {
            [Some(solid), Some(soft)] if soft < solid => lists[1].next(),
            _ => lists[0].next().or_else(|| lists[1].next()),
        })
    }

    /// Makes the broad phases match their lists, for a search between steps.
    pub fn index(&mut self) {
        self.obstacles.index();
        self.soft.index();
    }
}
