//! What can be done with the level: its walls and obstacles.

use super::storage::{Space, check_room};
use crate::math::Pose;
use crate::scene::{MAX_OBSTACLES, ObstacleId, Shape, Walls};
use crate::sim::collision::Obstacle;
use crate::sim::error::SimError;
use crate::sim::tolerance::{FLATNESS, Scale};

impl Space {
    pub fn walls(&self) -> Walls {
        self.walls
    }

    pub fn set_walls(&mut self, walls: Walls) -> Result<(), SimError> {
        let [floor, ceiling] = [walls.floor, walls.ceiling].map(|y| y.map(|y| y * self.down));
        Walls { floor, ceiling, ..walls }.validate().map_err(|fault| fault.under("walls"))?;
        if std::mem::replace(&mut self.walls, walls) != walls {
            self.wake_all();
        }
        Ok(())
    }

    /// The shape must be valid.
    pub fn add_obstacle(&mut self, shape: &Shape, pose: Pose) -> Result<ObstacleId, SimError> {
        check_room("obstacles", self.obstacles.list().len(), MAX_OBSTACLES)?;
        let id = ObstacleId::new(self.next_ids.obstacle);
        self.insert_obstacle(id, shape, pose);
        Ok(id)
    }

    /// Adds an obstacle under an id that has not been used.
    pub fn insert_obstacle(&mut self, id: ObstacleId, shape: &Shape, pose: Pose) {
        self.obstacles.list_mut().insert(Obstacle::new(id, shape, pose, Scale::of(&self.physics).px(FLATNESS)));
        self.next_ids.obstacle = id.get().saturating_add(1);
        self.wake_all();
    }

    /// Sweeps an obstacle to a pose during the next step, pushing things out of its way.
    pub fn move_obstacle(&mut self, obstacle: ObstacleId, to: Pose) {
        self.obstacles.send(obstacle, to, false);
    }

    /// Puts an obstacle at a pose for the next step, without sweeping through what lies between.
    pub fn teleport_obstacle(&mut self, obstacle: ObstacleId, to: Pose) {
        self.obstacles.send(obstacle, to, true);
    }

    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), SimError> {
        self.obstacles.list_mut().remove(obstacle).ok_or(SimError::NoSuchObstacle(obstacle))?;
        self.wake_all();
        Ok(())
    }
}
