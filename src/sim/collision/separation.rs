//! Measures a pair, and gives the contact as a linear constraint on how far its nodes move.

use super::context::StepContext;
use super::jacobian::{Jacobian, Term};
use super::motion::{Motion, Point};
use super::pair::{Geometry, Pair};
use super::seam::Seams;
use super::search::PairSearch;
use super::sweep::{Sides, Sweep, Touch};
use crate::math::Vec2;
use crate::sim::dynamics::{ContactKey, TURN};
use crate::sim::tolerance::{
    CONTACT_ERROR, EASE_SPEED, GENTLE_SPEED, MEND_SPEED, NEAR, ON_SURFACE, ROUNDING, SKIN, Scale,
};

/// A deep overlap is eased out at this many depths a second, if that is more than [`EASE_SPEED`].
const EASE_RATE: f64 = 3.0;
/// In one substep a pinched rope may lose this share of the thickness that it has left.
const MAX_SQUEEZE: f64 = 0.8;
/// Between things that are at rest, slight overlaps are mended at only this share of the usual speed, or of their own
/// if that is more. Lifting a finely balanced crate or loop of rope takes so little force that it would rock for ever.
const RESTING_MEND_SHARE: f64 = 0.2;
/// The share of its clearance that a contact may lose to error.
const ERROR_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overlap {
    /// The halves are on the right sides of each other, and at most a little too close.
    Shallow,
    /// The point went through, at this time from 0 to 1.
    Crossed(f64),
    /// They started overlapped, and a soft spring parts them. It may be left unsatisfied.
    Initial,
}

/// How the halves of a pair lie at the end of a substep.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    pub kind: Overlap,
    /// From the segment toward the point.
    pub normal: Vec2,
    /// How far along the segment they touch.
    pub share: f64,
    /// How much further apart they are than they must be. The contact keeps this from being negative.
    pub gap: f64,
    /// The gap if nothing had moved.
    pub start_gap: f64,
    /// How far the gap could fall below 0 before the halves really met.
    pub clearance: f64,
    /// How far the contact parts the halves beyond where they started.
    pub lift: f64,
    /// For an initial overlap: how deep it is in all.
    pub depth: f64,
    /// Turning a link by θ about this contact closes the gap by `θ²/2` times this length.
    pub rocking_radius: f64,
    /// The point is off the end of the segment, or the segment is itself a point.
    pub is_round: bool,
    /// The normal is that of the first touch, and not of where they now are.
    pub from_impact: bool,
}

impl Separation {
    #[inline]
    fn new(normal: Vec2, share: f64, start_gap: f64, sweep: &Sweep) -> Self {
        Self {
            kind: Overlap::Shallow,
            normal,
            share,
            gap: start_gap + normal.dot(sweep.relative_travel(share)),
            start_gap,
            clearance: f64::INFINITY,
            lift: 0.0,
            depth: 0.0,
            rocking_radius: 0.0,
            is_round: false,
            from_impact: false,
        }
    }

    /// Its name from one step to the next.
    pub fn key(&self, pair: &Pair) -> ContactKey {
        if self.kind == Overlap::Initial { ContactKey(pair.key.0, pair.key.1.easing()) } else { pair.key }
    }

    /// How far below 0 a solved gap may be. It shrinks with the clearance, and near the core it is less
    /// than what is mended, so errors never add up to a crossing.
    #[inline]
    pub fn tolerance(&self, scale: Scale) -> f64 {
        self.tolerance_up_to(scale.px(CONTACT_ERROR), scale)
    }

    #[inline]
    pub fn tolerance_up_to(&self, max: f64, scale: Scale) -> f64 {
        let tolerance = max.min(ERROR_SHARE * self.clearance);
        let is_near_core = self.lift > 0.0 && self.clearance < 0.5 * scale.px(SKIN);
        if is_near_core { tolerance.min(0.5 * self.lift) } else { tolerance }
    }

