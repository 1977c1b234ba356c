//! Why a call on a world failed.

use crate::math::Vec2;
use crate::params::{ParamError, Value};
use crate::scene::{
    AnchorId, AttachmentId, Invalid, MAX_COORDINATE, NodeId, ObstacleId, RigidBodyId, RopeId, WeightId, ZoneId,
};

/// Why a call on a [`World`](crate::World) failed. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// A value is not finite, is out of range, or passes a limit.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The rope was removed, or never was.
    #[error("there is no rope {}", .0.get())]
    NoSuchRope(RopeId),
    /// The rope has fewer nodes.
    #[error("rope {} has no node {}", .0.rope.get(), .0.node)]
    NoSuchNode(NodeId),
    /// The rope has fewer links.
    #[error("rope {} has no link {link}", rope.get())]
    #[non_exhaustive]
    NoSuchLink {
        /// The rope.
        rope: RopeId,
        /// The link that was asked for.
        link: usize,
    },
    /// The anchor was removed, or never was.
    #[error("there is no anchor {}", .0.get())]
    NoSuchAnchor(AnchorId),
    /// The weight was removed, or never was.
    #[error("there is no weight {}", .0.get())]
    NoSuchWeight(WeightId),
    /// The obstacle was removed, or never was.
    #[error("there is no obstacle {}", .0.get())]
    NoSuchObstacle(ObstacleId),
    /// The attachment was removed, or never was.
    #[error("there is no attachment {}", .0.get())]
    NoSuchAttachment(AttachmentId),
    /// A rope blew up, which `Implicit` never does. It stays at its last good state, and the world
    /// does not step until the tuning changes or the rope is removed.
    #[error("rope {} diverged at {time:.3} s: {cure}", rope.get())]
    #[non_exhaustive]
    Diverged {
        /// The rope.
        rope: RopeId,
        /// When, in seconds.
        time: f64,
        /// What to change, in words that name the parameter.
        cure: String,
    },
    /// The body was removed, or never was.
    #[error("there is no body {}", .0.get())]
    NoSuchBody(RigidBodyId),
    /// The zone was removed, or never was.
    #[error("there is no zone {}", .0.get())]
    NoSuchZone(ZoneId),
}

impl From<ParamError> for SimError {
    fn from(error: ParamError) -> Self {
        Self::Invalid(error.into())
    }
}

/// Passes an argument that lies from `low` to `high`.
pub(super) fn within(name: &str, value: f64, low: f64, high: f64) -> Result<f64, SimError> {
    if (low..=high).contains(&value) {
        return Ok(value);
    }
    let [value, low, high] = [value, low, high].map(Value::Number);
    Err(Invalid::new(format!("is {value}, but must be from {low} to {high}")).under(name).into())
}

/// Passes a number that is finite and not absurdly large.
pub(super) fn sane(name: &str, value: f64) -> Result<f64, SimError> {
    within(name, value, -MAX_COORDINATE, MAX_COORDINATE)
}

/// Passes a point or vector whose parts are both [`sane`].
pub(super) fn sane_point(name: &str, point: impl Into<Vec2>) -> Result<Vec2, SimError> {
    let point = point.into();
    Ok(Vec2::new(sane(name, point.x)?, sane(name, point.y)?))
}

/// Refuses one more thing when there are `limit` already.
pub(super) fn check_room(things: &str, count: usize, limit: usize) -> Result<(), SimError> {
    if count < limit {
        Ok(())
    } else {
        Err(Invalid::new(format!("are at their limit of {limit}")).under(things).into())
    }
}
