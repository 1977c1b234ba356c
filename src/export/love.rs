//! The `love` target.

use super::fallback;
use super::files::{Export, File, runtime_file};
use super::native;
use super::roots::Character;
use super::target::Target;
use super::text::{Stem, literals};
use crate::math::Vec2;
use crate::scene::Preset;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let name = stem.snake();
    let files = vec![File::new(format!("{name}.lua"), preset_file(preset)), wrapper()];
    Export::from_parts(
        files,
        Character::of(preset).filter(|it| it.is_alone).map_or_else(|| usage(&name), |it| character_usage(&name, &it)),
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

fn character_usage(name: &str, Character { player, sprite, .. }: &Character) -> String {
    let (Vec2 { x: feet_x, y: feet_y }, Vec2 { x: width, y: height }) = (sprite.feet(), player.size);
    let (scale, speed) = (sprite.scale, player.speed);
    let [facing_left, facing_right] = if sprite.drawn_facing_left { [scale, -scale] } else { [-scale, scale] };
    format!(
        r#"-- Save as main.lua beside ropelab.lua, and run: love .
local ropelab = require("ropelab")
local preset, roots = require("{name}"), require("{name}_roots")

-- Where your character's feet are, and which frame of its sheet shows.
local x, y, facesLeft, frame = 0, 0, false, 0

local function placeOf(root)
    local point = root.frames[frame]
    return x + (point.x - {feet_x}) * (facesLeft and {facing_left} or {facing_right}), y + (point.y - {feet_y}) * {scale}
end

local world = ropelab.newWorld(preset, {{ empty = true }})
for _, root in ipairs(roots) do
    local rootX, rootY = placeOf(root)
    root.strand = world:newPresetRope(preset, rootX, rootY, {{ index = root.rope + 1 }})
    root.anchor = root.strand:getRoot()
    root.strand:settle()
end

function love.update(dt)
    local right = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
    x, facesLeft = x + right * {speed} * dt, right < 0 or right == 0 and facesLeft
    for _, root in ipairs(roots) do
        root.anchor:move(placeOf(root))
        root.anchor:turn(0, facesLeft)
    end
    world:update(dt)
end

function love.draw()
    love.graphics.translate(love.graphics.getWidth() / 2, love.graphics.getHeight() / 2)
    love.graphics.scale(100 / {height})
    for _, root in ipairs(roots) do
        root.strand:draw(nil, {{ smoothing = 3 }}) -- Or pass a texture.
    end
    love.graphics.rectangle("line", x - {width} / 2, y - {height}, {width}, {height}) -- Draw your sprite here.
end
"#
    )
}