    /// Lets the halves overlap further, if the rope is thick enough for that, and returns by how much.
    #[inline]
    pub fn give_way(&mut self, depth: f64, scale: Scale) -> f64 {
        if !(depth > 0.0 && depth < MAX_SQUEEZE * (self.clearance - scale.px(SKIN))) {
            return 0.0;
        }
        (self.gap, self.start_gap) = (self.gap + depth, self.start_gap + depth);
        (self.clearance, self.lift) = (self.clearance - depth, 0.0);
        depth
    }

    /// About when in the substep the halves first touched, from 0 to 1. It is above 1 if they did not.
    pub fn first_touch(&self) -> f64 {
        let by_distance = (self.start_gap / (self.start_gap - self.gap)).clamp(0.0, 1.0);
        match self.kind {
            Overlap::Crossed(time) => time.min(by_distance),
            Overlap::Shallow if self.gap >= 0.0 => 2.0,
            Overlap::Shallow if by_distance.is_finite() => by_distance,
            Overlap::Shallow | Overlap::Initial => 1.0,
        }
    }

    /// Whether the halves have really met, when the gap is this.
    #[inline]
    pub fn is_breached(&self, gap: f64, scale: Scale) -> bool {
        match self.kind {
            Overlap::Shallow => {
                self.clearance + gap < (2.0 * scale.px(ON_SURFACE)).min(self.clearance - self.lift - scale.px(ROUNDING))
            }
            Overlap::Crossed(_) => true,
            Overlap::Initial => false,
        }
    }
}

impl Pair {
    /// Visits the hard separation, which keeps the halves from getting any deeper, if they end near each other; and
    /// the soft one, which parts them if they start too close.
    ///
    /// Returns how far the halves may stray from each other before they must be measured again.
    #[inline]
    pub fn measure(&self, search: &PairSearch, mut visit: impl FnMut(&mut Separation)) -> f64 {
        let (scale, seconds) = (search.context.scale, search.substep.seconds);
        let sweep = self.sweep(search.motion, scale);
        let mut ease = |normal: Vec2, share: f64, depth: f64| {
            if depth > self.slight_overlap(scale) {
                let lift = depth.min(scale.px(EASE_SPEED).max(EASE_RATE * depth) * seconds);
                visit(&mut Separation {
                    kind: Overlap::Initial,
                    lift,
                    depth,
                    ..Separation::new(normal, share, -lift, &sweep)
                });
            }
        };
        let [start, end, min] = match self.geometry {
            Geometry::Inside { normal, share, depth } => {
                ease(normal, share, depth);
                return 0.0;
            }
            Geometry::Wall(wall) => {
                let [start, end] = [sweep.point.from, sweep.point.to].map(|at| wall.height_of(at));
                let overlap = self.margin - start;
                ease(wall.normal, 0.0, overlap);
                if end < self.margin + scale.px(NEAR) {
                    let lift = self.mended(overlap, f64::INFINITY, sweep.point.travel(), search);
                    visit(&mut Separation { lift, ..Separation::new(wall.normal, 0.0, (-overlap).max(-lift), &sweep) });
                }
                [start, end, end]
            }
            Geometry::Sweep { .. } => {
                let distances @ [start, _, min] = sweep.distances();
                if start <= self.core + scale.px(ON_SURFACE) {
                    // Two balls on one spot have no line between them, so they part sideways.
                    if self.ballistic && sweep.segment[0] == sweep.segment[1] && self.segment[0].node().is_some() {
                        ease(Vec2::new(-1.0, 0.0), 0.0, self.margin);
                    }
                    return 0.0;
                }
                if self.margin - start > self.slight_overlap(scale)
                    && let Some(touch) = sweep.start().0.filter(|&touch| !self.is_buried(&sweep, touch, 0.0, search))
                {
                    ease(touch.normal, touch.share, self.margin - start);
                }
                if min < self.margin + scale.px(NEAR)
                    && let Some(touch) = self.end_touch(&sweep, search)
                {
                    visit(&mut self.hard(&sweep, touch, self.start_distance(&sweep, touch, start, search), search));
                }
                distances
            }
        };
        // A contact that is taken as flat is out by δ²/2r after a move of δ, round a curve of radius r.
        let clearance = start.min(self.margin) - self.core;
        let flat = (0.5 * ERROR_SHARE * clearance).min((scale.px(CONTACT_ERROR) * self.margin).sqrt());
        (end - self.margin).min(min - 0.5 * (self.margin + self.core)).max(flat)
    }

