//! Writing the state of a running world back into the scene, so that it starts that way.

use std::collections::BTreeSet;

use super::content::Content;
use super::group::Group;
use super::ids::{ItemId, index_of, node_ref};
use super::item::Item;
use super::roots::{has_rest_shape, rooted_rope};
use crate::math::Vec2;
use crate::params::tidy;
use crate::scene::{Anchor, End, NodeRef, Obstacle, OnRope, Preset, RigidBody, Rope, Scene, SceneIds};
use crate::sim::{ObstacleState, RigidBodyState, RopeId, RopeView, World};

/// Rounds to hundredths of a pixel, which keeps a file readable.
fn rounded(point: Vec2) -> Vec2 {
    Vec2::new((point.x * 100.0).round() / 100.0 + 0.0, (point.y * 100.0).round() / 100.0 + 0.0)
}

/// Gives a rope the path on which it now lies, and its reeled length.
fn keep_line(spec: &mut Rope, rope: RopeView) {
    // The path goes through the bends of each link, so that the rope starts wrapped.
    let line = rope.nodes().enumerate().flat_map(|(link, node)| {
        let bends = rope.link_path(link).map(move |at| (link as f64 + 0.5, at));
        [(link as f64, node.position)].into_iter().chain(bends)
    });
    spec.set_line(&line.map(|(place, at)| (place, rounded(at))).collect::<Vec<_>>());
    // A spool leaves the head link with an odd length, and a scene's links are all alike.
    let is_uneven = rope.links().zip(rope.link(1)).any(|(head, next)| head.rest_length != next.rest_length);
    if is_uneven && spec.breaks.is_empty() {
        (spec.nodes, spec.spacing) = (Some(rope.node_count()), Vec::new());
    }
    let rest_length = rope.links().map(|link| link.rest_length).sum::<f64>() / (rope.node_count() - 1) as f64;
    if (rest_length - rope.physics().spring_equilibrium).abs() > 1e-6 {
        spec.physics.spring_equilibrium = Some(rest_length);
    }
}

/// Makes one rope start at rest where it now lies, with its tears, its slides and its anchors.
///
/// A path that is also a rest shape only follows its root. Otherwise each sag and sway would become the new shape.
fn keep_rope(preset: &mut Preset, ids: &SceneIds, id: RopeId, world: &World) {
    let (Some(index), Ok(rope)) = (index_of(&ids.ropes, id), world.rope(id)) else { return };
    let keeps_shape = has_rest_shape(preset, index) && preset.scene.ropes[index].node_count() == rope.node_count();
    let scene = &mut preset.scene;
    let spec = &mut scene.ropes[index];
    spec.breaks = rope.links().enumerate().filter(|(_, link)| !link.intact).map(|(link, _)| link).collect();
    match rope.node(0).filter(|_| keeps_shape).map(|root| rounded(root.position) - spec.path[0]) {
        Some(by) if by.length() < 0.01 => {}
        Some(by) => spec.path.iter_mut().for_each(|at| *at = rounded(*at + by)),
        None => keep_line(spec, rope),
    }
    spec.velocity = Vec2::ZERO;
    spec.driver.iter_mut().for_each(|driver| driver.skip(world.time(), spec.path[0]));
    follow_spool(scene, index, rope);
    for attachment in world.attachments() {
        let Some(place) = index_of(&ids.attachments, attachment.id) else { continue };
        for (spec, now) in scene.attachments[place].ends_mut().into_iter().zip([attachment.a, attachment.b]) {
            if let (End::Slide { rope, along }, End::Slide { along: now, .. }) = (spec, now)
                && *rope == index
            {
                *along = (now * 1e6).round() / 1e6;
            }
        }
    }
    for anchor in world.anchors() {
        let Some(spec) = index_of(&ids.anchors, anchor.id).map(|index| &mut scene.anchors[index]) else { continue };
        let holds = anchor.holds.and_then(|node| node_ref(ids, node));
        if [spec.holds, holds].into_iter().flatten().any(|node| node.rope == index) {
            spec.holds = holds;
        }
        if rooted_rope(spec) == Some(index) {
            // A path that was taken from the world is turned already.
            (spec.angle, spec.mirrored) =
                if keeps_shape { (readable_angle(anchor.angle), anchor.mirrored) } else { (0.0, false) };
        }
    }
}

