//! The overlap of two convex outlines, by the separating axis test.

use crate::math::Vec2;
use crate::sim::dynamics::Frame;

/// A point, a segment, or a convex polygon that turns from +x toward +y.
#[derive(Clone, Copy)]
pub struct Convex<'a> {
    pub corners: &'a [Vec2],
    pub frame: Frame,
}

/// The least move of one outline that clears it of another.
#[derive(Clone, Copy, Debug)]
pub struct Penetration {
    pub normal: Vec2,
    pub depth: f64,
    /// The middle of where they overlap.
    pub at: Vec2,
}

impl<'a> Convex<'a> {
    /// One whose corners are already in the world's frame.
    pub fn at(corners: &'a [Vec2]) -> Self {
        Self { corners, frame: Frame { centre: Vec2::ZERO, axis: Vec2::new(1.0, 0.0) } }
    }

    /// The numbers go round and round.
    fn corner(self, i: usize) -> Vec2 {
        self.frame.place(self.corners[i % self.corners.len()])
    }

    /// The least and the greatest of its corners' heights along a direction.
    fn span(self, direction: Vec2) -> (f64, f64) {
        let heights = (0..self.corners.len()).map(|i| direction.dot(self.corner(i)));
        heights.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), height| (low.min(height), high.max(height)))
    }

    /// The outward normal of the edge that another outline is least far behind, and how far that is.
    /// It stops at the first edge that the other is more than `slack` clear of.
    fn shallowest_edge(self, other: Self, slack: f64) -> (Vec2, f64) {
        let (count, mut best, mut deepest) = (self.corners.len(), (Vec2::ZERO, f64::INFINITY), None);
        for i in 0..count {
            let Some(along) = (self.corner(i + 1) - self.corner(i)).direction() else { continue };
            let (normal, start) = (-along.perp(), self.corner(i));
            let depth_of = |j: usize| normal.dot(start - other.corner(j));
            // Round a polygon, the other's deepest corner moves on in step with the edge.
            let mut j = deepest.filter(|_| count > 2).unwrap_or_else(|| {
                (0..other.corners.len()).max_by(|&a, &b| depth_of(a).total_cmp(&depth_of(b))).unwrap_or(0)
            });
            while depth_of(j + 1) > depth_of(j) {
                j += 1;
            }
            deepest = Some(j);
            if depth_of(j) < best.1 {
                best = (normal, depth_of(j));
            }
            // A segment also has ends to be clear of.
            if count == 2 && other.span(along).1 < along.dot(start) - slack {
                return (-along, f64::NEG_INFINITY);
            }
            if best.1 < -slack {
                break;
            }
        }
        best
    }

    /// How it must move, one way or the other along a unit direction, to be wholly to one side of a point.
    pub fn sidestep(self, point: Vec2, direction: Vec2) -> Penetration {
        let ((low, high), height) = (self.span(direction), direction.dot(point));
        let (normal, depth) =
            if height - low <= high - height { (direction, height - low) } else { (-direction, high - height) };
        Penetration { normal, depth, at: point }
    }

    /// How it must move to be clear of another, unless it is more than `slack` clear already. Two points have no
    /// overlap.
    pub fn penetration(self, other: Self, slack: f64) -> Option<Penetration> {
        let mine = Some(self.shallowest_edge(other, slack)).filter(|&(_, depth)| depth >= -slack)?;
        let theirs = other.shallowest_edge(self, slack);
        let (normal, depth) = if theirs.1 <= mine.1 { theirs } else { (-mine.0, mine.1) };
        (depth >= -slack && depth.is_finite()).then(|| {
            let middle = |direction: Vec2| {
                let (a, b) = (self.span(direction), other.span(direction));
                direction * (0.5 * (a.0.max(b.0) + a.1.min(b.1)))
            };
            Penetration { normal, depth, at: middle(normal) + middle(normal.perp()) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Up to twelve corners on an ellipse somewhere near the origin.
    fn outline(random: &mut fastrand::Rng, min: usize) -> Vec<Vec2> {
        let mut angles: Vec<_> = (0..random.usize(min..=12)).map(|_| 360.0 * random.f64()).collect();
        angles.sort_by(f64::total_cmp);
        let (centre, width) = (Vec2::new(3.0 * random.f64(), 3.0 * random.f64()), 0.1 + 3.0 * random.f64());
        angles.into_iter().map(Vec2::from_degrees).map(|on| centre + Vec2::new(on.x * width, on.y)).collect()
    }

    #[test]
    fn no_direction_clears_two_outlines_with_a_shorter_move() {
        let (mut random, mut overlaps) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..300 {
            let corners = [outline(&mut random, 1), outline(&mut random, 3)];
            let [a, b] = [&corners[0], &corners[1]].map(|corners| Convex::at(corners));
            let needed = |direction: Vec2| b.span(direction).1 - a.span(direction).0;
            let directions = (0..3600).map(|tenth| Vec2::from_degrees(0.1 * f64::from(tenth)));
            let min = directions.map(needed).fold(f64::INFINITY, f64::min);
            match a.penetration(b, 0.0) {
                Some(Penetration { normal, depth, .. }) => {
                    assert!((needed(normal) - depth).abs() < 1e-9 && depth <= min + 1e-9, "{depth} {min}");
                    overlaps += 1;
                }
                // The directions that are tried miss the best by up to 0.05°.
                None => assert!(min < 0.01, "{min}"),
            }
        }
        assert!((50..250).contains(&overlaps), "{overlaps}");
    }

    #[test]
    fn segments_in_line_overlap_only_if_they_share_a_stretch() {
        let from = |x: f64| [Vec2::new(x, 0.0), Vec2::new(x + 2.0, 0.0)];
        let overlaps = |x: f64| Convex::at(&from(0.0)).penetration(Convex::at(&from(x)), 1e-6).is_some();
        assert_eq!([-3.0, -1.0, 0.0, 1.0, 3.0].map(overlaps), [false, true, true, true, false]);
    }
}