    /// How the halves lie at the end, unless they are far apart or meet in a seam.
    #[inline]
    fn end_touch(&self, sweep: &Sweep, search: &PairSearch) -> Option<Touch> {
        let touch = sweep.end()?;
        if let Some(time) = touch.passed {
            // A point enters a round edge before it crosses that edge's centre line, and may be exposed until then.
            let is_buried = |time: f64| self.is_buried(sweep, touch, time, search);
            return (!is_buried(time) || (self.core > 0.0 && !is_buried(0.0))).then_some(touch);
        }
        // A point can enter a round obstacle where it is exposed, and end up nearest to where it is buried.
        let distance = sweep.distance(touch);
        let is_near = distance < self.margin + sweep.scale.px(NEAR);
        (is_near && (distance < self.core || !self.is_buried(sweep, touch, 1.0, search))).then_some(touch)
    }

    /// The overlap that the hard contact mends by itself.
    #[inline]
    fn slight_overlap(&self, scale: Scale) -> f64 {
        scale.slight_overlap(self.margin - self.core)
    }

    /// Whether either half is part of a body that turns.
    #[inline]
    pub fn turns(&self, motion: &Motion) -> bool {
        self.nodes().any(|node| motion.nodes[node].turning.is_some())
    }

    /// How much of an overlap a hard contact closes in a substep. It slows more gently than gravity could
    /// slow it, so that nothing hops off its contact and loses its friction. Close to the core it mends faster.
    #[inline]
    fn mended(&self, overlap: f64, clearance: f64, travel: Vec2, search: &PairSearch) -> f64 {
        let (context, seconds): (&StepContext, f64) = (search.context, search.substep.seconds);
        let (scale, half_skin) = (context.scale, 0.5 * context.scale.px(SKIN));
        let urgent = (0.5 * clearance).min(half_skin - clearance).min(scale.px(GENTLE_SPEED) * seconds).max(0.0);
        if overlap <= 0.0 || overlap > self.slight_overlap(scale) {
            return urgent;
        }
        let speed = (30.0 * context.negligible_acceleration() * overlap).sqrt().min(scale.px(MEND_SPEED));
        let usual = overlap.min(speed * seconds);
        let resting = RESTING_MEND_SHARE * usual.max(travel.length());
        urgent.max(if clearance > half_skin { usual.min(resting) } else { usual })
    }

    /// Whether a point touches an obstacle in a seam, at a time in the substep from 0 to 1.
    #[inline]
    fn is_buried(&self, sweep: &Sweep, touch: Touch, time: f64, search: &PairSearch) -> bool {
        let obstacle = self.key.1.obstacle().filter(|_| !self.is_flipped);
        let Some(seams) = obstacle.and_then(|id| Seams::new(search.context, id, search.substep.at(time))) else {
            return false;
        };
        let (nearest, share) = sweep.point.at(time).nearest_on(sweep.segment[0].at(time), sweep.segment[1].at(time));
        let (surface, edge) = (nearest + touch.normal * self.core, sweep.segment[1].to - sweep.segment[0].to);
        let is_square = || edge != Vec2::ZERO && touch.normal.dot(edge).abs() <= 1e-9 * edge.length();
        if (share == 0.0 || share == 1.0) && !is_square() {
            seams.bury_corner(surface, touch.normal)
        } else {
            seams.bury_face(surface, touch.normal)
        }
    }