/// Gives each node that the scene names on a rope the number that a spool has left it with.
fn follow_spool(scene: &mut Scene, index: usize, rope: RopeView) {
    let renumber = |node: &mut usize| *node = rope.node_that_was(*node).unwrap_or(1);
    scene.node_refs_mut().flatten().filter(|held| held.rope == index).for_each(|held| renumber(&mut held.node));
    for end in scene.attachments.iter_mut().flat_map(|attachment| attachment.ends_mut()) {
        match end {
            End::Node { rope, node } if *rope == index => renumber(node),
            _ => {}
        }
    }
}

/// In degrees, within half a turn and rounded.
fn readable_angle(angle: f64) -> f64 {
    (((angle + 180.0).rem_euclid(360.0) - 180.0) * 1000.0).round() / 1000.0 + 0.0
}

/// Makes a body start at rest where it now is.
fn keep_body(spec: &mut RigidBody, body: RigidBodyState) {
    (spec.at, spec.angle) = (rounded(body.position), readable_angle(body.angle));
    (spec.velocity, spec.spin) = (Vec2::ZERO, 0.0);
}

/// A hinge's limits count from how its bodies start. This counts them from how they now lie, so that they stay put.
fn keep_limits(scene: &mut Scene, ids: &SceneIds, index: usize, world: &World) {
    let [a, b] = scene.attachments[index].ends().map(|end| match end {
        End::Body { body, .. } => {
            world.rigid_body(ids.bodies[body]).map_or(0.0, |now| now.angle - scene.bodies[body].angle)
        }
        _ => 0.0,
    });
    if let Some((low, high)) = &mut scene.attachments[index].limits {
        let turned = ((b - a) * 1000.0).round() / 1000.0;
        (*low, *high) = (tidy(*low - turned).min(0.0), tidy(*high - turned).max(0.0));
    }
}

/// Makes a driven anchor start where it now is, and go on from there.
fn keep_anchor(spec: &mut Anchor, now: Vec2, time: f64) {
    if let Some(driver) = &mut spec.driver {
        spec.at = rounded(now);
        driver.skip(time, spec.at);
    }
}

fn keep_obstacle(spec: &mut Obstacle, now: ObstacleState, time: f64) {
    if let Some(driver) = &mut spec.driver {
        (spec.at, spec.angle) = (rounded(now.position), readable_angle(now.angle));
        driver.skip(time, spec.at);
    }
}

/// A player that holds a rope between two nodes starts on the nearer one.
fn keep_player(scene: &mut Scene, ids: &SceneIds, world: &World) {
    let Some((spec, player)) = scene.player.as_mut().zip(world.player()) else { return };
    spec.holds = player.holds.and_then(|node| node_ref(ids, node));
    let on_node = spec.holds.and_then(|held| scene.ropes[held.rope].start_positions().get(held.node).copied());
    spec.at = rounded(on_node.unwrap_or(player.position));
    if spec.holds.is_none() {
        spec.on_rope = OnRope::Tied;
    } else if player.rides != (spec.on_rope == OnRope::Riding) {
        spec.on_rope = if player.rides { OnRope::Riding } else { OnRope::Climbing };
    }
}

fn keep_weights(scene: &mut Scene, ids: &SceneIds, world: &World) {
    for weight in world.weights() {
        let Some(spec) = index_of(&ids.weights, weight.id).map(|index| &mut scene.weights[index]) else { continue };
        spec.holds = weight.holds.and_then(|node| node_ref(ids, node));
        (spec.at, spec.velocity) = (spec.holds.is_none().then(|| rounded(weight.position)), Vec2::ZERO);
    }
}

impl Content {
    /// Makes everything start where it now is. Each driver goes on from where it has got to.
    pub fn keep_scene(&mut self, world: &World) {
        self.keep_items(Item::all(&self.preset.scene).collect(), world);
        keep_weights(&mut self.preset.scene, &self.ids, world);
    }

