//! Private calls for the Godot add-on, whose ropes come and go one at a time.

use super::stepping::World;
use super::view::RopeView;
use crate::math::Vec2;
use crate::scene::{AnchorId, MAX_COORDINATE, MAX_PARTS, NodeId, ObstacleId, Rope, RopeId, WeightId};
use crate::sim::dynamics::Node;
use crate::sim::error::{SimError, check_room, sane_point, within};
use crate::sim::saved::Mount;

impl<'a> RopeView<'a> {
    /// A view whose strips and poses go through these points, one for each node, and have this radius.
    pub(crate) fn drawn_as<'b>(self, points: &'b [Vec2], radius: f64) -> RopeView<'b>
    where
        'a: 'b,
    {
        RopeView { drawn_as: Some((points, radius)), ..self }
    }
}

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
        (rope.reel, rope.spool, rope.last_root) = (other.reel, other.spool, other.root().mount);
        rope.rest_shape.clone_from(&other.rest_shape);
        rope.take_tuning(&self.space.physics);
        rope.measure_links();
        self.space.objects.weigh_rope(id);
        self.space.inputs.copy_forces(&world.space.inputs, original, id);
        Ok(id)
    }

    /// Adds an anchor. On node 0 it stands as the rope's last root did, so the rest shape does not jump.
    pub(crate) fn add_turned_anchor(&mut self, at: Vec2, node: NodeId) -> Result<AnchorId, SimError> {
        let root = Mount { clamps: false, ..self.space.objects.rope(node.rope)?.root().mount };
        let (id, at) = (AnchorId::new(self.space.next_ids.anchor), sane_point("at", at)?);
        check_room("anchors", self.space.objects.anchors.len(), MAX_PARTS)?;
        self.space.insert_anchor(id, at, if node.node == 0 { root } else { Mount::default() }, Some(node)).map(|()| id)
    }

    /// A weight's `gravity_scale` and `relative_density`.
    pub(crate) fn buoyancy_of(&self, weight: WeightId) -> Option<[f64; 2]> {
        let buoyancy = self.space.objects.weight(weight).ok()?.buoyancy;
        Some([buoyancy.gravity_scale, buoyancy.relative_density])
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
