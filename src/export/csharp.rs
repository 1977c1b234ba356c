//! The `csharp` target.

use super::text::{Stem, fill, literals};
use super::{Export, File, c, engine_notes};
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let escape = |letter: char| letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect();
    let (name, text) = (stem.pascal(), literals(&preset.to_ron(), escape).join(",\n            "));
    let values = [("NAME", name.as_str()), ("TEXT", &text), ("BUILD", c::BUILD)];
    Export {
        files: vec![
            File::new(format!("{name}.cs"), fill(include_str!("templates/csharp/Preset.cs"), &values)),
            File::new("Ropelab/World.cs", include_str!("templates/csharp/World.cs")),
            File::new("Ropelab/Parts.cs", include_str!("templates/csharp/Parts.cs")),
            File::new("Ropelab/Data.cs", include_str!("templates/csharp/Data.cs")),
            File::new("Ropelab/NativeMethods.cs", include_str!("templates/csharp/NativeMethods.cs")),
        ],
        usage: fill(include_str!("templates/csharp/usage.cs"), &values),
        notes: engine_notes(preset, "it is made with `WorldOptions.PlayTake`", None),
    }
}
