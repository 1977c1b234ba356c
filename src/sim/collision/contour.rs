//! An obstacle's shape in its own frame: a loop of corners, thickened by a radius.

use super::broad_phase::BroadPhase;
use crate::math::{BoundingBox, Vec2};
use crate::scene::Shape;

/// A loop of up to this many edges is searched edge by edge, and a longer one through a tree.
const FEW_EDGES: usize = 8;

/// A loop that turns from +x toward +y. Edge i runs from corner i to the next. A circle is one corner, and a capsule
/// two. A polyline goes out and back, so that each of its sides is an outer side.
#[derive(Clone, Copy)]
pub struct Corners<'a>(pub &'a [Vec2]);

impl Corners<'_> {
    #[inline]
    pub fn count(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn at(self, i: usize) -> Vec2 {
        self.0[i]
    }

    #[inline]
    pub fn after(self, i: usize) -> usize {
        if i + 1 == self.count() { 0 } else { i + 1 }
    }

    #[inline]
    pub fn edge(self, i: usize) -> [Vec2; 2] {
        [self.0[i], self.0[self.after(i)]]
    }

    /// The edges into and out of a corner, as vectors.
    #[inline]
    pub fn edges_at(self, i: usize) -> [Vec2; 2] {
        let before = i.checked_sub(1).unwrap_or(self.count() - 1);
        [self.0[i] - self.0[before], self.0[self.after(i)] - self.0[i]]
    }

    /// Whether a corner sticks out, so that a link can touch it.
    #[inline]
    pub fn is_convex(self, i: usize) -> bool {
        let [into, out] = self.edges_at(i);
        into.cross(out) > 0.0 || (into.cross(out) == 0.0 && into.dot(out) <= 0.0)
    }
}

#[derive(Debug)]
pub struct Contour {
    corners: Vec<Vec2>,
    pub radius: f64,
    /// Whether the loop itself encloses anything.
    encloses: bool,
    /// Points of the shape that are this near to a straight edge were left out.
    pub flatness: f64,
    /// Of the corners alone.
    pub bounds: BoundingBox,
    edges: BroadPhase,
    /// For each corner: the longer edge beside it, and the radius of the curve that it stands for if it is a slight turn.
    curves: Vec<(f64, f64)>,
}

impl Contour {
    pub fn new(shape: &Shape, flatness: f64) -> Self {
        let mut corners = shape.corners();
        corners.dedup();
        if corners.len() > FEW_EDGES {
            corners = Some(simplified(&corners, flatness))
                .filter(|fewer| fewer.len() > 2 || !matches!(shape, Shape::Polygon { .. }))
                .unwrap_or(corners);
        }
        let (radius, encloses) = match *shape {
            Shape::Circle { radius } => {
                corners.push(Vec2::ZERO);
                (radius, false)
            }
            Shape::Capsule { radius, .. } => (radius, false),
            Shape::Polyline { .. } => {
                let back: Vec<_> = corners.iter().skip(1).rev().skip(1).copied().collect();
                corners.extend(back);
                (0.0, false)
            }
            Shape::Rect { .. } | Shape::Polygon { .. } => {
                wind(&mut corners);
                (0.0, true)
            }
        };
        let bounds = BoundingBox::around(corners.iter().copied());
        let mut contour =
            Self { corners, radius, encloses, flatness, bounds, edges: BroadPhase::default(), curves: Vec::new() };
        let curve = |[into, out]: [Vec2; 2]| {
            let (longer, turn) = (into.length().max(out.length()), into.cross(out) / into.dot(out));
            (longer, if into.dot(out) > 0.0 && turn < 0.5 { longer / turn } else { 0.0 })
        };
        contour.curves = (0..contour.corners.len()).map(|i| curve(contour.corners().edges_at(i))).collect();
        if !contour.has_few_edges() {
            let mut edges = BroadPhase::default();
            edges.build_in_order(contour.corners.len(), |i| BoundingBox::around(contour.corners().edge(i)));
            contour.edges = edges;
        }
        contour
    }

