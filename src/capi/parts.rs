//! Anchors, weights and obstacles.

use std::mem::MaybeUninit;

use super::boundary::{Outcome, give, give_list, read_points};
use super::handles::{on_world, with_unit};
use super::types::*;
use super::unit::newtons;
use crate::math::Vec2;
use crate::scene::limits::{MAX_CORNERS, MAX_LINE_POINTS};
use crate::scene::{Obstacle, Shape};
use crate::sim::{AnchorId, Body, ObstacleId, RopeId, WeightId, World};

/// Adds an anchor that holds a node.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_anchor_add(
    world: *mut RopelabWorld,
    at: RopelabVec2,
    rope: u32,
    node: u32,
    anchor: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(anchor, || Ok(world.add_anchor(unit.vector_in(at), Some(RopeId::new(rope).node(node as usize)))?.get()))
    })
}

/// Says where an anchor is at the end of the next step or advance.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_anchor_move(world: *mut RopelabWorld, anchor: u32, to: RopelabVec2) -> RopelabStatus {
    with_unit(world, |world, unit| Ok(world.move_anchor(AnchorId::new(anchor), unit.vector_in(to))?))
}

/// Removes an anchor, which lets its node go.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_anchor_remove(world: *mut RopelabWorld, anchor: u32) -> RopelabStatus {
    on_world(world, |world| Ok(world.remove_anchor(AnchorId::new(anchor))?))
}

/// Lists the anchors, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_anchors(
    world: *const RopelabWorld,
    anchors: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| unsafe { give_list(world.anchors().map(|it| it.id.get()), anchors, capacity, count) })
}

/// The force on an anchor.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_anchor_force(
    world: *const RopelabWorld,
    anchor: u32,
    force: Option<&mut MaybeUninit<RopelabVec2>>,
) -> RopelabStatus {
    on_world(world, |world| give(force, || Ok(newtons(world.anchor(AnchorId::new(anchor))?.force))))
}

/// Hangs a weight on a node.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_weight_add(
    world: *mut RopelabWorld,
    mass: f64,
    radius: f64,
    rope: u32,
    node: u32,
    weight: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(weight, || {
            Ok(world.add_weight(mass, unit.length_in(radius), RopeId::new(rope).node(node as usize))?.get())
        })
    })
}

/// Adds a weight that falls, bounces and rests on ropes.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_weight_add_loose(
    world: *mut RopelabWorld,
    mass: f64,
    radius: f64,
    at: RopelabVec2,
    weight: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(weight, || Ok(world.add_loose_weight(mass, unit.length_in(radius), unit.vector_in(at))?.get()))
    })
}

/// Removes a weight.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_weight_remove(world: *mut RopelabWorld, weight: u32) -> RopelabStatus {
    on_world(world, |world| Ok(world.remove_weight(WeightId::new(weight))?))
}

/// Lists the weights, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_weights(
    world: *const RopelabWorld,
    weights: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| unsafe { give_list(world.weights().map(|it| it.id.get()), weights, capacity, count) })
}

/// Where to draw a weight.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_weight_point(
    world: *const RopelabWorld,
    weight: u32,
    point: Option<&mut MaybeUninit<RopelabVec2>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| give(point, || Ok(unit.vector_out(world.weight(WeightId::new(weight))?.point))))
}

/// Makes a weight stand for the game's own body in the next step or advance. In each of the game's physics steps:
/// call this, call ropelab_advance with that step's length, apply ropelab_weight_body_impulse to the body, and then
/// step the game's engine. If its steps are as long as the world's, ropelab_step will do.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_weight_set_body(
    world: *mut RopelabWorld,
    weight: u32,
    mass: f64,
    position: RopelabVec2,
    velocity: RopelabVec2,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        Ok(world
            .set_body(WeightId::new(weight), Body::new(mass, unit.vector_in(position), unit.vector_in(velocity)))?)
    })
}

/// The impulse in kg*px/s that the rope gave the body in the latest step or advance.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_weight_body_impulse(
    world: *const RopelabWorld,
    weight: u32,
    impulse: Option<&mut MaybeUninit<RopelabVec2>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| give(impulse, || Ok(unit.vector_out(world.body_impulse(WeightId::new(weight))?))))
}

