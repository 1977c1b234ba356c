//! Turns the stairs of a picture's outline into the slopes that they stand for, so that nothing catches on a pixel.

use i_overlay::i_float::int::point::IntPoint;

use super::cutting::Contour;
use crate::math::Vec2;

/// How far, in pixels, a corner may be from a line that replaces it.
const TOLERANCE: f64 = 0.35;
/// The most corners that one line replaces, which bounds the cost of a corner.
const MAX_SKIPPED: usize = 64;

/// The contour must have only level and upright edges. `pixel` is the width of a pixel in its units.
pub fn smoothed(contour: &Contour, pixel: i32) -> Contour {
    let corner = |i: usize| Vec2::new(contour[i % contour.len()].x.into(), contour[i % contour.len()].y.into());
    let edge = |i: usize| corner(i + 1) - corner(i);
    // A step is an edge of one pixel, after which the outline goes on the same way as before it.
    let is_step = |i: usize| edge(i).length() == f64::from(pixel) && edge(i - 1).dot(edge(i + 1)) > 0.0;
    let points = (contour.len()..2 * contour.len()).filter_map(|i| match (is_step(i - 1), is_step(i)) {
        (_, true) => Some(corner(i).lerp(corner(i + 1), 0.5)),
        (true, false) => None,
        (false, false) => Some(corner(i)),
    });
    let points = simplified(&Vec::from_iter(points), TOLERANCE * f64::from(pixel));
    points.into_iter().map(|point| IntPoint::new(point.x as i32, point.y as i32)).collect()
}

/// From each point that is kept, goes to the furthest one whose line passes near to all that lie between.
fn simplified(points: &[Vec2], tolerance: f64) -> Vec<Vec2> {
    let (mut kept, mut from) = (Vec::new(), 0);
    while from < points.len() {
        kept.push(points[from]);
        let passes = |to: &usize| {
            let end = points[to % points.len()];
            points[from + 1..*to].iter().all(|it| it.nearest_on(points[from], end).0.distance(*it) <= tolerance)
        };
        from = (from + 2..=points.len().min(from + MAX_SKIPPED)).rev().find(passes).unwrap_or(from + 1);
    }
    kept
}
