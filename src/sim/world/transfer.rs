//! What the Godot add-on needs of a world beyond its public calls. Its ropes come and go one at a time.

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::{AnchorId, ObstacleId, Rope, RopeId};
use crate::sim::error::{SimError, sane_point};

impl World {
    /// As [`World::add_rope`], with some nodes brought to the points that will hold them, as a preset's are.
    pub(crate) fn add_held_rope(&mut self, rope: &Rope, holds: &[(usize, Vec2)]) -> Result<RopeId, SimError> {
        holds.iter().try_for_each(|&(_, at)| sane_point("holder", at).map(drop))?;
        let id = self.space.add_rope(rope)?;
        let holds = holds.iter().filter(|(node, _)| *node < rope.node_count());
        self.space.bring_ropes_to(holds.map(|&(node, at)| (id.node(node), at)).collect());
        if rope.nodes.is_some() {
            self.space.drape(id, &rope.path, &rope.spacing);
        }
        Ok(id)
    }

    /// Resizes every link of a new rope alike, so that the whole has this length at rest.
    pub(crate) fn set_rest_length(&mut self, rope: RopeId, length: f64) -> Result<(), SimError> {
        self.space.set_rest_length(rope, length)
    }

    /// Adds a rope that moves as one in another world does. Nothing that holds it comes along.
    pub(crate) fn add_copy_of(&mut self, other: &Self, rope: RopeId, offset: Vec2) -> Result<RopeId, SimError> {
        self.space.add_copy_of(&other.space, rope, offset)
    }

    pub(crate) fn drives_anchor(&self, anchor: AnchorId) -> bool {
        self.controls.guides.drives_anchor(anchor)
    }

    pub(crate) fn drives_obstacle(&self, obstacle: ObstacleId) -> bool {
        self.controls.guides.drives_obstacle(obstacle)
    }

    pub(crate) fn drives_head(&self, rope: RopeId) -> bool {
        self.controls.guides.leads(rope)
    }
}
