//! Where a moving point meets a moving segment. Every contact in the simulation is one of these.

use crate::math::{Track, Vec2};
use crate::sim::tolerance::{ON_SURFACE, ROUNDING, SKIN, Scale};

/// A crossing this near an end, as a share of the segment, counts, so none slips between two segments.
const END_SLACK: f64 = 1e-9;

/// Which parts of a segment can be touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// Both sides and both ends. A segment of no length is a point.
    All,
    /// Both sides. Other pairs look after the ends.
    Faces,
    /// An edge of an outline that turns from +x toward +y: its outer side and its ends.
    Outer,
    /// The same, without its ends.
    OuterFace,
}

impl Sides {
    fn is_one_sided(self) -> bool {
        matches!(self, Self::Outer | Self::OuterFace)
    }
}

/// The distance from a point to a segment at the start and at the end, and a lower bound on it in between. It
/// changes no faster than the point moves as seen from either end of the segment.
#[inline(always)]
fn distances(point: Track, [a, b]: [Track; 2]) -> [f64; 3] {
    let start = point.from.distance(point.from.nearest_on(a.from, b.from).0);
    let end = point.to.distance(point.to.nearest_on(a.to, b.to).0);
    let [from_a, from_b] = [point.travel() - a.travel(), point.travel() - b.travel()];
    [start, end, 0.5 * (start + end - from_a.dot(from_a).max(from_b.dot(from_b)).sqrt())]
}

/// Whether a moving point may come within `reach` of a moving segment. Half way through they are within half their
/// relative travel of wherever else they get to.
#[inline(always)]
pub fn may_come_within(reach: f64, point: Track, [a, b]: [Track; 2]) -> bool {
    let middle = |track: Track| (track.from + track.to) * 0.5;
    let apart = middle(point) - middle(point).nearest_on(middle(a), middle(b)).0;
    let [from_a, from_b] = [point.travel() - a.travel(), point.travel() - b.travel()];
    let reach = reach + 0.5 * from_a.dot(from_a).max(from_b.dot(from_b)).sqrt();
    apart.dot(apart) <= reach * reach
}

/// A point, a segment, and how far apart they should stay.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub point: Track,
    pub segment: [Track; 2],
    pub sides: Sides,
    pub margin: f64,
    /// The part of the margin that is obstacle: the radius of a round obstacle.
    pub core: f64,
    /// Where the segment is one of a chain: the ones before and after it, as vectors, or else zero. A point off
    /// an end belongs to just one segment of the chain.
    pub neighbours: [Vec2; 2],
    pub scale: Scale,
}

/// How a point lies to a segment.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// From the segment toward the side that the point started on.
    pub normal: Vec2,
    /// How far along the segment.
    pub share: f64,
    /// The point went through on the way, at this time from 0 to 1.
    pub passed: Option<f64>,
}

impl Sweep {
    /// A segment with no neighbours and no core.
    #[inline]
    pub fn new(point: Track, segment: [Track; 2], sides: Sides, margin: f64, scale: Scale) -> Self {
        Self { point, segment, sides, margin, core: 0.0, neighbours: [Vec2::ZERO; 2], scale }
    }

    /// See [`distances`].
    #[inline]
    pub fn distances(&self) -> [f64; 3] {
        distances(self.point, self.segment)
    }

    /// The point's move, as seen from a share of the way along the segment.
    #[inline]
    pub fn relative_travel(&self, share: f64) -> Vec2 {
        self.point.travel() - self.segment[0].travel().lerp(self.segment[1].travel(), share)
    }

    /// How the two lie at the start, and their distance.
    pub fn start(&self) -> (Option<Touch>, f64) {
        self.nearest(self.point.from, self.segment[0].from, self.segment[1].from)
    }

    #[inline]
    fn nearest(&self, point: Vec2, a: Vec2, b: Vec2) -> (Option<Touch>, f64) {
        let (nearest, share) = point.nearest_on(a, b);
        let distance = point.distance(nearest);
        let touchable = match self.sides {
            Sides::All => true,
            Sides::Faces => share > 0.0 && share < 1.0,
            Sides::Outer => (b - a).cross(point - a) <= 0.0,
            Sides::OuterFace => (b - a).cross(point - a) <= 0.0 && share > 0.0 && share < 1.0,
        };
        let touchable = touchable && self.owns(point - nearest, share);
        let touch = || Touch { normal: (point - nearest) / distance, share, passed: None };
        ((touchable && distance > self.scale.px(ROUNDING)).then(touch), distance)
    }

    /// Whether a point at this offset from its nearest place is not a neighbour's to look after.
    fn owns(&self, offset: Vec2, share: f64) -> bool {
        let [before, after] = self.neighbours;
        if share == 0.0 && before != Vec2::ZERO {
            // The corner is the earlier segment's, unless the point is behind that one.
            self.sides == Sides::Outer && before.cross(offset) > 0.0 && before.dot(offset) >= 0.0
        } else {
            share < 1.0 || after.dot(offset) <= 0.0
        }
    }

