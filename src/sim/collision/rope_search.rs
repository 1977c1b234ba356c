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
    /// Pairs of two nodes of ropes or loose weights, and of each with the link after the other. `near` says whether
    /// their node is near my link, and mine near theirs.
    pub(super) fn place_with_place(&self, mine: Place, theirs: Place, near: [bool; 2], visit: &mut Visit) {
        let is_rope = |place: Place| place.object.as_rope().is_some();
        let is_off = |place: Place| place.object.physics().collide == Collide::Off;
        let are_ropes = is_rope(mine) && is_rope(theirs);
        if !is_rope(mine) && (mine.object.ignores(theirs.object) || is_off(theirs)) {
            return;
        }
        let meet_as_ropes = are_ropes && self.context.self_collision;
        if meet_as_ropes && near[0] {
            self.ball_with_link(theirs, mine, visit);
        }
        if (meet_as_ropes || !are_ropes) && near[1] {
            self.ball_with_link(mine, theirs, visit);
        }
        let knock = || {
            theirs.object.is_weight(theirs.index)
                && mine.object.id() != theirs.object.id()
                && !is_off(mine)
                && !is_off(theirs)
        };
        let as_balls = if meet_as_ropes {
            mine.is_exposed() || theirs.is_exposed()
        } else {
            theirs.is_exposed() && (!are_ropes || knock())
        };
        if as_balls {
            self.ball_with_ball(mine, theirs, visit);
        }
    }

    fn ball_with_ball(&self, mine: Place, theirs: Place, visit: &mut Visit) {
        let thickness = mine.radius() + theirs.radius();
        let [one, other] = [mine, theirs].map(|place| self.motion.nodes[place.node].track);
        let reach = self.reach(mine.node, [theirs.node; 2], thickness);
        if may_come_within(reach, one, [other; 2]) && self.are_apart(mine, theirs, 0, thickness) {
            // The order of the nodes in a group may change from step to step, and a contact's key must not.
            let (one, other) = (self.ball(mine), self.ball(theirs));
            let [a, b] = if one.feature < other.feature { [&one, &other] } else { [&other, &one] };
            visit(&Pair::swept(a, b, Sides::All, self.context.scale));
        }
    }

    fn ball_with_link(&self, ball: Place, link: Place, visit: &mut Visit) {
        let radius = link.object.link_radius(link.index);
        // Most balls are so far along the rope that this link and both its neighbours count.
        let links_between = ball.node.abs_diff(link.node) as f64 - 2.0;
        let is_far = ball.object.state().inputs.attached.is_empty()
            && links_between * ball.object.rest_at(1.0) > self.half_turn(ball.radius() + radius);
        let is_apart = |link: Place, own: f64| is_far || self.are_apart(ball, link, 1, own + radius);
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

    /// Whether a node could touch one straight piece of a bent link.
    fn is_near_piece(&self, ball: Place, link: Place, piece: &Collider) -> bool {
        let thickness = ball.radius() + piece.radius + self.context.scale.via_error(piece.radius);
        // An eye moves with its body. A bend that moves is searched for again.
        let ends = piece.ends.map(|end| end.node().unwrap_or(link.node));
        let reach = self.reach(ball.node, ends, thickness);
        may_come_within(reach, self.motion.nodes[ball.node].track, piece.ends.map(|end| self.motion.track(&end)))
    }

    /// `thickness`, plus as far as a node and the ends of a link may stray while this search holds.
    #[inline(always)]
    fn reach(&self, node: usize, [a, b]: [usize; 2], thickness: f64) -> f64 {
        let slack = |node: usize| self.motion.nodes[node].slack;
        thickness + slack(node) + slack(a).max(slack(b)) + self.context.scale.px(SKIN)
    }

    #[inline(always)]
    fn half_turn(&self, thickness: f64) -> f64 {
        HALF_TURN * thickness.max(self.context.scale.px(SKIN))
    }

    /// Whether a node is far enough along a rope, or from a knot, for touching another part to count. That part
    /// starts at a node and has one link or none. Near neighbours always overlap.
    #[inline(always)]
    fn are_apart(&self, ball: Place, part: Place, links: usize, thickness: f64) -> bool {
        let (i, first, last) = (ball.index, part.index, part.index + links);
        let is_far_along = || {
            let between = i.abs_diff(first).min(i.abs_diff(last)) as f64;
            let room = self.half_turn(thickness);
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
