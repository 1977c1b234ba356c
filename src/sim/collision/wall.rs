//! The walls, floor and ceiling of the room.

use crate::math::{BoundingBox, Vec2};
use crate::scene::Walls;

/// The edge of a half plane.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    /// Points into the room.
    pub normal: Vec2,
    offset: f64,
}

impl Wall {
    /// `down` is 1 where y points down, and −1 where it points up.
    pub fn all(walls: &Walls, down: f64) -> [Option<Self>; 4] {
        let wall =
            |at: Option<f64>, x: f64, y: f64| at.map(|at| Self { normal: Vec2::new(x, y), offset: at * (x + y) });
        [
            wall(walls.left, 1.0, 0.0),
            wall(walls.right, -1.0, 0.0),
            wall(walls.floor, 0.0, -down),
            wall(walls.ceiling, 0.0, down),
        ]
    }

    /// Whether any part of an area is beyond it.
    #[inline]
    pub fn reaches(self, area: BoundingBox) -> bool {
        self.height_of(area.min).min(self.height_of(area.max)) <= 0.0
    }

    /// How far into the room a point is.
    pub fn height_of(self, point: Vec2) -> f64 {
        self.normal.dot(point) - self.offset
    }
}
