//! Items that are moved, copied, kept or deleted together.

use std::collections::{BTreeMap, BTreeSet};

use super::item::{Item, renumber_end};
use crate::math::Vec2;
use crate::scene::{NodeRef, Scene};

#[derive(Clone, Debug, PartialEq)]
pub struct Group(BTreeSet<Item>);

impl Group {
    /// An item with what belongs to it alone: its anchors, its weights, and its attachments to the world or to itself.
    pub fn of(item: Item, scene: &Scene) -> Self {
        Self([item].into()).with_fittings(scene)
    }

    /// The rigs of these items: every rope and body that is attached to them, directly or not, with all that is on those.
    pub fn rig_of(items: impl IntoIterator<Item = Item>, scene: &Scene) -> Self {
        let pairs = scene.attachments.iter().filter_map(|it| Item::under(it.a).zip(Item::under(it.b)));
        let mut edges: Vec<_> = pairs.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        edges.sort_unstable();
        let mut rig: BTreeSet<_> = items.into_iter().flat_map(|item| carriers(item, scene).chain([item])).collect();
        let mut waiting: Vec<_> = rig.iter().copied().collect();
        while let Some(next) = waiting.pop() {
            let from_next = edges[edges.partition_point(|edge| edge.0 < next)..].iter();
            let neighbours = from_next.take_while(|edge| edge.0 == next).map(|edge| edge.1);
            waiting.extend(neighbours.filter(|&other| rig.insert(other)));
        }
        Self(rig).with_fittings(scene)
    }

    /// Adds each anchor, weight and attachment that is on its ropes and bodies, and on no others.
    fn with_fittings(mut self, scene: &Scene) -> Self {
        let is_fitted = |&item: &Item| {
            carriers(item, scene).next().is_some() && carriers(item, scene).all(|carrier| self.contains(carrier))
        };
        let fittings: Vec<_> = Item::all(scene).filter(is_fitted).collect();
        self.0.extend(fittings);
        self
    }

    pub fn contains(&self, item: Item) -> bool {
        self.0.contains(&item)
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.0.iter().copied()
    }

    pub fn shift(&self, scene: &mut Scene, by: Vec2) {
        self.items().for_each(|item| item.shift(scene, by));
    }

    /// Adds a copy, moved by an offset, at the end of each list. A copy holds only other copies.
    pub(super) fn duplicate(&self, scene: &mut Scene, by: Vec2) {
        let mut copies = BTreeMap::new();
        // Ropes and bodies come before whatever names them.
        for item in self.items() {
            let new_index = |item| copies.get(&item).copied();
            let held = |holds: Option<NodeRef>| Some(NodeRef::new(new_index(Item::Rope(holds?.rope))?, holds?.node));
            let Some(copy) = next_index(item, scene) else { continue };
            match item {
                Item::Rope(index) => scene.ropes.push(scene.ropes[index].clone()),
                Item::Obstacle(index) => scene.obstacles.push(scene.obstacles[index].clone()),
                Item::Zone(index) => scene.zones.push(scene.zones[index].clone()),
                Item::Body(index) => scene.bodies.push(scene.bodies[index].clone()),
                Item::Anchor(index) => {
                    let mut anchor = scene.anchors[index].clone();
                    anchor.holds = held(anchor.holds);
                    scene.anchors.push(anchor);
                }
                Item::Weight(index) => {
                    let mut weight = scene.weights[index].clone();
                    if let Some(node) = weight.holds.filter(|_| held(weight.holds).is_none()) {
                        weight.at = Some(scene.ropes[node.rope].start_positions()[node.node]);
                    }
                    weight.holds = held(weight.holds);
                    scene.weights.push(weight);
                }
                Item::Attachment(index) => {
                    let mut attachment = scene.attachments[index].clone();
                    let [Some(a), Some(b)] = attachment.ends().map(|end| renumber_end(end, new_index)) else {
                        continue;
                    };
                    (attachment.a, attachment.b) = (a, b);
                    scene.attachments.push(attachment);
                }
                Item::Wall(_) | Item::Player => {}
            }
            item.at(copy).shift(scene, by);
            copies.insert(item, copy);
        }
    }

    /// What an item's copy will be, once the group is duplicated.
    pub fn copy_of(&self, item: Item, scene: &Scene) -> Option<Item> {
        Some(item.at(next_index(item, scene)? + self.0.range(item.at(0)..item).count()))
    }
}

/// The length of the list that an item is in.
fn next_index(item: Item, scene: &Scene) -> Option<usize> {
    Some(match item {
        Item::Rope(_) => scene.ropes.len(),
        Item::Anchor(_) => scene.anchors.len(),
        Item::Weight(_) => scene.weights.len(),
        Item::Obstacle(_) => scene.obstacles.len(),
        Item::Zone(_) => scene.zones.len(),
        Item::Body(_) => scene.bodies.len(),
        Item::Attachment(_) => scene.attachments.len(),
        Item::Wall(_) | Item::Player => return None,
    })
}

/// The ropes and bodies that an anchor, a weight or an attachment is on.
fn carriers(item: Item, scene: &Scene) -> impl Iterator<Item = Item> + use<> {
    let rope = |holds: Option<NodeRef>| [holds.map(|node| Item::Rope(node.rope)), None];
    let carriers = match item {
        Item::Anchor(index) => rope(scene.anchors[index].holds),
        Item::Weight(index) => rope(scene.weights[index].holds),
        Item::Attachment(index) => scene.attachments[index].ends().map(Item::under),
        _ => [None; 2],
    };
    carriers.into_iter().flatten()
}
