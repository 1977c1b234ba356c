//! A region of water or of moving air.

use serde::{Deserialize, Serialize};

#[cfg(feature = "export")]
use super::limits::{schema::*, *};
use super::{Shape, is_default};
use crate::math::Vec2;

/// A region that lifts and drags what is inside it, as water or a fan does. It is not solid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// Its outline, which must have an inside.
    pub shape: Shape,
    /// Where its centre is.
    #[serde(default)]
    pub at: Vec2,
    /// Degrees from +x toward +y, which is clockwise when y points down.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(ANY)))]
    pub angle: f64,
    /// 0 is air and 1 is water. A thing is lifted by its weight, times this over its `relative_density`, times the
    /// share of it that is inside.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(ZONE_DENSITY)))]
    pub density: f64,
    /// The rate, in 1/s, at which a thing inside takes on the velocity of `flow`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(ZONE_DRAG)))]
    pub drag: f64,
    /// The velocity of its water or air in px/s. It does not turn with `angle`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flow: Vec2,
}

impl Zone {
    /// An unturned zone that does nothing yet.
    pub fn new(shape: Shape, at: impl Into<Vec2>) -> Self {
        Self { shape, at: at.into(), angle: 0.0, density: 0.0, drag: 0.0, flow: Vec2::ZERO }
    }
}
