//! What a game can do with walls, anchors, weights and obstacles.

use super::World;
use super::holds::{Ball, Hook};
use crate::math::Vec2;
use crate::scene::{Invalid, MAX_OBSTACLES, MAX_PARTS, Obstacle, Walls, Weight};
use crate::sim::error::{sane, sane_point};
use crate::sim::solid::{Pose, Solid};
use crate::sim::strand::{Node, Owner, Strand};
use crate::sim::{AnchorId, NodeId, ObstacleId, SimError, WeightId};

fn check_room(things: &str, count: usize, limit: usize) -> Result<(), SimError> {
    if count < limit {
        Ok(())
    } else {
        Err(Invalid::new(format!("are at their limit of {limit}")).under(things).into())
    }
}

impl World {
    /// The edges of the world.
    pub fn walls(&self) -> Walls {
        self.walls
    }

    /// Replaces the edges of the world. Whatever is left outside is eased back in.
    pub fn set_walls(&mut self, walls: Walls) -> Result<(), SimError> {
        let [floor, ceiling] = [walls.floor, walls.ceiling].map(|y| y.map(|y| y * self.down));
        Walls { floor, ceiling, ..walls }.validate().map_err(|fault| fault.under("walls"))?;
        if std::mem::replace(&mut self.walls, walls) != walls {
            self.wake_all();
        }
        Ok(())
    }

    /// Adds an anchor. The node that it holds comes to it in the next step.
    pub fn add_anchor(&mut self, at: impl Into<Vec2>, holds: Option<NodeId>) -> Result<AnchorId, SimError> {
        let at = sane_point("at", at)?;
        check_room("anchors", self.hooks.len(), MAX_PARTS)?;
        holds.map(|node| self.strand_with(node).map(Strand::disturb)).transpose()?;
        Ok(AnchorId::new(self.hooks.add(Hook::new(at, holds, None))))
    }

    /// Sends an anchor to a point during the next step or frame, and stops its driver if it has one.
    pub fn move_anchor(&mut self, anchor: AnchorId, to: impl Into<Vec2>) -> Result<(), SimError> {
        let to = sane_point("to", to)?;
        let hook = self.hooks.find_mut(anchor.get()).ok_or(SimError::NoSuchAnchor(anchor))?;
        (hook.goal, hook.mover) = (to, None);
        Ok(())
    }

    /// Removes an anchor, which lets its node go.
    pub fn remove_anchor(&mut self, anchor: AnchorId) -> Result<(), SimError> {
        let hook = self.hooks.remove(anchor.get()).ok_or(SimError::NoSuchAnchor(anchor))?;
        hook.holds.map_or(Ok(()), |node| self.strand_with(node).map(Strand::disturb))
    }

    /// Hangs a weight, in kg and px, on a node.
    pub fn add_weight(&mut self, mass: f64, radius: f64, holds: NodeId) -> Result<WeightId, SimError> {
        self.check_weight(&Weight::loose(mass, radius, Vec2::ZERO))?;
        self.strand_with(holds)?.disturb();
        let weight = WeightId::new(self.balls.add(Ball::new(mass, radius, Some(holds))));
        self.reweigh(Some(Owner::Rope(holds.rope)));
        Ok(weight)
    }

    /// Adds a weight, in kg and px, that falls, bounces and rests on ropes.
    pub fn add_loose_weight(&mut self, mass: f64, radius: f64, at: impl Into<Vec2>) -> Result<WeightId, SimError> {
        let at = at.into();
        self.check_weight(&Weight::loose(mass, radius, at))?;
        let weight = WeightId::new(self.balls.add(Ball::new(mass, radius, None)));
        self.put_loose(Owner::Weight(weight), Node::new(at, Vec2::ZERO));
        self.reweigh(Some(Owner::Weight(weight)));
        Ok(weight)
    }

    fn check_weight(&self, weight: &Weight) -> Result<(), SimError> {
        weight.validate().map_err(|fault| fault.under("weight"))?;
        check_room("weights", self.balls.len(), MAX_PARTS)
    }

    /// Removes a weight.
    pub fn remove_weight(&mut self, weight: WeightId) -> Result<(), SimError> {
        let ball = self.balls.remove(weight.get()).ok_or(SimError::NoSuchWeight(weight))?;
        self.take_strand(Owner::Weight(weight));
        if let Some(held) = ball.holds {
            self.strand_with(held)?.disturb();
            self.reweigh(Some(Owner::Rope(held.rope)));
        }
        Ok(())
    }

    /// Adds an obstacle. Whatever it covers is eased out by the nearest side.
    pub fn add_obstacle(&mut self, obstacle: &Obstacle) -> Result<ObstacleId, SimError> {
        obstacle.validate().map_err(|fault| fault.under("obstacle"))?;
        check_room("obstacles", self.solids.list().len(), MAX_OBSTACLES)?;
        let solid = Solid::new(obstacle, self.time());
        self.wake_all();
        Ok(ObstacleId::new(self.solids.list_mut().add(solid)))
    }

    /// Sweeps an obstacle to a position and an angle in degrees during the next step or frame, pushing
    /// ropes out of its way. It stops its driver if it has one.
    pub fn move_obstacle(&mut self, obstacle: ObstacleId, to: impl Into<Vec2>, angle: f64) -> Result<(), SimError> {
        let goal = Pose { at: sane_point("to", to)?, angle: sane("angle", angle)? };
        if self.solids.send(obstacle.get(), goal) { Ok(()) } else { Err(SimError::NoSuchObstacle(obstacle)) }
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), SimError> {
        self.solids.list_mut().remove(obstacle.get()).ok_or(SimError::NoSuchObstacle(obstacle))?;
        self.wake_all();
        Ok(())
    }
}
