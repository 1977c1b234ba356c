//! Air and water: zones, and the wind.

use std::mem::MaybeUninit;

use super::boundary::{Failure, Outcome, give, give_list, read_points};
use super::handles::{on_world, with_unit};
use super::strand_types::RopelabFluid;
use super::types::*;
use super::unit::Unit;
use crate::scene::limits::MAX_CORNERS;
use crate::scene::{Shape, Zone, ZoneId};
use crate::sim::World;

fn zone_of(shape: Shape, pose: RopelabPose, RopelabFluid { density, drag, flow }: RopelabFluid, unit: Unit) -> Zone {
    Zone { shape, at: unit.vector_in(pose.at), angle: pose.angle, density, drag, flow: unit.vector_in(flow) }
}

fn add_zone(world: &mut World, unit: Unit, shape: Shape, pose: RopelabPose, fluid: RopelabFluid) -> Outcome<u32> {
    Ok(world.add_zone(&zone_of(shape, pose, fluid, unit))?.get())
}

/// Adds a rectangle of water or moving air, with its centre at the pose. It lifts and drags what is inside it.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_zone_add_rect(
    world: *mut RopelabWorld,
    pose: RopelabPose,
    size: RopelabVec2,
    fluid: RopelabFluid,
    zone: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(zone, || add_zone(world, unit, Shape::Rect { size: unit.vector_in(size) }, pose, fluid))
    })
}

/// As ropelab_zone_add_rect, for a circle.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_zone_add_circle(
    world: *mut RopelabWorld,
    pose: RopelabPose,
    radius: f64,
    fluid: RopelabFluid,
    zone: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(zone, || add_zone(world, unit, Shape::Circle { radius: unit.length_in(radius) }, pose, fluid))
    })
}

/// As ropelab_zone_add_rect, for an outline whose corners are given about the pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_zone_add_polygon(
    world: *mut RopelabWorld,
    pose: RopelabPose,
    corners: *const RopelabVec2,
    count: usize,
    fluid: RopelabFluid,
    zone: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        // SAFETY: the header's rules for pointers.
        let points = unsafe { read_points("corners", corners, count, MAX_CORNERS, unit) }?;
        give(zone, || add_zone(world, unit, Shape::Polygon { points }, pose, fluid))
    })
}

/// Gives a zone another pose and fluid, as for rising water or a fan that is switched on. It keeps its shape.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_zone_set(
    world: *mut RopelabWorld,
    zone: u32,
    pose: RopelabPose,
    fluid: RopelabFluid,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let id = ZoneId::new(zone);
        let shape = world.zone(id)?.shape.clone();
        Ok(world.set_zone(id, &zone_of(shape, pose, fluid, unit))?)
    })
}

/// Removes a zone.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_zone_remove(world: *mut RopelabWorld, zone: u32) -> RopelabStatus {
    on_world(world, |world| Ok(world.remove_zone(ZoneId::new(zone))?))
}

/// Lists the zones, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_zones(
    world: *const RopelabWorld,
    zones: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| unsafe { give_list(world.zones().map(|(id, _)| id.get()), zones, capacity, count) })
}

/// The wind with its gusts at a point, now, in px/s. Move the game's own leaves and smoke by it.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_wind_at(
    world: *const RopelabWorld,
    point: RopelabVec2,
    wind: Option<&mut MaybeUninit<RopelabVec2>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let point = Some(unit.vector_in(point)).filter(|point| point.is_finite());
        let point = point.ok_or_else(|| Failure(RopelabStatus::Range, "point is not finite".into()))?;
        give(wind, || Ok(unit.vector_out(world.wind_at(point))))
    })
}
