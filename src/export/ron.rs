//! The `ron` target.

use ron::ser::{PrettyConfig, to_string_pretty};

use super::convert::Data;
use super::text::{Stem, fill};
use super::{Export, File, Options};
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem, options: &Options) -> Export {
    let data = Data::new(preset, stem, options);
    let body = if data.physics_only {
        let tuning = to_string_pretty(&data.body(), PrettyConfig::new().new_line("\n"));
        format!("Preset{}\n", tuning.expect("a tuning is plain data"))
    } else {
        data.preset.to_ron()
    };
    let (text, usage) = match data.convention {
        None => (body, include_str!("templates/ron/usage.rs")),
        Some(key) => {
            // Strings are written with their newlines escaped, so indenting changes none.
            let body = body.trim_start_matches("Preset").trim_end().replace('\n', "\n    ");
            (format!("(\n    {key}: {body},\n)\n"), include_str!("templates/ron/usage_converted.rs"))
        }
    };
    let path = data.name + ".ron";
    let usage = fill(usage, &[("FILE", &path), ("KEY", data.convention.unwrap_or_default())]);
    Export { files: vec![File::new(path, text)], usage, notes: data.notes }
}
