//! The pulls and steady forces that act from outside, until a step hands them to the objects.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::objects::ObjectStore;
use crate::math::{Track, Vec2};
use crate::params::Solver;
use crate::scene::{MAX_COORDINATE, RigidBodyId, RopeId, WeightId};
use crate::sim::dynamics::{BodyId, BodyKind, ObjectId, Pull, Renumbering, Seat, TURN};
use crate::sim::saved;

/// The thing on which a force acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ForceTarget {
    Node(RopeId, usize),
    Weight(WeightId),
    Body(RigidBodyId),
    /// The force's x is a torque.
    Spin(RigidBodyId),
}

impl ForceTarget {
    /// The node that takes the force, and the factor that turns the force into kg·px/s². `None` once the node is gone.
    fn resolve(self, objects: &ObjectStore, scale: f64) -> Option<(Seat, f64)> {
        match self {
            Self::Node(rope, node) => Some((rope.node(node).into(), scale)).filter(|&(seat, _)| objects.has_seat(seat)),
            Self::Weight(id) => Some((objects.body(BodyId::Weight(id))?.seat(), scale)),
            Self::Body(id) => Some((objects.body(BodyId::Rigid(id))?.seat(), scale)),
            Self::Spin(body) => {
                let (body, rigid) = objects.rigid_body(body).ok()?;
                Some((Seat { object: ObjectId::Body(body.id), node: TURN }, scale * scale / rigid.gyration))
            }
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    /// Target positions for the nodes that the pointer or a driver pulls in the next step.
    pub(super) leads: Vec<(ObjectId, Pull)>,
    /// In N, and torques in N·m. Each acts in every step until the game changes it.
    forces: BTreeMap<ForceTarget, Vec2>,
    /// An acceleration along x, in px/s².
    pub side_gravity: f64,
}

impl Inputs {
    /// Leads a node along a track during the next step, as a hand would.
    pub fn lead(&mut self, seat: Seat, target: Track) {
        self.lead_point(seat, Vec2::ZERO, target);
    }

    /// The same for a body that turns, which is held at a point of its shape's frame.
    pub fn lead_point(&mut self, Seat { object, node }: Seat, at: Vec2, target: Track) {
        self.leads.push((object, Pull { node, at, target }));
    }

    /// An implicit solver pulls a led node with limited force, and the head of a `Follow` rope trails. Any other is pinned.
    pub(super) fn apply_leads(&mut self, objects: &mut ObjectStore) {
        for (object, pull @ Pull { node, target, .. }) in self.leads.drain(..) {
            let solver = objects.get(object).map(|object| object.physics().solver);
            let Some((solver, mut object)) = solver.zip(objects.get_mut(object)) else { continue };
            if solver.is_implicit() || (solver == Solver::Follow && node == 0) {
                if target.from != target.to {
                    object.state.sleep.wake();
                }
                object.state.inputs.pulls.push(pull);
            } else {
                object.pin(node, target.to);
            }
        }
    }

    /// A change wakes the object but keeps the integrator's history, so a force that is set in every step costs no swing.
    pub fn set_force(&mut self, objects: &mut ObjectStore, target: ForceTarget, force: Vec2) {
        let old = if force == Vec2::ZERO { self.forces.remove(&target) } else { self.forces.insert(target, force) };
        if old.unwrap_or_default() != force
            && let Some((seat, _)) = target.resolve(objects, 1.0)
        {
            objects.get_mut(seat.object).into_iter().for_each(|object| object.state.sleep.wake());
        }
    }

    /// Lists each force in the inputs of its object, for one step. The force on a removed object ends.
    pub(super) fn apply_forces(&mut self, objects: &mut ObjectStore, pixels_per_metre: f64) {
        self.forces.retain(|&target, &mut force| {
            let Some((seat, factor)) = target.resolve(objects, pixels_per_metre) else { return false };
            let scaled = (seat.node, force * factor);
            objects.get_mut(seat.object).into_iter().for_each(|object| object.state.inputs.forces.push(scaled));
            true
        });
        let acceleration = Vec2::new(self.side_gravity, 0.0);
        if acceleration != Vec2::ZERO {
            for rope in objects.ropes.iter_mut() {
                rope.state.inputs.forces.extend(rope.nodes.iter().map(|node| acceleration * node.mass).enumerate());
            }
            for body in objects.bodies.iter_mut().filter(|body| body.kind == BodyKind::Dynamic) {
                body.state.inputs.forces.push((0, acceleration * body.mass));
            }
        }
    }

    pub fn to_saved(&self) -> saved::Forces {
        let mut saved = saved::Forces { side_gravity: self.side_gravity, ..Default::default() };
        for (&target, &force) in &self.forces {
            match target {
                ForceTarget::Node(rope, node) => saved.on_nodes.push((rope.node(node), force)),
                ForceTarget::Weight(weight) => saved.on_weights.push((weight, force)),
                ForceTarget::Body(body) => saved.on_bodies.push((body, force)),
                ForceTarget::Spin(body) => saved.torques.push((body, force.x)),
            }
        }
        saved
    }

    pub fn from_saved(saved: &saved::Forces) -> Self {
        let nodes = saved.on_nodes.iter().map(|&(id, force)| (ForceTarget::Node(id.rope, id.node), force));
        let weights = saved.on_weights.iter().map(|&(id, force)| (ForceTarget::Weight(id), force));
        let bodies = saved.on_bodies.iter().map(|&(id, force)| (ForceTarget::Body(id), force));
        let spins = saved.torques.iter().map(|&(id, torque)| (ForceTarget::Spin(id), Vec2::new(torque, 0.0)));
        let forces = nodes.chain(weights).chain(bodies).chain(spins).collect();
        Self { leads: Vec::new(), forces, side_gravity: saved.side_gravity }
    }

    /// Whether each force is within the range that a game may set.
    pub fn are_valid(&self) -> bool {
        let numbers = self.forces.values().flat_map(|force| [force.x, force.y]).chain([self.side_gravity]);
        numbers.map(f64::abs).all(|size| size <= MAX_COORDINATE)
    }

    /// Follows the nodes of a rope that a spool has renumbered. The force on a node that was wound in ends.
    pub fn renumber(&mut self, id: RopeId, by: Renumbering) {
        let renumbered = |(target, force)| match target {
            ForceTarget::Node(rope, node) if rope == id => Some((ForceTarget::Node(rope, by.node(node)?), force)),
            _ => Some((target, force)),
        };
        self.forces = std::mem::take(&mut self.forces).into_iter().filter_map(renumbered).collect();
        for (_, pull) in self.leads.iter_mut().filter(|(object, _)| *object == ObjectId::Rope(id)) {
            pull.node = by.nearest_node(pull.node);
        }
    }

    /// Gives the copy of a rope the forces that are on its original in another space.
    #[cfg(feature = "godot")]
    pub fn copy_forces(&mut self, other: &Self, original: RopeId, copy: RopeId) {
        self.forces.extend(other.forces.iter().filter_map(|(&target, &force)| match target {
            ForceTarget::Node(rope, node) if rope == original => Some((ForceTarget::Node(copy, node), force)),
            _ => None,
        }));
    }
}
