//! Points and directions in the plane.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A point or a direction, in pixels unless said otherwise. Files hold it as `(x, y)`.
///
/// This is the crate's own type so that a game is not tied to one version of a maths crate.
/// It converts to and from pairs and arrays, which those crates all accept, and with the features `glam` and `mint`
/// to and from their vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "(f64, f64)", into = "(f64, f64)")]
pub struct Vec2 {
    /// Grows to the right.
    pub x: f64,
    /// Grows downward, except in a world made by [`World::new_y_up`](crate::World::new_y_up).
    pub y: f64,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// Makes a vector from its parts.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The point a share `t` of the way to `other`: exactly `self` at 0 and `other` at 1.
    #[inline]
    pub fn lerp(self, other: Self, t: f64) -> Self {
        if t == 1.0 { other } else { self + (other - self) * t }
    }

    /// Whether neither part is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn from +x toward +y.
    #[inline]
    pub(crate) fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The unit vector this way, if there is a way.
    #[inline]
    pub(crate) fn direction(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-12).then(|| self / length)
    }

    /// The unit vector at an angle from +x toward +y.
    pub(crate) fn from_degrees(degrees: f64) -> Self {
        Self::from_radians(degrees.to_radians())
    }

    pub(crate) fn from_radians(radians: f64) -> Self {
        let (sin, cos) = libm::sincos(radians);
        Self::new(cos, sin)
    }

    /// Turned by the angle of the unit vector `turn`.
    #[inline]
    pub(crate) fn rotated(self, turn: Self) -> Self {
        turn * self.x + turn.perp() * self.y
    }

    /// Mirrored between y-down and y-up.
    pub(crate) fn flipped(self) -> Self {
        Self::new(self.x, 0.0 - self.y)
    }

    /// Mirrors it from left to right.
    pub(crate) fn mirrored(self) -> Self {
        Self::new(0.0 - self.x, self.y)
    }

    /// How far along `a`→`b` this point lies: 0 level with `a`, 1 with `b`, and unbounded.
    #[inline]
    pub(crate) fn share_along(self, a: Self, b: Self) -> f64 {
        let edge = b - a;
        let square = edge.dot(edge);
        if square > 1e-24 { (self - a).dot(edge) / square } else { 0.0 }
    }

    /// The nearest point of the segment `a`→`b`, and its share of the way along.
    #[inline]
    pub(crate) fn nearest_on(self, a: Self, b: Self) -> (Self, f64) {
        let share = self.share_along(a, b).clamp(0.0, 1.0);
        (a.lerp(b, share), share)
    }
}

/// Whether the segments `a`→`b` and `c`→`d` cross.
pub(crate) fn segments_cross(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> bool {
    let left_of = |from: Vec2, to: Vec2, point: Vec2| (to - from).cross(point - from) > 0.0;
    left_of(a, b, c) != left_of(a, b, d) && left_of(c, d, a) != left_of(c, d, b)
}

macro_rules! operators {
    ($($name:ident $method:ident ($a:ident, $b:ident: $other:ty) => $x:expr, $y:expr;)*) => {$(
        impl $name<$other> for Vec2 {
            type Output = Self;
            #[inline]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                Self::new($x, $y)
            }
        }
    )*};
}

operators! {
    Add add (a, b: Vec2) => a.x + b.x, a.y + b.y;
    Sub sub (a, b: Vec2) => a.x - b.x, a.y - b.y;
    Mul mul (a, b: f64) => a.x * b, a.y * b;
    Div div (a, b: f64) => a.x / b, a.y / b;
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<(f64, f64)> for Vec2 {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl From<[f64; 2]> for Vec2 {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Vec2> for (f64, f64) {
    fn from(v: Vec2) -> Self {
        (v.x, v.y)
    }
}

impl From<Vec2> for [f64; 2] {
    fn from(v: Vec2) -> Self {
        [v.x, v.y]
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(v: Vec2) -> Self {
        [v.x as f32, v.y as f32]
    }
}