    #[inline]
    pub fn corners(&self) -> Corners<'_> {
        Corners(&self.corners)
    }

    pub fn has_few_edges(&self) -> bool {
        self.corners.len() <= FEW_EDGES
    }

    /// The radius of the curve that a corner stands for, if it is a slight turn between edges shorter than `span`.
    pub fn smooth_radius(&self, i: usize, span: f64) -> f64 {
        let (longer, radius) = self.curves[i];
        if longer < span { radius } else { 0.0 }
    }

    /// Visits each edge that may reach into some bounds.
    pub fn edges_near(&self, bounds: impl FnOnce() -> BoundingBox, visit: impl FnMut(usize)) {
        if self.has_few_edges() { (0..self.corners.len()).for_each(visit) } else { self.edges.near(bounds(), visit) }
    }

    /// Whether a point is inside, or within `slack` of the surface.
    pub fn contains(&self, point: Vec2, slack: f64) -> bool {
        let (reach, spot) = (self.radius + slack, BoundingBox::around([point]));
        if !self.bounds.grown(reach).overlaps(spot) {
            return false;
        }
        let (mut touches, mut enclosed) = (false, false);
        if reach > 0.0 {
            self.edges_near(
                || spot.grown(reach),
                |i| {
                    let [a, b] = self.corners().edge(i);
                    let apart = point - point.nearest_on(a, b).0;
                    touches |= apart.dot(apart) < reach * reach;
                },
            );
        }
        // A ray from an enclosed point crosses the loop an odd number of times. Levels are wide, so it goes up.
        if self.encloses && !touches {
            self.edges_near(
                || BoundingBox::around([point, Vec2::new(point.x, self.bounds.min.y)]),
                |i| {
                    let [a, b] = self.corners().edge(i);
                    enclosed ^= (a.x > point.x) != (b.x > point.x) && ((b - a).cross(point - a) > 0.0) == (b.x > a.x);
                },
            );
        }
        touches || enclosed
    }

    /// How far inside a point is, and the direction of the nearest way out. Outside, the depth is below 0, and there is
    /// none for a point that is further out than `reach`.
    pub fn depth_of(&self, point: Vec2, reach: f64) -> Option<(f64, Vec2)> {
        let around = BoundingBox::around([point]).grown(self.radius + reach);
        if !self.bounds.overlaps(around) {
            return None;
        }
        let is_enclosed = self.encloses && self.contains(point, 0.0);
        let mut nearest = (f64::INFINITY, point, 0);
        let mut consider = |i: usize| {
            let [a, b] = self.corners().edge(i);
            let on_edge = point.nearest_on(a, b).0;
            let squared = (point - on_edge).dot(point - on_edge);
            if squared < nearest.0 {
                nearest = (squared, on_edge, i);
            }
        };
        if is_enclosed {
            (0..self.corners.len()).for_each(consider)
        } else {
            self.edges_near(|| around, &mut consider)
        }
        let (side, [a, b]) = (if is_enclosed { -1.0 } else { 1.0 }, self.corners().edge(nearest.2));
        let outward = ((point - nearest.1) * side).direction().or((a - b).perp().direction());
        let depth = self.radius - side * nearest.0.sqrt();
        (depth > -reach).then(|| (depth, outward.unwrap_or(Vec2::new(1.0, 0.0))))
    }

    /// For a point that it contains: the nearest place on the surface that `is_open`, or else the nearest of all,
    /// with the outward normal there.
    pub fn way_out(&self, point: Vec2, slack: f64, is_open: impl Fn(Vec2, Vec2) -> bool) -> (Vec2, Vec2) {
        let (mut best, mut min) = ((point, Vec2::new(1.0, 0.0)), (true, f64::INFINITY));
        // A way out through its far side would be a way through it.
        let size = self.bounds.max - self.bounds.min;
        let depth = 0.5 * size.x.min(size.y) + self.radius;
        let mut consider = |i: usize| {
            let [a, b] = self.corners().edge(i);
            let nearest = point.nearest_on(a, b).0;
            let distance = point.distance(nearest);
            if (false, distance) >= min {
                return;
            }
            let outward = (b - a).direction().map_or(Vec2::new(1.0, 0.0), |along| -along.perp());
            let normal = match (distance > slack, self.encloses) {
                (false, _) => outward,
                (true, true) => (nearest - point) / distance,
                (true, false) => (point - nearest) / distance,
            };
            let surface = nearest + normal * self.radius;
            let rank = (distance > depth || !is_open(surface, normal), distance);
            if rank < min {
                (best, min) = ((surface, normal), rank);
            }
        };
        if self.encloses {
            (0..self.corners.len()).for_each(consider);
        } else {
            self.edges_near(|| BoundingBox::around([point]).grown(self.radius + slack), &mut consider);
        }
        best
    }
}

/// Leaves out the points of a line that are within `flatness` of a longer edge, so that a traced or rounded outline
/// costs what its shape does. Each edge runs on for as long as its direction passes near every point so far: the
/// sleeve fitting of Zhao and Saalfeld (1997).
fn simplified(points: &[Vec2], flatness: f64) -> Vec<Vec2> {
    let mut kept = vec![points[0]];
    // The directions from the last kept point that are still open, and how far the edge has got.
    let (mut sector, mut reached): (Option<[Vec2; 2]>, f64) = (None, 0.0);
    for ends in points.windows(2) {
        let mut offset = ends[1] - kept[kept.len() - 1];
        let leaves = |[left, right]: [Vec2; 2]| left.cross(offset) < 0.0 || offset.cross(right) < 0.0;
        if sector.is_some_and(leaves) || offset.length() < reached - flatness {
            kept.push(ends[0]);
            (offset, sector, reached) = (ends[1] - ends[0], None, 0.0);
        }
        reached = reached.max(offset.length());
        if offset.length() > flatness {
            let across = offset.perp() * (flatness / offset.length());
            let [left, right] = sector.unwrap_or([offset - across, offset + across]);
            let [new_left, new_right] = [offset - across, offset + across];
            sector = Some([
                if left.cross(new_left) > 0.0 { new_left } else { left },
                if new_right.cross(right) > 0.0 { new_right } else { right },
            ]);
        }
    }
    kept.push(points[points.len() - 1]);
    kept
}

/// Drops a last corner that repeats the first, and winds the rest from +x toward +y.
fn wind(corners: &mut Vec<Vec2>) {
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    let next = corners.iter().cycle().skip(1);
    if corners.iter().zip(next).map(|(a, b)| a.cross(*b)).sum::<f64>() < 0.0 {
        corners.reverse();
    }
}
