-- The LÖVE game that `run` times.

local ropelab = require("ropelab")
local preset = require("vine_preset")

assert(not ropelab.isPortable, "the library did not load")
local world, ropes = ropelab.newWorld(preset, { empty = true }), {}
for i = 1, tonumber(os.getenv("ROPES")) do
    ropes[i] = world:newPresetRope(preset, 30 * (i - 1), 0)
end
local draw, pieces, vertices, map = os.getenv("DRAW"), {}, {}, {}
for _ = 1, tonumber(os.getenv("FRAMES")) do
    world:update(1 / 60)
    for _, rope in ipairs(ropes) do
        if draw == "line" then
            rope:getPieces(pieces)
        elseif draw == "strip" then
            rope:getStrip(nil, vertices, map)
        end
    end
end
love.event.quit()
