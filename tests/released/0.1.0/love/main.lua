-- A game that uses every method of release 1's wrapper. It prints "passed", or raises an error.

local ropelab = require("ropelab")
local SWING = require("swing_preset")
local MOON = "(physics: (node_mass: 0.1, air_friction: 0.5, stiffness: 100000, gravity: 162))"

local function near(found, wanted, within)
    if math.abs(found - wanted) > within or found ~= found then
        error(found .. " is not within " .. within .. " of " .. wanted, 2)
    end
end

local function second(_, y)
    return y
end

local function run(world, seconds)
    for _ = 1, 60 * seconds do
        world:step()
    end
end

local function topTension(world)
    return world:getRope(1):getLinks()[1].tension
end

local function writeFile(path, text)
    local file = assert(io.open(path, "w"))
    file:write(text)
    file:close()
end

local function hangReelAndCut()
    local world = ropelab.newWorld(SWING)
    local rope, weight = world:getRope(1), world:getWeight(1)
    run(world, 2)
    local time, stepSeconds, steps = world:getClock()
    near(time, 2, 1e-9)
    near(stepSeconds, 1 / 60, 1e-12)
    assert(steps == 120 and rope:getNodeCount() == 11 and world:getObstacle(1):getForce() == 0)
    near(rope:getPoints()[22], 200, 1)
    local link = rope:getLinks()[10]
    assert(link.intact == true and link.restLength == 20)
    near(link.length, 20, 0.1)
    -- The top link carries 2 kg and ten nodes of 0.1 kg.
    near(topTension(world), 3 * 9.81, 1)
    near(second(world:getAnchor(1):getForce()), 30, 2)
    local place = world:getNearest(30, 100)
    assert(place.rope == rope)
    near(place.x, 0, 1)
    near(place.y, 100, 1)
    near(place.along, 0.5, 0.01)
    near(place.distance, 30, 1)

    rope:setLoad(0.5, 3)
    run(world, 2)
    near(topTension(world), 6 * 9.81, 2)
    rope:setLoad(0.5, 0)
    rope:reel(-50)
    run(world, 1)
    rope:reel(0)
    near(second(weight:getPoint()), 150, 5)

    rope:cut(5)
    assert(world:cutAcross(800, 50, 1300, 50) == 1)
    world:step()
    local tears, pieces = world:getTears(), rope:getPieces()
    assert(#tears == 2 and tears[1].link == 5 and tears[2].rope == world:getRope(2) and tears[2].cause == "cut")
    near(tears[1].x, 0, 5)
    near(tears[1].y, 67.5, 5)
    near(tears[1].time, 5, 0.05)
    assert(#pieces == 2 and #pieces[1] == 10 and #pieces[2] == 12)
    world:setWalls({ left = -2000, right = 2000, floor = 400, ceiling = -2000 })
    run(world, 5)
    near(second(weight:getPoint()), 392, 10)
    world:release()
    assert(not pcall(world.step, world))
end

local function buildALevel()
    local world = ropelab.newWorld(SWING, { empty = true })
    assert(world:getNearest(0, 0) == nil)
    local bridge = world:newRope(0, 0, 200, 0, { length = 240 })
    local hand, post, lamp = bridge:newAnchor(1, 0, 0), bridge:newAnchor(13, 200, 0), bridge:newWeight(7, 1, 5)
    local line = world:newRope(-900, 0, -800, 0, { slack = 0.2, material = MOON })
    world:newRope(0, 900, 20, 900):remove()
    world:newRectangle(0, 900, 1, 1):remove()
    local ropes = world:getRopes()
    assert(#ropes == 2 and ropes[1] == bridge and ropes[2] == line and line:getNodeCount() == 7)

    local shelf = world:newRectangle(500, 40, 20, 100, 90)
    world:newPolygon(700, 40, { -50, -10, 50, -10, 0, 30 })
    world:newCircle(2000, 10030, 10000)
    local balls = { world:newWeight(500, 0, 1, 10), world:newWeight(700, 0, 1, 10), world:newWeight(2000, 0, 1, 10) }
    run(world, 3)
    near(lamp:getPoint(), 100, 5)
    near(second(lamp:getPoint()), 65, 10)
    for _, ball in ipairs(balls) do
        near(second(ball:getPoint()), 20, 1)
    end
    near(second(shelf:getForce()), 9.81, 1)

    for frame = 1, 60 do
        hand:move(frame, 0)
        shelf:move(500, 40 - frame, 90)
        world:update(1 / 60)
    end
    near(second(balls[1]:getPoint()), -40, 5)
    bridge:teleport(0, -1000)
    near(bridge:getPoints()[1], 60, 2)
    near(bridge:getPoints()[2], -1000, 2)
    for _, part in ipairs({ post, lamp, shelf, bridge }) do
        part:remove()
        assert(not pcall(part.remove, part))
    end
end

local function strikeAndRewind()
    local world = ropelab.newWorld(SWING)
    world:getRope(1):applyImpulse(1, 400, 0)
    local snapshot = world:newSnapshot()
    run(world, 0.1)
    near(world:getWeight(1):getPoint(), 16, 6)
    local hash = world:getHash()
    world:restore(snapshot)
    assert(#hash == 16 and world:getHash() ~= hash)
    run(world, 0.1)
    assert(world:getHash() == hash)
    snapshot:release()
end

local function carryABodyWithYUp()
    local world, height, speed = ropelab.newWorld(SWING, { yUp = true }), -200, 0
    for _ = 1, 120 do
        world:getWeight(1):setBody(5, 0, height, 0, speed)
        world:step()
        speed = speed + second(world:getWeight(1):getBodyImpulse()) / 5 - 981 / 60
        height = height + speed / 60
    end
    near(height, -200, 5)
end

local function retune()
    local world = ropelab.newWorld(SWING)
    world:retune(MOON)
    run(world, 2)
    near(topTension(world), 3 * 1.62, 0.5)
    world:set("gravity", 500)
    world:set("tear_force", nil)
    world:set("self_collision", false)
    world:set("solver", "Implicit")
    run(world, 2)
    near(topTension(world), 3 * 5, 0.5)

    writeFile("live.ron", SWING)
    world:watch("live.ron")
    writeFile("live.ron", MOON)
    for _ = 1, 3000 do
        love.timer.sleep(0.02)
        if world:poll() then
            run(world, 2)
        end
        if topTension(world) < 10 then
            break
        end
    end
    near(topTension(world), 3 * 1.62, 0.5)
end

local function firstTear(preset, options)
    local world = ropelab.newWorld(preset, options)
    for _ = 1, 600 do
        world:step()
        if world:getTears()[1] then
            return world:getTears()[1].cause
        end
    end
end

local function thingsGoWrong()
    assert(firstTear("(physics: (stiffness: 100, tear_distance: Some(21)))") == "distance")
    assert(firstTear("(physics: (tear_force: Some(5)))") == "force")
    local scissors = "(take: Some((seconds: 1, actions: [(0.5, Cut(from: (-9, 50), to: (9, 50)))])))"
    assert(firstTear(scissors, { playTake = true }) == "cut")
    assert(second(pcall(ropelab.newWorld, "(physics: (gravty: 1))")):find("gravty"))
end

function love.load()
    hangReelAndCut()
    buildALevel()
    strikeAndRewind()
    carryABodyWithYUp()
    retune()
    thingsGoWrong()
    print("passed")
    love.event.quit()
end
