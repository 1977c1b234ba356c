//! The pairs of ropes and loose weights with each other, and of a rope with itself.

use super::pair::{Collider, Geometry, Neighbours, Pair};
use super::search::{PairSearch, Place, Visit};
use super::sweep::{Sides, may_come_within};
use crate::params::Collide;
use crate::sim::dynamics::meet_at_a_joint;
use crate::sim::tolerance::SKIN;

/// A rope meets itself only after half a turn, which takes this many times its thickness.
pub const HALF_TURN: f64 = 1.6;

impl PairSearch<'_> {
    /// Pairs of two nodes of ropes or loose weights, and of each with the link after the other.
    #[inline(always)]
    pub(super) fn place_with_place(&self, mine: Place, theirs: Place, visit: &mut Visit) {
        let is_rope = |place: Place| place.object.as_rope().is_some();
        let is_off = |place: Place| place.object.physics().collide == Collide::Off;
        let are_ropes = is_rope(mine) && is_rope(theirs);
        if !is_rope(mine) && (mine.object.ignores(theirs.object) || is_off(theirs)) {
            return;
        }
        let meet_as_ropes = are_ropes && self.context.self_collision;
        if meet_as_ropes && self.is_near_link(theirs, mine) {
            self.ball_with_link(theirs, mine, visit);
        }
        if (meet_as_ropes || !are_ropes) && self.is_near_link(mine, theirs) {
            self.ball_with_link(mine, theirs, visit);
        }
        let knock = || {
            theirs.object.is_weight(theirs.index)
                && mine.object.id() != theirs.object.id()
                && !is_off(mine)
                && !is_off(theirs)
        };
        let as_balls = if meet_as_ropes {
            is_exposed(mine) || is_exposed(theirs)
        } else {
            is_exposed(theirs) && (!are_ropes || knock())
        };
        if as_balls {
            self.ball_with_ball(mine, theirs, visit);
        }
    }

    fn ball_with_ball(&self, mine: Place, theirs: Place, visit: &mut Visit) {
        let thickness = mine.radius() + theirs.radius();
        if self.is_near(mine.node, [theirs.node; 2], thickness) && self.are_apart(mine, theirs, 0, thickness) {
            // The order of the nodes in a group may change from step to step, and a contact's key must not.
            let (one, other) = (self.ball(mine), self.ball(theirs));
            let [a, b] = if one.feature < other.feature { [&one, &other] } else { [&other, &one] };
            visit(&Pair::swept(a, b, Sides::All, self.context.scale));
        }
    }

    fn ball_with_link(&self, ball: Place, link: Place, visit: &mut Visit) {
        let radius = link.object.link_radius(link.index);
        let is_apart = |link: Place, own: f64| self.are_apart(ball, link, 1, own + radius);
        // Links that are too near along the rope to meet a weight still meet the node that carries it.
        let own = match ball.radius() {
            own if is_apart(link, own) => own,
            own if own > radius && ball.object.id() == link.object.id() && is_apart(link, radius) => radius,
            _ => return,
        };
        // A neighbour that is not itself tested cannot look after the end that they share.
        let is_tested = |next: Place| {
            next.object.is_linked(next.index) && self.is_straight(link) && self.is_straight(next) && is_apart(next, own)
        };
        let neighbours = Neighbours::Links([is_tested(link.along(-1)), is_tested(link.along(1))]);
        let (point, geometry) =
            (Collider { radius: own, ..self.ball(ball) }, Geometry::Sweep { sides: Sides::All, neighbours });
        self.pieces(link, |piece| {
            if self.is_straight(link) || self.is_near_piece(ball, link, piece) {
                visit(&Pair::new(&point, piece, geometry, self.context.scale));
            }
        });
    }

    #[inline(always)]
    fn is_straight(&self, link: Place) -> bool {
        self.via_points.is_empty() || self.via_points_of(link.node).is_empty()
    }

    #[inline(always)]
    fn is_near_link(&self, ball: Place, link: Place) -> bool {
        let ends = [link.node, link.node + 1];
        if !link.has_solid_link() || ends.contains(&ball.node) {
            return false;
        }
        if self.is_straight(link) {
            return self.is_near(ball.node, ends, ball.radius() + link.object.link_radius(link.index));
        }
        let mut is_near = false;
        self.pieces(link, |piece| is_near = is_near || self.is_near_piece(ball, link, piece));
        is_near
    }

    /// Whether a node could touch one straight piece of a bent link.
    fn is_near_piece(&self, ball: Place, link: Place, piece: &Collider) -> bool {
        let thickness = ball.radius() + piece.radius + self.context.scale.via_error(piece.radius);
        // An eye moves with its body. A bend that moves is searched for again.
        let ends = piece.ends.map(|end| end.node().unwrap_or(link.node));
        let reach = self.reach(ball.node, ends, thickness);
        may_come_within(reach, self.motion.nodes[ball.node].track, piece.ends.map(|end| self.motion.track(&end)))
    }

    /// Whether a node could come within `thickness` of a straight link or another node, given by its ends.
    #[inline(always)]
    fn is_near(&self, node: usize, [a, b]: [usize; 2], thickness: f64) -> bool {
        let track = |node: usize| self.motion.nodes[node].track;
        may_come_within(self.reach(node, [a, b], thickness), track(node), [track(a), track(b)])
    }

    /// `thickness`, plus as far as a node and the ends of a link may stray while this search holds.
    #[inline(always)]
    fn reach(&self, node: usize, [a, b]: [usize; 2], thickness: f64) -> f64 {
        let slack = |node: usize| self.motion.nodes[node].slack;
        thickness + slack(node) + slack(a).max(slack(b)) + self.context.scale.px(SKIN)
    }

    /// Whether a node is far enough along a rope, or from a knot, for touching another part to count. That part
    /// starts at a node and has one link or none. Near neighbours always overlap.
    #[inline(always)]
    fn are_apart(&self, ball: Place, part: Place, links: usize, thickness: f64) -> bool {
        let (i, first, last) = (ball.index, part.index, part.index + links);
        let is_far_along = || {
            let between = i.abs_diff(first).min(i.abs_diff(last)) as f64;
            let room = HALF_TURN * thickness.max(self.context.scale.px(SKIN));
            let start = |place: Place| self.motion.nodes[place.node].track.from;
            let stretched = || {
                let beside = start(ball.along(if first > i { 1 } else { -1 }));
                start(part).distance(start(part.along(links as isize))).min(start(ball).distance(beside))
            };
            between * ball.object.rest_at(1.0) > room || (between > 0.0 && between * stretched() > room)
        };
        let is_attached = |place: Place| !place.object.state().inputs.attached.is_empty();
        (ball.node - i != part.node - first || is_far_along())
            && !(is_attached(ball) && meet_at_a_joint((ball.object, [i; 2]), (part.object, [first, last]), thickness))
    }
}

/// A node is a shape of its own only where no link covers it.
#[inline(always)]
fn is_exposed(place: Place) -> bool {
    place.object.is_weight(place.index) || !(place.has_solid_link() || place.along(-1).has_solid_link())
}
