//! Stable ids for the items of a scene, and the translation between ids and indices.
//!
//! A file names an item by its index in a list, which changes when an earlier item is deleted. Whatever outlasts an
//! edit, such as the selection or a running world, names it by id. Ids are not saved.

use super::item::{Item, Side, renumber_actions, renumber_end};
use crate::scene::{Action, AttachmentId, End, NodeRef, RigidBodyId, Scene, SceneIds, ZoneId};
use crate::sim::{AnchorId, NodeId, ObstacleId, RopeId, WeightId, World};

/// One thing in a scene, by its id. [`Item`] names the same thing by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemId {
    Rope(RopeId),
    Anchor(AnchorId),
    Weight(WeightId),
    Obstacle(ObstacleId),
    Zone(ZoneId),
    Body(RigidBodyId),
    Attachment(AttachmentId),
    Wall(Side),
    Player,
}

/// The index of an id in one list of a [`SceneIds`].
pub fn index_of<I: Ord>(ids: &[I], id: I) -> Option<usize> {
    ids.binary_search(&id).ok()
}

/// A world's node, as the scene with these ids names it.
pub fn node_ref(ids: &SceneIds, node: NodeId) -> Option<NodeRef> {
    Some(NodeRef::new(index_of(&ids.ropes, node.rope)?, node.node))
}

/// The same for a rope that a spool may have renumbered. A node that the scene does not list gives the nearest that it does.
pub fn listed_node_ref(ids: &SceneIds, node: NodeId, world: &World) -> Option<NodeRef> {
    let paid_out = world.rope(node.rope).ok()?.nodes_paid_out();
    let listed = if node.node == 0 { 0 } else { node.node.saturating_add_signed(-paid_out).max(1) };
    node_ref(ids, node.rope.node(listed))
}

impl ItemId {
    pub fn of(item: Item, ids: &SceneIds) -> Option<Self> {
        Some(match item {
            Item::Rope(index) => Self::Rope(*ids.ropes.get(index)?),
            Item::Anchor(index) => Self::Anchor(*ids.anchors.get(index)?),
            Item::Weight(index) => Self::Weight(*ids.weights.get(index)?),
            Item::Obstacle(index) => Self::Obstacle(*ids.obstacles.get(index)?),
            Item::Zone(index) => Self::Zone(*ids.zones.get(index)?),
            Item::Body(index) => Self::Body(*ids.bodies.get(index)?),
            Item::Attachment(index) => Self::Attachment(*ids.attachments.get(index)?),
            Item::Wall(side) => Self::Wall(side),
            Item::Player => Self::Player,
        })
    }

    pub fn find(self, ids: &SceneIds) -> Option<Item> {
        Some(match self {
            Self::Rope(id) => Item::Rope(index_of(&ids.ropes, id)?),
            Self::Anchor(id) => Item::Anchor(index_of(&ids.anchors, id)?),
            Self::Weight(id) => Item::Weight(index_of(&ids.weights, id)?),
            Self::Obstacle(id) => Item::Obstacle(index_of(&ids.obstacles, id)?),
            Self::Zone(id) => Item::Zone(index_of(&ids.zones, id)?),
            Self::Body(id) => Item::Body(index_of(&ids.bodies, id)?),
            Self::Attachment(id) => Item::Attachment(index_of(&ids.attachments, id)?),
            Self::Wall(side) => Item::Wall(side),
            Self::Player => Item::Player,
        })
    }

    /// The id that a world or an action means by the number in `item`.
    fn numbered(item: Item) -> Self {
        let number = item.index().unwrap_or_default() as u32;
        match item {
            Item::Rope(_) => Self::Rope(RopeId::new(number)),
            Item::Anchor(_) => Self::Anchor(AnchorId::new(number)),
            Item::Weight(_) => Self::Weight(WeightId::new(number)),
            Item::Obstacle(_) => Self::Obstacle(ObstacleId::new(number)),
            Item::Zone(_) => Self::Zone(ZoneId::new(number)),
            Item::Body(_) => Self::Body(RigidBodyId::new(number)),
            Item::Attachment(_) => Self::Attachment(AttachmentId::new(number)),
            Item::Wall(side) => Self::Wall(side),
            Item::Player => Self::Player,
        }
    }

    fn number(self) -> Option<usize> {
        let number = match self {
            Self::Rope(id) => id.get(),
            Self::Anchor(id) => id.get(),
            Self::Weight(id) => id.get(),
            Self::Obstacle(id) => id.get(),
            Self::Zone(id) => id.get(),
            Self::Body(id) => id.get(),
            Self::Attachment(id) => id.get(),
            Self::Wall(_) | Self::Player => return None,
        };
        Some(number as usize)
    }
}

/// A world's end of an attachment, as the scene with these ids names it.
pub fn end_by_index(end: End, ids: &SceneIds) -> Option<End> {
    renumber_end(end, |item| ItemId::numbered(item).find(ids)?.index())
}

/// Hands out ids. It is not part of the undo history, so no id is ever given twice.
pub(super) struct IdCounter(u32);

impl IdCounter {
    /// Starts above every id of a scene that is numbered by index.
    pub fn after(scene: &Scene) -> Self {
        Self(Item::all(scene).count() as u32)
    }

    /// Makes each list of ids as long as the scene's. Items that were added at the end get new ids.
    pub fn assign(&mut self, ids: &mut SceneIds, scene: &Scene) {
        let mut next = || {
            self.0 += 1;
            self.0 - 1
        };
        ids.ropes.resize_with(scene.ropes.len(), || RopeId::new(next()));
        ids.anchors.resize_with(scene.anchors.len(), || AnchorId::new(next()));
        ids.weights.resize_with(scene.weights.len(), || WeightId::new(next()));
        ids.obstacles.resize_with(scene.obstacles.len(), || ObstacleId::new(next()));
        ids.zones.resize_with(scene.zones.len(), || ZoneId::new(next()));
        ids.bodies.resize_with(scene.bodies.len(), || RigidBodyId::new(next()));
        ids.attachments.resize_with(scene.attachments.len(), || AttachmentId::new(next()));
    }
}

/// A take's actions, which name things by index, for a world, which names them by id number.
pub fn actions_by_id(mut actions: Vec<(f64, Action)>, ids: &SceneIds) -> Vec<(f64, Action)> {
    renumber_actions(&mut actions, |item| ItemId::of(item, ids)?.number());
    actions
}

/// The reverse of [`actions_by_id`]. Actions on things that have been deleted are left out.
pub fn actions_by_index(mut actions: Vec<(f64, Action)>, ids: &SceneIds) -> Vec<(f64, Action)> {
    renumber_actions(&mut actions, |item| ItemId::numbered(item).find(ids)?.index());
    actions
}
