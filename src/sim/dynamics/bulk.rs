//! The mass and size of a rope or a body, with all that it carries.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bulk {
    pub total_mass: f64,
    /// The furthest that any surface is from its node, with the skin.
    pub reach: f64,
    /// For a body that turns, the furthest that its surface is from its centre.
    pub extent: Option<f64>,
    pub box_collider: Option<BoxCollider>,
    /// (node, kg/s) for each carried body that has air friction of its own, in order of the nodes.
    pub drags: Vec<(usize, f64)>,
    /// For each node, or for none: the mass whose weight `gravity_scale` adds to its own.
    pub extra_weights: Vec<f64>,
    /// The rope carries a body that is thicker than itself.
    pub carries_a_weight: bool,
    /// The rope has a curve for `air_friction`.
    pub has_uneven_drag: bool,
    /// The rope has `inherit_motion` or `teleport_distance`.
    pub follows_root: bool,
}

/// An upright box, centred on a node.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BoxCollider {
    pub node: usize,
    pub corners: [Vec2; 4],
    /// Coulomb coefficient.
    pub friction: f64,
}
