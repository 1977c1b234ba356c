//! Makes a world from a preset.

use std::sync::Arc;

use super::drawing::Drawing;
use super::stepping::World;
use crate::math::Pose;
use crate::params::Physics;
use crate::scene::{Attachment, End, NodeRef, OnRope, Preset, Scene, SceneIds};
use crate::sim::control::{Controls, Guides, PlayerController};
use crate::sim::error::SimError;
use crate::sim::saved::{Costume, Mount};
use crate::sim::space::{Hold, Space};

impl World {
    /// Starts a preset's scene. Its take is not played: see [`World::play`].
    pub fn new(preset: &Preset) -> Result<Self, SimError> {
        Self::with_ids(preset, &SceneIds::by_place(&preset.scene))
    }

    /// As [`World::new`], but things get these ids in place of their places in the preset.
    pub(crate) fn with_ids(preset: &Preset, ids: &SceneIds) -> Result<Self, SimError> {
        preset.validate()?;
        Self::build(Space::new(&preset.physics, preset.scene.walls, 1.0), &preset.scene, ids)
    }

    /// As [`World::new`], for a game whose y points up. The scene is mirrored and gravity pulls
    /// toward −y. Every point, vector and angle that goes in or out from then on is the game's own.
    pub fn new_y_up(preset: &Preset) -> Result<Self, SimError> {
        preset.validate()?;
        let mut scene = preset.scene.clone();
        scene.flip();
        Self::build(Space::new(&preset.physics, scene.walls, -1.0), &scene, &SceneIds::by_place(&scene))
    }

    /// A world with nothing in it.
    pub fn empty(physics: &Physics) -> Result<Self, SimError> {
        Self::new(&Preset::new(*physics, Scene::default()))
    }

    /// A world with nothing in it, whose y points up.
    pub fn empty_y_up(physics: &Physics) -> Result<Self, SimError> {
        Self::new_y_up(&Preset::new(*physics, Scene::default()))
    }

    /// A new world as a game builds it on the generated source, with each obstacle's origin and x axis.
    #[cfg(feature = "export")]
    pub(crate) fn into_portable(self) -> (crate::sim::portable::World, Vec<[crate::math::Vec2; 2]>) {
        self.space.into_portable()
    }

    /// Fills an empty space. The scene must be valid, and already mirrored if y points up.
    pub(super) fn build(space: Space, scene: &Scene, ids: &SceneIds) -> Result<Self, SimError> {
        let (time, preset_ropes) = (space.time(), ids.ropes.as_slice().into());
        let (controls, drawing) = (Controls::default(), Drawing::default());
        let mut world = Self { space, controls, preset_ropes, owed: 0.0, drawing, events: Vec::new() };
        for (&id, rope) in ids.ropes.iter().zip(&scene.ropes) {
            world.space.insert_rope(id, rope);
            world.start_head_driver(id, rope);
        }
        let Self { space, controls: Controls { guides, player, .. }, .. } = &mut world;
        let node = |holds: Option<NodeRef>| ids.node(holds?);

        let mut held_at = Vec::new();
        for (&id, anchor) in ids.anchors.iter().zip(&scene.anchors) {
            let at = Guides::start_of(anchor.driver.as_ref(), Pose { at: anchor.at, angle: 0.0 }, time).at;
            let root = scene.player.as_ref().and_then(|it| it.start_of_root(&anchor.on_sprite, space.level.down));
            let at = root.unwrap_or(at);
            let mount = Mount { clamps: anchor.clamps, angle: anchor.angle, mirrored: anchor.mirrored };
            space.insert_anchor(id, at, mount, node(anchor.holds))?;
            let listed = Pose { at: anchor.at, angle: anchor.angle };
            anchor.driver.iter().for_each(|driver| guides.drive_anchor(id, driver, listed, time));
            held_at.extend(node(anchor.holds).map(|node| (node, at)));
        }
        held_at.extend(scene.player.as_ref().and_then(|player| Some((node(player.holds)?, player.at))));
        let tied =
            scene.attachments.iter().flat_map(Attachment::ends).filter_map(End::rope).map(|rope| ids.ropes[rope]);
        let turned = space.objects.turn_to_roots(held_at.iter().map(|(node, _)| node.rope).chain(tied));
        space.objects.bring_ropes_to(held_at);
        space.level.zones = Arc::new(Vec::from_iter(ids.zones.iter().copied().zip(scene.zones.clone())).try_into()?);
        space.next_ids.zone = ids.zones.last().map_or(0, |id| id.get().saturating_add(1));

        for (&id, weight) in ids.weights.iter().zip(&scene.weights) {
            space.insert_weight(id, weight, node(weight.holds))?;
        }
        ids.bodies.iter().zip(&scene.bodies).for_each(|(&id, body)| space.insert_rigid_body(id, body));
        for (&id, obstacle) in ids.obstacles.iter().zip(&scene.obstacles) {
            let pose = Pose { at: obstacle.at, angle: obstacle.angle };
            space.insert_obstacle(
                id,
                &obstacle.shape,
                Guides::start_of(obstacle.driver.as_ref(), pose, time),
                obstacle.soft,
            );
            obstacle.driver.iter().for_each(|driver| guides.drive_obstacle(id, driver, pose, time));
        }
        if let Some(listed) = &scene.player {
            *player = Some(PlayerController::spawn(space, listed, node(listed.holds))?);
        }
        for (&id, rope) in
            ids.ropes.iter().zip(&scene.ropes).filter(|(id, rope)| rope.nodes.is_some() && !turned.contains(id))
        {
            space.drape(id, &rope.path, &rope.spacing);
        }
        for (&id, attachment) in ids.attachments.iter().zip(&scene.attachments) {
            let [a, b] = attachment.ends().map(|end| space.site(ids.end(end)));
            space.insert_attachment(id, attachment, [a?, b?], true);
        }
        if let Some(listed) = scene.player.as_ref().filter(|player| player.on_rope != OnRope::Tied)
            && let Some(held) = node(listed.holds)
        {
            let along = space.objects.rope(held.rope)?.along_at(held.node as f64);
            space.take_hold(Hold { rope: held.rope, along, rides: listed.on_rope == OnRope::Riding })?;
        }
        space.objects.launch_carried_weights();
        space.objects.weigh_changed_ropes();
        space.set_datum();
        world.controls.costume = Costume::of(scene, ids).map(Into::into);
        world.controls.put_on_strands(&mut world.space);
        Ok(world)
    }
}
