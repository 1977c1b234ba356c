//! The pins, pulls, forces and attachments that act on one rope or body during one step.

use serde::{Deserialize, Serialize};

use super::node::Node;
use super::rigging::Attached;
use crate::math::{Track, Vec2};
use crate::sim::substep::Substep;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    pub pins: Vec<Pin>,
    pub pulls: Vec<Pull>,
    /// (node, kg·px/s²) for each steady force from outside.
    pub forces: Vec<(usize, Vec2)>,
    /// The ends of attachments that are on the object, in the order of their nodes.
    pub attached: Vec<Attached>,
    /// One for each node, in place of its plain air friction; or none.
    pub ambient: Vec<Ambient>,
    pub inherited: Inherited,
    /// While energy is measured: the power of the last step's ambient on the nodes as they now move, less this step's.
    #[serde(skip)]
    pub ambient_power_drop: f64,
}

/// What surrounds a node during a step. It acts with `force + drag·(flow − v) − spring_drag·v`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Ambient {
    pub force: Vec2,
    /// In kg/s.
    pub drag: f64,
    pub flow: Vec2,
    /// See [`Self::add_spring`]. It takes no energy.
    #[serde(default)]
    pub spring_drag: f64,
}

impl Ambient {
    pub fn add_drag(&mut self, drag: f64, flow: Vec2) {
        if drag > 0.0 {
            self.drag += drag;
            self.flow = self.flow.lerp(flow, drag / self.drag);
        }
    }

    /// Adds a spring, given its force at the place that the node would coast to. The node misses that place by about
    /// a step's worth of its change of velocity, so the stiffness is a drag toward the velocity that it has.
    pub fn add_spring(&mut self, force: Vec2, stiffness: f64, velocity: Vec2, step_seconds: f64) {
        self.force += force + velocity * (stiffness * step_seconds);
        self.spring_drag += stiffness * step_seconds;
    }

    /// Its whole force on a node of some velocity.
    #[inline]
    pub fn force_at(&self, velocity: Vec2) -> Vec2 {
        self.lift_at(velocity) + (self.flow - velocity) * self.drag
    }

    /// The same, without the drag of air and water.
    #[inline]
    pub fn lift_at(&self, velocity: Vec2) -> Vec2 {
        self.force - velocity * self.spring_drag
    }
}

/// What `inherit_motion` has given a rope.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Inherited {
    pub share: f64,
    pub velocity: Vec2,
    /// In degrees, in this step.
    pub turn: f64,
}

/// A node that moves exactly to a target in this step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pin {
    pub node: usize,
    pub to: Vec2,
    /// A share s of the way through the step, the node is `bow·s(1 − s)` off the straight line.
    pub bow: Vec2,
}

impl Pin {
    /// The position of the pinned node at the end of a substep.
    pub fn at(self, nodes: &[Node], substep: Substep) -> Vec2 {
        let straight = nodes[self.node].step_start.lerp(self.to, substep.to);
        if self.bow == Vec2::ZERO { straight } else { straight + self.bow * (substep.to * (1.0 - substep.to)) }
    }
}

/// A node drawn toward a moving point with limited force, so that obstacles and links can hold it back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pull {
    pub node: usize,
    /// For a body that turns, the point that is held, in its shape's frame.
    pub at: Vec2,
    pub target: Track,
}
