//! Ids for the things that move under forces.

use serde::{Deserialize, Serialize};

use crate::scene::{AnchorId, NodeId, RigidBodyId, RopeId, WeightId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BodyId {
    Weight(WeightId),
    Rigid(RigidBodyId),
    Player,
}

/// A rope or a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ObjectId {
    Rope(RopeId),
    Body(BodyId),
}

impl ObjectId {
    pub const PLAYER: Self = Self::Body(BodyId::Player);
}

/// The point mass that something moves with: a node of a rope, or the centre of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat {
    pub object: ObjectId,
    pub node: usize,
}

impl From<NodeId> for Seat {
    fn from(NodeId { rope, node }: NodeId) -> Self {
        Self { object: ObjectId::Rope(rope), node }
    }
}

/// An anchor or a body that holds a node of a rope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    /// Pins the node.
    Anchor(AnchorId),
    /// A kinematic body pins the node. The node carries any other.
    Body(BodyId),
}
