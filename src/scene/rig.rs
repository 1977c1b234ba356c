//! The parts of a rig: bodies that turn, and the attachments that join things.

use serde::{Deserialize, Serialize};

#[cfg(feature = "export")]
use super::limits::{schema::*, *};
use super::{Shape, is_default, is_one, is_usual_density, one, usual_density};
use crate::math::Vec2;

/// A solid that moves and turns under forces. Its density is even.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RigidBody {
    /// Its outline, which must be convex and have an area.
    pub shape: Shape,
    /// In kg.
    #[cfg_attr(feature = "export", schemars(transform = number(MASS)))]
    pub mass: f64,
    /// Where the shape's origin starts.
    #[serde(default)]
    pub at: Vec2,
    /// Degrees from +x toward +y, which is clockwise when y points down.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(ANY)))]
    pub angle: f64,
    /// The velocity of its centre of mass at the start, in px/s.
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Vec2,
    /// How fast `angle` grows at the start, in degrees a second.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(SPIN_RATE)))]
    pub spin: f64,
    /// Air friction in kg/s. It slows the spin too.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(NOT_NEGATIVE)))]
    pub drag: f64,
    /// Multiplies gravity for it. Below 0 it rises, as a balloon does.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "export", schemars(transform = number(GRAVITY_SCALE)))]
    pub gravity_scale: f64,
    /// Its density against water's. It matters only in a zone.
    #[serde(default = "usual_density", skip_serializing_if = "is_usual_density")]
    #[cfg_attr(feature = "export", schemars(transform = number(RELATIVE_DENSITY)))]
    pub relative_density: f64,
}

impl RigidBody {
    /// An unturned body at rest.
    pub fn new(shape: Shape, mass: f64, at: impl Into<Vec2>) -> Self {
        let (at, velocity, relative_density) = (at.into(), Vec2::ZERO, usual_density());
        Self { shape, mass, at, angle: 0.0, velocity, spin: 0.0, drag: 0.0, gravity_scale: 1.0, relative_density }
    }
}

/// Two ends that stay on one point: a knot, a hinge, an eye or a trolley.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Attachment {
    /// One end.
    pub a: End,
    /// The other end.
    pub b: End,
    /// The force in N above which it breaks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(transform = number(BREAK_FORCE)))]
    pub break_force: Option<f64>,
    /// The coefficient of friction between a slide and its rope.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(SLIDE_FRICTION)))]
    pub friction: f64,
    /// For a hinge: the least and the most that `b` turns against `a`, in degrees from how they start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits: Option<(f64, f64)>,
    /// For a hinge: the torque that resists its turning, in N·m·s/rad.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "export", schemars(transform = number(NOT_NEGATIVE)))]
    pub damping: f64,
}

impl Attachment {
    /// An attachment that never breaks, and slides freely if it slides.
    pub fn new(a: End, b: End) -> Self {
        Self { a, b, break_force: None, friction: 0.0, limits: None, damping: 0.0 }
    }

    /// Both ends.
    pub fn ends(&self) -> [End; 2] {
        [self.a, self.b]
    }

    /// Whether it joins a body to another or to the world, and so has an angle.
    pub fn is_hinge(&self) -> bool {
        self.ends().iter().all(|end| end.rope().is_none())
    }

    pub(crate) fn ends_mut(&mut self) -> [&mut End; 2] {
        [&mut self.a, &mut self.b]
    }
}

/// One end of an attachment.
///
/// A scene names a rope or a body by its place in its list. A world names it by the number of its id, which is the
/// same for all that its preset lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum End {
    /// A node of a rope.
    Node {
        /// Which rope.
        rope: usize,
        /// The node's place along it, from 0.
        node: usize,
    },
    /// A point of a body.
    Body {
        /// Which body.
        body: usize,
        /// The point, in the frame of the body's shape.
        #[serde(default)]
        at: Vec2,
    },
    /// A fixed point.
    World {
        /// Where it is.
        at: Vec2,
    },
    /// A point that runs along a rope. It stops at the rope's ends, and comes off at a tear.
    Slide {
        /// Which rope.
        rope: usize,
        /// Where it starts, from 0 at the first node to 1 at the last.
        #[cfg_attr(feature = "export", schemars(transform = number(SHARE)))]
        along: f64,
    },
}

impl End {
    /// The rope that it is on, if any.
    pub fn rope(self) -> Option<usize> {
        match self {
            Self::Node { rope, .. } | Self::Slide { rope, .. } => Some(rope),
            Self::Body { .. } | Self::World { .. } => None,
        }
    }

    /// The same end with its rope or body given another number, or `None` if that has none.
    pub(crate) fn renumbered(
        self,
        new_rope: impl FnOnce(usize) -> Option<usize>,
        new_body: impl FnOnce(usize) -> Option<usize>,
    ) -> Option<Self> {
        Some(match self {
            Self::Node { rope, node } => Self::Node { rope: new_rope(rope)?, node },
            Self::Slide { rope, along } => Self::Slide { rope: new_rope(rope)?, along },
            Self::Body { body, at } => Self::Body { body: new_body(body)?, at },
            Self::World { .. } => self,
        })
    }

    /// Its point, for changing units or axes.
    pub(crate) fn point_mut(&mut self) -> Option<&mut Vec2> {
        match self {
            Self::Body { at, .. } | Self::World { at } => Some(at),
            Self::Node { .. } | Self::Slide { .. } => None,
        }
    }
}