    /// How the two lie at the end, or how they met if the point went through on the way.
    #[inline]
    pub fn end(&self) -> Option<Touch> {
        let [a, b] = self.segment;
        if let Some((time, share, side)) = self.crossing() {
            let edge = (b.to - a.to).direction().or((b.from - a.from).direction())?;
            let share_now = self.point.to.share_along(a.to, b.to);
            let share = if (0.0..=1.0).contains(&share_now) { share_now } else { share };
            return Some(Touch { normal: edge.perp() * side, share, passed: Some(time) });
        }
        let ends: &[(Track, f64)] = match self.sides {
            Sides::Faces => &[],
            _ if a == b => &[(a, 0.0)],
            _ => &[(a, 0.0), (b, 1.0)],
        };
        let through_end = ends.iter().find_map(|&(end, share)| self.through_end(end, share));
        through_end.or_else(|| match self.nearest(self.point.to, a.to, b.to) {
            (None, distance) if distance <= self.scale.px(ROUNDING) && self.sides != Sides::All => self.dead_on(),
            (touch, _) => touch,
        })
    }

    /// The touch of a point that ends exactly on the segment, which is as far in as one that went through.
    fn dead_on(&self) -> Option<Touch> {
        let [a, b] = self.segment;
        let side = (b.from - a.from).direction()?.cross(self.point.from - a.from);
        let (normal, share) =
            ((b.to - a.to).direction()?.perp() * side.signum(), self.point.to.nearest_on(a.to, b.to).1);
        let has_a_side = side.abs() > self.scale.px(ON_SURFACE) && (side < 0.0 || !self.sides.is_one_sided());
        has_a_side.then_some(Touch { normal, share, passed: Some(1.0) })
    }

    /// The distance at the end, measured along a touch's normal.
    #[inline]
    pub fn distance(&self, touch: Touch) -> f64 {
        touch.normal.dot(self.point.to - self.segment[0].to.lerp(self.segment[1].to, touch.share))
    }

    /// (time, share, the side it came from as ±1), if the point ends up through the segment.
    ///
    /// The point is in line with the segment when `(b − a) × (p − a)` is 0, a quadratic in time.
    #[inline]
    fn crossing(&self) -> Option<(f64, f64, f64)> {
        let (edge, point) = (self.segment[1].seen_from(self.segment[0]), self.point.seen_from(self.segment[0]));
        let (first, last) = (edge.from.cross(point.from), edge.to.cross(point.to));
        let square = edge.travel().cross(point.travel());
        let slope = last - first - square;
        let flipped = (first > 0.0) != (last > 0.0);
        let discriminant = slope * slope - 4.0 * square * first;
        if !flipped && (discriminant <= 0.0 || square == 0.0) {
            return None;
        }
        let root = -0.5 * (slope + discriminant.max(0.0).sqrt().copysign(slope));
        let (one, other) = (first / root, root / square);
        let on_segment = |time: f64| {
            let (edge, point) = (edge.at(time), point.at(time));
            let share = point.dot(edge) / edge.dot(edge);
            (-END_SLACK..=1.0 + END_SLACK).contains(&share).then(|| (time, share.clamp(0.0, 1.0)))
        };
        let side = if first > 0.0 { 1.0 } else { -1.0 };
        let ((time, share), side) = if flipped {
            let time = if (other - 0.5).abs() < (one - 0.5).abs() || one.is_nan() { other } else { one };
            (on_segment(time.clamp(0.0, 1.0))?, side)
        } else if [one, other].iter().all(|time| (0.0..=1.0).contains(time)) {
            match (on_segment(one.min(other)), on_segment(one.max(other))) {
                (Some(hit), None) => (hit, side),
                (None, Some(hit)) => (hit, -side),
                _ => return None,
            }
        } else {
            return None;
        };
        (!self.sides.is_one_sided() || side < 0.0).then_some((time, share, side))
    }

    /// The first touch, if the point's path cuts deep through the round margin at one end.
    #[inline]
    fn through_end(&self, end: Track, share: f64) -> Option<Touch> {
        let path = self.point.seen_from(end);
        // Sliding round a corner cuts it a little too; that leaves the point on much the same side.
        let along = path.from.dot(path.to);
        if along > 0.0 && 4.0 * along * along > path.from.dot(path.from) * path.to.dot(path.to) {
            return None;
        }
        let (closest, when) = Vec2::ZERO.nearest_on(path.from, path.to);
        let depth = self.core + 0.5 * (self.margin - self.core - self.scale.px(SKIN));
        if when == 0.0 || closest.length() >= depth {
            return None;
        }
        let (time, normal) = self.entry(end)?;
        let edge = self.segment[1].from - self.segment[0].from;
        // A point that comes along the face is already sunk into that, and has not run into the end.
        if normal.dot(edge) * (0.5 - share) > 0.0 && closest.length() >= self.core {
            return None;
        }
        let outer = edge.cross(normal) <= 0.0;
        (!self.sides.is_one_sided() || outer).then_some(Touch { normal, share, passed: Some(time) })
    }

    /// When, and from which way, the point first comes within the margin of one end.
    pub fn entry(&self, end: Track) -> Option<(f64, Vec2)> {
        let path = self.point.seen_from(end);
        let (travel, outside) = (path.travel(), path.from.dot(path.from) - self.margin * self.margin);
        let closing = -path.from.dot(travel);
        let discriminant = closing * closing - travel.dot(travel) * outside;
        let time = if outside <= 0.0 { 0.0 } else { outside / (closing + discriminant.max(0.0).sqrt()) };
        Some((time, path.at(time).direction()?))
    }
}