fn add_obstacle(world: &mut World, shape: Shape, at: Vec2, angle: f64) -> Outcome<u32> {
    Ok(world.add_obstacle(&Obstacle { angle, ..Obstacle::new(shape, at) })?.get())
}

/// Adds a round obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_obstacle_add_circle(
    world: *mut RopelabWorld,
    at: RopelabVec2,
    radius: f64,
    obstacle: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(obstacle, || {
            add_obstacle(world, Shape::Circle { radius: unit.length_in(radius) }, unit.vector_in(at), 0.0)
        })
    })
}

/// Adds a rectangular obstacle with its centre at `at`.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_obstacle_add_rect(
    world: *mut RopelabWorld,
    at: RopelabVec2,
    size: RopelabVec2,
    angle: f64,
    obstacle: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(obstacle, || add_obstacle(world, Shape::Rect { size: unit.vector_in(size) }, unit.vector_in(at), angle))
    })
}

/// Adds an obstacle of any outline that does not cross itself, with its corners given about `at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_obstacle_add_polygon(
    world: *mut RopelabWorld,
    at: RopelabVec2,
    corners: *const RopelabVec2,
    count: usize,
    obstacle: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        // SAFETY: the header's rules for pointers.
        let points = unsafe { read_points("corners", corners, count, MAX_CORNERS, unit) }?;
        give(obstacle, || add_obstacle(world, Shape::Polygon { points }, unit.vector_in(at), 0.0))
    })
}

/// Adds an open line that is solid from both sides, with 2 to 100,000 points given about `at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_obstacle_add_polyline(
    world: *mut RopelabWorld,
    at: RopelabVec2,
    points: *const RopelabVec2,
    count: usize,
    obstacle: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        // SAFETY: the header's rules for pointers.
        let points = unsafe { read_points("points", points, count, MAX_LINE_POINTS, unit) }?;
        give(obstacle, || add_obstacle(world, Shape::Polyline { points }, unit.vector_in(at), 0.0))
    })
}

/// Adds a bar with round ends, whose centres are `length` apart. At an angle of 0 it lies along x.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_obstacle_add_capsule(
    world: *mut RopelabWorld,
    at: RopelabVec2,
    radius: f64,
    length: f64,
    angle: f64,
    obstacle: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(obstacle, || {
            add_obstacle(
                world,
                Shape::Capsule { radius: unit.length_in(radius), length: unit.length_in(length) },
                unit.vector_in(at),
                angle,
            )
        })
    })
}

/// Where to draw an obstacle, so that it meets the ropes and weights as they are drawn.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_obstacle_pose(
    world: *const RopelabWorld,
    obstacle: u32,
    pose: Option<&mut MaybeUninit<RopelabPose>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let obstacle = world.obstacle(ObstacleId::new(obstacle))?;
        give(pose, || Ok(unit.pose_out(obstacle.point, obstacle.angle)))
    })
}

/// Sweeps an obstacle to a position and an angle during the next step or advance, pushing ropes aside.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_obstacle_move(
    world: *mut RopelabWorld,
    obstacle: u32,
    to: RopelabVec2,
    angle: f64,
) -> RopelabStatus {
    with_unit(world, |world, unit| Ok(world.move_obstacle(ObstacleId::new(obstacle), unit.vector_in(to), angle)?))
}

/// Says whether an obstacle is soft. A soft one brushes ropes aside and lets them slip past, as a character does grass.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_obstacle_set_soft(world: *mut RopelabWorld, obstacle: u32, soft: bool) -> RopelabStatus {
    on_world(world, |world| Ok(world.set_obstacle_soft(ObstacleId::new(obstacle), soft)?))
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_obstacle_remove(world: *mut RopelabWorld, obstacle: u32) -> RopelabStatus {
    on_world(world, |world| Ok(world.remove_obstacle(ObstacleId::new(obstacle))?))
}

/// Lists the obstacles, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_obstacles(
    world: *const RopelabWorld,
    obstacles: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| unsafe { give_list(world.obstacles().map(|it| it.id.get()), obstacles, capacity, count) })
}

/// The force with which ropes and weights press on an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_obstacle_force(
    world: *const RopelabWorld,
    obstacle: u32,
    force: Option<&mut MaybeUninit<RopelabVec2>>,
) -> RopelabStatus {
    on_world(world, |world| give(force, || Ok(newtons(world.obstacle_force(ObstacleId::new(obstacle))?))))
}
