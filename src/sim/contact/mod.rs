//! Finds what touches what, for every solver.
//!
//! [`search`] lists the pairs that might meet, [`sweep`] follows each through a slice of a step,
//! and a pair that does meet becomes a [`Gap`]: one linear constraint.

mod gap;
mod outline;
mod pair;
mod search;
mod sweep;

pub(super) use gap::{Gap, Nature};
pub(super) use pair::{Carrier, Pair};
pub(super) use search::{Member, Moving};
pub(super) use sweep::Track;

use super::ObstacleId;
use super::strand::Owner;
use super::surroundings::SKIN;
use crate::math::Vec2;

/// A point this near a surface, in px, has no known side and counts as inside. The solver never brings one so near.
const ON_SURFACE: f64 = 1e-4;

/// Names a node, link, corner, edge or wall: owner kind (3 bits), owner number (32), place (25), part (4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Feature(u64);

impl Feature {
    pub const NODE: u64 = 0;
    pub const LINK: u64 = 1;
    const INSIDE: u64 = 2;
    const HULL_CORNER: u64 = 3;
    const HULL_EDGE: u64 = 4;
    /// Added to the part, for the gentle twin of a contact that starts too close.
    const EASING: u64 = 8;

    const ROPE: u64 = 0;
    const WEIGHT: u64 = 1;
    const PLAYER: u64 = 2;
    const SOLID: u64 = 3;
    const WALL: u64 = 4;

    fn pack(kind: u64, number: u32, place: usize, part: u64) -> Self {
        Self(kind << 61 | u64::from(number) << 29 | (place as u64) << 4 | part)
    }

    pub fn of(owner: Owner, place: usize, part: u64) -> Self {
        match owner {
            Owner::Rope(id) => Self::pack(Self::ROPE, id.get(), place, part),
            Owner::Weight(id) => Self::pack(Self::WEIGHT, id.get(), place, part),
            Owner::Player => Self::pack(Self::PLAYER, 0, place, part),
        }
    }

    fn solid(number: u32, place: usize, part: u64) -> Self {
        Self::pack(Self::SOLID, number, place, part)
    }

    fn wall(side: usize) -> Self {
        Self::pack(Self::WALL, 0, side, Self::NODE)
    }

    fn kind(self) -> u64 {
        self.0 >> 61
    }

    pub fn is_rope(self) -> bool {
        self.kind() == Self::ROPE
    }

    fn is_weight(self) -> bool {
        self.kind() == Self::WEIGHT
    }

    pub fn is_hull(self) -> bool {
        self.kind() == Self::PLAYER
    }

    pub fn is_wall(self) -> bool {
        self.kind() == Self::WALL
    }

    /// The obstacle, if this is its inside.
    pub fn inside_of(self) -> Option<ObstacleId> {
        self.obstacle().filter(|_| self.0 & 0b111 == Self::INSIDE)
    }

    pub fn obstacle(self) -> Option<ObstacleId> {
        (self.kind() == Self::SOLID).then(|| ObstacleId::new((self.0 >> 29) as u32))
    }
}

/// Names a contact from one step to the next. A wall or obstacle always comes second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(pub Feature, pub Feature);

/// A contact as it was at the end of the latest substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remembered {
    pub key: Key,
    /// On the first feature of the key. The second bears the opposite.
    pub force: Vec2,
    /// The part of the force that is along the normal.
    pub push: f64,
    /// Friction, as a share of its limit from −1 to 1.
    pub grip_used: f64,
}
