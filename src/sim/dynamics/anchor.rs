//! An anchor: a point that moves exactly to its goal, whatever the forces.

use serde::{Deserialize, Serialize};

use super::store::Identified;
use crate::math::Vec2;
use crate::scene::{AnchorId, NodeId};
use crate::sim::saved::Mount;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Anchor {
    pub id: AnchorId,
    pub at: Vec2,
    /// The position at the start of the latest step.
    pub step_start: Vec2,
    /// The position at the end of the next step.
    pub goal: Vec2,
    pub holds: Option<NodeId>,
    pub mount: Mount,
    /// The angle at the start of the latest step, and at the end of the next.
    pub angle_before: f64,
    pub goal_angle: f64,
    /// It has just been flipped or teleported, so its rope is given the whole of its next move.
    pub jumps: bool,
}

impl Anchor {
    pub fn new(id: AnchorId, at: Vec2, mount: Mount) -> Self {
        let (angle_before, goal_angle) = (mount.angle, mount.angle);
        Self { id, at, step_start: at, goal: at, holds: None, mount, angle_before, goal_angle, jumps: false }
    }

    pub fn shift(&mut self, offset: Vec2) {
        (self.at, self.step_start, self.goal) = (self.at + offset, self.step_start + offset, self.goal + offset);
    }
}

impl Identified for Anchor {
    type Id = AnchorId;

    fn id(&self) -> AnchorId {
        self.id
    }

    fn likely_place(id: AnchorId) -> usize {
        id.get() as usize
    }
}
