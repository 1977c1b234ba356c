//! Turns a preset into what a game needs: data, code, or an add-on.
//!
//! ```
//! use ropelab::export::{Export, Options, Overwrite, Target};
//!
//! let export = Export::new(&ropelab::Preset::default(), Target::Json, &Options::default())?;
//! assert_eq!(export.files[0].path, "rope.json");
//! # let folder = tempfile::tempdir()?;
//! export.write(&folder, Overwrite::OwnFiles)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bevy;
mod c;
#[cfg(test)]
mod codegen;
mod convert;
mod csharp;
mod error;
mod fallback;
mod files;
mod godot;
mod js;
mod json;
mod library;
mod love;
mod native;
mod options;
mod platform;
mod ron;
mod roots;
mod rust;
mod schema;
mod source;
mod target;
mod text;
mod tunings;
mod unity;
mod unsupported;
mod with_library;
mod write;

pub use convert::Converted;
pub use error::ExportError;
pub use files::{Binary, Export, File};
pub use library::{Build, Library};
pub use options::Options;
pub use platform::Platform;
pub use source::Language;
pub use target::Target;
#[cfg(feature = "program")]
pub(crate) use tunings::variant_stem;
pub use unsupported::Feature;
pub use write::Overwrite;

use crate::scene::Preset;
use text::Stem;

impl Export {
    /// Makes the files for a target. It touches no disk.
    ///
    /// Every target but plain data gets [`Preset::without_previews`].
    pub fn new(preset: &Preset, target: Target, options: &Options) -> Result<Self, ExportError> {
        preset.validate()?;
        if !target.is_data() && (options.physics_only || options.metres || options.y_up) {
            return Err(ExportError::DataOption(target));
        }
        if target != Target::Source && options.language.is_some() {
            return Err(ExportError::LanguageOption(target));
        }
        let for_game = (!target.is_data()).then(|| preset.without_previews());
        let preset = for_game.as_ref().unwrap_or(preset);
        let stem = Stem::new(options.stem.as_deref().unwrap_or(&preset.name));
        let export = match target {
            Target::Ron => ron::export(preset, &stem, options),
            Target::Json => json::export(preset, &stem, options),
            Target::Rust => rust::export(preset, &stem),
            Target::C => c::export(preset, &stem),
            Target::CSharp => csharp::export(preset, &stem),
            Target::Love => love::export(preset, &stem),
            Target::Godot => godot::export(preset, &stem),
            Target::Js => js::export(preset, &stem),
            Target::Source => source::export(preset, &stem, options.language.unwrap_or_default())?,
            Target::Bevy => bevy::export(preset, &stem),
            Target::Unity => unity::export(preset, &stem),
        };
        Ok(if options.physics_only { export } else { export.with_roots(preset, target, &stem) })
    }
}
