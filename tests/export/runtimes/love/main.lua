-- Prints the hash of each preset, then plays the tour of tour.rs.

local ropelab = require("ropelab")

local function prove(number, preset, steps)
    local world = ropelab.newWorld(preset, { playTake = true })
    for _ = 1, steps do
        world:step()
    end
    print(world:getHash())
    local file = assert(io.open(number .. ".ron", "wb"))
    file:write(preset)
    file:close()
end

local function show(...)
    for _, number in ipairs({ ... }) do
        io.write(("%.17g "):format(number))
    end
end

local function takeLiveValues(world, path)
    world:watch(path)
    while true do
        local retuned, problem = world:poll()
        if retuned or problem then
            return problem
        end
        love.timer.sleep(0.01)
    end
end

local function wrapped()
    local world = ropelab.newWorld(love.filesystem.read("wrapped.ron"), nil)
    for _ = 1, 120 do
        world:step()
    end
    local first, second = unpack(world:getRope(1):getPieces())
    show((#first + #second) / 2, #first / 2, first[5], first[6])
end

local function tour()
    local world = ropelab.newWorld("(physics: (surface_friction: 0.2))", { empty = true })
    world:set("gravity", 900)
    world:set("tear_force", nil)
    world:setWalls({ left = -500, floor = 100 })
    local bridge = world:newRope(0, 0, 300, 0, { slack = 0.1 })
    local left, right = bridge:newAnchor(1, 0, 0), bridge:newAnchor(bridge:getNodeCount(), 300, 0)
    local steel = "(physics: (stiffness: 1e6, spring_equilibrium: 10))"
    local chain = world:newRope(400, 0, 500, 0, { length = 120, material = steel })
    chain:newAnchor(1, 400, 0)
    local body, ball = chain:newWeight(13, 5, 4), world:newWeight(150, -40, 2, 8)
    local circle, rect = world:newCircle(60, 65, 30), world:newRectangle(240, 70, 40, 10, 15)
    world:newPolygon(420, 60, { 0, 0, 40, 0, 0, 30 })
    world:newPolyline(150, 55, { -60, 0, 0, 12, 60, 4 })
    world:newCapsule(390, 95, 6, 30, 40)

    bridge:setLoad(0.3, 1.5)
    bridge:applyImpulse(0.7, 3, -4)
    chain:reel(-10)
    for frame = 0, 99 do
        right:move(300 - frame / 8, 0)
        rect:move(240, 70 - frame / 4, 15 + frame)
        world:update(0.02)
    end
    world:setBlend(0.25)
    show(rect:getPose())
    local snapshot = world:newSnapshot()
    world:step()
    world:restore(snapshot)
    snapshot:release()
    local x, y = body:getPoint()
    body:setBody(6, x, y, 10, 20)
    world:step()

    local points, link, place = bridge:getPoints(), bridge:getLinks()[4], world:getNearest(150, 0)
    assert(place.rope == bridge and place.rope ~= chain and world:getRope(2) == chain and link.intact)
    show(body:getBodyImpulse())
    show(left:getForce())
    show(circle:getForce())
    show(points[7], points[8], place.x, place.y, place.along, place.distance)
    show(link.length, link.restLength, link.tension)

    world:retune("(physics: (wind: 50))")
    chain:teleport(5, -6)
    chain:cut(3)
    show(world:cutAcross(200, -100, 200, 200))
    world:step()
    local tears, pieces = world:getTears(), chain:getPieces()
    assert(tears[1].rope == chain and tears[1].cause == "cut" and #pieces == 2)
    local kept = { { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, {}, {} }
    assert(chain:getPieces(kept) == kept and #kept == 2 and table.concat(kept[1], " ") == table.concat(pieces[1], " "))
    show(#tears, tears[1].x, tears[1].y, tears[1].time, tears[1].link - 1)

    assert(takeLiveValues(world, "broken.ron"):find("broken.ron"))
    assert(takeLiveValues(world, "live.ron") == nil)
    for _, part in ipairs({ left, ball, circle, chain }) do
        part:remove()
    end
    world:step()
    show(#world:getRopes(), world:getClock())
    wrapped()
    print("\n" .. world:getHash())
    world:release()
end

local function refused(words, call, ...)
    local accepted, message = pcall(call, ...)
    assert(not accepted and message:find(words, 1, true), message)
end

local function refusals()
    refused("`gravity`", ropelab.newWorld, "(physics: (gravty: 1))")
    local world = ropelab.newWorld("()", { yUp = true })
    local rope = world:getRope(1)
    assert(rope:getPoints()[42] == -400)
    refused("seconds", world.update, world, 0 / 0)
    refused("whole number", rope.cut, rope, 0)
    rope:remove()
    refused("no rope", rope.getPoints, rope)
    assert(world:getNearest(0, 0) == nil)
    world:release()
    refused("freed", world.step, world)
end

for number, preset in ipairs(require("presets")) do
    prove(number - 1, require(preset[1]), preset[2])
end
tour()
refusals()
collectgarbage()
os.exit(0)
