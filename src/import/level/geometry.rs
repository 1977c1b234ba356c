//! The solid shapes that a level's file holds, and moving them into place.

use std::f64::consts::PI;

use crate::math::{Area, Vec2};

/// Corners on each half of an ellipse, and on each end of a stretched capsule.
const ARC_CORNERS: usize = 16;

/// An affine map: `origin + x·point.x + y·point.y`.
#[derive(Clone, Copy, Debug)]
pub struct Transform {
    pub origin: Vec2,
    pub x: Vec2,
    pub y: Vec2,
}

impl Transform {
    pub fn scale(x: f64, y: f64) -> Self {
        Self { origin: Vec2::ZERO, x: Vec2::new(x, 0.0), y: Vec2::new(0.0, y) }
    }

    /// Turns clockwise about the origin, and then moves.
    pub fn pose(origin: Vec2, degrees: f64) -> Self {
        let x = Vec2::from_degrees(degrees);
        Self { origin, x, y: Vec2::new(-x.y, x.x) }
    }

    /// Mirrors the unit square onto itself: first across its diagonal, then left to right, then top to bottom.
    pub fn flips(diagonal: bool, horizontal: bool, vertical: bool) -> Self {
        let flip = |x: f64, y: f64| {
            let (x, y) = if diagonal { (y, x) } else { (x, y) };
            Vec2::new(if horizontal { 1.0 - x } else { x }, if vertical { 1.0 - y } else { y })
        };
        let origin = flip(0.0, 0.0);
        Self { origin, x: flip(1.0, 0.0) - origin, y: flip(0.0, 1.0) - origin }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    pub fn then(self, next: Self) -> Self {
        let turned = |axis: Vec2| next.x * axis.x + next.y * axis.y;
        Self { origin: next.apply(self.origin), x: turned(self.x), y: turned(self.y) }
    }

    pub fn apply(self, point: Vec2) -> Vec2 {
        self.origin + self.x * point.x + self.y * point.y
    }

    /// Where the unit square's corners go, clockwise from its top left.
    pub fn corners(self) -> [Vec2; 4] {
        Area::around([Vec2::ZERO, Vec2::new(1.0, 1.0)]).corners().map(|corner| self.apply(corner))
    }
}

#[derive(Clone, Debug)]
pub enum Outline {
    /// An upright rectangle. Most tiles are, and rows of them merge cheaply.
    Box(Area),
    Polygon(Vec<Vec2>),
    Line(Vec<Vec2>),
    /// A capsule, or a circle if its ends are one point.
    Round {
        ends: [Vec2; 2],
        radius: f64,
    },
}

impl Outline {
    pub fn rectangle(size: Vec2) -> Self {
        Self::Box(Area::around([Vec2::ZERO, size]))
    }

    /// The capsule that fills a box at the origin.
    pub fn capsule(size: Vec2) -> Self {
        let radius = size.x.min(size.y) / 2.0;
        let corner = Vec2::new(radius, radius);
        Self::Round { ends: [corner, size - corner], radius }
    }

    /// The ellipse that fills a box at the origin.
    pub fn ellipse(size: Vec2) -> Self {
        Self::capsule(Vec2::new(1.0, 1.0)).transformed(Transform::scale(size.x, size.y))
    }

    pub fn polygon(corners: Vec<Vec2>) -> Self {
        let bounds = Area::around(corners.iter().copied());
        let is_upright = |i: usize| corners[i].x == corners[(i + 1) % 4].x || corners[i].y == corners[(i + 1) % 4].y;
        let is_box =
            corners.len() == 4 && (0..4).all(is_upright) && bounds.corners().iter().all(|it| corners.contains(it));
        if is_box { Self::Box(bounds) } else { Self::Polygon(corners) }
    }

    pub fn corner_count(&self) -> usize {
        match self {
            Self::Box(_) | Self::Round { .. } => 4,
            Self::Polygon(points) | Self::Line(points) => points.len(),
        }
    }

    pub fn transformed(&self, by: Transform) -> Self {
        let all = |points: &[Vec2]| points.iter().map(|&point| by.apply(point)).collect();
        let keeps_circles = by.x.dot(by.y).abs() < 1e-9 && (by.x.length() - by.y.length()).abs() < 1e-9;
        match *self {
            Self::Box(area) => Self::polygon(all(&area.corners())),
            Self::Polygon(ref corners) => Self::polygon(all(corners)),
            Self::Line(ref points) => Self::Line(all(points)),
            Self::Round { ends, radius } if keeps_circles => {
                Self::Round { ends: ends.map(|end| by.apply(end)), radius: radius * by.x.length() }
            }
            Self::Round { ends: [from, to], radius } => {
                let side = (to - from).direction().unwrap_or(Vec2::new(1.0, 0.0)).rotated(Vec2::new(0.0, -radius));
                let rim = |i: usize| side.rotated(Vec2::from_radians(PI * i as f64 / ARC_CORNERS as f64));
                let arc = || (0..=ARC_CORNERS).map(rim);
                Self::Polygon(all(&Vec::from_iter(arc().map(|it| to + it).chain(arc().map(|it| from - it)))))
            }
        }
    }
}
