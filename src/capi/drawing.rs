//! A rope as triangles, and poses along it.

use std::mem::MaybeUninit;

use super::boundary::{Failure, Outcome, give, give_list};
use super::handles::{Session, on_session, with_unit};
use super::strand_types::*;
use super::types::*;
use crate::math::Vec2;
use crate::sim::{RopeId, StripStyle};

/// Lists triangles that cover a rope, for a texture: their corners, and three places in that list for each triangle.
/// They follow ropelab_rope_path and the radius curve, with a gap at each tear, and wind from +x toward +y.
/// Both counts change from frame to frame. Both are set even if a list does not fit.
#[unsafe(no_mangle)]
#[allow(clippy::too_many_arguments, reason = "C passes each list as three")]
pub unsafe extern "C" fn ropelab_rope_strip(
    world: *const RopelabWorld,
    rope: u32,
    style: RopelabStripStyle,
    vertices: *mut RopelabVertex,
    vertex_capacity: usize,
    vertex_count: Option<&mut MaybeUninit<usize>>,
    indices: *mut u32,
    index_capacity: usize,
    index_count: Option<&mut MaybeUninit<usize>>,
) -> RopelabStatus {
    on_session(world, |Session { world, unit, strip, .. }| {
        let RopelabStripStyle { width_scale, tile_length, smoothing, whole_pixels } = style;
        let width_scale = if width_scale == 0.0 { 1.0 } else { width_scale };
        let tile_length = (tile_length != 0.0).then(|| unit.length_in(tile_length));
        let style = StripStyle { width_scale, tile_length, smoothing, whole_pixels };
        style.validate()?;
        world.rope(RopeId::new(rope))?.strip(&style, strip);
        let vertex = |(&at, &uv): (&Vec2, &Vec2)| {
            let at = unit.vector_out(at);
            RopelabVertex { x: at.x as f32, y: at.y as f32, u: uv.x as f32, v: uv.y as f32 }
        };
        // SAFETY: the header's rules for pointers.
        unsafe {
            give_list(strip.positions.iter().zip(&strip.uvs).map(vertex), vertices, vertex_capacity, vertex_count)
                .and(give_list(strip.indices.iter().copied(), indices, index_capacity, index_count))
        }
    })
}

fn share(along: f64) -> Outcome<f64> {
    let refusal = || Failure(RopelabStatus::Range, format!("along is {along}, but must be from 0 to 1"));
    (0.0..=1.0).contains(&along).then_some(along).ok_or_else(refusal)
}

/// Where to draw a bone or a sprite, a share `along` of the way from node 0. Its angle points away from that node.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_pose(
    world: *const RopelabWorld,
    rope: u32,
    along: f64,
    pose: Option<&mut MaybeUninit<RopelabPose>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let found = world.rope(RopeId::new(rope))?.pose_at(share(along)?);
        give(pose, || Ok(unit.pose_out(found.point, found.angle)))
    })
}

/// Half a rope's thickness, a share `along` of the way from node 0.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_radius(
    world: *const RopelabWorld,
    rope: u32,
    along: f64,
    radius: Option<&mut MaybeUninit<f64>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        give(radius, || Ok(unit.length_out(world.rope(RopeId::new(rope))?.radius_at(share(along)?))))
    })
}
