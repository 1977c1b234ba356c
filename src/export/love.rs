//! The `love` target.

use super::text::{Stem, fill, literals};
use super::{Export, File, c, engine_notes};
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let escape = |letter: char| letter.to_string().bytes().map(|byte| format!("\\{byte:03}")).collect();
    let (name, text) = (stem.snake(), literals(&preset.to_ron(), escape).join(",\n    ") + ",");
    let declarations = c::declarations().collect::<Vec<_>>().join("\n");
    let values = [("NAME", name.as_str()), ("TEXT", &text), ("BUILD", c::BUILD), ("DECLARATIONS", &declarations)];
    Export {
        files: vec![
            File::new(format!("{name}.lua"), fill(include_str!("templates/love/preset.lua"), &values)),
            File::new("ropelab.lua", fill(include_str!("templates/love/ropelab.lua"), &values)),
        ],
        usage: fill(include_str!("templates/love/usage.lua"), &values),
        notes: engine_notes(preset, "it is made with `playTake = true`", None),
    }
}
