//! Deleting items, and mending everything that named them or came after them.

use super::item::{Item, Side, renumber_actions, renumber_end};
use crate::scene::{NodeRef, Preset, Scene, SceneIds};

/// The items that one edit deletes, in order.
pub(super) struct Removal(Vec<Item>);

impl Removal {
    /// These items, and every attachment that is on one of them.
    pub fn of(items: impl IntoIterator<Item = Item>, scene: &Scene) -> Self {
        let mut gone: Vec<_> = items.into_iter().collect();
        gone.sort_unstable();
        let is_gone = |end| Item::under(end).is_some_and(|item| gone.binary_search(&item).is_ok());
        let loose: Vec<_> = (0..scene.attachments.len())
            .filter(|&index| scene.attachments[index].ends().into_iter().any(is_gone))
            .map(Item::Attachment)
            .collect();
        gone.extend(loose);
        gone.sort_unstable();
        gone.dedup();
        Self(gone)
    }

    fn contains(&self, item: Item) -> bool {
        self.0.binary_search(&item).is_ok()
    }

    /// The index that an item has afterwards, unless it is deleted.
    fn new_index(&self, item: Item) -> Option<usize> {
        let gone_before = self.0.binary_search(&item).err()? - self.0.partition_point(|&gone| gone < item.at(0));
        Some(item.index()? - gone_before)
    }

    fn thin_out<T>(&self, list: &mut Vec<T>, item: fn(usize) -> Item) {
        let mut items = (0..).map(item);
        list.retain(|_| items.next().is_some_and(|item| !self.contains(item)));
    }

    pub fn apply_to_ids(&self, ids: &mut SceneIds) {
        self.thin_out(&mut ids.ropes, Item::Rope);
        self.thin_out(&mut ids.anchors, Item::Anchor);
        self.thin_out(&mut ids.weights, Item::Weight);
        self.thin_out(&mut ids.obstacles, Item::Obstacle);
        self.thin_out(&mut ids.zones, Item::Zone);
        self.thin_out(&mut ids.bodies, Item::Body);
        self.thin_out(&mut ids.attachments, Item::Attachment);
    }

    pub fn apply_to(&self, Preset { scene, take, .. }: &mut Preset) {
        self.leave_weights_behind(scene);
        self.thin_out(&mut scene.ropes, Item::Rope);
        self.thin_out(&mut scene.anchors, Item::Anchor);
        self.thin_out(&mut scene.weights, Item::Weight);
        self.thin_out(&mut scene.obstacles, Item::Obstacle);
        self.thin_out(&mut scene.zones, Item::Zone);
        self.thin_out(&mut scene.bodies, Item::Body);
        self.thin_out(&mut scene.attachments, Item::Attachment);
        for side in Side::ALL {
            side.of_mut(&mut scene.walls).take_if(|_| self.contains(Item::Wall(side)));
        }
        scene.player.take_if(|_| self.contains(Item::Player));

        let new_index = |item| self.new_index(item);
        for holds in scene.node_refs_mut() {
            *holds = holds.and_then(|node| Some(NodeRef::new(new_index(Item::Rope(node.rope))?, node.node)));
        }
        if let Some(player) = scene.player.as_mut().filter(|player| player.holds.is_none()) {
            player.on_rope = Default::default();
        }
        for end in scene.attachments.iter_mut().flat_map(|attachment| attachment.ends_mut()) {
            *end = renumber_end(*end, new_index).unwrap_or(*end);
        }
        take.iter_mut().for_each(|take| renumber_actions(&mut take.actions, new_index));
    }

    /// A weight on a rope that is deleted starts where its node did.
    fn leave_weights_behind(&self, scene: &mut Scene) {
        let ropes = scene.ropes.iter().enumerate();
        let starts: Vec<_> =
            ropes.map(|(index, rope)| self.contains(Item::Rope(index)).then(|| rope.start_positions())).collect();
        for weight in &mut scene.weights {
            weight.at = weight.holds.and_then(|held| starts[held.rope].as_ref()?.get(held.node).copied()).or(weight.at);
        }
    }
}
