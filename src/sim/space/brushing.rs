//! A soft obstacle's push on a rope.
//!
//! Rope that is inside one is drawn toward its surface by a spring, and dragged along with it. Both are in proportion
//! to the rope's own mass, so nothing can snag or tear. The drag acts for as long as the obstacle covers the rope, so a
//! pass at any speed leaves about the same kick: [`DRAG_RATE`] times the obstacle's width.

use crate::math::{BoundingBox, Track, Vec2};
use crate::sim::collision::Obstacle;
use crate::sim::dynamics::{Ambient, Rope};

/// The spring's angular frequency, in rad/s. More clears a stiffer blade out of the way, and flicks a limp one harder.
const PUSH_RATE: f64 = 40.0;
/// In 1/s.
const DRAG_RATE: f64 = 20.0;
/// A link is tested at up to this many points, so that a thin obstacle does not pass between two nodes.
const MAX_POINTS: f64 = 8.0;
/// A point is tested at this many moments of its way through the obstacle's bounds.
const MOMENTS: u32 = 4;

pub fn brush(rope: &Rope, obstacle: &Obstacle, seconds: f64, ambient: &mut [Ambient]) {
    let contour = &obstacle.contour;
    let size = contour.bounds.max - contour.bounds.min;
    for (link, ends) in rope.nodes.windows(2).enumerate().filter(|&(link, _)| rope.is_linked(link)) {
        let radius = rope.link_radius(link);
        let tracks = [ends[0], ends[1]].map(|node| Track {
            from: obstacle.local(node.at, 0.0),
            to: obstacle.local(node.at + node.velocity * seconds, 1.0),
        });
        let bounds = contour.bounds.grown(contour.radius + radius);
        if !bounds.overlaps(BoundingBox::around(tracks.iter().flat_map(|track| [track.from, track.to]))) {
            continue;
        }
        let half_width = 0.5 * size.x.min(size.y) + contour.radius + radius;
        let count = (ends[0].at.distance(ends[1].at) / half_width).ceil().clamp(1.0, MAX_POINTS);
        for along in (0..count as u32).map(|point| (f64::from(point) + 0.5) / count) {
            let track =
                Track { from: tracks[0].from.lerp(tracks[1].from, along), to: tracks[0].to.lerp(tracks[1].to, along) };
            let covered = time_inside(track, bounds, |point| contour.contains(point, radius));
            let (depth, outward) = contour.depth_of(track.to, radius).unwrap_or((-radius, Vec2::ZERO));
            let way_out = obstacle.turned(outward, 1.0) * (depth + radius);
            let velocity = obstacle.track_of(track.to).travel() / seconds;
            for (node, share) in [(link, 1.0 - along), (link + 1, along)] {
                let mass = rope.own_mass(node) * share / count;
                ambient[node].add_drag(mass * DRAG_RATE * covered, velocity);
                let stiffness = if way_out == Vec2::ZERO { 0.0 } else { mass * PUSH_RATE * PUSH_RATE * covered };
                ambient[node].add_spring(way_out * stiffness, stiffness, rope.nodes[node].velocity, seconds);
            }
        }
    }
}

/// The share of a straight move that is spent inside a shape, which lies within `bounds`.
fn time_inside(track: Track, bounds: BoundingBox, is_inside: impl Fn(Vec2) -> bool) -> f64 {
    let (mut enters, mut leaves, travel) = (0.0_f64, 1.0_f64, track.travel());
    let (low, high) = (bounds.min - track.from, bounds.max - track.from);
    for (low, high, travel) in [(low.x, high.x, travel.x), (low.y, high.y, travel.y)] {
        if travel != 0.0 {
            let (a, b) = (low / travel, high / travel);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
    }
    let part = (leaves - enters).max(0.0) / f64::from(MOMENTS);
    let moments = (0..MOMENTS).map(|moment| enters + (f64::from(moment) + 0.5) * part);
    part * moments.filter(|&time| part > 0.0 && is_inside(track.at(time))).count() as f64
}
