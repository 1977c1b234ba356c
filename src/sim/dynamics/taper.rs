//! A rope's own mass and thickness at each node, which its curves may vary.

use super::rope::Rope;
use crate::params::Curve;

impl Rope {
    #[inline]
    fn factor_at(&self, curve: &Curve, node: usize) -> f64 {
        if curve.is_even() { 1.0 } else { curve.at(self.along_at(node as f64)) }
    }

    /// A node's mass, without what it carries.
    #[inline]
    pub fn own_mass(&self, node: usize) -> f64 {
        let mass = self.physics.node_mass * self.factor_at(&self.physics.curves.node_mass, node);
        if node == 1 { mass * self.spool.share } else { mass }
    }

    /// Half the rope's thickness at a node, without what that carries.
    #[inline]
    pub fn own_radius(&self, node: usize) -> f64 {
        self.physics.radius * self.factor_at(&self.physics.curves.radius, node)
    }

    /// A link collides as thick as its thicker end, so that it covers both of its nodes.
    #[inline]
    pub fn link_radius(&self, link: usize) -> f64 {
        if self.physics.curves.radius.is_even() {
            return self.physics.radius;
        }
        self.own_radius(link).max(self.own_radius(link + 1))
    }
}
