//! Putting different tunings on one scene.

use crate::scene::{Invalid, Preset};

/// The scene and take of `base` under the name, physics, rope overrides and node counts of `tuning`.
///
/// Ropes are paired by their place in the scene. One that `tuning` lacks stays as `base` has it.
pub fn variant(base: &Preset, tuning: &Preset) -> Result<Preset, Invalid> {
    let mut variant = Preset { name: tuning.name.clone(), physics: tuning.physics, ..base.clone() };
    for (index, rope) in tuning.scene.ropes.iter().enumerate().take(base.scene.ropes.len()) {
        variant.scene.ropes[index].physics = rope.physics;
        if rope.node_count() != base.scene.ropes[index].node_count() {
            variant.set_node_count(index, rope.node_count())?;
        }
    }
    Ok(variant)
}
