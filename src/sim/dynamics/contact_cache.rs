//! The contact cache: the key of a contact, and the forces that are kept from one substep to the next.

use serde::{Deserialize, Serialize};

use super::bend::SolidId;
use super::id::{BodyId, ObjectId};
use super::spool::Renumbering;
use crate::math::Vec2;
use crate::scene::{ObstacleId, RopeId};

/// Names a node, link, corner, edge or wall: owner kind (3 bits), owner number (32), place (25), part (4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Feature(u64);

impl Feature {
    /// A node or a corner.
    pub const POINT: u64 = 0;
    /// A link or an edge.
    pub const SEGMENT: u64 = 1;
    pub const INSIDE: u64 = 2;
    /// Added to the part, for the soft contact that parts two things which start overlapped.
    const EASING: u64 = 8;

    const ROPE: u64 = 0;
    const WEIGHT: u64 = 1;
    const PLAYER: u64 = 2;
    const RIGID: u64 = 3;
    const OBSTACLE: u64 = 4;
    const WALL: u64 = 5;

    fn pack(kind: u64, number: u32, place: usize, part: u64) -> Self {
        Self(kind << 61 | u64::from(number) << 29 | (place as u64) << 4 | part)
    }

    #[inline]
    pub fn of(owner: ObjectId, place: usize, part: u64) -> Self {
        match owner {
            ObjectId::Rope(id) => Self::pack(Self::ROPE, id.get(), place, part),
            ObjectId::Body(BodyId::Weight(id)) => Self::pack(Self::WEIGHT, id.get(), place, part),
            ObjectId::Body(BodyId::Rigid(id)) => Self::pack(Self::RIGID, id.get(), place, part),
            ObjectId::Body(BodyId::Player) => Self::pack(Self::PLAYER, 0, place, part),
        }
    }

    #[inline]
    pub fn of_solid(id: SolidId, place: usize, part: u64) -> Self {
        match id {
            SolidId::Obstacle(id) => Self::pack(Self::OBSTACLE, id.get(), place, part),
            SolidId::Body(id) => Self::of(ObjectId::Body(id), place, part),
        }
    }

    pub fn wall(side: usize) -> Self {
        Self::pack(Self::WALL, 0, side, Self::POINT)
    }

    /// The same feature, in the key of a soft contact.
    pub fn easing(self) -> Self {
        Self(self.0 | Self::EASING)
    }

    pub fn without_easing(self) -> Self {
        Self(self.0 & !Self::EASING)
    }

    /// The same feature after a rope's nodes were renumbered, unless it is gone.
    pub fn renumbered(self, rope: RopeId, by: Renumbering) -> Option<Self> {
        if self.0 >> 29 != Self::pack(Self::ROPE, rope.get(), 0, 0).0 >> 29 {
            return Some(self);
        }
        Some(Self::pack(Self::ROPE, rope.get(), by.node(self.place())?, self.0 & 0b1111))
    }

    /// The number of its node, link, corner or edge.
    pub fn place(self) -> usize {
        (self.0 >> 4) as usize & ((1 << 25) - 1)
    }

    /// Whether the feature belongs to a wall or an obstacle.
    pub fn is_level(self) -> bool {
        self.kind() >= Self::OBSTACLE
    }

    fn kind(self) -> u64 {
        self.0 >> 61
    }

    pub fn is_rope(self) -> bool {
        self.kind() == Self::ROPE
    }

    /// Whether a contact can slide from one of these to the other: both are the level's, or one object's.
    pub fn continues(self, other: Self) -> bool {
        let both_level = self.is_level() && other.is_level();
        (both_level || self.0 >> 29 == other.0 >> 29) && (self.0 ^ other.0) & Self::EASING == 0
    }

    pub fn is_player(self) -> bool {
        self.kind() == Self::PLAYER
    }

    pub fn is_wall(self) -> bool {
        self.kind() == Self::WALL
    }

    /// The obstacle, if the feature is the inside of one.
    pub fn inside_of(self) -> Option<ObstacleId> {
        self.obstacle().filter(|_| self.0 & 0b111 == Self::INSIDE)
    }

    pub fn obstacle(self) -> Option<ObstacleId> {
        (self.kind() == Self::OBSTACLE).then(|| ObstacleId::new((self.0 >> 29) as u32))
    }
}

/// Names a contact from one step to the next. A wall or obstacle always comes second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ContactKey(pub Feature, pub Feature);

/// A contact as it was at the end of the latest substep.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CachedContact {
    pub key: ContactKey,
    /// On the first feature of the key. The second bears the opposite.
    pub force: Vec2,
    pub normal: Vec2,
    /// The part of the force that is along the normal.
    pub normal_force: f64,
    /// Friction, as a share of its limit from −1 to 1.
    pub friction_used: f64,
}
