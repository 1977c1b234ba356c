//! Putting different tunings on one scene.

use crate::scene::{Invalid, Preset, Variant};

/// The scene and take of `base` under the name, physics, rope overrides and node counts of `tuning`.
///
/// Ropes are paired by their place in the scene. One that `tuning` lacks stays as `base` has it.
pub fn variant(base: &Preset, tuning: &Preset) -> Result<Preset, Invalid> {
    let mut variant = Preset { name: tuning.name.clone(), ..base.without_variants() };
    Variant::between("", base, tuning).apply_to(&mut variant)?;
    Ok(variant)
}

/// Variants are stored as differences from the preset's own tuning. When that changes from `old` to `new`, this
/// restates them so that each keeps its values.
#[cfg(feature = "program")]
pub(crate) fn rebase(variants: &mut [Variant], old: &Preset, new: &Preset) -> Result<(), Invalid> {
    for variant in variants {
        let mut tuning = Preset::new(old.physics, old.scene.clone());
        variant.apply_to(&mut tuning)?;
        *variant = Variant::between(&variant.name, new, &tuning);
    }
    Ok(())
}
