//! The steady forces that a game has put on nodes and bodies.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::spool::Renumbering;
use crate::math::Vec2;
use crate::scene::{MAX_COORDINATE, RigidBodyId, RopeId, WeightId};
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

/// Forces are in N and torques in N·m.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SteadyForces {
    pub targets: BTreeMap<ForceTarget, Vec2>,
    /// An acceleration along x, in px/s².
    pub side_gravity: f64,
}

impl SteadyForces {
    pub fn to_saved(&self) -> saved::Forces {
        let mut saved = saved::Forces { side_gravity: self.side_gravity, ..Default::default() };
        for (&target, &force) in &self.targets {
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
        Self { targets: nodes.chain(weights).chain(bodies).chain(spins).collect(), side_gravity: saved.side_gravity }
    }

    /// Whether each is within the range that a game may set.
    pub fn are_valid(&self) -> bool {
        let numbers = self.targets.values().flat_map(|force| [force.x, force.y]).chain([self.side_gravity]);
        numbers.map(f64::abs).all(|size| size <= MAX_COORDINATE)
    }

    /// Keeps each force on its node of a rope that a spool has renumbered. That of a node that was wound in ends.
    pub fn renumber(&mut self, id: RopeId, by: Renumbering) {
        let renumbered = |(target, force)| match target {
            ForceTarget::Node(rope, node) if rope == id => Some((ForceTarget::Node(rope, by.node(node)?), force)),
            _ => Some((target, force)),
        };
        self.targets = std::mem::take(&mut self.targets).into_iter().filter_map(renumbered).collect();
    }

    /// Gives the copy of a rope the forces that are on its original in another space.
    #[cfg(feature = "godot")]
    pub fn copy_from(&mut self, other: &Self, original: RopeId, copy: RopeId) {
        self.targets.extend(other.targets.iter().filter_map(|(&target, &force)| match target {
            ForceTarget::Node(rope, node) if rope == original => Some((ForceTarget::Node(copy, node), force)),
            _ => None,
        }));
    }
}
