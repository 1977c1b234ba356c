//! The engine's calls on steady forces and the pointer.

use ::godot::prelude::*;

use super::engine::{RopelabEngine, reported};
use super::vectors::vec2;
use crate::scene::{RigidBodyId, WeightId};

#[godot_api(secondary)]
impl RopelabEngine {
    #[func]
    fn set_node_force(&mut self, rope: u32, node: i64, force: Vector2) {
        self.node_id(rope, node).and_then(|node| reported(self.world.set_node_force(node, vec2(force))));
    }

    #[func]
    fn set_weight_force(&mut self, weight: u32, force: Vector2) {
        reported(self.world.set_weight_force(WeightId::new(weight), vec2(force)));
    }

    #[func]
    fn set_body_force(&mut self, body: u32, force: Vector2, torque: f64) {
        reported(self.world.set_rigid_body_force(RigidBodyId::new(body), vec2(force), torque));
    }

    #[func]
    fn grab(&mut self, at: Vector2, reach: f64) -> bool {
        reported(self.world.grab(self.local(at), reach)).unwrap_or(false)
    }

    #[func]
    fn grab_node(&mut self, rope: u32, node: i64, at: Vector2) {
        self.node_id(rope, node).and_then(|node| reported(self.world.grab_node(node, self.local(at))));
    }

    #[func]
    fn move_pointer(&mut self, to: Vector2) {
        reported(self.world.move_pointer(self.local(to)));
    }

    #[func]
    fn let_go(&mut self) {
        self.world.let_go();
    }
}
