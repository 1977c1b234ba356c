//! The parts of a saved world that give a rope a shape, a body its buoyancy, and a hinge its limits.
//!
//! The solver keeps them in this same form.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::scene::usual_density;

/// The shape in which a rope stores no energy, as it was drawn. Its root turns and mirrors it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RestShape {
    /// A unit vector.
    Straight { direction: Vec2 },
    /// From each node to the next.
    Drawn { links: Arc<[Vec2]> },
}

impl Default for RestShape {
    fn default() -> Self {
        Self::Straight { direction: Vec2::new(0.0, 1.0) }
    }
}

/// The way in which an anchor holds a rope's rest shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mount {
    pub clamps: bool,
    pub angle: f64,
    pub mirrored: bool,
}

/// How a body falls and floats.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Buoyancy {
    pub gravity_scale: f64,
    pub relative_density: f64,
}

impl Default for Buoyancy {
    fn default() -> Self {
        Self { gravity_scale: 1.0, relative_density: usual_density() }
    }
}

/// What resists the turning of an attachment's end `b` against its end `a`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Hinge {
    /// The angle of `b` less that of `a` when they were joined. The limits count from there.
    pub start_angle: f64,
    pub limits: Option<(f64, f64)>,
    /// In N·m·s/rad.
    pub damping: f64,
}