    /// How far from the surface a point starts, given its `distance` from the segment. One that slides on to the
    /// segment from a neighbouring edge or tile may already be sunk into that, and must not be made to jump clear.
    #[inline]
    fn start_distance(&self, sweep: &Sweep, touch: Touch, distance: f64, search: &PairSearch) -> f64 {
        let (point, [a, b], scale) = (sweep.point.from, sweep.segment.map(|end| end.from), sweep.scale);
        let height = touch.normal.dot(point - a.lerp(b, touch.share));
        let is_sunk = height > self.core + scale.px(ON_SURFACE) && height < self.margin - self.slight_overlap(scale);
        let is_on_a_face = touch.share > 0.0 && touch.share < 1.0 && self.key.1.is_level() && !self.is_flipped;
        if !is_sunk || height >= distance || !is_on_a_face {
            return distance;
        }
        let (corner, share) = point.nearest_on(a, b);
        let neighbour = if share == 0.0 { -sweep.neighbours[0] } else { sweep.neighbours[1] };
        let to_neighbour = point.distance(point.nearest_on(corner, corner + neighbour).0);
        let at_corner = Touch { normal: (point - corner) / distance, share, passed: None };
        if self.is_buried(sweep, at_corner, 0.0, search) { height } else { distance.min(to_neighbour.max(height)) }
    }

    #[inline]
    fn hard(&self, sweep: &Sweep, mut touch: Touch, start_distance: f64, search: &PairSearch) -> Separation {
        let ([a, b], scale, overlap) = (sweep.segment, sweep.scale, self.margin - start_distance);
        let lift = self.mended(overlap, start_distance - self.core, sweep.relative_travel(touch.share), search);
        let wanted = self.margin.min(start_distance + lift);
        // A ball bounces off a ball along the line between them when they first touch.
        let struck = self.ballistic && a == b && touch.passed.is_none() && overlap < -self.slight_overlap(scale);
        let entry =
            (struck && sweep.distance(touch) < wanted - scale.px(CONTACT_ERROR)).then(|| sweep.entry(a)).flatten();
        touch.normal = entry.map_or(touch.normal, |(_, normal)| normal);
        let (gap, on_face) = (sweep.distance(touch) - wanted, touch.share > 0.0 && touch.share < 1.0);
        Separation {
            kind: touch.passed.map_or(Overlap::Shallow, Overlap::Crossed),
            normal: touch.normal,
            share: touch.share,
            gap,
            start_gap: gap - touch.normal.dot(sweep.relative_travel(touch.share)),
            clearance: wanted - self.core,
            lift,
            depth: 0.0,
            rocking_radius: if on_face { wanted } else { 0.0 },
            is_round: !on_face && (a == b || sweep.sides != Sides::Faces),
            from_impact: entry.is_some() || touch.passed.is_some(),
        }
    }

    /// Writes the Jacobian of the gap and of the slip along the normal's perpendicular. Returns the drift: the change
    /// in those two that comes from fixed points moving, as an obstacle's do. Also returns how much more the points of
    /// bodies have slipped along their arcs than the Jacobian says.
    #[inline]
    pub fn linearise(&self, separation: &Separation, motion: &Motion, jacobian: &mut Jacobian<6>) -> (Vec2, f64) {
        let (axes, share) = ([separation.normal, separation.normal.perp()], separation.share);
        let (mut drift, mut curve) = (Vec2::ZERO, Vec2::ZERO);
        jacobian.clear();
        let mut add = |point: Point, weight: f64, rim: f64| match point {
            Point::Fixed(track) => drift += track.travel() * weight,
            Point::Carried { node, arm } => {
                jacobian.push(Term::shift(node, weight, axes));
                if let Some(turning) = &motion.nodes[node].turning {
                    let turned = arm.rotated(turning.rotation);
                    curve += (turned - arm - turned.perp() * turning.angle) * weight;
                    let to_rim = turned * weight - separation.normal * (rim * weight.abs());
                    jacobian.push(Term::turn(node + TURN, to_rim.perp() / turning.gyration, axes));
                }
            }
        };
        add(self.point, 1.0, self.rims[0]);
        match self.segment {
            [Point::Carried { node, arm }, Point::Carried { node: other, arm: far_arm }] if node == other => {
                add(Point::Carried { node, arm: arm.lerp(far_arm, share) }, -1.0, self.rims[1]);
            }
            [a, b] => {
                add(a, share - 1.0, 0.0);
                add(b, -share, 0.0);
            }
        }
        (Vec2::new(axes[0].dot(drift), axes[1].dot(drift) - self.surface_travel), axes[1].dot(curve))
    }
}
