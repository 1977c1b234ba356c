//! The `love` target.

use super::fallback;
use super::files::{Export, File, runtime_file};
use super::native;
use super::target::Target;
use super::text::{Stem, literals};
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let name = stem.snake();
    let files = vec![File::new(format!("{name}.lua"), preset_file(preset)), wrapper()];
    Export::from_parts(
        files,
        usage(&name),
        native::notes(preset, "it is made with `playTake = true`", "pass them to `player:steer`", "world:movePointer"),
    )
    .with_slot(Target::Love, "", Vec::new())
    .with_instructions("ropelab.lua looks in the folder of the platform that it runs on.")
}

/// The wrapper with its modules inlined, so that a game can put the one file anywhere, under any name.
fn wrapper() -> File {
    let wrapper = runtime_file!("love", "ropelab.lua");
    // Each is required by the wrapper or by one before it.
    let modules = [
        runtime_file!("love", "ropelab_forces.lua"),
        runtime_file!("love", "ropelab_rigs.lua"),
        runtime_file!("love", "ropelab_strands.lua"),
        runtime_file!("love", "ropelab_draw.lua"),
        runtime_file!("love", "ropelab_native.lua"),
        runtime_file!("love", "ropelab_library.lua"),
        runtime_file!("love", "ropelab_cdef.lua"),
        runtime_file!("love", "ropelab_fallback.lua"),
        runtime_file!("love", "ropelab_fallback_building.lua"),
        runtime_file!("love", "ropelab_fallback_preset.lua"),
        runtime_file!("love", "ropelab_fallback_rope.lua"),
        runtime_file!("love", "ropelab_fallback_strip.lua"),
        runtime_file!("love", "ropelab_portable.lua"),
    ];
    let inline = |text: String, module: File| {
        let name = module.path.trim_end_matches(".lua");
        text.replace(&format!("require(\"{name}\")"), &format!("(function()\n{}end)()", module.text))
    };
    File::new(wrapper.path, modules.into_iter().fold(wrapper.text, inline))
}

fn preset_file(preset: &Preset) -> String {
    let escape = |letter: char| letter.to_string().bytes().map(|byte| format!("\\{byte:03}")).collect();
    let text = literals(&fallback::preset_text(preset), escape).join(",\n    ") + ",";
    format!(
        r"-- A rope tuned in ropelab, for ropelab.newWorld. To change it, change the preset and export again.

return table.concat({{
    {text}
}})
"
    )
}

fn usage(name: &str) -> String {
    format!(
        r#"-- Save as main.lua beside ropelab.lua, and run: love .
local ropelab = require("ropelab")
local world = ropelab.newWorld(require("{name}"))

function love.update(dt)
    world:update(dt)
end

function love.draw()
    love.graphics.translate(love.graphics.getWidth() / 2, 100) -- Where the preset's 0, 0 goes.
    for _, rope in ipairs(world:getRopes()) do
        for _, piece in ipairs(rope:getPieces()) do
            love.graphics.line(piece)
        end
    end
end
"#
    )
}
