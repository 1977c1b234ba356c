//! Private calls for the Godot add-on, whose ropes come and go one at a time.

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::{AnchorId, MAX_COORDINATE, ObstacleId, Rope, RopeId};
use crate::sim::dynamics::Node;
use crate::sim::error::{SimError, sane_point, within};

impl World {
    /// As [`World::add_rope`], with some nodes brought to the points that will hold them, as a preset's are.
    pub(crate) fn add_held_rope(&mut self, rope: &Rope, holds: &[(usize, Vec2)]) -> Result<RopeId, SimError> {
        holds.iter().try_for_each(|&(_, at)| sane_point("holder", at).map(drop))?;
        let id = self.add_bare_rope(rope)?;
        let holds = holds.iter().filter(|(node, _)| *node < rope.node_count());
        self.space.objects.bring_ropes_to(holds.map(|&(node, at)| (id.node(node), at)).collect());
        if rope.nodes.is_some() {
            self.space.drape(id, &rope.path, &rope.spacing);
        }
        Ok(id)
    }

    /// Resizes every link of a new rope alike, so that the whole has this length at rest.
    pub(crate) fn set_rest_length(&mut self, rope: RopeId, length: f64) -> Result<(), SimError> {
        let (length, rope) = (within("length", length, 0.0, MAX_COORDINATE)?, self.space.objects.rope_mut(rope)?);
        let tuned = rope.physics.spring_equilibrium * rope.links.len() as f64;
        if tuned > 0.0 {
            (rope.reel.scale, rope.reel.scale_before) = (length / tuned, length / tuned);
            rope.measure_links();
        }
        Ok(())
    }

    /// Adds a rope with the shape, speed, tears, material, length and forces of one in another world, moved by an
    /// offset. Its anchors and weights are not copied.
    pub(crate) fn add_copy_of(&mut self, world: &Self, original: RopeId, offset: Vec2) -> Result<RopeId, SimError> {
        let other = world.space.objects.rope(original)?;
        let id = self.add_bare_rope(&Rope {
            breaks: (0..other.links.len()).filter(|&link| !other.is_linked(link)).collect(),
            physics: other.physics.material(),
            ..Rope::along(other.nodes.iter().map(|node| node.at + offset))
        })?;
        let rope = self.space.objects.rope_mut(id)?;
        rope.nodes.iter_mut().zip(&other.nodes).for_each(|(node, old)| *node = Node::new(node.at, old.velocity));
        (rope.reel, rope.spool) = (other.reel, other.spool);
        rope.measure_links();
        self.space.objects.weigh_rope(id);
        self.space.inputs.copy_forces(&world.space.inputs, original, id);
        Ok(id)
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
