-- Plays the scenes of fallback.rs, and then each other kind of call against what it must give.

local ropelab, preset = require("ropelab"), require("scene")
assert(ropelab.isPortable)

local function near(found, wanted, tolerance)
    if not (math.abs(found - wanted) <= tolerance) then -- luacheck: ignore 581
        error(("found %s, not %s"):format(found, wanted), 2)
    end
end

local expected = io.lines("expected.txt")
local function check(numbers)
    for _, number in ipairs(numbers) do
        near(number, tonumber(expected()), 1e-3)
    end
end

local function read(rope)
    check(rope:getPoints())
    check({ rope:getPose(0.9) })
    local vertices, map = rope:getStrip({ widthScale = 2, tileLength = 7, smoothing = 3 })
    for _, vertex in ipairs(vertices) do
        check(vertex)
    end
    check({ #map })
end

local function run(world, steps)
    for _ = 1, steps do
        world:step()
    end
end

for _, yUp in ipairs({ false, true }) do
    local world = ropelab.newWorld(preset, { yUp = yUp })
    run(world, 30)
    for _, rope in ipairs(world:getRopes()) do
        read(rope)
    end

    world = ropelab.newWorld(preset, { yUp = yUp, empty = true })
    local hair, ball = world:newPresetRope(preset, 5, 6, { degrees = 20, mirrored = true }), world:newCircle(40, 10, 9)
    ball:setSoft(true)
    for frame = 0, 49 do
        hair:getRoot():move(5 + frame, 6)
        hair:getRoot():turn(20 + frame, true)
        ball:move(40 - frame / 2, 10, 0)
        world:update(1 / 70)
    end
    read(hair)
end
assert(not expected())

-- A bridge in metres, with no wind.
local world = ropelab.newWorld(preset, { empty = true, metres = true })
world:set("wind", 0)
world:set("gust", 0)
local rope = world:newRope(0, 0, 4, 0, { slack = 0.1 })
local last = rope:getNodeCount()
local left, right = rope:newAnchor(1, 0, 0), rope:newAnchor(last, 4, 0)
local function middle()
    return (select(2, rope:getPose(0.5)))
end
near(rope:getPoints()[2 * last - 1], 4, 1e-9)
assert(middle() > 0.5, "it is laid sagging")
rope:set("stiffness", 1e6)
rope:set("node_mass", 0.1)
rope:setLoad(0.5, 3)
rope:setForce(5, 0, 7)
local bead = rope:newWeight(7, 1, 0)
bead:setForce(0, 50)
bead:remove()
world:settle()
near(select(2, left:getForce()) + select(2, right:getForce()), (0.1 * last + 3) * 9.81 + 7, 0.2)
rope:setLoad(0.5, 0)
rope:setForce(5, 0, 0)
rope:set("air_friction", 0.5)
near(world:getNearest(2, 3).y, middle(), 0.1)
assert(world:grab(2, middle(), 0.2) and not world:grab(9, 9, 0.2) and world:grab(2, middle(), 0.2))
world:movePointer(2, -0.5)
run(world, 60)
near(middle(), -0.5, 0.1)
world:letGo()
local box = world:newRectangle(2, 0.5, 1, 0.4)
run(world, 120)
near(middle(), 0.3 - rope:getRadius(0.5), 0.02)
box:remove()
rope:reel(0.5)
world:setWalls({ floor = 1 })
run(world, 120)
near(rope:getLinks()[1].restLength * (last - 1), 5.4, 1e-6)
near(middle(), 1 - rope:getRadius(0.5), 0.02)
assert(world:cutAcross(1, -9, 1, 9) == 1)
world:step()
assert(world:getTears()[1].cause == "cut" and #rope:getPieces() == 2)

local function refuses(words, call, ...)
    local passed, message = pcall(call, ...)
    assert(not passed and message:find(words, 1, true), message)
end
refuses("needs the native library", world.newCircleBody, world, 0, 0, 1, 1)
refuses("must come from", ropelab.newWorld, "()")
refuses("edited after its export", ropelab.newWorld, (preset:gsub("wind: 20", "wind: 30")))
refuses("node_mass", world.set, world, "node_mass", 0)
refuses("gravity", rope.set, rope, "gravity", 5)
refuses("must be from", left.move, left, 0 / 0, 0)
rope:remove()
refuses("there is no rope", rope.getPoints, rope)
ropelab.newWorld((preset:gsub("\n", "\r\n"))):step()

for name in io.lines("presets.txt") do
    world = ropelab.newWorld(require(name))
    run(world, 2)
    for _, listed in ipairs(world:getRopes()) do
        near((listed:getPose(1)), 0, 1e5)
    end
end

print("passed")
os.exit(0)
