//! The `csharp` target.

use super::files::{Export, File, runtime_file};
use super::native;
use super::target::Target;
use super::text::{Stem, literals, utf16_escape};
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let name = stem.pascal();
    let own = File::new(format!("{name}.cs"), preset_file(&name, preset));
    let files =
        [own].into_iter().chain(wrapper()).chain([runtime_file!("csharp", "Ropelab/NativeMethods.cs")]).collect();
    Export::from_parts(
        files,
        usage(&name),
        native::notes(
            preset,
            "it is made with `WorldOptions.PlayTake`",
            "pass them to `Player.Steer`",
            "World.MovePointer",
        ),
    )
    .with_slot(Target::CSharp, "", Vec::new())
    .with_instructions("Ship the one for each platform beside that platform's program.")
}

/// All of the wrapper but its calls to the library, which the Unity package has in another form.
pub(super) fn wrapper() -> [File; 7] {
    [
        runtime_file!("csharp", "Ropelab/World.cs"),
        runtime_file!("csharp", "Ropelab/Parts.cs"),
        runtime_file!("csharp", "Ropelab/Rigs.cs"),
        runtime_file!("csharp", "Ropelab/Strands.cs"),
        runtime_file!("csharp", "Ropelab/Data.cs"),
        runtime_file!("csharp", "Ropelab/Library.cs"),
        runtime_file!("csharp", "Ropelab/Types.cs"),
    ]
}

fn preset_file(name: &str, preset: &Preset) -> String {
    let text = literals(&preset.to_ron(), utf16_escape).join(",\n            ");
    format!(
        r#"// A rope tuned in ropelab. To change it, change the preset and export again.

namespace Ropelab
{{
    public static class {name}
    {{
        /// <summary>The preset, for the constructor of <see cref="World"/>.</summary>
        public static readonly string Text = string.Concat(
            {text});
    }}
}}
"#
    )
}

fn usage(name: &str) -> String {
    format!(
        r#"// In the export's folder, run `dotnet new console`, save this as Program.cs, and run `dotnet run`.
// For a Unity package with a component, export to `unity`.
using var world = new Ropelab.World(Ropelab.{name}.Text);
for (int frame = 0; frame < 60; frame++) world.Advance(1.0 / 60); // In a game, once a frame with that frame's seconds.

var path = new System.Collections.Generic.List<Ropelab.Vec2>();
foreach (var rope in world.GetRopes())
{{
    rope.GetPath(path); // The line to draw. If the rope can tear, draw each of GetPieces.
    System.Console.WriteLine($"A rope ends at {{path[^1].X:F0}}, {{path[^1].Y:F0}}");
}}
"#
    )
}
