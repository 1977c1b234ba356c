//! The calls for walls, anchors, weights and obstacles.

use super::stepping::World;
use crate::math::{Pose, Vec2};
use crate::scene::{AnchorId, MAX_OBSTACLES, MAX_PARTS, NodeId, Obstacle, ObstacleId, Walls, Weight, WeightId};
use crate::sim::control::Guides;
use crate::sim::dynamics::{BodyId, Holder};
use crate::sim::error::{SimError, check_room, sane, sane_point};
use crate::sim::saved::Mount;

impl World {
    /// The edges of the world.
    pub fn walls(&self) -> Walls {
        self.space.level.walls
    }

    /// Replaces the edges of the world. Whatever is left outside is eased back in.
    pub fn set_walls(&mut self, walls: Walls) -> Result<(), SimError> {
        let [floor, ceiling] = [walls.floor, walls.ceiling].map(|y| y.map(|y| y * self.space.level.down));
        Walls { floor, ceiling, ..walls }.validate().map_err(|fault| fault.under("walls"))?;
        if std::mem::replace(&mut self.space.level.walls, walls) != walls {
            self.space.objects.wake_all();
        }
        Ok(())
    }

    /// Adds an anchor. The node that it holds comes to it in the next step.
    pub fn add_anchor(&mut self, at: impl Into<Vec2>, holds: Option<NodeId>) -> Result<AnchorId, SimError> {
        let (id, at) = (AnchorId::new(self.space.next_ids.anchor), sane_point("at", at)?);
        check_room("anchors", self.space.objects.anchors.len(), MAX_PARTS)?;
        self.space.insert_anchor(id, at, Mount::default(), holds)?;
        Ok(id)
    }

    /// Says where an anchor is at the end of the next step or frame, and stops its driver if it has one.
    pub fn move_anchor(&mut self, anchor: AnchorId, to: impl Into<Vec2>) -> Result<(), SimError> {
        let to = sane_point("to", to)?;
        let (guides, moved) = (&mut self.controls.guides, self.space.objects.anchor(anchor)?);
        let last_sent = guides.anchor_goal(anchor).unwrap_or(moved.at);
        guides.send_anchor(moved, to);
        if self.space.objects.respawn_anchor(anchor, last_sent, to) {
            guides.skip_to_goal(anchor);
        }
        self.drawing.move_anchor(&self.space, anchor, to);
        Ok(())
    }

    /// Removes an anchor, which lets its node go.
    pub fn remove_anchor(&mut self, anchor: AnchorId) -> Result<(), SimError> {
        self.controls.guides.forget_anchor(anchor);
        self.space.objects.detach(Holder::Anchor(anchor));
        self.space.objects.anchors.remove(anchor).map(drop).ok_or(SimError::NoSuchAnchor(anchor))
    }

    /// Hangs a weight, in kg and px, on a node.
    pub fn add_weight(&mut self, mass: f64, radius: f64, holds: NodeId) -> Result<WeightId, SimError> {
        self.add_listed_weight(&Weight::loose(mass, radius, Vec2::ZERO), Some(holds))
    }

    /// Adds a weight, in kg and px, that falls, bounces and rests on ropes.
    pub fn add_loose_weight(&mut self, mass: f64, radius: f64, at: impl Into<Vec2>) -> Result<WeightId, SimError> {
        self.add_listed_weight(&Weight::loose(mass, radius, at), None)
    }

    pub(crate) fn add_listed_weight(&mut self, weight: &Weight, holds: Option<NodeId>) -> Result<WeightId, SimError> {
        weight.validate().map_err(|fault| fault.under("weight"))?;
        let weights = self.space.objects.bodies.partition_point(|body| matches!(body.id, BodyId::Weight(_)));
        check_room("weights", weights, MAX_PARTS)?;
        let id = WeightId::new(self.space.next_ids.weight);
        self.space.insert_weight(id, weight, holds).map(|()| id)
    }

    /// Removes a weight.
    pub fn remove_weight(&mut self, weight: WeightId) -> Result<(), SimError> {
        let objects = &mut self.space.objects;
        let held = objects.detach(Holder::Body(BodyId::Weight(weight)));
        objects.bodies.remove(BodyId::Weight(weight)).ok_or(SimError::NoSuchWeight(weight))?;
        match held {
            Some(held) => objects.weigh_rope(held.rope),
            None => objects.wake_all(),
        }
        Ok(())
    }

    /// Adds an obstacle. Whatever it covers is eased out by the nearest side.
    pub fn add_obstacle(&mut self, obstacle: &Obstacle) -> Result<ObstacleId, SimError> {
        obstacle.validate().map_err(|fault| fault.under("obstacle"))?;
        let (pose, driver, time) =
            (Pose { at: obstacle.at, angle: obstacle.angle }, obstacle.driver.as_ref(), self.time());
        check_room(
            "obstacles",
            self.space.level.obstacles.list().len() + self.space.level.soft.list().len(),
            MAX_OBSTACLES,
        )?;
        let id = ObstacleId::new(self.space.next_ids.obstacle);
        self.space.insert_obstacle(id, &obstacle.shape, Guides::start_of(driver, pose, time), obstacle.soft);
        driver.inspect(|driver| self.controls.guides.drive_obstacle(id, driver, pose, time));
        Ok(id)
    }

    /// Sweeps an obstacle to a position and an angle in degrees during the next step or frame, pushing
    /// ropes out of its way. It stops its driver if it has one.
    pub fn move_obstacle(&mut self, obstacle: ObstacleId, to: impl Into<Vec2>, angle: f64) -> Result<(), SimError> {
        let goal = Pose { at: sane_point("to", to)?, angle: sane("angle", angle)? };
        self.controls.guides.send_obstacle(obstacle, self.space.level.obstacle(obstacle)?.pose, goal);
        Ok(())
    }

    /// Makes an obstacle soft, so that it brushes ropes aside and lets them slip past, or solid again.
    pub fn set_obstacle_soft(&mut self, obstacle: ObstacleId, soft: bool) -> Result<(), SimError> {
        let level = &mut self.space.level;
        level.obstacle(obstacle)?;
        if level.is_soft(obstacle) != soft {
            let moved = level.obstacles_mut(!soft).list_mut().remove(obstacle);
            moved.into_iter().for_each(|moved| level.obstacles_mut(soft).list_mut().insert(moved));
            self.space.objects.wake_all();
        }
        Ok(())
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), SimError> {
        self.controls.guides.forget_obstacle(obstacle);
        let removed = self.space.level.obstacles_with(obstacle).list_mut().remove(obstacle);
        self.space.objects.wake_near(removed.ok_or(SimError::NoSuchObstacle(obstacle))?.swept);
        Ok(())
    }
}
