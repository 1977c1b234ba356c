//! What the search for pairs needs to know of each node, kept side by side so that most pairs are ruled out in a few
//! instructions.

use super::broad_phase::BroadPhase;
use crate::math::{BoundingBox, Track, Vec2};

/// Working memory for a search.
#[derive(Debug, Default)]
pub struct Footprints {
    /// One for each node.
    pub(super) list: Vec<Footprint>,
    pub(super) tree: BroadPhase,
}

/// A node and the link after it, on their way through a substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    /// Round all that moves with the node.
    pub bounds: BoundingBox,
    /// Where the node is half way through, and the link from there.
    middle: Vec2,
    link: Vec2,
    per_link_squared: f64,
    /// Of the node, and of the link's far end.
    travels: [Vec2; 2],
    /// How far each could touch something from, while the search holds.
    node_reach: f64,
    link_reach: f64,
    /// The node is a shape of its own, since it carries a weight or no link covers it.
    pub is_exposed: bool,
}

impl Footprint {
    /// `link_reach` is −∞ if there is no link, and ∞ if the link is not straight.
    #[inline(always)]
    pub fn new(bounds: BoundingBox, ends: [Track; 2], [node_reach, link_reach]: [f64; 2], is_exposed: bool) -> Self {
        let [middle, far] = ends.map(|end| (end.from + end.to) * 0.5);
        let (link, travels) = (far - middle, ends.map(Track::travel));
        let per_link_squared = 1.0 / link.dot(link).max(1e-24);
        Self { bounds, middle, link, per_link_squared, travels, node_reach, link_reach, is_exposed }
    }

    /// Whether the node could touch another's link. It is `sweep::may_come_within`, with no branch and no division.
    #[inline(always)]
    pub fn may_touch_link_of(&self, other: &Self) -> bool {
        let offset = self.middle - other.middle;
        let share = (offset.dot(other.link) * other.per_link_squared).clamp(0.0, 1.0);
        let apart = offset - other.link * share;
        let [a, b] = other.travels.map(|travel| (self.travels[0] - travel).dot(self.travels[0] - travel));
        let reach = self.node_reach + other.link_reach + 0.5 * if a > b { a } else { b }.sqrt();
        apart.dot(apart) <= reach * reach.abs()
    }
}
