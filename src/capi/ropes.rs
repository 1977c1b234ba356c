//! Ropes.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::boundary::{Failure, Outcome, give, give_list, parse_material};
use super::handles::{on_world, with_unit};
use super::types::*;
use crate::math::Vec2;
use crate::sim::{LinkState, RopeId, RopeLength, RopePoint, RopeView, World};

/// # Safety
/// As for [`parse_material`].
unsafe fn add(world: &mut World, [from, to]: [Vec2; 2], length: RopeLength, material: *const c_char) -> Outcome<u32> {
    // SAFETY: as the caller promised.
    let material = unsafe { parse_material(material) }?;
    Ok(world.add_rope_between(from, to, length, &material)?.get())
}

/// Adds a rope of a length between two points, held by nothing yet. Its node count follows from its length.
/// `material` is the text of the preset whose tuning it takes, or NULL for the world's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_add(
    world: *mut RopelabWorld,
    from: RopelabVec2,
    to: RopelabVec2,
    length: f64,
    material: *const c_char,
    rope: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let (ends, length) = ([from, to].map(|end| unit.vector_in(end)), RopeLength::Pixels(unit.length_in(length)));
        // SAFETY: the header's rules for pointers.
        give(rope, || unsafe { add(world, ends, length, material) })
    })
}

/// As ropelab_rope_add, but longer than the distance by a share of it: 0 is taut, and 0.1 hangs a little.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_add_slack(
    world: *mut RopelabWorld,
    from: RopelabVec2,
    to: RopelabVec2,
    slack: f64,
    material: *const c_char,
    rope: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let ends = [from, to].map(|end| unit.vector_in(end));
        // SAFETY: the header's rules for pointers.
        give(rope, || unsafe { add(world, ends, RopeLength::Slack(slack), material) })
    })
}

/// Removes a rope. Its anchors stay, holding nothing, and its weights come loose.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_remove(world: *mut RopelabWorld, rope: u32) -> RopelabStatus {
    on_world(world, |world| Ok(world.remove_rope(RopeId::new(rope))?))
}

/// Lists the ropes, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_ropes(
    world: *const RopelabWorld,
    ropes: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| unsafe { give_list(world.ropes().map(|rope| rope.id().get()), ropes, capacity, count) })
}

/// Lists where to draw each node: between the last two steps, so that motion is smooth at any frame rate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_points(
    world: *const RopelabWorld,
    rope: u32,
    points: *mut RopelabVec2,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    with_unit(world, |world, unit| unsafe {
        give_list(world.rope(RopeId::new(rope))?.points().map(|point| unit.vector_out(point)), points, capacity, count)
    })
}

/// Lists the whole line to draw: the points of ropelab_rope_points, with more between them where a link bends round
/// a corner or a peg. Its count changes from frame to frame. It runs across a torn link: see ropelab_rope_pieces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_path(
    world: *const RopelabWorld,
    rope: u32,
    points: *mut RopelabVec2,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    with_unit(world, |world, unit| unsafe {
        give_list(world.rope(RopeId::new(rope))?.path().map(|point| unit.vector_out(point)), points, capacity, count)
    })
}

/// Lists the stretches of ropelab_rope_path that are not torn. Draw a line through each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_pieces(
    world: *const RopelabWorld,
    rope: u32,
    pieces: *mut RopelabPiece,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| unsafe { give_list(pieces_of(world.rope(RopeId::new(rope))?), pieces, capacity, count) })
}

fn pieces_of(rope: RopeView<'_>) -> impl Iterator<Item = RopelabPiece> {
    // The places in the path of this piece's first node, and of the node that each link starts at.
    let (mut first, mut place) = (0, 0);
    rope.links().map(|link| link.intact).chain([false]).enumerate().filter_map(move |(link, intact)| {
        let piece = RopelabPiece { first, count: place - first + 1 };
        place += 1 + if rope.has_bent_links() { rope.link_path(link).count() as u32 } else { 0 };
        first = if intact { first } else { place };
        (!intact && piece.count > 1).then_some(piece)
    })
}

