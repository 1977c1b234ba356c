//! A hand's pull on a node: a damped spring so stiff that the node seems pinned, but whose force is
//! limited. So a pointer dragged too far leaves a stiff rope straight and still, and does not load
//! it with energy or drag it through an obstacle.

use super::chain::{Chain, Point};
use super::tridiagonal::Row;
use crate::math::Vec2;
use crate::sim::strand::{Pull, Strand};
use crate::sim::surroundings::Slice;

/// The greatest pull, as an acceleration of everything on the rope: about 200 g at 100 px/m.
const STRENGTH: f64 = 2e5;
/// The hand can always pull this many times as hard as it takes to tear the rope.
const OVER_TEAR: f64 = 3.0;
/// The pull reaches its limit this many px from the target.
const GIVE: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tether {
    node: usize,
    stiffness: f64,
    /// Where spring and damper together would have the node.
    goal: Vec2,
}

impl Tether {
    /// `node` is numbered within the group.
    pub fn new(
        pull: &Pull,
        node: usize,
        point: &Point<f64>,
        strand: &Strand,
        chain: &Chain<f64>,
        slice: Slice,
    ) -> Self {
        let (distance, force) = strand.tear_limits();
        let to_tear = force.min(chain.stiffness * (distance - chain.rest));
        let can_tear = to_tear.is_finite() && !strand.links.is_empty();
        let limit = (STRENGTH * strand.total_mass).max(if can_tear { OVER_TEAR * to_tear } else { 0.0 });
        let target = pull.target.between(slice.from, slice.to);
        let coasting = point.base.plain() + target.travel() / (slice.seconds * chain.rate);
        let stiffness = 2.0 * limit / target.to.distance(point.from.plain()).max(GIVE);
        Self { node, stiffness, goal: target.to.lerp(coasting, 0.5) }
    }

    pub fn stiffness_at(&self, node: usize) -> f64 {
        if node == self.node { self.stiffness } else { 0.0 }
    }

    fn force(&self, points: &[Point<f64>]) -> Vec2 {
        (self.goal - points[self.node].at.plain()) * self.stiffness
    }

    pub fn assemble(&self, points: &[Point<f64>], rows: &mut [Row<f64>]) {
        let row = &mut rows[self.node];
        row.diagonal = row.diagonal.plus_diagonal(self.stiffness);
        row.value = row.value + self.force(points).into();
    }

    /// The most work that it can have done.
    pub fn work(&self, points: &[Point<f64>]) -> f64 {
        self.force(points).dot(points[self.node].travel().plain()).max(0.0)
    }
}
