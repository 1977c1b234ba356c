//! Steady forces, and the pointer.

use std::mem::MaybeUninit;

use super::boundary::give;
use super::handles::{on_world, with_unit};
use super::types::*;
use crate::scene::{RigidBodyId, RopeId, WeightId};

/// Puts a steady force in newtons on a node, in place of its last. It acts until it is set to 0, and may be changed in
/// every step at no cost to the swing.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_set_force(
    world: *mut RopelabWorld,
    rope: u32,
    node: u32,
    force: RopelabVec2,
) -> RopelabStatus {
    on_world(world, |world| Ok(world.set_node_force(RopeId::new(rope).node(node as usize), (force.x, force.y))?))
}

/// As ropelab_rope_set_force, for a weight, whether it is loose or on a rope.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_weight_set_force(world: *mut RopelabWorld, weight: u32, force: RopelabVec2) -> RopelabStatus {
    on_world(world, |world| Ok(world.set_weight_force(WeightId::new(weight), (force.x, force.y))?))
}

/// As ropelab_rope_set_force, through a body's centre of mass. The torque is in N*m, from +x toward +y.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_body_set_force(
    world: *mut RopelabWorld,
    body: u32,
    force: RopelabVec2,
    torque: f64,
) -> RopelabStatus {
    on_world(world, |world| Ok(world.set_rigid_body_force(RigidBodyId::new(body), (force.x, force.y), torque)?))
}

/// Gives gravity a part along x, in px/s/s.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_set_side_gravity(world: *mut RopelabWorld, acceleration: f64) -> RopelabStatus {
    with_unit(world, |world, unit| Ok(world.set_side_gravity(unit.length_in(acceleration))?))
}

/// Puts the pointer at a point, takes hold of the nearest weight, body or rope within `reach`, and says whether there
/// was one. The pointer pulls with a limited force, so use it for a mouse: an anchor would stretch a rope without limit.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_grab(
    world: *mut RopelabWorld,
    at: RopelabVec2,
    reach: f64,
    holds: Option<&mut MaybeUninit<bool>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| give(holds, || Ok(world.grab(unit.vector_in(at), unit.length_in(reach))?)))
}

/// Says where the pointer is at the end of the next step or advance. Drivers that follow the pointer follow this.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_move_pointer(world: *mut RopelabWorld, to: RopelabVec2) -> RopelabStatus {
    with_unit(world, |world, unit| Ok(world.move_pointer(unit.vector_in(to))?))
}

/// Lets go of what the pointer holds, which keeps the velocity that it has.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_let_go(world: *mut RopelabWorld) -> RopelabStatus {
    on_world(world, |world| {
        world.let_go();
        Ok(())
    })
}
