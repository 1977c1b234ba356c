//! The `source` target: the `Portable` solver as one file, and a function that builds the preset on it.

mod building;
mod language;

pub use language::Language;

use self::building::Builder;
use super::error::ExportError;
use super::files::{Export, File, runtime_file};
use super::text::Stem;
use super::unsupported::{Feature, Notes};
use crate::scene::{Invalid, Preset};
use crate::sim::World;

const ABOUT: &str =
    "A rope tuned in ropelab, on its Portable solver. To change it, change the preset and export again.";

/// What stands round the statements. `BODY` is their place, `ABOUT` the comment, and `NAME` the preset's.
const FRAMES: [&str; 5] = [
    "// ABOUT\n\nimport * as portable from \"./ropelab_portable.js\";\n\nexport function newWorld() {\nBODY}\n",
    "-- ABOUT\n\nlocal portable = require((...):gsub(\"[^.]+$\", \"\") .. \"ropelab_portable\")\n\nreturn function()\nBODYend\n",
    "# gdlint: disable=max-line-length,max-file-lines\nextends RefCounted\n## ABOUT\n## Godot misreads numbers of over 15 digits, so those \
     are written as sums.\n\nconst Portable := preload(\"ropelab_portable.gd\")\n\n\nstatic func new_world() -> Portable.World:\nBODY",
    "// ABOUT\n\nusing Ropelab.Portable;\n\npublic static class NAME\n{\n    public static World Create()\n    {\nBODY    }\n}\n",
    "\"\"\"ABOUT\"\"\"\n\nimport ropelab_portable as portable\n\n\ndef new_world() -> portable.World:\nBODY",
];

const USAGES: [&str; 5] = [
    include_str!("usage/js.txt"),
    include_str!("usage/lua.txt"),
    include_str!("usage/gdscript.txt"),
    include_str!("usage/csharp.txt"),
    include_str!("usage/python.txt"),
];

pub(super) fn export(preset: &Preset, stem: &Stem, language: Language) -> Result<Export, ExportError> {
    let world = World::new(&preset.as_portable()).map_err(|error| Invalid::new(error.to_string()))?;
    let (mut world, poses) = world.into_portable();
    // With its driver left out, a head would fall.
    for (rope, _) in world.ropes.iter_mut().zip(&preset.scene.ropes).filter(|(_, listed)| listed.driver.is_some()) {
        rope.pull(0, rope.x[0], rope.y[0]);
    }
    let indent = language.indent().repeat(if language == Language::CSharp { 2 } else { 1 });
    let indented = |line: String| if line.is_empty() { "\n".into() } else { format!("{indent}{line}\n") };
    let body: String = Builder::lines(language, &world, &poses).into_iter().map(indented).collect();
    let name = match language {
        Language::CSharp => stem.pascal() + "World",
        _ => stem.snake() + "_world",
    };
    let text = language.pick(FRAMES).replace("ABOUT", ABOUT).replace("NAME", &name).replace("BODY", &body);
    let own = File::new(format!("{name}.{}", language.pick(["js", "lua", "gd", "cs", "py"])), text);
    let usage = language.pick(USAGES).replace("NAME", &name);
    Ok(Export::from_parts(vec![own, solver(language)], usage, notes(preset)))
}

fn solver(language: Language) -> File {
    match language {
        Language::Js => runtime_file!("source", "ropelab_portable.js"),
        Language::Lua => runtime_file!("love", "ropelab_portable.lua"),
        Language::GdScript => runtime_file!("godot/addons/ropelab/portable", "ropelab_portable.gd"),
        Language::CSharp => File::new("RopelabPortable.cs", runtime_file!("csharp/Ropelab", "Portable.cs").text),
        Language::Python => runtime_file!("source", "ropelab_portable.py"),
    }
}

pub(super) fn notes(preset: &Preset) -> Notes {
    let mut notes = Notes::default();
    for (feature, sentence) in [
        (Feature::VerletSolver, "`Verlet` ropes run on `Portable`, which stretches only as `stiffness` says."),
        (Feature::FollowSolver, "`Follow` ropes run on `Portable`, so they hang and swing."),
        (Feature::FineAccuracy, "`Portable` has no `Fine`, so a shock reads low and may not tear. Raise `substeps`."),
        (Feature::RigidBody, "Bodies are left out."),
        (Feature::Attachment, "Knots, hinges and slides are left out."),
        (Feature::SelfCollision, "Self collision is left out."),
        (Feature::LooseWeight, "Weights that are on no rope are left out."),
        (Feature::Player, "The player is left out. If it hangs on a rope, a weight takes its place."),
        (Feature::Zone, "Zones are left out."),
        (Feature::StretchLimit, "`stretch_limit_percent` is left out."),
        (Feature::BendLimit, "`max_bend_degrees` is left out."),
        (Feature::FarClamp, "Only the anchor on a rope's first node clamps."),
        (Feature::Spool, "`Spool` is left out: reeling resizes every link."),
        (
            Feature::Driver,
            "Drivers are left out, so what they move stays put. The game can pin or pull a node, and move an obstacle.",
        ),
        (Feature::Take, "The take is left out."),
        (Feature::Look, "The look is left to the game, which draws the nodes as it likes."),
    ] {
        notes.lacks(preset, feature, sentence);
    }
    notes.lacks_variants(preset);
    notes.lacks_pictures(preset);
    notes
}
