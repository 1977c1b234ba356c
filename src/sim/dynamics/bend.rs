//! Where a link bends round a corner or a peg.

use serde::{Deserialize, Serialize};

use super::id::BodyId;
use crate::math::{Turn, Vec2};
use crate::scene::ObstacleId;

/// An obstacle, a body that turns, or the player's box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SolidId {
    Obstacle(ObstacleId),
    Body(BodyId),
}

/// One corner of an obstacle or a wheel that a link goes round. A circle's only corner is its centre.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bend {
    pub link: usize,
    pub solid: SolidId,
    pub corner: usize,
    /// At the end of the latest substep.
    pub turn: Turn,
    /// The force of the link on the corner.
    pub force: Vec2,
    /// The friction on the whole link, toward its second node; and that as a share of its limit, from −1 to 1.
    pub friction: f64,
    pub friction_used: f64,
    /// How fast the link ran past the corner, toward its second node, in px/s.
    pub speed: f64,
}

impl Bend {
    pub fn new(link: usize, solid: SolidId, corner: usize, turn: Turn) -> Self {
        Self { link, solid, corner, turn, force: Vec2::ZERO, friction: 0.0, friction_used: 0.0, speed: 0.0 }
    }

    pub fn is_on_same_corner(&self, other: &Self) -> bool {
        (self.solid, self.corner) == (other.solid, other.corner)
    }
}

/// A link that was bent round something that has gone. It counts as shorter until it has opened out, or
/// its spring would throw the rope.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fold {
    pub link: usize,
    /// In px.
    pub shortfall: f64,
}

/// The length of the line from `a` to `b` through some bends.
pub fn length_through(a: Vec2, b: Vec2, bends: &[Bend]) -> f64 {
    let (length, last) = bends.iter().fold((0.0, a), |(length, last), Bend { turn, .. }| {
        (length + last.distance(turn.entry()) + turn.arc_length(), turn.exit())
    });
    length + last.distance(b)
}
