//! Stable ids for the things in a scene, shared by the workbench's document and the simulation.

use serde::{Deserialize, Serialize};

use super::{End, NodeRef, Scene};
use crate::math::Vec2;

macro_rules! ids {
    ($($name:ident $thing:literal),*) => {$(
        #[doc = concat!("The id of ", $thing, ". An id is never used again after its owner is removed.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(u32);

        impl $name {
            /// The id with this number. What a preset lists is numbered by its place, from 0.
            pub const fn new(number: u32) -> Self {
                Self(number)
            }

            /// Its number.
            pub const fn get(self) -> u32 {
                self.0
            }
        }
    )*};
}

ids!(RopeId "a rope", AnchorId "an anchor", WeightId "a weight", ObstacleId "an obstacle");
ids!(RigidBodyId "a rigid body", AttachmentId "an attachment", ZoneId "a zone");

/// Names a node of a world's rope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NodeId {
    /// The rope.
    pub rope: RopeId,
    /// The node's place along it, from 0.
    pub node: usize,
}

impl RopeId {
    /// Names one of this rope's nodes.
    pub const fn node(self, node: usize) -> NodeId {
        NodeId { rope: self, node }
    }
}

impl From<NodeRef> for NodeId {
    fn from(NodeRef { rope, node }: NodeRef) -> Self {
        RopeId(u32::try_from(rope).unwrap_or(u32::MAX)).node(node)
    }
}

/// An attachment's ends, from the ids of a world's things.
impl End {
    /// A node of a rope, such as `rope.node(0)`.
    pub fn node(NodeId { rope, node }: NodeId) -> Self {
        Self::Node { rope: rope.0 as usize, node }
    }

    /// A point that runs along a rope, and starts a share `along` of the way from node 0.
    pub fn slide(rope: RopeId, along: f64) -> Self {
        Self::Slide { rope: rope.0 as usize, along }
    }

    /// A point of a body, in the frame of its shape.
    pub fn body(body: RigidBodyId, at: impl Into<Vec2>) -> Self {
        Self::Body { body: body.0 as usize, at: at.into() }
    }

    /// A fixed point.
    pub fn world(at: impl Into<Vec2>) -> Self {
        Self::World { at: at.into() }
    }
}

/// The id of each item of a [`Scene`], list for list. Each list rises, and is as long as the scene's.
///
/// A file names things by their place in a list, which changes when an earlier one is deleted. An id does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SceneIds {
    pub ropes: Vec<RopeId>,
    pub anchors: Vec<AnchorId>,
    pub weights: Vec<WeightId>,
    pub obstacles: Vec<ObstacleId>,
    pub bodies: Vec<RigidBodyId>,
    pub attachments: Vec<AttachmentId>,
    pub zones: Vec<ZoneId>,
}

impl SceneIds {
    /// A valid end of the scene's, as a world names it.
    pub fn end(&self, end: End) -> End {
        let rope = |place: usize| Some(self.ropes.get(place)?.get() as usize);
        end.renumbered(rope, |place| Some(self.bodies.get(place)?.get() as usize)).unwrap_or(end)
    }

    /// Numbers everything by its place, from 0.
    pub fn by_place(scene: &Scene) -> Self {
        fn numbered<I>(count: usize, id: fn(u32) -> I) -> Vec<I> {
            (0..).map(id).take(count).collect()
        }
        Self {
            ropes: numbered(scene.ropes.len(), RopeId),
            anchors: numbered(scene.anchors.len(), AnchorId),
            weights: numbered(scene.weights.len(), WeightId),
            obstacles: numbered(scene.obstacles.len(), ObstacleId),
            bodies: numbered(scene.bodies.len(), RigidBodyId),
            attachments: numbered(scene.attachments.len(), AttachmentId),
            zones: numbered(scene.zones.len(), ZoneId),
        }
    }

    /// The id of a node that the scene names by place.
    pub fn node(&self, node: NodeRef) -> Option<NodeId> {
        Some(self.ropes.get(node.rope)?.node(node.node))
    }
}
