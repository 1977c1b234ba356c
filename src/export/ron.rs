//! The `ron` target.

use ron::ser::{PrettyConfig, to_string_pretty};

use super::convert::Data;
use super::text::{Stem, fill};
use super::{Export, File, Options};
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem, options: &Options) -> Export {
    let data = Data::new(preset, stem, options);
    // Three levels deep, each rope, anchor and obstacle has one line.
    let layout = PrettyConfig::new().new_line("\n").depth_limit(3);
    let body = to_string_pretty(&data.body(), layout).expect("a preset is plain data");
    let (text, usage) = match data.convention {
        None => (format!("Preset{body}\n"), include_str!("templates/ron/usage.rs")),
        Some(key) => {
            // Strings are written with their newlines escaped, so indenting changes none.
            let body = body.replace('\n', "\n    ");
            (format!("(\n    {key}: {body},\n)\n"), include_str!("templates/ron/usage_converted.rs"))
        }
    };
    let path = data.name + ".ron";
    let usage = fill(usage, &[("FILE", &path), ("KEY", data.convention.unwrap_or_default())]);
    Export { files: vec![File::new(path, text)], usage, notes: data.notes }
}
