//! Exporting one variant of a preset, or each of them.

use std::collections::HashSet;

use super::error::ExportError;
use super::files::Export;
use super::options::Options;
use super::target::Target;
use super::text::Stem;
use crate::scene::Preset;

/// `Grapple Soft` for the variant `Soft` of `Grapple`, so that it does not replace the preset's own export.
pub(crate) fn variant_stem(preset_stem: &str, variant: &str) -> String {
    format!("{preset_stem} {variant}").trim_start().to_owned()
}

impl Export {
    /// As [`Export::new`], with the preset's own tuning and each variant as a preset of its own.
    /// A variant's name follows the preset's in its files and identifiers.
    pub fn all_variants(preset: &Preset, target: Target, options: &Options) -> Result<Self, ExportError> {
        preset.validate()?;
        let own_stem = options.stem.as_deref().unwrap_or(&preset.name);
        let mut all = Self::new(&preset.without_variants(), target, options)?;
        // Two names can make one identifier, as `Soft` and `soft!` do. Some file systems ignore letter case too.
        let identifier = |stem: &str| Stem::new(stem).pascal().to_lowercase();
        let mut taken = HashSet::from([identifier(own_stem)]);
        for (index, variant) in preset.variants.iter().enumerate() {
            let stem = variant_stem(own_stem, &variant.name);
            let mut stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
            let stem = stems.find(|stem| taken.insert(identifier(stem)));
            let one = Self::new(&preset.nth_variant(index)?, target, &Options { stem, ..options.clone() })?;
            // A file with a path that is there already belongs to the runtime, and is the same for every variant.
            let mut own = one.files;
            own.retain(|file| all.files.iter().all(|known| known.path != file.path));
            all.files.splice(1 + index..1 + index, own);
            add_new(&mut all.notes, one.notes);
            add_new(&mut all.unsupported, one.unsupported);
        }
        Ok(all)
    }
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, mut items: Vec<T>) {
    items.retain(|item| !list.contains(item));
    list.append(&mut items);
}
