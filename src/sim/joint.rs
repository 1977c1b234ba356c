//! The angle between two links, for bending.

use crate::math::Vec2;

/// Links shorter than the root of this, in px², bend as if they were that long.
const LEAST_SQUARE: f64 = 0.01;

/// A joint's angle θ from straight, and how it changes as each of its three nodes moves.
///
/// With links e₀ and e₁, `θ = atan2(e₀ × e₁, e₀ · e₁)`, and a link's own heading changes by
/// `e⊥/|e|²` for each pixel that its far end moves. The joint stores `B·θ²/2`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Joint {
    pub angle: f64,
    pub gradient: [Vec2; 3],
}

impl Joint {
    pub fn new([before, at, after]: [Vec2; 3]) -> Self {
        let (first, second) = (at - before, after - at);
        let turn = |link: Vec2| link.perp() / link.dot(link).max(LEAST_SQUARE);
        let (outer_before, outer_after) = (turn(first), turn(second));
        Self {
            angle: libm::atan2(first.cross(second), first.dot(second) + 0.0),
            gradient: [outer_before, -(outer_before + outer_after), outer_after],
        }
    }
}
