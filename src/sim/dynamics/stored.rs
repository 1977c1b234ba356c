//! The elastic energy of a rope's links and joints, and their forces on its nodes.

use super::rope::Rope;
use crate::math::Vec2;

impl Rope {
    /// The energy that is stored in a node's joint, and half of that in each link beside it.
    pub fn stored_at(&self, node: usize) -> f64 {
        let of_link = |i: usize| {
            self.links.get(i).map_or(0.0, |link| {
                let spring = 0.5 * self.physics.stiffness * self.acting(link.stretch) * link.stretch;
                spring / self.share_of(i, 1.0) + self.stop(i, 1.0).map_or(0.0, |stop| stop.energy(link.stretch))
            })
        };
        let ([behind, _], [ahead, joint]) = (self.shape_energy(node.wrapping_sub(1)), self.shape_energy(node));
        0.5 * (of_link(node.wrapping_sub(1)) + of_link(node) + behind + ahead) + joint
    }

    /// The same for all of its nodes.
    pub fn stored(&self) -> f64 {
        let physics = &self.physics;
        if !self.shaping.springs.is_empty() || physics.stretch_limit_percent.is_some() || self.has_odd_head_link() {
            return (0..self.nodes.len()).map(|node| self.stored_at(node)).sum();
        }
        0.5 * physics.stiffness * self.links.iter().map(|link| self.acting(link.stretch) * link.stretch).sum::<f64>()
    }

    /// The force of the rope's own links and joints on a node.
    pub fn pull_on(&self, node: usize) -> Vec2 {
        let mut force = Vec2::ZERO;
        for (link, end, sign) in [(node.wrapping_sub(1), 1, -1.0), (node, 0, 1.0)] {
            let eyes = self.state.path.eyes_of(link);
            if let Some(eye) = [eyes.first(), eyes.last()][end] {
                force -= eye.strands[end].pull;
            } else if self.is_linked(link) {
                // Friction at its bends makes a link pull harder at one end than at the other.
                let friction = self.state.path.bends_of(link).first().map_or(0.0, |bend| bend.friction);
                force += self.directions_of(link)[end] * (sign * self.links[link].tension + 0.5 * friction);
            }
        }
        force + self.shape_pull(node) - self.shape_pull(node.wrapping_sub(1))
    }
}
