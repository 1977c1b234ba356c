//! Steady forces that a game puts on nodes and bodies.

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::{NodeId, RigidBodyId, WeightId};
use crate::sim::error::{SimError, sane, sane_point};
use crate::sim::space::ForceTarget;

impl World {
    /// Puts a steady force in N on a node, in place of its last. It acts until it is set to 0, and may be changed in
    /// every step at no cost to the swing. For a blow, use [`World::apply_impulse`]. `Follow` ropes feel no forces.
    ///
    /// The force stays with its node when a spool [renumbers](World::reel) that.
    pub fn set_node_force(&mut self, node: NodeId, force: impl Into<Vec2>) -> Result<(), SimError> {
        let force = sane_point("force", force)?;
        self.space.objects.rope_with(node)?;
        self.space.inputs.set_force(&mut self.space.objects, ForceTarget::Node(node.rope, node.node), force);
        Ok(())
    }

    /// As [`World::set_node_force`], for a weight, whether it is loose or on a rope.
    pub fn set_weight_force(&mut self, weight: WeightId, force: impl Into<Vec2>) -> Result<(), SimError> {
        let force = sane_point("force", force)?;
        self.space.objects.weight(weight)?;
        self.space.inputs.set_force(&mut self.space.objects, ForceTarget::Weight(weight), force);
        Ok(())
    }

    /// As [`World::set_node_force`], through a body's centre of mass. The torque is in N·m, from +x toward +y.
    pub fn set_rigid_body_force(
        &mut self,
        body: RigidBodyId,
        force: impl Into<Vec2>,
        torque: f64,
    ) -> Result<(), SimError> {
        let (force, torque) = (sane_point("force", force)?, sane("torque", torque)?);
        self.space.objects.rigid_body(body)?;
        self.space.inputs.set_force(&mut self.space.objects, ForceTarget::Body(body), force);
        self.space.inputs.set_force(&mut self.space.objects, ForceTarget::Spin(body), Vec2::new(torque, 0.0));
        Ok(())
    }

    /// Gives gravity a part along x, in px/s², for a game in which down is not along y. The energy that it gives counts
    /// as work done.
    pub fn set_side_gravity(&mut self, acceleration: f64) -> Result<(), SimError> {
        if std::mem::replace(&mut self.space.inputs.side_gravity, sane("acceleration", acceleration)?) != acceleration {
            self.space.objects.wake_all();
        }
        Ok(())
    }
}
