//! Matches the nodes of a scene to the things that a preset or a saved game has already put in the world.
//!
//! Godot keeps points in 32 bits, so a world that was built from nodes would not have the bits of `ropelab run`.
//! Instead it is built whole, and a node that asks for something like a thing in it gets that thing.
//! What no node claims has been deleted from the scene, and is removed.

use std::collections::BTreeSet;

use crate::math::Vec2;
use crate::scene::{AnchorId, ObstacleId, RopeId, WeightId, ZoneId};
use crate::sim::{SimError, World};

/// Whether two points differ by no more than rounding to 32 bits, in a level of any usual size.
pub fn is_near(a: Vec2, b: Vec2) -> bool {
    a.distance(b) <= 0.02 + 1e-6 * a.length()
}

pub fn are_near(a: &[Vec2], b: &[Vec2]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| is_near(a, b))
}

/// Whether two numbers differ by no more than a trip through a scene file.
pub fn is_same(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-7 * a.abs().min(b.abs())
}

/// Takes the first id that passes a test out of a set.
pub fn claim<Id: Copy + Ord>(unclaimed: &mut BTreeSet<Id>, test: impl Fn(Id) -> bool) -> Option<Id> {
    let id = unclaimed.iter().copied().find(|&id| test(id))?;
    unclaimed.take(&id)
}

#[derive(Default)]
pub struct Unclaimed {
    pub ropes: BTreeSet<RopeId>,
    pub anchors: BTreeSet<AnchorId>,
    pub weights: BTreeSet<WeightId>,
    pub obstacles: BTreeSet<ObstacleId>,
    pub zones: BTreeSet<ZoneId>,
}

impl Unclaimed {
    /// Everything but the `hooks`, which have no node to claim them.
    pub fn all_of(world: &World, hooks: &[AnchorId]) -> Self {
        Self {
            ropes: world.ropes().map(|rope| rope.id()).collect(),
            anchors: world.anchors().map(|anchor| anchor.id).filter(|id| !hooks.contains(id)).collect(),
            weights: world.weights().map(|weight| weight.id).collect(),
            obstacles: world.obstacles().map(|obstacle| obstacle.id).collect(),
            zones: world.zones().map(|(id, _)| id).collect(),
        }
    }

    pub fn remove_from(self, world: &mut World) -> Result<(), SimError> {
        self.anchors.into_iter().try_for_each(|anchor| world.remove_anchor(anchor))?;
        self.weights.into_iter().try_for_each(|weight| world.remove_weight(weight))?;
        self.obstacles.into_iter().try_for_each(|obstacle| world.remove_obstacle(obstacle))?;
        self.zones.into_iter().try_for_each(|zone| world.remove_zone(zone))?;
        self.ropes.into_iter().try_for_each(|rope| world.remove_rope(rope))
    }
}