    /// Makes the rigs of these items start as they now lie, so that what is fixed to them now also fits at the start.
    /// Their nodes then have the numbers that they have in the world.
    ///
    /// True if a driver now starts later in its motion, so that the world's clock no longer suits the scene.
    pub fn keep_rigs(&mut self, items: impl IntoIterator<Item = Item>, world: &World) -> bool {
        let rig = Group::rig_of(items, &self.preset.scene);
        // A rig that has not moved keeps its paths, which are easier to edit than a point for each node.
        let start = World::with_ids(&self.preset, &self.ids);
        let mut ids = rig.items().filter_map(|item| self.id_of(item));
        !start.is_ok_and(|start| ids.all(|id| is_as_at_start(id, &start, world)))
            && self.keep_items(rig.items().collect(), world)
    }

    /// Keeps these items and whatever holds their ropes, and deletes the attachments that have broken. True if any of
    /// them has a driver.
    fn keep_items(&mut self, mut items: BTreeSet<Item>, world: &World) -> bool {
        let ids = &self.ids;
        // A strand on the player's sprite keeps the shape that it was drawn in, and follows the player.
        let worn = self.preset.scene.anchors.iter().filter(|anchor| !anchor.on_sprite.is_empty());
        for held in worn.filter_map(|anchor| anchor.holds) {
            items.remove(&Item::Rope(held.rope));
        }
        // These come first, since keeping a rope decides which anchors hold it, and a hinge reads its bodies' old angles.
        for &item in &items {
            match (item, ItemId::of(item, ids)) {
                (_, Some(ItemId::Rope(id))) => keep_rope(&mut self.preset, ids, id, world),
                (Item::Attachment(index), _) => keep_limits(&mut self.preset.scene, ids, index, world),
                _ => {}
            }
        }
        let scene = &mut self.preset.scene;
        let is_kept = |held: Option<NodeRef>| held.is_some_and(|held| items.contains(&Item::Rope(held.rope)));
        let anchors = (0..scene.anchors.len()).filter(|&index| is_kept(scene.anchors[index].holds)).map(Item::Anchor);
        let player = scene.player.iter().filter(|player| is_kept(player.holds)).map(|_| Item::Player);
        items.extend(anchors.chain(player).collect::<Vec<_>>());

        let (mut broken, mut is_driven) = (Vec::new(), false);
        for item in items {
            match (item, ItemId::of(item, ids)) {
                (Item::Rope(index), _) => is_driven |= scene.ropes[index].driver.is_some(),
                (Item::Anchor(index), Some(ItemId::Anchor(id))) => {
                    let spec = &mut scene.anchors[index];
                    is_driven |= spec.driver.is_some();
                    world.anchor(id).into_iter().for_each(|now| keep_anchor(spec, now.position, world.time()));
                }
                (Item::Obstacle(index), Some(ItemId::Obstacle(id))) => {
                    let spec = &mut scene.obstacles[index];
                    is_driven |= spec.driver.is_some();
                    world.obstacle(id).into_iter().for_each(|now| keep_obstacle(spec, now, world.time()));
                }
                (Item::Body(index), Some(ItemId::Body(id))) => {
                    world.rigid_body(id).into_iter().for_each(|now| keep_body(&mut scene.bodies[index], now));
                }
                (Item::Player, _) => keep_player(scene, ids, world),
                (_, Some(ItemId::Attachment(id))) if world.attachment(id).is_ok_and(|now| !now.intact) => {
                    broken.push(item);
                }
                _ => {}
            }
        }
        self.remove_all(broken);
        is_driven
    }
}

/// Whether a rope, a body or an attachment is as it starts, to half a pixel.
fn is_as_at_start(id: ItemId, start: &World, now: &World) -> bool {
    let is_near = |a: Vec2, b: Vec2| a.distance(b) < 0.5;
    match id {
        ItemId::Rope(id) => start.rope(id).ok().zip(now.rope(id).ok()).is_none_or(|(start, now)| {
            start.node_count() == now.node_count()
                && start.nodes().zip(now.nodes()).all(|(start, now)| is_near(start.position, now.position))
        }),
        ItemId::Body(id) => {
            start.rigid_body(id).ok().zip(now.rigid_body(id).ok()).is_none_or(|(start, now)| {
                is_near(start.position, now.position) && (start.angle - now.angle).abs() < 0.1
            })
        }
        ItemId::Attachment(id) => now.attachment(id).ok().is_none_or(|now| now.intact),
        _ => true,
    }
}
