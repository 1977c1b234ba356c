//! Axis-aligned rectangles.

use serde::{Deserialize, Serialize};

use super::vec2::Vec2;

/// An upright rectangle, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// The corner with the least x and y.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
}

/// What collision code calls an [`Area`].
pub(crate) type BoundingBox = Area;

impl Area {
    /// Contains no point, so a union with it changes nothing.
    pub(crate) const EMPTY: Self =
        Self { min: Vec2::new(f64::INFINITY, f64::INFINITY), max: Vec2::new(f64::NEG_INFINITY, f64::NEG_INFINITY) };

    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |area, p| area.union(Self { min: p, max: p }))
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        // Plain comparisons are one instruction each; `f64::min` also sorts out NaN.
        let least = |a: f64, b: f64| if b < a { b } else { a };
        let most = |a: f64, b: f64| if b > a { b } else { a };
        Self {
            min: Vec2::new(least(self.min.x, other.min.x), least(self.min.y, other.min.y)),
            max: Vec2::new(most(self.max.x, other.max.x), most(self.max.y, other.max.y)),
        }
    }

    #[inline]
    pub(crate) fn grown(self, margin: f64) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        // With `&` there is one branch for a processor to guess, and not four.
        ((self.min.x <= other.max.x) & (other.min.x <= self.max.x))
            & ((self.min.y <= other.max.y) & (other.min.y <= self.max.y))
    }

    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    pub(crate) fn centre(self) -> Vec2 {
        self.min.lerp(self.max, 0.5)
    }

    pub(crate) fn flipped(self) -> Self {
        Self::around([self.min.flipped(), self.max.flipped()])
    }
}
