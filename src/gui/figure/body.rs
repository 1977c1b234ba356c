//! A placed shape.

use std::borrow::Cow;

use crate::math::{Area, Pose, Vec2};
use crate::scene::{Shape, Solid};

/// An obstacle, a weight, a body or the player.
#[derive(Clone)]
pub struct Body {
    pub shape: Shape,
    pub at: Vec2,
    pub angle: f64,
}

impl Body {
    pub fn world_from_own(&self, point: Vec2) -> Vec2 {
        self.at + point.rotated(Vec2::from_degrees(self.angle))
    }

    pub fn own_from_world(&self, point: Vec2) -> Vec2 {
        (point - self.at).rotated(Vec2::from_degrees(-self.angle))
    }

    /// The radius of its bounding circle about its centre.
    pub fn bounding_radius(&self) -> f64 {
        match &self.shape {
            Shape::Circle { radius } => *radius,
            Shape::Rect { size } => size.length() / 2.0,
            Shape::Capsule { radius, length } => radius + length / 2.0,
            Shape::Polygon { points } | Shape::Polyline { points } => {
                points.iter().map(|&point| point.dot(point)).fold(0.0, f64::max).sqrt()
            }
        }
    }

    /// How far its outline lies beyond its corners.
    fn rounding(&self) -> f64 {
        match self.shape {
            Shape::Circle { radius } | Shape::Capsule { radius, .. } => radius,
            _ => 0.0,
        }
    }

    /// Its corners about its centre. A circle has one, at its centre.
    fn own_corners(&self) -> Cow<'_, [Vec2]> {
        match &self.shape {
            Shape::Circle { .. } => Cow::Borrowed(&[Vec2::ZERO]),
            Shape::Polygon { points } | Shape::Polyline { points } => Cow::Borrowed(points),
            shape => Cow::Owned(shape.corners()),
        }
    }

    /// Its corners in the world.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        let (corners, turn) = (self.own_corners(), Vec2::from_degrees(self.angle));
        (0..corners.len()).map(move |index| self.at + corners[index].rotated(turn))
    }

    /// Its bounding box before it is moved and turned.
    pub fn own_bounds(&self) -> Area {
        Area::around(self.own_corners().iter().copied()).grown(self.rounding())
    }

    /// Its width and height before it is turned.
    pub fn size(&self) -> Vec2 {
        let Area { min, max } = self.own_bounds();
        max - min
    }

    pub fn bounds(&self) -> Area {
        Area::around(self.corners()).grown(self.rounding())
    }

    /// The distance from a point to its outline, or 0 inside it.
    pub fn distance_to(&self, point: Vec2) -> f64 {
        Solid::new(&self.shape, Pose { at: self.at, angle: self.angle }).clearance(point).distance.max(0.0)
    }
}
