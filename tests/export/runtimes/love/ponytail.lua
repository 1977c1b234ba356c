-- Plays the game of ponytail.rs.

local ropelab = require("ropelab")

local function show(...)
    io.write(("%.17g "):rep(select("#", ...)):format(...))
end

local preset = love.filesystem.read("strands.ron")
local world = ropelab.newWorld(preset, { empty = true })
local hair = world:newPresetRope(preset, 100, 50, { degrees = 10 })
local blade = world:newPresetRope(preset, 160, 100, { mirrored = true, index = 2 })
local head, legs = hair:getRoot(), world:newCircle(100, 88, 8)
blade:set("shape_hz", 2)
blade:setCurve("node_mass", { 0, 2, 1, 0.5 })
legs:setSoft(true)
local water, draught = { density = 1, drag = 4, flowX = 20 }, { drag = 6, flowY = -200 }
local pool, fan = world:newRectangleZone(210, 70, 60, 80, water, 5), world:newCircleZone(120, 60, 20, draught)
world:newPolygonZone(160, 100, { -20, 0, 20, 0, 0, -40 }, water)
blade:settle()
show((blade:getPose(1)))
world:settle()
local door = world:newRectangleBody(400, 0, 40, 4, 2)
world:newHinge({ x = 380, y = 0 }, { body = door, x = -20 }, { low = -10, high = 30, damping = 0.01 })

for frame = 0, 99 do
    local x = 220 - 2 * math.abs(frame - 60)
    head:move(x, 50)
    head:turn(frame % 10, frame > 60)
    legs:move(x, 88, 0)
    if frame == 70 then
        pool:set(200, 60, draught)
        fan:remove()
    end
    world:update(1 / 50)
end
local root = head:getState()
assert(root.rope == hair and root.node == 1 and root.clamps and root.mirrored)
show(hair:getPose(1))
show(hair:getRadius(0.5), world:getWind(30, 40), root.x, root.degrees, door:getState().degrees)
local vertices, map = {}, {}
for _, style in ipairs({ {}, { widthScale = 2, tileLength = 6, smoothing = 4, wholePixels = true }, {} }) do
    hair:getStrip(style, vertices, map)
    local sum, indexSum = 0, 0
    for _, vertex in ipairs(vertices) do
        sum = sum + (vertex[1] + 2 * vertex[2] + 3 * vertex[3] + 5 * vertex[4])
    end
    for _, place in ipairs(map) do
        indexSum = indexSum + place - 1
    end
    show(sum, indexSum)
end
show(#world:getAnchors(), #world:getWeights(), #world:getObstacles(), #world:getZones())

blade:getRoot():clamp(false)
blade:setMaterial(nil)
hair:setMaterial("(physics: (node_mass: 0.2))")
for _ = 1, 5 do
    world:step()
end
print("\n" .. world:getHash())
love.event.quit()
