//! Strands: a preset's rope at a pose, its root, and settling.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::boundary::{Failure, give, parse_preset};
use super::handles::{on_world, with_unit};
use super::strand_types::*;
use super::types::*;
use crate::sim::{AnchorId, AnchorState, Root, RopeId};

/// Adds rope `index` of a preset's text, with its tuning, curves, rest shape, weights and the anchor on its node 0.
/// That node goes to the pose. The rope is first flipped in x if it is `mirrored`, and then turned by the angle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_add_preset(
    world: *mut RopelabWorld,
    preset: *const c_char,
    index: u32,
    root: RopelabPose,
    mirrored: bool,
    rope: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        // SAFETY: the header's rules for pointers.
        let preset = unsafe { parse_preset(preset) }?;
        let root = Root { at: unit.vector_in(root.at), angle: root.angle, mirrored };
        give(rope, || Ok(world.add_preset_rope(&preset, index as usize, root)?.0.get()))
    })
}

/// The anchor that holds a rope's node 0. With none it gives ROPELAB_STATUS_STALE.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_root(
    world: *const RopelabWorld,
    rope: u32,
    anchor: Option<&mut MaybeUninit<u32>>,
) -> RopelabStatus {
    on_world(world, |world| {
        let root = world.rope(RopeId::new(rope))?.root();
        let root =
            root.ok_or_else(|| Failure(RopelabStatus::Stale, format!("no anchor holds node 0 of rope {rope}")))?;
        give(anchor, || Ok(root.get()))
    })
}

/// Says whether an anchor holds its rope's direction as well as its end.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_anchor_clamp(world: *mut RopelabWorld, anchor: u32, clamps: bool) -> RopelabStatus {
    on_world(world, |world| Ok(world.clamp_anchor(AnchorId::new(anchor), clamps)?))
}

/// Flips in x and then turns the rest shape of the rope that an anchor holds by node 0, from how it was drawn.
/// Call it with ropelab_anchor_move, as a character turns and faces the other way.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_anchor_turn(
    world: *mut RopelabWorld,
    anchor: u32,
    angle: f64,
    mirrored: bool,
) -> RopelabStatus {
    on_world(world, |world| Ok(world.turn_anchor(AnchorId::new(anchor), angle, mirrored)?))
}

/// Where an anchor is, and what it holds.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_anchor_state(
    world: *const RopelabWorld,
    anchor: u32,
    state: Option<&mut MaybeUninit<RopelabAnchorState>>,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        let AnchorState { point, angle, holds, clamps, mirrored, .. } = world.anchor(AnchorId::new(anchor))?;
        let (rope, node) = holds.map_or((0, 0), |held| (held.rope.get(), held.node as u32));
        let pose = unit.pose_out(point, angle);
        give(state, || Ok(RopelabAnchorState { pose, rope, node, holds: holds.is_some(), clamps, mirrored }))
    })
}

/// Brings everything to rest at once, so that a level does not open with its ropes dropping. No time passes.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_settle(world: *mut RopelabWorld) -> RopelabStatus {
    on_world(world, |world| Ok(world.settle()?))
}

/// As ropelab_settle, for one rope.
#[unsafe(no_mangle)]
pub extern "C" fn ropelab_rope_settle(world: *mut RopelabWorld, rope: u32) -> RopelabStatus {
    on_world(world, |world| Ok(world.settle_rope(RopeId::new(rope))?))
}
