//! Changing the tuning of a world, or of one rope, while it runs.

use std::ffi::c_char;

use super::boundary::{Outcome, parse_material, parse_preset, read_points, text};
use super::handles::{on_world, with_unit};
use super::types::*;
use super::unit::Unit;
use crate::params::{Curve, Param, Physics, evaluate, inside_some, tidy};
use crate::sim::RopeId;

/// Takes another preset's tuning without stopping the motion. Its scene is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_retune(world: *mut RopelabWorld, preset: *const c_char) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| Ok(world.retune(&unsafe { parse_preset(preset) }?)?))
}

/// Sets one physics key as `--set` does: "gravity" and "500", or "tear_distance" and "None".
/// With ROPELAB_METRES, a number that has no unit is in metres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_set(
    world: *mut RopelabWorld,
    key: *const c_char,
    value: *const c_char,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        // SAFETY: the header's rules for pointers.
        let (key, value) = unsafe { (text("key", key)?, text("value", value)?) };
        Ok(world.set_physics(&with_key(*world.physics(), key, value, unit)?)?)
    })
}

/// As ropelab_set, for one rope alone. A key of the whole world, such as "gravity", is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_set(
    world: *mut RopelabWorld,
    rope: u32,
    key: *const c_char,
    value: *const c_char,
) -> RopelabStatus {
    with_unit(world, |world, unit| {
        // SAFETY: the header's rules for pointers.
        let (key, value) = unsafe { (text("key", key)?, text("value", value)?) };
        let rope = world.rope(RopeId::new(rope))?;
        let mut material = *rope.material();
        material.set(key, with_key(*rope.physics(), key, value, unit)?.get(key)?)?;
        Ok(world.set_material(rope.id(), &material)?)
    })
}

fn with_key(mut physics: Physics, key: &str, value: &str, unit: Unit) -> Outcome<Physics> {
    match plain_length(key, value).filter(|_| unit != Unit::PIXEL) {
        Some(length) => physics.set(key, tidy(unit.length_in(length)))?,
        None => physics.set_text(key, value)?,
    }
    Ok(physics)
}

/// The number that was typed for a length, a speed or an acceleration, if it came with no unit.
fn plain_length(key: &str, text: &str) -> Option<f64> {
    Param::find(key).ok().filter(|param| param.is_length())?;
    evaluate(inside_some(text), "", None).ok()
}

/// Gives one rope the tuning of a preset's text, or the world's own with NULL, without stopping its motion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_set_material(
    world: *mut RopelabWorld,
    rope: u32,
    material: *const c_char,
) -> RopelabStatus {
    // SAFETY: the header's rules for pointers.
    on_world(world, |world| Ok(world.set_material(RopeId::new(rope), &unsafe { parse_material(material) }?)?))
}

/// Varies "node_mass", "radius", "air_friction", "bend_stiffness" or "shape_hz" along one rope. Each of up to 12 points
/// has the share of the way from node 0 as its x, and a factor on the key as its y. With none, the key is even again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ropelab_rope_set_curve(
    world: *mut RopelabWorld,
    rope: u32,
    key: *const c_char,
    points: *const RopelabVec2,
    count: usize,
) -> RopelabStatus {
    on_world(world, |world| {
        // SAFETY: the header's rules for pointers.
        let key = unsafe { text("key", key) }?;
        let mut pairs = Vec::new();
        if count > 0 {
            // SAFETY: the header's rules for pointers. They are not lengths, so they are read as they are.
            let points = unsafe { read_points("points", points, count, Curve::MAX_POINTS, Unit::PIXEL) }?;
            pairs.extend(points.into_iter().map(<(f64, f64)>::from));
        }
        let rope = world.rope(RopeId::new(rope))?;
        let mut material = *rope.material();
        material.curves.insert(rope.physics().curves).set(key, &pairs)?;
        Ok(world.set_material(rope.id(), &material)?)
    })
}
