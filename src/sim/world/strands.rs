//! The calls for hair, tails and plants: placing a preset's rope, clamping and turning its root, and settling it.

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::{self, AnchorId, Invalid, MAX_PARTS, NodeRef, Preset, Rope, RopeId};
use crate::sim::dynamics::Holder;
use crate::sim::error::{SimError, check_room, sane, sane_point};
use crate::sim::saved::{Mount, RestShape};

/// Where a rope's first node is put, and how its rest shape stands there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Root {
    /// The place of node 0.
    pub at: Vec2,
    /// Degrees from +x toward +y. At 0 the rope stands as it does in its preset.
    pub angle: f64,
    /// Flips it from left to right, before `angle` turns it.
    pub mirrored: bool,
}

impl Root {
    /// A root that is neither turned nor mirrored.
    pub fn at(point: impl Into<Vec2>) -> Self {
        Self { at: point.into(), ..Self::default() }
    }
}

fn turned(vector: Vec2, angle: f64, mirrored: bool) -> Vec2 {
    if mirrored { vector.mirrored() } else { vector }.rotated(Vec2::from_degrees(angle))
}

impl World {
    /// Adds one rope of a preset at a pose, with its material, curves and rest shape, its weights and its anchors.
    ///
    /// It returns the anchor on node 0, to be moved with [`World::move_anchor`] and [`World::turn_anchor`]. There is one
    /// if the preset holds that node in any way. Drivers are left out, and gravity and wind are the world's own.
    ///
    /// ```
    /// use ropelab::{Preset, Root, World};
    ///
    /// let blade = Preset::from_ron("(physics: (shape_hz: 4), scene: (
    ///     ropes: [(path: [(0, 0), (1, -8), (4, -15)], rest: Drawn)],
    ///     anchors: [(at: (0, 0), holds: (rope: 0, node: 0), clamps: true)]))")?;
    /// let mut world = World::empty(&blade.physics)?;
    /// let (rope, _root) = world.add_preset_rope(&blade, 0, Root { mirrored: true, ..Root::at((100.0, 50.0)) })?;
    /// world.settle_rope(rope)?;
    /// assert!(world.rope(rope)?.points().last().is_some_and(|tip| tip.x < 96.0 && tip.y < 40.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_preset_rope(
        &mut self,
        preset: &Preset,
        index: usize,
        root: Root,
    ) -> Result<(RopeId, Option<AnchorId>), SimError> {
        let (at, angle, scene) = (sane_point("at", root.at)?, sane("angle", root.angle)?, &preset.scene);
        let missing = || Invalid::new(format!("is {index}, but the preset has {} ropes", scene.ropes.len()));
        let listed = scene.ropes.get(index).ok_or_else(|| missing().under("rope"))?;
        listed.validate(&preset.physics).map_err(|fault| fault.under("rope"))?;
        let node_of = |holds: Option<NodeRef>| holds.filter(|it| it.rope == index && it.node < listed.node_count());
        let anchors = scene.anchors.iter().filter_map(|anchor| Some((node_of(anchor.holds)?.node, anchor)));
        let (roots, others): (Vec<_>, Vec<_>) = anchors.partition(|&(node, _)| node == 0);
        let weights: Vec<_> = scene.weights.iter().filter_map(|it| Some((node_of(it.holds)?.node, it))).collect();
        roots.iter().chain(&others).try_for_each(|(_, anchor)| anchor.validate())?;
        weights.iter().try_for_each(|(_, weight)| weight.validate())?;
        check_room("anchors", self.space.objects.anchors.len() + others.len(), MAX_PARTS)?;
        check_room("weights", self.space.objects.bodies.len() + weights.len(), MAX_PARTS)?;

        let first = roots.first().map_or_else(|| scene::Anchor::free(listed.path[0]), |&(_, anchor)| anchor.clone());
        let is_on_player = node_of(scene.player.as_ref().and_then(|it| it.holds)).is_some_and(|it| it.node == 0);
        let is_held = !roots.is_empty() || listed.driver.is_some() || is_on_player;
        let down = self.space.level.down;
        let in_world = |vector: Vec2| Vec2::new(vector.x, vector.y * down);
        let as_drawn = |point: Vec2| in_world(turned(point - listed.path[0], first.angle, first.mirrored));
        let posed = |vector: Vec2| turned(vector, angle, root.mirrored);
        let drawn = Rope {
            physics: preset.physics.with(&listed.physics).material(),
            driver: None,
            velocity: posed(in_world(listed.velocity)),
            path: listed.path.iter().map(|&point| at + as_drawn(point)).collect(),
            ..listed.clone()
        };
        let laid = Rope { path: drawn.path.iter().map(|&point| at + posed(point - at)).collect(), ..drawn.clone() };
        let id = self.add_bare_rope(&laid)?;
        let mount = Mount { clamps: first.clamps, angle, mirrored: root.mirrored };
        let root_anchor = is_held.then(|| AnchorId::new(self.space.next_ids.anchor));
        if let Some(anchor) = root_anchor {
            self.space.objects.rope_mut(id)?.rest_shape = RestShape::of(&drawn, &drawn.start_positions());
            self.space.insert_anchor(anchor, at, mount, Some(id.node(0)))?;
        }
        let mut held_at = vec![(id.node(0), at)];
        for (node, other) in others {
            let (anchor, at) = (AnchorId::new(self.space.next_ids.anchor), at + posed(in_world(other.at - first.at)));
            let own_turn = other.angle * down * if root.mirrored { -1.0 } else { 1.0 };
            let mount = Mount { clamps: other.clamps, angle: angle + own_turn, ..mount };
            self.space.insert_anchor(anchor, at, mount, Some(id.node(node)))?;
            held_at.push((id.node(node), at));
        }
        if held_at.len() > 1 {
            self.space.objects.bring_ropes_to(held_at);
        }
        if laid.nodes.is_some() {
            self.space.drape(id, &laid.path, &laid.spacing);
        }
        weights.into_iter().try_for_each(|(node, it)| self.add_listed_weight(it, Some(id.node(node))).map(drop))?;
        self.space.objects.weigh_changed_ropes();
        Ok((id, root_anchor))
    }

    /// Makes an anchor hold its rope's direction as well as its node, or lets that go. A clamp acts through
    /// `bend_stiffness` and `max_bend_degrees`.
    pub fn clamp_anchor(&mut self, anchor: AnchorId, clamps: bool) -> Result<(), SimError> {
        self.space.objects.anchor(anchor)?;
        self.space.objects.clamp_anchor(anchor, clamps);
        Ok(())
    }

    /// Says how an anchor stands at the end of the next step or frame: its rope's rest shape is flipped from left to right
    /// if `mirrored`, and then turned by `angle` degrees from +x toward +y.
    ///
    /// A change of `mirrored` flips a rope that has a shape at once, as a sprite flips.
    pub fn turn_anchor(&mut self, anchor: AnchorId, angle: f64, mirrored: bool) -> Result<(), SimError> {
        let angle = sane("angle", angle)?;
        self.space.objects.anchor(anchor)?;
        self.controls.guides.turn_anchor(anchor, angle);
        self.space.objects.turn_anchor(anchor, angle, mirrored);
        Ok(())
    }

    /// Brings every rope, weight and body to rest at once, so that a level does not open with everything dropping.
    ///
    /// No time passes. Anchors that the game has moved take their ropes along first. It costs as much as a few seconds of
    /// steps, and what has nothing to rest on is left where ten seconds would take it.
    pub fn settle(&mut self) -> Result<(), SimError> {
        let sent: Vec<_> = self.controls.guides.sent_anchors().collect();
        sent.into_iter().for_each(|anchor| self.bring_to_goal(anchor));
        self.space.settle();
        self.drawing.reset(self.blend());
        self.space.check_diverged()
    }

    /// As [`World::settle`], for one rope and its weights against the level. If the rope has attachments, the whole world
    /// settles.
    pub fn settle_rope(&mut self, rope: RopeId) -> Result<(), SimError> {
        for holder in self.space.objects.rope(rope)?.holders.clone() {
            if let Holder::Anchor(anchor) = holder {
                self.bring_to_goal(anchor);
            }
        }
        self.space.settle_rope(rope)?;
        self.drawing.reset(self.blend());
        self.space.check_diverged()
    }

    fn bring_to_goal(&mut self, anchor: AnchorId) {
        let Some(goal) = self.controls.guides.skip_to_goal(anchor) else { return };
        let objects = &mut self.space.objects;
        let held = objects.held_by(Holder::Anchor(anchor)).and_then(|held| objects.rope(held.rope).ok());
        let is_only_anchor =
            held.is_none_or(|rope| rope.holders.iter().filter(|it| matches!(it, Holder::Anchor(_))).count() == 1);
        if is_only_anchor { objects.teleport_anchor(anchor, goal) } else { objects.move_anchor(anchor, goal) }
    }
}
