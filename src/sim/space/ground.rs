//! The height of the ground under an upright box, for a character that walks.

use super::storage::Space;
use crate::math::{BoundingBox, Vec2};
use crate::sim::dynamics::TURN;
use crate::sim::tolerance::{SKIN, Scale};

/// The edges of the obstacles and bodies near a box. The origin is the middle of its sole, x is the way that it
/// walks, and y points up.
pub struct Ground {
    size: Vec2,
    /// The ends of each edge, and how far the box is kept from it.
    edges: Vec<([Vec2; 2], f64)>,
    floor: f64,
}

impl Space {
    /// The ground within `reach` of a box that walks toward +x if `way` is 1, and toward −x if it is −1.
    pub fn ground_near(&self, centre: Vec2, size: Vec2, way: f64, reach: Vec2) -> Ground {
        let (half, skin) = (size * 0.5 + reach, Scale::of(&self.physics).px(SKIN));
        let bounds = BoundingBox::around([centre - half, centre + half]);
        let height = |y: f64| (centre.y - y) * self.level.down + 0.5 * size.y;
        let local = |point: Vec2| Vec2::new((point.x - centre.x) * way, height(point.y));
        let mut edges = Vec::new();
        self.level.obstacles.near(bounds, |obstacle| {
            let (corners, radius) = (obstacle.contour.corners(), obstacle.contour.radius + skin);
            obstacle.edges_near(bounds.grown(radius), |edge| {
                edges.push((corners.edge(edge).map(|corner| local(obstacle.track_of(corner).to)), radius));
            });
        });
        for body in self.objects.rigid_bodies().iter().filter(|body| body.state.bounds(&body.nodes).overlaps(bounds)) {
            let Some(rigid) = body.rigid() else { continue };
            let (frame, count) = (rigid.frame([body.centre().at, body.nodes[TURN].at]), rigid.corners.len());
            let corner = |i: usize| local(frame.place(rigid.corners[i % count]));
            edges.extend((0..count).map(|i| ([corner(i), corner(i + 1)], rigid.radius.max(skin))));
        }
        Ground { size, edges, floor: self.level.walls.floor.map_or(f64::NEG_INFINITY, height) }
    }
}

impl Ground {
    /// The height at which the sole would rest, with the box moved `ahead`. It is −∞ over a pit, and +∞ where there
    /// is no headroom.
    pub fn height(&self, ahead: f64) -> f64 {
        let span = [ahead - 0.5 * self.size.x, ahead + 0.5 * self.size.x];
        let (mut ground, mut roof) = (self.floor, f64::INFINITY);
        for &(ends, radius) in &self.edges {
            let underside = -top_of(ends.map(|end| Vec2::new(end.x, -end.y)), radius, span);
            if underside < self.size.y {
                ground = ground.max(top_of(ends, radius, span));
            } else {
                roof = roof.min(underside);
            }
        }
        if ground + self.size.y > roof { f64::INFINITY } else { ground }
    }
}

/// The greatest y of a capsule between two values of x, or −∞ if none of it is there.
fn top_of([a, b]: [Vec2; 2], radius: f64, [left, right]: [f64; 2]) -> f64 {
    let of_end = |end: Vec2| {
        let outside = (end.x - end.x.clamp(left, right)).abs();
        (outside <= radius).then(|| end.y + (radius * radius - outside * outside).sqrt())
    };
    let normal = (b - a).direction().unwrap_or_default().perp();
    let start = a + normal * radius.copysign(normal.y);
    let of_side = |x: f64| {
        let share = (x - start.x) / (b.x - a.x);
        (0.0..=1.0).contains(&share).then_some(start.y + share * (b.y - a.y))
    };
    [of_end(a), of_end(b), of_side(left), of_side(right)].into_iter().flatten().fold(f64::NEG_INFINITY, f64::max)
}
