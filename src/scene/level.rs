//! The walls and obstacles as plain geometry, for laying a rope out before there is any motion.

use super::{Shape, Walls};
use crate::math::{Area, Pose, Vec2};

/// How a point lies against the nearest surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clearance {
    /// In px. It is below 0 inside a solid or behind a wall.
    pub distance: f64,
    /// The unit vector along which the distance grows. It is zero on a sharp outline itself.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window's edits need it"))]
    pub normal: Vec2,
}

/// A shape at a pose: an outline through some corners, grown by a radius.
pub(crate) struct Solid {
    corners: Vec<Vec2>,
    radius: f64,
    is_closed: bool,
    bounds: Area,
}

impl Solid {
    pub fn new(shape: &Shape, Pose { at, angle }: Pose) -> Self {
        let (corners, radius, is_closed) = match *shape {
            Shape::Circle { radius } => (vec![Vec2::ZERO; 2], radius, false),
            Shape::Capsule { radius, .. } => (shape.corners(), radius, false),
            Shape::Polyline { .. } => (shape.corners(), 0.0, false),
            Shape::Rect { .. } | Shape::Polygon { .. } => (shape.corners(), 0.0, true),
        };
        let turn = Vec2::from_degrees(angle);
        let corners: Vec<_> = corners.into_iter().map(|corner| at + corner.rotated(turn)).collect();
        Self { bounds: Area::around(corners.iter().copied()).grown(radius), corners, radius, is_closed }
    }

    #[cfg(feature = "gui")]
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    pub fn clearance(&self, point: Vec2) -> Clearance {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let (mut offset, mut is_inside) = (point - self.corners[0], false);
        for (&a, &b) in edges.take(self.corners.len() - usize::from(!self.is_closed)) {
            let from_edge = point - point.nearest_on(a, b).0;
            if from_edge.dot(from_edge) < offset.dot(offset) {
                offset = from_edge;
            }
            // A ray from a point that is inside crosses the outline an odd number of times.
            let is_crossed = (a.y > point.y) != (b.y > point.y) && ((b - a).cross(point - a) > 0.0) == (b.y > a.y);
            is_inside ^= self.is_closed && is_crossed;
        }
        let side = if is_inside { -1.0 } else { 1.0 };
        let normal = offset.direction().unwrap_or_default() * side;
        Clearance { distance: side * offset.length() - self.radius, normal }
    }
}

pub(crate) struct Level {
    /// A point on each wall, and the wall's normal.
    walls: Vec<(Vec2, Vec2)>,
    solids: Vec<Solid>,
}

impl Level {
    /// Keeps only the solids that reach into `area`. `down` is 1 where y points down, and −1 where it points up.
    pub fn new(walls: Walls, down: f64, solids: impl IntoIterator<Item = Solid>, area: Area) -> Self {
        let Walls { left, right, floor, ceiling } = walls;
        let walls = [(left, (1.0, 0.0)), (right, (-1.0, 0.0)), (floor, (0.0, -down)), (ceiling, (0.0, down))];
        Self {
            walls: walls.into_iter().filter_map(|(at, normal)| Some((Vec2::new(at?, at?), normal.into()))).collect(),
            solids: solids.into_iter().filter(|solid| solid.bounds.overlaps(area)).collect(),
        }
    }

    /// The distance is infinite if there is nothing to meet.
    pub fn clearance(&self, point: Vec2) -> Clearance {
        let nearer = |a: Clearance, b: Clearance| if b.distance < a.distance { b } else { a };
        let walls = self.walls.iter().map(|&(on, normal)| Clearance { distance: normal.dot(point - on), normal });
        let wall = walls.fold(Clearance { distance: f64::INFINITY, normal: Vec2::ZERO }, nearer);
        self.solids.iter().fold(wall, |best, solid| {
            let may_be_nearer = solid.bounds.overlaps(Area::around([point]).grown(best.distance.max(0.0)));
            if may_be_nearer { nearer(best, solid.clearance(point)) } else { best }
        })
    }
}
