//! The line along which a rope starts.

use crate::math::Vec2;

pub(super) fn length_of(path: &[Vec2]) -> f64 {
    path.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// `count` points at equal distances along a polyline, with both ends kept exactly.
pub(crate) fn spread_evenly(path: &[Vec2], count: usize) -> Vec<Vec2> {
    if path.len() < 2 || count < 2 {
        return path.first().map_or_else(Vec::new, |&only| vec![only; count]);
    }
    let segment_length = |segment: usize| path[segment].distance(path[segment + 1]);
    let total = length_of(path);
    let (mut segment, mut passed) = (0, 0.0);
    let mut points: Vec<Vec2> = (0..count - 1)
        .map(|i| {
            let wanted = total * i as f64 / (count - 1) as f64;
            while segment + 2 < path.len() && passed + segment_length(segment) < wanted {
                passed += segment_length(segment);
                segment += 1;
            }
            let heading = (path[segment + 1] - path[segment]).direction().unwrap_or_default();
            path[segment] + heading * (wanted - passed)
        })
        .collect();
    points.extend(path.last());
    points
}
