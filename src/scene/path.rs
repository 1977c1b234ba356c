//! A rope's starting path, and where its nodes lie along it.

use crate::math::Vec2;

/// A point this near a line, in px, is on it.
pub(super) const ON_LINE: f64 = 1e-6;

pub(crate) fn length_of(path: &[Vec2]) -> f64 {
    path.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// How far along a path of this length each of `count` nodes is. `spacing` is that of a scene's rope.
pub(crate) fn node_distances(length: f64, count: usize, spacing: &[f64]) -> Vec<f64> {
    if spacing.is_empty() {
        return (0..count).map(|node| length * node as f64 / (count - 1).max(1) as f64).collect();
    }
    let scale = length / spacing.iter().sum::<f64>();
    let ends = spacing.iter().scan(0.0, |passed, link| {
        *passed += link * scale;
        Some(*passed)
    });
    [0.0].into_iter().chain(ends).collect()
}

/// `count` points along a polyline, with both ends kept exactly. With no `spacing` they are at equal distances.
pub(crate) fn spread(path: &[Vec2], count: usize, spacing: &[f64]) -> Vec<Vec2> {
    if path.len() < 2 || count < 2 {
        return path.first().map_or_else(Vec::new, |&only| vec![only; count]);
    }
    let segment_length = |segment: usize| path[segment].distance(path[segment + 1]);
    let (mut segment, mut passed) = (0, 0.0);
    let inner = node_distances(length_of(path), count, spacing).into_iter().take(count - 1).map(|wanted| {
        while segment + 2 < path.len() && passed + segment_length(segment) < wanted {
            passed += segment_length(segment);
            segment += 1;
        }
        let heading = (path[segment + 1] - path[segment]).direction().unwrap_or_default();
        path[segment] + heading * (wanted - passed)
    });
    inner.chain(path.last().copied()).collect()
}

/// The same line, less each point that lies between its neighbours.
pub(super) fn without_collinear(line: &[Vec2]) -> Vec<Vec2> {
    let mut kept: Vec<Vec2> = Vec::new();
    for (index, &point) in line.iter().enumerate() {
        let neighbours = kept.last().zip(line.get(index + 1));
        if neighbours.is_none_or(|(&a, &b)| point.nearest_on(a, b).0.distance(point) > ON_LINE) {
            kept.push(point);
        }
    }
    kept
}

/// A vector that is given at some keys, such as times or places along a rope, which are in order. Between two keys it
/// changes evenly, and beyond the outermost it stays as it is there.
pub(crate) fn interpolate(keys: &[(f64, Vec2)], key: f64) -> Vec2 {
    let (behind, ahead) = keys.split_at(keys.partition_point(|&(given, _)| given <= key));
    match (behind.last(), ahead.first()) {
        (Some(&(a, from)), Some(&(b, to))) => from.lerp(to, (key - a) / (b - a)),
        (Some(&(_, only)), None) | (None, Some(&(_, only))) => only,
        (None, None) => Vec2::ZERO,
    }
}
