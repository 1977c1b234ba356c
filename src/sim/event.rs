//! What a step reports besides the new state.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::scene::{AnchorId, AttachmentId, NodeId, RopeId, WeightId};

/// Something that changed what holds what.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A link parted. That changes no node's number.
    #[non_exhaustive]
    Torn {
        /// The rope.
        rope: RopeId,
        /// The link, which joined nodes `link` and `link + 1`.
        link: usize,
        /// Where its middle was.
        at: Vec2,
        /// When, in seconds.
        time: f64,
        /// Why.
        cause: TearCause,
    },
    /// The pointer hung a node on an anchor.
    #[non_exhaustive]
    Hooked {
        /// The anchor.
        anchor: AnchorId,
        /// The node that it now holds.
        node: NodeId,
    },
    /// The pointer made an anchor let go.
    #[non_exhaustive]
    Unhooked {
        /// The anchor.
        anchor: AnchorId,
    },
    /// The pointer dragged a node onto a loose weight.
    #[non_exhaustive]
    PickedUp {
        /// The weight.
        weight: WeightId,
        /// The node that now carries it.
        node: NodeId,
    },
    /// A weight came off its rope.
    #[non_exhaustive]
    Dropped {
        /// The weight.
        weight: WeightId,
    },
    /// An attachment's ends parted.
    #[non_exhaustive]
    Broke {
        /// The attachment.
        attachment: AttachmentId,
        /// Where it was.
        at: Vec2,
        /// When, in seconds.
        time: f64,
        /// Why.
        cause: BreakCause,
    },
}

/// Why an attachment's ends parted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BreakCause {
    /// Its force passed `break_force`.
    Force,
    /// It was a slide, and came to a tear in its rope.
    CameOff,
    /// It was cut.
    Cut,
}

/// Why a link parted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TearCause {
    /// It grew longer than `tear_distance`.
    Distance,
    /// Its tension passed `tear_force`.
    Force,
    /// It was cut.
    Cut,
    /// A moving obstacle left it nowhere to go. Only a rope that has a tear limit tears so.
    Crushed,
}

/// How hard the `Implicit` solver worked in the latest step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effort {
    /// Linear solves, over all ropes. A calm rope takes one a substep, and a sleeping one none.
    pub solves: u64,
    /// The most that any one rope, or group of touching ropes, took in one substep.
    pub most_solves: u64,
    /// Times that the solver held ropes or bodies back, because it could not solve their motion within its budget.
    pub last_resorts: u64,
    /// Substeps of ropes and weights that were solved four at a time, in the processor's vector lanes.
    pub in_lanes: u64,
}

impl Effort {
    pub(super) fn add(&mut self, other: Self) {
        self.solves += other.solves;
        self.most_solves = self.most_solves.max(other.most_solves);
        self.last_resorts += other.last_resorts;
        self.in_lanes += other.in_lanes;
    }
}
