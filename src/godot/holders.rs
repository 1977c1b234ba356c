//! The engine's calls on anchors and weights.

use ::godot::prelude::*;

use super::claims::{claim, is_near, is_same};
use super::engine::{NONE, RopelabEngine, reported};
use super::vectors::{vec2, vector};
use crate::math::Vec2;
use crate::scene::{AnchorId, NodeId, Weight, WeightId};
use crate::sim::{Body, World};

/// The angle in degrees and the mirroring of a transform that only turns and mirrors.
fn angle_and_mirroring(turn: Transform2D) -> (f64, bool) {
    (f64::from(-turn.b.x).atan2(turn.b.y.into()).to_degrees(), turn.determinant() < 0.0)
}

/// Whether something holds the node that a scene names. A spool may have renumbered it since.
fn is_on(world: &World, held: Option<NodeId>, named: NodeId) -> bool {
    let renumbered = || Some(named.rope.node(world.rope(named.rope).ok()?.node_that_was(named.node)?));
    held.is_some() && (held == Some(named) || held == renumbered())
}

#[godot_api(secondary)]
impl RopelabEngine {
    #[func]
    fn add_anchor(&mut self, rope: u32, node: i64, at: Vector2) -> i64 {
        let Some(node) = self.node_id(rope, node) else { return NONE };
        let (world, to) = (&self.world, self.local(at));
        let holds_it = |id| world.anchor(id).is_ok_and(|anchor| is_on(world, anchor.holds, node));
        let Some(id) = claim(&mut self.unclaimed.anchors, holds_it) else {
            // It starts on its node and travels from there, so that each step of the frame sees a steady move.
            let from = world.rope(node.rope).ok().and_then(|rope| rope.node(node.node)).map_or(to, |it| it.position);
            let added = self.world.add_turned_anchor(from, node);
            let sent =
                added.and_then(|id| if from == to { Ok(id) } else { self.world.move_anchor(id, to).map(|()| id) });
            return reported(sent).map_or(NONE, |id| id.get().into());
        };
        if !world.drives_anchor(id) && world.anchor(id).is_ok_and(|anchor| !is_near(anchor.point, to)) {
            self.move_anchor(id.get(), at);
        }
        id.get().into()
    }

    /// Claims an anchor by its id, and says whether it is there.
    #[func]
    fn claim_anchor(&mut self, anchor: u32) -> bool {
        self.unclaimed.anchors.remove(&AnchorId::new(anchor))
    }

    #[func]
    fn move_anchor(&mut self, anchor: u32, to: Vector2) {
        reported(self.world.move_anchor(AnchorId::new(anchor), self.local(to)));
    }

    #[func]
    fn clamp_anchor(&mut self, anchor: u32, clamps: bool) {
        if self.world.anchor(AnchorId::new(anchor)).is_ok_and(|it| it.clamps != clamps) {
            reported(self.world.clamp_anchor(AnchorId::new(anchor), clamps));
        }
    }

    #[func]
    fn turn_anchor(&mut self, anchor: u32, turn: Transform2D) {
        let (angle, mirrored) = angle_and_mirroring(turn);
        let flipped = self.world.anchor(AnchorId::new(anchor)).ok().filter(|it| it.mirrored != mirrored);
        flipped.and_then(|it| it.holds).inspect(|held| self.frames.forget(held.rope));
        reported(self.world.turn_anchor(AnchorId::new(anchor), angle, mirrored));
    }

    #[func]
    fn get_anchor_turn(&self, anchor: u32) -> Transform2D {
        let Some(anchor) = reported(self.world.anchor(AnchorId::new(anchor))) else { return Transform2D::IDENTITY };
        let turn = Transform2D::from_angle((anchor.angle % 360.0).to_radians() as real);
        if anchor.mirrored { turn * Transform2D::FLIP_X } else { turn }
    }

    #[func]
    fn remove_anchor(&mut self, anchor: u32) {
        reported(self.world.remove_anchor(AnchorId::new(anchor)));
    }

    #[func]
    fn drives_anchor(&self, anchor: u32) -> bool {
        self.world.drives_anchor(AnchorId::new(anchor))
    }

    #[func]
    fn get_anchor_point(&self, anchor: u32) -> Vector2 {
        reported(self.world.anchor(AnchorId::new(anchor))).map_or(Vector2::ZERO, |it| self.global(it.point))
    }

    #[func]
    fn add_weight(&mut self, rope: u32, node: i64, mass: f64, radius: f64, gravity_scale: f64, density: f64) -> i64 {
        let Some(node) = self.node_id(rope, node) else { return NONE };
        let world = &self.world;
        let is_alike = |id| {
            let weight = world.weight(id).ok().filter(|it| is_on(world, it.holds, node));
            let found =
                weight.zip(world.buoyancy_of(id)).map(|(it, [scale, density])| [it.mass, it.radius, scale, density]);
            found.is_some_and(|found| {
                found.into_iter().zip([mass, radius, gravity_scale, density]).all(|(a, b)| is_same(a, b))
            })
        };
        let claimed = claim(&mut self.unclaimed.weights, is_alike);
        let weight = Weight { gravity_scale, relative_density: density, ..Weight::loose(mass, radius, Vec2::ZERO) };
        claimed
            .or_else(|| reported(self.world.add_listed_weight(&weight, Some(node))))
            .map_or(NONE, |id| id.get().into())
    }

    /// Claims a weight by its id, and says whether it is there.
    #[func]
    fn claim_weight(&mut self, weight: u32) -> bool {
        self.unclaimed.weights.remove(&WeightId::new(weight))
    }

    #[func]
    fn remove_weight(&mut self, weight: u32) {
        reported(self.world.remove_weight(WeightId::new(weight)));
    }

    #[func]
    fn get_weight_point(&self, weight: u32) -> Vector2 {
        reported(self.world.weight(WeightId::new(weight))).map_or(Vector2::ZERO, |it| self.global(it.point))
    }

    /// The number that a weight's node has now.
    #[func]
    fn get_weight_node(&self, weight: u32) -> i64 {
        reported(self.world.weight(WeightId::new(weight))).and_then(|it| it.holds).map_or(NONE, |it| it.node as i64)
    }

    /// Makes a weight stand for a body of Godot's, which would move at `velocity` in this frame if it had no rope.
    #[func]
    fn hand_in(&mut self, weight: u32, mass: f64, at: Vector2, velocity: Vector2, seconds: f64) {
        let fall = Vec2::new(0.0, self.world.gravity_on(WeightId::new(weight)) * seconds);
        let body = Body::new(mass, self.local(at), vec2(velocity) - fall);
        reported(self.world.set_body(WeightId::new(weight), body));
    }

    /// By how much the rope changed that velocity.
    #[func]
    fn get_kick(&self, weight: u32) -> Vector2 {
        let id = WeightId::new(weight);
        let kick = self.world.weight(id).and_then(|weight| Ok(self.world.body_impulse(id)? / weight.mass));
        vector(reported(kick).unwrap_or_default())
    }
}
