//! Plane geometry that gives the same bits on every platform.

mod area;
#[cfg(any(feature = "glam", feature = "mint"))]
mod interop;
mod motion;
mod real;
mod turn;
mod vec2;

pub use area::Area;
pub(crate) use area::BoundingBox;
pub(crate) use motion::{Pose, Track};
pub(crate) use real::{Block, Duo, Quad, Real, Vector};
pub(crate) use turn::{Turn, lay, pull_taut};
pub use vec2::Vec2;
pub(crate) use vec2::segments_cross;
