//! The `js` target.

use super::files::{Export, File, runtime_file};
use super::native;
use super::target::Target;
use super::text::{Stem, literals, utf16_escape};
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let name = stem.snake();
    let files = vec![
        File::new(format!("{name}.js"), preset_file(preset)),
        File::new(format!("{name}.d.ts"), "declare const preset: string;\nexport default preset;\n"),
        wrapper(),
        File::new("ropelab.d.ts", runtime_file!("js", "types/ropelab.d.ts").text),
    ];
    Export::from_parts(
        files,
        usage(&name),
        native::notes(
            preset,
            "it is made with `playTake: true`",
            "pass them to `world.player.steer`",
            "world.movePointer",
        ),
    )
    .with_slot(Target::Js, "", Vec::new())
}

/// The wrapper as one module, which exports only what `runtimes/js/ropelab.js` does.
fn wrapper() -> File {
    let entry = runtime_file!("js", "ropelab.js");
    // Each comes after those that it imports.
    let modules = [
        runtime_file!("js", "ropelab/declarations.js"),
        runtime_file!("js", "ropelab/native.js"),
        runtime_file!("js", "ropelab/lists.js"),
        runtime_file!("js", "ropelab/live.js"),
        runtime_file!("js", "ropelab/parts.js"),
        runtime_file!("js", "ropelab/strip.js"),
        runtime_file!("js", "ropelab/rope.js"),
        runtime_file!("js", "ropelab/zones.js"),
        runtime_file!("js", "ropelab/rigs.js"),
        runtime_file!("js", "ropelab/world.js"),
    ];
    let inner = modules.iter().flat_map(|module| module.text.lines().chain([""]));
    let inner = inner.map(|line| line.strip_prefix("export ").unwrap_or(line).to_owned());
    let mut outer = entry.text.lines().map(|line| match line.split_once(" from \"./") {
        Some((names, _)) if line.starts_with("export ") => format!("{names};"),
        _ => line.to_owned(),
    });
    let opening_comment: Vec<String> = outer.by_ref().take_while(|line| !line.is_empty()).collect();
    let lines = opening_comment.into_iter().chain([String::new()]).chain(inner).chain(outer);
    let kept = lines.filter(|line| !line.starts_with("import ") && !line.starts_with("/** @import "));
    File::new(entry.path.clone(), kept.map(|line| line + "\n").collect::<String>().replace("\n\n\n", "\n\n"))
}

fn preset_file(preset: &Preset) -> String {
    let text = literals(&preset.to_ron(), utf16_escape).join(",\n  ");
    format!(
        r#"// A rope tuned in ropelab, for `ropelab.world`. To change it, change the preset and export again.

export default [
  {text},
].join("");
"#
    )
}

fn usage(name: &str) -> String {
    format!(
        r#"// Save as game.mjs beside ropelab.js and ropelab.wasm. Run it with Node, from a page, or through a bundler.
import {{ load }} from "./ropelab.js";
import preset from "./{name}.js";

const ropelab = await load();
const world = ropelab.world(preset);
for (let frame = 0; frame < 60; frame++) world.advance(1 / 60); // In a game, once a frame with that frame's seconds.
for (const rope of world.ropes()) {{
  const path = rope.path(); // The line to draw: x, y, x, y and so on. If the rope can tear, draw each of pieces().
  console.log(`A rope ends at ${{path.at(-2).toFixed()}}, ${{path.at(-1).toFixed()}}`);
}}
world.free();
"#
    )
}
