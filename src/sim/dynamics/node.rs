//! Point masses, and the springs between them.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;

/// A point mass: a node of a rope, or the centre of a body.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "SavedNode", into = "SavedNode")]
pub struct Node {
    pub at: Vec2,
    pub velocity: Vec2,
    /// The position one substep ago.
    pub before: Vec2,
    pub velocity_before: Vec2,
    /// The position at the start of the latest step.
    pub step_start: Vec2,
    /// With the weights and loads that the node carries.
    pub mass: f64,
    /// The rope's radius, or that of the weight it carries.
    pub radius: f64,
    /// 1, or 0 while the node is pinned.
    pub free: f64,
}

impl Node {
    pub fn new(at: Vec2, velocity: Vec2) -> Self {
        Self { at, velocity, before: at, velocity_before: velocity, step_start: at, free: 1.0, ..Self::default() }
    }

    /// Moves the node and its earlier positions alike, so that the solver sees no velocity in the move.
    pub fn shift(&mut self, offset: Vec2) {
        self.at += offset;
        self.before += offset;
        self.step_start += offset;
    }

    pub fn inverse_mass(&self) -> f64 {
        self.free / self.mass
    }
}

/// The spring between two neighbouring nodes of a rope.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "SavedLink", into = "SavedLink")]
pub struct Link {
    /// The solver's own length less rest length. On a stiff rope the distance between the nodes
    /// differs from this by the solver's tolerance, which would swamp the true tension.
    pub stretch: f64,
    pub stretch_before: f64,
    /// With the damping part.
    pub tension: f64,
    /// The link does not tear before this time, because a link nearby has just torn.
    pub spared_until: f64,
    pub intact: bool,
}

/// Nodes and links are most of a saved world, so they are saved without the names of their fields.
type SavedNode = ([Vec2; 5], [f64; 3]);
type SavedLink = ([f64; 4], bool);

impl From<Node> for SavedNode {
    fn from(Node { at, velocity, before, velocity_before, step_start, mass, radius, free }: Node) -> Self {
        ([at, velocity, before, velocity_before, step_start], [mass, radius, free])
    }
}

impl From<SavedNode> for Node {
    fn from(([at, velocity, before, velocity_before, step_start], [mass, radius, free]): SavedNode) -> Self {
        Self { at, velocity, before, velocity_before, step_start, mass, radius, free }
    }
}

impl From<Link> for SavedLink {
    fn from(Link { stretch, stretch_before, tension, spared_until, intact }: Link) -> Self {
        ([stretch, stretch_before, tension, spared_until], intact)
    }
}

impl From<SavedLink> for Link {
    fn from(([stretch, stretch_before, tension, spared_until], intact): SavedLink) -> Self {
        Self { stretch, stretch_before, tension, spared_until, intact }
    }
}
