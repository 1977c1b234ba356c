//! Bending stiffness about a straight line, for `Classic` and `Verlet`. It is the plainest case of `shape.rs`.
//!
//! A joint's kink is `d = x₋₁ − 2x + x₊₁`, and it stores `κ·|d|²/2` with `κ = B/l²`, for bend stiffness B
//! and link length l. Between links of that length `|d| = 2l·sin(θ/2)`, so the moment is `B·sin θ`.
//!
//! Unlike the angle itself, the kink is linear in the positions. It has no singularity where a link
//! shrinks to nothing, and never slows Newton's method. It does also even out unequal neighbours.

use super::rope::Rope;
use crate::math::Vec2;

/// The coefficient of each of a joint's three nodes in its kink.
const WEIGHTS: [f64; 3] = [1.0, -2.0, 1.0];

/// The three nodes of the joint at a node, each with its weight. The force on each is `−κ·d·weight`.
pub fn terms(joint: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
    (joint - 1..).zip(WEIGHTS)
}

pub fn kink(joint: usize, position_of: impl Fn(usize) -> Vec2) -> Vec2 {
    (position_of(joint + 1) - position_of(joint)) - (position_of(joint) - position_of(joint - 1))
}

impl Rope {
    /// Whether a node has an intact link on both sides, and resists bending.
    pub fn is_joint(&self, node: usize) -> bool {
        // A kink is measured between links of one length, so an odd head link has a hinge after it.
        self.physics.bend_stiffness > 0.0
            && node > usize::from(self.has_odd_head_link())
            && self.is_linked(node - 1)
            && self.is_linked(node)
    }

    pub fn joints(&self) -> impl Iterator<Item = usize> {
        let count = if self.physics.bend_stiffness > 0.0 { self.links.len() } else { 0 };
        (1..count).filter(|&node| self.is_joint(node))
    }

    pub fn kink(&self, joint: usize) -> Vec2 {
        kink(joint, |node| self.nodes[node].at)
    }
}