/// Lists a rope's links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_links(
    world: *const RopelabWorld,
    rope: u32,
    links: *mut RopelabLink,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let plain = |LinkState { length, rest_length, tension, intact }| RopelabLink {
            length: unit.length_out(length),
            rest_length: unit.length_out(rest_length),
            tension,
            intact,
        };
        // SAFETY: the header's rules for pointers.
        unsafe { give_list(world.rope(RopeId::new(rope))?.links().map(plain), links, capacity, count) }
    })
}

/// Lets a rope out at a speed, or takes it in below 0, until the speed is set to 0.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_reel(world: *mut RopelabWorld, rope: u32, speed: f64) -> RopelabStatus {
    with_unit(world, |world, unit| Ok(world.reel(RopeId::new(rope), unit.length_in(speed))?))
}

/// Moves a rope, its weights and the anchors that hold it, keeping its shape and speed.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_teleport(world: *mut RopelabWorld, rope: u32, offset: RopelabVec2) -> RopelabStatus {
    with_unit(world, |world, unit| Ok(world.teleport_rope(RopeId::new(rope), unit.vector_in(offset))?))
}

/// Strikes a rope, a share `along` of the way from node 0, with an impulse in kg*px/s.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_apply_impulse(
    world: *mut RopelabWorld,
    rope: u32,
    along: f64,
    impulse: RopelabVec2,
) -> RopelabStatus {
    with_unit(world, |world, unit| Ok(world.apply_impulse(RopeId::new(rope), along, unit.vector_in(impulse))?))
}

/// Rests a mass on a rope, in place of its last load. A mass of 0 takes it off.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_set_load(world: *mut RopelabWorld, rope: u32, along: f64, mass: f64) -> RopelabStatus {
    on_world(world, |world| Ok(world.set_load(RopeId::new(rope), along, mass)?))
}

/// As ropelab_rope_set_load, for a rope with several loads. Each has a number of the game's choosing, and replaces
/// only the load of that number. ropelab_rope_set_load sets load 0.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_set_numbered_load(
    world: *mut RopelabWorld,
    rope: u32,
    number: u32,
    along: f64,
    mass: f64,
) -> RopelabStatus {
    on_world(world, |world| Ok(world.set_numbered_load(RopeId::new(rope), number, along, mass)?))
}

/// How many nodes reeling has added just after node 0, or taken away if it is below 0. Every later node has had its
/// number changed by this much. It stays 0 unless the rope's `reeling` is Spool.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_nodes_paid_out(
    world: *const RopelabWorld,
    rope: u32,
    nodes: Option<&mut MaybeUninit<i32>>,
) -> RopelabStatus {
    on_world(world, |world| give(nodes, || Ok(world.rope(RopeId::new(rope))?.nodes_paid_out() as i32)))
}

/// Cuts one link.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_cut(world: *mut RopelabWorld, rope: u32, link: u32) -> RopelabStatus {
    on_world(world, |world| Ok(world.cut(RopeId::new(rope), link as usize)?))
}

/// Cuts every link that crosses a line, and counts them.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_cut_across(
    world: *mut RopelabWorld,
    from: RopelabVec2,
    to: RopelabVec2,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| give(count, || Ok(world.cut_across(unit.vector_in(from), unit.vector_in(to))?)))
}

/// Finds the nearest place on any rope. With no rope it gives ROPELAB_STATUS_STALE.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_nearest(
    world: *const RopelabWorld,
    point: RopelabVec2,
    place: Option<&mut MaybeUninit<RopelabPlace>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(place, || match world.nearest(unit.vector_in(point)) {
            Some(RopePoint { rope, along, at, distance }) => Ok(RopelabPlace {
                at: unit.vector_out(at),
                along,
                distance: unit.length_out(distance),
                rope: rope.get(),
            }),
            None if world.ropes().next().is_none() => Err(Failure(RopelabStatus::Stale, "there is no rope".into())),
            None => Err(Failure(RopelabStatus::Range, "point is not finite, or is too far away".into())),
        })
    })
}
