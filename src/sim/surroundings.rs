//! What every rope shares during one step.

use super::solid::Solids;
use crate::math::{Area, Vec2};
use crate::scene::Walls;

/// The gap in px that is kept from obstacles even at radius 0, so that a rope's side is never in doubt.
pub(super) const SKIN: f64 = 0.05;

pub(super) struct Surroundings<'a> {
    /// When the step starts.
    pub time: f64,
    pub seconds: f64,
    pub gravity: Vec2,
    pub wind: Vec2,
    pub self_collision: bool,
    pub walls: [Option<Wall>; 4],
    pub solids: &'a Solids,
}

impl Surroundings<'_> {
    pub fn is_empty(&self) -> bool {
        self.solids.list().is_empty() && self.walls.iter().all(Option::is_none)
    }

    /// Whether any wall reaches into the area.
    pub fn wall_near(&self, area: Area) -> bool {
        self.walls.iter().flatten().any(|wall| wall.height_of(area.min).min(wall.height_of(area.max)) <= 0.0)
    }
}

/// The edge of a half plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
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

    /// How far into the room a point is.
    pub fn height_of(self, point: Vec2) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// Part of a step, as shares of it from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slice {
    pub from: f64,
    pub to: f64,
    pub seconds: f64,
}

impl Slice {
    /// A step's substeps.
    pub fn all(count: u32, step_seconds: f64) -> impl Iterator<Item = Self> {
        let parts = f64::from(count);
        (0..count).map(f64::from).map(move |i| Self {
            from: i / parts,
            to: (i + 1.0) / parts,
            seconds: step_seconds / parts,
        })
    }

    pub fn halves(self) -> [Self; 2] {
        let (middle, seconds) = (0.5 * (self.from + self.to), 0.5 * self.seconds);
        [Self { to: middle, seconds, ..self }, Self { from: middle, seconds, ..self }]
    }

    /// The world's time when this slice ends.
    pub fn end_time(self, around: &Surroundings) -> f64 {
        around.time + self.to * around.seconds
    }
}
