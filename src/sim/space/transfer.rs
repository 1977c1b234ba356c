//! Starting a rope part of the way through its life.

use super::storage::Space;
use crate::math::Vec2;
use crate::scene::{self, MAX_COORDINATE, RopeId};
use crate::sim::dynamics::Node;
use crate::sim::error::{SimError, within};

impl Space {
    /// Adds a rope with the shape, speed, tears, material, length and forces of one in another space, moved by an offset.
    pub fn add_copy_of(&mut self, space: &Self, original: RopeId, offset: Vec2) -> Result<RopeId, SimError> {
        let other = space.rope(original)?;
        let id = self.add_rope(&scene::Rope {
            breaks: (0..other.links.len()).filter(|&link| !other.is_linked(link)).collect(),
            physics: other.physics.material(),
            ..scene::Rope::along(other.nodes.iter().map(|node| node.at + offset))
        })?;
        let rope = self.rope_mut(id)?;
        rope.nodes.iter_mut().zip(&other.nodes).for_each(|(node, old)| *node = Node::new(node.at, old.velocity));
        (rope.reel, rope.spool) = (other.reel, other.spool);
        rope.measure_links();
        self.weigh_rope(id);
        self.forces.copy_from(&space.forces, original, id);
        Ok(id)
    }

    /// Resizes every link of a new rope alike, so that the whole has this length at rest.
    pub fn set_rest_length(&mut self, id: RopeId, length: f64) -> Result<(), SimError> {
        let (length, rope) = (within("length", length, 0.0, MAX_COORDINATE)?, self.rope_mut(id)?);
        let tuned = rope.physics.spring_equilibrium * rope.links.len() as f64;
        if tuned > 0.0 {
            (rope.reel.scale, rope.reel.scale_before) = (length / tuned, length / tuned);
            rope.measure_links();
        }
        Ok(())
    }
}
