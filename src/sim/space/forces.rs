//! Steady forces from outside, which act in every step until the game changes them.
//!
//! A change wakes its object but keeps the integrator's history, so a force that is set in every step costs no swing.

use super::storage::{Seat, Space};
use crate::math::Vec2;
use crate::scene::{NodeId, RigidBodyId, WeightId};
use crate::sim::dynamics::{BodyId, BodyKind, ForceTarget, ObjectId, TURN};
use crate::sim::error::SimError;

impl Space {
    pub fn set_node_force(&mut self, node: NodeId, force: Vec2) -> Result<(), SimError> {
        self.rope_with(node)?;
        self.set_force(ForceTarget::Node(node.rope, node.node), force);
        Ok(())
    }

    pub fn set_weight_force(&mut self, weight: WeightId, force: Vec2) -> Result<(), SimError> {
        self.weight(weight)?;
        self.set_force(ForceTarget::Weight(weight), force);
        Ok(())
    }

    pub fn set_rigid_body_force(&mut self, body: RigidBodyId, force: Vec2, torque: f64) -> Result<(), SimError> {
        self.rigid_body(body)?;
        self.set_force(ForceTarget::Body(body), force);
        self.set_force(ForceTarget::Spin(body), Vec2::new(torque, 0.0));
        Ok(())
    }

    pub fn set_side_gravity(&mut self, acceleration: f64) {
        if std::mem::replace(&mut self.forces.side_gravity, acceleration) != acceleration {
            self.wake_all();
        }
    }

    /// The acceleration of a body that nothing touches: gravity, with its part along x.
    pub(super) fn free_fall(&self) -> Vec2 {
        Vec2::new(self.forces.side_gravity, self.gravity().y)
    }

    fn set_force(&mut self, target: ForceTarget, force: Vec2) {
        let targets = &mut self.forces.targets;
        let old = if force == Vec2::ZERO { targets.remove(&target) } else { targets.insert(target, force) };
        if old.unwrap_or_default() != force
            && let Some((seat, _)) = self.resolve(target)
        {
            self.object_mut(seat.object).into_iter().for_each(|object| object.state.sleep.wake());
        }
    }

    /// The node that takes a target's force, and the factor that turns the force into kg·px/s². `None` once it is gone.
    fn resolve(&self, target: ForceTarget) -> Option<(Seat, f64)> {
        let scale = self.physics.pixels_per_metre;
        match target {
            ForceTarget::Node(rope, node) => {
                Some((rope.node(node).into(), scale)).filter(|&(seat, _)| self.has_seat(seat))
            }
            ForceTarget::Weight(id) => Some((self.seat_of(self.body(BodyId::Weight(id))?), scale)),
            ForceTarget::Body(id) => Some((self.seat_of(self.body(BodyId::Rigid(id))?), scale)),
            ForceTarget::Spin(body) => {
                let (body, rigid) = self.rigid_body(body).ok()?;
                Some((Seat { object: ObjectId::Body(body.id), node: TURN }, scale * scale / rigid.gyration))
            }
        }
    }

    /// Lists each force in the solver's state of its object, for one step. The force on a thing that is gone ends.
    pub(super) fn apply_forces(&mut self) {
        let mut targets = std::mem::take(&mut self.forces.targets);
        targets.retain(|&target, &mut force| {
            let Some((seat, factor)) = self.resolve(target) else { return false };
            self.object_mut(seat.object)
                .into_iter()
                .for_each(|it| it.state.inputs.forces.push((seat.node, force * factor)));
            true
        });
        self.forces.targets = targets;

        let acceleration = Vec2::new(self.forces.side_gravity, 0.0);
        if acceleration != Vec2::ZERO {
            for rope in self.ropes.iter_mut() {
                rope.state.inputs.forces.extend(rope.nodes.iter().map(|node| acceleration * node.mass).enumerate());
            }
            for body in self.bodies.iter_mut().filter(|body| body.kind == BodyKind::Dynamic) {
                body.state.inputs.forces.push((0, acceleration * body.mass));
            }
        }
    }
}
